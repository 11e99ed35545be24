package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// The tests here have a mock behave as a real provider is known to.

func stateless() gen.Request { return gen.Request{Model: "m", Store: new(false)} }

// moved returns a conversation in which another provider answered "a" with output.
func moved(t *testing.T, to *server, template gen.Request, output ...string) *session.Session {
	t.Helper()
	s := (&server{script: []string{list(output...)}}).start(t, template, session.WithProvider("old"))
	say(t, s, "a")
	return must(session.Load(must(s.Save()), to.client(t), template, session.WithProvider("new")))
}

func ofType(items []object, tag string) []object {
	return slices.DeleteFunc(slices.Clone(items), func(item object) bool { return item["type"] != tag })
}

// usage makes the server report token counts, as the JSON of a usage.
func (sv *server) usage(counts string) {
	sv.amend = func(r object) { r["usage"] = parse[object](counts) }
}

func TestRecurringCallIDsAreUniqueOnReplay(t *testing.T) {
	call := calls("clock:0", "f", "{}")
	sv := &server{script: []string{call, says("one"), list(call, call), says("two")}}
	s := sv.start(t, stateless(), session.WithTools(counter("f", new(0))), session.WithMaxParallel(1))
	say(t, s, "a", "b", "c")
	results := map[any]any{}
	for _, output := range ofType(sv.last().input, "function_call_output") {
		results[output["call_id"]] = output["output"]
	}
	for i, call := range ofType(sv.last().input, "function_call") {
		equal[any](t, "the result of a call", results[call["call_id"]], fmt.Sprint(i+1))
	}
	equal(t, "distinct ids", len(results), 3)
	before := sv.requests[len(sv.requests)-2].input
	equal(t, "the start, which a prompt cache needs unchanged", sv.last().input[:len(before)], before)
	equal(t, "ids in the transcript", strings.Count(transcriptOf(s), "clock:0"), 6)
}

func TestArgumentsAreReplayedAsAnObject(t *testing.T) {
	for arguments, want := range map[string]string{`[]`: `{}`, `null`: `{}`, `7`: `{}`, `"{\"N\":1}"`: `{"N":1}`, ``: `{}`} {
		sv := &server{script: []string{calls("c", "f", arguments)}}
		say(t, sv.start(t, stateless(), session.WithTools(toolOf[struct{ N int }]())), "a")
		equal[any](t, arguments, sv.last().input[1]["arguments"], want)
	}
}

func TestToolsTakeWhatModelsSend(t *testing.T) {
	search := session.Func("search", "", func(_ context.Context, args struct {
		Query  string `json:"query"`
		Folder string `json:"folder,omitempty"`
	}) (string, error) {
		return "found " + args.Query, nil
	})
	const lookahead = `{"type":"object","properties":{"v":{"type":"string","pattern":"^(?!-)[a-z-]+$"}}}`
	take := session.RawFunc("take", "", json.RawMessage(lookahead), func(context.Context, json.RawMessage) (string, error) {
		return "found tea", nil
	})
	for name, call := range map[string]string{
		"null for an optional": calls("c", "search", `{"query":"tea","folder":null}`),
		"an object":            `{"type":"function_call","call_id":"c","name":"search","arguments":{"query":"tea"}}`,
		"quoted twice":         calls("c", "search", text(`{"query":"tea"}`)),
		"a lookahead":          calls("c", "take", `{"v":"blue-door"}`),
	} {
		bothWays(t, name, func(t *testing.T, send sender) {
			sv := &server{script: []string{call}}
			send.say(t, sv.start(t, stateless(), session.WithTools(search, take)), "a")
			equal(t, "input", outline(sv.last().input), "a | c? | c=found tea")
			contains(t, "request", sv.last().raw, lookahead)
		})
	}
}

func TestAnEmptyAnswerIsNotReplayed(t *testing.T) {
	for _, empty := range []string{says(""), says(" \n"), `{"type":"message","role":"assistant","content":[]}`} {
		sv := &server{script: []string{list(encrypted, empty)}}
		say(t, sv.start(t, stateless()), "a", "b")
		equal(t, "input", outline(sv.last().input), "a | b")
	}
}

func TestEndTurnFalseContinuesTheTurn(t *testing.T) {
	bothWays(t, "twice", func(t *testing.T, send sender) {
		sv := &server{script: []string{says("I will look."), says("Found it.")}}
		sv.amend = func(r object) { r["end_turn"] = len(sv.requests) > 1 }
		equal(t, "text", send.say(t, sv.start(t, gen.Request{}), "a").Text, "Found it.")
		equal(t, "context", outline(sv.last().context), "a | I will look.")
	})
}

func TestAProgramContinuesTheTurnUntilItsMessage(t *testing.T) {
	const caller = `{"type":"program","caller_id":"p"}`
	sv := &server{script: []string{
		list(`{"type":"program","id":"pg_1","call_id":"p","code":"f()","fingerprint":"x"}`,
			`{"type":"function_call","call_id":"c","name":"f","arguments":"{}","created_by":"me","caller":`+caller+`}`),
		`{"type":"program_output","id":"po_1","status":"completed","call_id":"p","result":"noon"}`,
		says("Noon."),
	}}
	template := parse[gen.Request](`{"store":false,"tools":[{"type":"programmatic_tool_calling"}]}`)
	equal(t, "text", say(t, sv.start(t, template, returning("noon")), "a").Text, "Noon.")
	equalJSON(t, "the output's caller", ofType(sv.last().input, "function_call_output")[0]["caller"], caller)
	equal(t, "an output-only member is replayed", strings.Contains(sv.last().raw, "created_by"), false)
}

func TestCallsRunInOrderWhenParallelCallsAreOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []int
		wait := session.Func("wait", "", func(_ context.Context, args struct{ N int }) (string, error) {
			time.Sleep(time.Duration(args.N) * time.Second)
			order = append(order, args.N)
			return "", nil
		})
		sv := &server{script: []string{list(calls("a", "wait", `{"N":2}`), calls("b", "wait", `{"N":1}`))}}
		say(t, sv.start(t, gen.Request{ParallelToolCalls: new(false)}, session.WithTools(wait)), "go")
		equal(t, "order", order, []int{2, 1})
	})
}

func TestContentFromAToolReachesTheModelAsThat(t *testing.T) {
	image, file := gen.ImageFromBytes("image/png", []byte("png")), gen.FileFromURL("https://example.com/a.pdf")
	for _, c := range []struct {
		tool session.Option
		want string
	}{
		{returning(image), "[" + text(image) + "]"},
		{returning(*file), "[" + text(file) + "]"},
		{returning[gen.Content](file), "[" + text(file) + "]"},
		{returning([]gen.Content{image, file}), "[" + list(text(image), text(file)) + "]"},
		{returning([]*gen.InputImage{image}), "[" + text(image) + "]"},
		{returning((*gen.InputImage)(nil)), `"null"`},
		{returning([]int{1}), `"[1]"`},
	} {
		sv := &server{script: []string{calls("c", "f", "{}")}}
		say(t, sv.start(t, gen.Request{}, c.tool), "go")
		equalJSON(t, "output", sv.last().input[0]["output"], c.want)
	}
}

func TestOnlyAnAnswerAtTheTokenLimitIsCut(t *testing.T) {
	for tokens, want := range map[int]error{15: nil, 16: session.ErrIncomplete, 17: nil} {
		sv := &server{}
		sv.usage(fmt.Sprintf(`{"input_tokens":9,"output_tokens":%d}`, tokens))
		if _, err := sv.start(t, gen.Request{MaxOutputTokens: new(16)}).Send(t.Context(), gen.Text("a")); !errors.Is(err, want) {
			t.Errorf("with %d tokens: got %v, want %v", tokens, err, want)
		}
	}
}

func TestUsageHasCacheWrites(t *testing.T) {
	sv := &server{}
	sv.usage(`{"input_tokens":9,"output_tokens":1,"input_tokens_details":{"cached_tokens":2,"cache_write_tokens":5}}`)
	s := sv.start(t, gen.Request{})
	say(t, s, "a", "b")
	s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{}))
	equal(t, "usage", s.Usage().String(), "18 tokens in (4 cached, 10 written to the cache), 2 out (0 reasoning)")
}

func TestAnotherModelGetsNoneOfTheFirstOnesReasoning(t *testing.T) {
	for _, opt := range []session.Option{session.Options(), session.WithProvider("gateway")} {
		sv := &server{script: []string{list(encrypted, answer), list(inFull, says("other"))}}
		s := sv.start(t, gen.Request{Model: "first"}, opt)
		say(t, s, "a")
		must(s.Send(t.Context(), gen.Text("b"), func(req *gen.Request) { req.Model = "second" }))
		equal(t, "what the second reads", outline(sv.last().context), "a | hi | b")
		say(t, s, "c")
		equal(t, "what the first reads", outline(sv.last().context), "a | reasoning | hi | b | other | c")
	}
}

// forgetful returns a server that drops old items to fit a context, as Ollama does. A word is a token.
func forgetful(size int) *server {
	sv := &server{habit: ignores}
	sv.intercept = func(r *http.Request, _ seen) *http.Response {
		if strings.HasSuffix(r.URL.Path, "/compact") {
			return reply(404, "text/plain", strings.NewReader("404 page not found"))
		}
		return nil
	}
	sv.amend = func(r object) {
		tokens := 0
		for _, item := range slices.Backward(sv.last().input) {
			more := 3 + len(strings.Fields(outline([]object{item})))
			if tokens > 0 && tokens+more > size {
				break
			}
			tokens += more
		}
		r["usage"] = object{"input_tokens": min(tokens, size), "output_tokens": 2}
	}
	return sv
}

func words(n int) string { return strings.Repeat("word ", n) }

func TestDroppedHistoryIsAnOverflowAtOnce(t *testing.T) {
	bothWays(t, "turns of one size", func(t *testing.T, send sender) {
		sv, shell := forgetful(500), session.WithTools(kinds["shell"].handle(&gen.ShellTool{}, nil))
		s := sv.start(t, gen.Request{}, shell)
		for range 10 { // each is 47 tokens
			send.say(t, s, words(40))
			s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{}, shell))
		}
		before := transcriptOf(s)
		_, err := send(t.Context(), s, gen.Text(words(40)))
		contains(t, "error", failed(t, err, session.ErrContextOverflow, false), "dropped part of the history")
		equal(t, "transcript", transcriptOf(s), before)
	})
}

func TestMadeUpCountsAreNoOverflow(t *testing.T) {
	for name, count := range map[string]func(requests int, r seen) int{
		"a constant":           func(int, seen) int { return 4321 },
		"the request's size":   func(_ int, r seen) int { return len(r.raw) },
		"a quarter of that":    func(_ int, r seen) int { return len(r.raw) / 4 },
		"ten for an item":      func(_ int, r seen) int { return 10 * len(r.context) },
		"a hundred for one":    func(_ int, r seen) int { return 100 * len(r.context) },
		"one more each time":   func(n int, _ seen) int { return 100 + n },
		"a thousand each time": func(n int, _ seen) int { return 1000 * n },
	} {
		for _, template := range []gen.Request{{}, stateless()} {
			bothWays(t, name, func(t *testing.T, send sender) {
				sv := &server{script: []string{answer, answer, calls("c", "f", "{}")}}
				sv.amend = func(r object) { r["usage"] = object{"input_tokens": count(len(sv.requests), sv.last())} }
				s := sv.start(t, template, returning(words(3000)))
				for _, n := range []int{3, 300, 2, 40, 2, 500, 1, 20} {
					equal(t, "changes", send.say(t, s, words(n)).Adapted, nil)
				}
			})
		}
	}
}

func TestAHistoryThatNeverFittedIsAnOverflow(t *testing.T) {
	s := moved(t, forgetful(500), gen.Request{
		Input: gen.Items{gen.UserMessage(words(2000)), gen.UserMessage(words(300))},
	}, answer)
	_, err := s.Send(t.Context(), gen.Text("b"))
	failed(t, err, session.ErrContextOverflow, false)
}

func TestAResultThatAServerSilentlyShortensIsCutOpenly(t *testing.T) {
	sv := forgetful(2000)
	sv.script = []string{calls("c", "f", "{}")}
	stream := sv.start(t, gen.Request{}, returning(words(5000))).SendStream(t.Context(), gen.Text("a"))
	equal(t, "events", eventsIn(stream), "created output_item.done completed created ok output_item.done completed")
	contains(t, "input", outline(sv.last().input), "This was cut")
}

func TestAStreamThatProvedTooLongSucceedsAtTheSecondAttempt(t *testing.T) {
	sv, tool := forgetful(2000), returning(words(5000))
	sv.script = []string{calls("c", "f", "{}")}
	s := sv.start(t, stateless(), tool)
	_, err := s.SendStream(t.Context(), gen.Text("a")).Reply()
	failed(t, err, session.ErrContextOverflow, true) // the counts came after the answer was shown

	s = must(session.Load(must(s.Save()), sv.client(t), stateless(), tool))
	equal(t, "events", eventsIn(s.SendStream(t.Context(), nil)), "created ok output_item.done completed")
	contains(t, "input", outline(sv.last().input), "This was cut")
}
