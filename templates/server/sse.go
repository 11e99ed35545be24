//go:build respgen

package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"
)

// An eventStream writes server-sent events. The reply begins with the first event
// or heartbeat; until then, it can still be an HTTP error.
type eventStream struct {
	call      *call
	cancel    context.CancelCauseFunc // stops whatever makes the events
	heartbeat heartbeat

	mu        sync.Mutex
	out       *outbox // once the reply has begun
	withdrawn bool    // the reply will be an HTTP error
}

// stream answers with the events that produce sends. If that fails before the reply
// has begun, stream returns its error.
func (c *call) stream(produce func(context.Context, *eventStream) error) error {
	ctx, cancel := context.WithCancelCause(c.r.Context())
	defer cancel(nil)
	s := &eventStream{call: c, cancel: cancel}
	s.heartbeat.start(s.sendComment)
	defer s.close()

	switch err := produce(ctx, s); {
	case err == nil:
	case errors.Is(err, http.ErrAbortHandler) || s.withdraw():
		return err
	default:
		data, _ := errorEvent(c.disclose(ctx, err), 0, true).MarshalJSON() // it holds only text
		_ = s.send("error", data)
	}
	_ = s.send("", []byte("[DONE]")) // the response is over either way
	return nil
}

// send queues an event, after waiting for room.
func (s *eventStream) send(tag string, data []byte) error {
	return s.put(func(pending []byte) []byte {
		if tag != "" && !strings.ContainsAny(tag, "\r\n") {
			pending = append(pending, "event: "...)
			pending = append(pending, tag...)
			pending = append(pending, '\n')
		}
		pending = append(pending, "data: "...)
		pending = append(pending, data...)
		return append(pending, "\n\n"...)
	})
}

func (s *eventStream) sendComment() {
	_ = s.put(func(pending []byte) []byte { return append(pending, ": heartbeat\n\n"...) }) // a failure cancels the stream
}

func (s *eventStream) put(add func(pending []byte) []byte) error {
	s.mu.Lock()
	if s.out == nil && !s.withdrawn {
		header := s.call.w.Header()
		header.Set("Content-Type", "text/event-stream")
		header.Set("Cache-Control", "no-cache")
		header.Set("X-Accel-Buffering", "no") // or nginx holds events back
		s.out = newOutbox(s.flush, s.cancel)
	}
	out := s.out
	s.mu.Unlock()
	if out == nil {
		return errEnded
	}
	return out.put(add)
}

func (s *eventStream) withdraw() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withdrawn = s.out == nil
	return s.withdrawn
}

func (s *eventStream) close() {
	s.heartbeat.stop()
	if !s.withdraw() {
		s.out.close()
	}
}

func (s *eventStream) flush(batch []byte, last bool) error {
	s.heartbeat.delay()
	if err := s.call.write(batch); err != nil {
		return err
	}
	control := http.NewResponseController(s.call.w)
	if err := control.Flush(); err != nil && !errors.Is(err, http.ErrNotSupported) {
		return err
	}
	if last {
		_ = control.SetWriteDeadline(time.Now().Add(s.call.StallTimeout)) // for the end of the body
	} else {
		_ = control.SetWriteDeadline(time.Time{}) // a silent backend is not a stalled client
	}
	return nil
}
