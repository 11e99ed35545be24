package session

import (
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/gen"
)

// A kind says what part a block plays in its turn. Saved files spell it so.
type kind string

const (
	kindInput     kind = "input"     // from the caller
	kindCalls     kind = "calls"     // a response that waits for outputs
	kindOutputs   kind = "outputs"   // for the calls in the block before
	kindAnswer    kind = "answer"    // a response that ends its turn
	kindCompacted kind = "compacted" // what stands for earlier turns
)

// A block is items that came together. It never changes, so states share it.
type block struct {
	Kind kind `json:"kind"`
	// Origin is the provider whose reasoning and ids the items hold, or "" once a
	// server has refused them.
	Origin string `json:"origin"`
	// Items is a list of items, as they came.
	Items json.RawMessage `json:"items"`

	replay gen.Items // the items as they are sent
}

func (b block) isResponse() bool { return b.Kind == kindCalls || b.Kind == kindAnswer }

func (b block) isSettled() bool { return b.Kind == kindAnswer || b.Kind == kindCompacted }

// itemsOf returns new copies of the items in blocks.
func itemsOf(blocks []block) gen.Items {
	var all gen.Items
	for _, b := range blocks {
		var items gen.Items
		_ = items.UnmarshalJSON(b.Items) // prepare has decoded them before
		all = append(all, items...)
	}
	return all
}

// A state is a conversation at one moment. A turn works on a copy and commits it.
type state struct {
	blocks   []block
	previous string       // the id of the last response in blocks, if a chain leads to it
	stored   bool         // whether the server claims to keep that response
	base     *gen.Request // the template after the last turn's edits, or nil
	server   habits
	usage    Usage
}

// after returns the index that follows the last block for which match is true.
func (st state) after(match func(block) bool) int {
	i := len(st.blocks)
	for i > 0 && !match(st.blocks[i-1]) {
		i--
	}
	return i
}

// waiting returns the blocks from the last response on, if that one made calls.
func (st state) waiting() []block {
	if i := st.after(block.isResponse); i > 0 && st.blocks[i-1].Kind == kindCalls {
		return st.blocks[i-1:]
	}
	return nil
}

// hasCalled reports whether the model has made a call that choice allows since the
// caller's last message.
func (st state) hasCalled(choice gen.ToolChoice) bool {
	isAllowed := func(call *gen.FunctionCall) bool { return allows(choice, call.Name) }
	isMessage := func(item gen.Item) bool { return item.GetType() == "message" }
	for _, b := range slices.Backward(st.blocks) {
		if b.Kind == kindCalls { // with no function call, it has one of the provider's own kinds
			if calls := unanswered(itemsOf([]block{b})); len(calls) == 0 || slices.ContainsFunc(calls, isAllowed) {
				return true
			}
		} else if b.isSettled() || slices.ContainsFunc(b.replay, isMessage) {
			break
		}
	}
	return false
}

func (st state) isUnfinished() bool { return st.after(block.isSettled) < len(st.blocks) }

func (st state) openCalls() []*gen.FunctionCall { return unanswered(itemsOf(st.waiting())) }

// unanswered returns the calls that no later item answers. Some providers reuse
// call ids, so an output answers one call: the first open one with its id.
func unanswered(items gen.Items) []*gen.FunctionCall {
	var calls []*gen.FunctionCall
	open := map[string][]int{}
	for _, item := range items {
		switch item := item.(type) {
		case *gen.FunctionCall:
			open[item.CallID] = append(open[item.CallID], len(calls))
			calls = append(calls, item)
		case *gen.FunctionCallOutput:
			if waiting := open[item.CallID]; len(waiting) > 0 {
				calls[waiting[0]], open[item.CallID] = nil, waiting[1:]
			}
		}
	}
	return slices.DeleteFunc(calls, func(call *gen.FunctionCall) bool { return call == nil })
}

// add returns st with one more block, which holds a copy of items.
func (c *config) add(st state, k kind, origin string, items gen.Items) (state, error) {
	data, err := items.MarshalJSON()
	if err != nil {
		return st, err
	}
	b, err := c.prepare(block{Kind: k, Origin: origin, Items: data})
	if err == nil {
		st.blocks = append(st.blocks, b)
	}
	return st, err
}
