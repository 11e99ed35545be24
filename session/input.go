package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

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
// any of those outputs. If no call is open, they replace ones that the model has
// not read.
func (c *config) accept(st state, input gen.Items) (_ state, answered bool, err error) {
	open, own := map[string]int{}, map[string]int{}
	waiting, calls := st.waiting(), st.openCalls()
	isClosed := len(calls) == 0
	if isClosed && len(waiting) == 2 && waiting[1].Kind == kindOutputs {
		calls = unanswered(itemsOf(waiting[:1]))
	}
	for _, call := range calls {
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
	if len(waiting) > 0 && slices.ContainsFunc(rest, isOutput) {
		origin = waiting[0].Origin // it answers a provider's own kind of call, so their ids must change alike
	}
	if len(outputs) > 0 || !isClosed {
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
	calls, wanted := unanswered(itemsOf(waiting[:1])), map[string]int{}
	for _, call := range calls {
		wanted[call.CallID]++
	}
	for id, given := range byCall {
		byCall[id] = given[max(len(given)-wanted[id], 0):] // the newest
	}
	var ordered gen.Items
	for _, call := range calls {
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
