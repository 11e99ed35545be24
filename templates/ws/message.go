//go:build respgen

package ws

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"strings"

	"github.com/respgen/respgen/gen"
)

// The tags of the events that report a failure.
const (
	errorTag  = "error"
	failedTag = "response.failed"
)

// createMessage returns the message that starts a turn: the request with its tag,
// and without the members that only HTTP has. It works on the JSON, as those can
// also come from Extra or be nulls that the request was decoded with.
func createMessage(req *gen.Request) ([]byte, error) {
	if req == nil {
		return nil, errors.New("the request is nil")
	}
	body, err := req.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("encoding the request: %w", err)
	}
	const opening = `{"type":"response.create"`
	message := append(make([]byte, 0, len(opening)+len(body)), opening...)
	dec := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, err = dec.ReadToken()
	for err == nil && dec.PeekKind() == '"' {
		var name, value jsontext.Value
		if name, err = dec.ReadValue(); err != nil {
			break
		}
		end := int(dec.InputOffset())
		name = body[end-len(name) : end] // the decoder's own copy lasts only until its next call
		value, err = dec.ReadValue()
		switch string(name) {
		case `"background"`:
			if value.Kind() == 't' {
				return nil, errors.New("a background response cannot be created over a WebSocket; use the client")
			}
		case `"type"`, `"stream"`, `"stream_options"`:
		default:
			message = append(append(message, ','), name...)
			message = append(append(message, ':'), value...)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("encoding the request: %w", err)
	}
	return append(message, '}'), nil
}

// isFiller reports whether a message is not an event at all. A server that shares
// its code with event streams may end each response with their marker.
func isFiller(message []byte) bool {
	message = bytes.TrimSpace(message)
	return len(message) == 0 || string(message) == "[DONE]"
}

// isAside reports whether a message that came between turns leaves the socket fit
// for another, as a heartbeat or a notice of rate limits does. An error or part of
// a response does not.
func isAside(message []byte) bool {
	tag := tagOf(message)
	return tag != "" && tag != errorTag && !strings.HasPrefix(tag, "response.")
}

// tagOf returns the type of an event, or "" if it has none.
func tagOf(message []byte) string {
	event, err := gen.UnmarshalEvent(message)
	if err != nil || event == nil {
		return ""
	}
	return event.GetType()
}
