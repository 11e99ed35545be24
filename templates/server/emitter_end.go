//go:build respgen

package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/respgen/respgen/gen"
)

// finish ends the response once the backend has returned err. Its results are
// those of [turn.run].
func (e *Emitter) finish(err error) (*gen.Response, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !errors.Is(err, http.ErrAbortHandler) {
		err = cmp.Or(context.Cause(e.ctx), err) // which says more than the backend's "context canceled"
	}
	err, e.err = cmp.Or(e.err, err), errEnded
	switch {
	case errors.Is(err, errInterrupted):
		return nil, e.finishInterrupted()
	case e.mode == forwarding:
		return e.finishRelay(err)
	case err == nil:
		if err = e.complete(); err == nil {
			return &e.response, nil
		}
	}
	partial := e.response
	if e.open != nil {
		if item, err := e.open.item(gen.ItemStatusInProgress); err == nil {
			partial.Output = append(partial.Output, item)
		}
	}
	return nil, e.fail(err, partial, e.sent)
}

// complete ends a response that the backend has written. It is stored before the
// client hears of its end, as the next request may come at once.
func (e *Emitter) complete() error {
	if err := e.start(); err != nil {
		return err
	}
	if err := e.endItem(); err != nil {
		return err
	}
	r := &e.response
	if r.IncompleteDetails != nil {
		r.Status = gen.ResponseStatusIncomplete
	} else {
		r.Status, r.CompletedAt = gen.ResponseStatusCompleted, new(now())
	}
	r.Store = new(true) // as the stored copy says
	r.Store = new(e.keep(r))
	return e.emit(eventFor(r, e.sent))
}

// keep remembers a finished response, and reports whether it is stored.
func (e *Emitter) keep(r *gen.Response) bool {
	if e.job != nil {
		return true // the job stores it, after its events
	}
	return e.talk.keep(e.ctx, r)
}

// fail ends a stream with an error event, numbered sequence, and response.failed.
// If no stream has begun, it returns err for the transport to send.
func (e *Emitter) fail(err error, partial gen.Response, sequence int) error {
	if errors.Is(err, errCancelled) {
		partial.Status = gen.ResponseStatusCancelled
		return e.emit(eventFor(&partial, sequence))
	}
	if e.sink == nil || errors.Is(err, http.ErrAbortHandler) || e.sent == 0 && e.sink.withdraw() {
		return err
	}
	tooLateForStatus := e.sent == 0 // a heartbeat has begun the reply
	if e.announce() != nil {
		return nil // the client is gone
	}
	failure, sequence := e.call.disclose(e.ctx, err), max(sequence, e.sent)
	if e.emit(errorEvent(failure, sequence, e.call.onSocket() || tooLateForStatus)) != nil {
		return nil
	}
	return e.sendFailed(failure, partial, sequence+1)
}

func (e *Emitter) sendFailed(failure *gen.APIError, partial gen.Response, sequence int) error {
	markFailed(&partial, failure)
	if e.emit(eventFor(&partial, sequence)) != nil && e.ctx.Err() == nil {
		return http.ErrAbortHandler // the response cannot be encoded
	}
	return nil
}

func markFailed(r *gen.Response, failure *gen.APIError) {
	r.Status, r.Store = gen.ResponseStatusFailed, new(false)
	r.CompletedAt, r.IncompleteDetails = nil, nil
	r.Error = &gen.ResponseError{Code: failure.Code, Message: failure.Message}
}

// eventFor returns the event that reports a response's status.
func eventFor(r *gen.Response, sequence int) gen.Event {
	switch r.Status {
	case gen.ResponseStatusQueued:
		return &gen.ResponseQueuedEvent{SequenceNumber: sequence, Response: *r}
	case gen.ResponseStatusInProgress:
		return &gen.ResponseInProgressEvent{SequenceNumber: sequence, Response: *r}
	case gen.ResponseStatusIncomplete:
		return &gen.ResponseIncompleteEvent{SequenceNumber: sequence, Response: *r}
	case gen.ResponseStatusFailed, gen.ResponseStatusCancelled:
		return &gen.ResponseFailedEvent{SequenceNumber: sequence, Response: *r}
	default:
		return &gen.ResponseCompletedEvent{SequenceNumber: sequence, Response: *r}
	}
}
