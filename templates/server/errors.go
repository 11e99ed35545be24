//go:build respgen

package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/respgen/respgen/gen"
)

var (
	errClientGone  = fmt.Errorf("the client is gone: %w", context.Canceled)
	errUnsupported = problem(http.StatusNotFound, "unsupported_operation", "",
		"This server does not implement that operation of the API.")
)

// problem returns an error for the client.
func problem(status int, code, param, format string, args ...any) *gen.APIError {
	return &gen.APIError{StatusCode: status, Code: code, Param: param, Message: fmt.Sprintf(format, args...)}
}

// unavailable returns an error that asks the client to try again shortly.
func unavailable(code, message string) *gen.APIError {
	return &gen.APIError{StatusCode: http.StatusServiceUnavailable, Code: code, Message: message, RetryAfter: time.Second}
}

// guard calls a backend, and turns its panic into an error.
func guard(backend func() error) (err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case http.ErrAbortHandler:
			err = http.ErrAbortHandler
		default:
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return backend()
}

// disclose returns what the client may know of err, with a status, a type, a code
// and a message. What it withholds, it logs.
func (s *service) disclose(ctx context.Context, err error) *gen.APIError {
	var failure gen.APIError
	if public, ok := errors.AsType[*gen.APIError](err); ok && public != nil {
		failure = *public
	} else {
		failure.Message = "The server failed to make a response."
		if ctx.Err() == nil {
			s.Logger.ErrorContext(ctx, "response failed", "error", err)
		}
	}
	if failure.StatusCode < 400 || failure.StatusCode > 599 {
		failure.StatusCode = statusOfType(failure.Type)
	}
	failure.Type = cmp.Or(failure.Type, typeOfStatus(failure.StatusCode))
	failure.Code = cmp.Or(failure.Code, failure.Type)
	failure.Message = cmp.Or(failure.Message, http.StatusText(failure.StatusCode))
	return &failure
}

func statusOfType(kind string) int {
	switch kind {
	case "invalid_request", "invalid_request_error":
		return http.StatusBadRequest
	case "not_found":
		return http.StatusNotFound
	case "too_many_requests":
		return http.StatusTooManyRequests
	}
	return http.StatusInternalServerError
}

func typeOfStatus(status int) string {
	switch {
	case status == http.StatusNotFound:
		return "not_found"
	case status == http.StatusTooManyRequests:
		return "too_many_requests"
	case status < http.StatusInternalServerError:
		return "invalid_request"
	}
	return "server_error"
}

func errorPayload(failure *gen.APIError) gen.ErrorPayload {
	return gen.ErrorPayload{Type: failure.Type, Code: failure.Code, Message: failure.Message, Param: failure.Param}
}

// errorEvent returns the event for a failure. It has the status where that stands in
// for an HTTP error, as on a WebSocket.
func errorEvent(failure *gen.APIError, sequence int, withStatus bool) *gen.ErrorEvent {
	event := &gen.ErrorEvent{SequenceNumber: sequence, Error: errorPayload(failure)}
	event.Error.Headers = errorHeaders(failure)
	if withStatus {
		event.Status = &failure.StatusCode
	}
	return event
}

// envelope returns another server's error event with whatever it lacks of the tag,
// status and error.code that a WebSocket requires. It keeps all other members.
func envelope(event gen.Event, failure *gen.APIError) (gen.Event, error) {
	return edit(event, gen.UnmarshalEvent, func(members gen.Extra) {
		details, _ := gen.MembersOf(errorPayload(failure)) // it holds only text
		stated, _ := gen.MembersOf(members["error"])       // if it is not an object, failure has its text
		maps.Copy(details, stated)
		details["code"] = jsonOf(failure.Code)
		members["error"], _ = json.Marshal(details) // each member has been through a codec
		members["type"], members["status"] = jsonOf("error"), jsonOf(failure.StatusCode)
	})
}

// errorBody returns the body of an HTTP error. One that an upstream server sent
// goes on whole, if it has the protocol's shape.
func errorBody(failure *gen.APIError) []byte {
	var body struct {
		Error gen.ErrorPayload `json:"error"`
	}
	if json.Unmarshal(failure.Body, &body) == nil && body.Error.Message == failure.Message {
		return failure.Body
	}
	body.Error = errorPayload(failure)
	data, _ := json.Marshal(body) // it holds only text
	return data
}

// errorHeaders returns the headers that go with an error, or nil.
func errorHeaders(failure *gen.APIError) map[string]string {
	headers := map[string]string{}
	if failure.RetryAfter > 0 {
		headers["retry-after"] = strconv.Itoa(int(math.Ceil(failure.RetryAfter.Seconds())))
	}
	if failure.RequestID != "" {
		headers["x-request-id"] = failure.RequestID
	}
	if len(headers) == 0 {
		return nil
	}
	return headers
}
