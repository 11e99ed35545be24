package openai

import (
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"example.com/app/jsontest"
)

var corpus = flag.String("corpus", "", "the folder of recordings")

func recordings(t *testing.T, pattern string) map[string][]byte {
	paths, _ := filepath.Glob(filepath.Join(*corpus, pattern))
	if len(paths) == 0 {
		t.Fatal("nothing matches", pattern)
	}
	all := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = data
	}
	return all
}

func wantJSON(t *testing.T, name string, v any, want []byte) {
	if got, err := json.Marshal(v); err != nil || !jsontest.Equal(got, want) {
		t.Errorf("%s comes back as %.200s (%v)", name, got, err)
	}
}

// wantTyped allows one in a hundred values to be newer than the document.
func wantTyped(t *testing.T, unknown, all int) {
	if t.Logf("%d of %d are unknown", unknown, all); all == 0 || unknown*100 > all {
		t.Fail()
	}
}

func TestResponses(t *testing.T) {
	unknown, all := 0, 0
	for name, data := range recordings(t, "*.response.json") {
		var resp Response
		if err := json.Unmarshal(data, &resp); err != nil || resp.ID == "" || resp.Output == nil {
			t.Errorf("%s: %v, id %q, output %v", name, err, resp.ID, resp.Output)
		}
		wantJSON(t, name, resp, data)
		for _, item := range resp.Output {
			if _, ok := item.(*UnknownOutputItem); ok {
				unknown++
			}
			all++
		}
	}
	wantTyped(t, unknown, all)
}

func TestRequests(t *testing.T) {
	for name, data := range recordings(t, "*.request.json") {
		var req CreateResponse
		if err := json.Unmarshal(data, &req); err != nil {
			t.Error(name, err)
		}
		wantJSON(t, name, req, data)
	}
}

func TestStreams(t *testing.T) {
	streams := recordings(t, "*.sse")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		w.Write(streams[r.Header.Get("Recording")])
	}))
	defer server.Close()
	client, err := NewClient(WithBaseURL(server.URL))
	if err != nil {
		t.Fatal(err)
	}
	unknown, all := 0, 0
	for name, data := range streams {
		stream, err := client.CreateResponseStream(t.Context(), &CreateResponse{}, WithHeader("Recording", name))
		if err != nil {
			t.Fatal(name, err)
		}
		want := jsontest.Events(data)
		for event, err := range stream.Events() {
			if _, failed := errors.AsType[*APIError](err); failed {
				break
			} else if err != nil {
				t.Fatal(name, err)
			}
			if _, ok := event.(*UnknownResponseStreamEvent); ok {
				unknown++
			}
			wantJSON(t, name, event, want[0])
			want, all = want[1:], all+1
		}
		if len(want) > 0 {
			t.Errorf("%s: %d events are missing", name, len(want))
		}
	}
	wantTyped(t, unknown, all)
}
