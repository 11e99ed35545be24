package calls

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// WithArguments returns a shallow copy of call whose arguments are JSON text. Some
// servers send nothing for none.
func WithArguments(call *gen.FunctionCall) (*gen.FunctionCall, error) {
	args := strings.TrimSpace(replay.Arguments(call))
	if args == "" && call.Status != gen.ItemStatusInProgress || args == "null" {
		args = "{}"
	}
	if !json.Valid([]byte(args)) {
		return nil, errors.New("invalid arguments: they are cut short or not JSON")
	}
	copied := *call
	copied.Clear("arguments") // which may be in Extra, as an object
	copied.Arguments = args
	return &copied, nil
}

// OutputOf returns the output that answers call with a function's result.
func OutputOf(call gen.ToolCall, result any) (gen.ToolCallOutput, error) {
	content, err := contentOf(result)
	if err != nil {
		return nil, cannotSend(err)
	}
	output := &gen.FunctionCallOutput{Output: content}
	if text, ok := content.(gen.Text); ok && len(text) <= shortText {
		call.FillOutput(output)
		return output, nil
	}
	return Sendable(call, output)
}

// shortText is a size far below the protocol's limit. Such a text needs no check and no copy.
const shortText = 1 << 20

func contentOf(result any) (gen.ToolOutput, error) {
	switch result := result.(type) {
	case string:
		return gen.Text(result), nil
	case gen.ToolOutput:
		return result, nil
	}
	if parts := contentsOf(reflect.ValueOf(result)); len(parts) > 0 {
		return parts, nil
	}
	data, err := replay.Marshal(result)
	return gen.Text(data), err
}

// contentsOf returns the parts in a result that is a part or a list of them, or else nil.
func contentsOf(result reflect.Value) gen.Contents {
	switch result.Kind() {
	case reflect.Pointer, reflect.Interface:
		return contentsOf(result.Elem())
	case reflect.Struct:
		if !reflect.PointerTo(result.Type()).Implements(reflect.TypeFor[gen.Content]()) {
			return nil
		}
		pointer := reflect.New(result.Type())
		pointer.Elem().Set(result)
		part, _ := pointer.Interface().(gen.Content)
		return gen.Contents{part}
	case reflect.Slice, reflect.Array:
		var all gen.Contents
		for i := range result.Len() {
			parts := contentsOf(result.Index(i))
			if parts == nil {
				return nil
			}
			all = append(all, parts...)
		}
		return all
	default:
		return nil
	}
}

// Sendable returns a copy of a tool's output that answers call. The tool may use the
// original again while others are still running.
func Sendable(call gen.ToolCall, output gen.ToolCallOutput) (gen.ToolCallOutput, error) {
	copies, err := record.Copy(gen.Items{output})
	if err != nil {
		return nil, cannotSend(err)
	}
	copied, ok := completed(copies[0]).(gen.ToolCallOutput)
	if ok {
		call.FillOutput(copied)
	}
	if !ok || !copied.Answers(call) {
		return nil, cannotSend(fmt.Errorf("a %T does not answer a %T", output, call))
	}
	// A function's result that the protocol forbids is of no use in any form.
	if result, ok := copied.(*gen.FunctionCallOutput); ok {
		err = (&gen.Request{Input: gen.Items{&gen.FunctionCallOutput{CallID: "call", Output: result.Output}}}).Validate()
	}
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		return nil, cannotSend(&gen.ValidationError{Path: strings.TrimPrefix(fault.Path, "input[0]."), Message: fault.Message})
	}
	return copied, err
}

func cannotSend(err error) error {
	return fmt.Errorf("the tool ran, but its result cannot be sent: %w", err)
}
