package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

const (
	// maxRequests is the most that one step makes.
	maxRequests = 5
	// A result is first cut to at most longestCut bytes, and then to a quarter each time.
	longestCut  = 64 << 10
	shortestCut = 256
)

// The entries of [Result.Adapted].
const (
	adaptedChain    = "sent the transcript in place of the chain"
	adaptedStore    = "changed whether responses are stored"
	adaptedInclude  = "changed whether encrypted reasoning is asked for"
	adaptedStream   = "changed whether a plain turn is streamed"
	adaptedPortable = "sent the history as plain messages and function calls, without ids or reasoning"
	adaptedDetached = "replaced attachments in the history and in tools' results with notes"
	adaptedCut      = "cut a tool's result that was too long"
)

// A form is one way to put a query.
type form struct {
	record.Lessons
	skipsChain bool
	// changesPast says that items which the server has read before go in another form.
	changesPast bool
}

// A recovery finds a form of a query that the server takes. Each change adds to those
// before it.
type recovery struct {
	form
	history  *replay.History
	query    *Query
	requests int
	first    error // of the request as it was meant
	adapted  []string

	// left lists the steps that have not been taken. Each reports whether it changed anything.
	left []func(*exchange) bool
	// named lists the settings that an error has named, which are settled from then on.
	named []cause
	// largest is the result that is being shortened for an overflow, once its Bytes is set.
	largest record.Cut
}

// adapt takes an exchange that failed with err, or without one if the server ignored
// the chain. It reports whether there is another form to try.
func (r *recovery) adapt(x *exchange, err error) bool {
	about := causeOf(err)
	if r.first == nil || causeOf(r.first) == aboutChain { // a lost chain says nothing of the request
		r.first = err
	}
	r.requests++
	switch {
	case r.requests == maxRequests:
		return false
	case err == nil:
		r.NoChain = true
		return r.did(adaptedChain)
	case errors.Is(err, ErrOverflow):
		return r.cutLargestResult()
	case !about.isRefusal():
		return false
	case x.req.PreviousResponseID != "":
		r.leaveChain(x, err)
		return r.did(adaptedChain)
	case r.flipNamed(x, about):
		return true
	}

	if r.left == nil {
		r.left = []func(*exchange) bool{r.flipAll, r.makePortable, r.detach, r.cutLongResults}
		if about == aboutHistory { // so the settings are probably fine
			r.left = []func(*exchange) bool{r.makePortable, r.detach, r.cutLongResults, r.flipAll}
		}
	}
	isLastChance, isChanged := r.requests == maxRequests-1, false
	for len(r.left) > 0 && (!isChanged || isLastChance) {
		isChanged = r.left[0](x) || isChanged
		r.left = r.left[1:]
	}
	return isChanged
}

func (r *recovery) did(what string) bool {
	if !slices.Contains(r.adapted, what) {
		r.adapted = append(r.adapted, what)
	}
	return true
}

// leaveChain notes a refused chain. A response can expire anywhere, so a loss takes more
// proof than a refusal, and most from a server that has chained before.
func (r *recovery) leaveChain(x *exchange, err error) {
	r.skipsChain = true
	isGone := isLoss(err)
	if wasStored := r.query.Draft.Stored && *x.req.Store; isGone && !wasStored {
		return // a new socket is no fault of the server
	}
	patience := 1
	switch {
	case r.HasChained:
		patience = 3
	case isGone:
		patience = 2
	}
	r.Misses++
	r.NoChain = r.Misses >= patience
}

// flipNamed goes the other way on the setting that an error names, if the session chose it.
func (r *recovery) flipNamed(x *exchange, setting cause) bool {
	if slices.Contains(r.named, setting) {
		return false
	}
	r.named = append(r.named, setting)
	switch asked := r.query.Settings; {
	case setting == aboutStore && asked.Store == nil:
		r.NoStore = !r.NoStore
	case setting == aboutInclude && len(x.req.Include) > len(asked.Include):
		r.NoInclude = true
	case setting == aboutStream && r.query.Show == nil:
		r.Streams = !r.Streams
	default:
		return false
	}
	return true
}

// flipAll goes the other way on all that the session chose, and that no error has named.
func (r *recovery) flipAll(x *exchange) bool {
	before, asked := r.Lessons, r.query.Settings
	if asked.Store == nil && !slices.Contains(r.named, aboutStore) {
		r.NoStore = true
	}
	if r.NoStore != before.NoStore || len(x.req.Include) > len(asked.Include) {
		r.NoInclude = true
	}
	if r.query.Show == nil && !slices.Contains(r.named, aboutStream) {
		r.Streams = true
	}
	return r.Lessons != before
}

func (r *recovery) makePortable(*exchange) bool {
	return r.changeHistory(func(c *record.Changes) { c.Portable = r.scope() }) && r.did(adaptedPortable)
}

func (r *recovery) detach(*exchange) bool {
	return r.changeHistory(func(c *record.Changes) { c.Detached = r.scope() }) && r.did(adaptedDetached)
}

// cutLongResults is the last resort for a refusal, which may be of a text's or the request's size.
func (r *recovery) cutLongResults(*exchange) bool {
	results, _ := r.history.Results(r.scope())
	var cuts []record.Cut
	for _, result := range results {
		if result.Bytes > 2*longestCut {
			cuts = append(cuts, record.Cut{Place: result.Place, Bytes: longestCut})
		}
	}
	return len(cuts) > 0 && r.cutShort(cuts...)
}

// cutLargestResult is for an overflow. It shortens a result that is larger than all the
// rest of the request, which no compaction could make room for.
func (r *recovery) cutLargestResult() bool {
	if r.largest.Bytes == 0 {
		results, total := r.history.Results(r.scope())
		settings, _ := r.query.Settings.MarshalJSON() // it has just been sent
		for _, result := range results {
			if result.Bytes > total-result.Bytes+len(settings) {
				r.largest = result
			}
		}
	}
	if r.largest.Bytes <= shortestCut {
		return false
	}
	r.largest.Bytes = max(min(r.largest.Bytes/4, longestCut), shortestCut)
	return r.cutShort(r.largest)
}

func (r *recovery) cutShort(cuts ...record.Cut) bool {
	isReplaced := func(old record.Cut) bool {
		return slices.ContainsFunc(cuts, func(cut record.Cut) bool { return cut.Place == old.Place })
	}
	return r.changeHistory(func(c *record.Changes) {
		c.Cuts = append(slices.DeleteFunc(slices.Clone(c.Cuts), isReplaced), cuts...)
	}) && r.did(adaptedCut)
}

// changeHistory makes a change, unless the same items would be sent after it.
func (r *recovery) changeHistory(change func(*record.Changes)) bool {
	changes := *cmp.Or(r.Changes, &record.Changes{})
	change(&changes)
	before, readBefore := r.history.Items(), r.history.Read()
	err := r.history.Update(r.query.Draft.Transcript, replay.Target{Origin: r.query.Origin, Changes: &changes})
	if err != nil || replay.IsSame(before, r.history.Items()) {
		return false
	}
	r.Changes, r.skipsChain = &changes, true
	r.changesPast = r.changesPast || !replay.IsSame(readBefore, r.history.Read())
	return true
}

// scope returns all of the draft but what the caller has just sent.
func (r *recovery) scope() record.Scope {
	scope := record.Scope{Blocks: r.query.Draft.Transcript.Len()}
	if r.query.Spared != nil {
		scope.Except = r.query.Spared(r.query.Draft.Transcript)
	}
	return scope
}

// conclude returns what an exchange that succeeded has taught, and what it took.
func (r *recovery) conclude(x *exchange) (record.Lessons, []string) {
	if x.req.PreviousResponseID != "" {
		r.HasChained, r.Misses = true, 0
	}
	known := r.query.Draft.Learnt[r.query.Origin]
	if r.NoStore != known.NoStore {
		r.did(adaptedStore)
	}
	if r.NoInclude != known.NoInclude {
		r.did(adaptedInclude)
	}
	if r.Streams != known.Streams {
		r.did(adaptedStream)
	}
	return r.Lessons, r.adapted
}

// explain returns the error for a query whose last request failed with err.
func (r *recovery) explain(err error) error {
	if !causeOf(err).isRefusal() {
		return err
	}
	err = cmp.Or(r.first, err)
	isCompaction := func(item gen.Item) bool {
		_, ok := item.(*gen.Compaction)
		return ok
	}
	if !blamesSetting(err) && slices.ContainsFunc(r.history.Items(), isCompaction) {
		return fmt.Errorf("%w; if it is the compaction item that is refused, the history is held by another provider", err)
	}
	return err
}
