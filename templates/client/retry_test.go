package client

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

func failing(err error) transport {
	return func(*http.Request) (*http.Response, error) { return nil, err }
}

func breaksAfter(text string) transport {
	return func(*http.Request) (*http.Response, error) {
		return reply(200, io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrUnexpectedEOF))), nil
	}
}

func TestRetries(t *testing.T) {
	const soonest, latest = 1125 * time.Millisecond, 1500 * time.Millisecond
	for name, tc := range map[string]struct {
		server   transport
		attempts int
		min, max time.Duration
	}{
		"408":         {always(408, ""), 3, soonest, latest},
		"409":         {always(409, ""), 3, soonest, latest},
		"429":         {always(429, ""), 3, soonest, latest},
		"503":         {always(503, "", "Retry-After", "soon"), 3, soonest, latest},
		"reset":       {failing(io.EOF), 3, soonest, latest},
		"cut body":    {breaksAfter(`{"id"`), 3, soonest, latest},
		"400":         {server: always(400, ""), attempts: 1},
		"certificate": {server: failing(&tls.CertificateVerificationError{Err: io.EOF}), attempts: 1},
		"quota":       {server: always(429, `{"error":{"code":"insufficient_quota"}}`, "X-Should-Retry", "true"), attempts: 1},
		"told not to": {server: always(500, "", "X-Should-Retry", "false"), attempts: 1},
		"told to":     {always(400, "", "X-Should-Retry", "true"), 3, soonest, latest},
		"seconds":     {always(429, "", "Retry-After", "10"), 3, 20 * time.Second, 22 * time.Second},
		"milliseconds": {
			always(429, "", "Retry-After", "10", "Retry-After-Ms", "50"), 3, 100 * time.Millisecond, 110 * time.Millisecond,
		},
		"date": {
			always(429, "", "Retry-After", "Sat, 01 Jan 2000 00:00:30 GMT"), 3, 30 * time.Second, 33 * time.Second,
		},
		"wait too long":  {server: always(429, "", "Retry-After", "61"), attempts: 1},
		"wait overflows": {server: always(429, "", "Retry-After", "1e300"), attempts: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			attempts, start := 0, time.Now()
			_, err := post(t.Context(), mustClient(t, transport(func(r *http.Request) (*http.Response, error) {
				if body, _ := io.ReadAll(r.Body); string(body) == `{"a":1}` {
					attempts++
				}
				return tc.server(r)
			}).option()))
			if took := time.Since(start); err == nil || attempts != tc.attempts || took < tc.min || took > tc.max {
				t.Errorf("%s: %d attempts in %v: %v", name, attempts, took, err)
			}
		})
	}
}

func TestStreamIsRetriedOnlyBeforeItBegins(t *testing.T) {
	script := []transport{always(503, "", "Retry-After", "0"), breaksAfter("data: 1\n\n"), always(200, "data: 2\n\n")}
	c := mustClient(t, transport(func(r *http.Request) (*http.Response, error) {
		defer func() { script = script[1:] }()
		return script[0](r)
	}).option())
	if got, err := collect(open(t.Context(), c)); got != "1" || !errors.Is(err, ErrTruncated) || len(script) != 1 {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWaitEndsWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := mustClient(t, always(429, "", "Retry-After", "30").option()), time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		_, err := post(ctx, c)
		if e, ok := errors.AsType[*APIError](err); !ok || e.RetryAfter != 30*time.Second || time.Since(start) != 0 {
			t.Errorf("a wait past the deadline: got %v", err)
		}

		ctx, cancel = context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if _, err := post(ctx, c); !errors.Is(err, context.Canceled) || !mentions(err, "429") ||
			time.Since(start) != time.Second {
			t.Errorf("a cancelled wait: got %v", err)
		}
	})
}

func silent(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestTimeouts(t *testing.T) {
	times := func(n int, piece string) []string { return slices.Repeat([]string{piece}, n) }
	progress := WithProgressTimeout(5 * time.Minute)
	for name, tc := range map[string]struct {
		server transport
		option Option
		took   time.Duration
		want   string
	}{
		"no headers":    {silent, nil, 10 * time.Minute, "WithReceiveTimeout"},
		"silent body":   {paced(time.Minute, "data: 1\n\n"), nil, 11 * time.Minute, "WithReceiveTimeout"},
		"long stream":   {paced(9*time.Minute, append(times(9, ":"), "\ndata: [DONE]\n\n")...), nil, 90 * time.Minute, ""},
		"no limit":      {paced(time.Hour, "data: [DONE]\n\n"), WithReceiveTimeout(0), time.Hour, ""},
		"only comments": {paced(time.Minute, times(20, ": ping\n\n")...), progress, 5 * time.Minute, "WithProgressTimeout"},
		"only heartbeats": {
			paced(time.Minute, times(20, "data: {\"type\":\"keepalive\"}\n\n")...),
			progress, 5 * time.Minute, "WithProgressTimeout",
		},
		"slow progress": {paced(4*time.Minute, times(3, "data: 1\n\n")...), progress, 17 * time.Minute, "WithProgressTimeout"},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := collect(open(t.Context(), mustClient(t, tc.server.option(), tc.option)))
			timedOut := errors.Is(err, ErrTimeout) && mentions(err, tc.want)
			took := time.Since(start).Round(time.Second)
			if took != tc.took || timedOut != (tc.want != "") || !timedOut && err != nil {
				t.Errorf("%s: after %v: %v", name, took, err)
			}
		})
	}
}

func TestSlowCallerIsNotSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := mustClient(t, paced(0, "data: 1\n\n", "data: 2\n\n").option(), WithProgressTimeout(time.Hour))
		stream, err := open(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		events, start := 0, time.Now()
		for _, err = range stream.Events() {
			if err == nil {
				events++
				time.Sleep(2 * time.Hour)
			}
		}
		if events != 2 || !errors.Is(err, ErrTimeout) || time.Since(start) != 4*time.Hour+10*time.Minute {
			t.Errorf("%d events in %v: %v", events, time.Since(start), err)
		}
	})
}

func TestConnectTimeoutWorksWithAnyTransport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			<-t.Context().Done()
			return nil, io.EOF
		}}
		start := time.Now()
		_, err := post(t.Context(),
			mustClient(t, WithHTTPClient(&http.Client{Transport: stuck}), WithConnectTimeout(time.Minute)))
		if !errors.Is(err, ErrTimeout) || !mentions(err, "WithConnectTimeout") ||
			time.Since(start).Round(time.Minute) != 3*time.Minute {
			t.Errorf("after %v: %v", time.Since(start), err)
		}
	})
}

func TestCancellationKeepsItsCause(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(io.ErrClosedPipe)
	if _, err := post(ctx, mustClient(t, transport(silent).option())); !errors.Is(err, context.Canceled) ||
		!errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestTheHTTPClientsLimitsAreRetriedOnlyWhileConnecting(t *testing.T) {
	// mute connects to a server that reads everything, and answers with start alone.
	mute := func(start string) func() (net.Conn, error) {
		return func() (net.Conn, error) {
			near, far := net.Pipe()
			go func() {
				if _, err := far.Read(make([]byte, 4096)); err == nil && start != "" {
					_, _ = io.WriteString(far, start)
				}
				_, _ = io.Copy(io.Discard, far)
			}()
			return near, nil
		}
	}
	slow := func() (net.Conn, error) { return nil, &net.OpError{Op: "dial", Err: context.DeadlineExceeded} }
	for name, tc := range map[string]struct {
		scheme        string
		dial          func() (net.Conn, error)
		whole, header time.Duration
		attempts      int
	}{
		"Timeout":               {"http", mute(""), time.Minute, 0, 1},
		"Timeout in the body":   {"http", mute("HTTP/1.1 200 OK\r\n\r\n{"), time.Minute, 0, 1},
		"ResponseHeaderTimeout": {"http", mute(""), 0, time.Minute, 1},
		"TLSHandshakeTimeout":   {"https", mute(""), 0, 0, 3},
		"the dialer's Timeout":  {"http", slow, 0, 0, 3},
	} {
		synctest.Test(t, func(t *testing.T) {
			var attempts atomic.Int32
			client := &http.Client{Timeout: tc.whole, Transport: &http.Transport{
				ResponseHeaderTimeout: tc.header, TLSHandshakeTimeout: time.Second,
				DialContext: func(context.Context, string, string) (net.Conn, error) {
					attempts.Add(1)
					return tc.dial()
				},
			}}
			_, err := post(t.Context(), mustClient(t, WithHTTPClient(client), WithBaseURL(tc.scheme+"://127.0.0.1:1")))
			if timeout, ok := errors.AsType[net.Error](err); !ok || !timeout.Timeout() || int(attempts.Load()) != tc.attempts {
				t.Errorf("%s: %d attempts: %v", name, attempts.Load(), err)
			}
		})
	}
}

func TestWithoutConventionsOnlyWhatIsSafeIsRepeated(t *testing.T) {
	refused := failing(&net.OpError{Op: "dial", Err: errors.New("refused")})
	for _, tc := range []struct {
		method, idempotencyKey string
		server                 transport
		attempts               int
	}{
		{"POST", "", always(409, ""), 1},
		{"POST", "", always(500, ""), 1},
		{"PATCH", "", always(503, "", "X-Should-Retry", "true"), 1},
		{"POST", "", failing(io.EOF), 1},
		{"POST", "", breaksAfter("{"), 1},
		{"POST", "", always(429, ""), 3},
		{"POST", "", refused, 3},
		{"POST", "k1", always(500, ""), 3},
		{"GET", "", always(409, ""), 1},
		{"GET", "", always(500, ""), 3},
		{"PUT", "", failing(io.EOF), 3},
		{"QUERY", "", always(503, ""), 3},
	} {
		synctest.Test(t, func(t *testing.T) {
			attempts := 0
			counting := transport(func(r *http.Request) (*http.Response, error) {
				attempts++
				return tc.server(r)
			})
			opts := []Option{counting.option(), WithHeader("Idempotency-Key", tc.idempotencyKey)}
			c, _ := newClient(&apiFacts{server: "http://127.0.0.1:1"}, opts)
			if err := callEmpty(t.Context(), c, &operation{method: tc.method}, nil); err == nil || attempts != tc.attempts {
				t.Errorf("%s: %d attempts: %v", tc.method, attempts, err)
			}
		})
	}
}

func TestWaitInWords(t *testing.T) {
	for message, want := range map[string]time.Duration{
		"Too fast. Please retry in 12.5s.":                       12500 * time.Millisecond,
		"Limit 30000, Used 29000. Please try again in 20ms. See": 20 * time.Millisecond,
		"Please try again in 7m12.3s. Need more?":                7*time.Minute + 12300*time.Millisecond,
		"Please retry after 6 seconds. Go to":                    6 * time.Second,
		"Please wait 45 second(s) before retrying":               45 * time.Second,
		"Try again in about 1 hour and 30 minutes":               90 * time.Minute,
		"Please wait and try again in 2 s":                       2 * time.Second,
		"Try again in 9999999 days, 9999999 days":                forever,
		"Try again in a moment, or with 5 tokens":                0,
		"Retry after 3 more requests":                            0,
		"Try again in -5s":                                       0,
	} {
		if got := waitInWords(message); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}
