//go:build respgen

package gen

import (
	"slices"
	"strings"
)

// partStep is where an event stands in the life of a part or an item.
type partStep uint8

const (
	stepAdded partStep = iota
	stepDelta
	stepTextDone
	stepAnnotation
	stepDone
)

// draftText is text that arrives in pieces.
type draftText struct {
	start   string // from an added event or, if settled, a done event
	settled bool
	deltas  []byte // since then
}

func (t *draftText) take(text string, done bool) {
	if done {
		t.settle(text)
	} else if !t.settled && text != "" {
		t.start = text
	}
}

// settle takes a final value, unless it is empty. More deltas may still follow.
func (t *draftText) settle(text string) {
	if text != "" {
		t.start, t.settled, t.deltas = text, true, t.deltas[:0]
	}
}

// String returns the text. What an added event held may be the first piece, but
// may also be a placeholder, or text that the deltas then repeat.
func (t *draftText) String() string {
	deltas := string(t.deltas)
	switch {
	case t.settled:
		return t.start + deltas
	case strings.HasPrefix(t.start, deltas):
		return t.start
	case t.start == "{}" || strings.HasPrefix(deltas, t.start):
		return deltas
	}
	return t.start + deltas
}

// draftPart is a content part that events are building.
type draftPart struct {
	kind  textKind
	index int
	size  int // what it has been charged

	stated                    Content // by the latest event that did so, or nil
	announced, textDone, done bool

	text draftText
	// These are from their own events, and give way to a stated part's.
	annotations Annotations
	logprobs    []LogProb
}

// draftParts holds the parts of one list, in the order in which they opened.
type draftParts struct {
	list []*draftPart
	// displaced holds the parts whose index is not their position.
	displaced map[int]*draftPart
	stated    Contents // by the latest event that stated the item
}

// part returns the draft that the current event addresses, which may be a new one.
func (a *Accumulator) part(kind textKind, at partStep) *draftPart {
	address := addressOf(a.event)
	owner := messageItem
	if kind == reasoningText || kind == summaryText {
		owner = reasoningItem
	}
	item := a.item(owner, address)
	if kind == summaryText {
		return a.partIn(&item.summary, kind, address.part, at)
	}
	return a.partIn(&item.content, kind, address.part, at)
}

// statePart folds a part's added or done event.
func (a *Accumulator) statePart(content Content, inSummary bool, at partStep) {
	if content == nil {
		return
	}
	address := addressOf(a.event)
	kind, _ := textOfPart(content)
	owner := messageItem
	if inSummary || kind == reasoningText || kind == summaryText || a.drafts.isOpenReasoning(address.itemID) {
		owner = reasoningItem
	}
	item := a.item(owner, address)
	parts := &item.content
	if inSummary || kind == summaryText {
		parts = &item.summary
	}
	part := a.partIn(parts, kind, address.part, at)
	part.announced = true
	part.take(content, at == stepDone)
}

// isOpenReasoning reports whether id is that of reasoning and of no message.
func (ds *draftItems) isOpenReasoning(id string) bool {
	d := ds.byKey[draftKey{reasoningItem, id, noIndex}]
	return id != "" && d != nil && !d.done && ds.byKey[draftKey{messageItem, id, noIndex}] == nil
}

func (a *Accumulator) partIn(parts *draftParts, kind textKind, index int, at partStep) *draftPart {
	part := parts.find(kind, index, at)
	if part == nil {
		part = parts.open(kind, index)
		a.entries++
	}
	if at == stepTextDone {
		part.textDone = true
	}
	if at != stepDelta && at != stepAnnotation {
		a.charge(&a.partBytes, &part.size)
	}
	return part
}

// find goes by index, and then takes the last part if it is open to the event.
// So an index that rises with each delta does not split the text.
func (ps *draftParts) find(kind textKind, index int, at partStep) *draftPart {
	if len(ps.list) == 0 {
		return nil
	}
	part := ps.displaced[index]
	if part == nil && index != noIndex && index < len(ps.list) && ps.list[index].index == index {
		part = ps.list[index]
	}
	placed := part != nil && part.kind == kind
	if !placed {
		part = ps.list[len(ps.list)-1]
	}

	var fits bool
	switch {
	case part.kind != kind:
		fits = false
	case at == stepAdded:
		fits = !part.announced && !part.done && (placed || index == noIndex && part.stated == nil)
	case placed || at == stepAnnotation:
		fits = true
	case kind == summaryText && index != noIndex && part.index != noIndex:
		fits = false // summaries have no done events on some servers, so their indexes decide
	case at == stepDone:
		fits = !part.done
	default:
		fits = !part.done && !part.textDone || index == noIndex && at == stepDelta
	}
	if !fits {
		return nil
	}
	return part
}

func (ps *draftParts) open(kind textKind, index int) *draftPart {
	part := &draftPart{kind: kind, index: index}
	if index != noIndex && (index != len(ps.list) || ps.displaced != nil) {
		if ps.displaced == nil {
			ps.displaced = map[int]*draftPart{}
		}
		ps.displaced[index] = part
	}
	ps.list = append(ps.list, part)
	return part
}

// take folds in the parts of a stated item, by position. A done item that has
// any text says how many parts there are.
func (ps *draftParts) take(stated Contents, done bool) {
	ps.stated = stated
	if hasNoText(stated) && len(ps.list) > 0 {
		return
	}
	ps.displaced = nil
	for i, content := range stated {
		kind, _ := textOfPart(content)
		if i == len(ps.list) {
			ps.open(kind, i)
		} else if ps.list[i].kind != kind {
			ps.list[i] = &draftPart{kind: kind}
		}
		ps.list[i].index = i
		ps.list[i].take(content, done)
	}
	if done {
		ps.list = slices.Delete(ps.list, len(stated), len(ps.list))
	}
}

func (p *draftPart) take(content Content, done bool) {
	_, text := textOfPart(content)
	p.text.take(text, done)
	if content, ok := content.(*OutputText); ok {
		if len(content.Annotations) > 0 {
			p.annotations = slices.Clip(content.Annotations)
		}
		if len(content.Logprobs) > 0 {
			p.logprobs = slices.Clip(content.Logprobs)
		}
	}
	p.stated, p.done = content, done
}

// hasNoText reports whether parts are at most placeholders for text.
func hasNoText(parts Contents) bool {
	return !slices.ContainsFunc(parts, func(part Content) bool {
		kind, text := textOfPart(part)
		return text != "" || kind == noText && part != nil
	})
}

// build returns the parts, and whether they differ from the stated ones.
func (ps *draftParts) build() (parts Contents, changed bool) {
	for _, part := range ps.list {
		parts = append(parts, part.build())
	}
	return parts, len(parts) > 0 && !slices.Equal(parts, ps.stated)
}

// build returns the stated part itself, if the events have added nothing to it.
func (p *draftPart) build() Content {
	text := p.text.String()
	_, statedText := textOfPart(p.stated)
	same := text == statedText && p.stated != nil
	if stated, ok := p.stated.(*OutputText); ok {
		same = same && len(stated.Annotations) == len(p.annotations) && len(stated.Logprobs) == len(p.logprobs)
	}
	switch {
	case same || p.kind == noText:
		return p.stated
	case p.kind == refusalText:
		part := copyOr(p.stated, Refusal{})
		part.Refusal = text
		return part
	case p.kind == reasoningText:
		part := copyOr(p.stated, ReasoningText{})
		part.Text = text
		return part
	case p.kind == summaryText:
		part := copyOr(p.stated, SummaryText{})
		part.Text = text
		return part
	}
	part := copyOr(p.stated, OutputText{})
	part.Text = text
	if len(p.annotations) > 0 {
		part.Annotations = slices.Clone(p.annotations)
	}
	if len(p.logprobs) > 0 {
		part.Logprobs = slices.Clone(p.logprobs)
	}
	return part
}
