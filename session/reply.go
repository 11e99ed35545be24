package session

import (
	"cmp"
	"fmt"

	"github.com/respgen/respgen/gen"
)

// Reply is the outcome of a turn, or as much of it as there was before an error.
type Reply struct {
	// Text is the text of the last response's messages, never of its reasoning.
	Text string
	// Usage is the tokens of every response in the turn, discarded ones included.
	Usage Usage
	// Response is the last response, or nil if the last request got none.
	Response *gen.Response
	// Items is what the model and the tools added to the transcript in this turn.
	Items gen.Items
	// Calls is the function calls that are left to the caller, who sends their
	// outputs as the next input.
	Calls []*gen.FunctionCall
	// ReasoningDropped says that the server refused earlier reasoning or ids, and
	// that the conversation goes on without them.
	ReasoningDropped bool
}

// Usage is a sum of tokens.
type Usage struct {
	// InputTokens is the number of tokens read, cached ones included.
	InputTokens int `json:"input_tokens"`
	// CachedTokens is the number of tokens that came from the prompt cache.
	CachedTokens int `json:"cached_tokens"`
	// OutputTokens is the number of tokens written, reasoning included.
	OutputTokens int `json:"output_tokens"`
	// ReasoningTokens is the number of tokens spent on reasoning.
	ReasoningTokens int `json:"reasoning_tokens"`
	// TotalTokens is the number of tokens read and written.
	TotalTokens int `json:"total_tokens"`
}

// String gives the counts on one line.
func (u Usage) String() string {
	return fmt.Sprintf("%d tokens in (%d cached), %d out (%d reasoning)", u.InputTokens, u.CachedTokens, u.OutputTokens, u.ReasoningTokens)
}

func (u *Usage) add(more *gen.Usage) {
	if more == nil {
		return
	}
	u.InputTokens += more.InputTokens
	u.CachedTokens += more.InputTokensDetails.CachedTokens
	u.OutputTokens += more.OutputTokens
	u.ReasoningTokens += more.OutputTokensDetails.ReasoningTokens
	u.TotalTokens += cmp.Or(more.TotalTokens, more.InputTokens+more.OutputTokens)
}
