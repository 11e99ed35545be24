//go:build respgen

package gen

import (
	"cmp"
	"slices"
)

// The kinds of item that deltas add to. Any other item's kind is its tag after
// otherItem.
const (
	messageItem   = "message"
	reasoningItem = "reasoning"
	callItem      = "function_call"
	otherItem     = "other "
)

// draftItem is an item that events are building.
type draftItem struct {
	kind  string
	id    string
	index int
	size  int // what it has been charged

	stated          Item // by the latest event that did so, or nil
	announced, done bool

	content, summary draftParts
	arguments        draftText // or the text of member
	member           []string  // the path to what an extension's item streams
	isDeclared       bool      // whether an overlay says so
}

// draftKey finds the latest draft of a kind: by id, by index, or with neither.
type draftKey struct {
	kind, id string
	index    int
}

// draftItems holds the output's drafts in the order in which they opened.
type draftItems struct {
	list   []*draftItem
	byKey  map[draftKey]*draftItem
	recent *draftItem // spares most deltas the look-up

	extensions map[string]string // the kinds of extension items, by bare tag
}

func identify(item Item) (kind, id string) {
	switch item := item.(type) {
	case *Message:
		return messageItem, item.ID
	case *Reasoning:
		return reasoningItem, item.ID
	case *FunctionCall:
		return callItem, cmp.Or(item.ID, item.CallID)
	}
	// The prefix keeps an unknown variant with a known tag apart.
	return otherItem + item.GetType(), item.GetID()
}

// item returns the draft that an event addresses, which may be a new one.
func (a *Accumulator) item(kind string, at eventAddress) *draftItem {
	id, index := at.itemID, at.item
	if d := a.drafts.recent; d != nil && d.index == index && d.id == id && d.kind == kind {
		return d
	}
	d := a.drafts.find(kind, id, index)
	if d == nil {
		d = a.drafts.open(kind, id, index)
		a.deltaBytes += len(id)
	}
	a.drafts.recent = d
	return d
}

// stateItem folds an item's added or done event.
func (a *Accumulator) stateItem(item Item, at partStep) {
	if item == nil {
		return
	}
	item, _ = argumentsAsText(item)
	index := addressOf(a.event).item
	kind, id := identify(item)
	d := a.drafts.find(kind, id, index)
	if d == nil || d.isOtherThan(item, id, index, at) {
		d = a.drafts.open(kind, id, index)
	}
	d.announced = true
	d.take(item, at == stepDone)
	a.charge(&a.itemBytes, &d.size)
	a.drafts.recent = d
}

// isOtherThan reports whether an item's event is about a new item, though it
// leads to d. An added event is, unless it is late or a repeat.
func (d *draftItem) isOtherThan(item Item, id string, index int, at partStep) bool {
	repeat := id != "" && id == d.id && index == d.index && callIDOf(item) == callIDOf(d.stated)
	if at == stepAdded {
		late := !d.announced && (id == d.id || index == d.index) // its deltas came first
		again := d.announced && repeat
		return d.done || !late && !again
	}
	return d.done && !repeat
}

func callIDOf(item Item) string {
	if call, ok := item.(*FunctionCall); ok {
		return call.CallID
	}
	return ""
}

// find goes by index and id together, then by whichever is known, and then takes
// the open item.
func (ds *draftItems) find(kind, id string, index int) *draftItem {
	var byIndex, byID *draftItem
	if index != noIndex {
		byIndex = ds.byKey[draftKey{kind, "", index}]
	}
	if byIndex != nil && (id == "" || id == byIndex.id) {
		return byIndex
	}
	if id != "" {
		byID = ds.byKey[draftKey{kind, id, noIndex}]
	}
	if byID != nil && (!byID.done || index == noIndex || index == byID.index) {
		return byID
	}

	d := byIndex
	if d == nil {
		d = ds.byKey[draftKey{kind, "", noIndex}]
		if d == nil || index != noIndex && d.index != noIndex {
			return nil
		}
	}
	// Some servers change an item's id with every event, so a new id alone does not
	// mean a new item. It does if d is done, and for calls that come with neither an
	// added event nor an index, as then nothing else tells two of them apart.
	idIsAllThereIs := kind == callItem && d.stated == nil && index == noIndex
	if id != "" && (d.done || idIsAllThereIs) {
		return nil
	}
	return d
}

func (ds *draftItems) open(kind, id string, index int) *draftItem {
	d := &draftItem{kind: kind, id: id, index: index}
	if ds.byKey == nil {
		ds.byKey = map[draftKey]*draftItem{}
	}
	ds.noteExtension(kind)
	ds.list = append(ds.list, d)
	ds.byKey[draftKey{kind, "", noIndex}] = d
	ds.byKey[draftKey{kind, "", index}] = d
	ds.byKey[draftKey{kind, id, noIndex}] = d
	return d
}

// take folds in what an event states. Nothing empty erases what came before.
func (d *draftItem) take(item Item, done bool) {
	switch item := item.(type) {
	case *Message:
		d.content.take(item.parts(), done)
	case *Reasoning:
		d.content.take(item.Content, done)
		d.summary.take(item.Summary, done)
	case *FunctionCall:
		d.arguments.take(item.Arguments, done)
		if earlier, ok := d.stated.(*FunctionCall); ok && (item.Name == "" || item.CallID == "") {
			named := *item
			named.Name, named.CallID = cmp.Or(item.Name, earlier.Name), cmp.Or(item.CallID, earlier.CallID)
			d.stated, d.done = &named, done
			return
		}
	}
	d.stated, d.done = item, done
}

// build returns the output, in the order of its indexes if they are sound.
func (ds *draftItems) build(status ResponseStatus) Items {
	drafts := ds.ordered()
	output := make(Items, len(drafts))
	for i, d := range drafts {
		output[i] = d.build(status)
	}
	return output
}

func (ds *draftItems) ordered() []*draftItem {
	sorted := slices.Clone(ds.list)
	slices.SortFunc(sorted, func(a, b *draftItem) int { return cmp.Compare(a.index, b.index) })
	previous := noIndex
	for _, d := range sorted {
		if d.index == previous {
			return ds.list
		}
		previous = d.index
	}
	return sorted
}

func (d *draftItem) build(response ResponseStatus) Item {
	switch d.kind {
	case messageItem:
		message := copyOr(d.stated, Message{ID: d.id, Role: RoleAssistant, Status: ItemStatusInProgress})
		if parts, changed := d.content.build(); changed {
			message.Content = parts
		}
		message.Status = d.status(message.Status, response)
		return message
	case reasoningItem:
		reasoning := copyOr(d.stated, Reasoning{ID: d.id})
		if parts, changed := d.content.build(); changed {
			reasoning.Content = parts
		}
		if parts, changed := d.summary.build(); changed {
			reasoning.Summary = parts
		}
		return reasoning
	case callItem:
		call := copyOr(d.stated, FunctionCall{ID: d.id, Status: ItemStatusInProgress})
		call.Arguments = d.arguments.String()
		call.Status = d.status(call.Status, response)
		return call
	}
	return d.buildExtension(response)
}

// status lets an item whose done event was skipped end as its response did.
func (d *draftItem) status(stated ItemStatus, response ResponseStatus) ItemStatus {
	switch {
	case d.done || stated != ItemStatusInProgress:
		return stated
	case response == ResponseStatusCompleted:
		return ItemStatusCompleted
	case response == ResponseStatusIncomplete:
		return ItemStatusIncomplete
	}
	return stated
}

// copyOr returns a copy of what stated points to, if that is a T, or else fresh.
func copyOr[T any](stated any, fresh T) *T {
	if value, ok := stated.(*T); ok {
		fresh = *value
	}
	return &fresh
}
