//go:build respgen

package server

import (
	"context"
	"fmt"
	"net"
	"sync"
)

// An outbox queues bytes for a client. A goroutine of its own does the writing, so
// that no event waits for another, and yet those that come in a burst share a
// system call.
type outbox struct {
	writer  sync.WaitGroup
	mu      sync.Mutex
	changed sync.Cond
	pending []byte
	closed  bool
	err     error
}

// newOutbox starts the goroutine. If flush fails, it calls cancel.
func newOutbox(flush func(batch []byte, last bool) error, cancel context.CancelCauseFunc) *outbox {
	o := new(outbox)
	o.changed.L = &o.mu
	o.writer.Go(func() {
		var batch []byte
		for last := false; !last; {
			batch, last = o.take(batch)
			if err := flush(batch, last); err != nil {
				err = fmt.Errorf("%w: %w", errClientGone, err)
				cancel(err)
				o.fail(err)
				return
			}
		}
	})
	return o
}

// put waits for room, and then lets add append to the queue.
func (o *outbox) put(add func(pending []byte) []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.pending) >= chunkSize && o.err == nil {
		o.changed.Wait()
	}
	switch {
	case o.err != nil:
		return o.err
	case o.closed:
		return net.ErrClosed
	}
	o.pending = add(o.pending)
	o.changed.Broadcast()
	return nil
}

// isEmpty reports whether nothing waits to be written, so that put would not wait.
func (o *outbox) isEmpty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.pending) == 0
}

// close returns once all that was queued has been written, or cannot be.
func (o *outbox) close() {
	o.mu.Lock()
	o.closed = true
	o.changed.Broadcast()
	o.mu.Unlock()
	o.writer.Wait()
}

func (o *outbox) fail(err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.err = err
	o.changed.Broadcast()
}

// take waits for something to write, and gives spare in exchange.
func (o *outbox) take(spare []byte) (batch []byte, last bool) {
	if cap(spare) > 2*chunkSize {
		spare = nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.pending) == 0 && !o.closed {
		o.changed.Wait()
	}
	batch, o.pending = o.pending, spare[:0]
	o.changed.Broadcast()
	return batch, o.closed
}
