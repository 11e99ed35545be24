// Package mcp makes the tools of a Model Context Protocol server into tools of a
// session, through the protocol's official Go SDK.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// Tools returns the tools that a server has now. They call it for as long as it stays connected.
//
// Each name starts with prefix, which keeps the tools of two servers apart, and may
// be empty. A name that providers would refuse is changed to one that they take.
func Tools(ctx context.Context, server *sdk.ClientSession, prefix string) ([]session.Tool, error) {
	var listed []*sdk.Tool
	uses := map[string]int{}
	for tool, err := range server.Tools(ctx, nil) {
		if err != nil {
			return nil, fmt.Errorf("mcp: list the tools: %w", err)
		}
		listed = append(listed, tool)
		uses[plainName(prefix+tool.Name)]++
	}

	tools := make([]session.Tool, len(listed))
	for i, tool := range listed {
		parameters, err := parametersOf(tool)
		if err != nil {
			return nil, fmt.Errorf("mcp: tool %q: %w", tool.Name, err)
		}
		run := func(ctx context.Context, arguments json.RawMessage) (gen.ToolOutput, error) {
			return call(ctx, server, tool.Name, arguments)
		}
		tools[i] = session.RawFunc(nameFor(prefix+tool.Name, uses), cmp.Or(tool.Description, tool.Title), parameters, run)
	}
	return tools, nil
}

func call(ctx context.Context, server *sdk.ClientSession, name string, arguments json.RawMessage) (gen.ToolOutput, error) {
	result, err := server.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
	if _, answered := errors.AsType[*jsonrpc.Error](err); answered {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("the server did not answer, so the call may or may not have taken effect: %w", err)
	}
	return outputOf(result)
}

const maxNameLength = 64

var (
	refusedCharacter = regexp.MustCompile(`[^a-zA-Z0-9_-]`)
	refusedStart     = regexp.MustCompile(`^([0-9-]|$)`) // by Gemini
)

// plainName returns name in the characters that every provider takes.
func plainName(name string) string {
	return refusedStart.ReplaceAllString(refusedCharacter.ReplaceAllString(name, "_"), "_$1")
}

// nameFor returns the name that the model sees, given how many tools have each plain
// name. It does not depend on the tools' order, so a saved conversation's calls keep their meaning.
func nameFor(name string, uses map[string]int) string {
	plain := plainName(name)
	if len(plain) <= maxNameLength && (plain == name || uses[plain] == 1) {
		return plain
	}
	suffix := fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(name)))
	return plain[:min(len(plain), maxNameLength-len(suffix))] + suffix
}

// parametersOf returns a tool's schema, spelled as providers want it.
func parametersOf(tool *sdk.Tool) (json.RawMessage, error) {
	schema, _ := spellOut(tool.InputSchema).(map[string]any)
	if schema == nil {
		schema = map[string]any{}
	}
	schema["type"] = "object"
	if schema["properties"] == nil {
		schema["properties"] = map[string]any{}
	}
	return json.Marshal(schema)
}

// spellOut returns a copy of a schema that means the same, without two short forms:
// Ollama refuses the schema true, and OpenAI an array with no items.
func spellOut(value any) any {
	if value == true {
		return map[string]any{"description": "Any JSON value."} // llama.cpp takes {} to mean an object
	}
	source, ok := value.(map[string]any)
	if !ok {
		return value
	}
	schema := map[string]any{}
	if types, _ := source["type"].([]any); source["type"] == "array" || slices.Contains(types, "array") {
		schema["items"] = spellOut(true)
	}
	for keyword, value := range source {
		switch keyword {
		case "items":
			schema[keyword] = spellOut(value)
		case "additionalProperties":
			schema[keyword] = value
			if value != true { // which is the usual form here
				schema[keyword] = spellOut(value)
			}
		case "properties", "patternProperties", "prefixItems", "$defs", "definitions", "anyOf", "oneOf", "allOf":
			schema[keyword] = spellOutEach(value)
		default:
			schema[keyword] = value
		}
	}
	return schema
}

func spellOutEach(schemas any) any {
	switch schemas := schemas.(type) {
	case map[string]any:
		copies := map[string]any{}
		for name, schema := range schemas {
			copies[name] = spellOut(schema)
		}
		return copies
	case []any:
		copies := make([]any, len(schemas))
		for i, schema := range schemas {
			copies[i] = spellOut(schema)
		}
		return copies
	}
	return schemas
}
