//go:build respgen

package server

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/respgen/respgen/gen"
)

// finish ends the response once the backend has returned err. Its results are
// those of [call.respond].
func (e *Emitter) finish(err error) (*gen.Response, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	err, e.err = cmp.Or(e.err, err), errEnded
	switch {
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
	r.Store = new(e.talk.keep(e.ctx, r))
	if r.IncompleteDetails != nil {
		r.Status = gen.ResponseStatusIncomplete
	} else {
		r.Status, r.CompletedAt = gen.ResponseStatusCompleted, new(now())
	}
	return e.emit(eventFor(r, e.sent))
}

// fail ends a stream with an error event, numbered sequence, and response.failed.
// If no stream has begun, it returns err for the transport to send.
func (e *Emitter) fail(err error, partial gen.Response, sequence int) error {
	if e.sent == 0 || errors.Is(err, http.ErrAbortHandler) {
		return err
	}
	failure := e.call.disclose(e.ctx, err)
	if e.emit(e.call.errorEvent(failure, sequence)) != nil {
		return nil // the client is gone
	}
	return e.sendFailed(failure, partial, sequence+1)
}

func (e *Emitter) sendFailed(failure *gen.APIError, partial gen.Response, sequence int) error {
	partial.Status, partial.Store = gen.ResponseStatusFailed, new(false)
	partial.CompletedAt, partial.IncompleteDetails = nil, nil
	partial.Error = &gen.ResponseError{Code: failure.Code, Message: failure.Message}
	if e.emit(eventFor(&partial, sequence)) != nil && e.ctx.Err() == nil {
		return http.ErrAbortHandler // the response cannot be encoded
	}
	return nil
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
