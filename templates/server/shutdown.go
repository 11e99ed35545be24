//go:build respgen

package server

import (
	"context"
	"sync"
	"time"
)

// cleanupTime is how long cancelled work gets to tell its client and the store.
const cleanupTime = 2 * time.Second

var errShuttingDown = unavailable("server_shutting_down", "The server is shutting down.")

// Shutdown lets the turns in flight finish, whether over HTTP, on a WebSocket or in
// the background, and closes each WebSocket once it is idle. New requests get 503.
// If ctx ends first, Shutdown cancels what is left, gives that up to two seconds to
// end, and returns the context's error.
//
// Call it beside [net/http.Server.Shutdown], which closes the listeners but knows
// nothing of WebSockets and background responses.
func (h *Handler) Shutdown(ctx context.Context) error {
	w := h.service.work
	w.close()
	select {
	case <-w.finished:
		return nil
	case <-ctx.Done():
	}
	w.abort()
	select {
	case <-w.finished:
	case <-time.After(cleanupTime):
	}
	return ctx.Err()
}

// work counts the calls and background responses that a shutdown waits for.
type work struct {
	closing  chan struct{} // closed when the shutdown begins
	finished chan struct{} // closed when nothing is left after that
	aborted  context.Context
	abort    context.CancelFunc

	mu     sync.Mutex
	active int
	closed bool
}

func newWork() *work {
	// The handler itself counts as active until it is closed.
	w := &work{closing: make(chan struct{}), finished: make(chan struct{}), active: 1}
	w.aborted, w.abort = context.WithCancel(context.Background())
	return w
}

// admit counts one more, unless the shutdown has begun. Call follow next.
func (w *work) admit() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.active++
	}
	return !w.closed
}

// follow returns a context for admitted work, which ends when a shutdown runs out
// of time, and the function to call when the work is over.
func (w *work) follow(parent context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(parent)
	stop := context.AfterFunc(w.aborted, func() { cancel(errShuttingDown) })
	return ctx, func() {
		stop()
		cancel(nil)
		w.leave()
	}
}

func (w *work) leave() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.active--; w.active == 0 {
		close(w.finished)
	}
}

func (w *work) close() {
	w.mu.Lock()
	wasClosed := w.closed
	w.closed = true
	w.mu.Unlock()
	if !wasClosed {
		close(w.closing)
		w.leave()
	}
}

func (w *work) isClosing() bool {
	select {
	case <-w.closing:
		return true
	default:
		return false
	}
}
