//go:build respgen

package gen

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"

	"github.com/respgen/respgen/gen/internal/upgrade"
)

// upgradeAttempt is an upgrade.Attempt, whose comments say what its methods do.
type upgradeAttempt struct {
	exchange *exchange
	conn     *upgradedConn
}

// run starts the turn. If that fails, it closes the exchange.
func (a *upgradeAttempt) run(turn upgrade.Turn) error {
	x := a.exchange
	x.watch.beginWait()
	err := turn.Start(x.ctx, a)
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

func (a *upgradeAttempt) RoundTrip(req *http.Request) (*http.Response, error) {
	x := a.exchange
	x.watch.endWait()
	defer x.watch.beginWait()
	resp, err := x.roundTrip(&operation{method: http.MethodGet, path: upgradePath, header: req.Header}, nil, mediaJSON)
	if err != nil {
		return nil, err
	}
	x.header = resp.Header
	if resp.StatusCode != http.StatusSwitchingProtocols {
		return nil, a.refusedHandshake(resp)
	}
	raw, ok := resp.Body.(io.ReadWriteCloser)
	if !ok {
		_ = resp.Body.Close()
		return nil, &APIError{
			Message: "the HTTP client's transport cannot upgrade connections, as the bodies that it returns are not writable",
		}
	}
	a.conn = &upgradedConn{ReadWriteCloser: raw, client: x.client, header: resp.Header}
	a.conn.watch.Store(&x.watch)
	resp.Body, resp.Request = a.conn, req
	return resp, nil
}

func (a *upgradeAttempt) refusedHandshake(resp *http.Response) *APIError {
	x := a.exchange
	x.takeReply(resp)
	refusal := x.refusal()
	if x.status < http.StatusMultipleChoices {
		refusal.Code, refusal.Message = CodeUnexpectedReply, "the reply does not switch protocols"
		refusal.quotes = len(refusal.Body) > 0
	}
	return refusal
}

func (a *upgradeAttempt) Reuse(earlier upgrade.Attempt) bool {
	opener, ok := earlier.(*upgradeAttempt)
	if !ok || opener.conn == nil {
		return false
	}
	x, conn := a.exchange, opener.conn
	now, then := x.client.settings(), conn.client.settings()
	if !sameHandshake(now, then) {
		return false
	}
	if now.key != then.key { // the token has been renewed, but the server may echo the old one
		renewed := *now
		renewed.credential.earlierKey = then.key
		x.client = &Client{settings: func() *settings { return &renewed }}
	}
	a.conn, x.header = conn, conn.header.Clone()
	conn.watch.Store(&x.watch)
	return true
}

// sameHandshake reports whether two settings would open the same connection. Tokens
// from one source count as the same.
func sameHandshake(a, b *settings) bool {
	if a.baseURL != b.baseURL || a.httpOriginal != b.httpOriginal || a.auth != b.auth {
		return false
	}
	if a.credential.source != b.credential.source || a.credential.source == nil && a.key != b.key {
		return false
	}
	keyless := authScheme{kind: authNone}
	return maps.EqualFunc(a.headerWith(keyless), b.headerWith(keyless), slices.Equal) &&
		len(a.header) == len(b.header) // WithHeader may have withdrawn the key
}

func (a *upgradeAttempt) SizeLimit() int { return a.exchange.client.settings().sizeLimit }

func (a *upgradeAttempt) Refusal(event []byte) error {
	if !isErrorJSON(event) {
		return nil
	}
	refusal := parseAPIError(event)
	refusal.Header = http.Header{}
	maps.Copy(refusal.Header, a.exchange.header)
	maps.Copy(refusal.Header, statedHeader(rawMember(event, "headers")))
	return refusal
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
