package traffic

import (
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// A role is what a JSON value is in an exchange.
type role int

const (
	roleOther role = iota
	roleRequest
	roleResponse
	roleEvent
	roleTagged // an event if there are others around it
	roleError
)

// sorted is a value with its role, and the type that decodes it.
type sorted struct {
	role role
	as   *model.Type
	json Value
}

// A sorter tells values apart by their content, from the types of the API's operations.
type sorter struct {
	// bodies holds the structs that are requests and responses, the main ones first.
	bodies []sorted
	// event is the union of the main operation's events, or nil.
	event *model.Type
	// eventTags holds the tags of its variants, and eventPrefixes their first words.
	eventTags, eventPrefixes map[string]bool
	// items holds the fields of bodies that carry a conversation.
	items map[*model.Field]bool
}

func newSorter(api *model.API) *sorter {
	s := &sorter{eventTags: map[string]bool{}, eventPrefixes: map[string]bool{}, items: map[*model.Field]bool{}}
	main := api.MainOperation()
	for _, op := range slices.Concat([]*model.Operation{main}, api.Operations) {
		if op != nil {
			s.addBody(api, roleRequest, op.Body)
			s.addBody(api, roleResponse, op.Result)
		}
	}
	if main == nil || main.Event == nil || main.Event.Tag == "" {
		return s
	}
	s.event = main.Event
	for _, variant := range s.event.Variants {
		for _, tag := range variant.Tags {
			s.eventTags[tag] = true
			if prefix, _, found := strings.Cut(tag, "."); found {
				s.eventPrefixes[prefix] = true
			}
		}
	}
	return s
}

func (s *sorter) addBody(api *model.API, r role, t *model.Type) {
	if t == nil || t.Kind != model.Struct || slices.ContainsFunc(s.bodies, func(b sorted) bool { return b.as == t }) {
		return
	}
	s.bodies = append(s.bodies, sorted{role: r, as: t})
	for _, f := range t.Fields {
		s.items[f] = len(api.Calls) > 0 && listsVariant(f.Type, api.Calls[0].Type)
	}
}

// listsVariant reports whether t may be a list of a union that has this variant.
func listsVariant(t, variant *model.Type) bool {
	if t.Kind == model.List {
		return slices.ContainsFunc(t.Elem.Variants, func(v *model.Variant) bool { return v.Type == variant })
	}
	return slices.ContainsFunc(t.Variants, func(v *model.Variant) bool { return listsVariant(v.Type, variant) })
}

// sort returns the role of v. It is streamed if it came as a server-sent event.
func (s *sorter) sort(v Value, streamed bool) sorted {
	if v.Kind() != Object {
		return sorted{}
	}
	members := v.Members()
	var tag Value
	if s.event != nil {
		tag = members.Get(s.event.Tag)
	}
	tagged, event := tag.Kind() == String, sorted{roleEvent, s.event, v}
	if tagged && (s.eventTags[tag.Text()] || s.hasEventMembers(members)) {
		return event
	}

	var best match
	if !streamed {
		best = s.bestMatch(members)
		best.json = v
	}
	prefix, _, dotted := strings.Cut(tag.Text(), ".")
	taggedLikeOurs := dotted && s.eventPrefixes[prefix]
	switch {
	case best.certain && taggedLikeOurs && best.role == roleRequest: // a WebSocket wraps a request in a tag
		best.json = without(members, s.event.Tag)
		return best.sorted
	case best.certain:
		return best.sorted
	case taggedLikeOurs, streamed && strings.Contains(tag.Text(), ":"):
		return event
	case members.Get("error").Kind() != Null && (!tagged || !streamed):
		return sorted{role: roleError}
	case best.likely && !tagged:
		return best.sorted
	case tagged, streamed && s.event != nil:
		return sorted{roleTagged, s.event, v}
	}
	return sorted{}
}

// hasEventMembers reports whether an object has what all events have beside their tag.
func (s *sorter) hasEventMembers(members Members) bool {
	lacks := func(a *model.Accessor) bool { return members.Get(a.Wire) == nil }
	return len(s.event.Shared) > 1 && !slices.ContainsFunc(s.event.Shared, lacks)
}

// A match says how well an object fits a body.
type match struct {
	sorted
	// known counts the members that the body has too, of a JSON type that it takes.
	known int
	// certain is set if the object names the body by a constant, or carries a conversation.
	// Otherwise it is likely to be the body if most of it is known, and nothing is foreign:
	// another constant, or a list of objects that might be another API's conversation.
	certain, likely bool
	// named is set if it is certain because of a constant.
	named bool
}

func (m match) beats(other match) bool {
	switch {
	case m.named != other.named:
		return m.named
	case m.certain != other.certain:
		return m.certain
	}
	return m.known > other.known
}

func (s *sorter) bestMatch(members Members) match {
	var best match
	for _, body := range s.bodies {
		if m := s.match(body, members); m.beats(best) {
			best = m
		}
	}
	return best
}

func (s *sorter) match(body sorted, members Members) match {
	m, foreign := match{sorted: body}, false
	for _, member := range members {
		switch f := body.as.Field(member.Name); {
		case f == nil:
			foreign = foreign || isListOfObjects(member.Value)
		case f.Consts != nil && member.Value.Kind() == String:
			isOurs := slices.Contains(f.Consts, member.Value.Text())
			m.named, m.certain, foreign = m.named || isOurs, m.certain || isOurs, foreign || !isOurs
			m.known++
		case member.Value.Kind() == Null:
			m.known++
		case Takes(f.Type, member.Value.Kind()):
			m.certain = m.certain || s.items[f]
			m.known++
		}
	}
	m.likely = m.known >= 2 && m.known > len(members)/2 && !foreign
	return m
}

func isListOfObjects(v Value) bool {
	if v.Kind() == Array {
		for first := range v.Elements() {
			return first.Kind() == Object
		}
	}
	return false
}

var kindsOfTypes = map[model.Kind]Kind{
	model.String: String, model.Int: Number, model.Int64: Number, model.Uint64: Number, model.Float: Number,
	model.Bool: Boolean,
	model.List: Array, model.Map: Object, model.Struct: Object, model.Unknown: Object,
}

// Takes reports whether a value of kind k, which is not null, can be decoded as a t.
func Takes(t *model.Type, k Kind) bool {
	if t.Kind == model.Union {
		return FormOf(t, k) != nil
	}
	return t.Kind == model.Raw || kindsOfTypes[t.Kind] == k
}

// FormOf returns the first variant of a union that takes values of kind k, or nil.
func FormOf(union *model.Type, k Kind) *model.Type {
	for _, v := range union.Variants {
		if kindsOfTypes[v.Type.Kind] == k || v.Type.Kind == model.Raw && k == Object {
			return v.Type
		}
	}
	return nil
}

// KindOf returns the JSON type of t, which is neither a union nor raw JSON.
func KindOf(t *model.Type) Kind { return kindsOfTypes[t.Kind] }

// without returns the object that has members, apart from the one with this name.
func without(members Members, name string) Value {
	object := []byte("{")
	for _, m := range members {
		if m.Name == name {
			continue
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		object, _ = jsontext.AppendQuote(object, m.Name) // which is valid UTF-8
		object = append(append(object, ':'), m.Value...)
	}
	return append(object, '}')
}
