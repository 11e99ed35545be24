package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
)

// An overlay appends to oneOf and to enum. Where the document spells its union or
// its values another way, the overlay's list lands beside that spelling, and JSON
// Schema would demand both. This file makes it an addition all the same.

// addedBeside reports whether an overlay put keyword on s when it had other.
func (r *resolver) addedBeside(s *schema, keyword, other string) bool {
	return load.Get(s.node, other) != nil && overlayAt(r.keywordPos(s, keyword)) > overlayAt(r.keywordPos(s, other))
}

// joinAlternatives makes one list of the alternatives of a union that overlays
// add to. A union of one may be spelled as a $ref.
func (r *resolver) joinAlternatives(s *schema) {
	if !s.extensible && !r.addedBeside(s, "oneOf", "$ref") && !r.addedBeside(s, "oneOf", "anyOf") {
		return
	}
	options := s.options()
	if s.ref != nil {
		options = slices.Insert(options, 0, s.ref)
	}
	s.ref, s.anyOf = nil, [][]*schema{options}
}

// joinValues moves the enum that an overlay put on s to the values that s had
// already: in a const, or in a part or an alternative that is written in place.
func (r *resolver) joinValues(s *schema) {
	list := load.Get(s.node, "enum")
	if !r.fromOverlay(list) {
		return
	}
	if r.addedBeside(s, "enum", "const") {
		s.enum = withoutRepeats(slices.Concat(s.enum, r.literals(s, r.elements(list, "enum"))))
		return
	}
	if host := s.innerEnum(); host != nil && overlayAt(host.pos) < r.overlayOf(list) {
		host.enum, s.enum = withoutRepeats(slices.Concat(host.enum, s.enum)), nil
	}
}

// innerEnum returns the last schema within s that lists values for s, or nil.
func (s *schema) innerEnum() *schema {
	var last *schema
	for _, part := range s.partsAndOptions() {
		switch {
		case part.parent != s:
		case part.enum != nil && part.impliedKinds() != kindNull:
			last = part
		default:
			last = cmp.Or(part.innerEnum(), last)
		}
	}
	return last
}

// standsFor reports whether s is only a way to refer to union.
func (s *schema) standsFor(union *schema) bool {
	for range maxWrappers {
		switch parts := s.partsAndOptions(); {
		case s == union:
			return true
		case s.ref != nil && len(parts) == 0:
			s = s.ref
		case s.ref == nil && len(parts) == 1:
			s = parts[0]
		default:
			return false
		}
	}
	return false
}

// addedValues returns the values that overlays have added to the enums of c, and
// that none of them had. Each is a constant of their one Go type, so it is valid
// wherever that type is.
func (c *class) addedValues() []string {
	if c.added != nil {
		return c.added
	}
	c.added = []string{}
	had := map[string]bool{}
	for _, l := range c.leaves {
		for _, v := range l.enum() {
			if v.added {
				c.added = append(c.added, v.text)
			} else {
				had[v.text] = true
			}
		}
	}
	c.added = slices.DeleteFunc(distinct(c.added), func(v string) bool { return had[v] })
	return c.added
}
