//go:build respgen

package server

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/respgen/respgen/gen"
)

// entryCost is what an item, part or annotation counts for besides its JSON: about
// what it takes in memory.
const entryCost = 512

// A draft is the open item.
type draft struct {
	source gen.Item // the backend's, which is only read
	index  int
	id     string
	callID string // for a call or an output that came without one

	content, summary gen.Contents // the parts that have ended
	part             *draftPart   // the open part, or a call's arguments
}

// newDraft returns the draft of an item that follows the output of r.
func newDraft(item gen.Item, r *gen.Response) *draft {
	d := &draft{source: item, index: len(r.Output), id: item.GetID(), content: gen.Contents{}, summary: gen.Contents{}}
	if d.id == "" {
		d.id = itemID(prefixOf(item), strconv.Itoa(d.index), r.ID)
	}
	switch item := item.(type) {
	case gen.ToolCall:
		d.callID = cmp.Or(item.GetCallID(), newID("call_"))
	case gen.ToolCallOutput:
		// A backend that runs a call itself writes the output right after it.
		if d.index > 0 {
			if call, ok := r.Output[d.index-1].(gen.ToolCall); ok {
				d.callID = call.GetCallID()
			}
		}
	}
	if _, ok := item.(*gen.FunctionCall); ok {
		d.part = &draftPart{kind: argumentText}
	}
	return d
}

// item returns the item as it stands, with all that output requires.
func (d *draft) item(status gen.ItemStatus) (gen.Item, error) {
	content, summary := d.content, d.summary
	switch {
	case d.part == nil || d.part.kind == argumentText:
	case d.part.inSummary:
		summary = append(slices.Clip(summary), d.part.content())
	default:
		content = append(slices.Clip(content), d.part.content())
	}
	switch source := d.source.(type) {
	case *gen.Message:
		item := *source
		item.ID, item.Status, item.Role, item.Content = d.id, status, cmp.Or(item.Role, gen.RoleAssistant), content
		if !item.Has("type") { // input may go without its tag
			item.Extra = withMember(item.Extra, "type", item.GetType())
		}
		return &item, nil
	case *gen.FunctionCall:
		item := *source
		item.ID, item.Status, item.CallID, item.Arguments = d.id, status, d.callID, d.part.text.String()
		return &item, nil
	case *gen.Reasoning:
		item := *source
		item.ID, item.Status, item.Content, item.Summary = d.id, status, content, summary
		return &item, nil
	}
	return d.otherItem(status)
}

// otherItem is [draft.item] for an item that has no parts to stream.
func (d *draft) otherItem(status gen.ItemStatus) (gen.Item, error) {
	item, err := edit(d.source, gen.UnmarshalItem, func(members gen.Extra) {
		members["id"] = jsonOf(d.id)
		switch gen.ItemStatus(d.source.GetStatus()) {
		case "", gen.ItemStatusInProgress, gen.ItemStatusCompleted: // an extension may also end as "failed", say
			members["status"] = jsonOf(status)
		}
	})
	if err != nil {
		return nil, err
	}
	if paired, ok := item.(pairedItem); ok && paired.GetCallID() == "" {
		paired.SetCallID(d.callID)
	}
	return item, nil
}

// A pairedItem is a [gen.ToolCall] or a [gen.ToolCallOutput].
type pairedItem interface {
	GetCallID() string
	SetCallID(id string)
}

// takes reports whether text of a kind belongs in the item.
func (d *draft) takes(kind textKind) bool {
	switch d.source.(type) {
	case *gen.Message:
		return kind == messageText || kind == refusalText
	case *gen.Reasoning:
		return kind == reasoningText || kind == summaryText
	case *gen.FunctionCall:
		return kind == argumentText
	}
	return false
}

// beginItem ends the open item and opens another.
func (e *Emitter) beginItem(item gen.Item) error {
	if err := e.endItem(); err != nil {
		return err
	}
	if e.response.IncompleteDetails != nil {
		return errEnded
	}
	if item == nil || item.GetType() == "" {
		return errors.New("the backend wrote an item that has no type")
	}
	if err := e.policy.check(item); err != nil {
		return err
	}
	d := newDraft(item, &e.response)
	added, err := d.item(gen.ItemStatusInProgress)
	if err != nil {
		return err
	}
	if err := e.emit(&gen.OutputItemAddedEvent{SequenceNumber: e.sent, OutputIndex: d.index, Item: added}); err != nil {
		return err
	}
	e.open = d
	e.size += entryCost + sizeOf(added)

	switch item := item.(type) {
	case *gen.FunctionCall:
		return e.addText(item.Arguments)
	case *gen.Message:
		return e.replay(partsOf(item), false)
	case *gen.Reasoning:
		if err := e.replay(item.Content, false); err != nil {
			return err
		}
		return e.replay(item.Summary, true)
	}
	return nil
}

func partsOf(message *gen.Message) gen.Contents {
	text, ok := message.Content.(gen.Text)
	switch {
	case !ok:
		parts, _ := message.Content.(gen.Contents)
		return parts
	case message.Role == "" || message.Role == gen.RoleAssistant:
		return gen.Contents{&gen.OutputText{Text: string(text)}}
	}
	return gen.Contents{&gen.InputText{Text: string(text)}}
}

// endItem ends the open item. It and the response are incomplete if either is.
func (e *Emitter) endItem() error {
	d := e.open
	if d == nil {
		return nil
	}
	if err := e.endPart(); err != nil {
		return err
	}
	if e.response.IncompleteDetails == nil && gen.ItemStatus(d.source.GetStatus()) == gen.ItemStatusIncomplete {
		e.response.IncompleteDetails = &gen.IncompleteDetails{Reason: "max_output_tokens"}
	}
	status := gen.ItemStatusCompleted
	if e.response.IncompleteDetails != nil {
		status = gen.ItemStatusIncomplete
	}
	item, err := d.item(status)
	if err != nil {
		return err
	}
	if err := e.policy.check(item); err != nil { // the backend may have changed it
		e.open = nil
		return err
	}
	if err := e.emit(&gen.OutputItemDoneEvent{SequenceNumber: e.sent, OutputIndex: d.index, Item: item}); err != nil {
		return err
	}
	e.response.Output, e.open = append(e.response.Output, item), nil
	return nil
}

// extend adds text, after opening whatever item and part it needs.
func (e *Emitter) extend(kind textKind, delta string) error {
	if e.open == nil || !e.open.takes(kind) {
		var item gen.Item = &gen.Message{}
		switch kind {
		case argumentText:
			return errors.New("the backend wrote arguments while no function call was open")
		case reasoningText, summaryText:
			item = &gen.Reasoning{}
		}
		if err := e.beginItem(item); err != nil {
			return err
		}
	}
	if e.open.part == nil || e.open.part.kind != kind {
		if err := e.beginPart(&draftPart{kind: kind, inSummary: kind == summaryText}); err != nil {
			return err
		}
	}
	return e.addText(delta)
}
