package server_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/internal/jsontest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// script is a backend that looks at neither its context nor its request.
type script func(out *server.Emitter) error

func (s script) Respond(_ context.Context, _ *gen.Request, out *server.Emitter) error { return s(out) }

var hello = script(func(out *server.Emitter) error { return out.Text("Hello") })

// echo answers with an outline of the conversation that it was given.
type echo struct{}

func (echo) Respond(_ context.Context, req *gen.Request, out *server.Emitter) error {
	if req.PreviousResponseID != "" {
		return fmt.Errorf("the backend was given the id %s", req.PreviousResponseID)
	}
	if req.Model == "failing" {
		_ = out.Start()
		return &gen.APIError{Code: "overloaded", Message: "Try later."}
	}
	return out.Text("[" + outline(req.Input) + "]")
}

func (echo) Compact(_ context.Context, req *gen.CompactRequest) (*gen.CompactedResponse, error) {
	return &gen.CompactedResponse{Output: gen.Items{
		gen.UserMessage("kept", gen.ImageFromURL("data:,")), gen.DeveloperMessage("too"),
		&gen.Compaction{EncryptedContent: outline(req.Input)},
	}}, nil
}

func outline(input gen.Input) string {
	var words []string
	for _, item := range server.InputItems(input) {
		if message, ok := item.(*gen.Message); ok {
			words = append(words, message.Text())
		} else {
			words = append(words, item.GetType())
		}
	}
	return strings.Join(words, " ")
}

func newHandler(backend server.Backend, opts server.Options) *server.Handler {
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	return server.NewHandler(backend, opts)
}

// post sends a body to /v1/responses, with headers as names and values.
func post(handler http.Handler, body string, header ...string) *httptest.ResponseRecorder {
	return send(handler, http.MethodPost, "/v1/responses", body, header...)
}

func send(handler http.Handler, method, path, body string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(context.Background(), method, path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

func responseOf(t testing.TB, w *httptest.ResponseRecorder) *gen.Response {
	t.Helper()
	var r gen.Response
	err := r.UnmarshalJSON(w.Body.Bytes())
	if err != nil || w.Code != http.StatusOK || w.Header().Get("Content-Type") != "application/json" {
		t.Fatalf("got %d %s (%v), want a response", w.Code, w.Body, err)
	}
	return &r
}

// refusalOf returns the status, type, code and param of an HTTP error.
func refusalOf(t testing.TB, w *httptest.ResponseRecorder) string {
	t.Helper()
	var body struct{ Error *gen.ErrorPayload }
	err := json.Unmarshal(w.Body.Bytes(), &body)
	if err != nil || body.Error == nil || body.Error.Message == "" || body.Error.Validate() != nil {
		t.Fatalf("got %d %s (%v), want an error", w.Code, w.Body, err)
	}
	return strings.TrimSpace(fmt.Sprint(w.Code, " ", body.Error.Type, " ", body.Error.Code, " ", body.Error.Param))
}

// eventsOf reads an event stream, and holds it to the protocol's framing.
func eventsOf(t testing.TB, w *httptest.ResponseRecorder) []gen.Event {
	t.Helper()
	body, done := strings.CutSuffix(w.Body.String(), "\n\ndata: [DONE]\n\n")
	if !done || w.Code != http.StatusOK || w.Header().Get("Content-Type") != "text/event-stream" {
		t.Fatalf("got %d %s, want a whole event stream", w.Code, w.Body)
	}
	var events []gen.Event
	for block := range strings.SplitSeq(body, "\n\n") {
		if block == ": heartbeat" {
			continue
		}
		line, data, _ := strings.Cut(block, "data: ")
		event, err := gen.UnmarshalEvent([]byte(data))
		if err != nil || line != "event: "+event.GetType()+"\n" {
			t.Fatalf("bad event %q: %v", block, err)
		}
		events = append(events, event)
	}
	return events
}

func tagsOf(events []gen.Event) string {
	tags := make([]string, len(events))
	for i, event := range events {
		tags[i] = strings.TrimPrefix(event.GetType(), "response.")
	}
	return strings.Join(tags, " ")
}

func fold(events []gen.Event) (*gen.Response, error) {
	var folded gen.Accumulator
	for _, event := range events {
		if err := folded.Add(event); err != nil {
			return nil, err
		}
	}
	return folded.Response()
}

var jsonOf = jsontest.Text

var varying = regexp.MustCompile(`_[a-z2-7]{26}"|_at":\d+`)

// stable returns the JSON of v without what changes from run to run.
func stable(t testing.TB, v any) string { return varying.ReplaceAllString(jsonOf(t, v), "") }

// grammar is the order of a stream that did not fail.
var grammar = regexp.MustCompile(`^created in_progress ` +
	`(output_item.added (` +
	`(function_call_arguments.delta )*function_call_arguments.done |` +
	`(content_part.added (` +
	`(output_text.delta |output_text.annotation.added )*output_text.done |` +
	`(refusal.delta )*refusal.done |(reasoning.delta )*reasoning.done )?content_part.done |` +
	`reasoning_summary_part.added (reasoning_summary_text.delta )*reasoning_summary_text.done reasoning_summary_part.done )*` +
	`)output_item.done )*(completed|incomplete)$`)

// checkLifecycle holds a stream to the protocol's rules on order, numbers, indexes
// and ids, and checks that each done event says what its deltas did.
func checkLifecycle(t testing.TB, events []gen.Event) {
	t.Helper()
	var (
		core      []gen.Event
		done      = gen.Items{}
		id, text  string
		parts     map[bool]int // by whether they are in the summary
		seenItems = map[string]bool{}
	)
	for i, event := range events {
		if typed, ok := event.(interface{ Validate() error }); ok && typed.Validate() != nil {
			t.Errorf("%s: %v", jsonOf(t, event), typed.Validate())
		}
		var m struct {
			ItemID       *string `json:"item_id"`
			OutputIndex  *int    `json:"output_index"`
			ContentIndex *int    `json:"content_index"`
			SummaryIndex *int    `json:"summary_index"`

			Delta, Text, Refusal, Arguments string
		}
		if err := json.Unmarshal([]byte(jsonOf(t, event)), &m); err != nil {
			t.Fatal(err)
		}
		part, tag := cmp.Or(m.ContentIndex, m.SummaryIndex), event.GetType()
		if event.GetSequenceNumber() != i || m.ItemID != nil && *m.ItemID != id ||
			m.OutputIndex != nil && *m.OutputIndex != len(done) ||
			part != nil && *part != parts[m.SummaryIndex != nil] {
			t.Errorf("event %d is out of place: %s", i, jsonOf(t, event))
		}
		text += m.Delta
		switch event := event.(type) {
		case *gen.OutputItemAddedEvent:
			id, parts = event.Item.GetID(), map[bool]int{}
			if id == "" || seenItems[id] || !strings.Contains(jsonOf(t, event), `"in_progress"`) {
				t.Errorf("bad new item: %s", jsonOf(t, event))
			}
			seenItems[id] = true
		case *gen.OutputItemDoneEvent:
			if done = append(done, event.Item); event.Item.GetID() != id {
				t.Errorf("item %s ended as %s", id, event.Item.GetID())
			}
		case *gen.ContentPartDoneEvent, *gen.ReasoningSummaryPartDoneEvent:
			parts[m.SummaryIndex != nil]++
		default:
			if whole := m.Text + m.Refusal + m.Arguments; strings.HasSuffix(tag, ".done") {
				if whole != text {
					t.Errorf("%s has %q after the deltas %q", tag, whole, text)
				}
				text = ""
			}
		}
		if !strings.Contains(tag, ":") {
			core = append(core, event)
		}
	}
	if strings.HasSuffix(tagsOf(core), " error failed") {
		return
	}
	if !grammar.MatchString(tagsOf(core)) {
		t.Errorf("events are out of order: %s", tagsOf(core))
	}
	if r, err := fold(events); err != nil || jsonOf(t, r.Output) != jsonOf(t, done) {
		t.Errorf("the output is %s (%v), but the items were %s", jsonOf(t, r.Output), err, jsonOf(t, done))
	}
}
