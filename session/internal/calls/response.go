// Package calls has the rules that hold for calls of every declared kind: which of a
// response's calls want an output, which tool each is for, and what answers it.
package calls

import (
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// BlockOf returns a copy of a response's output, and says what part it plays in its turn.
func BlockOf(req *gen.Request, resp *gen.Response, origin string) *record.Block {
	items := record.Clone(resp.Output)
	b := &record.Block{Kind: record.Answer, Origin: origin, Items: items}
	open := b.OpenCalls()
	for _, place := range open {
		if isHosted(req, items[place:], len(open)) {
			b.Hosted = append(b.Hosted, place)
		}
	}
	if len(open) > len(b.Hosted) || resp.EndTurn != nil && !*resp.EndTurn || hasRunningProgram(items) {
		b.Kind = record.Calls
	}
	return b
}

// isHosted reports whether the provider ran the call that items start with. One may
// report its own search as a call of a tool that the request never offered, and go on
// without an output: to a message, or to other calls.
func isHosted(req *gen.Request, items gen.Items, openCalls int) bool {
	call, _ := items[0].(gen.ToolCall)
	isItsKind := func(tool gen.Tool) bool { return call.Calls(tool.GetType()) }
	if _, isFunction := call.(*gen.FunctionCall); isFunction || slices.ContainsFunc(req.Tools, isItsKind) {
		return false
	}
	isProviders := func(tool gen.Tool) bool {
		_, isFunction := tool.(*gen.FunctionTool)
		return !isFunction
	}
	return slices.ContainsFunc(items, isMessage) || openCalls > 1 && slices.ContainsFunc(req.Tools, isProviders)
}

// hasRunningProgram reports whether items end before the message that one of them calls for.
func hasRunningProgram(items gen.Items) bool {
	for _, item := range slices.Backward(items) {
		if isMessage(item) {
			return false
		}
		if program, ok := item.(interface{ ContinuesTurn() bool }); ok && program.ContinuesTurn() {
			return true
		}
	}
	return false
}

func isMessage(item gen.Item) bool {
	_, ok := item.(*gen.Message)
	return ok
}

// HasCutItem reports whether a message, or a call that is still to be run, is incomplete.
func HasCutItem(output gen.Items) bool {
	for i, item := range output {
		if item.GetStatus() != string(gen.ItemStatusIncomplete) {
			continue
		}
		if _, isCall := item.(gen.ToolCall); isMessage(item) || isCall && record.Pair(output)[i] < 0 {
			return true
		}
	}
	return false
}
