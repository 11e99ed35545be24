//go:build respgen

package server

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/respgen/respgen/gen"
)

const (
	// syncInterval is how often a job stores its new events and looks for a request to
	// cancel it, and how often another process looks for those events.
	syncInterval = 250 * time.Millisecond
	// stopTime is how long a cancelled job waits for its backend to return.
	stopTime = time.Second
	// leaseTime is how long a job may go without a sign of life before it counts as lost.
	leaseTime = 30 * time.Second
)

var (
	errCancelled   = errors.New("the response was cancelled")
	errNoEnding    = errors.New("a background response stopped without a terminal event")
	errTooManyJobs = unavailable("too_many_background_responses", "The server is running too many background responses.")
)

// jobs holds the background responses that run in this process.
type jobs struct {
	limit int

	mu      sync.Mutex
	running map[string]*job // by the key of the response's summary, which names the caller
}

func (all *jobs) add(j *job) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.running) >= all.limit {
		return false
	}
	all.running[j.key] = j
	return true
}

func (all *jobs) remove(j *job) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.running, j.key)
}

func (c *call) findJob(id string) *job {
	c.jobs.mu.Lock()
	defer c.jobs.mu.Unlock()
	return c.jobs.running[c.key(summaryKind, id)]
}

// A job is a response that runs in the background. Other processes see it through the
// store: its summary, its pages of events, and a value that asks it to stop.
type job struct {
	call    *call
	talk    *conversation
	key     string
	opening gen.Response // as it was announced
	cancel  context.CancelCauseFunc
	log     eventLog
	ending  *gen.Response // that of the terminal event, which is held back until it is stored

	// These belong to the goroutine that supervises the job.
	pages       int           // in the store
	savedEvents int           // in those pages
	unsaved     []loggedEvent // of the next page
	aliveUntil  time.Time
}

// respondInBackground starts a job, and answers with its opening state or its events.
func (c *call) respondInBackground(t *turn, streams bool) error {
	j, err := c.startJob(t)
	switch {
	case err != nil:
		return err
	case streams:
		return c.stream(func(ctx context.Context, events *eventStream) error { return j.log.follow(ctx, events, 0) })
	}
	return c.reply(j.opening)
}

func (c *call) startJob(t *turn) (*job, error) {
	if !c.work.admit() {
		return nil, errShuttingDown
	}
	lasting := context.WithoutCancel(c.r.Context())
	ctx, end := c.work.follow(lasting)
	ctx, cancel := context.WithCancelCause(ctx)
	j := &job{call: c, talk: t.talk, cancel: cancel, log: eventLog{sizeLimit: c.OutputLimit}}
	out, respond := t.begin(ctx, &j.log)
	out.job, out.response.Background = j, true
	j.opening, j.key = out.response, c.key(summaryKind, out.response.ID)
	j.opening.Metadata = maps.Clone(j.opening.Metadata) // the backend may add to the emitter's

	if err := j.register(c.r.Context(), out); err != nil {
		end()
		return nil, err
	}
	share := t.talk.share.handOver()
	go func() {
		defer end()
		defer share.release()
		j.supervise(lasting, out, respond)
	}()
	return j, nil
}

// register takes a place among the running jobs, and makes the response known.
func (j *job) register(ctx context.Context, out *Emitter) error {
	if !j.call.jobs.add(j) {
		return errTooManyJobs
	}
	j.aliveUntil = time.Now().Add(leaseTime)
	err := cmp.Or(out.announce(), j.talk.save(ctx, &j.opening, &jobState{AliveUntil: j.aliveUntil}))
	if err != nil {
		j.call.jobs.remove(j)
	}
	return err
}

// supervise runs the backend, keeps the store up to date, and records the end.
func (j *job) supervise(ctx context.Context, out *Emitter, respond func() error) {
	var backendErr error
	returned := make(chan struct{})
	go func() {
		defer close(returned)
		backendErr = respond()
	}()
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	var overdue <-chan time.Time
	for cancelled := out.ctx.Done(); ; {
		select {
		case <-ticker.C:
			j.sync(out.ctx)
		case <-cancelled:
			cancelled, overdue = nil, time.After(stopTime)
		case <-returned:
			result := j.record(ctx, out, backendErr)
			j.call.jobs.remove(j)
			j.log.end(result)
			return
		case <-overdue:
			// The response ends without its backend, which keeps its place for as long as it runs.
			j.log.end(j.record(ctx, out, nil))
			<-returned
			j.call.jobs.remove(j)
			return
		}
	}
}

// sync exchanges news with other processes. What fails is logged, and tried again next time.
func (j *job) sync(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	c := j.call
	if stop, _ := c.load(ctx, c.key(stopKind, j.opening.ID)); stop != nil {
		j.cancel(errCancelled)
		return
	}
	_ = j.saveEvents(ctx)
	if time.Until(j.aliveUntil) < leaseTime*2/3 {
		renewed := time.Now().Add(leaseTime)
		head, err := encodeSummary(j.talk.summary(len("[]"), &jobState{AliveUntil: renewed}), j.opening)
		if err == nil && c.save(ctx, Entry{j.key, head}) == nil {
			j.aliveUntil = renewed
		}
	}
}

// saveEvents stores the events that are not in a page yet.
func (j *job) saveEvents(ctx context.Context) error {
	// A save that failed may have arrived and been read, so its page must not change.
	if err := j.savePage(ctx); err != nil {
		return err
	}
	j.unsaved, _, _ = j.log.from(j.savedEvents)
	return j.savePage(ctx)
}

// savePage stores the unsaved events, as a JSON array.
func (j *job) savePage(ctx context.Context) error {
	events := j.unsaved
	if len(events) == 0 {
		return nil
	}
	values := make([]jsontext.Value, len(events))
	for i, event := range events {
		values[i] = event.data
	}
	page, err := jsonv2.Marshal(values, lenientJSON)
	if err != nil {
		return err
	}
	if err := j.call.save(ctx, Entry{j.call.pageKey(j.opening.ID, j.pages), page}); err != nil {
		return err
	}
	j.pages++
	j.savedEvents += len(events)
	j.unsaved = nil
	return nil
}

// record ends the response, stores it however it has ended, and returns it.
func (j *job) record(ctx context.Context, out *Emitter, backendErr error) *gen.Response {
	result, err := out.finish(backendErr)
	result = cmp.Or(result, j.ending)
	if result == nil || isRunning(result.Status) {
		result = new(j.opening)
		markFailed(result, j.call.disclose(ctx, cmp.Or(err, errNoEnding)))
	}
	result.Store, result.Background = new(true), true

	// Unless it is stored, the result may never be seen, so this is worth a few attempts.
	for wait := syncInterval; ; wait *= 2 {
		if j.saveEvents(ctx) == nil && j.talk.save(ctx, result, &jobState{Pages: j.pages}) == nil {
			return result
		}
		if wait > leaseTime/4 || !sleep(j.call.work.aborted, wait) {
			result.Store = new(false)
			return result
		}
	}
}

func isRunning(status gen.ResponseStatus) bool {
	return status == gen.ResponseStatusQueued || status == gen.ResponseStatusInProgress
}

// emitToJob is [Emitter.emit] for a background response. Its events are numbered from
// zero whatever an upstream server said, so that a stream can be resumed by number.
func (e *Emitter) emitToJob(event gen.Event) (err error) {
	if _, response, terminal := withOwnResponse(event); terminal {
		e.job.ending = response
		return nil
	}
	if event.GetSequenceNumber() != e.sent {
		event, err = edit(event, gen.UnmarshalEvent, func(members gen.Extra) { members["sequence_number"] = jsonOf(e.sent) })
		if err != nil {
			return err
		}
	}
	return e.send(event)
}

// sleep reports whether the time has passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
