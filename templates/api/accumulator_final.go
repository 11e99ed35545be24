//go:build respgen

package gen

import (
	"cmp"
	"slices"
	"strings"
)

// completeOutput returns the terminal event's output with what it leaves out of the
// stream: whole items, and the arguments or the text of hollow ones.
func (a *Accumulator) completeOutput(final Items) Items {
	if !a.drafts.hasSameKinds(final) {
		a.readExtensions()
		final = restoreItems(a.drafts.ordered(), final, a.latest.Status)
	}
	return a.drafts.fillIn(final)
}

// hasSameKinds reports whether final starts with an item of each draft's kind, as it
// does for every server that keeps to the protocol.
func (ds *draftItems) hasSameKinds(final Items) bool {
	if len(final) < len(ds.list) {
		return false
	}
	for i, d := range ds.list {
		if final[i] == nil {
			return false
		}
		if kind, _ := identify(final[i]); kind != d.kind {
			return false
		}
	}
	return true
}

// restoreItems returns final with the whole items of the stream that it lacks. Each
// goes after the last item before it that the two have in common.
func restoreItems(drafts []*draftItem, final Items, status ResponseStatus) Items {
	final = slices.DeleteFunc(slices.Clone(final), func(item Item) bool { return item == nil })
	streamed := make(Items, len(drafts))
	for i, d := range drafts {
		streamed[i] = d.build(status)
	}
	sent, listed := describeItems(streamed), describeItems(final)
	partners := pairItems(sent, listed)
	// A server may also join the messages of the stream into one.
	hasAllText := textOfMessages(streamed) == textOfMessages(final)

	seen, listedIDs := map[itemTraits]bool{}, map[string]string{}
	for _, traits := range listed {
		listedIDs[traits.id] = traits.kind
	}
	missing := make([]Items, len(final)+1) // by the place in final before which they go
	place := 0
	for i, traits := range sent {
		kind, isListed := listedIDs[traits.id]
		changedKind := traits.id != "" && isListed && kind != traits.kind
		switch {
		case partners[i] != noIndex:
			place = partners[i] + 1
		case !drafts[i].isWhole(), seen[traits], changedKind, traits.kind == messageItem && hasAllText:
		default:
			missing[place] = append(missing[place], streamed[i])
		}
		seen[traits] = true
	}

	output := missing[0]
	for i, item := range final {
		output = append(append(output, item), missing[i+1]...)
	}
	return output
}

// isWhole reports whether the stream has given all of the item.
func (d *draftItem) isWhole() bool {
	return d.done || d.kind == callItem && d.stated != nil && d.arguments.settled
}

// itemTraits are what an item of the stream is known by in the terminal event.
type itemTraits struct{ kind, id, content string }

func describeItems(items Items) []itemTraits {
	all := make([]itemTraits, len(items))
	for i, item := range items {
		traits := &all[i]
		traits.kind, traits.id = identify(item)
		switch item := item.(type) {
		case *Message:
			traits.content = item.Text()
		case *FunctionCall:
			traits.id, traits.content = cmp.Or(item.CallID, item.ID), item.Name+" "+item.Arguments
		}
	}
	return all
}

// pairItems returns the place in listed of each of sent, or noIndex. Servers change
// ids, and reword content, so it goes from the surest likeness to the weakest.
func pairItems(sent, listed []itemTraits) []int {
	partners := slices.Repeat([]int{noIndex}, len(sent))
	taken := make([]bool, len(listed))
	for _, likeness := range []func(itemTraits) itemTraits{
		func(t itemTraits) itemTraits { return t },
		func(t itemTraits) itemTraits { return itemTraits{kind: t.kind, id: t.id} },
		func(t itemTraits) itemTraits { return itemTraits{kind: t.kind, content: t.content} },
		func(t itemTraits) itemTraits { return itemTraits{kind: t.kind} },
	} {
		free := map[itemTraits][]int{}
		for i, traits := range listed {
			if !taken[i] {
				free[likeness(traits)] = append(free[likeness(traits)], i)
			}
		}
		for i, traits := range sent {
			if places := free[likeness(traits)]; partners[i] == noIndex && len(places) > 0 {
				partners[i], taken[places[0]] = places[0], true
				free[likeness(traits)] = places[1:]
			}
		}
	}
	return partners
}

func textOfMessages(items Items) string {
	var text strings.Builder
	for _, item := range items {
		if message, ok := item.(*Message); ok {
			text.WriteString(message.Text())
		}
	}
	return text.String()
}

// fillIn returns the terminal event's output, in which a call without arguments
// or a message without content has got what was streamed for it. The ids of the
// two lists need not agree, so they are paired by position, and only when they
// have as many items of the kind.
func (ds *draftItems) fillIn(final Items) Items {
	if !slices.ContainsFunc(final, isHollow) {
		return final
	}
	streamed, surplus := map[string][]*draftItem{}, map[string]int{}
	for _, d := range ds.ordered() {
		streamed[d.kind] = append(streamed[d.kind], d)
		surplus[d.kind]++
	}
	final = slices.DeleteFunc(slices.Clone(final), func(item Item) bool { return item == nil })
	for _, item := range final {
		kind, _ := identify(item)
		surplus[kind]--
	}
	for i, item := range final {
		kind, _ := identify(item)
		if surplus[kind] != 0 {
			continue
		}
		if isHollow(item) {
			final[i] = streamed[kind][0].fillIn(item)
		}
		streamed[kind] = streamed[kind][1:]
	}
	return final
}

func (d *draftItem) fillIn(hollow Item) Item {
	switch item := hollow.(type) {
	case *FunctionCall:
		if streamed, ok := d.stated.(*FunctionCall); !ok || streamed.Name == item.Name {
			call := *item
			call.Arguments = d.arguments.String()
			return &call
		}
	case *Message:
		if parts, _ := d.content.build(); !hasNoText(parts) {
			message := *item
			message.Content = parts
			return &message
		}
	}
	return hollow
}

func isHollow(item Item) bool {
	switch item := item.(type) {
	case *FunctionCall:
		return item.Arguments == "" && misfitInItem(item) == ""
	case *Message:
		return hasNoText(item.parts()) && misfitInItem(item) == ""
	}
	return false
}
