//go:build respgen

package server

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// freeBytes is the part of each request that is not counted. It is about what a
	// connection takes anyway, and it means that small requests never wait.
	freeBytes = 64 << 10
	// objectCost is roughly what a decoded JSON object takes besides its text.
	objectCost = 128
)

var errBusy = unavailable("server_busy", "The server is working on too much input at once.")

// A budget shares out [Options.InFlightLimit].
//
// A request learns its size in steps: its body, then its history. Requests that
// each hold a part could wait for one another for ever, so one at a time may run
// outside the limit. That one never waits.
type budget struct {
	limit    int
	patience time.Duration

	mu      sync.Mutex
	used    int
	outside *claim
	waiting []*waiter // in order of arrival
}

// A claim is one request's share of the budget. One goroutine uses it at a time.
type claim struct {
	budget *budget
	size   int // all that has been asked for
	held   int // how much of budget.used is this claim's
}

type waiter struct {
	claim   *claim
	granted chan struct{}
}

func (b *budget) newClaim() *claim { return &claim{budget: b} }

// add waits until the request may hold size more bytes.
func (c *claim) add(ctx context.Context, size int) error {
	if c.size += size; c.size <= freeBytes {
		return nil
	}
	b := c.budget
	b.mu.Lock()
	if b.grant(c) {
		b.mu.Unlock()
		return nil
	}
	w := &waiter{claim: c, granted: make(chan struct{})}
	b.waiting = append(b.waiting, w)
	b.mu.Unlock()

	var err error
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-time.After(b.patience):
		err = errBusy
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = slices.DeleteFunc(b.waiting, func(other *waiter) bool { return other == w })
	return err
}

// addDecoding waits until the request may decode data, whose bytes it has added.
func (c *claim) addDecoding(ctx context.Context, data []byte) error {
	return c.add(ctx, objectCost*bytes.Count(data, []byte("{")))
}

// release gives back all that the claim holds.
func (c *claim) release() { c.subtract(c.size) }

// subtract gives back bytes that the request no longer holds.
func (c *claim) subtract(size int) {
	wasFree := c.size <= freeBytes
	if c.size -= size; wasFree {
		return
	}
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	counted := max(c.size-freeBytes, 0)
	kept := min(c.held, counted)
	if b.outside == c && b.used+counted <= b.limit {
		b.outside, kept = nil, counted // it fits now, and leaves its place to another
	}
	b.used += kept - c.held
	c.held = kept
	var still []*waiter
	for _, w := range b.waiting {
		if b.grant(w.claim) {
			close(w.granted)
		} else {
			still = append(still, w)
		}
	}
	b.waiting = still
}

// handOver returns a claim on the same bytes, for work that outlives the request.
func (c *claim) handOver() *claim {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	heir := new(*c)
	if b.outside == c {
		b.outside = heir
	}
	c.size, c.held = 0, 0
	return heir
}

// grant gives a claim all that it has asked for, if it can.
func (b *budget) grant(c *claim) bool {
	more := c.size - freeBytes - c.held
	switch {
	case b.outside == c:
	case b.used+more <= b.limit:
		b.used += more
		c.held += more
	case b.outside == nil:
		b.outside = c
		b.used -= c.held
		c.held = 0
	default:
		return false
	}
	return true
}
