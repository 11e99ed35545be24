//go:build respgen

package server

import (
	"cmp"
	"encoding/json"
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
	allowed []toolRef
}

// A toolRef is how a choice or a call names a tool, whatever its Go type.
type toolRef struct{ tag, name, namespace, server string }

func refOf(v json.Marshaler) toolRef {
	if v == nil {
		return toolRef{}
	}
	members, _ := gen.MembersOf(v) // what is not an object names no tool
	return toolRef{
		tag: stringIn(members["type"]), name: stringIn(members["name"]),
		namespace: stringIn(members["namespace"]), server: stringIn(members["server_label"]),
	}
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
				p.allowed = append(p.allowed, refOf(tool))
			}
		}
	default:
		// A choice of one tool by name rules out the caller's other tools. Any other
		// is the backend's to understand.
		if chosen := refOf(choice); chosen.name != "" {
			return &policy{allowed: []toolRef{chosen}}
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
		used := refOf(item)
		permits := func(tool toolRef) bool { return uses(item, tool.tag) && tool.covers(used) }
		if !slices.ContainsFunc(p.allowed, permits) {
			failure := problem(http.StatusInternalServerError, "tool_not_allowed", "tool_choice",
				"The model called %.100q, which tool_choice does not allow.", cmp.Or(used.name, used.tag))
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

// covers reports whether a choice names the tool that a call of its kind does.
func (choice toolRef) covers(call toolRef) bool {
	if choice.server != "" && choice.server != call.server {
		return false
	}
	namesGroup := choice.tag != "function" && choice.name == call.namespace
	return choice.name == "" || choice.name == call.name || namesGroup
}
