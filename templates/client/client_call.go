package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"
)

const (
	mediaJSON        = "application/json"
	mediaEventStream = "text/event-stream"
	byteOrderMark    = "\xef\xbb\xbf"
)

// callJSON makes a call whose reply is one JSON value. If check is not nil and
// finds fault with the result, both are returned.
func callJSON[T any](ctx context.Context, c *Client, op *operation, opts []Option, parse func([]byte) (T, error), check func(T) error) (T, error) {
	var result T
	x, err := c.send(ctx, op, opts, cmp.Or(op.resultMedia, mediaJSON))
	if err != nil {
		return result, err
	}
	defer x.buffer.release()

	data := bytes.TrimPrefix(x.buffer.data, []byte(byteOrderMark))
	if x.status == http.StatusNoContent || slices.Contains(op.bodiless, x.status) {
		data = []byte("null")
	}
	parsed, err := parse(data)
	if err != nil {
		err = replyFault(fmt.Sprintf("is not the JSON expected (%v)", err))
	} else if result = parsed; check != nil {
		err = check(result)
	}
	// What has passed its check is spared a second pass.
	if (err != nil || check == nil) && isErrorReply(data) && !op.declared.include(data) {
		var none T
		return none, x.annotate(parseAPIError(data))
	}
	if fault, ok := errors.AsType[replyFault](err); ok {
		err = unexpectedReply(string(fault), data)
	}
	return result, x.annotate(err)
}

// callEmpty makes a call that has no result.
func callEmpty(ctx context.Context, c *Client, op *operation, opts []Option) error {
	_, err := callJSON(ctx, c, op, opts, func([]byte) (struct{}, error) { return struct{}{}, nil }, nil)
	return err
}

// callStream makes a call whose reply is an event stream.
func callStream[E any](ctx context.Context, c *Client, op *operation, opts []Option, parse func([]byte) (E, error)) (*EventStream[E], error) {
	x, err := c.send(ctx, op, opts, mediaEventStream)
	if err != nil {
		return nil, err
	}
	source := &httpEvents{exchange: x, reader: sseReader{source: x, sizeLimit: x.client.settings().sizeLimit}, text: op.textEvents}
	return &EventStream[E]{origin: x.replyOrigin, source: source, parse: parse, declared: op.declared}, nil
}

// jsonTarget is a pointer to a T that decodes itself.
type jsonTarget[T any] interface {
	*T
	json.Unmarshaler
}

// parseByPointer decodes a struct.
func parseByPointer[T any, P jsonTarget[T]](data []byte) (*T, error) {
	value := new(T)
	return value, P(value).UnmarshalJSON(data)
}

// parseByValue decodes a type that is neither a struct nor a union.
func parseByValue[T any](data []byte) (T, error) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err
}

// parseText takes an event's data as it is.
func parseText[T ~string](data []byte) (T, error) { return T(data), nil }

// send makes attempts until one succeeds or no retry is due. It has read the
// whole body, unless it was asked for an event stream.
func (c *Client) send(ctx context.Context, op *operation, opts []Option, accept string) (*exchange, error) {
	c, err := c.with(opts)
	if err != nil {
		return nil, err
	}
	payload, err := op.payload()
	if err != nil {
		return nil, err
	}
	s := c.settings()
	for attempt := 0; ; attempt++ {
		x := startExchange(ctx, c)
		err := x.run(op, payload, accept)
		if s.replyHeader != nil {
			*s.replyHeader = x.header
		}
		if s.logger != nil {
			s.logger.LogAttrs(ctx, slog.LevelDebug, "request",
				slog.String("call", op.describe(s)), slog.Int("attempt", attempt+1), slog.Int("status", x.status),
				slog.String("request_id", s.redact(requestID(x.header))), slog.Duration("elapsed", time.Since(x.started)))
		}
		if err == nil {
			return x, nil
		}

		wait, retry := retryDelay(ctx, err, attempt)
		if _, reported := errors.AsType[*APIError](err); !reported {
			err = fmt.Errorf("%s: %w", op.describe(s), err)
		}
		err = x.annotate(err)
		if !retry || attempt >= s.maxRetries {
			return nil, err
		}
		if s.logger != nil {
			s.logger.LogAttrs(ctx, slog.LevelWarn, "retrying",
				slog.String("call", op.describe(s)), slog.Duration("wait", wait), slog.String("error", err.Error()))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, fmt.Errorf("%w while waiting to retry: %w", contextError(ctx), err)
		}
	}
}
