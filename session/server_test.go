package session_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// object is any JSON object. The server works on these and not on the generated
// types, so that it judges what is really on the wire.
type object = map[string]any

// A habit is how a server treats previous_response_id.
type habit string

const (
	keeps         habit = "keeps"
	neverKeeps    habit = "accepts store and keeps nothing"
	refuses       habit = "refuses the id"
	ignores       habit = "ignores the id"
	lies          habit = "ignores the id and claims to store"
	noInstruction habit = "refuses instructions with the id"
	socket        habit = "keeps even unstored responses"
)

// A seen is one request, and the conversation that the model read for it.
type seen struct {
	body    object
	raw     string
	input   []object
	context []object
}

func (s seen) previous() string { id, _ := s.body["previous_response_id"].(string); return id }

// server is an in-process provider, which is as strict as the strictest real one.
type server struct {
	habit habit
	// script holds the output of the coming responses. After it, model decides.
	script []string
	model  func(context []object) string
	// intercept may answer in the server's place, and amend may change a response.
	intercept func(*http.Request, seen) *http.Response
	amend     func(response object)
	// pipe may change the body of a good reply on its way.
	pipe func(body []byte) io.Reader

	mu       sync.Mutex
	stored   map[string][]object
	requests []seen
}

func (sv *server) client(tb testing.TB, opts ...gen.Option) *gen.Client {
	tb.Helper()
	return must(gen.NewClient(append([]gen.Option{
		gen.WithBaseURL("http://127.0.0.1/v1"), gen.WithHTTPClient(&http.Client{Transport: sv}), gen.WithMaxRetries(0),
	}, opts...)...))
}

func (sv *server) start(tb testing.TB, template gen.Request, opts ...session.Option) *session.Session {
	tb.Helper()
	return must(session.New(sv.client(tb), template, opts...))
}

func (sv *server) last() seen { return sv.requests[len(sv.requests)-1] }

// failNext makes the server answer one request with an error.
func (sv *server) failNext(status int, code, message string) {
	sv.intercept = func(*http.Request, seen) *http.Response {
		sv.intercept = nil
		return errorReply(status, code, message)
	}
}

// chained spells out which requests had a previous response: "-+" for the second.
func (sv *server) chained() string {
	var marks string
	for _, r := range sv.requests {
		marks += map[bool]string{true: "+", false: "-"}[r.previous() != ""]
	}
	return marks
}

func (sv *server) RoundTrip(r *http.Request) (*http.Response, error) {
	data, err := io.ReadAll(r.Body)
	if err = errors.Join(err, r.Body.Close(), r.Context().Err()); err != nil {
		return nil, err
	}
	sv.mu.Lock()
	defer sv.mu.Unlock()
	req := seen{body: parse[object](string(data)), raw: string(data)}
	req.input = parse[[]object](text(req.body["input"]))
	earlier, known := sv.stored[req.previous()]
	req.context = slices.Concat(earlier, req.input)
	sv.requests = append(sv.requests, req)
	if sv.intercept != nil {
		if reply := sv.intercept(r, req); reply != nil {
			return reply, nil
		}
	}
	if req.previous() != "" {
		switch {
		case sv.habit == refuses:
			return errorReply(400, "", "This server does not support chains."), nil
		case sv.habit == noInstruction && req.body["instructions"] != nil:
			return errorReply(400, "", "Argument not supported: instructions"), nil
		case !known && sv.habit != ignores && sv.habit != lies:
			return errorReply(400, "previous_response_not_found", "No such response."), nil
		}
	}
	if fault := unpaired(req.context); fault != "" && (known || req.previous() == "") {
		return errorReply(400, "", fault), nil
	}
	if strings.HasSuffix(r.URL.Path, "/compact") {
		return reply(200, "application/json", strings.NewReader(`{"id":"cmp","object":"response.compaction",
			"usage":{"input_tokens":7,"output_tokens":3},"output":[{"type":"message","role":"user","content":"kept"},
			{"type":"compaction","id":"cmp_1","encrypted_content":"gist"}]}`)), nil
	}
	return sv.respond(req), nil
}

func (sv *server) respond(req seen) *http.Response {
	output := says("ok")
	if len(sv.script) > 0 {
		output, sv.script = sv.script[0], sv.script[1:]
	} else if sv.model != nil {
		output = sv.model(req.context)
	}
	id, items := fmt.Sprint("resp_", len(sv.requests)), parse[[]object]("["+output+"]")
	response := object{
		"id": id, "object": "response", "status": "completed", "output": items,
		"store": req.body["store"], "previous_response_id": req.body["previous_response_id"],
		"usage": parse[object](`{"input_tokens":10,"output_tokens":5,"total_tokens":15,
			"input_tokens_details":{"cached_tokens":4},"output_tokens_details":{"reasoning_tokens":2}}`),
	}
	switch sv.habit {
	case ignores:
		response["previous_response_id"], response["store"] = nil, false
	case lies:
		response["previous_response_id"] = nil
	case refuses:
		delete(response, "store")
	case neverKeeps:
	default:
		if sv.stored == nil {
			sv.stored = map[string][]object{}
		}
		if req.body["store"] == true || sv.habit == socket {
			sv.stored[id] = slices.Concat(req.context, items)
		}
	}
	if sv.amend != nil {
		sv.amend(response)
	}
	kind, body := "application/json", []byte(text(response))
	if req.body["stream"] == true {
		kind, body = "text/event-stream", eventsOf(response, items)
	}
	if sv.pipe != nil {
		return reply(200, kind, sv.pipe(body))
	}
	return reply(200, kind, bytes.NewReader(body))
}

func eventsOf(response object, items []object) []byte {
	var body []byte
	emit := func(event object) { body = fmt.Appendf(body, "data: %s\n\n", text(event)) }
	emit(object{"type": "response.created", "response": object{
		"id": response["id"], "status": "in_progress", "previous_response_id": response["previous_response_id"],
	}})
	for i, item := range items {
		if item["type"] == "message" {
			emit(object{"type": "response.output_text.delta", "output_index": i, "content_index": 0, "delta": textOf(item)})
		}
		emit(object{"type": "response.output_item.done", "output_index": i, "item": item})
	}
	last := "response.completed"
	if status := response["status"]; status == "failed" || status == "incomplete" {
		last = fmt.Sprint("response.", status)
	}
	emit(object{"type": last, "response": response})
	return body
}

// unpaired describes the first call or output that lacks its partner.
func unpaired(items []object) string {
	var open []any
	for _, item := range items {
		switch i := slices.Index(open, item["call_id"]); {
		case item["type"] == "function_call":
			open = append(open, item["call_id"])
		case item["type"] == "function_call_output" && i < 0:
			return fmt.Sprint("No tool call found for output ", item["call_id"])
		case item["type"] == "function_call_output":
			open = slices.Delete(open, i, i+1)
		case item["role"] == "user" && len(open) > 0:
			return fmt.Sprint("No tool output found for function call ", open[0])
		}
	}
	if len(open) > 0 {
		return fmt.Sprint("No tool output found for function call ", open[0])
	}
	return ""
}

func reply(status int, kind string, body io.Reader) *http.Response {
	return &http.Response{
		StatusCode: status, Header: http.Header{"Content-Type": {kind}}, Body: io.NopCloser(body), ContentLength: -1,
	}
}

func errorReply(status int, code, message string) *http.Response {
	return reply(status, "application/json", strings.NewReader(text(object{"error": object{"code": code, "message": message}})))
}

func says(words string) string {
	return `{"type":"message","role":"assistant","content":[{"type":"output_text","text":` + text(words) + `,"annotations":[]}]}`
}

func calls(id, name, args string) string {
	return text(object{"type": "function_call", "call_id": id, "name": name, "arguments": args})
}

func list(items ...string) string { return strings.Join(items, ",") }

func textOf(message object) string {
	if parts, ok := message["content"].([]any); ok && len(parts) > 0 {
		part, _ := parts[0].(object)
		words, _ := part["text"].(string)
		return words
	}
	return fmt.Sprint(message["content"])
}

// outline gives a conversation on one line.
func outline(items []object) string {
	var parts []string
	for _, item := range items {
		switch item["type"] {
		case "message":
			parts = append(parts, textOf(item))
		case "function_call":
			parts = append(parts, fmt.Sprint(item["call_id"], "?"))
		case "function_call_output":
			parts = append(parts, fmt.Sprint(item["call_id"], "=", item["output"]))
		default:
			parts = append(parts, fmt.Sprint(item["type"]))
		}
	}
	return strings.Join(parts, " | ")
}

func transcriptOf(s *session.Session) string { return outline(parse[[]object](text(s.Transcript()))) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse[T any](data string) T {
	var v T
	return *must(&v, json.Unmarshal([]byte(data), &v))
}

func text(v any) string { return string(must(json.Marshal(v))) }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func equalJSON(t *testing.T, what string, got any, want string) {
	t.Helper()
	equal(t, what, text(parse[any](text(got))), text(parse[any](want)))
}

func contains(t *testing.T, what string, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("%s: %q lacks %q", what, fmt.Sprint(got), want)
	}
}

// failed checks the cause of a turn's error, if one is given, and returns its text.
func failed(t *testing.T, err, cause error, kept bool) string {
	t.Helper()
	e, ok := errors.AsType[*session.TurnError](err)
	if !ok || cause != nil && !errors.Is(err, cause) || e.Kept != kept || e.Reply == nil {
		t.Fatalf("got the error %v, want a TurnError for %v with Kept = %v", err, cause, kept)
	}
	return e.Error()
}

// A sender takes a turn, plain or streamed.
type sender func(context.Context, *session.Session, gen.Input) (*session.Reply, error)

func sendPlain(ctx context.Context, s *session.Session, input gen.Input) (*session.Reply, error) {
	return s.Send(ctx, input)
}

func sendStreamed(ctx context.Context, s *session.Session, input gen.Input) (*session.Reply, error) {
	return s.SendStream(ctx, input).Reply()
}

func bothWays(t *testing.T, name string, test func(*testing.T, sender)) {
	t.Helper()
	t.Run(name+"/plain", func(t *testing.T) { test(t, sendPlain) })
	t.Run(name+"/streamed", func(t *testing.T) { test(t, sendStreamed) })
}

func (send sender) say(t *testing.T, s *session.Session, inputs ...string) (last *session.Reply) {
	t.Helper()
	for _, input := range inputs {
		var err error
		if last, err = send(t.Context(), s, gen.Text(input)); err != nil {
			t.Fatalf("sending %q: %v", input, err)
		}
	}
	return last
}

func say(t *testing.T, s *session.Session, inputs ...string) *session.Reply {
	t.Helper()
	return sender(sendPlain).say(t, s, inputs...)
}

// counter returns a tool that returns how often it has run.
func counter(name string, runs *int) session.Tool {
	var mu sync.Mutex
	return session.Func(name, "", func(context.Context, struct{}) (int, error) {
		mu.Lock()
		defer mu.Unlock()
		*runs++
		return *runs, nil
	})
}
