package session_test

import (
	"context"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// choices spells out the tool_choice of each request: the function's name, or the mode.
func (sv *server) choices() string {
	var all []string
	for _, r := range sv.requests {
		choice := r.body["tool_choice"]
		if forced, ok := choice.(object); ok {
			choice = forced["name"]
		}
		all = append(all, strings.Trim(text(choice), `"`))
	}
	return strings.Join(all, " ")
}

func TestNoOtherFunctionRunsBeforeTheForcedOne(t *testing.T) {
	bothWays(t, "a server that ignores the choice", func(t *testing.T, send sender) {
		var f, g int
		sv := &server{script: []string{
			calls("1", "g", "{}"), list(calls("2", "g", "{}"), calls("3", "f", "{}")), calls("4", "g", "{}"), says("done"),
			calls("5", "g", "{}"),
		}}
		s := sv.start(t, gen.Request{ToolChoice: &gen.FunctionChoice{Name: "f"}},
			session.WithTools(counter("f", &f), counter("g", &g)))
		send.say(t, s, "a", "b")
		equal(t, "runs", []int{f, g}, []int{1, 1})
		equal(t, "choices", sv.choices(), "f f auto auto f f")
		contains(t, "transcript", transcriptOf(s), `2=Error: the tool "g" is not allowed now | 3=1 | 4? | 4=1`)
	})
}

func TestAChoiceThatIsForcedInTheMiddleOfATurnIsSent(t *testing.T) {
	sv := &server{script: []string{calls("1", "g", "{}"), calls("2", "f", "{}")}}
	s := sv.start(t, gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "g"}}}, session.WithTools(counter("f", new(0))))
	say(t, s, "a")
	must(s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: "1", Output: gen.Text("x")}}, func(req *gen.Request) {
		req.ToolChoice = &gen.FunctionChoice{Name: "f"}
	}))
	equal(t, "choices", sv.choices(), "null f auto")
}

func TestAFunctionInANamespaceIsNotItsNamesake(t *testing.T) {
	for namespace, runs := range map[string]int{"crm": 0, "f": 1, "tools": 1} { // a deferred function gets a namespace too
		var got int
		sv := &server{
			script: []string{
				`{"type":"function_call","call_id":"c","namespace":"` + namespace + `","name":"f","arguments":"{}"}`,
			},
		}
		tools := parse[gen.Tools](`[{"type":"namespace","name":"crm","tools":[{"type":"function","name":"f"}]}]`)
		reply := say(t, sv.start(t, gen.Request{Tools: tools}, session.WithTools(counter("f", &got))), "a")
		equal(t, "runs and calls left in "+namespace, []int{got, len(reply.Calls)}, []int{runs, 1 - runs})
	}
}

func TestAToolThatOutlivesACancellationCannotWaitForItsSession(t *testing.T) {
	var s *session.Session
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sv := &server{script: []string{calls("c", "f", "{}")}}
	s = sv.start(t, gen.Request{}, session.WithTools(session.Func("f", "", func(ctx context.Context, _ struct{}) (string, error) {
		cancel()
		return "", s.Reset(context.WithoutCancel(ctx))
	})))
	_, err := s.Send(ctx, gen.Text("a"))
	failed(t, err, context.Canceled, true)
	contains(t, "transcript", transcriptOf(s), "use Fork")
}
