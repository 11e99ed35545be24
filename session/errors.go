package session

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// The failures to test for with [errors.Is], besides those of the client.
var (
	// ErrIncomplete means that a response was cut short or cancelled on the server.
	ErrIncomplete = errors.New("the response is incomplete")
	// ErrRefused means that the model refused to answer.
	ErrRefused = errors.New("the model refused")
	// ErrContextOverflow means that the conversation is too long for the model. It is
	// still intact, and [Session.Compact] can shorten it.
	ErrContextOverflow = errors.New("the conversation does not fit the model's context")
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

// mentions reports whether a server's error has any of the lower-case phrases in
// it. Providers share no codes, so their words are all that there is to go by.
func mentions(e *gen.APIError, phrases ...string) bool {
	text := strings.ToLower(e.Type + " " + e.Code + " " + e.Param + " " + e.Message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// reported returns the error that a server reported, or nil. A reply that is merely
// garbled is not one: its message quotes whatever the model said.
func reported(err error) *gen.APIError {
	e, ok := errors.AsType[*gen.APIError](err)
	if !ok || e.Code == gen.CodeUnexpectedReply {
		return nil
	}
	return e
}

var overflowPhrases = []string{
	"context_length", "context length", "context_window", "context window", "context_size", "context size", "context limit",
	"prompt is too long", "input is too long", "messages is too long", "reduce the length of the messages",
	"maximum prompt length", "maximum model length", "model token limit", "range of input length",
	"input token count", "prompt token count", "input tokens exceed", "too many tokens", "too_many_prompt_tokens",
}

// markOverflow adds [ErrContextOverflow] to an error that reports one.
func markOverflow(err error) error {
	if e := reported(err); e != nil && e.StatusCode != http.StatusTooManyRequests && mentions(e, overflowPhrases...) {
		return fmt.Errorf("%w: %w", ErrContextOverflow, err)
	}
	return err
}

// rejection returns the server's error if it objects to the request, so that
// another form of the request may do better. Otherwise it returns nil.
func rejection(err error) *gen.APIError {
	e := reported(err)
	if e == nil || errors.Is(err, ErrContextOverflow) {
		return nil
	}
	switch e.StatusCode {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusGone, http.StatusUnprocessableEntity:
		return e
	}
	inStream := e.StatusCode < http.StatusMultipleChoices
	if inStream && mentions(e, "invalid_", "not_found") || mentions(e, "previous_response", "previous response") {
		return e
	}
	return nil
}
