//go:build respgen

package gen

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// An extension's item streams a member as a function call does its arguments: the
// events response.custom_tool_call_input.delta and .done carry the member input of
// a custom_tool_call. They are known here only by that pattern, which takes their
// JSON. So they are kept, and read only if the output has to be built from deltas,
// or once there are maxUnread bytes of them.
const maxUnread = 1 << 20

// maxItemTag bounds the search for an item's tag in an event's.
const maxItemTag = 128

// streamedMembers yields each way to read an event's tag as the kind of an
// announced item and a member. Both may have underscores; the longest tag is first.
func (ds *draftItems) streamedMembers(eventTag string) iter.Seq2[string, string] {
	return func(yield func(kind, member string) bool) {
		stem, streams := strings.CutSuffix(eventTag, ".delta")
		if !streams {
			stem, streams = strings.CutSuffix(eventTag, ".done")
		}
		stem = strings.TrimPrefix(withoutSlug(stem), "response.")
		for cut := min(len(stem)-1, maxItemTag); streams && cut > 0; cut-- {
			if stem[cut] != '_' {
				continue
			}
			if kind := ds.extensions[stem[:cut]]; kind != "" && !yield(kind, stem[cut+1:]) {
				return
			}
		}
	}
}

func withoutSlug(tag string) string { return tag[strings.IndexByte(tag, ':')+1:] }

// addExtension keeps an event that streams a member of an announced item.
func (a *Accumulator) addExtension(event Event) {
	if event == nil || a.drafts.extensions == nil {
		return
	}
	for range a.drafts.streamedMembers(event.GetType()) {
		a.unread = append(a.unread, event)
		if a.unreadBytes += a.size(); a.unreadBytes > min(maxUnread, a.limit()) {
			a.readExtensions()
		}
		break
	}
}

// noteExtension remembers the kind of an extension's item.
func (ds *draftItems) noteExtension(kind string) {
	if tag, ok := strings.CutPrefix(kind, otherItem); ok {
		if ds.extensions == nil {
			ds.extensions = map[string]string{}
		}
		ds.extensions[withoutSlug(tag)] = kind
	}
}

// readExtensions folds the events that were kept.
func (a *Accumulator) readExtensions() {
	for _, event := range a.unread {
		data, _ := event.MarshalJSON() // what cannot be encoded did not come from a server
		members := jsonMembers(data)
		d, member := a.drafts.target(event.GetType(), members)
		if d == nil || d.member != "" && d.member != member {
			continue
		}
		if d.member = member; strings.HasSuffix(event.GetType(), ".done") {
			d.arguments.settle(jsonText(members[member]))
			d.size, a.itemBytes = max(d.size, len(data)), a.itemBytes+max(len(data)-d.size, 0)
		} else {
			a.extend(&d.arguments, jsonText(members["delta"]), nil)
		}
	}
	a.unread, a.unreadBytes = nil, 0
}

// target returns the item and the member that an event streams, or nil.
func (ds *draftItems) target(eventTag string, event map[string]jsontext.Value) (*draftItem, string) {
	for kind, member := range ds.streamedMembers(eventTag) {
		if d := ds.owner(kind, event); d != nil {
			return d, member
		}
	}
	return nil, ""
}

// owner finds an event's item by its id, or else by its index. With neither, it is
// the latest of its kind.
func (ds *draftItems) owner(kind string, event map[string]jsontext.Value) *draftItem {
	index, err := strconv.Atoi(jsonText(event["output_index"]))
	if err != nil {
		index = noIndex
	}
	byIndex := ds.byKey[draftKey{kind, "", index}]
	if id := jsonText(event["item_id"]); id != "" {
		return cmp.Or(ds.byKey[draftKey{kind, id, noIndex}], byIndex)
	}
	return byIndex
}

// buildExtension returns the stated item, with what was streamed for a member that
// it has as text or null.
func (d *draftItem) buildExtension(response ResponseStatus) Item {
	if d.member == "" {
		return d.stated
	}
	data, err := d.stated.MarshalJSON()
	members, text := jsonMembers(data), d.arguments
	stated := members[d.member]
	text.take(jsonText(stated), d.done)
	if err != nil || stated.Kind() != '"' && stated.Kind() != 'n' || text.String() == jsonText(stated) {
		return d.stated
	}
	members[d.member], _ = jsontext.AppendQuote(nil, text.String()) // bad UTF-8 is replaced
	if status := ItemStatus(jsonText(members["status"])); status != "" {
		members["status"], _ = jsontext.AppendQuote(nil, d.status(status, response))
	}
	data = []byte{'{'}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		data, _ = jsontext.AppendQuote(data, name)
		data = append(append(append(data, ':'), members[name]...), ',')
	}
	data[len(data)-1] = '}'
	item, _ := UnmarshalItem(data) // each member has been through a codec
	return cmp.Or(item, d.stated)
}
