package gauge

import "github.com/respgen/respgen/gen"

// Servers for tests make their counts up: a constant, so many for each item, or the size of
// the request. This file tells those from the counts of a full context.

const (
	// A count under smallestContext never means a full context, and one up to usualContext
	// only if there is reason to believe the server.
	smallestContext = 128
	usualContext    = 1024
	// Two real counts in a row are hardly ever multiples of roundNumber.
	roundNumber = 50
	// envelope is about the most bytes of JSON around a request's or a tool's own text.
	envelope = 128
)

func (g Gauge) isConstant(read int) bool { return read == g.Read && !g.Grew }

// hasStalled reports whether a count has failed to rise at a size that a context may have.
func (g Gauge) hasStalled(read int) bool {
	return read <= g.Read && !g.isConstant(read) && g.Read+g.Written >= smallestContext
}

// believes reports whether a count can be held against the length of a text.
func (g Gauge) believes(read int, req *gen.Request, resp *gen.Response) bool {
	if read < smallestContext || g.isConstant(read) {
		return false
	}
	declinesToStore := req.Store != nil && *req.Store && resp.Store != nil && !*resp.Store // as Ollama does
	isRound := read%roundNumber == 0 && g.Read%roundNumber == 0
	return declinesToStore || !isRound && (read > usualContext || g.Follows)
}

// exceedsRequest reports whether a count is too large to be of the request alone. For a
// whole transcript it does not matter, and is not worked out.
func exceedsRequest(read int, req *gen.Request) bool {
	sent, _ := req.Input.(gen.Items)
	left := read - envelope - len(req.Instructions) - sizeOfFunctions(req.Tools) // a token has at least one byte
	if left <= 0 || read < smallestContext || req.PreviousResponseID == "" && len(sent) > 1 {
		return false
	}
	input, _ := sent.MarshalJSON() // it has just been sent
	return len(input) < left
}
