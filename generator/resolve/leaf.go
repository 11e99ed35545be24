package resolve

import (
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
	// option is the alternative that home combined with something else.
	option *leaf
	// narrows is the enum that this leaf only adds constraints to.
	narrows *leaf

	properties []property
	mapped     map[string][]string // tags that a discriminator gives it, by key
	class      *class
	visiting   bool
}

func (l *leaf) isStruct() bool {
	return l.kind == kindObject && slices.ContainsFunc(l.atoms, func(s *schema) bool { return len(s.properties) > 0 })
}

func (l *leaf) hasEnum() bool {
	return slices.ContainsFunc(l.atoms, func(s *schema) bool { return s.enum != nil })
}

func (l *leaf) isEnum() bool { return l.kind == kindString && l.hasEnum() }

// isExtension reports whether an overlay defined l.
func (l *leaf) isExtension() bool { return l.home.pos.Layer > 0 }

// enum returns the values that every atom allows. Where they have none in
// common, the last atom overrides the others.
func (l *leaf) enum() []literal {
	var values []literal
	for _, atom := range l.atoms {
		var own, common []literal
		for _, v := range atom.enum {
			if v.kind.onWire()&l.kind == 0 {
				continue
			}
			own = append(own, v)
			if slices.ContainsFunc(values, func(w literal) bool { return w.text == v.text }) {
				common = append(common, v)
			}
		}
		if common != nil {
			values = common
		} else if own != nil {
			values = own
		}
	}
	return values
}

func (l *leaf) requires(name string) bool {
	return slices.ContainsFunc(l.atoms, func(s *schema) bool { return slices.Contains(s.required, name) })
}

// propertiesOf returns the properties of l in the order declared.
func (r *resolver) propertiesOf(l *leaf) []property {
	if len(l.atoms) == 1 {
		return l.atoms[0].properties
	}
	if l.properties == nil {
		var all []property
		for _, atom := range l.atoms {
			all = append(all, atom.properties...)
		}
		for _, s := range slotsOf(all) {
			l.properties = append(l.properties, property{s.name, r.allOf(s.schemas)})
		}
	}
	return l.properties
}

func (r *resolver) propertyOf(l *leaf, name string) *schema {
	for _, p := range r.propertiesOf(l) {
		if p.name == name {
			return p.schema
		}
	}
	return nil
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
	s := r.allOf(parts)
	if c := r.flatten(s); len(c.leaves) == 1 && c.leaves[0].kind == kindAny && c.twins == nil {
		return nil
	}
	return s
}

// allOf returns a schema that demands all of parts, and stands where the last does.
func (r *resolver) allOf(parts []*schema) *schema {
	last := parts[len(parts)-1]
	if len(parts) == 1 {
		return last
	}
	key := keyOf(parts)
	if r.joint[key] == nil {
		s := r.newSchema(last.node)
		s.place, s.allOf, s.goName, s.typeName = last.place, parts, last.goName, last.typeName
		r.joint[key] = s
	}
	return r.joint[key]
}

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
