package session_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// refuse makes the server answer 400 to every request for which bad is true.
func (sv *server) refuse(code string, bad func(seen) bool) {
	sv.intercept = func(r *http.Request, req seen) *http.Response {
		if bad(req) && !strings.HasSuffix(r.URL.Path, "/compact") {
			return errorReply(400, code, "no")
		}
		return nil
	}
}

func has(words string) func(seen) bool {
	return func(req seen) bool { return strings.Contains(req.raw, words) }
}

func returning[R any](result R) session.Option {
	return session.WithTools(session.Func("f", "", func(context.Context, struct{}) (R, error) { return result, nil }))
}

func TestAMadeUpNameIsNotReplayed(t *testing.T) {
	template := gen.Request{Store: new(false), Tools: gen.Tools{&gen.FunctionTool{Name: "my.own"}}}
	for name, want := range map[string]string{
		"functions.f": "invalid_name", "f<|channel|>": "invalid_name", "": "invalid_name", "g": "g", "my.own": "my.own",
	} {
		sv := &server{script: []string{calls("c", name, "{}")}}
		s := sv.start(t, template)
		say(t, s, "a", "b")
		equal[any](t, "name sent", sv.last().input[1]["name"], want)
		equal(t, "name kept", s.Transcript()[1].(*gen.FunctionCall).Name, name)
	}
}

func TestAnOverflowInAToolLoopIsCompactedAway(t *testing.T) {
	sv := &server{script: []string{calls("a", "f", "{}"), calls("b", "f", "{}"), calls("c", "f", "{}")}}
	sv.refuse("context_length_exceeded", func(req seen) bool { return len(req.context) > 5 })
	s := sv.start(t, gen.Request{}, session.WithTools(counter("f", new(0))))
	_, err := s.Send(t.Context(), gen.Text("go"))
	failed(t, err, session.ErrContextOverflow, true)
	must(0, s.Compact(t.Context()))
	equal(t, "what was compacted", outline(sv.last().input), "go | a? | a=1 | b? | b=2")
	s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{}))
	must(s.Continue(t.Context()))
	equal(t, "context", outline(sv.last().context), "kept | compaction | c? | c=3")
}

func TestAResultThatTheProtocolForbidsBecomesAnError(t *testing.T) {
	for want, tool := range map[string]session.Option{
		"sent: output: ":         returning(strings.Repeat("x", 11<<20)),
		"sent: output[0].type: ": returning(gen.Contents{&gen.OutputText{Text: "x"}}),
	} {
		sv := &server{script: []string{calls("c", "f", "{}")}}
		say(t, sv.start(t, gen.Request{}, tool), "go")
		contains(t, "output", outline(sv.last().input), "c=Error: the tool ran, but its result cannot be "+want)
	}
}

func TestAnUnreadOutputCanBeReplaced(t *testing.T) {
	sv := &server{script: []string{list(calls("a", "f", "{}"), calls("b", "nope", "{}"))}}
	sv.refuse("context_length_exceeded", has("endless"))
	s := sv.start(t, gen.Request{}, returning("endless"))
	_, err := s.Send(t.Context(), gen.Text("go"))
	failed(t, err, session.ErrContextOverflow, true)

	short := gen.Items{&gen.FunctionCallOutput{CallID: "a", Output: gen.Text("short")}}
	must(s.Send(t.Context(), short))
	equal(t, "context", outline(sv.last().context), `go | a? | b? | a=short | b=Error: there is no tool called "nope"`)
	_, err = s.Send(t.Context(), short)
	contains(t, "once it is read", failed(t, err, nil, false), "no such call is waiting")
}

func TestWhatIsRefusedBesideAnOutputIsNotKept(t *testing.T) {
	sv := &server{script: []string{calls("c", "mine", "{}")}}
	sv.refuse("invalid_value", has("wrong"))
	s := sv.start(t, gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}})
	say(t, s, "go")
	_, err := s.Send(t.Context(), gen.Items{
		&gen.FunctionCallOutput{CallID: "c", Output: gen.Text("paid")}, gen.UserMessage("wrong"),
	})
	failed(t, err, nil, false)
	say(t, s, "right")
	equal(t, "context", outline(sv.last().context), "go | c? | c=paid | right")
}

func TestContinueKeepsTheEditsOfItsTurn(t *testing.T) {
	instruct := func(words string) session.Edit { return func(req *gen.Request) { req.Instructions += words } }
	sv := &server{script: []string{calls("a", "f", "{}"), calls("b", "f", "{}"), calls("c", "f", "{}"), says(`{"value":1}`)}}
	s := sv.start(t, gen.Request{Instructions: "0"}, returning("x"), session.WithMaxSteps(1))
	_, err := s.Send(t.Context(), gen.Text("go"), instruct("1"))
	failed(t, err, session.ErrStepLimit, true)
	_, err = s.Continue(t.Context())
	failed(t, err, session.ErrStepLimit, true)
	_, err = s.Continue(t.Context(), instruct("2"))
	failed(t, err, session.ErrStepLimit, true)
	must(0, s.Compact(t.Context()))
	_, _, err = session.Ask[int](t.Context(), s, nil)
	must(0, err)
	say(t, s, "next")

	var got []any
	for _, req := range sv.requests {
		got = append(got, req.body["instructions"])
	}
	equal(t, "instructions", got, []any{"01", "01", "02", "0", "02", "0"})
}

func TestRefusedReasoningInTheOpeningIsDropped(t *testing.T) {
	sv := &server{}
	sv.refuse("invalid_encrypted_content", has(`"reasoning"`))
	s := sv.start(t, gen.Request{Input: parse[gen.Items]("[" + list(encrypted, answer) + "]")})
	equal(t, "told", say(t, s, "a").ReasoningDropped, true)
	equal(t, "input", outline(sv.last().input), "hi | a")
}

func TestAHostedCallIsLeftOutOnlyIfItsIDIsRefused(t *testing.T) {
	for _, provider := range []string{"same", "other"} {
		old := (&server{script: []string{list(bare, search, extension, answer)}}).start(t, gen.Request{},
			session.WithProvider("same"))
		say(t, old, "a")
		sv := &server{}
		s := must(session.Load(must(old.Save()), sv.client(t), gen.Request{Store: new(false)}, session.WithProvider(provider)))
		say(t, s, "b")
		equal(t, "input", outline(sv.last().input), "a | web_search_call | acme:trace | hi | b")

		sv.refuse("item_lacks_its_reasoning", has("ws_1"))
		equal(t, "told", say(t, s, "c").ReasoningDropped, true)
		equal(t, "input", outline(sv.last().input), `a | [acme trace: {"status":"done"}] | hi | b | ok | c`)
		contains(t, "transcript", transcriptOf(s), "web_search_call")
	}
}
