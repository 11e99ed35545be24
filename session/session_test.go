package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestARequestHasOnlyWhatWasAskedFor(t *testing.T) {
	const input = `"input":[{"type":"message","role":"user","content":"a"}]`
	sv := &server{}
	say(t, sv.start(t, gen.Request{}), "a")
	equalJSON(t, "request", sv.last().body, `{"model":"`+session.DefaultModel+`","store":true,`+input+`}`)

	say(t, sv.start(t, gen.Request{
		Model: "m", Reasoning: &gen.ReasoningOptions{Effort: gen.ReasoningEffortLow}, MaxOutputTokens: new(64),
		Temperature:   new(0.0),
		StreamOptions: &gen.StreamOptions{}, Extra: gen.Extra{"acme": json.RawMessage("1")},
	}), "a")
	equalJSON(t, "request", sv.last().body,
		`{"model":"m","store":true,"reasoning":{"effort":"low"},"max_output_tokens":64,"temperature":0,"acme":1,`+input+`}`)
}

func TestTheKeyComesFromTheEnvironment(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "http://127.0.0.1/v1")
	t.Setenv("OPENAI_API_KEY", "from-env")
	var header string
	sv := &server{intercept: func(r *http.Request, _ seen) *http.Response { header = r.Header.Get("Authorization"); return nil }}
	say(t, must(session.New(must(gen.NewClient(gen.WithHTTPClient(&http.Client{Transport: sv}))), gen.Request{})), "a")
	equal(t, "header", header, "Bearer from-env")
}

func TestAnEditLastsOneTurnAndKeepsTheChain(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{Instructions: "usual", Metadata: map[string]string{"k": "usual"}})
	say(t, s, "a")
	must(s.Send(t.Context(), gen.Text("b"), func(req *gen.Request) {
		req.Instructions, req.Metadata["k"] = "special", "special"
	}))
	equal(t, "edited settings", strings.Count(sv.last().raw, "special"), 2)
	say(t, s, "c")
	equal(t, "usual settings", strings.Count(sv.last().raw, "usual"), 2)
	equal(t, "chained requests", sv.chained(), "-++")
}

func TestBadSettingsAreRefused(t *testing.T) {
	renamed := toolOf[struct{}]()
	renamed.Definition.Name = "has space"
	raw := func(schema string) session.Tool {
		return session.RawFunc("f", "", json.RawMessage(schema), func(context.Context, json.RawMessage) (string, error) {
			return "", nil
		})
	}
	client := (&server{}).client(t)
	for want, opt := range map[string]session.Option{
		"WithMaxSteps":      session.WithMaxSteps(0),
		"WithMaxParallel":   session.WithMaxParallel(-1),
		"two tools":         session.WithTools(raw(""), raw("")),
		"must be an object": session.WithTools(toolOf[string]()),
		"WithCompaction":    session.WithCompaction(0),
		"minimum": session.WithTools(toolOf[struct {
			S string `minimum:"1"`
		}]()),
		"has no function": session.WithTools(session.Tool{}),
		"a name is":       session.WithTools(renamed),
		"the schema":      session.WithTools(raw(`{"type":`)),
	} {
		_, err := session.New(client, gen.Request{}, opt)
		contains(t, "error", err, want)
	}
	for want, template := range map[string]gen.Request{
		"previous_response_id": {PreviousResponseID: "resp_1"},
		"conversation":         {Extra: gen.Extra{"conversation": json.RawMessage(`"conv_1"`)}},
		"background":           {Background: new(true)},
		"a tool that is nil":   {Tools: gen.Tools{nil}},
		`"x"`:                  {Extra: gen.Extra{"x": json.RawMessage("{")}},
	} {
		_, err := session.New(client, template)
		contains(t, "error", err, want)
	}
	_, err := session.New((*gen.Client)(nil), gen.Request{})
	contains(t, "error", err, "client is nil")
}

func TestBadInputIsRefusedBeforeAnyRequest(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{Store: new(false)})
	for want, input := range map[string]gen.Input{
		"no items":       gen.Items{},
		"is nil":         gen.Items{gen.UserMessage("a"), (*gen.Message)(nil)},
		"store is false": gen.Items{&gen.ItemReference{ID: "msg_1"}},
		"no turn":        nil,
	} {
		_, err := s.Send(t.Context(), input)
		contains(t, "error", failed(t, err, nil, false), want)
	}
	_, err := s.Send(t.Context(), gen.Text("a"), func(req *gen.Request) { req.Input = gen.Text("b") })
	contains(t, "error", err, "sets the input")
	equal(t, "requests", len(sv.requests), 0)
}

func TestNothingThatTheCallerHoldsIsShared(t *testing.T) {
	spoil := func(items gen.Items) {
		for _, item := range items {
			if message, ok := item.(*gen.Message); ok {
				message.Content = gen.Text("spoilt")
			}
		}
	}
	tool := toolOf[struct{}]()
	opening, input := gen.Items{gen.DeveloperMessage("first")}, gen.Items{gen.UserMessage("a")}
	template := gen.Request{Store: new(false), Input: opening, Metadata: map[string]string{"k": "v"}}
	sv := &server{}
	s := sv.start(t, template, session.WithTools(tool))
	template.Metadata["k"], *template.Store, tool.Definition.Parameters[0] = "spoilt", true, '!'
	spoil(opening)
	stream := s.SendStream(t.Context(), input)
	spoil(input)
	reply := must(stream.Reply())
	spoil(reply.Items)
	spoil(reply.Response.Output)
	spoil(s.Transcript())

	say(t, s, "b")
	equal(t, "input", outline(sv.last().input), "first | a | ok | b")
	equal(t, "spoilt", strings.Contains(sv.last().raw+string(must(s.Save())), "spoilt"), false)
}

func TestForkAndReset(t *testing.T) {
	for _, store := range []bool{true, false} {
		sv := &server{}
		s := sv.start(t, gen.Request{Input: gen.Text("first"), Store: &store})
		id := s.ID()
		say(t, s, "a", "b")
		fork := s.Fork()
		say(t, s, "left")
		say(t, fork, "right")
		equal(t, "context of the fork", outline(sv.last().context), "first | a | ok | b | ok | right")
		equal(t, "transcript", transcriptOf(s), "first | a | ok | b | ok | left | ok")

		must(0, s.Reset(t.Context()))
		equal(t, "usage", s.Usage(), session.Usage{})
		must(s.Continue(t.Context()))
		equal(t, "context after a reset", outline(sv.last().context), "first")
		equal(t, "transcript of the fork", transcriptOf(fork), "first | a | ok | b | ok | right | ok")
		if id == "" || s.ID() != id || fork.ID() == id {
			t.Errorf("the id %q became %q, and the fork's is %q", id, s.ID(), fork.ID())
		}
	}
}

func TestTurnsNeverInterleave(t *testing.T) {
	sv := &server{model: func(context []object) string {
		if last := context[len(context)-1]; last["role"] == "user" {
			return calls(textOf(last), "f", "{}")
		}
		return says("done")
	}}
	s := sv.start(t, gen.Request{}, session.WithTools(toolOf[struct{}]()))
	var all sync.WaitGroup
	for i := range 16 {
		all.Go(func() {
			must([]sender{sendPlain, sendStreamed}[i%2](t.Context(), s, gen.Text(fmt.Sprint(i))))
			must(s.Fork().Save())
		})
	}
	all.Wait()
	turns := strings.SplitAfter(transcriptOf(s)+" | ", "done | ")
	equal(t, "turns", len(turns)-1, 16)
	for _, turn := range turns[:len(turns)-1] {
		n, _, _ := strings.Cut(turn, " ")
		equal(t, "turn", turn, fmt.Sprintf("%s | %[1]s? | %[1]s= | done | ", n))
	}
}

func TestWaitingForATurnCanBeGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := session.Func("f", "", func(context.Context, struct{}) (string, error) { time.Sleep(time.Hour); return "", nil })
		s := (&server{script: []string{calls("c", "f", "{}")}}).start(t, gen.Request{}, session.WithTools(slow))
		var first sync.WaitGroup
		first.Go(func() { must(s.Send(t.Context(), gen.Text("a"))) })
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := s.Send(ctx, gen.Text("b"))
		failed(t, err, context.DeadlineExceeded, false)
		equal(t, "reset gave up", errors.Is(s.Reset(ctx), context.DeadlineExceeded), true)
		first.Wait()
		equal(t, "transcript", transcriptOf(s), "a | c? | c= | ok")
	})
}

func TestCompactionStartsANewChain(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{Instructions: "Be brief."})
	must(0, s.Compact(t.Context()))
	say(t, s, "a", "b")
	for status, body := range map[int]string{404: `{"error":"no such path"}`, 200: `{"output":[]}`} {
		sv.intercept = func(*http.Request, seen) *http.Response {
			return reply(status, "application/json", strings.NewReader(body))
		}
		contains(t, "error", s.Compact(t.Context()), "compacting")
	}
	sv.intercept = nil
	must(0, s.Compact(t.Context()))
	equal(t, "what was compacted", outline(sv.last().input), "a | ok | b | ok")
	equal[any](t, "instructions", sv.last().body["instructions"], "Be brief.")
	equal(t, "tokens", s.Usage().TotalTokens, 40)
	say(t, s, "c", "d")
	equal(t, "context", outline(sv.last().context), "kept | compaction | c | ok | d")
	equal(t, "chained requests", sv.chained(), "-+----+")
}

func TestCompactionLeavesAnUnfinishedTurnWhole(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}"), says("done"), calls("d", "f", "{}")}}
	s := sv.start(t, gen.Request{}, session.WithTools(counter("f", new(0))), session.WithMaxSteps(1))
	_, err := s.Send(t.Context(), gen.Text("a"))
	failed(t, err, session.ErrStepLimit, true)
	equal(t, "unsettled", errors.Is(s.Compact(t.Context()), session.ErrUnsettled), true)
	must(s.Continue(t.Context()))

	_, err = s.Send(t.Context(), gen.Text("b"))
	failed(t, err, session.ErrStepLimit, true)
	must(0, s.Compact(t.Context()))
	equal(t, "what was compacted", outline(sv.last().input), "a | c? | c=1 | done")
	must(s.Continue(t.Context()))
	equal(t, "context", outline(sv.last().context), "kept | compaction | b | d? | d=2")
}
