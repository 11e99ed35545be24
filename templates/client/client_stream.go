package client

import (
	"context"
	"fmt"
	"io"
	"iter"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

var errStreamClosed = fmt.Errorf("the stream was closed before its end: %w", context.Canceled)

// EventSource supplies a stream with the JSON of its events.
type EventSource interface {
	// Next returns one event, or io.EOF after the last. The stream is done with
	// the bytes before it calls Next again.
	Next() ([]byte, error)
	// Close is called once. If finished is false, the stream was abandoned or
	// broke off: the call may then come from any goroutine, and must make a
	// blocked Next return.
	Close(finished bool) error
}

// EventStream is a reply that arrives as events of type E. One goroutine at a
// time may read it, and any may close it.
type EventStream[E any] struct {
	call        *apiCall // nil if the source is the caller's own
	parse       func([]byte) (E, error)
	observation *callObservation
	closed      atomic.Bool
	failure     error // what an error event said
	err         error // why reading stopped; io.EOF at a clean end

	// Only the reader changes these, when it sends the request again. It holds mu to
	// do so, as other goroutines do to read them.
	mu          sync.Mutex
	origin      replyOrigin
	source      EventSource // nil between two attempts
	cancelRetry context.CancelCauseFunc
}

// Events yields the remaining events as they arrive. A failure, which may follow
// the event that reported it, is yielded last. Leaving the loop early leaves the
// stream open.
func (s *EventStream[E]) Events() iter.Seq2[E, error] {
	return yieldEvents(func() (E, error) {
		event, data, err := s.next()
		switch {
		case err == nil && s.failure == nil:
			s.noteFailure(data)
		case err != nil && s.failure != nil:
			err = s.failure
		}
		if err != nil {
			s.observation.finish(nil, err)
		}
		return event, err
	})
}

// noteFailure keeps the error that an event reports, unless the operation declares
// such events.
func (s *EventStream[E]) noteFailure(data []byte) {
	op := s.call.op
	if op.frames != nil && mentionsError(data) {
		data = rawMember(data, "data")
	}
	if isErrorJSON(data) && !op.declared.include(data) {
		s.failure = s.origin.annotate(parseAPIError(data))
		s.expectEnd()
	}
}

// Close frees the connection. It may be called more than once, and while another
// goroutine is reading.
func (s *EventStream[E]) Close() error {
	defer s.observation.finish(nil, errStreamClosed)
	return s.closeSource(false)
}

// Header returns the headers of the HTTP reply, or nil if there was none.
func (s *EventStream[E]) Header() http.Header {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.origin.header
}

// yieldEvents ranges over next until it fails. The end is io.EOF itself, as a
// failure may wrap that.
func yieldEvents[E any](next func() (E, error)) iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		for {
			event, err := next()
			if isEnd(err) || !yield(event, err) || err != nil {
				return
			}
		}
	}
}

func isEnd(err error) bool { return err == io.EOF } //nolint:errorlint // a wrapped EOF is a broken connection

// next returns an event and its JSON, which is valid until the next call.
func (s *EventStream[E]) next() (event E, data []byte, err error) {
	if s.err != nil {
		return event, nil, s.err
	}
	if !s.closed.Load() {
		data, err = s.source.Next()
	}
	switch {
	case s.closed.Load():
		err = errStreamClosed
	case err == nil:
		parsed, parseErr := s.parse(data)
		if parseErr == nil {
			s.observation.noteEvent()
			return parsed, data, nil
		}
		err = unexpectedReply(fmt.Sprintf("has an event that is not the JSON expected (%v)", parseErr), data)
	}
	s.stop(s.origin.annotate(err), isEnd(err))
	return event, nil, s.err
}

// stop ends the reading. Only the reader may call it.
func (s *EventStream[E]) stop(err error, finished bool) {
	s.err = err
	_ = s.closeSource(finished) // the outcome is settled already
	releaseBuffer(s.source)
	if s.call != nil {
		s.call.payload.release()
	}
}

func releaseBuffer(source EventSource) {
	if events, ok := source.(*httpEvents); ok {
		events.reader.release()
	}
}

func (s *EventStream[E]) closeSource(finished bool) error {
	s.mu.Lock()
	wasClosed, source, cancelRetry := s.closed.Swap(true), s.source, s.cancelRetry
	s.mu.Unlock()
	if wasClosed {
		return nil
	}
	if cancelRetry != nil {
		defer cancelRetry(errStreamClosed)
	}
	if source == nil {
		return nil
	}
	return source.Close(finished)
}

// resend gives up the source after a failure, waits, and goes on with the reply to
// another attempt. Finished is for the old source's Close. Only the reader may call it.
func (s *EventStream[E]) resend(wait time.Duration, failure error, finished bool) error {
	old, open := s.swapSource(nil, s.origin)
	if !open {
		return errStreamClosed
	}
	_ = old.Close(finished) // it has failed already
	releaseBuffer(old)
	if err := s.call.pause(wait, failure); err != nil {
		return err
	}
	x, err := s.call.open()
	if err != nil {
		return err
	}
	if _, open := s.swapSource(x.events, x.replyOrigin); !open {
		_ = x.events.Close(false) // nobody waits for the outcome
		return errStreamClosed
	}
	return nil
}

// swapSource replaces the source and returns the old one, unless the stream is
// closed. From the first swap on, closing the stream also ends the call's context.
func (s *EventStream[E]) swapSource(source EventSource, origin replyOrigin) (old EventSource, open bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed.Load() {
		return nil, false
	}
	if s.cancelRetry == nil {
		s.call.ctx, s.cancelRetry = context.WithCancelCause(s.call.ctx)
	}
	old, s.source, s.origin = s.source, source, origin
	return old, true
}

// expectEnd keeps a server that has reported an error from holding the stream
// open. It reports whether the source allows that, as only the client's own do.
func (s *EventStream[E]) expectEnd() bool {
	source, ok := s.source.(interface{ expectEnd() })
	if ok {
		source.expectEnd()
	}
	return ok
}

// takeDocument returns, once, the body of a reply that was not an event stream.
func (s *EventStream[E]) takeDocument() (document []byte) {
	if source, ok := s.source.(*httpEvents); ok {
		document, source.document = source.document, nil
	}
	return document
}
