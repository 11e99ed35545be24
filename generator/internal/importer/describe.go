package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/overlay"
)

// A describer turns the vendor's types into shapes. It takes several at once, where the
// vendor has several for one thing, and describes what any of them allows.
type describer struct {
	plan   *overlay.Plan
	vendor *model.API
	// ours holds the type of ours to use in place of one of the vendor's.
	ours map[*model.Type]*model.Type
	// compared holds each type of ours with those of the vendor's that it has been given all of.
	compared map[[2]*model.Type]bool
	// fields says what each of the vendor's takes, and ownFields each of ours.
	fields, ownFields map[*model.Field]takes
	// shapes and objects hold what is described already, so that a type may contain itself.
	shapes  map[string]*overlay.Shape
	objects map[string]*overlay.Object
}

func newDescriber(plan *overlay.Plan, vendor *model.API) describer {
	return describer{
		plan: plan, vendor: vendor, fields: fieldsOf(vendor), ownFields: fieldsOf(plan.API),
		ours: map[*model.Type]*model.Type{}, compared: map[[2]*model.Type]bool{},
		shapes: map[string]*overlay.Shape{}, objects: map[string]*overlay.Object{},
	}
}

// A naming has the Go names of a member and of the struct that has it.
type naming struct{ name, owner string }

// oneWord matches a name such as "Action", which says too little in a package of hundreds.
var oneWord = regexp.MustCompile(`^[A-Z][a-z]*$`)

// namingOf returns the naming for the type of a member of the struct owner.
func namingOf(member, owner string) naming {
	name := overlay.GoName(member)
	if oneWord.MatchString(name) && !strings.HasSuffix(owner, name) {
		return naming{name: overlay.GoName(owner) + name}
	}
	return naming{name, owner}
}

func (n naming) element() naming { return naming{overlay.ElementName(n.name), n.owner} }

// of returns the naming of t: its own if the vendor gave it one, and otherwise that of its place.
func (n naming) of(t *model.Type) naming {
	if componentName(t) != "" {
		return naming{name: overlay.GoName(t.Name)}
	}
	return n
}

// identity returns a text that is the same for the same set of types.
func identity(types []*model.Type) string {
	var addresses []string
	for _, t := range types {
		addresses = append(addresses, fmt.Sprintf("%p", t))
	}
	slices.Sort(addresses)
	return strings.Join(slices.Compact(addresses), " ")
}

// member describes fields, which are the same member of several structs.
func (d describer) member(fields []*model.Field, owner string) overlay.Member {
	m := overlay.Member{Name: fields[0].Wire, Required: true, Deprecated: true}
	var types []*model.Type
	var rules []*model.Rule
	null := false
	for _, f := range fields {
		m.Doc = cmp.Or(m.Doc, f.Doc)
		m.Required, m.Deprecated = m.Required && f.Required(), m.Deprecated && f.Deprecated
		null = null || d.fields[f].null
		types, rules = append(types, d.fields[f].Type), append(rules, d.fields[f].rules...)
	}
	m.Shape = d.shape(types, rules, null, namingOf(m.Name, owner))
	if !d.keepsLimits(m.Shape, rules) {
		d.plan.Warnings.Warnf(fields[0].Pos, "%s.%s loses a limit or a pattern, as its schemas differ on that; "+
			"add it by hand if Validate should check it", owner, m.Name)
	}
	return m
}

// shape describes types, with the limits that rules agree on.
// An enum or a union gets a name, and is described once.
func (d describer) shape(types []*model.Type, rules []*model.Rule, null bool, at naming) *overlay.Shape {
	i := slices.IndexFunc(types, func(t *model.Type) bool { return t.Name != "" && (t.Kind == model.Union || t.Values != nil) })
	if i < 0 {
		shape := d.describe(types, rules, at)
		if shape.Null = null && !shape.IsAny(); len(shape.Enum) > 1 || shape.IsUnion() {
			shape.Name, shape.Owner = at.name, at.owner
		}
		return shape
	}
	id := fmt.Sprint(identity(types), null, commonLimits(alternatives(d.vendor, rules)))
	if d.shapes[id] == nil {
		at = at.of(types[i])
		shape := &overlay.Shape{}
		d.shapes[id] = shape
		*shape = *d.describe(types, rules, at)
		shape.Name, shape.Owner, shape.Null = at.name, at.owner, null && !shape.IsAny()
	}
	return d.shapes[id]
}

// describe returns a new shape, with no name, that allows what any of types does.
func (d describer) describe(types []*model.Type, rules []*model.Rule, at naming) *overlay.Shape {
	shape := &overlay.Shape{}
	byKind := map[model.Kind][]*model.Type{}
	for _, t := range types {
		if t.Kind == model.Raw {
			if len(types) == 1 {
				return shape
			}
			continue // a typed twin says more
		}
		for _, form := range formsOf(t) {
			byKind[form.Kind] = append(byKind[form.Kind], form)
		}
	}
	for kind, forms := range byKind {
		switch kind {
		case model.String:
			shape.String, shape.Enum = true, enumOf(forms)
		case model.Bool:
			shape.Boolean = true
		case model.Float:
			shape.Number = true
		case model.List, model.Map, model.Raw, model.Struct:
		default:
			shape.Integer, shape.Wide = true, shape.Wide || kind != model.Int
		}
	}
	shape.Items = d.elements(byKind[model.List], elementRules(d.vendor, rules, "array"), at)
	switch {
	case byKind[model.Struct] != nil:
		d.describeStructs(shape, types, at)
	case byKind[model.Raw] != nil: // the form of a union for any object
		shape.Values = &overlay.Shape{}
	default:
		shape.Values = d.elements(byKind[model.Map], elementRules(d.vendor, rules, "object"), at)
	}
	d.limit(shape, rules)
	return shape
}

func enumOf(forms []*model.Type) (values []string) {
	for _, t := range forms {
		if t.Values == nil {
			return nil
		}
		for _, v := range t.Values {
			if !slices.Contains(values, v.Wire) {
				values = append(values, v.Wire)
			}
		}
	}
	return values
}

// elements describes those of lists or maps. It returns nil if there are none.
func (d describer) elements(containers []*model.Type, rules []*model.Rule, at naming) *overlay.Shape {
	if containers == nil {
		return nil
	}
	var types []*model.Type
	null := false
	for _, t := range containers {
		types, null = append(types, t.Elem), null || t.Sparse
	}
	return d.shape(types, rules, null, at.element())
}

// describeStructs gives shape the structs among types: as a type of ours, as variants if
// each has a tag, and otherwise as one struct with the members of all.
func (d describer) describeStructs(shape *overlay.Shape, types []*model.Type, at naming) {
	var all []*model.Type
	var byTag gathered[*model.Type]
	tagKey, tagged := "type", true
	for _, t := range types {
		tagKey = cmp.Or(t.Tag, tagKey)
	}
	for _, t := range types {
		for _, form := range formsOf(t) {
			if form.Kind != model.Struct {
				continue
			}
			tags := statedTags(t, form, tagKey)
			all, tagged = append(all, form), tagged && tags != nil
			for _, tag := range tags {
				byTag.add(key{name: tag}, form)
			}
		}
	}
	if shape.Forms() == 0 {
		if pointer := d.refTo(types, byTag.keys); pointer != "" {
			shape.Refs = []string{pointer}
			return
		}
	}
	groups := groupTags(byTag)
	if !tagged || len(groups) == 1 {
		shape.Objects = []*overlay.Object{d.object(all, "", nil, at.of(all[0]))}
		return
	}
	for _, g := range groups {
		if pointer := d.refToVariant(g, tagKey); pointer != "" {
			shape.Refs = append(shape.Refs, pointer)
			continue
		}
		name := naming{variantName(g.tags[0], at.name), at.owner}.of(g.structs[0])
		shape.Objects = append(shape.Objects, d.object(g.structs, tagKey, g.tags, name))
	}
}

// lastWord matches that of a Go name.
var lastWord = regexp.MustCompile(`[A-Z][a-z0-9]*$`)

// variantName returns a name for the variant with this tag of the union with this name, as
// ExitOutcome is for "exit" and ShellResultOutcome.
func variantName(tag, union string) string {
	sort := lastWord.FindString(strings.TrimSuffix(union, "Entry"))
	return strings.TrimSuffix(overlay.GoName(tag), sort) + sort
}

// refTo returns a pointer to the type of ours that stands for types, whose structs have
// these tags. It returns "" if there is none.
func (d describer) refTo(types []*model.Type, tags []key) string {
	ours := d.ours[types[0]]
	if ours != nil && !slices.ContainsFunc(types, func(t *model.Type) bool { return d.ours[t] != ours }) &&
		(ours.Kind == model.Struct || d.plan.IsExtensible(ours)) {
		return d.plan.RefTo(ours)
	}
	for _, union := range d.plan.API.Types {
		lacks := func(tag key) bool { return union.VariantFor(tag.name) == nil }
		if len(tags) > 1 && union.Tag != "" && !slices.ContainsFunc(tags, lacks) && d.plan.IsExtensible(union) {
			return d.plan.RefTo(union)
		}
	}
	return ""
}

// refToVariant returns a pointer to the variant of ours that stands for the structs of g, or
// "". One does if it has been compared with them, or if it and they have nothing but the tag.
func (d describer) refToVariant(g *group, tagKey string) string {
	for _, union := range d.plan.API.Types {
		ours := union.VariantFor(g.tags[0])
		if ours == nil || union.Tag != tagKey || len(g.tags) > 1 || ours.Field(tagKey).Consts[0] != g.tags[0] {
			continue
		}
		differs := func(t *model.Type) bool {
			return !d.compared[[2]*model.Type{ours, t}] && (len(t.Fields) > 1 || len(ours.Fields) > 1)
		}
		if pointer := d.plan.RefTo(ours); pointer != "" && !slices.ContainsFunc(g.structs, differs) {
			return pointer
		}
	}
	return ""
}

// A group is the tags that the same structs have.
type group struct {
	in      *model.Type // the union of ours that they are for, if any
	tags    []string
	structs []*model.Type
}

func groupTags(byTag gathered[*model.Type]) (groups []*group) {
	known := map[key]*group{}
	for _, k := range byTag.keys {
		id := key{k.in, identity(byTag.lists[k])}
		if known[id] == nil {
			known[id] = &group{in: k.in, structs: byTag.lists[k]}
			groups = append(groups, known[id])
		}
		known[id].tags = append(known[id].tags, k.name)
	}
	return groups
}

// object returns the one struct for structs with these tags, which may be none.
func (d describer) object(structs []*model.Type, tagKey string, tags []string, at naming) *overlay.Object {
	id := fmt.Sprintf("%s %q", identity(structs), tags)
	if d.objects[id] == nil {
		d.objects[id] = &overlay.Object{Name: at.name, Owner: at.owner, TagKey: tagKey, Tags: tags}
		d.fill(d.objects[id], structs, tagKey)
	}
	return d.objects[id]
}

// fill gives o the members of structs, apart from their tag. It requires those that all require.
func (d describer) fill(o *overlay.Object, structs []*model.Type, tagKey string) {
	var fields gathered[*model.Field]
	owners := map[key]int{}
	for _, t := range structs {
		o.Doc = cmp.Or(o.Doc, t.Doc)
		for _, f := range t.Fields {
			if f.Wire != tagKey || o.Tags == nil {
				fields.add(key{name: f.Wire}, f)
				owners[key{name: f.Wire}]++
			}
		}
	}
	for _, k := range fields.keys {
		m := d.member(fields.lists[k], o.Name)
		m.Required = m.Required && owners[k] == len(structs)
		o.Members = append(o.Members, m)
	}
}
