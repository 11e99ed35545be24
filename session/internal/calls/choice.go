package calls

import (
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// isFor reports whether use calls a tool, or the one that a choice names.
func isFor(use gen.ToolUse, tool gen.ToolKey) bool {
	return use.Calls(tool.Type) && tool.Covers(gen.ToolKeyOf(use))
}

// ToolFor returns the key of the request's tool that call calls, if there is one.
func ToolFor(req *gen.Request, call gen.ToolCall) (gen.ToolKey, bool) {
	// A namespace comes before a function that has the name of one of its own. It is
	// not a must, as a provider gives a namespace to a deferred function too.
	key := gen.ToolKeyOf(call)
	if namespace, ok := replay.Namespace(req, key.Namespace); ok {
		return namespace, true
	}
	for _, tool := range req.Tools {
		if offered := gen.ToolKeyOf(tool); call.Calls(offered.Type) && offered.Covers(key) {
			return offered, true
		}
	}
	return gen.ToolKey{}, false
}

// Allows reports whether choice lets the model make a call. Not every server enforces that.
func Allows(choice gen.ToolChoice, use gen.ToolUse) bool {
	switch choice := choice.(type) {
	case nil:
		return true
	case gen.ToolMode:
		return choice != gen.ToolModeNone
	case *gen.FunctionChoice:
		return isFor(use, gen.ToolKeyOf(choice))
	case *gen.AllowedTools:
		isIt := func(tool gen.ToolChoice) bool { return isFor(use, gen.ToolKeyOf(tool)) }
		return choice.Mode != gen.ToolModeNone && slices.ContainsFunc(choice.Tools, isIt)
	}
	// A forced tool of the provider's own kind does not bar another kind of call that comes with it.
	forced := gen.ToolKeyOf(choice)
	return !use.Calls(forced.Type) || isFor(use, forced)
}

// HasCalled reports whether, since the caller's last message, the model has made a call
// that choice allows.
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
