package session

import (
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// What the model is told of a call that has no result.
const (
	notRun   = "Error: the call was cancelled before it ran"
	noResult = "Error: the call was cancelled before any result was recorded; it may or may not have taken effect"
)

// copyInput returns a deep copy of input, as items.
func copyInput(input gen.Input, template *gen.Request) (gen.Items, error) {
	var items gen.Items
	switch input := input.(type) {
	case gen.Text:
		return gen.Items{gen.UserMessage(string(input))}, nil
	case gen.Items:
		items = input
	default:
		data, err := input.MarshalJSON()
		if err != nil || items.UnmarshalJSON(data) != nil {
			return nil, fmt.Errorf("the input is a %T, and neither a text nor a list of items", input)
		}
	}
	items, err := record.Copy(items)
	if err != nil {
		return nil, fmt.Errorf("the input: %w", err)
	}
	for i, item := range items {
		if _, ok := item.(*gen.ItemReference); ok && template.Store != nil && !*template.Store {
			return nil, fmt.Errorf("input[%d] refers to a stored item, but store is false; send the item itself", i)
		}
	}
	return items, nil
}

// sortedInput is an input in two parts, each of one block or none.
type sortedInput struct {
	// outputs answer calls of the round.
	outputs []*record.Block
	// rest has all else, and an output for each call that it brings without one.
	rest []*record.Block
}

// sortInput parts the outputs for a round's calls from the rest of an input. If no call
// is open, the outputs replace ones that the model has not read.
func sortInput(round record.Round, items gen.Items, origin string) (sortedInput, error) {
	var outputs, rest gen.Items
	var places []int // of the outputs
	for i, partner := range record.Pair(items) {
		if _, isOutput := items[i].(gen.ToolCallOutput); isOutput && partner < 0 {
			outputs, places = append(outputs, items[i]), append(places, i)
		} else {
			rest = append(rest, items[i])
		}
	}

	waiting := slices.Clone(round.Calls)
	if len(round.Open()) > 0 {
		for i, output := range round.Outputs {
			if output != nil {
				waiting[i] = nil
			}
		}
	}
	byCall := make(gen.Items, len(waiting))
	for i, call := range record.Match(waiting, outputs) {
		output, _ := outputs[i].(gen.ToolCallOutput)
		if call < 0 {
			const format = "input[%d] is a %s for %q, but no such call is waiting for one"
			return sortedInput{}, fmt.Errorf(format, places[i], output.GetType(), output.GetCallID())
		}
		waiting[call].FillOutput(output)
		byCall[call] = output
	}

	var sorted sortedInput
	if len(outputs) > 0 {
		sorted.outputs = []*record.Block{round.Block(byCall)}
	}
	if len(rest) > 0 {
		block := &record.Block{Kind: record.Input, Origin: origin, Items: rest}
		for _, place := range block.OpenCalls() {
			if call, ok := rest[place].(gen.ToolCall); ok {
				block.Items = append(block.Items, failure(call, noResult))
			}
		}
		sorted.rest = []*record.Block{block}
	}
	return sorted, nil
}

// cancelOpenCalls returns the change that tells the model that they have no result.
func cancelOpenCalls(state record.State) record.Record {
	return closeRound(state.Round, func(call int) string {
		if slices.Contains(state.Unstarted, call) {
			return notRun
		}
		return noResult
	})
}

// closeRound returns the change that answers each open call with a reason.
func closeRound(round record.Round, reasonFor func(call int) string) record.Record {
	open := round.Open()
	if len(open) == 0 {
		return record.Record{}
	}
	outputs := make(gen.Items, len(round.Calls))
	for _, i := range open {
		outputs[i] = failure(round.Calls[i], reasonFor(i))
	}
	return record.Record{Blocks: []*record.Block{round.Block(outputs)}}
}

// failure returns the item that tells the model why a call has no result. Where the
// call's kind of output cannot say so, as a screenshot cannot, it is a message.
func failure(call gen.ToolCall, reason string) gen.Item {
	if output := call.Failure(reason); output != nil {
		return output
	}
	return gen.UserMessage(fmt.Sprintf("[The last action has no result. %s]", reason))
}
