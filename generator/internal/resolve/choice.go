package resolve

import (
	"cmp"
	"slices"
)

// A choice is a flattened schema: a value satisfies one of its leaves, or is null.
type choice struct {
	leaves []*leaf
	null   bool
	// union is the schema that offers the choice, or nil if there is no union.
	union *schema
	// twins are the schemas that this one is to be merged with.
	twins []*schema
}

// kinds returns the JSON types that c allows, null aside.
func (c *choice) kinds() (all kind) {
	for _, l := range c.leaves {
		all |= l.kind
	}
	return all
}

// only returns the one leaf of c, or nil if it has none or several.
func (c *choice) only() *leaf {
	if len(c.leaves) != 1 {
		return nil
	}
	return c.leaves[0]
}

// onlyStruct returns the one leaf of c if that is a struct, and otherwise nil.
func (c *choice) onlyStruct() *leaf {
	if l := c.only(); l != nil && l.isStruct() {
		return l
	}
	return nil
}

// isUntyped reports whether c allows a value of any JSON type.
func (c *choice) isUntyped() bool { return len(c.leaves) == 1 && c.leaves[0].kind == kindAny }

// hasType reports whether c allows some JSON types besides null, and not simply all.
func (c *choice) hasType() bool { return len(c.leaves) > 0 && !c.isUntyped() }

// flatten returns the choice of s.
func (r *resolver) flatten(s *schema) *choice {
	if s.choice != nil {
		return s.choice
	}
	if s.flattening {
		r.diags.Errorf(s.pos, "%s is defined by itself; let it refer to itself only within an object or an array", s.path())
		s.broken = true
		return anyChoice(s)
	}
	s.flattening = true
	c := r.base(s, nil)
	for _, options := range s.anyOf {
		c = r.withOptions(s, c, options)
	}
	if s.opaque {
		c = anyChoice(s)
	}
	s.choice, s.flattening = s.finish(*c), false
	return s.choice
}

// withOptions narrows c, the choice of s so far, by one oneOf or anyOf of s.
func (r *resolver) withOptions(s *schema, c *choice, options []*schema) *choice {
	if s.extensible {
		// An overlay defines the union as a reference to the document's. If a release then
		// gives its own union that same name, the reference leads back to s.
		options = slices.DeleteFunc(slices.Clone(options), func(o *schema) bool { return o.standsFor(s) })
	}
	switch {
	case len(options) == 0 && !s.extensible:
		return c
	case len(options) > 0 && !slices.ContainsFunc(options, (*schema).describes):
		r.diags.Warnf(s.pos,
			"these alternatives only constrain the value, and Validate will not check them; give each a type if it should")
		return c
	}
	return r.both(s, c, r.either(s, options))
}

// finish adds what s itself says to c, which is a copy as other schemas may share the original.
func (s *schema) finish(c choice) *choice {
	c.null = c.null || s.nullable
	// A discriminator makes a union even of one struct, so that a second breaks no code.
	discriminates := s.tag != "" && (s.ref != nil || s.anyOf != nil) && slices.ContainsFunc(c.leaves, (*leaf).isStruct)
	if s.extensible || discriminates && c.union == nil {
		c.union = s
	}
	if s.twin != nil {
		c.twins = appendNew(slices.Clip(c.twins), s.twin)
	}
	return &c
}

// base flattens s apart from its oneOf and anyOf.
//
// A variant often extends the union that lists it, as in Cat: {allOf: [Pet, ...]} and
// Pet: {oneOf: [Cat, Dog]}. It then inherits only the base of that union. heirs holds the
// variants that have led to s in this way, so that a cycle of them ends.
func (r *resolver) base(s *schema, heirs []*schema) *choice {
	parts := s.allOf
	if s.ref != nil {
		parts = append([]*schema{s.ref}, parts...)
	}
	mayBeHeir := (s.allOf != nil || s.properties != nil) && len(heirs) < maxWrappers && !slices.Contains(heirs, s)
	c := anyChoice(s)
	for _, part := range parts {
		if union := cmp.Or(part.ref, part); mayBeHeir && union.lists(s) && r.spend(s, 1) {
			c = r.both(s, c, r.base(union, append(heirs, s)))
			continue
		}
		c = r.both(s, c, r.flatten(part))
		s.inherit(part)
	}
	return r.both(s, c, r.own(s))
}

// inherit notes the base that s has through part, which is flattened.
func (s *schema) inherit(part *schema) {
	if part.tag != "" && part.ref == nil && part.anyOf == nil {
		s.base = part
	} else if part.base != nil {
		s.base = part.base
	}
}

// lists reports whether option is one of the alternatives of s.
func (s *schema) lists(option *schema) bool {
	if s.listed == nil && s.anyOf != nil {
		s.listed = map[*schema]bool{}
		for _, o := range s.options() {
			s.listed[cmp.Or(o.ref, o)] = true
		}
	}
	return s.listed[option]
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
	case s.kinds != 0 && literals == kindNull: // as OpenAPI 3.0 spells null
		return kindNull
	case s.kinds != 0:
		return s.kinds
	case s.properties != nil || s.values != nil:
		return kindObject
	case s.items != nil:
		return kindArray
	case s.nullable && s.step == toOption && len(s.node.Content) == 2: // the alternative {nullable: true}
		return kindNull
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
	var constrained kind
	if len(s.properties) > 0 || len(s.required) > 0 || s.values != nil {
		constrained |= kindObject
	}
	if s.items != nil {
		constrained |= kindArray
	}
	if s.pattern != "" {
		constrained |= kindString
	}
	if s.format == "int64" || s.format == "uint64" {
		constrained |= kindInteger
	}
	if s.enum != nil {
		constrained |= kindString | kindNumeric | kindBoolean | kindNull
	}
	return constrained&k != 0
}

// anyChoice returns the choice that allows every value.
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
