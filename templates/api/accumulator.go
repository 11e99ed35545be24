//go:build respgen

package gen

import "cmp"

// Accumulator folds a stream's events into a response. The zero value is ready
// for use, and it needs no client. It is not safe for concurrent use.
//
// It copes with skipped events, missing or meaningless indexes, ids that change,
// and a stream that starts in the middle. The terminal event's output wins, but
// an item that was streamed whole is kept even if that leaves it out. Without such
// output each item's done event wins, and then the deltas.
//
// It never changes an event, but the responses that it returns share memory with
// the events.
type Accumulator struct {
	// SizeLimit is the most bytes of output to gather. Zero means 256 MiB.
	SizeLimit int

	latest   *Response      // from the last event that had one
	status   ResponseStatus // what the terminal event's type says
	finished bool
	failure  *APIError // from an error event
	misfit   string    // the first member of an event that could not be read
	overflow error
	drafts   draftItems

	// A stream repeats its output: as deltas, as whole parts and as whole items. Each
	// of the three is counted on its own, so that the repeats do not use up the limit.
	deltaBytes, partBytes, itemBytes int
	entries                          int // parts and annotations

	unread      []Event // that stream members of extensions' items
	unreadBytes int

	event     Event // the one being added
	eventSize int   // of its JSON, or zero until that is needed
}

// Add folds in the next event. Events after the terminal one are ignored. The
// only error is [ErrTooLarge]; failures are for [Accumulator.Response] to report.
func (a *Accumulator) Add(event Event) error { return a.add(event, 0) }

// Done reports whether the response has completed, failed or been declared
// incomplete. After an error event, a server may still send response.failed.
func (a *Accumulator) Done() bool { return a.finished || a.failure != nil }

// Response returns the response so far, never nil. Later events do not change
// it. The error is an [*APIError] if the response failed, [ErrTruncated] if it is
// not done, and a [*ValidationError] if its answer has the wrong JSON type.
func (a *Accumulator) Response() (*Response, error) {
	r := a.snapshot()
	return r, replyOrigin{}.annotate(a.outcome(r))
}

func (a *Accumulator) add(event Event, size int) error {
	if a.finished || a.overflow != nil {
		return a.overflow
	}
	a.event, a.eventSize = event, size
	if !a.addDelta(event) && !a.addPart(event) {
		a.addWhole(event)
	}
	a.event = nil
	most, entries := a.limit(), a.entries+len(a.drafts.list)
	if max(a.deltaBytes, a.partBytes, a.itemBytes) > most || entries > max(most/entryMemory, minEntries) {
		a.overflow = tooLarge("the output", most)
	}
	return a.overflow
}

// An item, part or annotation takes far more memory than its JSON, so the limit
// also allows one for each entryMemory bytes, and minEntries at least.
const (
	entryMemory = 1 << 10
	minEntries  = 64
)

func (a *Accumulator) limit() int { return cmp.Or(a.SizeLimit, defaultSizeLimit) }

// progress takes in a response that is not finished. The output of one that
// opens a resumed stream is what the deltas go on from.
func (a *Accumulator) progress(r *Response) {
	if r.ID == "" && r.isForeign() {
		return
	}
	a.latest = r
	if len(a.drafts.list) > 0 || len(r.Output) == 0 {
		return
	}
	for i, item := range withArgumentsAsText(r.Output) {
		if item != nil {
			kind, id := identify(item)
			a.drafts.open(kind, id, i).take(item, false)
		}
	}
	a.partBytes += a.size()
}

func (a *Accumulator) finish(r *Response, extra Extra, status ResponseStatus) {
	a.finished, a.status = true, status
	a.noteMisfit(extra, "response", true)
	final := *r
	switch {
	case a.latest == nil:
	case r.ID == "" && r.isForeign() && r.Usage == nil && r.Error == nil:
		final = *a.latest
		final.Output = nil
	default:
		final.ID, final.Model = cmp.Or(r.ID, a.latest.ID), cmp.Or(r.Model, a.latest.Model)
	}
	// Where the event's type and the status differ, the worse news is believed.
	isWorse := status != ResponseStatusCompleted && final.Status == ResponseStatusCompleted
	if final.Status == "" || final.isRunning() || isWorse {
		final.Status = status
	}
	final.Output = withArgumentsAsText(final.Output)
	a.latest = &final
}

// fail keeps the first error that has something to say.
func (a *Accumulator) fail(report []byte) {
	if a.failure == nil || a.failure.Message == "" {
		a.failure = parseAPIError(report)
	}
}

// noteMisfit remembers a member of the event that has the wrong JSON type.
func (a *Accumulator) noteMisfit(extra Extra, name string, unset bool) {
	if a.misfit == "" && misfitMember(extra, name, unset) != "" {
		a.misfit = a.event.GetType() + "." + name
	}
}

func (a *Accumulator) extend(text *draftText, delta string, extra Extra) {
	text.deltas = append(text.deltas, delta...)
	a.deltaBytes += len(delta)
	a.noteMisfit(extra, "delta", delta == "")
}

// size returns the length of the current event's JSON.
func (a *Accumulator) size() int {
	if a.eventSize == 0 {
		data, _ := a.event.MarshalJSON() // what cannot be encoded did not come from a server
		a.eventSize = len(data)
	}
	return a.eventSize
}

// charge counts something as large as the largest event that has stated it.
func (a *Accumulator) charge(total, charged *int) {
	if more := a.size() - *charged; more > 0 {
		*total += more
		*charged += more
	}
}

func (a *Accumulator) snapshot() *Response {
	r := &Response{Status: ResponseStatusInProgress}
	if a.latest != nil {
		*r = *a.latest
	}
	switch {
	case a.hasFinalOutput():
		r.Output = a.completeOutput(r.Output)
	case len(a.drafts.list) > 0:
		a.readExtensions()
		r.Output = a.drafts.build(r.Status)
	}
	return r
}

func (a *Accumulator) hasFinalOutput() bool { return a.finished && len(a.latest.Output) > 0 }

// earlyOverload returns the failure of a response that had no output yet when its
// server said that it was too busy, or nil. One in the background does not count,
// as its caller goes by its id.
func (a *Accumulator) earlyOverload() *APIError {
	if len(a.drafts.list) > 0 || a.latest != nil && (len(a.latest.Output) > 0 || a.latest.Background) {
		return nil
	}
	failure := a.failure
	if failure == nil && a.finished {
		failure = a.latest.failure()
	}
	if failure == nil || !failure.isOverload() {
		return nil
	}
	return failure
}

// outcome returns the error, not yet annotated, that goes with a snapshot.
func (a *Accumulator) outcome(r *Response) error {
	failure := a.failure
	if own := r.failure(); own != nil && (failure == nil || failure.Message == "") {
		failure = own
	}
	switch {
	case failure != nil:
		return failure
	case a.status == ResponseStatusFailed:
		return &APIError{Message: "the response ended as " + string(r.Status)}
	case a.overflow != nil:
		return a.overflow
	case !a.finished:
		return ErrTruncated
	case a.misfit != "" && !a.hasFinalOutput():
		return unreadableAnswer(a.misfit)
	}
	return checkAnswer(r.Output, r.Extra)
}
