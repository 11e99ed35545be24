package replay

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// convert sets what is sent for the entries of one block, and returns those that are
// sent, in order.
func (h *History) convert(b *record.Block, entries []*entry) []*entry {
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return isEmptyAnswer(e.original) })
	for len(entries) > 0 && isReasoning(entries[len(entries)-1].original) {
		entries = entries[:len(entries)-1] // reasoning is refused without the item that it led to
	}
	isForeign := b.Origin != h.target.Origin
	// A server pairs reasoning with its siblings by their ids, so all go or none.
	isAnonymous := isForeign || slices.ContainsFunc(entries, func(e *entry) bool {
		return needsStorage(e.original) || h.isPortable(e) || e.isOrphan
	})

	hasNotes := false
	for _, e := range entries {
		if !h.isOfUse(e.original, isForeign || h.isPortable(e)) {
			continue
		}
		e.item = h.shrink(h.tidy(e.original), e.place)
		if b.Origin == "" || h.isPortable(e) || e.isOrphan {
			e.item = h.portable(e.item, b)
			hasNotes = true
		} else if isAnonymous {
			dropID(e.item)
		}
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.item == nil })
	if hasNotes || b.Kind == record.Outputs {
		keepCallsTogether(b.Kind, entries)
	}
	return entries
}

// isPortable reports whether an item goes in the portable form. A call of a provider's
// own kind goes as its output does, since neither is accepted without the other.
func (h *History) isPortable(e *entry) bool {
	if h.target.Changes == nil {
		return false
	}
	_, isCall := e.original.(gen.ToolCall)
	if _, isFunction := e.original.(*gen.FunctionCall); isCall && !isFunction && e.partner != nil {
		e = e.partner
	}
	return h.target.Changes.Portable.Covers(e.place)
}

// keepCallsTogether moves messages out from between calls and their outputs, where
// some servers refuse them.
func keepCallsTogether(kind record.Kind, entries []*entry) {
	rank := func(e *entry) int {
		switch e.item.(type) {
		case gen.ToolCall:
			if e.partner != nil && e.partner.place.Block != e.place.Block {
				return 1
			}
		case gen.ToolCallOutput:
			if kind == record.Outputs {
				return -1
			}
		}
		return 0
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return rank(a) - rank(b) })
}

// isOfUse reports whether there is anything in item that the server can use.
func (h *History) isOfUse(item gen.Item, isAbroad bool) bool {
	switch item := item.(type) {
	case *gen.Reasoning:
		return !isAbroad && (!needsStorage(item) || len(item.Summary) > 0)
	case *gen.ItemReference:
		return h.Template.Store == nil || *h.Template.Store
	}
	return true
}

// tidy returns a copy of item without what is known to be refused.
func (h *History) tidy(original gen.Item) gen.Item {
	item := gen.AsInput(original)
	switch item := item.(type) {
	case *gen.Message:
		if parts, ok := item.Content.(gen.Contents); ok && item.Role == gen.RoleAssistant {
			item.Content = slices.DeleteFunc(parts, isEmptyText)
		}
	case *gen.FunctionCall:
		// Servers that parse these would refuse every later turn. The call's output
		// tells the model what it got wrong.
		arguments := Arguments(item)
		if !strings.HasPrefix(strings.TrimSpace(arguments), "{") || !json.Valid([]byte(arguments)) {
			arguments = "{}"
		}
		delete(item.Extra, "arguments")
		item.Arguments = arguments
		if !IsPortableName(item.Name) && !item.Has("namespace") && !declares(h.Template, item.Name) {
			item.Name = "invalid_name"
		}
	}
	return item
}

// Arguments returns the JSON of a call's arguments, also where a server sent an object
// in place of the string, or a model quoted them once more.
func Arguments(call *gen.FunctionCall) string {
	if object := call.Extra["arguments"]; call.Arguments == "" && object != nil {
		return string(object)
	}
	var quoted string
	if strings.HasPrefix(call.Arguments, `"{`) && json.Unmarshal([]byte(call.Arguments), &quoted) == nil {
		return quoted
	}
	return call.Arguments
}

// declares reports whether a request offers a function of this name.
func declares(req *gen.Request, name string) bool {
	return slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool {
		function, ok := tool.(*gen.FunctionTool)
		return ok && function != nil && function.Name == name
	})
}

// IsPortableName reports whether every provider accepts text as a call id or a function's name.
func IsPortableName(text string) bool {
	isOdd := func(r rune) bool {
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		return !isLetter && (r < '0' || r > '9') && r != '_' && r != '-'
	}
	return text != "" && len(text) <= 64 && !strings.ContainsFunc(text, isOdd)
}

// dropID removes an item's id, unless it may be invalid without.
func dropID(item gen.Item) {
	type object interface{ Clear(name string) }
	switch item := item.(type) {
	case *gen.Message, *gen.Reasoning, *gen.FunctionCall, *gen.FunctionCallOutput:
	case *gen.Compaction, *gen.ItemReference, *gen.UnknownItem:
		return
	default:
		if call, ok := item.(gen.ToolCall); ok && call.GetCallID() == call.GetID() {
			return // its output names it by that id
		}
		trial := gen.AsInput(item)
		if trial, ok := trial.(object); ok {
			trial.Clear("id")
		}
		if (&gen.Request{Input: gen.Items{trial}}).Validate() != nil {
			return
		}
	}
	if item, ok := item.(object); ok {
		item.Clear("id")
	}
}

func isReasoning(item gen.Item) bool {
	_, ok := item.(*gen.Reasoning)
	return ok
}

// needsStorage reports whether item is reasoning that only its id can bring back.
// A replay cannot count on that: it happens when the server has nothing stored.
func needsStorage(item gen.Item) bool {
	r, ok := item.(*gen.Reasoning)
	return ok && r.EncryptedContent == "" && len(r.Content) == 0
}

// isEmptyAnswer reports whether item is a message of the model's with nothing in it.
func isEmptyAnswer(item gen.Item) bool {
	message, ok := item.(*gen.Message)
	return ok && message.Role == gen.RoleAssistant && isEmpty(message)
}

func isEmpty(message *gen.Message) bool {
	switch content := message.Content.(type) {
	case gen.Text:
		return strings.TrimSpace(string(content)) == ""
	case gen.Contents:
		return !slices.ContainsFunc(content, func(part gen.Content) bool {
			text, isText := textOf(part)
			return !isText || strings.TrimSpace(text) != ""
		})
	}
	return message.Extra["content"] == nil
}

func isEmptyText(part gen.Content) bool {
	text, isText := textOf(part)
	return isText && text == ""
}

// textOf returns the text of a part, and false for an attachment.
func textOf(part gen.Content) (string, bool) {
	switch part := part.(type) {
	case *gen.InputText:
		return part.Text, true
	case *gen.OutputText:
		return part.Text, true
	case *gen.PlainText:
		return part.Text, true
	case *gen.Refusal:
		return part.Refusal, true
	}
	return "", false
}
