package calls

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// Key has the members that tell tools apart. Calls and tool choices have them too.
type Key struct {
	Type   string `json:"type"`
	Name   string `json:"name"`
	Server string `json:"server_label"`
	// Namespace is, for a call, the name of the tool that holds its function.
	Namespace string `json:"namespace"`
}

func KeyOf(v json.Marshaler) (key Key) {
	switch v := v.(type) {
	case *gen.FunctionTool:
		return Key{Type: v.GetType(), Name: v.Name}
	case *gen.FunctionCall:
		if !v.Has("namespace") {
			return Key{Name: v.Name}
		}
	}
	data, _ := v.MarshalJSON()     // it is a copy, so it encodes
	_ = json.Unmarshal(data, &key) // a member of another type stays empty
	return key
}

func (k Key) String() string { return cmp.Or(k.Name, k.Server, k.Type) }

// isCalledBy reports whether use, whose own key is given, calls the tool or the choice with key k.
func (k Key) isCalledBy(use gen.ToolUse, itsKey Key) bool {
	isNamed := k.Name == "" || k.Name == itsKey.Name || k.Name == itsKey.Namespace
	return isNamed && use.Calls(k.Type) && (k.Server == "" || k.Server == itsKey.Server)
}

// ToolFor returns the key of the request's tool that call calls, if there is one.
func ToolFor(req *gen.Request, call gen.ToolCall, key Key) (Key, bool) {
	// A namespace comes before a function that has the name of one of its own. It is
	// not a must, as a provider gives a namespace to a deferred function too.
	if namespace := replay.Namespace(req, key.Namespace); namespace != nil {
		return KeyOf(namespace), true
	}
	key.Namespace = ""
	for _, tool := range req.Tools {
		if call.Calls(tool.GetType()) && KeyOf(tool).isCalledBy(call, key) {
			return KeyOf(tool), true
		}
	}
	return Key{}, false
}

// Allows reports whether choice lets the model make a call. Not every server enforces that.
func Allows(choice gen.ToolChoice, use gen.ToolUse) bool {
	switch choice := choice.(type) {
	case nil:
		return true
	case gen.ToolMode:
		return choice != gen.ToolModeNone
	case *gen.FunctionChoice:
		return KeyOf(choice).isCalledBy(use, KeyOf(use))
	case *gen.AllowedTools:
		isIt := func(tool gen.ToolChoice) bool { return KeyOf(tool).isCalledBy(use, KeyOf(use)) }
		return choice.Mode != gen.ToolModeNone && slices.ContainsFunc(choice.Tools, isIt)
	}
	// A forced tool of the provider's own kind does not bar another kind of call that comes with it.
	forced := KeyOf(choice)
	return !use.Calls(forced.Type) || forced.isCalledBy(use, KeyOf(use))
}

// HasCalled reports whether the model has made a call that choice Allows since the
// caller's last message.
func HasCalled(transcript *record.Link, choice gen.ToolChoice) bool {
	isAllowed := func(item gen.Item) bool {
		use, ok := item.(gen.ToolUse)
		return ok && Allows(choice, use)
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

// Unforced returns what is left of choice once the model has made a call under it.
// To force another would never let the model answer.
func Unforced(choice gen.ToolChoice) gen.ToolChoice {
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
