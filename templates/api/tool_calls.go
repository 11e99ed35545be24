//go:build respgen

package gen

import (
	"encoding/json/jsontext"
	"strings"
)

// ToolUse is an item that calls a tool, whoever runs that. An overlay declares one
// with x-respgen-call.
type ToolUse interface {
	Item
	// Calls reports whether a tool, or a tool choice, with this tag is what the
	// item calls. It does not look at a tool's name.
	Calls(toolType string) bool
}

// ToolCall is an item that wants an output, such as a [*FunctionCall]. Where a
// provider runs such a call itself, the output is in the same response.
type ToolCall interface {
	ToolUse
	// GetCallID returns the id that pairs the call with its output.
	GetCallID() string
	// SetCallID sets that id.
	SetCallID(id string)
	// NewOutput returns an empty output of the kind that answers the call.
	NewOutput() ToolCallOutput
	// FillOutput gives an output the call's id, and whatever else it must repeat of
	// the call. It leaves an output of another kind as it is.
	FillOutput(output ToolCallOutput)
	// Failure returns an output that tells the model why the call has no result. It
	// is nil if that kind of output has no way to say so.
	Failure(reason string) ToolCallOutput
}

// ToolCallOutput is an item that answers a [ToolCall], such as a [*FunctionCallOutput].
type ToolCallOutput interface {
	Item
	// GetCallID returns the id that pairs the output with its call.
	GetCallID() string
	// SetCallID sets that id.
	SetCallID(id string)
	// Answers reports whether the output is of the kind that call wants, and has its id.
	Answers(call ToolCall) bool
}

func outputFor(call ToolCall, output ToolCallOutput) ToolCallOutput {
	call.FillOutput(output)
	return output
}

// failedOutput returns the output whose JSON is template, with reason for "$text".
func failedOutput(call ToolCall, template, reason string) ToolCallOutput {
	text, _ := jsontext.AppendQuote(nil, reason) // bad UTF-8 is replaced
	item, _ := UnmarshalItem([]byte(strings.ReplaceAll(template, `"$text"`, string(text))))
	output, ok := item.(ToolCallOutput)
	if !ok {
		return nil
	}
	return outputFor(call, output)
}

func isCall[C ToolCall](call ToolCall, id string) bool {
	_, ok := call.(C)
	return ok && call.GetCallID() == id
}

// repeatExtra copies a member that has no field.
func repeatExtra(to *Extra, from Extra, name string) {
	raw, ok := from[name]
	if !ok {
		return
	}
	if *to == nil {
		*to = Extra{}
	}
	(*to)[name] = raw
}
