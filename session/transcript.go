package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	previous string // the id of the last response in blocks, if a chain leads to it
	stored   bool   // whether the server claims to keep that response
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

// copyInput returns a deep copy of input, as items.
func copyInput(input gen.Input, template *gen.Request) (gen.Items, error) {
	if text, ok := input.(gen.Text); ok {
		return gen.Items{gen.UserMessage(string(text))}, nil
	}
	var items gen.Items
	data, err := input.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("the input: %w", err)
	}
	if items.UnmarshalJSON(data) != nil {
		return nil, errors.New("the input has an item that is nil or not an object")
	}
	for i, item := range items {
		if _, ok := item.(*gen.ItemReference); ok && isStateless(template) {
			return nil, fmt.Errorf("input[%d] refers to a stored item, but store is false; send the item itself", i)
		}
	}
	return items, nil
}

var errNoResult = errors.New("the call was cancelled before any result was recorded; it may or may not have taken effect")

// accept returns st with one output for each call of the last response, in the
// order of the calls, and then the rest of input. It reports whether input gave
// any of those outputs.
func (c *config) accept(st state, input gen.Items) (_ state, answered bool, err error) {
	open, own := map[string]int{}, map[string]int{}
	for _, call := range st.openCalls() {
		open[call.CallID]++
	}
	var outputs, rest gen.Items
	for i, item := range input {
		switch item := item.(type) {
		case *gen.FunctionCall:
			own[item.CallID]++
		case *gen.FunctionCallOutput:
			if own[item.CallID] > 0 {
				own[item.CallID]--
				break
			}
			if open[item.CallID]--; open[item.CallID] < 0 {
				return st, false, fmt.Errorf("input[%d] is an output for %q, but no such call is waiting for one", i, item.CallID)
			}
			outputs = append(outputs, item)
			continue
		}
		rest = append(rest, item)
	}
	for _, call := range unanswered(rest) {
		rest = append(rest, failure(call, errNoResult))
	}
	origin := c.origin
	isOutput := func(item gen.Item) bool { return strings.HasSuffix(item.GetType(), "_output") }
	if waiting := st.waiting(); len(waiting) > 0 && slices.ContainsFunc(rest, isOutput) {
		origin = waiting[0].Origin // it answers a provider's own kind of call, so their ids must change alike
	}
	if len(open) > 0 {
		if st, err = c.closeCalls(st, outputs); err != nil {
			return st, false, err
		}
	}
	if len(rest) > 0 {
		st, err = c.add(st, kindInput, origin, rest)
	}
	return st, len(outputs) > 0, err
}

// closeCalls merges outputs with those that the last response's calls already
// have, and cancels the calls that are left.
func (c *config) closeCalls(st state, outputs gen.Items) (state, error) {
	waiting := st.waiting()
	byCall := map[string]gen.Items{}
	for _, item := range append(itemsOf(waiting[1:]), outputs...) {
		if output, ok := item.(*gen.FunctionCallOutput); ok {
			byCall[output.CallID] = append(byCall[output.CallID], output)
		}
	}
	var ordered gen.Items
	for _, call := range unanswered(itemsOf(waiting[:1])) {
		if given := byCall[call.CallID]; len(given) > 0 {
			ordered, byCall[call.CallID] = append(ordered, given[0]), given[1:]
		} else {
			ordered = append(ordered, failure(call, errNoResult))
		}
	}
	if len(waiting) > 1 { // the committed state still has the block that is replaced
		st.blocks = slices.Clip(st.blocks[:len(st.blocks)-len(waiting)+1])
	}
	return c.add(st, kindOutputs, waiting[0].Origin, ordered)
}
