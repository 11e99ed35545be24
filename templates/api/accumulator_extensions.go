//go:build respgen

package gen

import (
	"cmp"
	"encoding/json/jsontext"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An extension's item may stream a member, as a function call does its arguments.
// Such events have many Go types, so they are read through their JSON. That is
// slow, so they are kept, and read only if the output has to be built from deltas,
// or once there are maxUnread bytes of them.
const maxUnread = 1 << 20

// maxItemTag bounds the search for an item's tag in an event's.
const maxItemTag = 128

// A streamedMember says what an event carries of an item.
type streamedMember struct {
	items []string // the tags of the item
	path  []string // to the item's member
	from  string   // the event's member that has the text
	whole bool     // whether that is all of the text, or the next piece
}

// streamedMembers yields each kind of announced item that an event with this tag may
// be about, with what it carries. An overlay's declaration settles that.
func (ds *draftItems) streamedMembers(eventTag string) iter.Seq2[string, streamedMember] {
	declared, ok := declaredStreams[eventTag]
	if !ok {
		return ds.guessedMembers(eventTag)
	}
	return func(yield func(string, streamedMember) bool) {
		for _, tag := range declared.items {
			if !yield(otherItem+tag, declared) {
				return
			}
		}
	}
}

// guessedMembers reads the tag of an event that no overlay explains, by the pattern
// that providers follow: response.note_text.delta and .done carry the member text of
// a note. Both names may have underscores, so the longest item's tag comes first.
func (ds *draftItems) guessedMembers(eventTag string) iter.Seq2[string, streamedMember] {
	return func(yield func(string, streamedMember) bool) {
		stem, isPiece := strings.CutSuffix(eventTag, ".delta")
		stem, isWhole := strings.CutSuffix(stem, ".done")
		if isPiece == isWhole {
			return
		}
		stem = strings.TrimPrefix(withoutSlug(stem), "response.")
		for cut := min(len(stem)-1, maxItemTag); cut > 0; cut-- {
			if stem[cut] != '_' || ds.extensions[stem[:cut]] == "" {
				continue
			}
			guess := streamedMember{path: []string{stem[cut+1:]}, from: "delta", whole: isWhole}
			if isWhole {
				guess.from = guess.path[0]
			}
			if !yield(ds.extensions[stem[:cut]], guess) {
				return
			}
		}
	}
}

func withoutSlug(tag string) string { return tag[strings.IndexByte(tag, ':')+1:] }

// addExtension keeps an event that streams a member of an announced item.
func (a *Accumulator) addExtension(event Event) {
	if a.drafts.extensions == nil {
		return
	}
	if !a.drafts.streamsMember(event.GetType()) {
		return
	}
	a.unread = append(a.unread, event)
	if a.unreadBytes += a.size(); a.unreadBytes > min(maxUnread, a.limit()) {
		a.readExtensions()
	}
}

// streamsMember reports whether streamedMembers yields anything, but quicker.
func (ds *draftItems) streamsMember(eventTag string) bool {
	if _, declared := declaredStreams[eventTag]; declared {
		return true
	}
	for range ds.guessedMembers(eventTag) {
		return true
	}
	return false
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
		members, _ := rawMembers(data) // an event is an object
		d, member := a.drafts.target(event.GetType(), members)
		if d == nil || d.member != nil && !slices.Equal(d.member, member.path) {
			continue
		}
		d.member, d.isDeclared = member.path, member.items != nil
		if text := jsonText(members[member.from]); member.whole {
			d.arguments.settle(text)
			d.size, a.itemBytes = max(d.size, len(data)), a.itemBytes+max(len(data)-d.size, 0)
		} else {
			a.extend(&d.arguments, text, nil)
		}
	}
	a.unread, a.unreadBytes = nil, 0
}

// target returns the item and the member that an event streams, or nil.
func (ds *draftItems) target(eventTag string, event Extra) (*draftItem, streamedMember) {
	for kind, member := range ds.streamedMembers(eventTag) {
		if d := ds.owner(kind, event); d != nil {
			return d, member
		}
	}
	return nil, streamedMember{}
}

// owner finds an event's item by its id, or else by its index. With neither, it is
// the latest of its kind.
func (ds *draftItems) owner(kind string, event Extra) *draftItem {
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
// it has as text or null, or lacks.
func (d *draftItem) buildExtension(response ResponseStatus) Item {
	if d.member == nil {
		return d.stated
	}
	data, err := d.stated.MarshalJSON()
	if err != nil {
		return d.stated
	}
	stated := jsontext.Value(data)
	for _, name := range d.member {
		stated = rawMember(stated, name)
	}
	text := d.arguments
	text.take(jsonText(stated), d.done)
	isText := stated.Kind() == '"' || stated.Kind() == 'n' || stated == nil && d.isDeclared
	if !isText || text.String() == jsonText(stated) {
		return d.stated
	}
	data = withText(data, d.member, text.String())
	if status := ItemStatus(d.stated.GetStatus()); status != "" {
		data = withText(data, []string{"status"}, string(d.status(status, response)))
	}
	item, _ := UnmarshalItem(data) // each member has been through a codec
	return cmp.Or(item, d.stated)
}

// withText returns the JSON of an object in which path leads to text.
func withText(object []byte, path []string, text string) []byte {
	if len(path) == 0 {
		quoted, _ := jsontext.AppendQuote(nil, text) // bad UTF-8 is replaced
		return quoted
	}
	members, err := rawMembers(object)
	if err != nil { // it is absent or null
		members = Extra{}
	}
	members[path[0]] = withText(members[path[0]], path[1:], text)
	data := []byte{'{'}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		data, _ = jsontext.AppendQuote(data, name)
		data = append(data, ':')
		data = append(data, members[name]...)
		data = append(data, ',')
	}
	data[len(data)-1] = '}'
	return data
}
