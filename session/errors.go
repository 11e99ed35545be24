package session

import (
	"errors"
	"fmt"

	"github.com/respgen/respgen/session/internal/exchange"
)

// The failures to test for with [errors.Is], besides those of the client.
var (
	// ErrIncomplete means that a response was cut short or cancelled on the server.
	ErrIncomplete = errors.New("the response is incomplete")
	// ErrRefused means that the model refused to answer.
	ErrRefused = errors.New("the model refused")
	// ErrContextOverflow means that the conversation is too long for the model. It is
	// still intact, and [Session.Compact] can shorten it.
	ErrContextOverflow = exchange.ErrOverflow
	// ErrStepLimit means that the model was still calling tools at the limit that
	// [WithMaxSteps] sets.
	ErrStepLimit = errors.New("the step limit was reached")
	// ErrSchema means that the answer to [Ask] does not follow the schema.
	ErrSchema = errors.New("the answer does not follow the schema")
	// ErrSettled means that there is no unfinished turn to continue.
	ErrSettled = errors.New("there is no turn to continue")
	// ErrUnsettled means that a turn has to be finished first.
	ErrUnsettled = errors.New("the turn is not finished")
)

// ErrDefer is for an approval to return when the decision has to wait. The turn ends
// with no error and the call in [Reply.Pending], and [Session.Continue] asks again.
var ErrDefer = errors.New("the approval is deferred")

// TurnError is the error of every turn that fails.
type TurnError struct {
	// Err is the cause.
	Err error
	// Reply is what arrived before the failure. It is never nil.
	Reply *Reply
	// Kept says whether the input is in the transcript, as it is once it has led to
	// a call. If so, finish the turn with [Session.Continue]; if not, send it again.
	Kept bool
}

// Error gives the cause, and says if the input was kept.
func (e *TurnError) Error() string {
	if e.Kept {
		return fmt.Sprintf("session: %v (the input was kept; Continue finishes the turn)", e.Err)
	}
	return fmt.Sprintf("session: %v", e.Err)
}

// Unwrap returns the cause.
func (e *TurnError) Unwrap() error { return e.Err }

// whileDoing says what an error, if there is one, got in the way of.
func whileDoing(what string, err error) error {
	if err != nil {
		return fmt.Errorf("session: %s: %w", what, err)
	}
	return nil
}
