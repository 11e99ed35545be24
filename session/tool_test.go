package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"net/netip"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func toolOf[A any]() session.Tool {
	return session.Func("f", "", func(context.Context, A) (string, error) { return "", nil })
}

func TestFuncInfersTheSchema(t *testing.T) {
	type ordered struct {
		Z string `json:"z" jsonschema:"comes <first>"`
		A *int   `json:"a"`
	}
	type optional struct {
		A string `json:"a,omitempty"`
	}
	const orderedSchema = `{"type":"object","properties":{"z":{"type":"string",` +
		`"description":"comes \u003cfirst\u003e"},"a":{"type":["integer","null"]}},"required":["z","a"],` +
		`"additionalProperties":false}`
	const own = `{"required":["z"],"type":"object","x-acme":1}`
	for name, c := range map[string]struct {
		tool   session.Tool
		strict bool
		schema string
	}{
		"struct":          {toolOf[ordered](), true, orderedSchema},
		"pointer":         {toolOf[*ordered](), true, orderedSchema},
		"empty":           {toolOf[struct{}](), true, `"properties":{}`},
		"optional":        {toolOf[optional](), false, `"a":`},
		"nested optional": {toolOf[struct{ List []optional }](), false, `"a":`},
		"map":             {toolOf[struct{ M map[string]int }](), false, `"additionalProperties":{"type":"integer"}`},
		"text":            {toolOf[struct{ A []netip.Addr }](), true, `"items":{"type":"string"}`},
		"big number":      {toolOf[struct{ N big.Int }](), true, `"N":{"type":"integer"}`},
		"embedded":        {toolOf[struct{ ordered }](), true, orderedSchema},
		"raw": {session.RawFunc("f", "", json.RawMessage(own), func(context.Context, json.RawMessage) (string, error) {
			return "", nil
		}), false, own},
	} {
		sv := &server{}
		say(t, sv.start(t, gen.Request{}, session.WithTools(c.tool)), "a")
		contains(t, name, sv.last().raw, fmt.Sprintf(`"strict":%v`, c.strict))
		contains(t, name, string(c.tool.Definition.Parameters), c.schema)
		contains(t, name, sv.last().raw, strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(c.schema))
	}
}

func TestEveryOutcomeOfACallIsAnOutput(t *testing.T) {
	type args struct {
		Do string `json:"do"`
	}
	tools := session.WithTools(
		session.Func("f", "", func(_ context.Context, a args) (any, error) {
			switch a.Do {
			case "fail":
				return nil, errors.New("no luck")
			case "panic":
				panic("oops")
			case "exit":
				runtime.Goexit()
			case "json":
				return args{"<b>"}, nil
			case "parts":
				return gen.Contents{&gen.InputText{Text: "part"}}, nil
			case "unsendable":
				return func() {}, nil
			}
			return a.Do, nil
		}),
		session.RawFunc("raw", "", json.RawMessage(`{"$schema":"https://json-schema.org/draft/2019-09/schema","required":["n"]}`),
			func(_ context.Context, args json.RawMessage) (string, error) { return string(args), nil }),
	)
	for _, c := range []struct{ name, args, want string }{
		{"f", `{"do":""}`, `""`},
		{"f", `{"do":"json"}`, text(`{"do":"<b>"}`)},
		{"f", `{"do":"parts"}`, `[{"text":"part","type":"input_text"}]`},
		{"f", `{"do":"fail"}`, `"Error: no luck"`},
		{"f", `{"do":"panic"}`, `"Error: panic: oops"`},
		{"f", `{"do":"exit"}`, "may or may not"},
		{"f", `{"do":"unsendable"}`, "the tool ran, but"},
		{"f", `{"do":1}`, "invalid arguments"},
		{"f", `{}`, "invalid arguments"},
		{"f", `{"do":"x","more":1}`, "invalid arguments"},
		{"f", `{"do":"x`, "cut short"},
		{"g", `{}`, "there is no tool"},
		{"raw", `{ "n": 12345678901234567890 }`, text(`{ "n": 12345678901234567890 }`)},
		{"raw", `{}`, "invalid arguments"},
	} {
		sv := &server{script: []string{calls("c", c.name, c.args)}}
		equal(t, "text", say(t, sv.start(t, gen.Request{Store: new(false)}, tools), "a").Text, "ok")
		input := sv.last().input
		contains(t, c.args, text(input[2]["output"]), c.want)
		equal(t, "the replayed arguments are JSON", json.Valid(fmt.Append(nil, input[1]["arguments"])), true)
	}
}

func TestCallsRunTogetherWithinABoundAndKeepTheirOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running, most atomic.Int32
		wait := session.Func("wait", "", func(_ context.Context, args struct{ N int }) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			time.Sleep(time.Duration(args.N) * time.Second)
			most.CompareAndSwap(0, running.Load())
			return args.N, nil
		})
		sv := &server{script: []string{list(
			calls("a", "wait", `{"N":9}`), calls("b", "wait", `{"N":5}`), calls("c", "wait", `{"N":2}`),
			calls("d", "wait", `{"N":1}`),
		)}}
		say(t, sv.start(t, gen.Request{}, session.WithTools(wait), session.WithMaxParallel(3)), "go")
		equal(t, "running at once", most.Load(), 3)
		equal(t, "outputs", outline(sv.last().input), "a=9 | b=5 | c=2 | d=1")
	})
}

func TestReusedCallIDsAreSeparateCalls(t *testing.T) {
	call := calls("call_0", "count", "{}")
	sv := &server{script: []string{call, list(call, call)}}
	say(t, sv.start(t, gen.Request{}, session.WithTools(counter("count", new(0))), session.WithMaxParallel(1)), "a")
	equal(t, "context", outline(sv.last().context), "a | call_0? | call_0=1 | call_0? | call_0? | call_0=2 | call_0=3")
}

func TestACallThatTheServerAnsweredIsNotRun(t *testing.T) {
	sv := &server{
		script: []string{
			list(calls("c", "count", "{}"), `{"type":"function_call_output","call_id":"c","output":"theirs"}`, says("done")),
		},
	}
	s := sv.start(t, gen.Request{}, session.WithTools(counter("count", new(0))))
	say(t, s, "a", "b")
	equal(t, "context", outline(sv.last().context), "a | c? | c=theirs | done | b")
}

func TestToolsAndHistoryComeFromTheFinalResponse(t *testing.T) {
	sv := &server{script: []string{calls("early", "count", "{}")}}
	sv.amend = func(r object) { sv.amend, r["output"] = nil, parse[any]("["+calls("final", "count", "{}")+"]") }
	s := sv.start(t, gen.Request{Store: new(false)}, session.WithTools(counter("count", new(0))))
	sender(sendStreamed).say(t, s, "a")
	equal(t, "transcript", transcriptOf(s), "a | final? | final=1 | ok")
}

func TestToolChoiceIsEnforcedAndThenRelaxed(t *testing.T) {
	allowed := func(name string, mode gen.ToolMode) gen.ToolChoice {
		return &gen.AllowedTools{Mode: mode, Tools: gen.ToolChoices{&gen.FunctionChoice{Name: name}}}
	}
	for _, c := range []struct {
		choice, then gen.ToolChoice
		runs         int
	}{
		{nil, nil, 1},
		{gen.ToolModeRequired, gen.ToolModeAuto, 1},
		{&gen.FunctionChoice{Name: "f"}, gen.ToolModeAuto, 1},
		{allowed("f", gen.ToolModeRequired), allowed("f", gen.ToolModeAuto), 1},
		{allowed("g", gen.ToolModeAuto), allowed("g", gen.ToolModeAuto), 0},
		{allowed("f", gen.ToolModeNone), allowed("f", gen.ToolModeNone), 0},
		{gen.ToolModeNone, gen.ToolModeNone, 0},
	} {
		var runs int
		sv := &server{script: []string{calls("c", "f", "{}")}}
		say(t, sv.start(t, gen.Request{ToolChoice: c.choice}, session.WithTools(counter("f", &runs))), "a", "b")
		equal(t, "runs under "+text(c.choice), runs, c.runs)
		for i, want := range []gen.ToolChoice{c.choice, c.then, c.choice} {
			equalJSON(t, "tool_choice", sv.requests[i].body["tool_choice"], text(want))
		}
	}
}

func TestTheStepLimitEndsARunaway(t *testing.T) {
	var runs int
	sv := &server{model: func([]object) string { return calls("c", "f", "{}") }}
	s := sv.start(t, gen.Request{}, session.WithTools(counter("f", &runs)), session.WithMaxSteps(2))
	_, err := s.Send(t.Context(), gen.Text("a"))
	contains(t, "error", failed(t, err, session.ErrStepLimit, true), "WithMaxSteps")
	sv.model = nil
	must(s.Continue(t.Context()))
	equal(t, "context", outline(sv.last().context), "a | c? | c=1 | c? | c=2")
}

func TestApproval(t *testing.T) {
	var asked []string
	sv := &server{script: []string{list(calls("a", "f", "{}"), calls("b", "f", "{}"), calls("c", "nope", "{}"))}}
	approval := session.WithApproval(func(_ context.Context, call *gen.FunctionCall) error {
		if asked = append(asked, call.CallID); call.CallID == "a" {
			call.CallID = "changed"
			return errors.New("too dear")
		}
		return nil
	})
	say(t, sv.start(t, gen.Request{}, session.WithTools(counter("f", new(0))), approval), "go")
	equal(t, "asked", asked, []string{"a", "b"})
	equal(t, "outputs", outline(sv.last().input),
		`a=Error: the call was refused: too dear | b=1 | c=Error: there is no tool called "nope"`)
}

func TestTheCallerAnswersItsOwnCalls(t *testing.T) {
	output := func(id string) gen.Item { return &gen.FunctionCallOutput{CallID: id, Output: gen.Text("mine")} }
	sv := &server{script: []string{list(calls("a", "mine", "{}"), calls("b", "f", "{}"), calls("c", "mine", "{}"))}}
	s := sv.start(t, gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}}, session.WithTools(counter("f", new(0))))
	equal(t, "calls", outline(parse[[]object](text(say(t, s, "go").Calls))), "a? | c?")
	equal(t, "open calls", len(s.Calls()), 2)
	before := s.Fork()

	for _, input := range []gen.Items{{output("b")}, {output("a"), output("a")}, {output("z")}} {
		_, err := s.Send(t.Context(), input)
		contains(t, "error", failed(t, err, nil, false), "no such call is waiting")
	}
	sv.failNext(500, "", "down")
	_, err := s.Send(t.Context(), gen.Items{gen.UserMessage("and"), output("a")})
	failed(t, err, nil, false)
	contains(t, "transcript", transcriptOf(s), "a=mine")
	must(s.Send(t.Context(), gen.Items{gen.UserMessage("and"), output("a")}))
	contains(t, "input", outline(sv.last().input), "a=mine | b=1 | c=Error: the call was cancelled")
	equal(t, "last item", textOf(sv.last().input[3]), "and")
	equal(t, "open calls", len(s.Calls()), 0)
	equal(t, "the fork", transcriptOf(before), "go | a? | b? | c? | b=1")
}

func TestAProvidersOwnCallsAreLeftToTheCaller(t *testing.T) {
	const custom = `{"type":"custom_tool_call","call_id":"k","name":"sql","input":"select"}`
	for _, c := range []struct {
		tool, item string
		requests   int
	}{
		{`{"type":"custom","name":"sql"}`, custom, 1},
		{`{"type":"mcp","server_label":"m"}`, `{"type":"mcp_approval_request","id":"r"}`, 1},
		{
			`{"type":"namespace","name":"n"}`,
			`{"type":"function_call","call_id":"k","namespace":"n","name":"g","arguments":"{}"}`, 1,
		},
		{`{"type":"x_search"}`, custom, 2},
		{`{"type":"shell"}`, `{"type":"shell_call","call_id":"k"},{"type":"shell_call_output","call_id":"k"}`, 2},
	} {
		sv := &server{script: []string{list(calls("c", "f", "{}"), c.item)}}
		s := sv.start(t, parse[gen.Request](`{"tools":[`+c.tool+`]}`), session.WithTools(counter("f", new(0))))
		say(t, s, "a")
		equal(t, "requests with "+c.tool, len(sv.requests), c.requests)
		contains(t, "transcript", transcriptOf(s), "c=1")
	}
}

func TestAToolThatRanStaysOnRecord(t *testing.T) {
	for name, c := range map[string]struct {
		next gen.Input
		want string
	}{
		"continued": {nil, "pay | c? | c=1"},
		"moved on":  {gen.Text("hello"), "pay | c? | c=1 | hello"},
	} {
		bothWays(t, name, func(t *testing.T, send sender) {
			sv := &server{script: []string{calls("c", "pay", "{}")}}
			sv.intercept = func(*http.Request, seen) *http.Response {
				if len(sv.requests) == 2 || len(sv.requests) == 3 {
					return errorReply(503, "", "down")
				}
				return nil
			}
			s := sv.start(t, gen.Request{}, session.WithTools(counter("pay", new(0))))
			_, err := send(t.Context(), s, gen.Text("pay"))
			contains(t, "error", failed(t, err, nil, true), "Continue")
			_, err = send(t.Context(), s, c.next)
			failed(t, err, nil, c.next == nil)
			must(send(t.Context(), s, c.next))
			equal(t, "context", outline(sv.last().context), c.want)
			_, err = s.Continue(t.Context())
			failed(t, err, session.ErrSettled, false)
		})
	}
}

func TestCancellingKeepsFinishedResults(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pay := session.Func("pay", "", func(context.Context, struct{}) (string, error) { cancel(); return "paid", nil })
	sv := &server{script: []string{list(calls("a", "pay", "{}"), calls("b", "pay", "{}"))}}
	s := sv.start(t, gen.Request{}, session.WithTools(pay), session.WithMaxParallel(1))
	_, err := s.Send(ctx, gen.Text("go"))
	failed(t, err, context.Canceled, true)
	say(t, s, "next")
	equal(t, "input", outline(sv.last().input), "a=paid | b=Error: the call was cancelled before it ran | next")
}

func TestAToolMayReadItsSessionButNotWaitForIt(t *testing.T) {
	var s *session.Session
	var saved []byte
	sv := &server{script: []string{calls("c", "f", "{}")}}
	tools := session.WithTools(session.Func("f", "", func(ctx context.Context, _ struct{}) (*session.Reply, error) {
		saved = must(s.Save())
		return s.Send(ctx, gen.Text("inner"))
	}))
	s = sv.start(t, gen.Request{}, tools)
	say(t, s, "a")
	contains(t, "output", outline(sv.last().input), "use Fork")

	must(must(session.Load(saved, sv.client(t), gen.Request{}, tools)).Continue(t.Context()))
	contains(t, "output after a crash", outline(sv.last().input), "may or may not have taken effect")
}

func TestInputMayBringItsOwnCallsAndOutputs(t *testing.T) {
	call := func(id string) gen.Item { return &gen.FunctionCall{CallID: id, Name: "f", Arguments: "{}"} }
	sv := &server{}
	history := gen.Items{gen.UserMessage("a"), call("c"), &gen.FunctionCallOutput{CallID: "c", Output: gen.Text("1")}}
	say(t, sv.start(t, gen.Request{Input: history}), "b")
	equal(t, "input", outline(sv.last().input), "a | c? | c=1 | b")
}
