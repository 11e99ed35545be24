package draft

import (
	"encoding/json/v2"
	"maps"
	"regexp"
	"slices"

	"github.com/respgen/respgen/generator/internal/overlay"
)

// A place is where a sample's values stand, which is what names their types.
type place struct {
	// member is the JSON name of the nearest member around them.
	member string
	// name is a Go name for them, and owner that of the struct that has the member.
	name, owner string
	// inUnion is set if the values have several JSON types.
	inUnion bool
	// isElement is set if they stand in a list or a map.
	isElement bool
}

func placeOf(owner, member string) place {
	return place{member: member, name: overlay.GoName(member), owner: owner}
}

// element returns the place of the elements of a list or a map.
func (p place) element() place {
	p.name, p.isElement = overlay.ElementName(p.name), true
	return p
}

// measures matches the members whose numbers have fractions, even if none has come yet.
var measures = regexp.MustCompile(
	`(?i)(^|_)(cost|price|usd|amount|score|prob|logprob|probability|confidence|temperature|penalty|p|rate|ratio|` +
		`weight|threshold|seconds|second|time|duration|latency)$`)

// shape returns one that takes every value of s.
func (d *Drafter) shape(s *sample, at place) *overlay.Shape {
	at.inUnion = s.forms() > 1
	isFloat := s.saw(sawFraction) || s.saw(sawInteger) && !s.saw(sawInexact) && measures.MatchString(at.member)
	// Only a struct keeps the digits that a float64 lacks, in its Extra.
	if s.saw(sawShapeless) || (at.inUnion || at.isElement) && isFloat && s.saw(sawInexact) {
		return &overlay.Shape{}
	}
	shape := &overlay.Shape{
		Null:   s.saw(sawNull) && s.forms() > 0,
		String: s.saw(sawString), Boolean: s.saw(sawBoolean),
		Integer: s.saw(sawInteger), Wide: s.saw(sawWide), Number: isFloat,
	}
	if s.forms() > 1 {
		shape.Name, shape.Owner = at.name, at.owner
	}
	if s.items != nil {
		shape.Items = d.shape(s.items, at.element())
	}
	if s.objects > 0 {
		d.describeObjects(shape, s, at)
	}
	return shape
}

func (d *Drafter) describeObjects(shape *overlay.Shape, s *sample, at place) {
	switch {
	case len(s.known) > 0 && !at.inUnion:
		shape.Refs = []string{d.plan.RefTo(s.known[0])}
	case usersJSON.MatchString(at.member):
		shape.Values = &overlay.Shape{}
	case s.isMap(at.member):
		shape.Values = d.mapValues(s.forgetNames(), at)
	default:
		shape.Objects = []*overlay.Object{d.object(s, at)}
	}
}

// mapValues returns the shape of the values of a map.
func (d *Drafter) mapValues(values *sample, at place) *overlay.Shape {
	if values.forms() > 1 {
		return &overlay.Shape{}
	}
	if at = at.element(); at.member != "metadata" {
		at.member = "" // under metadata, inner keys are a user's too
	}
	return d.shape(values, at)
}

// object returns a struct for the objects of s. Equal ones with one name are one struct.
func (d *Drafter) object(s *sample, at place) *overlay.Object {
	if at.inUnion {
		at.name += "Object"
	}
	// Beside other forms, an object that lacked a required member would be an unknown variant.
	o := &overlay.Object{Name: at.name, Members: d.members(s.members, s.objects, at.name, !at.inUnion)}
	key, _ := json.Marshal(o) // names are valid UTF-8
	if d.objects[string(key)] == nil {
		o.Owner, d.objects[string(key)] = at.owner, o
	}
	return d.objects[string(key)]
}

// members describes those of n objects of the struct owner, sorted by name.
func (d *Drafter) members(samples map[string]*sample, n int, owner string, mayRequire bool) (members []overlay.Member) {
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		m := d.member(name, samples[name], owner)
		m.Required = mayRequire && samples[name].count == n
		members = append(members, m)
	}
	return members
}

func (d *Drafter) member(name string, s *sample, owner string) overlay.Member {
	m := overlay.Member{Name: name, Shape: d.shape(s, placeOf(owner, name))}
	switch {
	case s.seen == sawNull && s.forms() == 0:
		m.Doc = "A value of any type. Only null was recorded."
	case s.items != nil && s.items.count == 0 && s.forms() == 1:
		m.Doc = "A list of any values. Only empty ones were recorded."
	}
	return m
}
