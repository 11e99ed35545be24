//go:build respgen

package gen

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// NewUpgradedStream returns a response that arrives over a connection upgraded
// from HTTP. It is how a transport such as package ws shares the client's URL,
// credentials, timeouts, retries, size limit and logger.
//
// Each attempt calls start, which sends the request and returns once the server
// has begun to answer, or its context is done. An error from start is retried as
// that of an HTTP request would be.
func NewUpgradedStream(ctx context.Context, client *Client, start func(context.Context, *UpgradeAttempt) (UpgradedTurn, error), opts ...Option) (*Stream, error) {
	client, err := client.with(opts)
	if err != nil {
		return nil, err
	}
	// An HTTP client with a Timeout cannot upgrade, so attempts are timed here.
	var untimed []Option
	timeout := client.settings().httpClient.Timeout
	if timeout > 0 {
		untimed = append(untimed, func(s *settings) error {
			s.httpClient.Timeout = 0
			return nil
		})
	}
	var source *upgradedEvents
	op := &operation{method: http.MethodGet, path: upgradePath, carry: func(x *exchange) error {
		attempt := &UpgradeAttempt{exchange: x}
		err := attempt.run(start, timeout)
		source = &upgradedEvents{exchange: x, turn: attempt.turn}
		x.events = source
		return err
	}}
	stream, err := foldStream(callStream(ctx, client, op, untimed, UnmarshalEvent))
	if err != nil {
		return nil, err
	}
	source.stream = stream
	context.AfterFunc(source.exchange.ctx, func() { source.end(nil) })
	return source.stream, nil
}

const (
	upgradePath = "/responses"
	// failedWait is how long a server gets to follow an error with response.failed.
	// Some never do, and no end of a body says so, hence it is short.
	failedWait = 500 * time.Millisecond
)

// UpgradedTurn is one response on an upgraded connection.
type UpgradedTurn interface {
	// Next returns the JSON of one event. The error for one that is over the size
	// limit is [ErrTooLarge].
	Next() ([]byte, error)
	// End is called once, with the response of the terminal event or else with
	// nil. With nil, the call may come from any goroutine, and must make a blocked
	// Next return.
	End(final *Response)
}

// UpgradeAttempt is one attempt of [NewUpgradedStream]. Its methods are for the
// start function that it was given to.
type UpgradeAttempt struct {
	exchange *exchange
	conn     *upgradedConn
	turn     UpgradedTurn
}

// RoundTrip makes a handshake. It sends the headers of req with the client's own
// to the client's URL, and ignores the rest of req. Any reply but 101 Switching
// Protocols is an [*APIError]; the body of that one is an [io.ReadWriteCloser].
func (a *UpgradeAttempt) RoundTrip(req *http.Request) (*http.Response, error) {
	x := a.exchange
	x.watch.endWait()
	defer x.watch.beginWait()
	resp, err := x.roundTrip(&operation{method: http.MethodGet, path: upgradePath, header: req.Header}, nil, mediaJSON)
	if err != nil {
		return nil, err
	}
	x.header = resp.Header
	if resp.StatusCode != http.StatusSwitchingProtocols {
		x.status, x.body = resp.StatusCode, resp.Body
		x.unhook = context.AfterFunc(x.ctx, x.dropBody)
		refusal := x.refusal()
		if x.status < http.StatusMultipleChoices {
			refusal.Code, refusal.Message, refusal.quotes = CodeUnexpectedReply, "the reply does not switch protocols", len(refusal.Body) > 0
		}
		return nil, refusal
	}
	raw, ok := resp.Body.(io.ReadWriteCloser)
	if !ok {
		_ = resp.Body.Close()
		return nil, &APIError{Message: "the HTTP client's transport cannot upgrade connections, as the bodies that it returns are not writable"}
	}
	a.conn = &upgradedConn{ReadWriteCloser: raw, client: x.client, header: resp.Header}
	a.conn.watch.Store(&x.watch)
	resp.Body, resp.Request = a.conn, req
	return resp, nil
}

// Reuse takes over the connection that an earlier attempt opened, and reports
// whether it could. It cannot if the two differ in URL, key, headers or HTTP
// client.
func (a *UpgradeAttempt) Reuse(earlier *UpgradeAttempt) bool {
	x, conn := a.exchange, earlier.conn
	if conn == nil {
		return false
	}
	if s, t := x.client.settings(), conn.client.settings(); s.baseURL != t.baseURL || s.httpOriginal != t.httpOriginal ||
		!maps.EqualFunc(s.header, t.header, slices.Equal) {
		return false
	}
	a.conn, x.header = conn, conn.header.Clone()
	conn.watch.Store(&x.watch)
	return true
}

// SizeLimit returns the most bytes to accept in one event.
func (a *UpgradeAttempt) SizeLimit() int { return a.exchange.client.settings().sizeLimit }

// Refusal returns the error that an event reports, or nil. If start returns that
// error, it is treated as an HTTP reply with the status and headers that the
// event states.
func (a *UpgradeAttempt) Refusal(event []byte) *APIError {
	if !isErrorJSON(event) {
		return nil
	}
	refusal := parseAPIError(event)
	refusal.Header = http.Header{}
	maps.Copy(refusal.Header, a.exchange.header)
	maps.Copy(refusal.Header, statedHeader(jsonMembers(event)))
	return refusal
}

func (a *UpgradeAttempt) run(start func(context.Context, *UpgradeAttempt) (UpgradedTurn, error), timeout time.Duration) (err error) {
	x := a.exchange
	if timeout > 0 {
		timer := time.AfterFunc(timeout, func() { x.watch.cancel(&timeoutError{"no complete reply", timeout, "http.Client.Timeout"}) })
		context.AfterFunc(x.ctx, func() { timer.Stop() })
	}
	x.watch.beginWait()
	a.turn, err = start(x.ctx, a)
	x.watch.endWait()
	if err == nil {
		x.status = http.StatusOK
		return nil
	}
	defer x.close()
	if refusal, ok := errors.AsType[*APIError](err); ok {
		x.status = refusal.StatusCode
		if refusal.Header != nil {
			x.header = refusal.Header
		}
		return refusal
	}
	return upgradeFailure(x, err)
}

// upgradeFailure explains why an upgraded connection failed.
func upgradeFailure(x *exchange, err error) error {
	if x.ctx.Err() != nil {
		return x.interruption()
	}
	if errors.Is(err, ErrTooLarge) {
		return tooLarge("an event", x.client.settings().sizeLimit)
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return urlErr.Err // the wrapper quotes the URL that RoundTrip ignored
	}
	return err
}

// upgradedConn tells the watchdog of the attempt that is using it when bytes
// arrive, so that pings and slow messages do not count as silence.
type upgradedConn struct {
	io.ReadWriteCloser
	client *Client     // that opened it
	header http.Header // of the handshake's reply
	watch  atomic.Pointer[watchdog]
}

func (c *upgradedConn) Read(p []byte) (int, error) {
	n, err := c.ReadWriteCloser.Read(p)
	if n > 0 {
		c.watch.Load().restartWait()
	}
	return n, err
}

// upgradedEvents is the EventSource of a turn, read under the client's timeouts.
type upgradedEvents struct {
	exchange *exchange
	turn     UpgradedTurn
	stream   *Stream
	ended    sync.Once
}

func (u *upgradedEvents) Next() ([]byte, error) {
	x := u.exchange
	if x.ctx.Err() != nil {
		return nil, x.interruption()
	}
	if u.stream.folded.failure != nil {
		x.watch.hurry(failedWait)
	}
	x.watch.beginWait()
	data, err := u.turn.Next()
	x.watch.endWait()
	if err != nil {
		return nil, upgradeFailure(x, err)
	}
	x.watch.saw(data)
	return data, nil
}

func (u *upgradedEvents) Close(finished bool) error {
	var final *Response
	if finished && u.stream.folded.finished {
		final = u.stream.folded.latest
	}
	u.end(final)
	u.exchange.close()
	return nil
}

func (u *upgradedEvents) end(final *Response) { u.ended.Do(func() { u.turn.End(final) }) }
