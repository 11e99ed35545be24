//go:build respgen

package server

import (
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// A policy says which tools a request lets the model call. Nil allows all.
//
// It has a say in every call that wants an output. The tools that a provider runs
// itself are its business only if the request offers them.
type policy struct {
	offered []string // the tags of those tools
	allowed []gen.ToolKey
}

func policyOf(req *gen.Request) *policy {
	p := new(policy)
	switch choice := req.ToolChoice.(type) {
	case nil:
		return nil
	case gen.ToolMode:
		if choice != gen.ToolModeNone {
			return nil
		}
	case *gen.AllowedTools:
		if choice.Mode != gen.ToolModeNone {
			for _, tool := range choice.Tools {
				p.allowed = append(p.allowed, gen.ToolKeyOf(tool))
			}
		}
	default:
		// A choice of one tool by name rules out the caller's other tools. Any other
		// is the backend's to understand.
		if chosen := gen.ToolKeyOf(choice); chosen.Name != "" {
			return &policy{allowed: []gen.ToolKey{chosen}}
		}
		return nil
	}
	for _, tool := range req.Tools {
		if tool != nil {
			p.offered = append(p.offered, tool.GetType())
		}
	}
	return p
}

// check returns a model error if an item is a call that is not allowed.
func (p *policy) check(items ...gen.Item) error {
	if p == nil {
		return nil
	}
	for _, item := range items {
		if item == nil || !p.governs(item) {
			continue
		}
		used := gen.ToolKeyOf(item)
		permits := func(tool gen.ToolKey) bool { return uses(item, tool.Type) && tool.Covers(used) }
		if !slices.ContainsFunc(p.allowed, permits) {
			failure := problem(http.StatusInternalServerError, "tool_not_allowed", "tool_choice",
				"The model called %.100q, which tool_choice does not allow.", used.String())
			failure.Type = "model_error"
			return failure
		}
	}
	return nil
}

func (p *policy) governs(item gen.Item) bool {
	_, wantsOutput := item.(gen.ToolCall)
	return wantsOutput || slices.ContainsFunc(p.offered, func(tag string) bool { return uses(item, tag) })
}

// uses reports whether an item is a use of the tools that have a tag: because an overlay
// declares so, or because it has that very tag, as the protocol's own extensions do.
func uses(item gen.Item, toolTag string) bool {
	if use, isDeclared := item.(gen.ToolUse); isDeclared {
		return use.Calls(toolTag)
	}
	return toolTag != "" && item.GetType() == toolTag
}
