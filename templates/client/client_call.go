package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

const (
	mediaJSON        = "application/json"
	mediaEventStream = "text/event-stream"
	byteOrderMark    = "\xef\xbb\xbf"
)

// callJSON makes a call whose reply is one JSON value. If check is not nil and
// finds fault with the result, both are returned.
func callJSON[T any](
	ctx context.Context, c *Client, op *operation, opts []Option, parse func([]byte) (T, error), check func(T) error,
) (result T, err error) {
	call, err := c.begin(ctx, op, opts, false)
	if err != nil {
		return result, err
	}
	found, err := receiveJSON(call, &result, parse, check)
	if found && call.observation != nil {
		call.observation.finish(result, err)
	} else {
		call.observation.finish(nil, err)
	}
	return result, err
}

// receiveJSON sends a call, and stores what its reply holds in result. It reports
// whether there was a result, which may come with an error.
func receiveJSON[T any](call *apiCall, result *T, parse func([]byte) (T, error), check func(T) error) (bool, error) {
	x, err := call.send()
	call.payload.release()
	if err != nil {
		return false, err
	}
	defer x.buffer.release()

	data := bytes.TrimPrefix(x.buffer.data, []byte(byteOrderMark))
	if x.status == http.StatusNoContent || call.op.method == http.MethodHead || slices.Contains(call.op.bodiless, x.status) {
		data = []byte("null")
	}
	parsed, err := parse(data)
	decoded := err == nil
	if !decoded {
		err = replyFault(fmt.Sprintf("is not the JSON expected (%v)", err))
	} else if check != nil {
		err = check(parsed)
	}
	// A result that has passed its check is no error, and need not be searched for one.
	if (err != nil || check == nil) && isErrorReply(data) && !call.op.declared.include(data) {
		return false, x.annotate(parseAPIError(data))
	}
	if fault, ok := errors.AsType[replyFault](err); ok {
		err = unexpectedReply(string(fault), data)
	}
	if decoded {
		*result = parsed
	}
	return decoded, x.annotate(err)
}

// callEmpty makes a call that has no result.
func callEmpty(ctx context.Context, c *Client, op *operation, opts []Option) error {
	_, err := callJSON(ctx, c, op, opts, func([]byte) (any, error) { return nil, nil }, nil)
	return err
}

// callStream makes a call whose reply is a stream.
func callStream[E any](
	ctx context.Context, c *Client, op *operation, opts []Option, parse func([]byte) (E, error),
) (*EventStream[E], error) {
	call, err := c.begin(ctx, op, opts, true)
	if err != nil {
		return nil, err
	}
	x, err := call.open()
	if err != nil {
		call.observation.finish(nil, err)
		return nil, err
	}
	call.observation.finishWith(call.ctx)
	return &EventStream[E]{
		call: call, origin: x.replyOrigin, source: x.events, parse: parse, observation: call.observation,
	}, nil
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
