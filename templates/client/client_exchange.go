package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// errorBodyRead and errorBodyWait bound the reading of a failure's body.
	errorBodyRead = 1 << 20
	errorBodyWait = 5 * time.Second
	// drainRead and drainWait bound what is spent on reaching the end of a
	// finished stream's body, without which HTTP/1 cannot reuse the connection.
	drainRead = 64 << 10
	drainWait = 50 * time.Millisecond
)

// exchange is one request and its reply. It reads the reply's body under the
// client's timeouts.
type exchange struct {
	replyOrigin
	started time.Time
	parent  context.Context
	ctx     context.Context
	cancel  context.CancelCauseFunc
	watch   watchdog
	buffer  *readBuffer // the whole body of a plain reply
	events  EventSource // the body of a stream

	body      io.ReadCloser
	hasBody   atomic.Bool // tells other goroutines that body is set
	closeBody sync.Once
	unhook    func() bool // stops watching the parent context; may be nil
	reusable  bool        // whether reading to the end would save the connection
}

func startExchange(parent context.Context, c *Client) *exchange {
	s := c.settings()
	x := &exchange{replyOrigin: replyOrigin{client: c}, started: time.Now(), parent: parent}
	x.watch.watched, x.watch.silence, x.watch.progress = x, s.receiveTimeout, s.progressTimeout
	x.ctx, x.cancel = context.WithCancelCause(parent)
	return x
}

// run sends the request. It leaves the exchange open only for an event stream.
func (x *exchange) run(call *apiCall) error {
	op := call.op
	if op.carrier != nil {
		return op.carrier.attempt(x)
	}
	s := x.client.settings()
	accept := cmp.Or(op.resultMedia, mediaJSON)
	if call.streams {
		accept = cmp.Or(op.linesMedia, mediaEventStream)
	}
	resp, err := x.roundTrip(op, &call.payload, accept) //nolint:bodyclose // dropBody closes it
	if err != nil {
		x.close()
		return err
	}
	x.takeReply(resp)

	succeeded := x.status >= http.StatusOK && x.status < http.StatusMultipleChoices
	if succeeded && call.streams {
		x.events = newHTTPEvents(x, op)
		return nil
	}
	defer x.close()
	if !succeeded {
		return x.refusal()
	}
	if resp.ContentLength > int64(s.sizeLimit) && op.method != http.MethodHead {
		return tooLarge("the reply", s.sizeLimit)
	}
	x.buffer = takeBuffer()
	if err := x.buffer.readAll(x, s.sizeLimit); err != nil {
		x.buffer.release()
		return err
	}
	return nil
}

func (x *exchange) roundTrip(op *operation, body *payload, accept string) (*http.Response, error) {
	s, ctx := x.client.settings(), x.ctx
	if x.ctx.Err() != nil {
		return nil, x.interruption()
	}
	if d := s.connectTimeout; d > 0 {
		timer := time.AfterFunc(forever, func() { x.abort(&timeoutError{"no connection", d, connectOption}) })
		defer timer.Stop()
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
			GetConn: func(string) { timer.Reset(d) },
			GotConn: func(httptrace.GotConnInfo) { timer.Stop() },
		})
	}
	req, err := op.httpRequest(ctx, s, body, accept)
	if err != nil {
		return nil, err
	}
	x.watch.beginWait()
	resp, err := s.do(req)
	x.watch.endWait()
	if err == nil {
		return resp, nil
	}
	if x.ctx.Err() != nil {
		return nil, x.interruption()
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err // the wrapper quotes the whole URL
	}
	return nil, err
}

// takeReply makes the exchange the owner of a reply and its body.
func (x *exchange) takeReply(resp *http.Response) {
	x.status, x.header, x.body = resp.StatusCode, resp.Header, resp.Body
	x.reusable = resp.ProtoMajor == 1 && !resp.Close
	x.hasBody.Store(true)
	if x.parent.Done() != nil {
		x.unhook = context.AfterFunc(x.parent, func() { x.abort(context.Cause(x.parent)) })
	}
	if x.ctx.Err() != nil { // it was aborted too early to close the body
		x.dropBody()
	}
}

// abort ends the exchange from any goroutine. It also closes the body, as not every
// transport ends a blocked Read when its context is done.
func (x *exchange) abort(cause error) {
	x.cancel(cause)
	x.dropBody()
}

// refusal reads the reply of a failed request.
func (x *exchange) refusal() *APIError {
	x.watch.hurry(errorBodyWait)
	// The status is the news, so whatever part of the body arrives will do.
	body, _ := io.ReadAll(io.LimitReader(x, errorBodyRead))
	apiErr := parseAPIError(body)
	apiErr.StatusCode, apiErr.Header = x.status, x.header
	if target, err := url.Parse(x.header.Get("Location")); err == nil && x.status/100 == 3 && *target != (url.URL{}) {
		target.User, target.RawQuery = nil, ""
		apiErr.Message = fmt.Sprintf("the server redirects to %s, and redirects are not followed; check the base URL", target)
	}
	return apiErr
}

// Read reads the reply's body.
func (x *exchange) Read(p []byte) (int, error) {
	x.watch.beginWait()
	n, err := x.body.Read(p)
	x.watch.endWait()
	if err != nil && x.ctx.Err() != nil {
		err = x.interruption()
	}
	return n, err
}

// interruption says why the exchange's context is done.
func (x *exchange) interruption() error {
	if timeout, ok := errors.AsType[*timeoutError](context.Cause(x.ctx)); ok {
		return timeout
	}
	if x.parent.Err() != nil {
		return contextError(x.parent)
	}
	return errStreamClosed
}

// contextError matches both a context's error and its cause.
func contextError(ctx context.Context) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if errors.Is(cause, err) {
		return cause
	}
	return fmt.Errorf("%w: %w", err, cause)
}

// drain reads to the end of a body that has nothing more to say.
func (x *exchange) drain() {
	if x.reusable {
		x.watch.hurry(drainWait)
		_, _ = io.CopyN(io.Discard, x, drainRead) // failing costs only the connection
	}
}

// close frees the connection and the timer. It may interrupt a Read.
func (x *exchange) close() {
	if x.unhook != nil {
		x.unhook()
	}
	x.watch.stop()
	x.abort(nil)
}

func (x *exchange) dropBody() {
	if x.hasBody.Load() {
		x.closeBody.Do(func() { _ = x.body.Close() })
	}
}
