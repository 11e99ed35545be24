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
	t := intType
	for _, l := range leaves {
		if l.kind == kindNumber {
			return floatType
		}
		if slices.ContainsFunc(l.atoms, func(s *schema) bool { return text(s.node, "format") == "int64" }) {
			t = int64Type
		}
	}
	return t
}

// containerType returns the type of arrays, or of objects without properties.
func (r *resolver) containerType(leaves []*leaf) *model.Type {
	for _, l := range leaves {
		if r.bottomless(l) {
			r.diags.Warnf(l.home.pos, "%s nests arrays or maps more than %d deep, so it stays raw JSON; put an object between them for a Go type", l.home.path(), maxNesting)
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

// form returns t under a name, which it needs in order to have methods.
func (r *resolver) form(name string, t, user *model.Type) *model.Type {
	if t.Name != "" {
		return t
	}
	if f := r.forms[name]; f != nil && f.Kind == t.Kind && f.Elem == t.Elem && f.Sparse == t.Sparse {
		return f
	}
	f := *t
	f.Name, f.Pos = name, user.Pos
	r.forms[name], r.types = &f, append(r.types, &f)
	r.origins[&f] = origin{made: true, from: user.Name}
	return &f
}

// declare adds a named type, described by the first of schemas that says anything.
func (r *resolver) declare(k model.Kind, n naming, schemas ...*schema) *model.Type {
	t := &model.Type{Kind: k, Name: n.name, Pos: n.pos, Deprecated: text(n.schema.node, "deprecated") == "true"}
	for _, s := range append([]*schema{n.schema}, schemas...) {
		t.Doc = cmp.Or(t.Doc, r.annotation(s, "description", false))
		t.Schemas = append(t.Schemas, r.doc.Pointer(s.node))
	}
	t.Schemas = distinct(t.Schemas)
	r.types = append(r.types, t)
	o := origin{path: n.schema.subject(), inline: n.schema.parent != nil}
	if n.source == byPlace {
		o.from = r.nameOf(n.schema.root()).name
	}
	r.origins[t] = o
	return t
}

func homes(leaves []*leaf) []*schema {
	schemas := make([]*schema, len(leaves))
	for i, l := range leaves {
		schemas[i] = l.home
	}
	return schemas
}
