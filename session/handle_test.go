package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func shellCall(id string) string {
	return `{"type":"shell_call","id":"sh_` + id + `","call_id":"` + id + `","status":"completed",` +
		`"action":{"commands":["git push"]}}`
}

func shellOutput(stdout string) *gen.ShellCallOutput {
	result := `{"stdout":` + text(stdout) + `,"stderr":"","outcome":{"type":"exit","exit_code":0}}`
	return new(parse[gen.ShellCallOutput](`{"type":"shell_call_output","output":[` + result + `]}`))
}

// A kind is a declared kind of call. Its call has the id "k", and its output the word "mine".
type kind struct {
	tool, call, output string
	handle             func(tool gen.Tool, run func(context.Context) (gen.Item, error)) session.Tool
}

func handlerOf[C gen.ToolCall, O gen.ToolCallOutput](tool gen.Tool, run func(context.Context) (gen.Item, error)) session.Tool {
	return session.Handle(tool, func(ctx context.Context, _ C) (O, error) {
		item, err := run(ctx)
		output, _ := item.(O)
		return output, err
	})
}

var kinds = map[string]kind{
	"shell": {
		`{"type":"shell"}`, shellCall("k"), text(shellOutput("mine")), handlerOf[*gen.ShellCall, *gen.ShellCallOutput],
	},
	"patch": {
		`{"type":"apply_patch"}`, `{"type":"apply_patch_call","call_id":"k","operation":{"type":"delete_file","path":"a"}}`,
		`{"type":"apply_patch_call_output","status":"completed","output":"mine"}`,
		handlerOf[*gen.ApplyPatchCall, *gen.ApplyPatchCallOutput],
	},
	"computer": {
		`{"type":"computer"}`, `{"type":"computer_call","id":"cu_1","call_id":"k","action":{"type":"screenshot"}}`,
		`{"type":"computer_call_output","output":{"type":"computer_screenshot","file_id":"mine"}}`,
		handlerOf[*gen.ComputerCall, *gen.ComputerCallOutput],
	},
	"custom": {
		`{"type":"custom","name":"sql"}`, "{" + customCall,
		`{"type":"custom_tool_call_output","output":"mine"}`, handlerOf[*gen.CustomToolCall, *gen.CustomToolCallOutput],
	},
	"MCP approval": {
		`{"type":"mcp","server_label":"m"}`,
		`{"type":"mcp_approval_request","id":"k","server_label":"m","name":"n","arguments":"{}"}`,
		`{"type":"mcp_approval_response","approve":true,"reason":"mine"}`,
		handlerOf[*gen.MCPApprovalRequest, *gen.MCPApprovalResponse],
	},
}

func (k kind) template() gen.Request { return parse[gen.Request](`{"tools":[` + k.tool + `]}`) }

func (k kind) newOutput() gen.ToolCallOutput {
	return must(gen.UnmarshalItem([]byte(k.output))).(gen.ToolCallOutput)
}

// pairing returns the number of calls in items, and of outputs that answer one.
func pairing(items []object) (counts [2]int) {
	var last gen.ToolCall
	for _, item := range parse[gen.Items](text(items)) {
		if call, ok := item.(gen.ToolCall); ok {
			last = call
			counts[0]++
		}
		if output, ok := item.(gen.ToolCallOutput); ok && output.Answers(last) {
			counts[1]++
		}
	}
	return counts
}

func TestTheCallersOutputOfAnyKindSurvivesAFailedRequest(t *testing.T) {
	for name, k := range kinds {
		sv := &server{script: []string{k.call}}
		s := sv.start(t, k.template())
		reply := say(t, s, "a")
		equalJSON(t, name+": pending", []any{reply.Pending, s.Pending(), reply.Calls}, fmt.Sprintf("[[%s],[%[1]s],null]", k.call))

		output := k.newOutput()
		output.SetCallID("k")
		sv.failNext(429, "insufficient_quota", "No credit.")
		_, err := s.Send(t.Context(), gen.Items{gen.UserMessage("and"), output})
		failed(t, err, nil, false)
		say(t, must(session.Load(must(s.Save()), sv.client(t), k.template())), "b")
		equalJSON(t, name+": the output", sv.last().context[2], text(output))
		equal(t, name+": items", len(sv.last().context), 4)
	}
}

func TestACallOfAnyKindThatIsNeverAnsweredDoesNotBlock(t *testing.T) {
	for name, k := range kinds {
		sv := &server{script: []string{list(encrypted, k.call)}}
		s := sv.start(t, k.template())
		say(t, s, "a", "b")
		counts := pairing(sv.last().context)
		equal(t, name+": outputs", counts[1], counts[0])
		contains(t, name, text(sv.last().context), "may or may not have taken effect")
		equal(t, name+": pending", len(s.Pending()), 0)
	}
}

func TestHandleRunsAnyKindOfCall(t *testing.T) {
	outcomes := map[string]string{"result": "mine", "error": "no luck", "nil": "cannot be sent", "refusal": "too risky"}
	for name, k := range kinds {
		for outcome, want := range outcomes {
			var served gen.ToolCall
			tool := k.handle(k.template().Tools[0], func(ctx context.Context) (gen.Item, error) {
				switch served = session.CallFrom(ctx); outcome {
				case "error":
					return nil, errors.New("no luck")
				case "nil":
					return nil, nil
				}
				return k.newOutput(), nil
			})
			approval := session.WithApproval(func(context.Context, gen.ToolCall) error {
				if outcome == "refusal" {
					return errors.New("too risky")
				}
				return nil
			})
			sv := &server{script: []string{k.call}}
			what := name + ", " + outcome
			equal(t, what, say(t, sv.start(t, gen.Request{}, session.WithTools(tool), approval), "a").Text, "ok")
			equalJSON(t, what+": tools", sv.last().body["tools"], "["+k.tool+"]")
			contains(t, what, text(sv.last().context), want)
			counts := pairing(sv.last().context)
			equal(t, what+": outputs", counts[1], counts[0])
			if outcome == "refusal" {
				equal(t, what+": served", served, nil)
			} else {
				equalJSON(t, what+": served", served, k.call)
			}
		}
	}
}

func TestAnOutputThatNeedsAStatusIsCompletedUnlessItSaysOtherwise(t *testing.T) {
	for given, want := range map[gen.ToolStatus]string{"": "completed", gen.ToolStatusFailed: "failed"} {
		patch := kinds["patch"].handle(&gen.ApplyPatchTool{}, func(context.Context) (gen.Item, error) {
			return &gen.ApplyPatchCallOutput{Status: given, Output: "<a>"}, nil
		})
		sv := &server{script: []string{kinds["patch"].call}}
		say(t, sv.start(t, gen.Request{}, session.WithTools(patch)), "go")
		equalJSON(t, "output", sv.last().input[0],
			`{"type":"apply_patch_call_output","call_id":"k","output":"<a>","status":"`+want+`"}`)
	}
}

func TestToolsOfOneKindAreToldApart(t *testing.T) {
	custom := func(name string) session.Tool {
		return session.Handle(&gen.CustomTool{Name: name},
			func(context.Context, *gen.CustomToolCall) (*gen.CustomToolCallOutput, error) {
				return &gen.CustomToolCallOutput{Output: gen.Text("from " + name)}, nil
			})
	}
	crm := session.Handle(&gen.NamespaceTool{Name: "crm"},
		func(_ context.Context, c *gen.FunctionCall) (*gen.FunctionCallOutput, error) {
			return &gen.FunctionCallOutput{Output: gen.Text("from crm." + c.Name)}, nil
		})
	call := func(name string) string { return strings.Replace("{"+customCall, "sql", name, 1) }
	for output, want := range map[string]string{
		call("b"): "from b",
		call("z"): `there is no tool called "z"`,
		`{"type":"function_call","call_id":"k","namespace":"crm","name":"f","arguments":"{}"}`: "from crm.f",
	} {
		sv := &server{script: []string{output}}
		say(t, sv.start(t, gen.Request{}, returning("from f"), session.WithTools(custom("a"), custom("b"), crm)), "go")
		contains(t, "output", sv.last().input[0]["output"], want)
	}
}

func TestToolChoiceBindsEveryKindOfCall(t *testing.T) {
	for choice, runs := range map[string]int{
		`"none"`: 0, `{"type":"function","name":"f"}`: 0, `{"type":"shell"}`: 1,
		`{"type":"allowed_tools","tools":[{"type":"function","name":"f"}]}`: 0,
		`{"type":"allowed_tools","tools":[{"type":"shell"}]}`:               1,
	} {
		got := 0
		shell := kinds["shell"].handle(&gen.ShellTool{}, func(context.Context) (gen.Item, error) {
			got++
			return shellOutput(""), nil
		})
		sv := &server{script: []string{shellCall("k")}}
		say(t, sv.start(t, parse[gen.Request](`{"tool_choice":`+choice+`}`), session.WithTools(shell)), "a")
		equal(t, "runs under "+choice, got, runs)
	}
}

// xAI reports its own searches as calls of a custom tool.
func TestACallThatTheProviderRanIsNotPending(t *testing.T) {
	sv := &server{script: []string{list("{"+customCall, answer)}}
	s := sv.start(t, parse[gen.Request](`{"store":false,"tools":[{"type":"x_search"}]}`))
	equal(t, "pending", len(say(t, s, "a").Pending), 0)
	say(t, s, "b")
	equal(t, "input", outline(sv.last().input), "a | custom_tool_call | hi | b")
}

func TestHandlersAndApprovalsThatDoNotFitAreRefused(t *testing.T) {
	run := func(context.Context) (gen.Item, error) { return nil, nil }
	shell := session.WithTools(kinds["shell"].handle(&gen.ShellTool{}, run))
	mismatched := handlerOf[*gen.ShellCall, *gen.FunctionCallOutput](&gen.ShellTool{}, run)
	functions := session.WithApproval(func(context.Context, *gen.FunctionCall) error { return nil })
	shells := session.WithApproval(func(context.Context, *gen.ShellCall) error { return nil })
	client := (&server{}).client(t)
	for want, opt := range map[string]session.Option{
		"no approval takes a *gen.ShellCall":    session.Options(shell, functions),
		"no approval takes a *gen.FunctionCall": session.Options(returning(""), shells),
		`two tools are called "shell"`:          session.Options(shell, shell),
		"not of the type *gen.CustomToolCall":   session.WithTools(kinds["custom"].handle(&gen.ShellTool{}, run)),
		"is answered by a *gen.ShellCallOutput": session.WithTools(mismatched),
		"a tool that is nil":                    session.WithTools(kinds["shell"].handle(nil, run)),
	} {
		_, err := session.New(client, gen.Request{}, opt)
		contains(t, "error", err, want)
	}
	must(session.New(client, gen.Request{}, shell, returning(""), functions, shells))
}

func TestADefinitionMayBeChangedBeforeNew(t *testing.T) {
	tool := counter("f", new(0))
	tool.Definition.Name, tool.Definition.Parameters = "g", json.RawMessage(`{"type":"object","required":["n"]}`)
	sv := &server{script: []string{list(calls("a", "g", "{}"), calls("b", "g", `{"n":1}`))}}
	say(t, sv.start(t, gen.Request{}, session.WithTools(tool)), "go")
	contains(t, "outputs", outline(sv.last().input), "a=Error: invalid arguments")
	contains(t, "outputs", outline(sv.last().input), "b=1")
}
