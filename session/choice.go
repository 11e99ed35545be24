package session

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// A toolKey has the members that tell tools apart. Calls and tool choices have them too.
type toolKey struct {
	Type   string `json:"type"`
	Name   string `json:"name"`
	Server string `json:"server_label"`
}

func keyOf(v json.Marshaler) (key toolKey) {
	switch v := v.(type) {
	case *gen.FunctionTool:
		return toolKey{Type: v.GetType(), Name: v.Name}
	case *gen.FunctionCall:
		return toolKey{Name: v.Name}
	}
	data, _ := v.MarshalJSON()     // it is a copy, so it encodes
	_ = json.Unmarshal(data, &key) // a member of another type stays empty
	return key
}

func (k toolKey) String() string { return cmp.Or(k.Name, k.Server, k.Type) }

// isCalledBy reports whether use, whose own key is given, calls the tool or the choice with key k.
func (k toolKey) isCalledBy(use gen.ToolUse, itsKey toolKey) bool {
	return use.Calls(k.Type) && (k.Name == "" || k.Name == itsKey.Name) && (k.Server == "" || k.Server == itsKey.Server)
}

// offers reports whether a request has the tool that call calls.
func offers(req *gen.Request, call gen.ToolCall, key toolKey) bool {
	return slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool {
		return call.Calls(tool.GetType()) && keyOf(tool).isCalledBy(call, key)
	})
}

// isInNamespace reports whether call is for a tool in a namespace. Having a namespace
// is no proof: a provider gives one to a deferred function too.
func isInNamespace(req *gen.Request, call gen.ToolCall, key toolKey) bool {
	if object, ok := call.(interface{ Has(name string) bool }); !ok || !object.Has("namespace") {
		return false
	}
	namespace := toolKey{Type: "namespace", Name: memberOf[string](call, "namespace")}
	return !offers(req, call, key) || slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool { return keyOf(tool) == namespace })
}

// allows reports whether choice lets the model make a call. Not every server enforces that.
func allows(choice gen.ToolChoice, use gen.ToolUse) bool {
	switch choice := choice.(type) {
	case nil:
		return true
	case gen.ToolMode:
		return choice != gen.ToolModeNone
	case *gen.FunctionChoice:
		return keyOf(choice).isCalledBy(use, keyOf(use))
	case *gen.AllowedTools:
		isIt := func(tool gen.ToolChoice) bool { return keyOf(tool).isCalledBy(use, keyOf(use)) }
		return choice.Mode != gen.ToolModeNone && slices.ContainsFunc(choice.Tools, isIt)
	}
	// A forced tool of the provider's own kind does not bar another kind of call that comes with it.
	forced := keyOf(choice)
	return !use.Calls(forced.Type) || forced.isCalledBy(use, keyOf(use))
}

// hasCalled reports whether the model has made a call that choice allows since the
// caller's last message.
func hasCalled(transcript *record.Link, choice gen.ToolChoice) bool {
	isAllowed := func(item gen.Item) bool {
		use, ok := item.(gen.ToolUse)
		return ok && allows(choice, use)
	}
	for link := transcript; link != nil && !link.IsSettled(); link = link.Before {
		if link.Kind == record.Input && slices.ContainsFunc(link.Items, isMessage) {
			break
		}
		if link.Kind == record.Calls && slices.ContainsFunc(link.Items, isAllowed) {
			return true
		}
	}
	return false
}

// unforced returns what is left of choice once the model has made a call under it.
// To force another would never let the model answer.
func unforced(choice gen.ToolChoice) gen.ToolChoice {
	if allowed, ok := choice.(*gen.AllowedTools); ok {
		relaxed := *allowed
		if relaxed.Mode == gen.ToolModeRequired {
			relaxed.Mode = gen.ToolModeAuto
		}
		return &relaxed
	}
	if choice == gen.ToolChoice(gen.ToolModeNone) {
		return choice
	}
	return gen.ToolModeAuto
}
