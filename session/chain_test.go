package session_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestTheModelAlwaysReadsTheWholeConversationOnce(t *testing.T) {
	for habit, chained := range map[habit]string{
		keeps:         "-+++",
		neverKeeps:    "-+-+--",
		refuses:       "-+---",
		ignores:       "----",
		lies:          "-+---",
		noInstruction: "-+---",
	} {
		bothWays(t, string(habit), func(t *testing.T, send sender) {
			sv := &server{habit: habit, model: func(context []object) string { return says(strings.Repeat("x", len(context))) }}
			s := sv.start(t, gen.Request{Instructions: "Be brief."})
			send.say(t, s, "a", "b", "c", "d")
			equal(t, "context", outline(sv.last().context), "a | x | b | xxx | c | xxxxx | d")
			equal(t, "transcript", transcriptOf(s), "a | x | b | xxx | c | xxxxx | d | xxxxxxx")
			equal(t, "chained requests", sv.chained(), chained)
			for _, r := range sv.requests {
				equal[any](t, "instructions", r.body["instructions"], "Be brief.")
				if r.previous() != "" {
					equal(t, "items beside an id", len(r.input), 1)
				}
			}
		})
	}
}

func TestALostChainIsReplayedAndResumed(t *testing.T) {
	for name, lose := range map[string]func(*server){
		"expired":        func(sv *server) { clear(sv.stored) },
		"bare 404":       func(sv *server) { sv.failNext(404, "", "") },
		"unexplained":    func(sv *server) { sv.failNext(400, "", "Bad request") },
		"named in a 500": func(sv *server) { sv.failNext(500, "", "Previous response is gone") },
		"inside a 200": func(sv *server) {
			sv.amend = func(r object) {
				sv.amend, r["status"], r["error"] = nil, "failed", object{
					"code": "previous_response_not_found", "message": "gone",
				}
			}
			sv.script = []string{""}
		},
	} {
		bothWays(t, name, func(t *testing.T, send sender) {
			sv := &server{}
			s := sv.start(t, gen.Request{})
			send.say(t, s, "a", "b")
			for range 4 { // losses that are not in a row never add up
				lose(sv)
				send.say(t, s, "c", "d")
			}
			equal(t, "chained requests", sv.chained(), "-+"+strings.Repeat("+-+", 4))
			equal(t, "context", outline(sv.last().context)+" | ok", transcriptOf(s))
		})
	}
}

func TestABadRequestDoesNotEndChaining(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{})
	say(t, s, "a")
	sv.intercept = func(*http.Request, seen) *http.Response { return errorReply(400, "bad_image", "Not an image.") }
	_, err := s.Send(t.Context(), gen.Text("bad"))
	contains(t, "error", failed(t, err, nil, false), "Not an image.")
	sv.intercept = nil
	say(t, s, "b")
	equal(t, "chained requests", sv.chained(), "-+---+")
	equal(t, "context", outline(sv.last().context), "a | ok | b")
}

func TestADiscardedResponseIsCountedButNeverShownOrRun(t *testing.T) {
	var runs int
	sv := &server{habit: lies, script: []string{says("one"), list(says("amnesia"), calls("c", "pay", "{}")), says("two")}}
	s := sv.start(t, gen.Request{}, session.WithTools(counter("pay", &runs)))
	say(t, s, "a")
	stream := s.SendStream(t.Context(), gen.Text("b"))
	equal(t, "events", eventsIn(stream), "created two output_item.done completed")
	reply := must(stream.Reply())
	equal(t, "runs", runs, 0)
	equal(t, "usage of the reply", reply.Usage, session.Usage{
		InputTokens: 20, CachedTokens: 8, OutputTokens: 10, ReasoningTokens: 4, TotalTokens: 30,
	})
	equal(t, "usage of the conversation", s.Usage().String(), "30 tokens in (12 cached), 15 out (6 reasoning)")
}

func TestAnUnprovenResponseThatBreaksOffShowsNothing(t *testing.T) {
	sv := &server{habit: lies}
	s := sv.start(t, gen.Request{})
	say(t, s, "a")
	sv.pipe = cutBefore(`"response.completed"`)
	stream := s.SendStream(t.Context(), gen.Text("b"))
	equal(t, "events", eventsIn(stream), "error")
	reply, err := stream.Reply()
	failed(t, err, gen.ErrTruncated, false)
	equal(t, "text", reply.Text, "")
}

func TestAnEchoThatComesLastIsEnough(t *testing.T) {
	sv := &server{pipe: func(body []byte) io.Reader {
		return bytes.NewReader(bytes.Replace(body, []byte("previous_response_id"), []byte("other"), 1))
	}}
	s := sv.start(t, gen.Request{})
	say(t, s, "a")
	equal(t, "events", eventsIn(s.SendStream(t.Context(), gen.Text("b"))), "created ok output_item.done completed")
	equal(t, "chained requests", sv.chained(), "-+")
}

func TestNothingIsRepeatedAfterOutputWasShown(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{})
	say(t, s, "a")
	sv.amend = func(r object) { r["status"], r["error"] = "failed", object{"code": "invalid_prompt", "message": "no"} }
	equal(t, "events", eventsIn(s.SendStream(t.Context(), gen.Text("b"))), "created ok output_item.done failed error")
	equal(t, "chained requests", sv.chained(), "-+")
}

func TestOnlyACompletedResponseIsCommitted(t *testing.T) {
	status := func(status string) func(object) { return func(r object) { r["status"] = status } }
	pay := calls("c", "pay", "{}")
	for name, c := range map[string]struct {
		output string
		amend  func(object)
		cause  error
		words  string
	}{
		"incomplete": {pay, func(r object) {
			r["status"], r["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
		}, session.ErrIncomplete, "max_output_tokens"},
		"cancelled": {pay, status("cancelled"), session.ErrIncomplete, "cancelled"},
		"failed":    {pay, status("failed"), nil, "failed"},
		"a cut call": {
			`{"type":"function_call","call_id":"c","name":"pay","arguments":"{}","status":"incomplete"}`, nil,
			session.ErrIncomplete, "cut short",
		},
		"refused": {
			`{"type":"message","role":"assistant","content":[{"type":"refusal","refusal":"Not that."}]}`, nil, session.ErrRefused,
			"Not that.",
		},
	} {
		bothWays(t, name, func(t *testing.T, send sender) {
			var runs int
			sv := &server{script: []string{says("one"), list(says("partial"), c.output)}}
			s := sv.start(t, gen.Request{}, session.WithTools(counter("pay", &runs)))
			send.say(t, s, "a")
			sv.amend = c.amend
			reply, err := send(t.Context(), s, gen.Text("b"))
			contains(t, "error", failed(t, err, c.cause, false), c.words)
			e, _ := errors.AsType[*session.TurnError](err)
			equal(t, "reply in the error", e.Reply, reply)
			equal(t, "partial text", reply.Text, "partial")
			equal(t, "runs", runs, 0)
			equal(t, "id", s.PreviousResponseID(), "resp_1")
			equal(t, "tokens", s.Usage().TotalTokens, 30)

			sv.amend = nil
			send.say(t, s, "c")
			equal(t, "context", outline(sv.last().context), "a | one | c")
		})
	}
}

func TestOverflowIsTypedAndLeavesTheConversationIntact(t *testing.T) {
	for code, message := range map[string]string{
		"context_length_exceeded": "Too much.",
		"400":                     "request (9019 tokens) exceeds the available context size",
		"":                        "This model's maximum context length is 4096 tokens.",
		"invalid_request":         "Prompt is too long",
		"too_many_prompt_tokens":  "No.",
		"InvalidParameter":        "Range of input length should be [1, 100]",
		"bad_request":             "prompt token count of 9 exceeds the limit of 8",
		"ValidationException":     "Number of input tokens exceeds maximum length",
		"vLLM":                    "A prompt of 40000 exceeds the max_model_len 32768.",
		"SGLang":                  "Input length (9000 tokens) exceeds the maximum allowed length (8186 tokens).",
	} {
		sv := &server{}
		s := sv.start(t, gen.Request{})
		say(t, s, "a")
		sv.failNext(400, code, message)
		_, err := s.Send(t.Context(), gen.Text("b"))
		failed(t, err, session.ErrContextOverflow, false)
		if _, ok := errors.AsType[*gen.APIError](err); !ok {
			t.Errorf("%v has no APIError", err)
		}
		equal(t, "chained requests", sv.chained(), "-+")
		equal(t, "transcript", transcriptOf(s), "a | ok")
	}
}

func TestAGarbledReplyIsNotReadAsAnObjection(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{})
	say(t, s, "a")
	sv.pipe = func([]byte) io.Reader {
		return strings.NewReader(`{"previous_response_id":"resp_1","text":"A context window is`)
	}
	_, err := s.Send(t.Context(), gen.Text("b"))
	failed(t, err, nil, false)
	equal(t, "overflow", errors.Is(err, session.ErrContextOverflow), false)
	equal(t, "chained requests", sv.chained(), "-+")
}

func TestARefusedDefaultIsWithdrawnForGood(t *testing.T) {
	sv := &server{intercept: func(_ *http.Request, r seen) *http.Response {
		switch {
		case r.body["store"] != false:
			return errorReply(400, "", "Store must be set to false")
		case r.body["include"] != nil:
			return errorReply(400, "", "Encrypted content is not supported with this model.")
		}
		return nil
	}}
	say(t, sv.start(t, gen.Request{}), "a", "b")
	equal(t, "chained requests", sv.chained(), "----")
	equal(t, "context", outline(sv.last().context), "a | ok | b")

	include := []gen.Include{gen.IncludeReasoningEncryptedContent}
	for _, stated := range []gen.Request{{Store: new(true)}, {Store: new(false), Include: include}} {
		_, err := sv.start(t, stated).Send(t.Context(), gen.Text("a"))
		failed(t, err, nil, false)
	}
}

type rememberer struct {
	*gen.Client
	remembers bool
}

func (r *rememberer) Remembers(string) bool { return r.remembers }

func TestUnstoredResponsesChainWhileTheClientRemembers(t *testing.T) {
	sv := &server{habit: socket}
	client := &rememberer{sv.client(t), true}
	s := must(session.New(client, gen.Request{Store: new(false)}))
	say(t, s, "a")
	for range 4 {
		clear(sv.stored) // the socket is replaced just after it has said yes
		say(t, s, "b")
	}
	say(t, s, "c")
	client.remembers = false
	say(t, s, "d")
	equal(t, "chained requests", sv.chained(), "-+-+-+-+-+-")
	equal(t, "context", outline(sv.last().context)+" | ok", transcriptOf(s))
}

func TestASocketThatRefusesChainsIsNotAskedAgain(t *testing.T) {
	sv := &server{habit: refuses}
	say(t, must(session.New(&rememberer{sv.client(t), true}, gen.Request{Store: new(false)})), "a", "b", "c")
	equal(t, "chained requests", sv.chained(), "-+--")
}

func TestStreamYieldsEveryRequestOfTheTurn(t *testing.T) {
	sv := &server{script: []string{list(says("wait"), calls("c", "count", "")), says("done")}}
	stream := sv.start(t, gen.Request{}, session.WithTools(counter("count", new(0)))).SendStream(t.Context(), gen.Text("a"))
	equal(t, "events", eventsIn(stream),
		"created wait output_item.done output_item.done completed created done output_item.done completed")
	equal(t, "events, again", eventsIn(stream), "")
	reply := must(stream.Reply())
	equal(t, "text", reply.Text, "done")
	equal(t, "items", outline(parse[[]object](text(reply.Items))), "wait | c? | c=1 | done")
}

func TestLeavingAStreamCancelsWhatIsLeft(t *testing.T) {
	for _, c := range []struct {
		output, at, transcript string
		cause                  error
	}{
		{says("ok"), "response.output_text.delta", "", context.Canceled},
		{says("ok"), "response.completed", "a | ok", nil},
		{
			calls("c", "pay", "{}"), "response.completed", "a | c? | c=Error: the call was cancelled before it ran",
			context.Canceled,
		},
	} {
		sv := &server{script: []string{c.output}}
		s := sv.start(t, gen.Request{}, session.WithTools(counter("pay", new(0))))
		s.SendStream(t.Context(), gen.Text("never read"))
		stream := s.SendStream(t.Context(), gen.Text("a"))
		for event, err := range stream.Events() {
			if must(event, err).GetType() == c.at {
				break
			}
		}
		if _, err := stream.Reply(); !errors.Is(err, c.cause) {
			t.Errorf("after %s: got %v, want %v", c.at, err, c.cause)
		}
		equal(t, "transcript", transcriptOf(s), c.transcript)
		say(t, s, "b")
	}
}

// eventsIn names a stream's events, but gives the text of its deltas.
func eventsIn(stream *session.Stream) string {
	var names []string
	for event, err := range stream.Events() {
		if delta, ok := event.(*gen.OutputTextDeltaEvent); ok {
			names = append(names, delta.Delta)
		} else if err != nil {
			names = append(names, "error")
		} else {
			names = append(names, strings.TrimPrefix(event.GetType(), "response."))
		}
	}
	return strings.Join(names, " ")
}

// cutBefore ends a stream before the event that has mark in it.
func cutBefore(mark string) func([]byte) io.Reader {
	return func(body []byte) io.Reader {
		before, _, _ := bytes.Cut(body, []byte(mark))
		return bytes.NewReader(before[:bytes.LastIndex(before, []byte("data: "))])
	}
}
