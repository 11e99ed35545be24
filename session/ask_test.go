package session_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestAsk(t *testing.T) {
	type city struct {
		Name string `json:"name"`
		Age  int    `json:"age"`
	}
	sv := &server{script: []string{calls("c", "f", "{}"), says(`{"name":"Oslo","age":976}`), says(`{"value":["a","b"]}`)}}
	s := sv.start(t, gen.Request{Text: &gen.TextOptions{Verbosity: gen.VerbosityLow}}, session.WithTools(counter("f", new(0))))
	got, reply, err := session.Ask[city](t.Context(), s, gen.Text("a"))
	equal(t, "answer", []any{got, reply.Usage.TotalTokens, err}, []any{city{"Oslo", 976}, 30, nil})
	const citySchema = `{"type":"object","properties":{"name":{"type":"string"},"age":{"type":"integer"}},
		"required":["name","age"],"additionalProperties":false}`
	equalJSON(t, "text options", sv.last().body["text"],
		`{"verbosity":"low","format":{"type":"json_schema","name":"answer","strict":true,"schema":`+citySchema+`}}`)
	names, _, err := session.Ask[[]string](t.Context(), s, gen.Text("b"))
	equal(t, "list", []any{names, err}, []any{[]string{"a", "b"}, nil})
	say(t, s, "c")
	equalJSON(t, "text options afterwards", sv.last().body["text"], `{"verbosity":"low"}`)

	before := transcriptOf(s)
	for output, cause := range map[string]error{
		says("Oslo, of course."):           session.ErrSchema,
		says(`{"name":"Oslo"}`):            session.ErrSchema,
		says(`{"name":"Oslo","age":1e30}`): session.ErrSchema,
		says("null"):                       session.ErrSchema,
		"":                                 session.ErrSchema,
		`{"type":"message","role":"assistant","content":[{"type":"refusal","refusal":"No."}]}`: session.ErrRefused,
	} {
		sv.script = []string{output}
		got, _, err := session.Ask[city](t.Context(), s, gen.Text("d"))
		failed(t, err, cause, false)
		equal(t, "value", got, city{})
	}
	_, _, err = session.Ask[chan int](t.Context(), s, gen.Text("e"))
	contains(t, "error", failed(t, err, nil, false), "chan int")
	equal(t, "transcript", transcriptOf(s), before)

	sv.script = []string{calls("c", "mine", "{}")}
	_, _, err = session.Ask[city](t.Context(), s, gen.Text("f"), func(req *gen.Request) {
		req.Tools = gen.Tools{&gen.FunctionTool{Name: "mine"}}
	})
	failed(t, err, session.ErrUnsettled, true)
}

type total struct {
	Total int `json:"total" minimum:"1"`
}

func TestAskReadsAResponseWithSeveralMessages(t *testing.T) {
	whole := says(`{"total":7}`)
	commentary := strings.Replace(says(`{"total":1}`), "{", `{"phase":"commentary",`, 1)
	for name, output := range map[string]string{
		"repeated":      list(whole, whole),
		"a false start": list(says(`{"tot`), whole),
		"corrected":     list(says(`{"total":1}`), whole),
		"a remark":      list(whole, says("Hope that helps.")),
		"in two parts":  list(says(`{"tot`), says(`al":7}`)),
		"commentary":    list(whole, commentary),
	} {
		got, reply, err := session.Ask[total](t.Context(), (&server{script: []string{output}}).start(t, gen.Request{}),
			gen.Text("a"))
		equal(t, name, []any{got.Total, reply.Text, err}, []any{7, `{"total":7}`, nil})
	}
}

func TestAskKeepsItsSchemaUntilItIsAnswered(t *testing.T) {
	template := gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}}
	sv := &server{script: []string{calls("c", "mine", "{}"), says(`{"total":0}`), says(`{"total":7}`)}}
	s := sv.start(t, template)
	_, _, err := session.Ask[total](t.Context(), s, gen.Text("a"))
	failed(t, err, session.ErrUnsettled, true)
	s = must(session.Load(must(s.Save()), sv.client(t), template))
	_, err = s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: "c", Output: gen.Text("7")}})
	failed(t, err, session.ErrSchema, true)
	must(s.Continue(t.Context()))
	equal(t, "format", sv.last().body["text"], sv.requests[0].body["text"])
	say(t, s, "b")
	equal(t, "format afterwards", sv.last().body["text"], nil)
}

func TestAskKeepsItsSchemaThoughItsFirstRequestFails(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{Input: gen.Text("a")})
	sv.failNext(500, "", "down")
	_, _, err := session.Ask[total](t.Context(), s, nil)
	failed(t, err, nil, true)
	_, err = s.Continue(t.Context())
	failed(t, err, session.ErrSchema, true)
}

func dictate(messages ...[]string) *session.Session {
	return must(session.New(dictating(messages...), stateless()))
}

// dictating returns a client whose model streams messages, each in its pieces.
func dictating(messages ...[]string) *gen.Client {
	var events []gen.Event
	response := gen.Response{ID: "resp", Status: gen.ResponseStatusCompleted}
	for i, pieces := range messages {
		for _, piece := range pieces {
			events = append(events, &gen.OutputTextDeltaEvent{OutputIndex: i, Delta: piece})
		}
		response.Output = append(response.Output, gen.AssistantMessage(strings.Join(pieces, "")))
		events = append(events, &gen.OutputItemDoneEvent{OutputIndex: i, Item: response.Output[i]})
	}
	var body []byte
	for _, event := range append(events, &gen.ResponseCompletedEvent{Response: response}) {
		body = fmt.Appendf(body, "data: %s\n\n", text(event))
	}
	transport := &http.Client{Transport: canned(body)}
	return must(gen.NewClient(gen.WithBaseURL("http://127.0.0.1/v1"), gen.WithHTTPClient(transport)))
}

// canned answers every request with one stream.
type canned []byte

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	return reply(200, "text/event-stream", bytes.NewReader(c)), nil
}

func partialsOf[T any](stream *session.AnswerStream[T]) (values []string) {
	for value, err := range stream.Partials() {
		if err != nil {
			return append(values, "error")
		}
		values = append(values, text(value))
	}
	return slices.Compact(values)
}

func TestAskStreamYieldsTheValueSoFar(t *testing.T) {
	s := dictate([]string{`{"value":["x`}, []string{`{"value":["Os`, `lo","Ber`, `gen"]}`})
	stream := session.AskStream[[]string](t.Context(), s, gen.Text("a"))
	equal(t, "values", partialsOf(stream), []string{`["x"]`, `["Os"]`, `["Oslo","Ber"]`, `["Oslo","Bergen"]`})
	equal(t, "values, again", partialsOf(stream), nil)
	got, _, err := stream.Answer()
	equal(t, "answer", []any{got, err}, []any{[]string{"Oslo", "Bergen"}, nil})
}

func TestAskStreamEndsInWhatAskWould(t *testing.T) {
	stream := session.AskStream[total](t.Context(), dictate([]string{`{"total":0}`}), gen.Text("a"))
	equal(t, "values", partialsOf(stream), []string{`{"total":0}`, "error"})
	_, _, err := stream.Answer()
	failed(t, err, session.ErrSchema, false)

	got, _, err := session.AskStream[total](t.Context(), dictate([]string{`{"total":7}`}), gen.Text("a")).Answer()
	equal(t, "an answer that was not read", []any{got, err}, []any{total{7}, nil})
	equal(t, "a type with no schema", partialsOf(session.AskStream[struct {
		S string `minimum:"1"`
	}](t.Context(), dictate(), gen.Text("a"))), []string{"error"})

	s := dictate([]string{`{"value":"a`, `b"}`})
	left := session.AskStream[string](t.Context(), s, gen.Text("a"))
	for value, err := range left.Partials() {
		equal(t, "the first value", must(value, err), "a")
		break
	}
	_, _, err = left.Answer()
	failed(t, err, context.Canceled, false)
}

func BenchmarkAskStream(b *testing.B) {
	type row struct {
		Name  string `json:"name"`
		Count int    `json:"count"`
	}
	for _, rows := range []int{100, 10_000} {
		answer := text(object{"value": slices.Repeat([]row{{"a name of some length", 12}}, rows)})
		var pieces []string
		for piece := range slices.Chunk([]byte(answer), 4) {
			pieces = append(pieces, string(piece))
		}
		s := dictate(pieces)
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			b.SetBytes(int64(len(answer)))
			b.ReportAllocs()
			for b.Loop() {
				for value, err := range session.AskStream[[]row](b.Context(), s.Fork(), gen.Text("a")).Partials() {
					must(value, err)
				}
			}
		})
	}
}
