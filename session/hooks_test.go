package session_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

type (
	runTool  = func(context.Context) (gen.ToolCallOutput, error)
	takeTurn = func(context.Context) (*session.Reply, error)
)

func TestHooksStackAndNest(t *testing.T) {
	type key struct{}
	var log []string
	note := func(ctx context.Context, what string) { log = append(log, fmt.Sprint(what, ":", ctx.Value(key{}))) }
	hooks := func(name string) session.Option {
		return session.Options(
			session.WithTurnHook(func(ctx context.Context, turn session.Turn, next takeTurn) error {
				reply, err := next(context.WithValue(ctx, key{}, name))
				note(ctx, fmt.Sprint(name, " ", turn.Model, " ", len(turn.Input), " ", reply.Text))
				return err
			}),
			session.WithStepHook(func(ctx context.Context, step *session.Step) error {
				note(ctx, fmt.Sprint(name, " step ", step.Number, " ", step.Usage.TotalTokens))
				return nil
			}),
			session.WithToolHook(func(ctx context.Context, call gen.ToolCall, next runTool) (gen.ToolCallOutput, error) {
				output, err := next(ctx)
				note(ctx, name+" "+call.GetCallID()+"="+output.GetCallID())
				return output, err
			}),
		)
	}
	sv := &server{script: []string{calls("c", "f", "{}")}}
	say(t, sv.start(t, gen.Request{Model: "m"}, returning("x"), hooks("A"), hooks("B")), "a")
	equal(t, "log", log, []string{
		"A step 1 0:B", "B step 1 0:B", "B c=c:B", "A c=c:B", "A step 2 15:B", "B step 2 15:B", "B m 1 ok:A", "A m 1 ok:<nil>",
	})
	equal(t, "chained requests", sv.chained(), "-+")
}

func TestAToolHookMayAnswerInTheToolsPlace(t *testing.T) {
	for want, hook := range map[string]func() (gen.ToolCallOutput, error){
		"c=cached": func() (gen.ToolCallOutput, error) {
			return &gen.FunctionCallOutput{CallID: "old", Output: gen.Text("cached")}, nil
		},
		"c=Error: too slow": func() (gen.ToolCallOutput, error) { return nil, errors.New("too slow") },
		"c=Error: panic":    func() (gen.ToolCallOutput, error) { panic("oops") },
		"cannot be sent":    func() (gen.ToolCallOutput, error) { return nil, nil },
		"does not answer":   func() (gen.ToolCallOutput, error) { return shellOutput(""), nil },
	} {
		var runs int
		sv := &server{script: []string{calls("c", "f", "{}")}}
		say(t, sv.start(t, gen.Request{}, session.WithTools(counter("f", &runs)),
			session.WithToolHook(func(context.Context, gen.ToolCall, runTool) (gen.ToolCallOutput, error) {
				return hook()
			})), "a")
		contains(t, "output", outline(sv.last().input), want)
		equal(t, "runs", runs, 0)
	}
}

func TestAStepHookEndsATurnAsABudgetWould(t *testing.T) {
	errBudget, budget := errors.New("over budget"), 20
	sv := &server{model: func([]object) string { return calls("c", "f", "{}") }}
	s := sv.start(t, gen.Request{}, returning("x"), session.WithStepHook(func(_ context.Context, step *session.Step) error {
		if step.Usage.TotalTokens > budget {
			return errBudget
		}
		return nil
	}))
	_, err := s.Send(t.Context(), gen.Text("a"))
	failed(t, err, errBudget, true)
	equal(t, "requests", len(sv.requests), 2)
	sv.model = nil
	must(s.Continue(t.Context()))
}

func TestAStepHooksChangesHoldForThatStepOnly(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}"), calls("d", "f", "{}")}}
	hook := session.WithStepHook(func(_ context.Context, step *session.Step) error {
		if step.Number == 2 {
			step.Request.Instructions = "special"
			step.Input[0].(*gen.Message).Content = gen.Text("changed")
			step.Input = append(step.Input, gen.DeveloperMessage("hurry"))
		}
		return nil
	})
	say(t, sv.start(t, gen.Request{Instructions: "usual"}, returning("x"), hook), "a")
	for i, want := range []string{"usual: a", "special: changed | c? | c=x | hurry", "usual: a | c? | c=x | d? | d=x"} {
		equal(t, "request", fmt.Sprint(sv.requests[i].body["instructions"], ": ", outline(sv.requests[i].context)), want)
	}
}

func TestAStepHooksMistakeIsAnErrorBeforeAnyRequest(t *testing.T) {
	for want, change := range map[string]func(*session.Step){
		"an item is nil": func(step *session.Step) { step.Input = append(step.Input, nil) },
		"as Step.Input":  func(step *session.Step) { step.Request.Input = gen.Text("a") },
		"request to nil": func(step *session.Step) { step.Request = nil },
	} {
		sv := &server{}
		hook := session.WithStepHook(func(_ context.Context, step *session.Step) error { change(step); return nil })
		_, err := sv.start(t, gen.Request{}, hook).Send(t.Context(), gen.Text("go"))
		contains(t, "error", err, want)
		equal(t, "requests", len(sv.requests), 0)
	}
}

func TestWhatAStepHookTakesOutStaysOutDuringRecovery(t *testing.T) {
	sv := &server{script: []string{list(extension, answer)}}
	sv.refuse("bad", has("acme:trace"))
	say(t, sv.start(t, gen.Request{}, session.WithStepHook(func(_ context.Context, step *session.Step) error {
		step.Input[0] = gen.UserMessage("redacted")
		return nil
	})), "secret", "b")
	equal(t, "requests with the secret", slices.ContainsFunc(sv.requests, has("secret")), false)
}

func TestAStreamShowsEachOutputWhenItIsReady(t *testing.T) {
	shown := make(chan struct{})
	slow := session.Func("slow", "", func(context.Context, struct{}) (string, error) { <-shown; return "late", nil })
	sv := &server{script: []string{list(calls("a", "slow", "{}"), calls("b", "f", "{}"))}}
	stream := sv.start(t, gen.Request{}, returning("soon"), session.WithTools(slow)).SendStream(t.Context(), gen.Text("go"))
	var seen gen.Items
	stream.OnOutput(func(call gen.ToolCall, output gen.Item) {
		if seen = append(seen, call, output); len(seen) == 2 {
			close(shown)
		}
	})
	reply := must(stream.Reply())
	equal(t, "shown", outline(parse[[]object](text(seen))), "b? | b=soon | a? | a=late")
	equal(t, "items", outline(parse[[]object](text(reply.Items))), "a? | b? | a=late | b=soon | ok")
}

// deferring returns an approval that defers the calls in a set.
func deferring(ids map[string]bool) session.Option {
	return session.WithApproval(func(_ context.Context, call gen.ToolCall) error {
		if ids[call.GetCallID()] {
			return fmt.Errorf("ask the boss: %w", session.ErrDefer)
		}
		return nil
	})
}

func TestADeferredCallIsAskedAboutAgain(t *testing.T) {
	for parallel, want := range map[int]string{8: "a=1 | b=3 | c=2", 1: "a=1 | b=2 | c=3"} {
		deferred, runs := map[string]bool{"b": true}, map[string]int{}
		var mu sync.Mutex
		tool := session.Func("f", "", func(ctx context.Context, _ struct{}) (int, error) {
			mu.Lock()
			defer mu.Unlock()
			id := session.CallFrom(ctx).GetCallID()
			runs[id]++
			if id == "a" || id == "c" && deferred["b"] { // these two may run together
				return map[string]int{"a": 1, "c": 2}[id], nil
			}
			return len(runs), nil
		})
		opts := session.Options(session.WithTools(tool), deferring(deferred), session.WithMaxParallel(parallel))
		sv := &server{script: []string{list(calls("a", "f", "{}"), calls("b", "f", "{}"), calls("c", "f", "{}"))}}
		s := sv.start(t, gen.Request{}, opts)
		equal(t, "first pending", say(t, s, "go").Pending[0].GetCallID(), "b")
		equal(t, "still pending", must(s.Continue(t.Context())).Pending[0].GetCallID(), "b")
		equal(t, "requests", len(sv.requests), 1)

		clear(deferred)
		must(must(session.Load(must(s.Save()), sv.client(t), gen.Request{}, opts)).Continue(t.Context()))
		equal(t, "outputs", outline(sv.last().input), want)
		equal(t, "runs", runs, map[string]int{"a": 1, "b": 1, "c": 1})
	}
}

func TestAnApprovalThatIsInterruptedHasDecidedNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := session.WithApproval(func(ctx context.Context, call gen.ToolCall) error {
		if call.GetCallID() == "p1" {
			cancel()
		}
		return ctx.Err()
	})
	journal, shop := &memory{}, newShop()
	_, err := shop.open(t, journal, shop.tools(), interrupted).Send(ctx, gen.Text("go"))
	failed(t, err, context.Canceled, true)
	equal(t, "payments", len(shop.paid), 0)

	s := shop.open(t, journal, shop.tools())
	must(s.Continue(t.Context()))
	equal(t, "transcript", transcriptOf(s), allPaid)
}

func TestTurnHooksAreNotToldWhenThereIsNothingToContinue(t *testing.T) {
	s := (&server{}).start(t, gen.Request{}, session.WithTurnHook(func(context.Context, session.Turn, takeTurn) error {
		return errors.New("the hook ran")
	}))
	_, err := s.Continue(t.Context())
	failed(t, err, session.ErrSettled, false)
}

func TestAskStreamShowsEachOutput(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}"), says(`{"value":1}`)}}
	stream := session.AskStream[int](t.Context(), sv.start(t, gen.Request{}, returning("x")), gen.Text("go"))
	var shown []string
	stream.OnOutput(func(call gen.ToolCall, _ gen.Item) { shown = append(shown, call.GetCallID()) })
	value, _, err := stream.Answer()
	equal(t, "value, error and calls", []any{value, err, shown}, []any{1, nil, []string{"c"}})
}

func TestNewInputCancelsADeferredCall(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}")}}
	say(t, sv.start(t, gen.Request{}, returning("ran"), deferring(map[string]bool{"c": true})), "go", "never mind")
	equal(t, "input", outline(sv.last().input), "c=Error: the call was cancelled before it ran | never mind")
}

func TestAForkInsideAToolNeitherCancelsNorRunsTheCalls(t *testing.T) {
	var s *session.Session
	var runs int
	sv := &server{script: []string{list(calls("a", "ask", "{}"), calls("b", "f", "{}")), says("inner")}}
	ask := session.Func("ask", "", func(ctx context.Context, _ struct{}) (string, error) {
		reply, err := s.Fork().Continue(ctx)
		return reply.Text, err
	})
	s = sv.start(t, gen.Request{}, session.WithTools(ask, counter("f", &runs)), session.WithMaxParallel(1))
	say(t, s, "go")
	equal(t, "calls that the fork is told are running", strings.Count(outline(sv.requests[1].input), "still running"), 2)
	equal(t, "transcript", transcriptOf(s), "go | a? | b? | a=inner | b=1 | ok")
}
