//go:build respgen

package server

import (
	"context"
	"encoding/json/jsontext"
	"net/http"
	"sync"

	"github.com/respgen/respgen/gen"
)

// An eventLog holds the events of a running job, each at the index of its sequence
// number. The terminal event is not among them: it is made from the final response.
type eventLog struct {
	sizeLimit int

	mu      sync.Mutex
	events  []loggedEvent
	size    int
	result  *gen.Response // once the job has ended
	changed chan struct{} // closed at the next change, if anybody waits for one
}

type loggedEvent struct {
	tag  string
	data []byte
}

func (l *eventLog) send(tag string, data []byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.size += len(data); l.size > l.sizeLimit && tag != "error" { // which will say just that
		return problem(http.StatusInternalServerError, "output_too_large", "", "The events are over %d bytes.", l.sizeLimit)
	}
	l.events = append(l.events, loggedEvent{tag, data})
	l.notify()
	return nil
}

func (*eventLog) withdraw() bool { return false }

func (l *eventLog) end(result *gen.Response) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.result = result
	l.notify()
}

func (l *eventLog) notify() {
	if l.changed != nil {
		close(l.changed)
		l.changed = nil
	}
}

// from returns the events from a sequence number on, and the result if no more will
// come. Otherwise the channel is closed when there is news.
func (l *eventLog) from(first int) (events []loggedEvent, result *gen.Response, changed <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.changed == nil {
		l.changed = make(chan struct{})
	}
	return l.events[min(first, len(l.events)):], l.result, l.changed
}

// follow sends the events from a sequence number on, until the job has ended.
func (l *eventLog) follow(ctx context.Context, to sink, first int) error {
	resumed := resumedStream{to: to, first: first}
	for {
		events, result, changed := l.from(resumed.next)
		for _, event := range events {
			if err := resumed.pass(event); err != nil {
				return err
			}
		}
		if result != nil {
			return resumed.finish(result)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// A resumedStream is given all the events of a response, and sends those that its
// client has not had.
type resumedStream struct {
	to    sink
	first int // the sequence number of the first that the client wants
	next  int // that of the next to be passed
}

func (s *resumedStream) pass(event loggedEvent) error {
	if s.next++; s.next <= s.first {
		return nil
	}
	return s.to.send(event.tag, event.data)
}

func (s *resumedStream) passEvent(event gen.Event) error {
	data, err := event.MarshalJSON()
	if err != nil {
		return err
	}
	return s.pass(loggedEvent{event.GetType(), data})
}

func (s *resumedStream) finish(result *gen.Response) error {
	return s.passEvent(eventFor(result, s.next))
}

// followStored is [eventLog.follow] for a job that has ended, or runs in another process.
func (c *call) followStored(ctx context.Context, id string, to sink, first int) error {
	resumed := resumedStream{to: to, first: first}
	share := c.budget.newClaim()
	defer share.release()
	for page := 0; ; {
		// The summary comes first: if it says that the job has ended, all pages are there.
		head, response, err := c.loadResponse(ctx, id, share)
		if err != nil {
			return err
		}
		if page, err = c.readPages(ctx, id, page, resumed.passEvent); err != nil {
			return err
		}
		switch {
		case page < head.Job.Pages:
			return problem(http.StatusNotFound, "response_not_found", "", "The events of %.100q are no longer stored.", id)
		case !isRunning(response.Status):
			return resumed.finish(response)
		case c.work.isClosing():
			return errShuttingDown
		case !sleep(ctx, syncInterval):
			return context.Cause(ctx)
		}
	}
}

// outputSoFar returns what the events of a job that has not ended add up to.
func (c *call) outputSoFar(ctx context.Context, id string) (gen.Items, error) {
	folded := gen.Accumulator{SizeLimit: c.OutputLimit}
	if j := c.findJob(id); j != nil {
		events, _, _ := j.log.from(0)
		for _, event := range events {
			if err := visitEvent(event.data, folded.Add); err != nil {
				return nil, err
			}
		}
	} else if _, err := c.readPages(ctx, id, 0, folded.Add); err != nil {
		return nil, err
	}
	partial, _ := folded.Response() // the error says that it has not ended
	return append(gen.Items{}, partial.Output...), nil
}

// maxPagesAtOnce is the most pages in one load. A long job has thousands.
const maxPagesAtOnce = 64

// readPages visits the events in the stored pages from a number on, and returns that of
// the first page that is not there. Often that is the very next, so it begins with one.
func (c *call) readPages(ctx context.Context, id string, page int, visit func(gen.Event) error) (int, error) {
	for count := 1; ; count = min(2*count, maxPagesAtOnce) {
		keys := make([]string, count)
		for i := range keys {
			keys[i] = c.pageKey(id, page+i)
		}
		values, err := c.loadAll(ctx, keys)
		if err != nil {
			return page, err
		}
		for _, value := range values {
			if value == nil {
				return page, nil
			}
			if err := visitPage(value, visit); err != nil {
				return page, err
			}
			page++
		}
	}
}

func visitPage(page []byte, visit func(gen.Event) error) error {
	var events []jsontext.Value
	if err := decodeRecord(page, &events); err != nil {
		return err
	}
	for _, data := range events {
		if err := visitEvent(data, visit); err != nil {
			return err
		}
	}
	return nil
}

func visitEvent(data []byte, visit func(gen.Event) error) error {
	event, err := gen.UnmarshalEvent(data)
	if err != nil {
		return err
	}
	return visit(event)
}
