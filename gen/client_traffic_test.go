package gen_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

const emptyEnd = `{"type":"response.completed","response":{"id":"r","status":"completed","output":[]}}`

func codeOf(err error) string {
	if apiErr, ok := errors.AsType[*gen.APIError](err); ok {
		return apiErr.Code
	}
	return fmt.Sprint(err)
}

func TestFailureWithStatus200(t *testing.T) {
	for body, want := range map[string]string{
		`{"id":"gen-1","error":{"code":429,"message":"Slow down."}}`:    "429",
		`{"error":{"code":"bad","param":"id","message":"No."}}`:         "bad",
		`{"id":"1","status":"error","error":"No."}`:                     "",
		`{"id":"1","object":"error","code":"bad","message":"No."}`:      "bad",
		`{"id":"1","type":"server_error","code":"bad","message":"No."}`: "bad",
		`{"id":"chatcmpl-1","object":"chat.completion","choices":[]}`:   gen.CodeUnexpectedReply,
		`<html>Sign in</html>`: gen.CodeUnexpectedReply,
		`null`:                 gen.CodeUnexpectedReply,
		`{}`:                   gen.CodeUnexpectedReply,
	} {
		client := replying(http.StatusOK, body).client(t)
		_, created := client.CreateResponse(t.Context(), &gen.Request{})
		_, compacted := client.CompactResponse(t.Context(), &gen.CompactRequest{})
		_, streamed := streamOf(t, strings.NewReader(body)).Response()
		for i, err := range []error{created, compacted, streamed} {
			if codeOf(err) != want {
				t.Errorf("%s: call %d gave %v, want the code %q", body, i, err, want)
			}
		}
	}
}

func TestWhichEventsAreErrors(t *testing.T) {
	for event, want := range map[string]string{
		`{"type":"response.error","error":{"code":"busy","message":"No."}}`:  "busy",
		`{"type":"overloaded_error","code":"busy","message":"No."}`:          "busy",
		`{"type":"error","message":"No."}`:                                   "",
		`{"type":"acme:tool_error","error":{"code":"busy","message":"No."}}`: "<nil>",
		`{"type":"response.search_call.rate_error","error":"No."}`:           "<nil>",
	} {
		if _, err := streamOf(t, strings.NewReader(framed(event, emptyEnd))).Response(); codeOf(err) != want {
			t.Errorf("%s: got %v, want the code %q", event, err, want)
		}
	}
}

func TestExtensionItemsUnderAnEmptyEnd(t *testing.T) {
	item := func(step string, index int, item string) string {
		return fmt.Sprintf(`{"type":"response.output_item.%s","output_index":%d,"item":%s}`, step, index, item)
	}
	custom := func(id, status, input string) string {
		return fmt.Sprintf(`{"type":"custom_tool_call","id":%q,"status":%q,"call_id":"c","name":"f","input":%q}`, id, status,
			input)
	}
	input := func(step, place, member, text string) string {
		return fmt.Sprintf(`{"type":"response.custom_tool_call_input.%s",%s,%q:%q}`, step, place, member, text)
	}
	added, delta := item("added", 0, custom("a", "in_progress", "")), input("delta", `"item_id":"a"`, "delta", "x\n")
	const search = `{"type":"web_search_call","id":"s","status":"completed","action":{"type":"search","query":"q"}}`
	for name, test := range map[string]struct {
		events []string
		want   string
	}{
		"deltas alone": {[]string{added, delta, delta}, custom("a", "completed", "x\nx\n")},
		"final text":   {[]string{added, delta, input("done", `"output_index":0`, "input", "y")}, custom("a", "completed", "y")},
		"empty done":   {[]string{added, delta, item("done", 0, custom("a", "completed", ""))}, custom("a", "completed", "x\n")},
		"whole done":   {[]string{added, delta, item("done", 0, custom("a", "completed", "y"))}, custom("a", "completed", "y")},
		"overlapping": {
			[]string{added, item("added", 1, custom("b", "in_progress", "")), delta, item("done", 2, search),
				input("delta", `"item_id":"changed","output_index":1`, "delta", "y"), delta},
			custom("a", "completed", "x\nx\n") + "," + custom("b", "completed", "y") + "," + search,
		},
		"undeclared": {
			[]string{
				item("added", 0, `{"type":"acme:run","id":"a","code":null,"n":1}`),
				`{"type":"acme:response.run_code.delta","delta":"x"}`,
			},
			`{"type":"acme:run","id":"a","code":"x","n":1}`,
		},
	} {
		resp, err := streamOf(t, strings.NewReader(framed(append(test.events, emptyEnd)...))).Response()
		if err != nil || !encodesAs(t, resp.Output, "["+test.want+"]") {
			t.Errorf("%s: got %s and %v", name, encoded(t, resp.Output), err)
		}
	}
}

func TestCompressedRepliesOverBothProtocols(t *testing.T) {
	for _, major := range []int{1, 2} {
		s := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.ProtoMajor != major {
				t.Errorf("the protocol is %s", r.Proto)
			}
			w.Header().Set("Content-Encoding", "gzip")
			zipped := gzip.NewWriter(w)
			defer zipped.Close()
			if r.Header.Get("Accept") != "text/event-stream" {
				_, _ = io.WriteString(zipped, rainResponse)
				return
			}
			// The stream is held open, so the events must arrive without its end.
			_, _ = io.WriteString(zipped, framed(`{"type":"response.output_text.delta","delta":"Hi"}`, emptyEnd))
			_, _ = zipped.Flush(), http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}))
		s.EnableHTTP2 = major == 2
		s.StartTLS()
		t.Cleanup(s.Close)
		client, err := gen.NewClient(gen.WithBaseURL(s.URL), gen.WithHTTPClient(s.Client()))
		if err != nil {
			t.Fatal(err)
		}
		if resp, err := client.CreateResponse(t.Context(), &gen.Request{}); err != nil || resp.OutputText() == "" {
			t.Errorf("got %+v and %v", resp, err)
		}
		stream, err := client.CreateResponseStream(t.Context(), &gen.Request{})
		if err != nil {
			t.Fatal(err)
		}
		if resp, err := stream.Response(); err != nil || resp.OutputText() != "Hi" {
			t.Errorf("got %+v and %v", resp, err)
		}
		_, err = client.CreateResponse(t.Context(), &gen.Request{}, gen.WithHeader("Accept-Encoding", "gzip"))
		if codeOf(err) != gen.CodeUnexpectedReply || !strings.Contains(err.Error(), "Content-Encoding gzip") {
			t.Errorf("got %v", err)
		}
	}
}

// flood repeats a pattern, in which # stands for a count, and gives up after 4 MiB.
type flood struct {
	pattern, rest string
	count, sent   int
}

func (f *flood) Read(p []byte) (int, error) {
	if f.sent > 4<<20 {
		return 0, io.EOF
	}
	if f.rest == "" {
		f.count++
		f.rest = strings.ReplaceAll(f.pattern, "#", fmt.Sprint(f.count))
	}
	n := copy(p, f.rest)
	f.rest, f.sent = f.rest[n:], f.sent+n
	return n, nil
}

func TestEndlessStreams(t *testing.T) {
	text := strings.Repeat("x", 100)
	for name, test := range map[string]struct {
		start, pattern string
		want           error
	}{
		"line":    {"data: ", text, gen.ErrTooLarge},
		"event":   {"", "data: " + text + "\n", gen.ErrTooLarge},
		"fields":  {"", "a: " + text + "\n", gen.ErrTooLarge},
		"deltas":  {"", framed(`{"type":"response.output_text.delta","delta":"` + text + `"}`), gen.ErrTooLarge},
		"items":   {"", framed(`{"type":"response.output_item.added","item":{"type":"message"}}`), gen.ErrTooLarge},
		"indexes": {"", framed(`{"type":"response.output_text.delta","output_index":#}`), gen.ErrTooLarge},
		"parts":   {"", framed(`{"type":"response.content_part.added","part":{"type":"output_text"}}`), gen.ErrTooLarge},
		"annotations": {
			"", framed(`{"type":"response.output_text.annotation.added","annotation":{"type":"a"}}`), gen.ErrTooLarge,
		},
		"tool input": {
			framed(`{"type":"response.output_item.added","item":{"type":"custom_tool_call"}}`),
			framed(`{"type":"response.custom_tool_call_input.delta","delta":"` + text + `"}`), gen.ErrTooLarge,
		},
		// These are not kept, so they count for nothing.
		"comments":       {"", ": " + text + "\n", gen.ErrTruncated},
		"unknown events": {"", framed(`{"type":"acme:e#_x.delta","delta":"` + text + `"}`), gen.ErrTruncated},
	} {
		body := io.MultiReader(strings.NewReader(test.start), &flood{pattern: test.pattern})
		if _, err := streamOf(t, body, gen.WithSizeLimit(64<<10)).Response(); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
	_, err := streamOf(t, strings.NewReader(framed(`{"x":`+strings.Repeat("[", 1<<20)))).Response()
	if codeOf(err) != gen.CodeUnexpectedReply || !strings.Contains(err.Error(), "depth") {
		t.Errorf("nesting: got %v", err)
	}
}

func TestEchoedKeyIsBlanked(t *testing.T) {
	const key = "sk-very/secret+key=1"
	for _, body := range []string{
		`{"id":"r","status":"failed","error":{"code":"KEY","message":"KEY"}}`,
		`{"id":"r","status":"KEY"`,
		`{"error":{"message":"sk-very\u002fsecret\u002Bkey\u003d1"}}`,
		`{"error":{"param":"KEY","type":"KEY","headers":{"x-request-id":"KEY"}}}`,
		`{"KEY":[}`,
		`<p>sk-very&#x2F;secret&#43;key=1</p>`,
		`<a href="/login?next=sk-very%2Fsecret%2Bkey%3D1">`,
		framed(`{"type":"response.failed","response":{"status":"KEY"}}`),
		framed(`{"type":"error","error":"Bearer KEY"}`),
		"event: error\ndata: KEY\n\n",
	} {
		body = strings.ReplaceAll(body, "KEY", key)
		_, plain := replying(http.StatusOK, body).client(t, gen.WithAPIKey(key)).CreateResponse(t.Context(), &gen.Request{})
		_, streamed := streamOf(t, strings.NewReader(body), gen.WithAPIKey(key)).Response()
		for _, err := range []error{plain, streamed} {
			apiErr, ok := errors.AsType[*gen.APIError](err)
			if !ok || strings.Contains(fmt.Sprintf("%v %#[1]v %s", err, apiErr.Body), "secret") {
				t.Errorf("%s: got %v", body, err)
			}
		}
	}
}

func TestAnswersOfTheWrongType(t *testing.T) {
	for _, output := range []string{
		`"Hi"`, `["Hi"]`, `[null]`, `{"type":"message"}`,
		`[{"type":"message","content":["Hi"]}]`,
		`[{"type":"message","content":{"type":"output_text","text":"Hi"}}]`,
		`[{"type":"message","content":[{"type":"output_text","text":{"value":"Hi"}}]}]`,
		`[{"type":"function_call","name":"f","arguments":1}]`,
	} {
		body := `{"id":"r","status":"completed","output":` + output + `}`
		_, plain := replying(http.StatusOK, body).client(t).CreateResponse(t.Context(), &gen.Request{})
		_, streamed := streamOf(t, strings.NewReader(framed(`{"type":"response.completed","response":`+body+`}`))).Response()
		for _, err := range []error{plain, streamed} {
			if _, ok := errors.AsType[*gen.ValidationError](err); !ok {
				t.Errorf("%s: got %v", output, err)
			}
		}
	}
	for _, output := range []string{
		`null`, `[{"type":"message","content":null}]`, `[{"type":"message","content":[{"type":"output_text","text":null}]}]`,
	} {
		body := framed(`{"type":"response.output_text.delta","delta":"Hi"}`,
			`{"type":"response.completed","response":{"id":"r","output":`+output+`}}`)
		if resp, err := streamOf(t, strings.NewReader(body)).Response(); err != nil || resp.OutputText() != "Hi" {
			t.Errorf("%s: got %q and %v", output, resp.OutputText(), err)
		}
	}
}
