package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// start runs the proxy, and returns its URL.
func start(t testing.TB, upstream string) string { return startRecording(t, upstream, "") }

func startRecording(t testing.TB, upstream, dir string) string {
	client, stop, err := dial(upstream, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	proxy := httptest.NewServer(newProxy(client, nil))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/v1"
}

// replaying runs a server that has one answer, and returns its URL.
func replaying(t testing.TB, status int, contentType string, body []byte) string {
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(upstream.Close)
	return upstream.URL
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
	status, _ := post(t, start(t, "")+"/responses", `{"input":"Hi"}`, &body)
	if status != 200 || !strings.Contains(body.String(), "scripted reply") {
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
	got, _ := first.Body.MarshalJSON()
	if !jsontest.Equal(got, []byte(sent)) || first.Header.Get("Authorization") != "Bearer the-callers-key" {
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
		url := start(t, replaying(t, test.status, "application/json", []byte(test.body)))
		for _, request := range [][2]string{{"", `{}`}, {"", `{"stream":true}`}, {"/compact", `{"model":"m"}`}} {
			var body bytes.Buffer
			status, _ := post(t, url+"/responses"+request[0], request[1], &body)
			if status != test.wantStatus || !strings.Contains(body.String(), test.want) {
				t.Errorf("%s for %v: got %d %s", test.body, request, status, &body)
			}
		}
	}

	upstream := servertest.New(servertest.Reply{Err: &gen.APIError{StatusCode: 429, RetryAfter: 7 * time.Second}})
	defer upstream.Close()
	_, header := post(t, start(t, upstream.URL)+"/responses", `{}`, io.Discard)
	if header.Get("Retry-After") != "7" || len(upstream.Requests()) != 1 {
		t.Errorf("got %v after %d attempts", header, len(upstream.Requests()))
	}
}

func TestRecordedStreamsComeOutEqual(t *testing.T) {
	for _, name := range shared.Glob(t, "corpus/*/*.sse") {
		t.Run(name, func(t *testing.T) {
			recorded := shared.Read(t, name)
			var body bytes.Buffer
			url := start(t, replaying(t, 200, "text/event-stream", recorded)) + "/responses"
			post(t, url, `{"stream":true,"store":false}`, &body)
			got, want := eventsOf(body.Bytes()), eventsOf(recorded)
			if len(got) != len(want) {
				t.Fatalf("got %d events, want %d", len(got), len(want))
			}
			for i := range want {
				if !jsontest.Equal(got[i], want[i]) {
					t.Fatalf("got  %swant %s", got[i], want[i])
				}
			}

			// Once it is stored, only the ids and "store" may differ.
			body.Reset()
			post(t, url, `{"stream":true}`, &body)
			stored := eventsOf(body.Bytes())
			if !slices.EqualFunc(stored, want,
				func(a, b []byte) bool { return reflect.DeepEqual(withoutIDs(a), withoutIDs(b)) }) {
				t.Errorf("stored, the stream is %s", &body)
			}
		})
	}
}

func withoutIDs(data []byte) (decoded any) {
	var strip func(any)
	strip = func(v any) {
		switch v := v.(type) {
		case []any:
			for _, element := range v {
				strip(element)
			}
		case map[string]any:
			for _, name := range []string{"id", "item_id", "response_id", "store"} {
				delete(v, name)
			}
			for _, member := range v {
				strip(member)
			}
		}
	}
	_ = json.Unmarshal(data, &decoded) // what is not JSON differs from what is
	strip(decoded)
	return decoded
}

func TestRecordedRepliesComeOutEqual(t *testing.T) {
	for pattern, path := range map[string]string{"*.response.json": "/responses", "*.compact.json": "/responses/compact"} {
		for _, name := range shared.Glob(t, "corpus/*/"+pattern) {
			t.Run(name, func(t *testing.T) {
				recorded := shared.Read(t, name)
				var body bytes.Buffer
				url := start(t, replaying(t, 200, "application/json", recorded))
				if post(t, url+path, `{"model":"m","store":false}`, &body); !jsontest.Equal(body.Bytes(), recorded) {
					t.Errorf("got %s", &body)
				}
			})
		}
	}
}
