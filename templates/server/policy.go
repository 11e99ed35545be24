//go:build respgen

package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// A policy says which tools a request lets the model call. Nil allows all.
type policy struct {
	governed []toolRef // the kinds of tool that it has a say in
	allowed  []toolRef
}

// A toolRef is how a tool, a choice or a call names a tool, whatever its Go type.
type toolRef struct{ kind, name, server string }

func refOf(v json.Marshaler) toolRef {
	if v == nil {
		return toolRef{}
	}
	members, _ := membersOf(v) // what is not an object names no tool
	tag := textOf(members["type"])
	return toolRef{
		kind: strings.TrimPrefix(tag, "openai:"), name: textOf(members["name"]), server: textOf(members["server_label"]),
	}
}

func policyOf(req *gen.Request) *policy {
	p := &policy{governed: []toolRef{{kind: "function"}}}
	switch choice := req.ToolChoice.(type) {
	case *gen.FunctionChoice:
		p.allowed = []toolRef{refOf(choice)}
		return p
	case *gen.AllowedTools:
		for _, tool := range choice.Tools {
			if choice.Mode != gen.ToolModeNone {
				p.allowed = append(p.allowed, refOf(tool))
			}
		}
	default:
		if choice != gen.ToolChoice(gen.ToolModeNone) {
			return nil
		}
	}
	for _, tool := range req.Tools {
		p.governed = append(p.governed, toolRef{kind: refOf(tool).kind})
	}
	return p
}

// check returns a model error if an item is a call that is not allowed.
func (p *policy) check(items ...gen.Item) error {
	if p == nil {
		return nil
	}
	for _, item := range items {
		used := refOf(item)
		if slices.ContainsFunc(p.governed, used.isCallOf) && !slices.ContainsFunc(p.allowed, used.isCallOf) {
			failure := problem(http.StatusInternalServerError, "tool_not_allowed", "tool_choice",
				"The model called %.100q, which tool_choice does not allow.", cmp.Or(used.name, used.kind))
			failure.Type = "model_error"
			return failure
		}
	}
	return nil
}

// isCallOf reports whether an item calls a tool. Such an item has the tool's own
// tag, or a stem of it and then "_call", as web_search_call has for
// web_search_preview.
func (item toolRef) isCallOf(tool toolRef) bool {
	stem, isCall := strings.CutSuffix(item.kind, "_call")
	stem = strings.TrimSuffix(stem, "_tool")
	sameKind := item.kind == tool.kind || isCall && strings.HasPrefix(tool.kind+"_", stem+"_")
	return item.kind != "" && sameKind &&
		(tool.name == "" || tool.name == item.name) && (tool.server == "" || tool.server == item.server)
}
