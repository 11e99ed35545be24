package resolve

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// structType returns the type of c, and declares it the first time.
func (r *resolver) structType(c *class) *model.Type {
	if c.goType != nil {
		return c.goType
	}
	n := r.nameOfClass(c)
	t := r.declare(model.Struct, n, homes(c.leaves)...)
	c.goType = t
	r.pending = append(r.pending, func() {
		slots := r.membersOf(c)
		for _, key := range c.keys { // a discriminator need not be declared
			if !slices.ContainsFunc(slots, func(s slot) bool { return s.name == key }) {
				slots = slices.Insert(slots, 0, slot{name: key})
			}
		}
		for _, s := range slots {
			t.Fields = append(t.Fields, r.field(c, s))
		}
		for _, l := range c.leaves {
			t.Rules = append(t.Rules, r.structRule(l))
		}
	})
	return t
}

// describe returns a field with the name and the notes of its schemas.
func (r *resolver) describe(s slot) *model.Field {
	f := &model.Field{Wire: s.name, Name: goName(s.name)}
	var chosen []naming
	schemas := withShapes(s.schemas)
	for _, schema := range schemas {
		f.Pos = cmp.Or(f.Pos, schema.pos)
		f.Doc = cmp.Or(f.Doc, r.annotation(schema, "description", inPlace))
		f.Deprecated = f.Deprecated || r.isDeprecated(schema)
		if schema.goName != "" {
			pos := r.keywordPos(schema, keyName)
			chosen = append(chosen, naming{name: schema.goName, pos: pos, source: byKeyword, schema: schema})
		}
	}
	for _, schema := range schemas {
		f.Doc = cmp.Or(f.Doc, r.annotation(schema, "description", throughRefs))
	}
	if chosen != nil {
		n := r.best(chosen)
		f.Name, f.Pos = n.name, n.pos
	}
	return f
}

// field returns the field for a member of the structs of c.
func (r *resolver) field(c *class, s slot) *model.Field {
	f := r.describe(s)
	f.Pos = cmp.Or(f.Pos, c.goType.Pos)
	r.noteFallback(c.goType, f, s)
	f.ReadOnly = s.schemas != nil && !slices.ContainsFunc(s.schemas, r.isWritable)
	required := isRequired(c, s)
	nullable := filter(s.schemas, func(schema *schema) bool { return r.flatten(schema).null })

	consts := r.constsOf(c, s.name)
	isTag := slices.Contains(c.keys, s.name) || s.name == usualTag && len(consts) == 1
	if isTag || len(consts) == 1 {
		f.Type, f.Consts, f.Hidden = stringType, consts, isTag && len(consts) == 1
		if !f.Hidden && r.isNamedEnum(s.schemas) {
			f.Type = r.typeOf(s.schemas...)
		}
		if isTag || required && nullable == nil { // so an unset field goes out as the constant
			unset, _ := json.Marshal(consts[0]) // a string always encodes
			f.Unset = string(unset)
			return f
		}
	} else {
		f.Type = r.typeOf(s.schemas...)
		if len(s.schemas) == 1 {
			r.referents[f] = r.referent(s.schemas[0])
		}
	}

	f.Pointer = (!required || nullable != nil) && zeroIsAValue(f.Type)
	switch {
	case !required:
	case f.Pointer || len(nullable) == len(s.schemas):
		f.Unset = "null"
	default:
		f.Unset = r.emptyJSON(f.Type, s.schemas)
	}
	if required && f.ReadOnly {
		r.readOnly[f] = true
	}
	return f
}

// isRequired reports whether a value of c always has the member s: as each twin
// requires it, or as an overlay says so.
func isRequired(c *class, s slot) bool {
	isOptional := func(l *leaf) bool { return !l.requires(s.name) }
	isMarked := func(schema *schema) bool { return isTrue(load.Get(schema.node, keyRequired)) }
	return !slices.ContainsFunc(c.leaders(), isOptional) || slices.ContainsFunc(withShapes(s.schemas), isMarked)
}

// zeroIsAValue reports whether t needs a pointer in order to be left unset.
func zeroIsAValue(t *model.Type) bool {
	switch t.Kind {
	case model.Int, model.Int64, model.Uint64, model.Float, model.Bool, model.Struct:
		return true
	}
	return false
}

// constsOf returns the strings that the twins of c allow for a member, or nil
// if one of them allows more. A tag has those of the twins that state any.
func (r *resolver) constsOf(c *class, name string) []string {
	var consts []string
	for _, l := range c.leaves {
		tags := r.tagsOf(l, name)
		if tags == nil && r.propertyOf(l, name) != nil && !slices.Contains(c.keys, name) {
			return nil
		}
		consts = append(consts, tags...)
	}
	return distinct(consts)
}

// isNamedEnum reports whether schemas are an enum that has a name apart from its place.
func (r *resolver) isNamedEnum(schemas []*schema) bool {
	g, leaves := r.link(schemas...)
	enums := filter(leaves, (*leaf).isEnum)
	return g == nil && enums != nil && r.nameOfClass(r.classOf(enums[0])).source != byPlace
}

// emptyJSON returns an empty value of a JSON type that all of schemas allow.
func (r *resolver) emptyJSON(t *model.Type, schemas []*schema) string {
	common := kindAny
	for _, s := range schemas {
		var kinds kind
		for _, l := range r.flatten(s).leaves {
			// An empty object or string is no variant of a union that has others.
			if t.Kind != model.Union || !l.isEnum() && !l.isStruct() {
				kinds |= l.kind.onWire()
			}
		}
		common &= kinds
	}
	for _, empty := range []struct {
		kind kind
		json string
	}{{kindString, `""`}, {kindArray, "[]"}, {kindObject, "{}"}, {kindNumeric, "0"}, {kindBoolean, "false"}} {
		if common&empty.kind != 0 {
			return empty.json
		}
	}
	return "null"
}
