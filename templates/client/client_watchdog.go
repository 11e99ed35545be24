package client

import (
	"fmt"
	"sync"
	"time"
)

const (
	forever       = 100 * 365 * 24 * time.Hour
	connectOption = "WithConnectTimeout"
)

// watchdog cancels an exchange that has waited too long for its server. Only
// time spent waiting counts, so a slow caller never trips it. Its timer is set
// again when it fires early, not each time that something arrives.
type watchdog struct {
	watched *exchange
	// progressed is set by the reader when an event arrives.
	progressed bool

	mu       sync.Mutex
	silence  time.Duration // the limit on one wait, or zero
	progress time.Duration // the limit on all waits since the last event, or zero
	stalled  time.Duration // the sum of those waits
	since    time.Time     // when the current wait began, or zero
	due      time.Time     // when the timer fires, or zero
	timer    *time.Timer
	stopped  bool
}

func (w *watchdog) beginWait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.progressed {
		w.progressed, w.stalled = false, 0
	}
	w.since = time.Now()
	if allowed, _ := w.allowance(); w.due.IsZero() || w.since.Add(allowed).Before(w.due) {
		w.arm(w.since, allowed)
	}
}

func (w *watchdog) endWait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.progress > 0 {
		w.stalled += time.Since(w.since)
	}
	w.since = time.Time{}
}

// restartWait ends the silence of the current wait, if there is one. Any
// goroutine may call it.
func (w *watchdog) restartWait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.since.IsZero() {
		now := time.Now()
		w.stalled += now.Sub(w.since)
		w.since = now
	}
}

// saw is how the reader says that an event has arrived.
func (w *watchdog) saw(event []byte) {
	if w.progress > 0 && !isHeartbeat(event) {
		w.progressed = true
	}
}

// hurry allows at most d more of waiting for the next event.
func (w *watchdog) hurry(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.progress == 0 || d < w.progress {
		w.progress, w.stalled = d, 0
	}
}

// allowance returns how long the current wait may last, and the limit that says
// so.
func (w *watchdog) allowance() (time.Duration, timeoutError) {
	left := w.progress - w.stalled
	switch {
	case w.progress > 0 && (w.silence == 0 || left < w.silence):
		return left, timeoutError{"no progress", w.progress, "WithProgressTimeout"}
	case w.silence > 0:
		return w.silence, timeoutError{"nothing received", w.silence, "WithReceiveTimeout"}
	}
	return forever, timeoutError{}
}

func (w *watchdog) arm(now time.Time, d time.Duration) {
	w.due = now.Add(d)
	switch {
	case w.stopped || d == forever:
	case w.timer == nil:
		w.timer = time.AfterFunc(d, w.inspect)
	default:
		w.timer.Reset(d)
	}
}

// inspect runs when the timer fires.
func (w *watchdog) inspect() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.due = time.Time{}
	if w.since.IsZero() {
		return
	}
	now := time.Now()
	allowed, timeout := w.allowance()
	if left := allowed - now.Sub(w.since); left > 0 {
		w.arm(now, left)
		return
	}
	go w.watched.abort(new(timeout)) // which may wait for a Read, and that for the lock
}

// stop ends the watch.
func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	if w.timer != nil {
		w.timer.Stop()
	}
}

// timeoutError is an [ErrTimeout] that names its option.
type timeoutError struct {
	what   string
	after  time.Duration
	option string
}

func (e *timeoutError) Error() string {
	return fmt.Sprintf("%v: %s for %v; %s sets the limit", ErrTimeout, e.what, e.after, e.option)
}

func (e *timeoutError) Unwrap() error { return ErrTimeout }

// Timeout is how the standard library's errors say the same.
func (e *timeoutError) Timeout() bool { return true }
