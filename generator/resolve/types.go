package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/model"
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
		if r.containsItself(l) {
			r.diags.Warnf(l.home.pos, "%s holds nothing but itself, so it stays raw JSON; put it in an object for a Go type", l.home.path())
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
	return &f
}

// declare adds a named type, described by the first of schemas that says anything.
func (r *resolver) declare(k model.Kind, n naming, schemas ...*schema) *model.Type {
	t := &model.Type{Kind: k, Name: n.name, Pos: n.pos, Deprecated: text(n.schema.node, "deprecated") == "true"}
	for _, s := range append([]*schema{n.schema}, schemas...) {
		t.Doc = cmp.Or(t.Doc, r.annotation(s, "description", false))
	}
	r.types = append(r.types, t)
	return t
}

func homes(leaves []*leaf) []*schema {
	schemas := make([]*schema, len(leaves))
	for i, l := range leaves {
		schemas[i] = l.home
	}
	return schemas
}

func (r *resolver) enumType(n naming, leaves []*leaf) *model.Type {
	t := r.declare(model.String, n, homes(leaves)...)
	index := map[string]int{}
	for _, l := range leaves {
		values := l.enum()
		for _, v := range values {
			if len(values) == 1 && v.doc == "" && l.home.step == toOption { // oneOf of documented constants
				v.doc = text(l.home.node, "description")
			}
			i, ok := index[v.text]
			if !ok {
				i, index[v.text] = len(t.Values), len(t.Values)
				t.Values = append(t.Values, model.Value{Name: cmp.Or(v.goName, t.Name+camel(v.text)), Wire: v.text})
			}
			t.Values[i].Doc = cmp.Or(t.Values[i].Doc, v.doc)
		}
	}
	return t
}

// stringsType returns the type of the strings of a union, which is called n if
// it is a new one.
func (r *resolver) stringsType(leaves []*leaf, n naming) *model.Type {
	enums := filter(leaves, (*leaf).isEnum)
	if enums == nil {
		return stringType
	}
	c := r.classOf(enums[0])
	oneClass := !slices.ContainsFunc(enums, func(l *leaf) bool { return r.classOf(l) != c })
	if oneClass && r.nameOfClass(c).source != byPlace {
		return r.typeOfLeaves(enums)
	}
	return r.enumType(n, enums)
}
