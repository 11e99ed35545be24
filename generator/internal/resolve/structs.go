package resolve

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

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
		f.Doc = cmp.Or(f.Doc, r.annotation(schema, "description", false))
		f.Deprecated = f.Deprecated || r.annotation(schema, "deprecated", false) == "true"
		if schema.goName != "" {
			chosen = append(chosen, naming{name: schema.goName, pos: r.keywordPos(schema, keyName), source: byKeyword, schema: schema})
		}
	}
	for _, schema := range schemas {
		f.Doc = cmp.Or(f.Doc, r.annotation(schema, "description", true))
	}
	if chosen != nil {
		n := r.best(chosen)
		f.Name, f.Pos = n.name, n.pos
	}
	return f
}

func (r *resolver) field(c *class, s slot) *model.Field {
	f := r.describe(s)
	f.Pos = cmp.Or(f.Pos, c.goType.Pos)
	f.ReadOnly = s.schemas != nil && !slices.ContainsFunc(s.schemas, r.isWritable)
	required := !slices.ContainsFunc(c.leaders(), func(l *leaf) bool { return !l.requires(s.name) })
	nulls := 0
	for _, schema := range withShapes(s.schemas) {
		required = required || isTrue(load.Get(schema.node, keyRequired))
	}
	for _, schema := range s.schemas {
		if r.flatten(schema).null {
			nulls++
		}
	}

	consts := r.constsOf(c, s.name)
	isTag := slices.Contains(c.keys, s.name) || s.name == usualTag && len(consts) == 1
	if isTag || len(consts) == 1 {
		f.Type, f.Consts, f.Hidden = stringType, consts, isTag && len(consts) == 1
		if !f.Hidden && r.isNamedEnum(s.schemas) {
			f.Type = r.typeOf(s.schemas...)
		}
		if isTag || required && nulls == 0 {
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

	f.Pointer = (!required || nulls > 0) && zeroIsAValue(f.Type)
	switch {
	case !required:
	case f.Pointer || nulls == len(s.schemas):
		f.Unset = "null"
	default:
		f.Unset = r.emptyJSON(f.Type, s.schemas)
	}
	if required && f.ReadOnly {
		r.readOnly[f] = true
	}
	return f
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
