package gen_test

import (
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/jsontest"
)

func TestDeclaredCallsMakeTheirOutputs(t *testing.T) {
	const reason = `no "$text" \ here`
	const quoted, caller = `"no \"$text\" \\ here"`, `"caller":{"type":"program","caller_id":"p"}`
	cases := []struct{ tool, call, failure string }{
		{"function", `{"type":"function_call","call_id":"c",` + caller + `}`,
			`{"type":"function_call_output","call_id":"c","output":` + quoted + `,` + caller + `}`},
		{"custom", `{"type":"custom_tool_call","call_id":"c"}`,
			`{"type":"custom_tool_call_output","call_id":"c","output":` + quoted + `}`},
		{"openai:shell", `{"type":"openai:shell_call","call_id":"c"}`, `{"type":"shell_call_output","call_id":"c",
			"output":[{"stdout":"","stderr":` + quoted + `,"outcome":{"type":"exit","exit_code":1}}]}`},
		{"apply_patch", `{"type":"apply_patch_call","call_id":"c"}`,
			`{"type":"apply_patch_call_output","call_id":"c","status":"failed","output":` + quoted + `}`},
		{"mcp", `{"type":"mcp_approval_request","id":"c"}`,
			`{"type":"mcp_approval_response","approval_request_id":"c","approve":false,"reason":` + quoted + `}`},
		{"computer", `{"type":"computer_call","call_id":"c"}`, ""},
	}
	var calls []gen.ToolCall
	for _, c := range cases {
		item, err := gen.UnmarshalItem([]byte(c.call))
		call, ok := item.(gen.ToolCall)
		if !ok || call.GetCallID() != "c" || !call.Calls(c.tool) || call.Calls("web_search") {
			t.Fatalf("%s is %T, %v", c.call, item, err)
		}
		calls = append(calls, call)
		if failure := call.Failure(reason); (failure == nil) != (c.failure == "") {
			t.Errorf("%s fails with %v", c.call, failure)
		} else if failure != nil && !jsontest.Equal([]byte(encoded(t, failure)), []byte(c.failure)) {
			t.Errorf("%s fails with %s", c.call, encoded(t, failure))
		}
	}
	for i, call := range calls {
		output := call.NewOutput()
		for j, other := range calls {
			if output.Answers(other) != (i == j) {
				t.Errorf("does %T answer %T? Got %v", output, other, i != j)
			}
		}
		if call.SetCallID("d"); output.Answers(call) {
			t.Errorf("%T answers a call with another id", output)
		}
		call.SetCallID("c")
	}
}

func TestHostedCallsWantNoOutput(t *testing.T) {
	for tool, item := range map[string]gen.ToolUse{"web_search_preview": &gen.WebSearchCall{}, "mcp": &gen.MCPCall{}} {
		if _, wants := item.(gen.ToolCall); wants || !item.Calls(tool) {
			t.Errorf("%T wants an output, or does not call %s", item, tool)
		}
	}
}

func TestDeclaredStreamsFoldANestedMember(t *testing.T) {
	var folded gen.Accumulator
	for _, event := range scripted(t, `
		{"type":"response.output_item.added","output_index":0,
			"item":{"type":"apply_patch_call","id":"a","operation":{"type":"create_file","path":"x"}}};
		{"type":"response.apply_patch_call_operation_diff.delta","item_id":"a","output_index":0,"delta":"+one"};
		{"type":"response.apply_patch_call_operation_diff.delta","item_id":"a","output_index":0,"delta":" two"}`) {
		if err := folded.Add(event); err != nil {
			t.Fatal(err)
		}
	}
	resp, _ := folded.Response()
	if got := encoded(t, resp.Output); !strings.Contains(got, `"diff":"+one two"`) || !strings.Contains(got, `"path":"x"`) {
		t.Errorf("got %s", got)
	}
}
