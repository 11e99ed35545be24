//go:build respgen

package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"
)

// An eventStream writes server-sent events.
type eventStream struct {
	call   *call
	cancel context.CancelCauseFunc // stops the backend
	out    *outbox                 // once the stream has begun
}

// send queues an event, after waiting for room.
func (s *eventStream) send(tag string, data []byte) error {
	if s.out == nil {
		s.begin()
	}
	return s.out.put(func(pending []byte) []byte {
		if tag != "" && !strings.ContainsAny(tag, "\r\n") {
			pending = append(append(append(pending, "event: "...), tag...), '\n')
		}
		return append(append(append(pending, "data: "...), data...), "\n\n"...)
	})
}

func (s *eventStream) sendDone() {
	_ = s.send("", []byte("[DONE]")) // the response is over either way
}

func (s *eventStream) begin() {
	header := s.call.w.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("Cache-Control", "no-cache")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	s.out = newOutbox(s.flush, s.cancel)
}

func (s *eventStream) close() {
	if s.out != nil {
		s.out.close()
	}
}

func (s *eventStream) flush(batch []byte, last bool) error {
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
