package gen_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
)

const (
	opening    = `{"type":"response.created","response":{"id":"r","status":"in_progress","output":[]}}`
	greeting   = `{"type":"response.output_text.delta","item_id":"m","output_index":0,"content_index":0,"delta":"Hi"}`
	overloaded = `{"type":"error","error":{"type":"service_unavailable_error","code":"server_is_overloaded","message":"Busy."}}`
)

func messageJSON(id, text string) string {
	return fmt.Sprintf(`{"type":"message","id":%q,"role":"assistant","content":[{"type":"output_text","text":%q}]}`, id, text)
}

func callJSON(id, arguments string) string {
	return fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":"clock","arguments":%q}`, id, arguments)
}

func terminalWith(items ...string) string {
	return `{"type":"response.completed","response":{"id":"r","status":"completed","output":[` + strings.Join(items, ",") + `]}}`
}

func doneEvents(items ...string) (events []string) {
	for i, item := range items {
		events = append(events, fmt.Sprintf(`{"type":"response.output_item.done","output_index":%d,"item":%s}`, i, item))
	}
	return events
}

// outline gives each item's text, or its call id and arguments, or else its type.
func outline(resp *gen.Response) string {
	var parts []string
	for _, item := range resp.Output {
		switch item := item.(type) {
		case *gen.Message:
			parts = append(parts, item.Text())
		case *gen.FunctionCall:
			parts = append(parts, item.CallID+item.Arguments)
		default:
			parts = append(parts, item.GetType())
		}
	}
	return strings.Join(parts, " ")
}

func TestWholeItemsSurviveATerminalEventThatOmitsThem(t *testing.T) {
	const (
		reasoning = `{"type":"reasoning","id":"rs","summary":[]}`
		extension = `{"type":"acme:note","id":"n"}`
		added     = `{"type":"response.output_item.added","output_index":1,"item":{"type":"function_call","call_id":"a"}}`
		piece     = `{"type":"response.function_call_arguments.delta","output_index":1,"delta":"{"}`
		whole     = `{"type":"response.function_call_arguments.done","output_index":1,"arguments":"{}"}`
	)
	one, two, a, b := messageJSON("m1", "One"), messageJSON("m2", "Two"), callJSON("a", "{1}"), callJSON("b", "{2}")
	for name, tc := range map[string]struct {
		events, final []string
		want          string
	}{
		"a call":             {doneEvents(one, a), []string{one}, "One a{1}"},
		"the first of two":   {doneEvents(a, b), []string{b}, "a{1} b{2}"},
		"in between":         {doneEvents(reasoning, one, extension, a), []string{one, a}, "reasoning One acme:note a{1}"},
		"changed ids":        {doneEvents(one, two), []string{messageJSON("x", "Two")}, "One Two"},
		"one id for both":    {doneEvents(a, callJSON("a", "{2}")), []string{callJSON("a", "{2}")}, "a{1} a{2}"},
		"each has its own":   {doneEvents(a), []string{one}, "a{1} One"},
		"whole arguments":    {append(doneEvents(one), added, whole), []string{one}, "One a{}"},
		"half the arguments": {append(doneEvents(one), added, piece), []string{one}, "One"},
		"streamed twice":     {doneEvents(a, a), []string{a}, "a{1}"},
		"joined messages":    {doneEvents(one, two), []string{messageJSON("m1", "OneTwo")}, "OneTwo"},
		"reworded":           {doneEvents(one, a), []string{messageJSON("x", "1")}, "1 a{1}"},
		"reordered":          {doneEvents(one, a), []string{a, one}, "a{1} One"},
	} {
		body := framed(append(tc.events, terminalWith(tc.final...))...)
		if resp, err := streamOf(t, strings.NewReader(body)).Response(); err != nil || outline(resp) != tc.want {
			t.Errorf("%s: got %q, %v; want %q", name, outline(resp), err, tc.want)
		}
	}
}

func TestResponseDoneEndsAStream(t *testing.T) {
	for members, want := range map[string]string{
		``: "completed Hi <nil>",
		`,"response":{"status":"completed","output":[` + messageJSON("m", "Hello") + `]}`: "completed Hello <nil>",
		`,"response":{"status":"incomplete"}`:                                             "incomplete Hi <nil>",
		`,"response":{"id":"r","incomplete_details":{"reason":"max_output_tokens"}}`:      "incomplete Hi <nil>",
		`,"response":{"status":"failed","error":{"message":"No."}}`:                       "failed Hi API error: No.",
		`,"response":{"error":{"message":"No."}}`:                                         "failed Hi API error: No.",
		`,"response":"gone"`: "completed Hi the answer cannot be read",
	} {
		body := framed(opening, greeting, `{"type":"response.done"`+members+`}`, "not read")
		resp, err := streamOf(t, strings.NewReader(body)).Response()
		if got := fmt.Sprintln(resp.Status, resp.OutputText(), err); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s", members, got)
		}
	}
}

func TestArgumentsThatComeAsAnObjectAreText(t *testing.T) {
	const (
		call  = `{"type":"function_call","call_id":"a","name":"f","arguments":{"day":3}}`
		added = `{"type":"response.output_item.added","item":{"type":"function_call","call_id":"a","name":"f","arguments":{}}}`
		want  = `a{"day":3}`
	)
	for _, events := range [][]string{
		{terminalWith(call)},
		append(doneEvents(call), terminalWith()),
		{added, `{"type":"response.function_call_arguments.done","arguments":{"day":3}}`, terminalWith()},
		{added, `{"type":"response.function_call_arguments.delta","delta":{"day":3}}`, terminalWith()},
	} {
		stream := streamOf(t, strings.NewReader(framed(events...)))
		yielded, _ := readEvents(stream)
		if resp, err := stream.Response(); err != nil || outline(resp) != want {
			t.Errorf("%s: got %q, %v", events, outline(resp), err)
		}
		if !encodesAs(t, yielded[0], events[0]) {
			t.Errorf("the event was changed to %s", encoded(t, yielded[0]))
		}
	}
	client := replying(http.StatusOK, `{"id":"r","status":"completed","output":[`+call+`]}`).client(t)
	if resp, err := client.CreateResponse(t.Context(), &gen.Request{}); err != nil || outline(resp) != want {
		t.Errorf("got %v, %v", resp, err)
	}
}

// inTurn answers each request with the next body, and then keeps to the last.
func inTurn(requests *int, bodies ...string) memoryServer {
	return func(*http.Request) (int, io.Reader) {
		*requests++
		return http.StatusOK, strings.NewReader(bodies[min(*requests, len(bodies))-1])
	}
}

func TestOverloadBeforeAnyOutputIsRetried(t *testing.T) {
	const (
		failed     = `{"type":"response.failed","response":{"status":"failed","error":{"code":"slow_down","message":"Busy."}}}`
		background = `{"type":"response.created","response":{"id":"r","status":"queued","background":true}}`
	)
	answer := framed(opening, greeting, terminalWith())
	for name, tc := range map[string]struct {
		bodies   []string
		requests int
		want     string // the number of events, the text and the error
	}{
		"error event":     {[]string{framed(opening, overloaded), answer}, 2, "4 Hi <nil>"},
		"failed response": {[]string{framed(failed), answer}, 2, "3 Hi <nil>"},
		"status as code":  {[]string{framed(`{"type":"error","code":503}`), answer}, 2, "3 Hi <nil>"},
		"every time":      {[]string{framed(overloaded)}, 3, "1  API error (server_is_overloaded)"},
		"then cut": {
			[]string{framed(overloaded), ""}, 2, "0  the stream ended before the response was finished, on a retry",
		},
		"after output":  {[]string{framed(greeting, overloaded), answer}, 1, "2 Hi API error"},
		"in background": {[]string{framed(background, overloaded), answer}, 1, "2  API error"},
		"another error": {[]string{framed(`{"type":"error","code":"invalid_prompt"}`), answer}, 1, "1  API error"},
		"too long a wait": {
			[]string{framed(`{"type":"error","message":"Overloaded. Try again in 5m."}`), answer}, 1, "1  API error",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			var requests int
			var outcomes []gen.ObservedOutcome
			observer := gen.WithObserver(func(ctx context.Context, _ gen.ObservedCall) (context.Context,
				func(gen.ObservedOutcome)) {
				return ctx, func(outcome gen.ObservedOutcome) { outcomes = append(outcomes, outcome) }
			})
			stream, err := inTurn(&requests, tc.bodies...).client(t, observer).CreateResponseStream(t.Context(), &gen.Request{})
			if err != nil {
				t.Fatal(err)
			}
			events, _ := readEvents(stream)
			resp, err := stream.Response()
			got := fmt.Sprintln(len(events), resp.OutputText(), err)
			if !strings.HasPrefix(got, tc.want) || requests != tc.requests {
				t.Errorf("%s: %d requests gave %s", name, requests, got)
			}
			if len(outcomes) != 1 || outcomes[0].Attempts != tc.requests || !errors.Is(outcomes[0].Err, err) {
				t.Errorf("%s: observed %+v", name, outcomes)
			}
		})
	}
}

func TestClosingEndsTheWaitForARetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests int
		stream, err := inTurn(&requests, framed(overloaded)).client(t).CreateResponseStream(t.Context(), &gen.Request{})
		if err != nil {
			t.Fatal(err)
		}
		start := time.Now()
		time.AfterFunc(time.Millisecond, func() { _ = stream.Close() })
		if _, err := stream.Response(); !errors.Is(err, context.Canceled) || requests != 1 ||
			time.Since(start) != time.Millisecond {
			t.Errorf("%d requests in %v: %v", requests, time.Since(start), err)
		}
	})
}
