package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// start runs the proxy, and returns its URL.
func start(t testing.TB, upstream string) string {
	client, stop, err := dial(upstream)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	proxy := httptest.NewServer(newHandler(client))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/v1"
}

// replaying runs the proxy in front of a server that has one answer.
func replaying(t testing.TB, status int, contentType string, body []byte) string {
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(upstream.Close)
	return start(t, upstream.URL)
}

func post(t testing.TB, url, body string, into io.Writer) (status int, header http.Header) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer the-callers-key"}}
	reply, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if _, err := io.Copy(into, reply.Body); err != nil {
		t.Fatal(err)
	}
	return reply.StatusCode, reply.Header
}

func eventsOf(stream []byte) (events [][]byte) {
	for line := range bytes.Lines(stream) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && bytes.Contains(data, []byte("{")) {
			events = append(events, data)
		}
	}
	return events
}

func TestRunsOffline(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	var body bytes.Buffer
	if status, _ := post(t, start(t, "")+"/responses", `{"input":"Hi"}`, &body); status != 200 || !strings.Contains(body.String(), "scripted reply") {
		t.Errorf("got %d %s", status, &body)
	}
}

func TestRequestsGoOnWholeWithTheCallersKey(t *testing.T) {
	upstream := servertest.New(servertest.Reply{Text: "a"}, servertest.Reply{Text: "b"})
	defer upstream.Close()
	t.Setenv("OPENAI_BASE_URL", upstream.URL)
	t.Setenv("OPENAI_API_KEY", "the-operators-key")
	url := start(t, "")

	const sent = `{"input":[{"role":"user","content":"Hi","x":null}],"tools":[{"type":"acme:search"}],"acme":1.50}`
	var body bytes.Buffer
	post(t, url+"/responses", sent, &body)
	first := upstream.Requests()[0]
	if got, _ := first.Body.MarshalJSON(); !jsontest.Equal(got, []byte(sent)) || first.Header.Get("Authorization") != "Bearer the-callers-key" {
		t.Errorf("upstream got %s with %v", got, first.Header)
	}

	var resp gen.Response
	if err := resp.UnmarshalJSON(body.Bytes()); err != nil {
		t.Fatal(err)
	}
	post(t, url+"/responses", fmt.Sprintf(`{"input":"More","previous_response_id":%q}`, resp.ID), io.Discard)
	if second := upstream.Requests()[1]; second.Body.Has("previous_response_id") || len(second.Input) != 3 {
		t.Errorf("upstream got %d items after %q", len(second.Input), second.Body.PreviousResponseID)
	}
}

func TestUpstreamErrors(t *testing.T) {
	const limited = `{"error":{"message":"Slow down.","type":"tokens","code":null,"x":1}}`
	for _, test := range []struct {
		status     int
		body       string
		wantStatus int
		want       string
	}{
		{429, limited, 429, limited},
		{422, `{"detail":"No."}`, 422, `"message":"No."`},
		{503, `Down`, 503, `"message":"Down"`},
		{200, `<html>secret`, 502, "upstream_error"},
	} {
		url := replaying(t, test.status, "application/json", []byte(test.body))
		for _, request := range [][2]string{{"", `{}`}, {"", `{"stream":true}`}, {"/compact", `{"model":"m"}`}} {
			var body bytes.Buffer
			if status, _ := post(t, url+"/responses"+request[0], request[1], &body); status != test.wantStatus || !strings.Contains(body.String(), test.want) {
				t.Errorf("%s for %v: got %d %s", test.body, request, status, &body)
			}
		}
	}

	upstream := servertest.New(servertest.Reply{Err: &gen.APIError{StatusCode: 429, RetryAfter: 7 * time.Second}})
	defer upstream.Close()
	if _, header := post(t, start(t, upstream.URL)+"/responses", `{}`, io.Discard); header.Get("Retry-After") != "7" || len(upstream.Requests()) != 1 {
		t.Errorf("got %v after %d attempts", header, len(upstream.Requests()))
	}
}

func TestRecordedStreamsComeOutEqual(t *testing.T) {
	for _, name := range shared.Glob(t, "corpus/*/*.sse") {
		t.Run(name, func(t *testing.T) {
			recorded := shared.Read(t, name)
			var body bytes.Buffer
			post(t, replaying(t, 200, "text/event-stream", recorded)+"/responses", `{"stream":true}`, &body)
			got, want := eventsOf(body.Bytes()), eventsOf(recorded)
			if len(got) != len(want) {
				t.Fatalf("got %d events, want %d", len(got), len(want))
			}
			for i := range want {
				if !jsontest.Equal(got[i], want[i]) {
					t.Fatalf("got  %swant %s", got[i], want[i])
				}
			}
		})
	}
}

func TestRecordedRepliesComeOutEqual(t *testing.T) {
	for pattern, path := range map[string]string{"*.response.json": "/responses", "*.compact.json": "/responses/compact"} {
		for _, name := range shared.Glob(t, "corpus/*/"+pattern) {
			t.Run(name, func(t *testing.T) {
				recorded := shared.Read(t, name)
				var body bytes.Buffer
				if post(t, replaying(t, 200, "application/json", recorded)+path, `{"model":"m"}`, &body); !jsontest.Equal(body.Bytes(), recorded) {
					t.Errorf("got %s", &body)
				}
			})
		}
	}
}

// BenchmarkProxy times a stream from upstream to client. Both ends run in this
// process too.
func BenchmarkProxy(b *testing.B) {
	const deltas = 2000
	var stream bytes.Buffer
	for i := range deltas {
		fmt.Fprintf(&stream, "event: response.output_text.delta\n"+
			`data: {"type":"response.output_text.delta","sequence_number":%d,"item_id":"msg_%048d","output_index":0,`+
			`"content_index":0,"delta":" word","logprobs":[],"obfuscation":"0123456789a"}`+"\n\n", i, 1)
	}
	stream.WriteString(`data: {"type":"response.completed","response":{"id":"r","status":"completed","output":[]}}` + "\n\n")
	url := replaying(b, 200, "text/event-stream", stream.Bytes())
	for b.Loop() {
		post(b, url+"/responses", `{"stream":true}`, io.Discard)
	}
	b.ReportMetric(float64(b.N*(deltas+1))/b.Elapsed().Seconds(), "events/s")
}
