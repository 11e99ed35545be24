package gen_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
)

const (
	rainDelta     = `{"type":"response.output_text.delta","item_id":"m","output_index":0,"content_index":0,"delta":"Rain."}`
	bareCompleted = `{"type":"response.completed","response":{"id":"r","status":"completed","output":[]}}`
)

type caseOutcome struct {
	Text, Error, Message, Status string
	Calls                        []struct{ Name, Arguments string }
}

func outcomeOf(resp *gen.Response, err error) caseOutcome {
	got := caseOutcome{Text: resp.OutputText()}
	for _, call := range resp.FunctionCalls() {
		got.Calls = append(got.Calls, struct{ Name, Arguments string }{call.Name, call.Arguments})
	}
	switch apiErr, ok := errors.AsType[*gen.APIError](err); {
	case ok:
		got.Error, got.Message = "api", apiErr.Message
	case errors.Is(err, gen.ErrTruncated):
		got.Error = "truncated"
	case err != nil:
		got.Error = err.Error()
	case resp.Status != gen.ResponseStatusCompleted:
		got.Status = string(resp.Status)
	}
	return got
}

func TestAwkwardStreams(t *testing.T) {
	var cases map[string]caseOutcome
	if err := json.Unmarshal([]byte(fileText(t, "testdata/cases/expected.json")), &cases); err != nil || len(cases) != 22 {
		t.Fatal(len(cases), err)
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			body := fileText(t, "testdata/cases/"+name+".sse")
			byByte := streamOf(t, iotest.OneByteReader(strings.NewReader(body)))
			events, last := readEvents(byByte)
			var folded gen.Accumulator
			for _, event := range events {
				if err := folded.Add(event); err != nil {
					t.Fatal(err)
				}
			}
			for how, result := range map[string]func() (*gen.Response, error){
				"whole": streamOf(t, strings.NewReader(body)).Response, "by byte": byByte.Response, "no client": folded.Response,
			} {
				if got := outcomeOf(result()); fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s: got %+v, want %+v", how, got, want)
				}
			}
			if _, err := byByte.Response(); !errors.Is(last, err) || folded.Done() == (want.Error == "truncated") {
				t.Errorf("Events ended with %v, Response with %v; done: %t", last, err, folded.Done())
			}
		})
	}
}

// recordedEvent is what the checks need of an event, read without the package.
type recordedEvent struct {
	Type     string
	Item     json.RawMessage
	Response json.RawMessage
	raw      string
}

func splitRecording(tb testing.TB, body string) (events []recordedEvent) {
	tb.Helper()
	for line := range strings.Lines(body) {
		if data, ok := strings.CutPrefix(line, "data:"); ok && strings.TrimSpace(data) != "[DONE]" {
			event := recordedEvent{raw: strings.TrimSpace(data)}
			if err := json.Unmarshal([]byte(data), &event); err != nil {
				tb.Fatal(err)
			}
			events = append(events, event)
		}
	}
	return events
}

func TestRecordedStreamsFoldToTheirResponse(t *testing.T) {
	for name, body := range recorded(t, "*.sse") {
		want := splitRecording(t, body)
		terminal := want[len(want)-1]
		var final map[string]json.RawMessage
		if err := json.Unmarshal(terminal.Response, &final); err != nil {
			t.Fatal(err)
		}
		if string(final["output"]) == "[]" {
			items := []json.RawMessage{}
			for _, event := range want {
				if event.Type == "response.output_item.done" {
					items = append(items, event.Item)
				}
			}
			final["output"] = json.RawMessage(encoded(t, items))
		}

		stream := streamOf(t, strings.NewReader(body))
		events, _ := readEvents(stream)
		resp, err := stream.Response()
		_, failed := errors.AsType[*gen.APIError](err)
		if failed != (terminal.Type == "response.failed") || !failed && err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if !encodesAs(t, resp, encoded(t, final)) {
			t.Errorf("%s: the response differs", name)
		}
		if !slices.EqualFunc(events, want, func(got gen.Event, want recordedEvent) bool { return encodesAs(t, got, want.raw) }) {
			t.Errorf("%s: the events differ", name)
		}
	}
}

func TestRecordedStreamsFoldWithEventsMissing(t *testing.T) {
	for name, body := range recorded(t, "*.sse") {
		events, _ := readEvents(streamOf(t, strings.NewReader(body)))
		fold := func(drop func(int, string) bool) *gen.Response {
			var folded gen.Accumulator
			for i, event := range events[:len(events)-1] {
				if !drop(i, event.GetType()) {
					_ = folded.Add(event)
				}
			}
			resp, _ := folded.Response()
			return resp
		}
		var items gen.Items
		streamed, open := "", 0
		for _, event := range events {
			switch event := event.(type) {
			case *gen.OutputItemDoneEvent:
				items, open = append(items, event.Item), open-1
			case *gen.OutputItemAddedEvent:
				open++
			case *gen.OutputTextDeltaEvent:
				streamed += event.Delta
			}
		}
		if open > 0 {
			continue // its done events do not tell the whole output
		}
		sorted := func(items gen.Items) []string {
			var texts []string
			for _, item := range items {
				texts = append(texts, encoded(t, item))
			}
			return slices.Sorted(slices.Values(texts))
		}
		for how, drop := range map[string]func(int, string) bool{
			"nothing": func(int, string) bool { return false },
			"added": func(_ int, tag string) bool {
				return strings.HasSuffix(tag, "item.added") || strings.HasSuffix(tag, "part.added")
			},
			"deltas": func(_ int, tag string) bool { return strings.HasSuffix(tag, ".delta") },
			"start":  func(i int, tag string) bool { return i < len(events)/2 && tag != "response.output_item.done" },
		} {
			if got := fold(drop).Output; !slices.Equal(sorted(got), sorted(items)) {
				t.Errorf("%s without %s:\n got %.900s\nwant %.900s", name, how, sorted(got), sorted(items))
			}
		}
		got := ""
		for _, item := range fold(func(_ int, tag string) bool { return strings.HasSuffix(tag, ".done") }).Output {
			if message, ok := item.(*gen.Message); ok {
				got += message.Text()
			}
		}
		if got != streamed {
			t.Errorf("%s without done events: got %q, want %q", name, got, streamed)
		}
	}
}

func TestEventsCanBeLeftAndTakenUpAgain(t *testing.T) {
	stream := streamOf(t, strings.NewReader(framed(`{"type":"keepalive"}`, rainDelta, rainDelta, bareCompleted, rainDelta)))
	var got []string
	for range 2 {
		for event, err := range stream.Events() {
			got = append(got, fmt.Sprintf("%T %v", event, err))
			break
		}
	}
	resp, err := stream.Response()
	if fmt.Sprint(got) != "[*gen.UnknownEvent <nil> *gen.OutputTextDeltaEvent <nil>]" || err != nil ||
		resp.OutputText() != "Rain.Rain." {
		t.Errorf("got %v, %q, %v", got, resp.OutputText(), err)
	}
	if rest, err := readEvents(stream); rest != nil || err != nil || stream.Header().Get("X-Request-Id") != "req_1" {
		t.Errorf("after the end: %v, %v, %v", rest, err, stream.Header())
	}
}

func TestWholeResponseIsStreamedAsText(t *testing.T) {
	events, err := readEvents(streamOf(t, strings.NewReader(rainResponse)))
	if err != nil || len(events) != 3 || events[2].GetType() != "response.completed" {
		t.Fatalf("got %v, %v", events, err)
	}
	if delta, ok := events[0].(*gen.OutputTextDeltaEvent); !ok || delta.Delta != "Rain." {
		t.Errorf("got %v", events[0])
	}
}

func TestFailureAfterOutputIsNotRetriedAndHidesTheKey(t *testing.T) {
	const key = "sk-0123456789"
	for _, failure := range []string{
		`{"type":"error","error":{"code":"server_error","message":"Bad ` + key + `.","headers":{"retry-after":"0"}}}`,
		`{"type":"response.failed","response":{"error":{"code":"server_error","message":"Bad ` + key + `."}}}`,
	} {
		calls := 0
		stream, err := memoryServer(func(*http.Request) (int, io.Reader) {
			calls++
			return 200, strings.NewReader(framed(rainDelta, failure))
		}).client(t, gen.WithAPIKey(key)).CreateResponseStream(t.Context(), &gen.Request{})
		if err != nil {
			t.Fatal(err)
		}
		resp, err := stream.Response()
		e, ok := errors.AsType[*gen.APIError](err)
		if !ok || calls != 1 || resp.OutputText() != "Rain." || e.Message != "Bad [redacted]." || e.Code != "server_error" ||
			e.RequestID != "req_1" || strings.Contains(string(e.Body), key) {
			t.Errorf("%d calls: %q, %v", calls, resp.OutputText(), err)
		}
	}
}

func TestServerThatNeverHangsUp(t *testing.T) {
	for last, want := range map[string]string{
		bareCompleted:                        "<nil>",
		`{"type":"error","message":"Down."}`: "Down.",
		`{"type":"keepalive"}`:               "WithReceiveTimeout",
	} {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			go fmt.Fprint(w, framed(rainDelta, last))
			if resp, err := streamOf(t, r).Response(); resp.OutputText() != "Rain." || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: got %q, %v", last, resp.OutputText(), err)
			}
		})
	}
}

func TestLargeEventIsRead(t *testing.T) {
	text := strings.Repeat("x", 5<<20)
	body := framed(strings.Replace(rainDelta, "Rain.", text, 1), bareCompleted)
	if resp, err := streamOf(t, strings.NewReader(body)).Response(); err != nil || resp.OutputText() != text {
		t.Error(err)
	}
}

func TestStreamsLeaveNothingRunning(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, framed(rainDelta, r.Header.Get("Last")))
		_ = http.NewResponseController(w).Flush()
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer server.Close()
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	client, err := gen.NewClient(gen.WithBaseURL(server.URL), gen.WithHTTPClient(server.Client()))
	if err != nil {
		t.Fatal(err)
	}
	for _, how := range []string{"close", "cancel", "finish", "garble"} {
		ctx, cancel := context.WithCancel(t.Context())
		t.Cleanup(cancel)
		last := map[string]string{"finish": bareCompleted, "garble": "{"}[how]
		stream, err := client.CreateResponseStream(ctx, &gen.Request{}, gen.WithHeader("Last", last))
		if err != nil {
			t.Fatal(err)
		}
		for _, err := range stream.Events() {
			switch {
			case err != nil:
			case how == "close":
				_ = stream.Close()
			case how == "cancel":
				cancel()
			}
		}
		resp, err := stream.Response()
		if resp.OutputText() != "Rain." || errors.Is(err, context.Canceled) != (last == "") || (err == nil) != (how == "finish") {
			t.Errorf("%s: got %q, %v", how, resp.OutputText(), err)
		}
	}
}

// listedEvents is an EventSource that fails if it is read past its end.
type listedEvents struct {
	events []string
	closed []bool
}

func (l *listedEvents) Next() ([]byte, error) {
	if len(l.events) == 0 {
		return nil, errors.New("read too far")
	}
	event := l.events[0]
	l.events = l.events[1:]
	return []byte(event), nil
}

func (l *listedEvents) Close(finished bool) error {
	l.closed = append(l.closed, finished)
	return nil
}

func TestOtherSourceIsReadToItsLastEventOnly(t *testing.T) {
	for want, events := range map[string][]string{
		"<nil> [true]":                     {rainDelta, bareCompleted},
		"HTTP 400 Bad Request: No. [true]": {`{"type":"error","status":400,"error":{"message":"No."}}`},
		"API error: No. [true]":            {`{"type":"error","error":{"message":"No."}}`, `{"type":"response.failed"}`},
		"read too far [false]":             {rainDelta},
	} {
		source := &listedEvents{events: events}
		stream := gen.NewStream(source, nil)
		read, err := readEvents(stream)
		_ = stream.Close()
		if got := fmt.Sprint(err, source.closed); got != want || len(read) != len(events) || stream.Header() != nil {
			t.Errorf("got %s after %d events, want %s", got, len(read), want)
		}
	}
}
