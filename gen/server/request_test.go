package server_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/internal/shared"
)

func TestBadRequests(t *testing.T) {
	const invalid = "400 invalid_request invalid_value "
	for _, test := range []struct {
		body, want string
		lenient    bool // whether a lenient handler accepts it
	}{
		{``, "400 invalid_request invalid_json", false},
		{`null`, "400 invalid_request invalid_json", false},
		{`[]`, "400 invalid_request invalid_json", false},
		{`{"input":`, "400 invalid_request invalid_json", false},
		{`{} {}`, "400 invalid_request invalid_json", false},
		{`{"x":` + strings.Repeat("[", 20000), "400 invalid_request invalid_json", false},
		{`{"input":3}`, invalid + "input", false},
		{`{"store":"false"}`, invalid + "store", false},
		{`{"stream":1}`, invalid + "stream", false},
		{`{"previous_response_id":1}`, invalid + "previous_response_id", false},
		{`{"tool_choice":[]}`, invalid + "tool_choice", false},
		{`{"temperature":"hot"}`, invalid + "temperature", true},
		{`{"store":null,"include":["acme.trace"],"truncation":"often"}`, invalid + "truncation", true},
		{`{"tools":[{"type":"function","name":null}]}`, invalid + "tools[0].name", true},
		{`{"include":"all"}`, invalid + "include", true},
		{`{"max_output_tokens":1}`, invalid + "max_output_tokens", true},
		{`{"tools":[{"type":"function"}]}`, invalid + "tools[0].name", true},
		{`{"input":[{"role":"user","content":[{"type":"input_text"}]}]}`, invalid + "input[0].content[0].text", true},
		{`{"input":[{"type":"function_call_output","call_id":"c","output":""}]}`, invalid + "input[0].call_id", true},
		{`{"input":[{"type":"function_call_output","output":""}]}`, invalid + "input[0].call_id", true},
		{`{"input":[{"type":"custom_tool_call_output","call_id":"c","output":""}]}`, invalid + "input[0].call_id", true},
		{`{"background":"true"}`, invalid + "background", false},
		{`{"previous_response_id":"resp_1"}`, "400 invalid_request previous_response_not_found previous_response_id", false},
		{`{"input":"` + strings.Repeat("a", 1<<16) + `"}`, "413 invalid_request request_too_large", false},
	} {
		if got := refusalOf(t, post(newHandler(hello, server.Options{SizeLimit: 1 << 16}), test.body)); got != test.want {
			t.Errorf("%.80s: got %s, want %s", test.body, got, test.want)
		}
		w := post(newHandler(hello, server.Options{SizeLimit: 1 << 16, Lenient: true}), test.body)
		if (w.Code == http.StatusOK) != test.lenient {
			t.Errorf("%.80s: a lenient handler gave %d", test.body, w.Code)
		}
	}
}

func TestRequestsThatClientsSend(t *testing.T) {
	for _, body := range []string{
		"\xef\xbb\xbf{\"input\":\"Hi\"}\r\n",
		`{"input":[{"role":"user","content":"Hi"}],"acme":{"x":1},"tools":null,"previous_response_id":null,"store":null}`,
		`{"tools":[{"type":"web_search"},{"type":"acme:search"}],"tool_choice":{"type":"acme:search"},"include":["acme.trace"]}`,
		`{"input":[{"id":"msg_1"},{"type":"acme:note"},{"type":"function_call_output","call_id":"c","output":""}]}`,
		`{"input":[{"role":"assistant","phase":null,"content":[{"type":"output_text","text":"",` +
			`"logprobs":null}]}],"stream":null,"truncation":null}`,
		`{"input":[{"type":"reasoning","id":"r","summary":[],"content":null,"status":null}]}`,
		`{"input":[{"role":"assistant","content":[{"type":"output_text","text":"a","annotations":[{"type":"file_citation"}]}]}]}`,
	} {
		w := post(newHandler(hello, server.Options{}), body, "Content-Type", "Application/JSON; charset=utf-8")
		if w.Code != http.StatusOK {
			t.Errorf("%s: got %d %s", body, w.Code, w.Body)
		}
	}
}

func TestRecordedRequestsAreAccepted(t *testing.T) {
	handler := newHandler(echo{}, server.Options{})
	earlier := responseOf(t, post(handler, `{"input":"Hi"}`)).ID
	for _, name := range shared.Glob(t, "corpus/*/*.request.json") {
		var req gen.Request
		if err := req.UnmarshalJSON(shared.Read(t, name)); err != nil {
			t.Fatal(err)
		}
		if req.PreviousResponseID != "" {
			req.PreviousResponseID = earlier
		}
		path := "/v1/responses"
		if strings.HasSuffix(name, "compact.request.json") {
			path += "/compact"
		}
		switch w := send(handler, "POST", path, jsonOf(t, req)); {
		case w.Code != http.StatusOK:
			t.Errorf("%s: got %d %s", name, w.Code, w.Body)
		case req.Stream != nil && *req.Stream:
			checkLifecycle(t, eventsOf(t, w))
		}
	}
}

func TestRoutes(t *testing.T) {
	for _, test := range []struct {
		method, path string
		header       []string
		want         string
	}{
		{"POST", "/responses", nil, ""},
		{"POST", "/v1/responses?api-version=1", nil, ""},
		{"POST", "/responses/compact", nil, ""},
		{"GET", "/v1/responses", nil, "405 invalid_request method_not_allowed"},
		{"GET", "/v1/responses", []string{"Upgrade", "websocket"}, "426 invalid_request websocket_not_supported"},
		{"GET", "/v1/responses/resp_1", nil, "404 not_found response_not_found"},
		{"GET", "/v1/conversations/conv_1", nil, "404 not_found unsupported_operation"},
		{"POST", "/v1/responses/input_tokens", nil, "404 not_found unsupported_operation"},
		{"POST", "/v2/responses", nil, "404 not_found unknown_url"},
		{
			"POST", "/v1/responses", []string{"Content-Type", "application/x-www-form-urlencoded"},
			"415 invalid_request unsupported_media_type",
		},
		{"POST", "/v1/responses", []string{"Content-Type", ""}, "415 invalid_request unsupported_media_type"},
		{"POST", "/v1/responses", []string{"Content-Encoding", "br"}, "415 invalid_request unsupported_media_type"},
	} {
		w, got := send(newHandler(echo{}, server.Options{}), test.method, test.path, `{"model":"m"}`, test.header...), ""
		if w.Code != http.StatusOK {
			got = refusalOf(t, w)
		}
		if got != test.want {
			t.Errorf("%s %s %v: got %q, want %q", test.method, test.path, test.header, got, test.want)
		}
	}
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) { e.read += len(p); return len(p), nil }

func TestBodyOfUnknownLengthIsLimited(t *testing.T) {
	body, w := new(endless), httptest.NewRecorder()
	r := httptest.NewRequestWithContext(t.Context(), "POST", "/responses", io.NopCloser(body))
	r.Header.Set("Content-Type", "application/json")
	newHandler(hello, server.Options{SizeLimit: 1 << 20}).ServeHTTP(w, r)
	if w.Code != http.StatusRequestEntityTooLarge || body.read > 2<<20 {
		t.Errorf("got %d after %d bytes", w.Code, body.read)
	}
}

func TestHooks(t *testing.T) {
	handler := newHandler(echo{}, server.Options{
		Authenticate: func(r *http.Request) (string, error) {
			if user, _, ok := strings.Cut(r.Header.Get("Authorization"), ":"); ok {
				return user, nil
			}
			return "", &gen.APIError{StatusCode: http.StatusUnauthorized, Code: "invalid_api_key"}
		},
		Admit: func(_ *http.Request, req *gen.Request) error {
			if req.Model == "large" {
				return &gen.APIError{StatusCode: http.StatusForbidden, Code: "no_access", Param: "model"}
			}
			req.Model = "small"
			return nil
		},
	})
	first := responseOf(t, post(handler, `{}`, "Authorization", "ann:old-key"))
	next := fmt.Sprintf(`{"previous_response_id":%q}`, first.ID)
	if got := responseOf(t, post(handler, next, "Authorization", "ann:new-key")).Model; got != "small" {
		t.Errorf("the model is %q", got)
	}
	for _, test := range []struct{ body, key, want string }{
		{`{}`, "", "401 invalid_request invalid_api_key"},
		{`{"model":"large"}`, "ann:key", "403 invalid_request no_access model"},
		{next, "bob:key", notFound},
	} {
		if got := refusalOf(t, post(handler, test.body, "Authorization", test.key)); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
	for body, want := range map[string]int{`{"model":"large"}`: http.StatusForbidden, `{"input":"a"}`: http.StatusOK} {
		if w := send(handler, http.MethodPost, "/v1/responses/compact", body, "Authorization", "ann:key"); w.Code != want {
			t.Errorf("compacting %s: got %d %s, want %d", body, w.Code, w.Body, want)
		}
	}
}

func TestWhatABackendAddsToItsRequestIsNotEchoed(t *testing.T) {
	handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		req.Tools[0].(*gen.MCPTool).Authorization = "secret"
		*req.MaxOutputTokens = 4242
		return out.Text("ok")
	}), server.Options{})
	got := responseOf(t, post(handler, `{"max_output_tokens":16,"tools":[{"type":"mcp","server_label":"m"}]}`))
	if strings.Contains(jsonOf(t, got), "secret") || *got.MaxOutputTokens != 16 {
		t.Errorf("got %s", jsonOf(t, got))
	}
}

func TestCompaction(t *testing.T) {
	handler := newHandler(echo{}, server.Options{})
	first := responseOf(t, post(handler, `{"input":"a"}`))
	w := send(handler, "POST", "/v1/responses/compact",
		fmt.Sprintf(`{"model":"m","input":"b","previous_response_id":%q}`, first.ID))
	var result gen.CompactedResponse
	err := result.UnmarshalJSON(w.Body.Bytes())
	if err != nil || result.Validate() != nil || !strings.Contains(w.Body.String(), `"a [a] b"`) {
		t.Fatalf("got %s (%v)", w.Body, result.Validate())
	}
	got := responseOf(t, post(handler, jsonOf(t, gen.Request{Input: result.Output}))).OutputText()
	if got != "[kept too compaction]" {
		t.Errorf("the new chain has %s", got)
	}
	got = refusalOf(t, send(handler, "POST", "/v1/responses/compact", `{}`))
	if got != "400 invalid_request invalid_value model" {
		t.Errorf("with no model, got %s", got)
	}
	got = refusalOf(t, send(newHandler(hello, server.Options{}), "POST", "/v1/responses/compact", `{"model":"m"}`))
	if !strings.HasPrefix(got, "404") {
		t.Errorf("with no Compactor, got %s", got)
	}
}

// FuzzRequest checks that any body gets either the protocol's error for a bad
// request, or a valid response that can be continued.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"model":"m","input":"Hi","stream":true}`,
		`{` + settings + `}`,
		`{"input":[{"role":"user","content":[{"type":"input_image","image_url":"u"}]},{"id":"x"}],"store":false}`,
		`{"input":[{"type":"function_call","call_id":"c","name":"f","arguments":""},` +
			`{"type":"function_call_output","call_id":"c","output":[]}]}`,
		`{"input":[null,1],"tools":[null],"tool_choice":{"type":"allowed_tools","tools":[null,"auto"]},"text":{"format":null}}`,
		`{"text":{"format":{"name":"n"},"verbosity":null},"reasoning":{"effort":null},` +
			`"tools":[{"type":"function","name":"f","strict":null}]}`,
		`{"text":{"format":{"type":"json_schema","strict":null}},"tool_choice":{"type":"allowed_tools",` +
			`"mode":null,"tools":[{"type":"function","name":"f"}]}}`,
		`{"previous_response_id":"r","metadata":{"a":"b"},"top_p":1e-7}`,
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, body string, lenient bool) {
		handler := newHandler(hello, server.Options{Lenient: lenient})
		w := post(handler, body)
		var r *gen.Response
		switch {
		case w.Code == http.StatusBadRequest:
			refusalOf(t, w)
			return
		case w.Header().Get("Content-Type") == "text/event-stream":
			r, _ = fold(eventsOf(t, w))
		default:
			r = responseOf(t, w)
		}
		if err := r.Validate(); err != nil && !lenient || r.OutputText() != "Hello" {
			t.Fatalf("got %s: %v", w.Body, err)
		}
		if *r.Store {
			responseOf(t, post(handler, fmt.Sprintf(`{"previous_response_id":%q}`, r.ID)))
		}
	})
}
