package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// The types that need no declaration. Each exists once, so types compare by pointer.
var (
	rawType    = &model.Type{Kind: model.Raw}
	stringType = &model.Type{Kind: model.String}
	intType    = &model.Type{Kind: model.Int}
	int64Type  = &model.Type{Kind: model.Int64}
	uint64Type = &model.Type{Kind: model.Uint64}
	floatType  = &model.Type{Kind: model.Float}
	boolType   = &model.Type{Kind: model.Bool}
)

// typeOf returns the one Go type of schemas.
func (r *resolver) typeOf(schemas ...*schema) *model.Type {
	for _, s := range schemas {
		for s != nil && !r.typed[s] {
			r.typed[s], s = true, r.referent(s)
		}
	}
	g, leaves := r.link(schemas...)
	if g == nil {
		return r.typeOfLeaves(leaves)
	}
	if g.goType == nil {
		r.setGroupType(g)
	}
	return g.goType
}

// typeOfLeaves returns the type of leaves that are of one sort.
func (r *resolver) typeOfLeaves(leaves []*leaf) *model.Type {
	if len(leaves) == 0 {
		return rawType
	}
	if structs := filter(leaves, (*leaf).isStruct); structs != nil {
		return r.structType(r.classOf(structs[0]))
	}
	if enums := filter(leaves, (*leaf).isEnum); enums != nil {
		c := r.classOf(enums[0])
		if c.goType == nil {
			c.goType = r.enumType(r.nameOfClass(c), c.leaves)
		}
		return c.goType
	}
	switch leaves[0].kind {
	case kindString:
		return stringType
	case kindBoolean:
		return boolType
	case kindArray, kindObject:
		return r.containerType(leaves)
	}
	return numberType(leaves)
}

// numberType returns the type that holds the numbers of all of leaves.
func numberType(leaves []*leaf) *model.Type {
	unsigned := len(filter(leaves, (*leaf).isUint64))
	switch {
	case slices.ContainsFunc(leaves, func(l *leaf) bool { return l.kind == kindNumber }):
		return floatType
	case unsigned == len(leaves):
		return uint64Type
	case unsigned > 0 || slices.ContainsFunc(leaves, func(l *leaf) bool { return l.hasFormat("int64") }):
		return int64Type
	}
	return intType
}

func (l *leaf) hasFormat(format string) bool {
	return slices.ContainsFunc(l.atoms, func(s *schema) bool { return s.format == format })
}

// isUint64 reports whether the integers of l need a uint64: by their format, or as
// their bounds allow none that is negative and some that are too large for an int64.
func (l *leaf) isUint64() bool {
	var notNegative, large bool
	for _, atom := range l.atoms {
		for _, limit := range atom.limits {
			switch limit.Keyword {
			case "minimum", "exclusiveMinimum":
				notNegative = notNegative || limit.Value >= 0
			case "maximum", "exclusiveMaximum":
				large = large || limit.Value == 1<<64 // to which the largest uint64 rounds
			}
		}
	}
	return l.hasFormat("uint64") || notNegative && large
}

// containerType returns the type of arrays, or of objects without properties.
func (r *resolver) containerType(leaves []*leaf) *model.Type {
	for _, l := range leaves {
		if r.bottomless(l) {
			r.diags.Warnf(l.home.pos,
				"%s nests arrays or maps more than %d deep, so it stays raw JSON; put an object between them for a Go type",
				l.home.path(), maxNesting)
			return rawType
		}
	}
	elements := r.elementsOf(leaves)
	t := &model.Type{Kind: model.List, Elem: r.typeOf(elements...)}
	t.Sparse = t.Elem == rawType || slices.ContainsFunc(elements, func(s *schema) bool { return r.flatten(s).null })
	switch {
	case leaves[0].kind == kindObject && t.Elem == rawType:
		return rawType // which keeps the order of its members
	case leaves[0].kind == kindObject:
		t.Kind = model.Map
	case t.Elem.Kind == model.Union && !t.Sparse:
		return r.form(plural(t.Elem.Name), t, t.Elem) // so that it can decode itself
	}
	return t
}

// A formKey is all that a named list, map or scalar is.
type formKey struct {
	name   string
	kind   model.Kind
	elem   *model.Type
	sparse bool
}

// withName returns t under a name, which it needs in order to have methods. It also
// reports whether that type is new.
func (r *resolver) withName(name string, t *model.Type) (named *model.Type, isNew bool) {
	key := formKey{name, t.Kind, t.Elem, t.Sparse}
	if known := r.forms[key]; known != nil {
		return known, false
	}
	named = new(*t)
	named.Name, r.forms[key] = name, named
	r.types = append(r.types, named)
	return named, true
}

// form returns t under a name, as a form of union or a list of it.
func (r *resolver) form(name string, t, union *model.Type) *model.Type {
	if t.Name != "" {
		return t
	}
	t, isNew := r.withName(name, t)
	o := r.origins[t]
	if isNew {
		t.Pos, o.union = union.Pos, union
	} else if o.union != union {
		o.union = nil
	}
	o.forBuiltIn = o.forBuiltIn || r.origins[union].isBuiltIn()
	r.origins[t] = o
	return t
}

// bodyType returns a type for s that can encode and decode itself.
func (r *resolver) bodyType(s *schema) *model.Type {
	if s == nil {
		return nil
	}
	t := r.typeOf(s)
	if t == rawType || t.Name != "" {
		return t
	}
	s = cmp.Or(r.referent(s), s)
	if r.bodies[s] == nil {
		n := r.nameOf(s)
		t, _ = r.withName(n.name, t)
		t.Pos, t.Doc, t.Deprecated = n.pos, r.annotation(s, "description", inPlace), r.isDeprecated(s)
		r.bodies[s], r.origins[t] = t, origin{naming: n}
		t.Rule = r.ruleOf(s)
	}
	return r.bodies[s]
}

// declare adds a named type, described by the first of schemas that says anything.
func (r *resolver) declare(k model.Kind, n naming, schemas ...*schema) *model.Type {
	t := &model.Type{Kind: k, Name: n.name, Pos: n.pos, Deprecated: r.isDeprecated(n.schema)}
	for _, s := range append([]*schema{n.schema}, schemas...) {
		t.Doc = cmp.Or(t.Doc, r.annotation(s, "description", inPlace))
		t.Schemas = append(t.Schemas, r.doc.Pointer(s.node))
	}
	t.Schemas = distinct(t.Schemas)
	r.types = append(r.types, t)
	r.origins[t] = origin{naming: n}
	return t
}

func homes(leaves []*leaf) []*schema {
	schemas := make([]*schema, len(leaves))
	for i, l := range leaves {
		schemas[i] = l.home
	}
	return schemas
}
