package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"sync/atomic"
	"time"
)

// afterErrorWait is how long a server gets to follow an error event with more.
const afterErrorWait = 2 * time.Second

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
	origin      replyOrigin
	source      EventSource
	parse       func([]byte) (E, error)
	declared    lookalikes
	observation *callObservation
	closed      atomic.Bool
	failure     error // what an error event said
	err         error // why reading stopped; io.EOF at a clean end
}

// Events yields the remaining events as they arrive. A failure, which may follow
// the event that reported it, is yielded last. Leaving the loop early leaves the
// stream open.
func (s *EventStream[E]) Events() iter.Seq2[E, error] {
	return yieldEvents(func() (E, error) {
		event, data, err := s.next()
		switch {
		case err == nil && s.failure == nil && isErrorJSON(data) && !s.declared.include(data):
			s.failure = s.origin.annotate(parseAPIError(data))
			s.expectEnd()
		case err != nil && s.failure != nil:
			err = s.failure
		}
		if err != nil {
			s.observation.finish(nil, err)
		}
		return event, err
	})
}

// Close frees the connection. It may be called more than once, and while another
// goroutine is reading.
func (s *EventStream[E]) Close() error {
	defer s.observation.finish(nil, errStreamClosed)
	return s.closeSource(false)
}

// Header returns the headers of the HTTP reply, or nil if there was none.
func (s *EventStream[E]) Header() http.Header { return s.origin.header }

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
	if source, ok := s.source.(*httpEvents); ok {
		source.reader.release()
	}
}

func (s *EventStream[E]) closeSource(finished bool) error {
	if s.closed.Swap(true) {
		return nil
	}
	return s.source.Close(finished)
}

// expectEnd keeps a server that has reported an error from holding the stream
// open. It reports whether the source allows that.
func (s *EventStream[E]) expectEnd() bool {
	source, ok := s.source.(*httpEvents)
	if ok {
		source.exchange.watch.hurry(afterErrorWait)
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

// httpEvents is the EventSource of an HTTP reply.
type httpEvents struct {
	exchange *exchange
	reader   sseReader
	text     bool // whether white space in the data counts
	begun    bool
	document []byte
}

func (h *httpEvents) Next() ([]byte, error) {
	x := h.exchange
	for x.ctx.Err() == nil {
		event, err := h.reader.next()
		if err != nil {
			return nil, h.ending(err)
		}
		data := bytes.TrimSpace(event.data)
		switch {
		case len(data) == 0 && !h.text:
			continue
		case string(data) == "[DONE]":
			return nil, io.EOF
		case event.isError && !isErrorJSON(data):
			return nil, parseAPIError(data)
		case event.cut && !isJSON(data):
			if isEnd(h.reader.err) {
				return nil, fmt.Errorf("%w: %w", ErrTruncated, io.ErrUnexpectedEOF)
			}
			continue
		}
		if h.text {
			data = event.data
		}
		h.begun = true
		x.watch.saw(data)
		return data, nil
	}
	return nil, x.interruption()
}

// ending explains the error that ended the body.
func (h *httpEvents) ending(err error) error {
	if errors.Is(err, ErrTooLarge) || h.exchange.ctx.Err() != nil {
		return err
	}
	stray := h.reader.stray
	if !h.begun && isEnd(err) {
		h.document = stray
	}
	if report, ok := bytes.CutPrefix(stray, []byte("error:")); ok || isErrorJSON(stray) {
		return parseAPIError(report)
	}
	switch {
	case !isEnd(err):
		return fmt.Errorf("%w: %w", ErrTruncated, err)
	case len(bytes.TrimSpace(h.document)) > 0:
		return unexpectedReply("is not an event stream", stray)
	}
	return io.EOF
}

func (h *httpEvents) Close(finished bool) error {
	if finished && h.reader.err == nil {
		h.exchange.drain()
	}
	h.exchange.close()
	return nil
}

// isHeartbeat recognises the events that only keep a connection alive.
func isHeartbeat(data []byte) bool {
	const longest = 128
	if len(data) > longest {
		return false
	}
	switch jsonText(jsonMembers(data)["type"]) {
	case "keepalive", "keep_alive", "ping", "heartbeat":
		return true
	}
	return false
}
