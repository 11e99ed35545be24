package client

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const defaultBaseURL = "https://api.usual.invalid/v1"

// usual is the default provider of the API that the tests call.
var usual = &provider{
	name: "Usual", url: defaultBaseURL, urlEnv: "USUAL_URL", keyEnv: "USUAL_KEY",
	headersEnv: map[string]string{"Usual-Team": "USUAL_TEAM"},
}

func TestMain(m *testing.M) {
	describedAPI = apiFacts{
		server: defaultBaseURL, providers: []*provider{usual}, defaultProvider: usual,
		repeatable: true, endMarker: usualEndMarker,
	}
	goleak.VerifyTestMain(m)
}

// transport is an in-memory server.
type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) { return t(r) }

func (t transport) option() Option { return WithHTTPClient(&http.Client{Transport: t}) }

// reply makes a response. The header is names and values by turns.
func reply(status int, body io.Reader, header ...string) *http.Response {
	resp := &http.Response{StatusCode: status, ProtoMajor: 1, Header: http.Header{}, Body: io.NopCloser(body)}
	if closer, ok := body.(io.ReadCloser); ok {
		resp.Body = closer
	}
	for i := 0; i < len(header); i += 2 {
		resp.Header.Set(header[i], header[i+1])
	}
	return resp
}

func always(status int, body string, header ...string) transport {
	return func(*http.Request) (*http.Response, error) {
		return reply(status, strings.NewReader(body), header...), nil
	}
}

// paced sends the pieces with a gap before each, and then stays silent.
func paced(gap time.Duration, pieces ...string) transport {
	return func(req *http.Request) (*http.Response, error) {
		r, w := io.Pipe()
		go func() {
			for _, piece := range pieces {
				select {
				case <-time.After(gap):
					_, _ = io.WriteString(w, piece)
				case <-req.Context().Done():
					return
				}
			}
		}()
		return reply(http.StatusOK, r), nil
	}
}

func mustClient(tb testing.TB, opts ...Option) *Client {
	tb.Helper()
	c, err := NewClient(append([]Option{WithBaseURL("http://127.0.0.1:1/v1")}, opts...)...)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func post(ctx context.Context, c *Client, opts ...Option) (string, error) {
	op := &operation{method: http.MethodPost, path: "/things", body: json.RawMessage(`{"a":1}`)}
	result, err := callJSON(ctx, c, op, opts, parseByValue[json.RawMessage], nil)
	return string(result), err
}

func open(ctx context.Context, c *Client, opts ...Option) (*EventStream[json.RawMessage], error) {
	return callStream(ctx, c, &operation{method: http.MethodPost, path: "/things"}, opts, parseByValue[json.RawMessage])
}

// collect reads a stream and returns its events with a space between them.
func collect(stream *EventStream[json.RawMessage], err error) (string, error) {
	if err != nil {
		return "", err
	}
	var events []string
	for event, err := range stream.Events() {
		if err != nil {
			return strings.Join(events, " "), err
		}
		events = append(events, string(event))
	}
	return strings.Join(events, " "), nil
}

func mentions(err error, text string) bool { return err != nil && strings.Contains(err.Error(), text) }
