package otel

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"go.opentelemetry.io/otel/attribute"

	"github.com/respgen/respgen/gen"
)

// This file puts items in the conventions' form for messages. It works on their
// JSON, so that it serves the kinds that any overlay adds.

type object = map[string]any

// objectOf returns an item's JSON, which is empty if the item cannot be encoded. Of the tools
// that the item defines it has only the names, as the rest may hold credentials.
func objectOf(item gen.Item) object {
	members := object{}
	if data, err := json.Marshal(item); err == nil {
		_ = json.Unmarshal(data, &members)
	}
	tools, _ := members["tools"].([]any)
	for _, tool := range tools {
		if tool, ok := tool.(object); ok {
			maps.DeleteFunc(tool, func(name string, _ any) bool {
				return name != "type" && name != "name" && name != "server_label"
			})
		}
	}
	return members
}

func (a *attributes) messages(key attribute.Key, list []any) {
	if len(list) > 0 {
		*a = append(*a, attribute.KeyValue{Key: key, Value: valueOf(list)})
	}
}

func inputMessages(input gen.Input) []any {
	if text, ok := input.(gen.Text); ok {
		return []any{object{"role": "user", "parts": partsOf(string(text))}}
	}
	items, _ := input.(gen.Items)
	var messages []any
	for _, item := range items {
		role, parts := describeItem(item)
		messages = append(messages, object{"role": role, "parts": parts})
	}
	return messages
}

// outputMessages returns a response as one message, since it is one generation.
func outputMessages(response *gen.Response, err error) []any {
	var all []any
	for _, item := range response.Output {
		_, parts := describeItem(item)
		all = append(all, parts...)
	}
	return []any{object{"role": "assistant", "parts": all, "finish_reason": finishReason(response, err)}}
}

func describeItem(item gen.Item) (role string, parts []any) {
	switch item := item.(type) {
	case *gen.Message:
		return string(item.Role), partsOf(objectOf(item)["content"])
	case *gen.Reasoning:
		members := objectOf(item)
		parts = slices.Concat(partsOf(members["summary"]), partsOf(members["content"]))
		for _, part := range parts {
			part.(object)["type"] = "reasoning"
		}
		return "assistant", parts
	case gen.ToolCall:
		part := object{"type": "tool_call", "id": item.GetCallID(), "name": toolName(item), "arguments": argumentsOf(item)}
		return "assistant", []any{part}
	case gen.ToolCallOutput:
		return "tool", []any{object{"type": "tool_call_response", "id": item.GetCallID(), "response": resultOf(item)}}
	case gen.ToolUse:
		return "assistant", []any{object{"type": "server_tool_call", "name": toolName(item), "server_tool_call": objectOf(item)}}
	}
	return "assistant", []any{object{"type": objectOf(item)["type"]}}
}

// partsOf returns the parts of content that is a text or a list. Of an attachment it keeps only the type.
func partsOf(content any) []any {
	if text, _ := content.(string); text != "" {
		return []any{object{"type": "text", "content": text}}
	}
	list, _ := content.([]any)
	var parts []any
	for _, element := range list {
		part, _ := element.(object)
		text, _ := part["text"].(string)
		refusal, _ := part["refusal"].(string)
		if text = cmp.Or(text, refusal); text != "" {
			parts = append(parts, partsOf(text)...)
		} else {
			parts = append(parts, object{"type": part["type"]})
		}
	}
	return parts
}

// argumentsOf returns a function's arguments, or all of any other call.
func argumentsOf(call gen.ToolCall) any {
	function, ok := call.(*gen.FunctionCall)
	if !ok {
		return objectOf(call)
	}
	var arguments any
	if json.Unmarshal([]byte(function.Arguments), &arguments) != nil {
		return function.Arguments
	}
	return arguments
}

// resultOf returns the parts of a function's output, or all of any other output.
func resultOf(output gen.ToolCallOutput) object {
	members := objectOf(output)
	if _, ok := output.(*gen.FunctionCallOutput); ok {
		return object{"parts": partsOf(members["output"])}
	}
	return members
}

// maxExactInteger is the largest of the integers that a float64 holds with no gaps.
const maxExactInteger = 1 << 53

// valueOf returns decoded JSON as the value of an attribute.
func valueOf(value any) attribute.Value {
	switch value := value.(type) {
	case string:
		if header, _, ok := strings.Cut(value, ";base64,"); ok && strings.HasPrefix(header, "data:") {
			value = header // a screenshot would be more than a collector takes
		}
		return attribute.StringValue(value)
	case bool:
		return attribute.BoolValue(value)
	case float64:
		if value == math.Trunc(value) && math.Abs(value) <= maxExactInteger {
			return attribute.Int64Value(int64(value))
		}
		return attribute.Float64Value(value)
	case []any:
		elements := make([]attribute.Value, len(value))
		for i, element := range value {
			elements[i] = valueOf(element)
		}
		return attribute.SliceValue(elements...)
	case object:
		var members attributes
		for _, name := range slices.Sorted(maps.Keys(value)) {
			members = append(members, attribute.KeyValue{Key: attribute.Key(name), Value: valueOf(value[name])})
		}
		return attribute.MapValue(members...)
	}
	return attribute.Value{}
}
