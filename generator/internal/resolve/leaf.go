package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A leaf is one JSON type, or any, with the schemas that constrain it.
type leaf struct {
	kind  kind
	atoms []*schema
	// home is the schema that made the leaf, and names it.
	home *schema
	// options are the alternatives that home combined with something else.
	options []*leaf
	// narrows is the enum that this leaf only adds constraints to.
	narrows *leaf
	// verbatim exempts an extension from the rules of its union.
	verbatim bool

	properties []property
	byName     map[string]*schema
	required   map[string]bool
	rivals     []*schema           // the unions that offer lists of it beside lists of another struct
	mapped     map[string][]string // tags that a discriminator gives it, by key
	class      *class
}

func (l *leaf) isStruct() bool {
	return l.kind == kindObject && slices.ContainsFunc(l.atoms, func(s *schema) bool { return len(s.properties) > 0 })
}

func (l *leaf) hasEnum() bool {
	return slices.ContainsFunc(l.atoms, func(s *schema) bool { return s.enum != nil })
}

func (l *leaf) isEnum() bool { return l.kind == kindString && l.hasEnum() }

// isExtension reports whether an overlay defined l.
func (l *leaf) isExtension() bool { return overlayAt(l.home.pos) > 0 }

// isProvided reports whether a built-in overlay defined l.
func (l *leaf) isProvided() bool { return l.isExtension() && l.home.pos.BuiltIn() }

// isBroken reports whether a fault of l has been reported.
func (l *leaf) isBroken() bool {
	return l.home.broken || slices.ContainsFunc(l.atoms, func(s *schema) bool { return s.broken })
}

func (l *leaf) requires(name string) bool {
	if l.required == nil {
		l.required = map[string]bool{}
		for _, atom := range l.atoms {
			for _, name := range atom.required {
				l.required[name] = true
			}
		}
	}
	return l.required[name]
}

// propertiesOf returns the properties of l in the order declared.
func (r *resolver) propertiesOf(l *leaf) []property {
	if l.byName == nil {
		var all []property
		for _, atom := range l.atoms {
			all = append(all, atom.properties...)
		}
		r.spend(l.home, len(all))
		l.byName = make(map[string]*schema, len(all))
		for _, s := range slotsOf(all) {
			l.byName[s.name] = r.allOf(s.schemas, place{parent: l.home, step: toProperty, key: s.name, owner: l})
			l.properties = append(l.properties, property{s.name, l.byName[s.name]})
		}
	}
	return l.properties
}

func (r *resolver) propertyOf(l *leaf, name string) *schema {
	r.propertiesOf(l)
	return l.byName[name]
}

// elementOf returns the schema of an array's items or an object's other
// members, or nil if they may be anything.
func (r *resolver) elementOf(l *leaf) *schema {
	var parts []*schema
	for _, atom := range l.atoms {
		if l.kind == kindArray && atom.items != nil {
			parts = append(parts, atom.items)
		} else if l.kind == kindObject && atom.values != nil {
			parts = append(parts, atom.values)
		}
	}
	if parts == nil {
		return nil
	}
	at := place{parent: l.home, step: toItems, owner: l}
	if l.kind == kindObject {
		at.step = toValues
	}
	s := r.allOf(parts, at)
	if c := r.flatten(s); c.isUntyped() && c.twins == nil {
		return nil
	}
	return s
}

// allOf returns the one schema that demands all of parts. Several places may ask for
// it, and it stands at the one that a shuffle or an overlay cannot displace.
func (r *resolver) allOf(parts []*schema, at place) *schema {
	last := parts[len(parts)-1]
	if len(parts) == 1 {
		return last
	}
	key := keyOf(parts)
	if s := r.joint[key]; s != nil {
		if at.parent != s.parent && at.parent.precedes(s.parent) {
			s.place = at
		}
		return s
	}
	s := r.newSchema(last.node)
	s.place, s.allOf, r.joint[key] = at, parts, s
	for _, part := range parts {
		s.goName = cmp.Or(part.goName, s.goName)
	}
	if last.root() == at.parent.root() {
		s.typeName = last.typeName
	}
	return s
}

// precedes reports whether s is from an earlier file than other, or else less deep,
// or else first in the alphabet.
func (s *schema) precedes(other *schema) bool {
	return cmp.Or(
		cmp.Compare(overlayAt(s.root().pos), overlayAt(other.root().pos)),
		cmp.Compare(s.depth(), other.depth()),
		cmp.Compare(s.path(), other.path()),
	) < 0
}

// keyOf returns a map key that stands for a list of schemas.
func keyOf(schemas []*schema) string {
	var b strings.Builder
	for _, s := range schemas {
		fmt.Fprint(&b, s.id, " ")
	}
	return b.String()
}

// A slot is a member's name, with each schema that is declared for it.
type slot struct {
	name    string
	schemas []*schema
}

// slotsOf gathers properties by name, in the order of first appearance.
func slotsOf(properties []property) []slot {
	slots := make([]slot, 0, len(properties))
	index := make(map[string]int, len(properties))
	for _, p := range properties {
		i, ok := index[p.name]
		if !ok {
			i, index[p.name] = len(slots), len(slots)
			slots = append(slots, slot{name: p.name})
		}
		if !slices.Contains(slots[i].schemas, p.schema) {
			slots[i].schemas = append(slots[i].schemas, p.schema)
		}
	}
	return slots
}
