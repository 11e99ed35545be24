package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/load"
)

// A kind is a set of JSON types.
type kind uint8

const (
	kindString kind = 1 << iota
	kindInteger
	kindNumber
	kindBoolean
	kindArray
	kindObject
	kindNull

	kindNumeric = kindInteger | kindNumber
	kindAny     = kindNull - 1
)

var kindsByName = map[string]kind{
	"string": kindString, "integer": kindInteger, "number": kindNumber, "boolean": kindBoolean,
	"array": kindArray, "object": kindObject, "null": kindNull,
}

// String returns the name of a single kind, and "" for a set.
func (k kind) String() string {
	for name, named := range kindsByName {
		if named == k {
			return name
		}
	}
	return ""
}

// onWire returns k with integers and numbers as one.
func (k kind) onWire() kind {
	if k&kindNumeric != 0 {
		k |= kindNumeric
	}
	return k
}

// maxCombinations limits how many leaves an allOf of unions multiplies out to.
const maxCombinations = 1024

// A choice is a flattened schema: a value satisfies one of its leaves, or is null.
type choice struct {
	leaves []*leaf
	null   bool
	// union is the schema that offers the choice, or nil if there is no union.
	union *schema
	// twins are the schemas that this one is to be merged with.
	twins []*schema
}

// flatten returns the choice of s.
func (r *resolver) flatten(s *schema) *choice {
	if s.choice != nil {
		return s.choice
	}
	if s.flattening {
		r.diags.Errorf(s.pos, "%s is defined by itself; let it refer to itself only within an object or an array", s.path())
		return anyChoice(s)
	}
	s.flattening = true
	c := r.base(s)
	for _, options := range s.anyOf {
		if len(options) > 0 && !slices.ContainsFunc(options, (*schema).describes) {
			r.diags.Warnf(s.pos, "these alternatives only constrain the value, and Validate will not check them; give each a type if it should")
		} else if len(options) > 0 || s.extensible {
			c = r.both(s, c, r.either(s, options))
		}
	}
	if s.opaque {
		c = anyChoice(s)
	}
	c = &choice{c.leaves, c.null || s.nullable, c.union, c.twins}
	discriminated := s.tag != "" && (s.ref != nil || s.anyOf != nil) && slices.ContainsFunc(c.leaves, (*leaf).isStruct)
	if s.extensible || discriminated && c.union == nil {
		c.union = s
	}
	if s.twin != nil {
		c.twins = append(slices.Clip(c.twins), s.twin)
	}
	s.choice, s.flattening = c, false
	return c
}

// base flattens s apart from its oneOf and anyOf.
func (r *resolver) base(s *schema) *choice {
	parts := s.allOf
	if s.ref != nil {
		parts = append([]*schema{s.ref}, parts...)
	}
	c := anyChoice(s)
	for _, part := range parts {
		if parent := cmp.Or(part.ref, part); s.allOf != nil && parent.lists(s) && !parent.lists(parent) {
			c = r.both(s, c, r.own(parent)) // s is a variant that extends its own union
		} else {
			c = r.both(s, c, r.flatten(part))
		}
	}
	return r.both(s, c, r.own(s))
}

// lists reports whether option is one of the alternatives of s.
func (s *schema) lists(option *schema) bool {
	return slices.ContainsFunc(s.anyOf, func(options []*schema) bool {
		return slices.ContainsFunc(options, func(o *schema) bool { return o.ref == option })
	})
}

// describes reports whether s says what a value is, rather than only limit it.
func (s *schema) describes() bool {
	return s.impliedKinds() != 0 || s.ref != nil || s.allOf != nil || s.anyOf != nil || !s.constrains(kindAny)
}

// impliedKinds returns the stated kinds of s, or those that its keywords suggest.
func (s *schema) impliedKinds() kind {
	var literals kind
	for _, l := range s.enum {
		literals |= l.kind
	}
	switch {
	case s.kinds != 0:
		return s.kinds
	case s.properties != nil || s.values != nil:
		return kindObject
	case s.items != nil:
		return kindArray
	}
	return literals
}

// constrains reports whether s has keywords of its own for values of kind k.
func (s *schema) constrains(k kind) bool {
	for _, l := range s.limits {
		if limitKinds[l.Keyword]&k != 0 {
			return true
		}
	}
	return k&kindObject != 0 && (len(s.properties) > 0 || len(s.required) > 0 || s.values != nil) ||
		k&kindArray != 0 && s.items != nil ||
		k&kindString != 0 && s.pattern != "" ||
		k&kindInteger != 0 && text(s.node, "format") == "int64" ||
		k&^(kindObject|kindArray) != 0 && s.enum != nil
}

func anyChoice(s *schema) *choice {
	return &choice{leaves: []*leaf{{kind: kindAny, home: s}}, null: true}
}

// own flattens the keywords of s that refer to no other schema.
func (r *resolver) own(s *schema) *choice {
	kinds := s.impliedKinds()
	if kinds == 0 {
		c := anyChoice(s)
		if s.constrains(kindAny) {
			c.leaves[0].atoms = []*schema{s}
		}
		return c
	}
	c := &choice{null: kinds&kindNull != 0}
	if kinds&kindNumber != 0 {
		kinds &^= kindInteger
	}
	for k := kindString; k < kindNull; k <<= 1 {
		if kinds&k == 0 {
			continue
		}
		l := &leaf{kind: k, home: s}
		if s.constrains(k) {
			l.atoms = []*schema{s}
		}
		c.leaves = append(c.leaves, l)
	}
	if len(c.leaves) > 1 {
		c.union = s
	}
	return c
}

// either returns the choice among options, which s lists.
func (r *resolver) either(s *schema, options []*schema) *choice {
	c := &choice{}
	var last *choice
	seen := map[*leaf]bool{}
	distinct := 0
	for _, option := range options {
		o := r.flatten(option)
		c.null = c.null || o.null
		before := len(c.leaves)
		for _, l := range o.leaves {
			if !seen[l] {
				seen[l] = true
				c.leaves = append(c.leaves, l)
			}
		}
		if len(c.leaves) > before {
			last = o
			distinct++
		}
	}
	if distinct == 1 {
		c.union, c.twins = last.union, last.twins
	} else if distinct > 1 {
		c.union = s
	}
	return c
}

// both returns the choice that satisfies a and b, which s combines.
func (r *resolver) both(s *schema, a, b *choice) *choice {
	if len(a.leaves) > 1 && len(b.leaves) > 1 && len(a.leaves)*len(b.leaves) > maxCombinations {
		r.diags.Warnf(s.pos, "these unions combine in more than %d ways, so the value stays raw JSON; simplify them in an overlay", maxCombinations)
		return anyChoice(s)
	}
	c := &choice{null: a.null && b.null, twins: slices.Concat(a.twins, b.twins)}
	for _, x := range a.leaves {
		for _, y := range b.leaves {
			l := intersect(s, x, y)
			if l == nil {
				continue
			}
			if l != x && l != y && len(a.leaves) > 1 {
				l.option = x
			} else if l != x && l != y && len(b.leaves) > 1 {
				l.option = y
			}
			c.leaves = append(c.leaves, l)
		}
	}
	switch {
	case slices.Equal(c.leaves, a.leaves):
		c.union = a.union
	case slices.Equal(c.leaves, b.leaves):
		c.union = b.union
	case len(c.leaves) > 1:
		c.union = s
	case len(c.leaves) == 0 && !c.null && len(a.leaves) > 0 && len(b.leaves) > 0:
		r.diags.Warnf(s.pos, "no value satisfies every part of this schema, so it stays raw JSON; make the parts agree on a type")
		return anyChoice(s)
	}
	return c
}

// intersect returns the leaf that satisfies x and y, or nil. It is x or y
// itself where the other adds nothing, so that a wrapper keeps the Go type.
func intersect(s *schema, x, y *leaf) *leaf {
	k := x.kind & y.kind
	if x.kind|y.kind == kindNumeric {
		k = kindInteger
	}
	if k == 0 {
		return nil
	}
	var atoms []*schema
	for _, atom := range slices.Concat(x.atoms, y.atoms) {
		if atom.constrains(k) && !slices.Contains(atoms, atom) {
			atoms = append(atoms, atom)
		}
	}
	for _, l := range []*leaf{x, y} {
		if l.kind == k && len(l.atoms) == len(atoms) {
			return l
		}
	}
	l := &leaf{kind: k, atoms: atoms, home: s}
	if x.isEnum() && !y.hasEnum() {
		l.narrows = x
	} else if y.isEnum() && !x.hasEnum() {
		l.narrows = y
	}
	return l
}

// annotation returns the first value of keyword on s or on what s only wraps.
func (r *resolver) annotation(s *schema, keyword string, throughRefs bool) string {
	for range 16 { // wrappers are shallow, and may form a cycle
		if v := load.Get(s.node, keyword); v != nil {
			return v.Value
		}
		inner := r.wrapped(s)
		for _, part := range s.allOf {
			if v := load.Get(part.node, keyword); v != nil && part.name == "" {
				return v.Value
			}
		}
		if inner == nil || inner == s.ref && !throughRefs {
			break
		}
		s = inner
	}
	return ""
}

// wrapped returns the one schema that s adds nothing to but null or notes, or nil.
func (r *resolver) wrapped(s *schema) *schema {
	var inner []*schema
	if s.ref != nil {
		inner = append(inner, s.ref)
	}
	for _, part := range slices.Concat(s.allOf, slices.Concat(s.anyOf...)) {
		if c := r.flatten(part); len(c.leaves) > 1 || len(c.leaves) == 1 && c.leaves[0].kind != kindAny {
			if inner = append(inner, part); len(inner) > 1 {
				return nil
			}
		}
	}
	if len(inner) != 1 {
		return nil
	}
	return inner[0]
}
