package gen_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/schematest"
	"github.com/respgen/respgen/internal/shared"
)

func TestValidateRequest(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{samples["request"][0], ""},
		{
			`{"x":1,"input":[{"type":"acme:thing"},{"type":"web_search_call","id":"w","status":"completed"}],
		"tools":[{"type":"acme:tool"}],"include":["acme:more"]}`,
			"",
		},
		{
			`{"input":[{"role":"assistant","content":[{"type":"output_text","text":"Hi"}]}],
		"temperature":null,"max_output_tokens":16.0}`,
			"",
		},
		{
			`{"input":[{"role":"assistant","content":[{"type":"output_text","text":"",
		"annotations":[{"type":"acme:note"},{"type":"file_citation","file_id":"f","filename":"n","index":0}]}]}]}`,
			"",
		},
		{`{"model":7}`, "model: is number, want string"},
		{`{"store":null}`, "store: is null, want boolean"},
		{`{"input":true}`, "input: is boolean, want array or string"},
		{`{"max_output_tokens":15}`, "max_output_tokens: is 15, want at least 16"},
		{`{"top_logprobs":1.5}`, "top_logprobs: is number, want integer"},
		{`{"truncation":"all"}`, `truncation: is "all", want auto or disabled`},
		{`{"tool_choice":"some"}`, `tool_choice: is "some", want auto or none or required`},
		{`{"metadata":{"k":1}}`, "metadata.k: is number, want string"},
		{`{"safety_identifier":"` + strings.Repeat("é", 129) + `"}`, "safety_identifier: has length 129, want at most 128"},
		{`{"tool_choice":{"type":"allowed_tools","tools":[]}}`, "tool_choice.tools: has length 0, want at least 1"},
		{`{"tools":[{"type":"function","name":"a b"}]}`, `tools[0].name: is "a b", which does not match ^[a-zA-Z0-9_-]+$`},
		{`{"tool_choice":{"name":"f"}}`, "tool_choice.type: is required, and names the kind of object"},
		{`{"tool_choice":{"type":null}}`, "tool_choice.type: is required, and names the kind of object"},
		{`{"tools":[{"name":"f"}]}`, "tools[0].type: is required, and names the kind of object"},
		{`{"input":[{"id":"i"},{"type":"function_call_output","output":""}]}`, "input[1].call_id: is required"},
		{`{"input":[{"type":"web_search_call","id":1}]}`, "input[0].id: is number, want string"},
		{
			`{"input":[{"role":"user","content":[{"type":"output_text","text":""}]}]}`,
			`input[0].content[0].type: is "output_text", which is not allowed here`,
		},
		{`{"input":[{"type":"message","role":"user"}]}`, "input[0].content: is required"},
		{`{"input":[{"role":"user"}]}`, "input[0].content: is required"},
		{`{"input":[{"id":"m","role":"user","content":7}]}`, "input[0].content: is number, want array or string"},
		{
			`{"input":[{"type":"message","role":"robot","content":""}]}`,
			`input[0].role: is "robot", want assistant or developer or system or user`,
		},
	} {
		err := mustDecode[gen.Request](t, c.text).Validate()
		if c.want == "" && err == nil {
			continue
		}
		invalid, ok := errors.AsType[*gen.ValidationError](err)
		if !ok || err.Error() != c.want || !strings.HasPrefix(c.want, invalid.Path+":") {
			t.Errorf("%s\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestValidateKnowsTheDirection(t *testing.T) {
	call := &gen.FunctionCall{CallID: "c", Name: "f", Arguments: "{}"}
	request, event := &gen.Request{Input: gen.Items{call}}, &gen.OutputItemDoneEvent{Item: call}
	got := fmt.Sprint(call.Validate(), request.Validate(), event.Validate())
	if want := "<nil> <nil> item.id: is required"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestValidateLooksInsideRawJSON(t *testing.T) {
	for _, c := range []struct {
		request gen.Request
		want    string
	}{
		{gen.Request{Extra: gen.Extra{"input": []byte(` [{"role": "user", "content": "Hi"}]`)}}, "<nil>"},
		{
			gen.Request{Extra: gen.Extra{"input": []byte(`[{"content":"","role":"user","role":[]}]`)}},
			"input[0].role: is array, want string",
		},
		{gen.Request{Extra: gen.Extra{"truncation": []byte(`"\u0061ll"`)}}, `truncation: is "all", want auto or disabled`},
		{gen.Request{Model: "m", Extra: gen.Extra{"model": []byte(`7`)}}, "<nil>"},
		{gen.Request{Input: gen.Items{&gen.UnknownItem{Type: "function_call"}}}, "input[0].call_id: is required"},
		{
			gen.Request{Input: gen.Items{&gen.UnknownItem{Raw: []byte(`{"type":"compaction"}`)}}},
			"input[0].encrypted_content: is required",
		},
		{gen.Request{Input: gen.Items{nil}}, "input[0]: is null, want object"},
		{gen.Request{Extra: gen.Extra{"x": []byte(`{`)}}, `encoding the value: member "x": jsontext: unexpected EOF`},
		{gen.Request{TopP: new(math.Inf(1))}, `encoding the value: member "top_p": JSON has no number +Inf`},
	} {
		if got := fmt.Sprint(c.request.Validate()); !strings.HasPrefix(got, c.want) {
			t.Errorf(" got %s\nwant %s", got, c.want)
		}
	}
}

// Validate reads fields and raw JSON by different paths, which must agree.
func TestValidateJudgesFieldsAsItDoesTheirJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	sample := *mustDecode[map[string]any](t, samples["request"][0])
	valid := 0
	for range 200 {
		for _, name := range slices.Sorted(maps.Keys(sample)) {
			var text strings.Builder
			mutate(r, &text, map[string]any{name: sample[name]})
			typed := mustDecode[gen.Request](t, text.String())
			members, err := gen.MembersOf(typed)
			got, want := fmt.Sprint(typed.Validate()), fmt.Sprint((&gen.Request{Extra: members}).Validate())
			if got != want || err != nil {
				t.Fatalf("%s (%v)\n got %s\nwant %s", &text, err, got, want)
			}
			if got == "<nil>" {
				valid++
			}
		}
	}
	if valid == 0 || valid == 200*len(sample) {
		t.Errorf("%d were valid", valid)
	}
}

func TestANilVariantIsInvalid(t *testing.T) {
	if got, want := fmt.Sprint((*gen.Message)(nil).Validate()), "is null, want object"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRecordedRequestsAreValid(t *testing.T) {
	for _, path := range shared.Glob(t, "corpus/*/*.request.json") {
		if err := mustDecode[gen.Request](t, string(shared.Read(t, path))).Validate(); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestBuiltValuesSatisfyThePublishedSchema(t *testing.T) {
	schemas := schematest.Published(t)
	input := gen.Items{
		gen.SystemMessage("s"), gen.DeveloperMessage("d"), gen.AssistantMessage("a"),
		gen.UserMessage("u", gen.ImageFromURL("u"), gen.ImageFromBytes("image/png", []byte{1})),
		gen.UserMessage("u", gen.FileFromURL("u"), gen.FileFromBytes("n", "text/plain", nil)),
		&gen.Message{Role: gen.RoleAssistant, Phase: gen.PhaseCommentary, Content: gen.Contents{&gen.OutputText{}}},
		&gen.Message{Role: gen.RoleAssistant, Content: gen.Contents{&gen.Refusal{}}},
		&gen.Reasoning{Content: gen.Contents{&gen.ReasoningText{}}}, &gen.Compaction{}, &gen.ItemReference{},
		&gen.FunctionCall{CallID: "c", Name: "f"}, &gen.FunctionCallOutput{CallID: "c"},
	}
	response := gen.Response{
		Truncation: gen.TruncationAuto, ToolChoice: gen.ToolModeAuto, Usage: &gen.Usage{},
		Text:   gen.TextOptions{Format: &gen.TextFormat{}},
		Output: gen.Items{&gen.Message{ID: "m", Status: gen.ItemStatusCompleted, Role: gen.RoleAssistant}},
	}
	for _, c := range []struct {
		schema string
		valid  bool
		value  interface {
			json.Marshaler
			Validate() error
		}
	}{
		{"CreateResponseBody", true, &gen.Request{}},
		{"CreateResponseBody", true, &gen.Request{
			Model: "m", Input: input, Tools: gen.Tools{&gen.FunctionTool{Name: "f"}},
			ToolChoice: &gen.AllowedTools{Tools: gen.ToolChoices{&gen.FunctionChoice{Name: "f"}}},
			Reasoning:  &gen.ReasoningOptions{Effort: gen.ReasoningEffortMinimal},
			Text:       &gen.TextOptions{Format: &gen.JSONObjectFormat{}},
		}},
		{"CreateResponseBody", true, &gen.Request{
			Input: gen.Text(""), Text: &gen.TextOptions{Format: &gen.JSONSchemaFormat{Schema: []byte("{}")}},
		}},
		{"CreateResponseBody", false, &gen.Request{Input: gen.Items{&gen.FunctionCall{}}}},
		{"CompactResponseMethodPublicBody", true, &gen.CompactRequest{Input: input}},
		{"CompactResource", true, &gen.CompactedResponse{}},
		{"ResponseResource", true, &response},
		{"ResponseResource", false, &gen.Response{}},
		{"Event", true, &gen.ResponseCompletedEvent{Response: response}},
		{"Event", true, &gen.OutputTextDeltaEvent{}},
		{"Event", true, &gen.ReasoningDeltaEvent{}},
		{"Event", true, &gen.OutputItemAddedEvent{}},
		{"Event", true, &gen.ContentPartDoneEvent{Part: &gen.OutputText{}}},
		{"Event", true, &gen.ErrorEvent{}},
	} {
		data, err := c.value.MarshalJSON()
		if err != nil {
			t.Fatal(err)
		}
		theirs, ours := schemas.Validate(c.schema, data), c.value.Validate()
		if (theirs == nil) != c.valid || (ours == nil) != c.valid {
			t.Errorf("%s\nwant valid: %v\nthe validator: %v\nValidate: %v", data, c.valid, theirs, ours)
		}
	}
}
