package use

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.com/app/gen"
	"example.com/app/gen/session"
)

// bodies returns the JSON values of a file: its lines, the data of its events, or all of it.
func bodies(t *testing.T, path string) (found []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(path) == ".json" {
		return []string{string(data)}
	}
	for line := range strings.Lines(string(data)) {
		if body := strings.TrimSpace(strings.TrimPrefix(line, "data:")); strings.HasPrefix(body, "{") {
			found = append(found, body)
		}
	}
	return found
}

// decode returns body as the event, response or request that it is.
func decode(t *testing.T, body string) (value json.Marshaler) {
	t.Helper()
	var kind struct{ Type, Object string }
	err := json.Unmarshal([]byte(body), &kind)
	switch {
	case err != nil:
	case kind.Type != "":
		value, err = gen.UnmarshalEvent([]byte(body))
	case kind.Object != "":
		value = new(gen.Response)
		err = json.Unmarshal([]byte(body), value)
	default:
		value = new(gen.Request)
		err = json.Unmarshal([]byte(body), value)
	}
	if err != nil {
		t.Fatalf("%.200s: %v", body, err)
	}
	return value
}

func equalJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}

func encode(t *testing.T, value json.Marshaler) string {
	t.Helper()
	data, err := value.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("nothing matches", pattern)
	}
	return paths
}

func TestEveryBodyRoundTrips(t *testing.T) {
	paths := glob(t, "*.jsonl")
	if shared := os.Getenv("RESPGEN_SHARED"); shared != "" {
		for _, name := range []string{"*.request.json", "*.response.json", "*.sse"} {
			paths = append(paths, glob(t, filepath.Join(shared, "corpus", "*", name))...)
		}
	}
	for _, path := range paths {
		for _, body := range bodies(t, path) {
			if again := encode(t, decode(t, body)); !equalJSON(body, again) {
				t.Errorf("%s:\n got %.500s\nwant %.500s", path, again, body)
			}
		}
	}
}

func TestTheSampleRequestsAreValid(t *testing.T) {
	for _, path := range glob(t, "*.jsonl") {
		if req, ok := decode(t, bodies(t, path)[0]).(*gen.Request); ok {
			if err := req.Validate(); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func sampleResponse(t *testing.T, provider string) *gen.Response {
	t.Helper()
	return decode(t, bodies(t, provider+".jsonl")[1]).(*gen.Response)
}

func TestBothShapesOfCostAreTyped(t *testing.T) {
	if cost := sampleResponse(t, "openrouter").Usage.Cost; cost != gen.Number(0.5) {
		t.Errorf("OpenRouter's is %#v", cost)
	}
	cost, ok := sampleResponse(t, "perplexity").Usage.Cost.(*gen.PerplexityCost)
	if !ok || *cost.TotalCost != 0.25 {
		t.Errorf("Perplexity's is %#v", cost)
	}
}

func TestCallsAreDeclared(t *testing.T) {
	for _, c := range []struct{ item, tool, failure string }{
		{"x_search_call", "x_search", ""},
		{"code_execution_call", "code_interpreter", ""},
		{"search_results", "web_search", ""},
		{"sandbox_grep", "sandbox", ""},
		{"mcp_call", "connector", ""},
		{"mcp_call", "openrouter:mcp", ""},
		{"openrouter:shell", "openrouter:shell", ""},
		{"openrouter:web_search", "web_search", ""},
		{
			"openrouter:apply_patch", "openrouter:apply_patch",
			`{"type":"apply_patch_call_output","call_id":"c","status":"failed","output":"No."}`,
		},
		{
			"video_read_call", "video_read",
			`{"type":"video_read_call_output","call_id":"c","execution":"client","status":"completed","output":"No."}`,
		},
	} {
		item, err := gen.UnmarshalItem([]byte(`{"type":"` + c.item + `","call_id":"c"}`))
		if use, ok := item.(gen.ToolUse); err != nil || !ok || !use.Calls(c.tool) || use.Calls("function") {
			t.Errorf("%s is not a call of %s (%v)", c.item, c.tool, err)
		}
		call, wantsOutput := item.(gen.ToolCall)
		if wantsOutput != (c.failure != "") {
			t.Errorf("%s wants an output: %t", c.item, wantsOutput)
		} else if wantsOutput && !equalJSON(encode(t, call.Failure("No.")), c.failure) {
			t.Errorf("%s fails with %s", c.item, encode(t, call.Failure("No.")))
		}
	}
}

func TestMembersThatOnlyAServerSetsAreNotSentBack(t *testing.T) {
	for output, input := range map[string]string{
		`{"type":"reasoning","summary":[],"status":"completed"}`:      `{"type":"reasoning","summary":[]}`,
		`{"type":"function_call","item_id":"i","sequence_number":-1}`: `{"type":"function_call"}`,
		`{"type":"shell_call_output","output":[{"created_by":"a"}]}`:  `{"type":"shell_call_output","output":[{}]}`,
	} {
		item, err := gen.UnmarshalItem([]byte(output))
		if err != nil {
			t.Fatal(err)
		}
		if got := encode(t, gen.AsInput(item)); !equalJSON(got, input) {
			t.Errorf("got %s, want %s", got, input)
		}
	}
}

// transport answers each request in this process, whatever its host.
type transport func(http.ResponseWriter, *http.Request)

func (serve transport) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	serve(recorder, r)
	return recorder.Result(), nil
}

func clientOf(t *testing.T, provider gen.Option, serve transport) *gen.Client {
	t.Helper()
	client, err := gen.NewClient(provider, gen.WithHTTPClient(&http.Client{Transport: serve}), gen.WithMaxRetries(0))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func reply(contentType, body string) transport {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

func TestEachProviderGetsOnlyItsOwnKey(t *testing.T) {
	for _, name := range []string{"OPENAI", "OPENROUTER", "XAI", "AZURE_OPENAI", "GROQ", "PERPLEXITY", "VLLM"} {
		t.Setenv(name+"_API_KEY", name)
	}
	for _, c := range []struct {
		option             gen.Option
		url, bearer, azure string
	}{
		{gen.WithOpenRouter(), "https://openrouter.ai/api/v1/responses", "Bearer OPENROUTER", ""},
		{gen.WithXAI(), "https://api.x.ai/v1/responses", "Bearer XAI", ""},
		{gen.WithGroq(), "https://api.groq.com/openai/v1/responses", "Bearer GROQ", ""},
		{gen.WithPerplexity(), "https://api.perplexity.ai/v1/responses", "Bearer PERPLEXITY", ""},
		{gen.WithAzure("https://azure.test"), "https://azure.test/openai/v1/responses", "", "AZURE_OPENAI"},
		{gen.WithVLLM("http://127.0.0.1:8000"), "http://127.0.0.1:8000/v1/responses", "Bearer VLLM", ""},
	} {
		client := clientOf(t, c.option, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.String() != c.url || r.Header.Get("Authorization") != c.bearer || r.Header.Get("Api-Key") != c.azure {
				t.Errorf("got %s with %v, want %s", r.URL, r.Header, c.url)
			}
			reply("application/json", `{"status":"completed","output":[]}`)(w, r)
		})
		if _, err := client.CreateResponse(t.Context(), &gen.Request{}); err != nil {
			t.Error(c.url, err)
		}
	}
}

func foldStream(t *testing.T, events ...string) (*gen.Response, error) {
	t.Helper()
	body := "data: " + strings.Join(events, "\n\ndata: ") + "\n\n"
	client := clientOf(t, gen.WithOpenRouter(), reply("text/event-stream", body))
	stream, err := client.CreateResponseStream(t.Context(), &gen.Request{})
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return stream.Response()
}

// The client must read these the same whether an overlay types them or they are in Extra.
func TestTypedEventsKeepTheirMeaning(t *testing.T) {
	const delta = `{"type":"response.output_text.delta","output_index":0,"content_index":0,"delta":"Hi"}`
	const done = `{"type":"response.done","response":{"id":"r","status":"completed"}}`
	resp, err := foldStream(t, `{"type":"keepalive"}`, delta, done)
	if err != nil || resp.ID != "r" || resp.OutputText() != "Hi" {
		t.Errorf("a stream that ends with response.done gives %v, %v", resp, err)
	}
	for _, failure := range []string{
		`{"type":"error","code":"busy","message":"Too much.","param":null}`,
		`{"type":"response.failed","error":{"code":"busy","message":"Too much."}}`,
		`{"type":"response.failed","response":{"status":"failed","error":{"code":"busy","message":"Failed.",` +
			`"metadata":{"raw":"Too much."}}}}`,
	} {
		_, err := foldStream(t, delta, failure)
		report, ok := errors.AsType[*gen.APIError](err)
		if !ok || report.Code != "busy" || !strings.Contains(err.Error(), "Too much.") {
			t.Errorf("%s gives %v", failure, err)
		}
	}
}

func TestASessionOwesHostedCallsNothing(t *testing.T) {
	for _, provider := range []string{"openrouter", "perplexity", "xai"} {
		resp := sampleResponse(t, provider)
		resp.Output = append(resp.Output, &gen.Message{Role: gen.RoleAssistant, Content: gen.Text("Done.")})
		client := clientOf(t, gen.WithXAI(), reply("application/json", encode(t, resp)))
		template := decode(t, bodies(t, provider+".jsonl")[0]).(*gen.Request)
		s, err := session.New(client, *template)
		if err != nil {
			t.Fatal(err)
		}
		answer, err := s.Send(t.Context(), gen.Text("Go on."))
		if err != nil || !strings.HasSuffix(answer.Text, "Done.") || len(answer.Pending) > 0 {
			t.Errorf("%s: got %+v, %v", provider, answer, err)
		}
	}
}

func TestAHostedCallGoesBackWithTheCallIDThatItCameWith(t *testing.T) {
	for _, tag := range []string{"web_search_call", "x_search_call", "code_interpreter_call"} {
		for _, callID := range []string{`"call_id":"",`, ""} {
			item, err := gen.UnmarshalItem([]byte(`{"type":"` + tag + `",` + callID + `"id":"fc_1","status":"completed"}`))
			if err != nil {
				t.Fatal(err)
			}
			if sent := encode(t, gen.AsInput(item)); strings.Contains(sent, `"call_id":""`) != (callID != "") {
				t.Error(sent)
			}
		}
	}
}
