package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// setGroupType makes g a union, unless a plainer type holds all of its leaves.
func (r *resolver) setGroupType(g *group) {
	n := r.nameOfGroup(g)
	structs := g.structs()
	g.goType = rawType // for an array that finds itself among its items
	switch {
	case slices.ContainsFunc(g.leaves, func(l *leaf) bool { return l.kind == kindAny && (l.isBroken() || l.home.opaque) }):
	case slices.ContainsFunc(g.leaves, func(l *leaf) bool { return l.kind == kindAny }):
		r.diags.Warnf(n.schema.pos, "an alternative of %s allows any value, so it stays raw JSON; give that alternative a type", n.schema.path())
	case g.kinds == kindString:
		g.goType = r.stringsType(g.leaves, n)
	case structs == nil && r.sameSort(g.leaves):
		g.goType = r.typeOfLeaves(g.leaves)
	default:
		g.goType = r.declare(model.Union, n, g.unions...)
		r.pending = append(r.pending, func() { r.fillUnion(g, n) })
	}
}

func (r *resolver) fillUnion(g *group, n naming) {
	t, key := g.goType, r.tagKey(g)
	byType := map[*model.Type]*model.Variant{}
	for _, l := range g.structs() {
		variant := r.structType(r.classOf(l))
		v := byType[variant]
		if v == nil {
			v = &model.Variant{Type: variant}
			byType[variant], t.Variants = v, append(t.Variants, v)
		}
		tags := r.tagsOf(l, key)
		v.Tags = distinct(append(v.Tags, tags...))
		v.Untagged = v.Untagged || tags == nil || !l.requires(key) && (!l.isExtension() || g.family == nil && l.home.pos.Layer == n.schema.pos.Layer && !l.isProvided())
	}
	structs := t.Variants

	for _, k := range []kind{kindString, kindNumeric, kindBoolean, kindArray, kindObject} {
		// Beside structs, any other object goes to the unknown variant.
		if leaves := ofKind(g.leaves, k); leaves != nil && (k != kindObject || structs == nil) {
			t.Variants = append(t.Variants, &model.Variant{Type: r.formOf(t, leaves, n)})
		}
	}
	if structs == nil {
		return
	}
	unknown := &model.Type{Kind: model.Unknown, Name: "Unknown" + t.Name, Pos: t.Pos}
	r.types, t.Variants = append(r.types, unknown), append(t.Variants, &model.Variant{Type: unknown})
	t.Tag, r.origins[unknown] = key, origin{union: t, forBuiltIn: n.isBuiltIn()}
	r.pending = append(r.pending, func() { // once the variants have fields
		if g.kinds == kindObject {
			t.Shared = accessors(g, structs)
		}
	})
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
	names := map[*model.Type]string{stringType: "Text", intType: "Integer", int64Type: "Integer64", floatType: "Number", boolType: "Boolean"}
	name := names[t]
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

// accessors returns the members that every variant of g gives access to: its
// tag, and the scalars that its first variants share. For an extensible union
// they are those it requires, so that no new variant can take one away.
func accessors(g *group, variants []*model.Variant) []*model.Accessor {
	var shared []*model.Accessor
	tag := g.goType.Tag
	if tag != "" {
		shared = append(shared, &model.Accessor{Name: "Get" + goName(tag), Wire: tag, Type: stringType})
	}
	layer := slices.MinFunc(g.leaves, func(a, b *leaf) int { return a.home.pos.Layer - b.home.pos.Layer }).home.pos.Layer
	var first []*model.Type
	for _, l := range g.structs() {
		if l.home.pos.Layer == layer {
			first = append(first, l.class.goType)
		}
	}
	var names []string
	if g.family != nil {
		names = g.family.requires
	} else if len(variants) > 1 && len(first) > 1 {
		for _, f := range first[0].Fields {
			names = append(names, f.Wire)
		}
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		if t := sharedType(first, name, g.family != nil); t != nil && name != tag {
			shared = append(shared, &model.Accessor{Name: "Get" + goName(name), Wire: name, Type: t})
		}
	}
	return shared
}

// sharedType returns the predeclared type of a scalar member of structs, or nil.
func sharedType(structs []*model.Type, name string, mayLack bool) *model.Type {
	var shared *model.Type
	for _, s := range structs {
		var t *model.Type
		if f := s.Field(name); f != nil {
			t = map[model.Kind]*model.Type{
				model.String: stringType, model.Int: intType, model.Int64: int64Type, model.Float: floatType, model.Bool: boolType,
			}[f.Type.Kind]
		}
		if shared = cmp.Or(shared, t); (t == nil || t != shared) && !mayLack {
			return nil
		}
	}
	return shared
}
