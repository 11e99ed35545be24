package session

import (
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
	// Pending is the calls of any kind that have no output yet: those that are left to
	// the caller, who sends their outputs as the next input, and those whose approval
	// was deferred.
	Pending []gen.ToolCall
	// Calls is the function calls among Pending.
	Calls []*gen.FunctionCall
	// Adapted says, in words for a log, what the session changed in this turn to get
	// its requests accepted. The transcript keeps the originals.
	Adapted []string
	// ReasoningDropped says that the server refused the history, and that the
	// conversation goes on without its reasoning and ids.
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
	// CacheWriteTokens is the number of tokens that were written to the prompt cache.
	CacheWriteTokens int `json:"cache_write_tokens,omitzero"`
}

// String gives the counts on one line.
func (u Usage) String() string {
	cache := fmt.Sprint(u.CachedTokens, " cached")
	if u.CacheWriteTokens > 0 {
		cache += fmt.Sprint(", ", u.CacheWriteTokens, " written to the cache")
	}
	return fmt.Sprintf("%d tokens in (%s), %d out (%d reasoning)", u.InputTokens, cache, u.OutputTokens, u.ReasoningTokens)
}

func functionCalls(pending []gen.ToolCall) (functions []*gen.FunctionCall) {
	for _, call := range pending {
		if function, ok := call.(*gen.FunctionCall); ok {
			functions = append(functions, function)
		}
	}
	return functions
}
