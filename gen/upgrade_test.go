package gen_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// upgrader answers each handshake with 101 and the body that it returns.
type upgrader func(*http.Request) (io.ReadCloser, error)

func (u upgrader) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := u(r)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusSwitchingProtocols, Body: body, Request: r}, nil
}

// listedTurn supplies its events and records how it was ended.
type listedTurn struct {
	events []string
	ends   []*gen.Response
}

func (l *listedTurn) End(final *gen.Response) { l.ends = append(l.ends, final) }

func (l *listedTurn) Next() ([]byte, error) {
	if len(l.events) == 0 {
		return nil, io.EOF
	}
	event := l.events[0]
	l.events = l.events[1:]
	return []byte(event), nil
}

func TestUpgradedStream(t *testing.T) {
	const (
		secret    = "sk-very-secret-key"
		completed = `{"type":"response.completed","response":{"id":"r","status":"completed"}}`
	)
	pipe := func(*http.Request) (io.ReadCloser, error) {
		conn, _ := net.Pipe()
		return conn, nil
	}
	for name, test := range map[string]struct {
		transport upgrader
		events    []string
		want      string // the error, or how the turn was ended
	}{
		"completed":      {pipe, []string{completed}, "ended with r"},
		"cut":            {pipe, nil, "ended with nil"},
		"read-only body": {func(*http.Request) (io.ReadCloser, error) { return http.NoBody, nil }, nil, "cannot upgrade"},
		"no connection": {
			func(r *http.Request) (io.ReadCloser, error) { return nil, errors.New(r.Header.Get("Authorization")) },
			nil, "GET http://127.0.0.1:1/v1/responses: Bearer [redacted]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			client, err := gen.NewClient(gen.WithBaseURL("http://127.0.0.1:1/v1"), gen.WithAPIKey(secret),
				gen.WithHTTPClient(&http.Client{Transport: test.transport}), gen.WithMaxRetries(0))
			if err != nil {
				t.Fatal(err)
			}
			turn := &listedTurn{events: test.events}
			stream, err := gen.NewUpgradedStream(t.Context(), client, func(_ context.Context, a *gen.UpgradeAttempt) (gen.UpgradedTurn, error) {
				resp, err := (&http.Client{Transport: a}).Get("http://unused.invalid")
				if err != nil {
					return nil, err
				}
				if text := fmt.Sprintf("%+v %#[1]v %+v", a, resp.Request); strings.Contains(text, secret) {
					t.Errorf("the transport can see the key: %s", text)
				}
				return turn, resp.Body.Close()
			})
			got := fmt.Sprint(err)
			if err == nil {
				_, _ = stream.Response()
				_ = stream.Close()
				if got = "ended with nil"; len(turn.ends) != 1 {
					t.Fatalf("End was called %d times", len(turn.ends))
				} else if turn.ends[0] != nil {
					got = "ended with " + turn.ends[0].ID
				}
			}
			if !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
