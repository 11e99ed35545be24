// Package gauge tells from token counts that a server has dropped part of a
// conversation to fit its context, as Ollama does without a word.
//
// A conversation that only grows has to be read as more tokens each time. The gauge
// works out the fewest that the next request can have, allowing for all that may
// rightly shrink it, and fails a response that reports fewer still.
package gauge

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/gen"
)

const (
	// slack is the number of tokens by which a count may be off for no reason.
	slack = 4
	// smallestForResults is the count from which tools' results are expected to show in it.
	// Servers for tests often count a result as one token, however long it is.
	smallestForResults = 384
)

// Gauge is what the last response's token counts showed.
type Gauge struct {
	// Size is about how many tokens the conversation had after that response.
	Size int `json:"size,omitzero"`
	// Read is its input tokens, or 0 if the next count cannot be compared with them.
	Read int `json:"read,omitzero"`
	// Written is the fewest tokens that its output adds to the next request.
	Written int `json:"written,omitzero"`
	// Loose is how many of the tokens read may be reasoning, which a server may leave out later.
	Loose int `json:"loose,omitzero"`
	// Reasoning is the tokens of reasoning since the caller's last message.
	Reasoning int `json:"reasoning,omitzero"`
	// Grew says that the counts have risen before, so they are not a constant.
	Grew bool `json:"grew,omitzero"`
	// Follows says that they have once risen in step with the text.
	Follows bool `json:"follows,omitzero"`
	// Cumulative says that one has been too large to be of its request alone.
	Cumulative bool `json:"cumulative,omitzero"`
	// Chained says that the server read the history from its own store.
	Chained bool `json:"chained,omitzero"`
	// Settings is a checksum of what else decides the count, but for the instructions.
	Settings uint32 `json:"settings,omitzero"`
	// Instructions is their length, and Wording their checksum.
	Instructions int    `json:"instructions,omitzero"`
	Wording      uint32 `json:"wording,omitzero"`
}

// Next returns the gauge after one more response, or an error if the server did not
// read all of the request. Added is the items that came after the last response.
func (g Gauge) Next(req *gen.Request, added gen.Items, resp *gen.Response) (Gauge, error) {
	read := inputTokens(resp)
	if read == 0 {
		return Gauge{Size: g.Size + Estimate(added) + Estimate(resp.Output)}, nil
	}
	size := read + resp.Usage.OutputTokens
	if !isComparable(req, resp) {
		return Gauge{Size: size}, nil
	}
	next := Gauge{
		Size: size, Read: read, Reasoning: reasoningTokens(resp), Written: leastWritten(resp),
		Grew: g.Grew || g.Read > 0 && read > g.Read, Follows: g.Follows, Chained: req.PreviousResponseID != "",
		Cumulative: g.Cumulative || exceedsRequest(read, req),
		Settings:   settingsOf(req, resp), Instructions: len(req.Instructions), Wording: checksum(req.Instructions),
	}
	hasLeftChain := g.Chained && !next.Chained // the server may have held more than the transcript has
	if g.Read == 0 || g.Settings != next.Settings || hasLeftChain || slices.ContainsFunc(added, isOpaque) {
		return next.start(req, g.believes(read, req, resp))
	}

	earlier := g.Read - g.Loose - g.shrinkOfInstructions(next)
	least := earlier + g.Written + leastTokens(added, max(read, g.Read))
	tolerance := slack + g.Read/200
	isOfAllHistory := !next.Chained || next.Cumulative
	if read < least-tolerance && isOfAllHistory && (g.hasStalled(read) || g.believes(read, req, resp)) {
		return g, dropped(read, least)
	}
	if hasMuchText := least-earlier > 2*tolerance; hasMuchText && !g.Follows {
		next.Follows = least <= read && read <= g.Size+2*Estimate(added)
	}

	// What the count grew by, beyond the text, may be reasoning. Servers let go of
	// that at the caller's next message, or at the one after.
	mayBeLoose := g.Reasoning
	if !slices.ContainsFunc(added, isMessage) {
		mayBeLoose += g.Loose
		next.Reasoning += g.Reasoning
	}
	next.Loose = max(0, min(mayBeLoose, read-least))
	return next, nil
}

// start checks a first count, for which there is only the request's own text to go by.
func (g Gauge) start(req *gen.Request, isBelieved bool) (Gauge, error) {
	sent, _ := req.Input.(gen.Items)
	least := leastTokens(sent, g.Read)
	if isBelieved && g.Read < least-slack {
		return g, dropped(g.Read, least)
	}
	if g.Chained || slices.ContainsFunc(sent, isOpaque) {
		g.Loose = max(0, g.Read-least) // the history may hold any amount of reasoning
	}
	return g, nil
}

func dropped(read, least int) error {
	return fmt.Errorf("the server read %d tokens of at least %d, so it dropped part of the history", read, least)
}

// shrinkOfInstructions returns how many tokens a change of instructions may have saved.
func (g Gauge) shrinkOfInstructions(next Gauge) int {
	if g.Wording == next.Wording {
		return 0
	}
	return max(0, g.Instructions-next.Instructions) + g.Instructions/8 // a token has at least one byte
}

func inputTokens(resp *gen.Response) int {
	if resp.Usage == nil {
		return 0
	}
	read := resp.Usage.InputTokens
	cache := resp.Usage.InputTokensDetails.CachedTokens + CacheWrites(resp.Usage)
	if cache > read { // some gateways count these apart
		read += cache
	}
	return read
}

// CacheWrites returns the tokens that were written to the prompt cache. They have a
// field only with some providers' overlays.
func CacheWrites(usage *gen.Usage) int {
	const name = "cache_write_tokens"
	if !usage.InputTokensDetails.Has(name) {
		return 0
	}
	members, _ := gen.MembersOf(&usage.InputTokensDetails) // they were decoded, so they encode
	tokens, _ := strconv.Atoi(string(members[name]))
	return tokens
}

// isComparable reports whether the count is of the request and nothing else. A hosted
// tool adds what it reads, and truncation or compaction takes away.
func isComparable(req *gen.Request, resp *gen.Response) bool {
	isHostedWork := func(item gen.Item) bool {
		switch item := item.(type) {
		case *gen.Message:
			return hasCitations(item)
		case *gen.Reasoning, *gen.FunctionCall:
			return false
		case gen.ToolCall: // xAI reports its searches as calls of a kind that was not offered
			return !slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool { return item.Calls(tool.GetType()) })
		}
		return true
	}
	mayShrink := req.Truncation == gen.TruncationAuto || resp.Truncation == gen.TruncationAuto || req.Has("context_management")
	return !mayShrink && !slices.ContainsFunc(resp.Output, isHostedWork)
}

func settingsOf(req *gen.Request, resp *gen.Response) uint32 {
	others := gen.Request{
		Model: req.Model + " " + resp.Model, ToolChoice: req.ToolChoice, ParallelToolCalls: req.ParallelToolCalls,
		Tools: slices.DeleteFunc(slices.Clone(req.Tools), isFunction),
		Text:  req.Text, Reasoning: req.Reasoning, Extra: req.Extra,
	}
	data, _ := others.MarshalJSON() // they have just been sent
	return crc32.ChecksumIEEE(data) + uint32(sizeOfFunctions(req.Tools))
}

func isFunction(tool gen.Tool) bool {
	_, ok := tool.(*gen.FunctionTool)
	return ok
}

// sizeOfFunctions returns about the length of their JSON, which would take long to write.
func sizeOfFunctions(tools gen.Tools) (size int) {
	for _, tool := range tools {
		if function, ok := tool.(*gen.FunctionTool); ok {
			size += envelope + len(function.Name) + len(function.Description) + len(function.Parameters)
		}
	}
	return size
}

func checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// reasoningTokens returns the most that a response can have spent on reasoning. Local
// servers do not count that apart.
func reasoningTokens(resp *gen.Response) int {
	counted := resp.Usage.OutputTokensDetails.ReasoningTokens
	if slices.ContainsFunc(resp.Output, isReasoning) || thinksAloud(resp) {
		return cmp.Or(counted, resp.Usage.OutputTokens)
	}
	return counted
}

// thinksAloud reports whether the text has reasoning in it, which chat templates take out again.
func thinksAloud(resp *gen.Response) bool { return strings.Contains(resp.OutputText(), "</think>") }

// leastWritten counts only an answer, as templates may leave out the text beside a call.
func leastWritten(resp *gen.Response) int {
	isCall := func(item gen.Item) bool {
		_, ok := item.(gen.ToolCall)
		return ok
	}
	if slices.ContainsFunc(resp.Output, isCall) || thinksAloud(resp) {
		return 0
	}
	return min(leastInText(resp.OutputText()), resp.Usage.OutputTokens)
}
