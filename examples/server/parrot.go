package main

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// parrot stands in for a model. It repeats what it was last told, or calls the
// first function that it may. A word counts as a token.
type parrot struct{}

func (parrot) Respond(_ context.Context, req *gen.Request, out *server.Emitter) error {
	items := server.InputItems(req.Input)
	if len(items) == 0 {
		return &gen.APIError{
			StatusCode: http.StatusBadRequest, Code: "invalid_value", Param: "input", Message: "input is required.",
		}
	}
	last := items[len(items)-1]
	_, answered := last.(*gen.FunctionCallOutput)

	reply, write := "You said: "+textOf(last), out.Text
	if tool, required := pickTool(req); tool != nil && (required || !answered) {
		reply, write = argumentsFor(tool), out.Arguments
		if err := out.Call(tool.Name, ""); err != nil {
			return err
		}
	} else if answered {
		reply = "The tool said: " + textOf(last)
	}

	usage := gen.Usage{InputTokens: countWords(items)}
	for word := range strings.SplitAfterSeq(reply, " ") {
		if req.MaxOutputTokens != nil && usage.OutputTokens == *req.MaxOutputTokens {
			if err := out.Incomplete("max_output_tokens"); err != nil {
				return err
			}
			break
		}
		if err := write(word); err != nil {
			return err
		}
		usage.OutputTokens++
	}
	return out.Usage(usage)
}

// Compact keeps the start of the conversation's last item. A real server would
// have a model write a summary, and encrypt that.
func (parrot) Compact(_ context.Context, req *gen.CompactRequest) (*gen.CompactedResponse, error) {
	items := server.InputItems(req.Input)
	summary := fmt.Sprintf("%d items", len(items))
	if len(items) > 0 {
		summary += fmt.Sprintf(", ending in %.200q", textOf(items[len(items)-1]))
	}
	return &gen.CompactedResponse{
		Output: gen.Items{&gen.Compaction{EncryptedContent: base64.StdEncoding.EncodeToString([]byte(summary))}},
		Usage:  gen.Usage{InputTokens: countWords(items), OutputTokens: len(strings.Fields(summary))},
	}, nil
}

func (parrot) CountInputTokens(_ context.Context, req *gen.InputTokensRequest) (*gen.InputTokenCount, error) {
	return &gen.InputTokenCount{InputTokens: countWords(server.InputItems(req.Input))}, nil
}

// pickTool returns the first function that tool_choice allows, if any, and whether
// a call is required.
func pickTool(req *gen.Request) (_ *gen.FunctionTool, required bool) {
	mode, only := gen.ToolModeAuto, gen.ToolChoices(nil)
	switch choice := req.ToolChoice.(type) {
	case nil:
	case gen.ToolMode:
		mode = choice
	case *gen.AllowedTools:
		mode, only = choice.Mode, append(gen.ToolChoices{}, choice.Tools...)
	default:
		mode, only = gen.ToolModeRequired, gen.ToolChoices{choice}
	}
	if mode == gen.ToolModeNone {
		return nil, false
	}
	for _, tool := range req.Tools {
		if function, ok := tool.(*gen.FunctionTool); ok && (only == nil || names(only, function)) {
			return function, mode == gen.ToolModeRequired
		}
	}
	return nil, false
}

func names(choices gen.ToolChoices, function *gen.FunctionTool) bool {
	return slices.ContainsFunc(choices, func(choice gen.ToolChoice) bool {
		named, ok := choice.(*gen.FunctionChoice)
		return ok && named.Name == function.Name
	})
}

// argumentsFor makes up a value for each required parameter.
func argumentsFor(tool *gen.FunctionTool) string {
	var schema struct {
		Required   []string
		Properties map[string]struct {
			Type any
			Enum []any
		}
	}
	_ = json.Unmarshal(tool.Parameters, &schema) // what cannot be read gets no value
	samples := map[string]any{
		"string": "example", "integer": 1, "number": 1, "boolean": true, "array": []any{}, "object": struct{}{},
	}
	arguments := map[string]any{}
	for _, name := range schema.Required {
		property := schema.Properties[name]
		kind, _ := property.Type.(string)
		if arguments[name] = samples[kind]; len(property.Enum) > 0 {
			arguments[name] = property.Enum[0]
		}
	}
	data, _ := json.Marshal(arguments) // all of it is JSON already
	return string(data)
}

func textOf(item gen.Item) string {
	switch item := item.(type) {
	case *gen.Message:
		return item.Text()
	case *gen.FunctionCallOutput:
		content, _ := item.Output.(gen.MessageContent)
		return (&gen.Message{Content: content}).Text()
	}
	return "(" + item.GetType() + ")"
}

func countWords(items gen.Items) (words int) {
	for _, item := range items {
		words += len(strings.Fields(textOf(item)))
	}
	return words
}
