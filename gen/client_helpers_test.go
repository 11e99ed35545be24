package gen_test

import (
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// memoryServer answers requests without a network.
type memoryServer func(*http.Request) (status int, body io.Reader)

func (s memoryServer) RoundTrip(r *http.Request) (*http.Response, error) {
	status, body := s(r)
	closer, ok := body.(io.ReadCloser)
	if !ok {
		closer = io.NopCloser(body)
	}
	return &http.Response{StatusCode: status, ProtoMajor: 1, Header: http.Header{"X-Request-Id": {"req_1"}}, Body: closer}, nil
}

func (s memoryServer) client(tb testing.TB, opts ...gen.Option) *gen.Client {
	tb.Helper()
	client, err := gen.NewClient(append([]gen.Option{
		gen.WithBaseURL("http://127.0.0.1:1/v1"), gen.WithHTTPClient(&http.Client{Transport: s}),
	}, opts...)...)
	if err != nil {
		tb.Fatal(err)
	}
	return client
}

func replying(status int, body string) memoryServer {
	return func(*http.Request) (int, io.Reader) { return status, strings.NewReader(body) }
}

// streamOf returns a stream that has body as its reply.
func streamOf(tb testing.TB, body io.Reader, opts ...gen.Option) *gen.Stream {
	tb.Helper()
	server := memoryServer(func(*http.Request) (int, io.Reader) { return http.StatusOK, body })
	stream, err := server.client(tb, opts...).CreateResponseStream(tb.Context(), &gen.Request{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = stream.Close() })
	return stream
}

// framed puts events in event-stream form.
func framed(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

func readEvents(stream *gen.Stream) (events []gen.Event, last error) {
	for event, err := range stream.Events() {
		if last = err; err == nil {
			events = append(events, event)
		}
	}
	return events, last
}

// recorded returns the contents of the recorded files that match, by name.
func recorded(tb testing.TB, pattern string) map[string]string {
	tb.Helper()
	files := map[string]string{}
	for _, path := range shared.Glob(tb, "corpus/*/"+pattern) {
		files[filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path)] = fileText(tb, path)
	}
	return files
}

func fileText(tb testing.TB, path string) string {
	tb.Helper()
	return string(shared.Read(tb, path))
}

// encodesAs reports whether value's JSON is the same value as want.
func encodesAs(tb testing.TB, value any, want string) bool {
	tb.Helper()
	return jsontest.Equal([]byte(encoded(tb, value)), []byte(want))
}

var encoded = jsontest.Text
