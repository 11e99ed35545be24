package exchange

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// The sizes of tools' results, in bytes.
const (
	// A result is first cut to at most longestCut, and then to a quarter each time.
	longestCut  = 64 << 10
	shortestCut = 256
	// No context is too small for smallResult, and Ollama's default is too small for largeResult.
	smallResult = 1 << 10
	largeResult = 16 << 10
)

// cutLongResults is for a refusal, which may be of a text's or the request's size.
func (r *recovery) cutLongResults(*exchange) bool {
	isShort := func(result record.Cut) bool { return result.Bytes <= 2*longestCut }
	return r.cut(slices.DeleteFunc(r.history.Results(r.query.scope()), isShort), longestCut)
}

// cutOversized leaves less, each time, of the results that no compaction could make room for.
// It does not start unless one has more bytes than limit.
func (r *recovery) cutOversized(limit int) bool {
	if r.oversized == nil {
		results := oversized(r.history, r.query)
		if results == nil || results[0].Bytes <= limit {
			return false
		}
		r.oversized, r.cutTo = results, results[0].Bytes
	}
	r.cutTo = max(min(r.cutTo/4, longestCut), shortestCut)
	if r.isLastChance() {
		r.cutTo = min(r.cutTo, smallResult)
	}
	return r.cut(r.oversized, r.cutTo)
}

// oversized returns the result that is larger than all the rest of the request, or the results
// of one round that each are, if the others are set aside. The largest comes first.
func oversized(history *replay.History, q *Query) []record.Cut {
	results := history.Results(q.scope())
	slices.SortStableFunc(results, func(a, b record.Cut) int { return cmp.Compare(b.Bytes, a.Bytes) })
	settings, _ := q.Settings.MarshalJSON() // a fault shows when they are sent
	rest := replay.Size(history.Items()...) + len(settings)
	var found []record.Cut
	for i, result := range results {
		if result.Block != results[0].Block {
			break
		}
		if rest -= result.Bytes; result.Bytes > rest {
			found = results[:i+1]
		}
	}
	return found
}

// cut shortens results to a number of bytes. One that has been cut further stays so.
func (r *recovery) cut(results []record.Cut, limit int) bool {
	change := func(c *record.Changes) {
		c.Cuts = slices.Clone(c.Cuts)
		for _, result := range results {
			i := slices.IndexFunc(c.Cuts, func(old record.Cut) bool { return old.Place == result.Place })
			if i < 0 {
				c.Cuts = append(c.Cuts, record.Cut{Place: result.Place, Bytes: limit})
			} else {
				c.Cuts[i].Bytes = min(c.Cuts[i].Bytes, limit)
			}
		}
	}
	return len(results) > 0 && r.changeHistory(change) && r.did(adaptedCut)
}

// mayHaveToCut reports whether a stream is to be shown only once it is whole. A server that silently
// shortens a result gives that away in the last event, and what has been shown cannot be taken back.
// So a stream waits if a new result is oversized, and there is reason to fear that.
func (s *Sender) mayHaveToCut(q *Query, asksToStore bool) bool {
	var limit int
	switch {
	case !q.IsMidTurn: // this is a second attempt
		limit = smallResult
	case asksToStore && !q.Draft.Stored: // the server behaves as Ollama does
		limit = largeResult
	default:
		return false
	}
	added, _ := s.history.Added()
	if replay.Size(added...) <= limit {
		return false
	}
	results, lastResponse := oversized(&s.history, q), q.Draft.Transcript.Back((*record.Block).IsResponse)
	return results != nil && results[0].Block >= lastResponse.Len() && results[0].Bytes > limit
}
