//go:build respgen

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// An eventStream writes server-sent events. A goroutine of its own does the
// writing, so that no event waits for another, and yet those that come in a burst
// share a system call.
type eventStream struct {
	call   *call
	cancel context.CancelCauseFunc // stops the backend

	writer  sync.WaitGroup
	mu      sync.Mutex
	changed sync.Cond // has its lock once the stream has begun
	pending []byte
	closed  bool
	err     error
}

// send queues an event, after waiting for room.
func (s *eventStream) send(tag string, data []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed.L == nil {
		s.begin()
	}
	for len(s.pending) >= chunkSize && s.err == nil {
		s.changed.Wait()
	}
	if s.err != nil {
		return s.err
	}
	if tag != "" && !strings.ContainsAny(tag, "\r\n") {
		s.pending = append(append(append(s.pending, "event: "...), tag...), '\n')
	}
	s.pending = append(append(append(s.pending, "data: "...), data...), "\n\n"...)
	s.changed.Broadcast()
	return nil
}

func (s *eventStream) sendDone() {
	_ = s.send("", []byte("[DONE]")) // the response is over either way
}

func (s *eventStream) begin() {
	header := s.call.w.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("Cache-Control", "no-cache")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	s.changed.L = &s.mu
	s.writer.Go(s.run)
}

// close returns once all that was queued has been written, or cannot be.
func (s *eventStream) close() {
	s.mu.Lock()
	s.closed = true
	s.changed.Broadcast()
	s.mu.Unlock()
	s.writer.Wait()
}

func (s *eventStream) run() {
	var batch []byte
	for last := false; !last; {
		batch, last = s.take(batch)
		if err := s.flush(batch, last); err != nil {
			err = fmt.Errorf("%w: %w", errClientGone, err)
			s.cancel(err)
			s.mu.Lock()
			s.err = err
			s.changed.Broadcast()
			s.mu.Unlock()
			return
		}
	}
}

// take waits for something to write, and gives spare in exchange.
func (s *eventStream) take(spare []byte) (batch []byte, last bool) {
	if cap(spare) > 2*chunkSize {
		spare = nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.pending) == 0 && !s.closed {
		s.changed.Wait()
	}
	batch, s.pending = s.pending, spare[:0]
	s.changed.Broadcast()
	return batch, s.closed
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
