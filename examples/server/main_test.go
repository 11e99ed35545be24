package main

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

func newClient(t *testing.T) *gen.Client {
	s := httptest.NewServer(newHandler())
	t.Cleanup(s.Close)
	client, err := gen.NewClient(gen.WithBaseURL(s.URL+"/v1"), gen.WithAPIKey("test"))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestAnswers(t *testing.T) {
	const (
		tools = `"tools":[{"type":"function","name":"f","parameters":{"required":["city","unit"],` +
			`"properties":{"city":{"type":"string"},"unit":{"enum":["C"]}}}},{"type":"function","name":"g"}]`
		answered = `[{"type":"function_call","call_id":"c","name":"f","arguments":"{}"},` +
			`{"type":"function_call_output","call_id":"c","output":"18"}]`
	)
	client := newClient(t)
	for _, test := range []struct{ body, want string }{
		{`"input":"Hi"`, "You said: Hi"},
		{`"input":"Hi",` + tools, `f{"city":"example","unit":"C"}`},
		{`"input":"Hi","tool_choice":"none",` + tools, "You said: Hi"},
		{`"input":"Hi","tool_choice":{"type":"function","name":"g"},` + tools, "g{}"},
		{`"input":"Hi","tool_choice":{"type":"allowed_tools","tools":[{"type":"function","name":"g"}]},` + tools, "g{}"},
		{`"input":` + answered + "," + tools, "The tool said: 18"},
		{`"max_output_tokens":16,"input":"` + strings.Repeat("a ", 20) + `"`, "You said: " + strings.Repeat("a ", 14)},
	} {
		body, want := test.body, test.want
		var req gen.Request
		if err := json.Unmarshal([]byte("{"+body+"}"), &req); err != nil {
			t.Fatal(err)
		}
		resp, err := client.CreateResponse(t.Context(), &req)
		if err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		got := resp.OutputText()
		for _, call := range resp.FunctionCalls() {
			got += call.Name + call.Arguments
		}
		if got != want || len(resp.Output) != 1 || (resp.Status == gen.ResponseStatusIncomplete) != (req.MaxOutputTokens != nil) {
			t.Errorf("%s: got %q (%s), want %q", body, got, resp.Status, want)
		}
	}
}

func TestCompacts(t *testing.T) {
	result, err := newClient(t).CompactResponse(t.Context(), &gen.CompactRequest{Model: "m", Input: gen.Text("Hi")})
	if err != nil || result.Validate() != nil || result.Output[0].GetType() != "compaction" {
		t.Errorf("got %v, %v", result, err)
	}
}
