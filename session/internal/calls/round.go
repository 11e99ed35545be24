package calls

import (
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// What the model is told of a call that has no result.
const (
	NotRun   = "Error: the call was cancelled before it ran"
	NoResult = "Error: the call was cancelled before any result was recorded; it may or may not have taken effect"
)

// SortedInput is an input in two parts, each of one block or none.
type SortedInput struct {
	// Outputs answer calls of the round.
	Outputs []*record.Block
	// Rest has all else, and an output for each call that it brings without one.
	Rest []*record.Block
}

// SortInput parts the outputs for a round's calls from the rest of an input. If no call
// is open, the outputs replace ones that the model has not read.
func SortInput(round record.Round, items gen.Items, origin string) (SortedInput, error) {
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
			return SortedInput{}, fmt.Errorf(format, places[i], output.GetType(), output.GetCallID())
		}
		waiting[call].FillOutput(output)
		byCall[call] = output
	}

	var sorted SortedInput
	if len(outputs) > 0 {
		sorted.Outputs = []*record.Block{round.Block(byCall)}
	}
	if len(rest) > 0 {
		block := &record.Block{Kind: record.Input, Origin: origin, Items: rest}
		for _, place := range block.OpenCalls() {
			if call, ok := rest[place].(gen.ToolCall); ok {
				block.Items = append(block.Items, Failure(call, NoResult))
			}
		}
		sorted.Rest = []*record.Block{block}
	}
	return sorted, nil
}

// Cancel returns the change that tells the model that the open calls have no result.
func Cancel(state record.State) record.Record {
	return Close(state.Round, func(call int) string {
		if slices.Contains(state.Unstarted, call) {
			return NotRun
		}
		return NoResult
	})
}

// Close returns the change that answers each open call with a reason.
func Close(round record.Round, reasonFor func(call int) string) record.Record {
	open := round.Open()
	if len(open) == 0 {
		return record.Record{}
	}
	outputs := make(gen.Items, len(round.Calls))
	for _, i := range open {
		outputs[i] = Failure(round.Calls[i], reasonFor(i))
	}
	return record.Record{Blocks: []*record.Block{round.Block(outputs)}}
}

// Failure returns the item that tells the model why a call has no result. Where the
// call's kind of output cannot say so, as a screenshot cannot, it is a message.
func Failure(call gen.ToolCall, reason string) gen.Item {
	if output := call.Failure(reason); output != nil {
		return output
	}
	return gen.UserMessage(fmt.Sprintf("[The last action has no result. %s]", reason))
}
