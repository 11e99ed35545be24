package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// setGroupType makes g a union, unless a plainer type holds all of its leaves.
func (r *resolver) setGroupType(g *group) {
	n := r.nameOfGroup(g)
	untyped := filter(g.leaves, func(l *leaf) bool { return l.kind == kindAny })
	isReported := func(l *leaf) bool { return l.isBroken() || l.home.opaque }
	g.goType = rawType // for an array that finds itself among its items
	switch {
	case slices.ContainsFunc(untyped, isReported):
	case untyped != nil:
		r.diags.Warnf(n.schema.pos, "an alternative of %s allows any value, so it stays raw JSON; give that alternative a type",
			n.schema.path())
	case g.kinds == kindString:
		g.goType = r.stringsType(g.leaves, n)
	case g.structs() == nil && r.sameSort(g.leaves):
		g.goType = r.typeOfLeaves(g.leaves)
	default:
		g.goType = r.declare(model.Union, n, g.unions...)
		r.pending = append(r.pending, func() { r.fillUnion(g, n) })
	}
}

// fillUnion gives the union of g, which is called n, its variants.
func (r *resolver) fillUnion(g *group, n naming) {
	t := g.goType
	structs := r.structVariants(g, n.schema)
	t.Variants = structs
	for _, k := range []kind{kindString, kindNumeric, kindBoolean, kindArray, kindObject} {
		// Beside structs, any other object goes to the unknown variant.
		if leaves := ofKind(g.leaves, k); leaves != nil && (k != kindObject || structs == nil) {
			t.Variants = append(t.Variants, &model.Variant{Type: r.formOf(t, leaves, n)})
		}
	}
	if structs == nil {
		return
	}
	t.Tag = r.tagKey(g)
	unknown := &model.Type{Kind: model.Unknown, Name: "Unknown" + t.Name, Pos: t.Pos}
	r.types = append(r.types, unknown)
	r.origins[unknown] = origin{union: t, forBuiltIn: n.isBuiltIn()}
	t.Variants = append(t.Variants, &model.Variant{Type: unknown})
	if g.kinds == kindObject {
		r.pending = append(r.pending, func() { t.Shared = accessors(g, len(structs)) }) // once the variants have fields
	}
}

// structVariants returns one variant for each struct type among the leaves of g,
// which is named after the schema union.
func (r *resolver) structVariants(g *group, union *schema) (variants []*model.Variant) {
	key := r.tagKey(g)
	fallback := r.fallbackOf(g)
	byType := map[*model.Type]*model.Variant{}
	for _, l := range g.structs() {
		t := r.structType(r.classOf(l))
		v := byType[t]
		if v == nil {
			v = &model.Variant{Type: t}
			byType[t], variants = v, append(variants, v)
		}
		tags := r.tagsOf(l, key)
		v.Tags = distinct(append(v.Tags, tags...))
		v.Default = v.Default || l == fallback
		v.Untagged = v.Untagged || v.Default || tags == nil || !l.requires(key) && !alwaysHasTag(l, g, union)
	}
	return variants
}

// fallbackOf returns the struct that the defaultMapping of a union of g names, or nil.
func (r *resolver) fallbackOf(g *group) *leaf {
	for _, union := range g.unions {
		if union.fallback != nil {
			return r.flatten(union.fallback).onlyStruct()
		}
	}
	return nil
}

// alwaysHasTag reports whether l is taken to come with its tag, though it does not
// require it. That holds for what an overlay adds to a union, so that the addition
// does not take the objects without a tag from the variants that were there.
func alwaysHasTag(l *leaf, g *group, union *schema) bool {
	isOriginal := g.family == nil && !l.isProvided() && overlayAt(l.home.pos) == overlayAt(union.pos)
	return l.isExtension() && !isOriginal
}

// scalarForms holds the names under which all unions carry the predeclared types.
var scalarForms = map[*model.Type]string{
	stringType: "Text", intType: "Integer", int64Type: "Integer64", uint64Type: "Unsigned",
	floatType: "Number", boolType: "Boolean",
}

// formOf returns the named type that carries leaves, which are no structs, in union.
func (r *resolver) formOf(union *model.Type, leaves []*leaf, n naming) *model.Type {
	var t *model.Type
	if leaves[0].kind == kindString {
		n.name += "Value"
		t = r.stringsType(leaves, n)
	} else {
		t = r.typeOfLeaves(leaves)
	}
	name := scalarForms[t]
	switch {
	case name != "":
	case leaves[0].kind == kindObject:
		name = union.Name + "Object"
	case t.Elem == stringType && !t.Sparse:
		name = "Strings"
	default:
		name = union.Name + "List"
	}
	return r.form(name, t, union)
}

// accessors returns the members that each of the struct variants of g gives access
// to: its tag, and the scalars that its original variants share. For an extensible
// union they are those it requires, so that no new variant can take one away.
func accessors(g *group, variants int) []*model.Accessor {
	var shared []*model.Accessor
	tag := g.goType.Tag
	if tag != "" {
		shared = append(shared, &model.Accessor{Name: "Get" + goName(tag), Wire: tag, Type: stringType})
	}
	original := originalStructs(g)
	var names []string
	if g.family != nil {
		names = g.family.requires
	} else if variants > 1 && len(original) > 1 {
		for _, f := range original[0].Fields {
			names = append(names, f.Wire)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if t := sharedType(original, name, g.family != nil); t != nil && name != tag {
			shared = append(shared, &model.Accessor{Name: "Get" + goName(name), Wire: name, Type: t})
		}
	}
	return shared
}

// originalStructs returns the types of the variants that g had in the first file that gave it any.
func originalStructs(g *group) (types []*model.Type) {
	first := slices.MinFunc(g.leaves, compareOverlays)
	for _, l := range g.structs() {
		if compareOverlays(l, first) == 0 {
			types = append(types, l.class.goType)
		}
	}
	return types
}

// predeclared holds the unnamed type of each kind of scalar.
var predeclared = map[model.Kind]*model.Type{
	model.String: stringType, model.Int: intType, model.Int64: int64Type, model.Uint64: uint64Type,
	model.Float: floatType, model.Bool: boolType,
}

// sharedType returns the predeclared type of a scalar member of structs, or nil.
// Unless they may lack it, each must have it with that type.
func sharedType(structs []*model.Type, name string, mayLack bool) *model.Type {
	var shared *model.Type
	for _, s := range structs {
		var t *model.Type
		if f := s.Field(name); f != nil {
			t = predeclared[f.Type.Kind]
		}
		shared = cmp.Or(shared, t)
		if !mayLack && (t == nil || t != shared) {
			return nil
		}
	}
	return shared
}
