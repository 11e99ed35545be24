//go:build respgen

package ws

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// The tags of the events that report a failure.
const (
	errorTag  = "error"
	failedTag = "response.failed"
)

// createMessage returns the message that starts a turn: the request with its tag,
// and without the members that only HTTP has.
func createMessage(req *gen.Request) ([]byte, error) {
	if req == nil {
		return nil, errors.New("the request is nil")
	}
	if req.Background != nil && *req.Background || string(req.Extra["background"]) == "true" {
		return nil, errors.New("a background response cannot be created over a WebSocket; use the client")
	}
	sent := *req
	for _, name := range []string{"type", "stream", "stream_options", "background"} {
		sent.Clear(name)
	}
	body, err := sent.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("encoding the request: %w", err)
	}
	opening := `{"type":"response.create",`
	if string(body) == "{}" {
		opening = strings.TrimSuffix(opening, ",")
	}
	return slices.Concat([]byte(opening), body[1:]), nil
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
