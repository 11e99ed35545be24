package gauge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/shared"
	"github.com/respgen/respgen/session/internal/gauge"
)

// A step is a request's settings, the items that it adds, and its response, all as JSON.
type step struct{ settings, added, response string }

const (
	question  = `[{"role":"user","content":"And then?"}]`
	result    = `[{"type":"function_call_output","call_id":"c","output":"done"}]`
	thinking  = `{"type":"reasoning","summary":[]},{"type":"function_call","call_id":"c","name":"f","arguments":"{}"}`
	hosted    = `"tools":[{"type":"web_search"}]`
	chained   = `"previous_response_id":"r"`
	ownSearch = `{"type":"custom_tool_call","call_id":"c","name":"x_search","input":""}`
	oneTool   = `"tools":[{"type":"function","name":"f"}]`
)

func reads(tokens int, output string) string {
	return fmt.Sprintf(`{"usage":{"input_tokens":%d,"output_tokens":600},"output":[%s]}`, tokens, output)
}

func decode[T any](t *testing.T, data string) *T {
	t.Helper()
	v := new(T)
	if err := json.Unmarshal([]byte(data), v); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestOnlyAnUnexplainedFallIsDroppedHistory(t *testing.T) {
	first, fallen := step{"", question, reads(1000, "")}, reads(500, "")
	long := `[{"role":"user","content":"` + strings.Repeat("word ", 100) + `"}]`
	large, longer := step{"", question, reads(2000, "")}, strings.ReplaceAll(long, "word ", "a b c d e f ")
	longest := strings.ReplaceAll(long, "word ", strings.Repeat("a ", 20))
	longResult := strings.Replace(result, "done", strings.Repeat("word ", 100), 1)
	instructions := `"instructions":"` + strings.Repeat("x", 600) + `"`
	for name, c := range map[string]struct {
		steps     []step
		isDropped bool
	}{
		"a fall":              {[]step{first, {"", question, fallen}}, true},
		"too small a rise":    {[]step{large, {"", long, reads(2010, "")}}, true},
		"a result is missing": {[]step{large, {"", longResult, reads(2010, "")}}, true},
		"a small context": {
			[]step{{"", question, reads(10, "")}, {"", long, reads(120, "")}, {"", long, reads(140, "")}}, true,
		},
		"a small one on Ollama": {[]step{{`"store":true`, longer, `{"store":false,"usage":{"input_tokens":300}}`}}, true},
		"a fall in a chain":     {[]step{first, {chained, question, fallen}}, true},
		"a hosted tool, unused": {[]step{{hosted, question, reads(1000, "")}, {hosted, question, fallen}}, true},
		"a ceiling":             {[]step{first, {"", question, reads(1100, "")}, {"", long, reads(1100, "")}}, true},
		"new instructions": {
			[]step{{`"instructions":"Monday"`, question, reads(1000, "")}, {`"instructions":"Friday"`, question, fallen}}, true,
		},
		"more than reasoning": {
			[]step{{"", question, reads(800, thinking)}, {"", result, reads(1400, "")}, {"", question, fallen}}, true,
		},
		"reasoning never read": {
			[]step{{"", question, reads(1000, thinking)}, {"", result, reads(1010, "")}, {"", question, fallen}}, true,
		},
		"a rise":               {[]step{first, {"", long, reads(1110, "")}}, false},
		"a constant":           {[]step{first, {"", long, reads(1000, "")}}, false},
		"a rough count":        {[]step{{"", question, reads(200, "")}, {"", longResult, reads(202, "")}}, false},
		"a constant, at first": {[]step{{"", longest, reads(1000, "")}}, false},
		"a count of items":     {[]step{{"", question, reads(100, "")}, {"", longer, reads(300, "")}}, false},
		"small made-up counts": {[]step{{"", question, reads(50, "")}, {"", question, reads(20, "")}}, false},
		"a count of each request": {
			[]step{{"", longer, reads(320, "")}, {chained, long, reads(140, "")}, {chained, question, reads(25, "")}}, false,
		},
		"another hosted tool": {
			[]step{{hosted, question, reads(1000, "")}, {`"tools":[{"type":"file_search"}]`, question, fallen}}, false,
		},
		"a search as a call": {[]step{{hosted, question, reads(9000, ownSearch)}, {hosted, question, fallen}}, false},
		"no count":           {[]step{first, {"", question, `{}`}, {"", question, fallen}}, false},
		"less reasoning": {
			[]step{{"", question, reads(480, thinking)}, {"", result, reads(1090, "")}, {"", question, fallen}}, false,
		},
		"given reasoning":      {[]step{{"", "[" + thinking + "]", reads(1000, "")}, {"", question, fallen}}, false},
		"fewer tools":          {[]step{{oneTool, question, reads(1000, "")}, {"", question, fallen}}, false},
		"shorter instructions": {[]step{{instructions, question, reads(1000, "")}, {"", question, fallen}}, false},
		"another model":        {[]step{first, {`"model":"other"`, question, fallen}}, false},
		"a hosted tool": {
			[]step{{"", question, reads(9000, `{"type":"web_search_call"}`)}, {"", question, fallen}}, false,
		},
		"compaction": {[]step{first, {"", question, reads(500, `{"type":"compaction"}`)}}, false},
		"truncation": {[]step{first, {`"truncation":"auto"`, question, fallen}}, false},
		"a lost chain": {
			[]step{{`"previous_response_id":"r"`, question, reads(1000, "")}, {"", question, fallen}}, false,
		},
		"a cache counted apart": {
			[]step{
				first, {"", question, `{"usage":{"input_tokens":9,"input_tokens_details":{"cache_write_tokens":999}}}`},
			}, false,
		},
	} {
		var g gauge.Gauge
		for i, step := range c.steps {
			req, added := decode[gen.Request](t, "{"+step.settings+"}"), *decode[gen.Items](t, step.added)
			req.Input = added
			var err error
			g, err = g.Next(req, added, decode[gen.Response](t, step.response))
			if want := c.isDropped && i == len(c.steps)-1; (err != nil) != want {
				t.Errorf("%s, step %d: got %v", name, i, err)
			}
		}
	}
}

// A recording is a response, and its request or else the settings that it echoes.
type recording struct {
	name  string
	req   *gen.Request
	input gen.Items
	resp  *gen.Response
}

func recordingAt(t *testing.T, path string) recording {
	t.Helper()
	r := recording{name: strings.TrimSuffix(strings.TrimSuffix(path, ".sse"), ".response.json"), resp: new(gen.Response)}
	data := shared.Read(t, path)
	for line := range bytes.Lines(data) {
		payload, isEvent := bytes.CutPrefix(line, []byte("data:"))
		if members, _ := gen.MembersOf(json.RawMessage(payload)); isEvent && members["response"] != nil {
			data = members["response"]
		}
	}
	_ = r.resp.UnmarshalJSON(data) // a stream with no response has no count to check
	r.req = &gen.Request{Instructions: r.resp.Instructions, Tools: r.resp.Tools, PreviousResponseID: r.resp.PreviousResponseID}
	if data, err := os.ReadFile(r.name + ".request.json"); err == nil {
		r.input, _ = decode[gen.Request](t, string(data)).Input.(gen.Items)
		r.req.Input = r.input
	}
	return r
}

// after returns the items that r adds to the conversation of earlier, if it goes on with that.
func (r recording) after(earlier recording) (gen.Items, bool) {
	if r.resp.PreviousResponseID != "" {
		return r.input, r.resp.PreviousResponseID == earlier.resp.ID
	}
	calls := earlier.resp.FunctionCalls()
	for i, item := range slices.Backward(r.input) {
		switch item := item.(type) {
		case *gen.Message:
			if item.Role == gen.RoleAssistant && item.Text() == earlier.resp.OutputText() {
				return r.input[i+1:], true
			}
		case *gen.FunctionCall:
			if len(calls) > 0 && item.CallID == calls[len(calls)-1].CallID {
				return r.input[i+1:], true
			}
		}
	}
	// Where the request is not recorded, a call shows that the next response follows on.
	return nil, r.input == nil && len(calls) > 0
}

func TestNoRecordedConversationTripsTheGauge(t *testing.T) {
	paths := append(shared.Glob(t, "corpus/*/*.response.json"), shared.Glob(t, "corpus/*/*.sse")...)
	slices.Sort(paths)
	number := regexp.MustCompile(`-\d+$`)
	var earlier recording
	var g gauge.Gauge
	followed := 0
	for _, path := range paths {
		r := recordingAt(t, path)
		added, follows := r.input, false
		if earlier.name != r.name && number.ReplaceAllString(earlier.name, "") == number.ReplaceAllString(r.name, "") {
			added, follows = r.after(earlier)
		}
		if follows {
			followed++
		} else {
			g, added = gauge.Gauge{}, r.input
		}
		var err error
		if g, err = g.Next(r.req, added, r.resp); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		earlier = r
	}
	if t.Logf("%d responses, of which %d follow another", len(paths), followed); followed < 10 {
		t.Error("too few of them form conversations")
	}
}
