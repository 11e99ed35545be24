package session

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// A toolKey has the members that tell tools apart. Calls and tool choices have them too.
type toolKey struct {
	Type   string `json:"type"`
	Name   string `json:"name"`
	Server string `json:"server_label"`
	// Namespace is, for a call, the name of the tool that holds its function.
	Namespace string `json:"namespace"`
}

func keyOf(v json.Marshaler) (key toolKey) {
	switch v := v.(type) {
	case *gen.FunctionTool:
		return toolKey{Type: v.GetType(), Name: v.Name}
	case *gen.FunctionCall:
		if !v.Has("namespace") {
			return toolKey{Name: v.Name}
		}
	}
	data, _ := v.MarshalJSON()     // it is a copy, so it encodes
	_ = json.Unmarshal(data, &key) // a member of another type stays empty
	return key
}

func (k toolKey) String() string { return cmp.Or(k.Name, k.Server, k.Type) }

// isCalledBy reports whether use, whose own key is given, calls the tool or the choice with key k.
func (k toolKey) isCalledBy(use gen.ToolUse, itsKey toolKey) bool {
	isNamed := k.Name == "" || k.Name == itsKey.Name || k.Name == itsKey.Namespace
	return isNamed && use.Calls(k.Type) && (k.Server == "" || k.Server == itsKey.Server)
}

// toolFor returns the key of the request's tool that call calls, if there is one.
func toolFor(req *gen.Request, call gen.ToolCall, key toolKey) (toolKey, bool) {
	// A namespace comes before a function that has the name of one of its own. It is
	// not a must, as a provider gives a namespace to a deferred function too.
	if namespace := replay.Namespace(req, key.Namespace); namespace != nil {
		return keyOf(namespace), true
	}
	key.Namespace = ""
	for _, tool := range req.Tools {
		if call.Calls(tool.GetType()) && keyOf(tool).isCalledBy(call, key) {
			return keyOf(tool), true
		}
	}
	return toolKey{}, false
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
