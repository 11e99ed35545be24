//go:build respgen

package server

import (
	"sync"
	"time"
)

// heartbeatInterval is the longest silence on a stream. Load balancers cut a
// connection that is idle for long, as one is while a model thinks.
const heartbeatInterval = 14 * time.Second

// A heartbeat calls a function whenever it has not been delayed for the interval.
type heartbeat struct {
	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

func (h *heartbeat) start(beat func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer = time.AfterFunc(heartbeatInterval, func() {
		h.delay()
		beat()
	})
}

func (h *heartbeat) delay() { h.next(heartbeatInterval) }

// next sets the time until the next beat.
func (h *heartbeat) next(wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.stopped {
		h.timer.Reset(wait)
	}
}

// stop does not wait for a beat that has begun.
func (h *heartbeat) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopped = true
	h.timer.Stop()
}
