//go:build respgen

package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/respgen/respgen/gen"
)

// Codex stops a turn on a WebSocket with this message. It reads on to the end of that
// response, and may continue from it.
const (
	interruptTag     = "response.interrupt"
	maxInterruptSize = 4 << 10
)

var errInterrupted = errors.New("the client interrupted the response")

// parseInterrupt returns the id of the response that a message interrupts, if it is of that kind.
func parseInterrupt(message []byte) (responseID string, ok bool) {
	if len(message) > maxInterruptSize || !bytes.Contains(message, []byte(interruptTag)) {
		return "", false
	}
	members, _ := gen.MembersOf(json.RawMessage(message)) // a malformed message is refused in its turn
	return stringIn(members["response_id"]), stringIn(members["type"]) == interruptTag
}

// interrupt stops the backend, if it is still making the response that has this id.
func (e *Emitter) interrupt(id string) {
	_ = e.do(func() error {
		current := &e.response
		if e.mode == forwarding {
			current, _ = e.relay.folded.Response()
		}
		if e.sent == 0 || current.ID != id || e.relay.folded.Done() || e.response.IncompleteDetails != nil {
			return nil
		}
		return errInterrupted
	})
}

// finishInterrupted ends a response as incomplete, with only the items that have ended.
func (e *Emitter) finishInterrupted() error {
	details := &gen.IncompleteDetails{Reason: "interrupted"}
	if e.mode == writing {
		e.open, e.response.IncompleteDetails = nil, details
		return e.complete()
	}
	result, _ := e.relay.folded.Response()
	result.Status, result.IncompleteDetails = gen.ResponseStatusIncomplete, details
	result.Output = slices.DeleteFunc(slices.Clone(result.Output), func(item gen.Item) bool {
		return item == nil || !e.relay.ended[item.GetID()] || gen.ItemStatus(item.GetStatus()) == gen.ItemStatusInProgress
	})
	e.keepForwarded(result)
	return e.emit(eventFor(result, e.nextRelayedNumber()))
}
