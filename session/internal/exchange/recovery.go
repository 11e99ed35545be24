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
)

// The entries of [Result.Adapted].
const (
	adaptedChain    = "sent the transcript in place of the chain"
	adaptedStore    = "changed whether responses are stored"
	adaptedInclude  = "changed whether encrypted reasoning is asked for"
	adaptedStream   = "changed whether a plain turn is streamed"
	adaptedPortable = "sent the history as plain messages and function calls, without ids or reasoning"
	adaptedDetached = "replaced attachments in the history and in tools' results with notes"
	adaptedPatterns = "left the patterns out of the tools' parameters, which are still checked against them"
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
	ownTools []gen.ToolKey
	query    *Query
	requests int
	first    error // of the request as it was meant
	adapted  []string

	// left lists the steps that have not been taken.
	left []step
	// named lists the settings that an error has named, which are settled from then on.
	named []cause
	// unguessed is the lessons as they were before flipAll, or nil.
	unguessed *record.Lessons
	// oversized is the results that are being shortened, and cutTo the bytes that are left of each.
	oversized []record.Cut
	cutTo     int
}

// A step changes the form after an exchange was refused, and reports whether it found anything to change.
type step func(*exchange) bool

// stepsFor returns the steps in their order, with those first that suit what the error is about.
func (r *recovery) stepsFor(about cause) []step {
	switch about {
	case aboutHistory:
		return []step{r.makePortable, r.detach, r.cutLongResults, r.flipAll, r.dropPatterns}
	case aboutPattern:
		return []step{r.dropPatterns, r.flipAll, r.makePortable, r.detach, r.cutLongResults}
	default:
		return []step{r.flipAll, r.makePortable, r.detach, r.cutLongResults, r.dropPatterns}
	}
}

// adapt takes an exchange that failed with err, or without one if the server ignored
// the chain. It reports whether there is another form to try.
func (r *recovery) adapt(x *exchange, err error) bool {
	about := causeOf(err)
	r.count(err)
	switch {
	case r.requests == maxRequests:
		return false
	case err == nil:
		r.NoChain = true
		return r.did(adaptedChain)
	case errors.Is(err, ErrOverflow):
		return r.cutOversized(shortestCut)
	case !about.isRefusal():
		return false
	case x.req.PreviousResponseID != "":
		r.leaveChain(x, err)
		return r.did(adaptedChain)
	case r.flipNamed(x, about):
		return true
	}

	if r.left == nil {
		r.left = r.stepsFor(about)
	}
	isChanged := false
	for len(r.left) > 0 && (!isChanged || r.isLastChance()) {
		isChanged = r.left[0](x) || isChanged
		r.left = r.left[1:]
	}
	return isChanged || r.cutOversized(largeResult) // it may be an overflow in words that are not known
}

// count notes a failed request.
func (r *recovery) count(err error) {
	r.requests++
	if r.requests == 2 && r.first != nil && causeOf(r.first) == causeOf(err) { // so a chain was not to blame
		known := r.query.Draft.Learnt[r.query.Origin]
		r.NoChain, r.Misses = known.NoChain, known.Misses
	}
	if r.first == nil || causeOf(r.first) == aboutChain { // a lost chain says nothing of the request
		r.first = err
	}
}

func (r *recovery) isLastChance() bool { return r.requests == maxRequests-1 }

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
	r.unguessed = &before
	return r.Lessons != before
}

// dropPatterns is for servers that turn a tool's schema into a grammar, and know only some patterns.
func (r *recovery) dropPatterns(x *exchange) bool {
	if _, hadPatterns := withoutPatterns(x.req.Tools, r.ownTools); !hadPatterns {
		return false
	}
	r.NoPatterns = true
	return r.did(adaptedPatterns)
}

func (r *recovery) makePortable(*exchange) bool {
	return r.changeHistory(func(c *record.Changes) { c.Portable = r.query.scope() }) && r.did(adaptedPortable)
}

func (r *recovery) detach(*exchange) bool {
	return r.changeHistory(func(c *record.Changes) { c.Detached = r.query.scope() }) && r.did(adaptedDetached)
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
	if r.wasGuessInVain() {
		r.NoStore, r.NoInclude, r.Streams = r.unguessed.NoStore, r.unguessed.NoInclude, r.unguessed.Streams
	}
	return r.Lessons, r.adapted
}

// wasGuessInVain reports whether flipAll changed settings that the provider has taken before, and it took
// a change of history all the same. To keep those would cost the conversation its reasoning for good.
func (r *recovery) wasGuessInVain() bool {
	isItsResponse := func(b *record.Block) bool { return b.IsResponse() && b.Origin == r.query.Origin }
	return r.unguessed != nil && r.Changes != r.unguessed.Changes && r.query.Draft.Transcript.Back(isItsResponse) != nil
}

// explain returns the error for a query whose last request failed with err.
func (r *recovery) explain(err error) error {
	if !causeOf(err).isRefusal() {
		if first := causeOf(r.first); first.isRefusal() && first != aboutChain { // another form may have caused err
			return fmt.Errorf("%w; that was after a refusal: %s", err, r.first.Error())
		}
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
