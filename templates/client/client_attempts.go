package client

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// apiCall is one call of a client's method, with all its attempts.
type apiCall struct {
	ctx         context.Context
	client      *Client // with the call's options
	op          *operation
	streams     bool // whether the reply is read as events
	payload     payload
	attempts    int
	observation *callObservation
}

// begin applies a call's options and tells its observers.
func (c *Client) begin(ctx context.Context, op *operation, opts []Option, streams bool) (*apiCall, error) {
	c, err := c.with(opts)
	if err != nil {
		return nil, err
	}
	if op.err != nil {
		return nil, op.err
	}
	call := &apiCall{ctx: ctx, client: c, op: op, streams: streams}
	if op.body != nil && op.carrier == nil {
		if err := call.payload.encode(op.body); err != nil {
			return nil, err
		}
	}
	call.observe()
	return call, nil
}

// open is send for a stream, which may come by a carrier.
func (c *apiCall) open() (*exchange, error) {
	if c.op.carrier != nil {
		return c.op.carrier.open(c)
	}
	return c.send()
}

// send makes attempts until one succeeds or no retry is due. It has read the
// whole body, unless the call is for a stream.
func (c *apiCall) send() (*exchange, error) {
	for {
		client, err := c.client.withToken(c.ctx, c.op)
		if err != nil {
			return nil, replyOrigin{client: c.client}.annotate(fmt.Errorf("%s: %w", c.describe(), err))
		}
		x, err := c.attempt(client)
		if err == nil {
			return x, nil
		}
		wait, allowed := c.retryDelay(err)
		retry := allowed && c.isWorthRetrying(err)
		if _, reported := errors.AsType[*APIError](err); !reported {
			err = fmt.Errorf("%s: %w", c.describe(), err)
		}
		err = x.annotate(err)
		if !retry {
			return nil, err
		}
		if err := c.pause(wait, err); err != nil {
			return nil, err
		}
	}
}

// attempt makes one request. It returns the exchange even if that failed.
func (c *apiCall) attempt(client *Client) (*exchange, error) {
	c.attempts++
	c.observation.countAttempt()
	x := startExchange(c.ctx, client)
	err := x.run(c)

	s := x.client.settings()
	if s.replyHeader != nil {
		*s.replyHeader = x.header
	}
	if s.logger != nil {
		s.logger.DebugContext(c.ctx, "request", "call", c.describe(), "attempt", c.attempts, "status", x.status,
			"request_id", s.redact(requestID(x.header)), "elapsed", time.Since(x.started))
	}
	return x, err
}

// pause waits before the attempt that follows a failure.
func (c *apiCall) pause(wait time.Duration, failure error) error {
	if logger := c.client.settings().logger; logger != nil {
		logger.WarnContext(c.ctx, "retrying", "call", c.describe(), "wait", wait, "error", failure.Error())
	}
	select {
	case <-time.After(wait):
		return nil
	case <-c.ctx.Done():
		return fmt.Errorf("%w while waiting to retry: %w", contextError(c.ctx), failure)
	}
}

// describe names the call in errors and logs.
func (c *apiCall) describe() string {
	return c.op.method + " " + c.client.settings().publicURL(c.op.path)
}
