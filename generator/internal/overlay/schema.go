package overlay

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

// A writer turns shapes into schemas, and collects those that have names.
type writer struct {
	*Plan
	taken   map[string]bool
	objects map[*Object]string
	named   map[*Shape]string
	// pending fills in the schemas that have been referred to. Taking them in turn gives
	// the best names to those nearest to the document's own.
	pending    []func()
	components mapping
}

// define adds a schema under a free name, and returns that.
func (w *writer) define(name, owner string, derived []string, schema func() mapping) string {
	if strings.EqualFold(name, resolve.GoName(w.slug)) { // a member that is named for the provider
		name, owner = owner+"Extension", ""
	}
	name = claim(w.taken, derived, w.withSlug(name), w.withSlug(owner+name))
	w.pending = append(w.pending, func() { w.components.set(name, schema().Node) })
	return name
}

func ref(pointer string) mapping { return newMapping().set("$ref", text(pointer)) }

// objectRef returns a reference to the schema of o, which is a variant of union unless that is nil.
func (w *writer) objectRef(o *Object, union *model.Type) mapping {
	if w.objects[o] == "" {
		w.objects[o] = w.define(o.Name, o.Owner, nil, func() mapping { return w.object(o, union) })
	}
	return ref(schemasPointer + w.objects[o])
}

func (w *writer) object(o *Object, union *model.Type) mapping {
	schema := newMapping().describe(o.Doc)
	if union != nil && w.IsExtensible(union) && !keepsRules(o, union) {
		schema.set("x-respgen-verbatim", yes())
	}
	schema.set("type", text("object"))

	var required []string
	members := o.Members
	if o.Tags != nil {
		members = slices.Concat([]Member{{Name: o.TagKey, Required: true}}, members)
	}
	for _, m := range members {
		if m.Required {
			required = append(required, m.Name)
		}
	}
	if required != nil {
		schema.set("required", texts(required))
	}
	properties := w.properties(nil, members)
	if o.Tags != nil {
		properties.Content[1] = tagSchema(o.Tags)
	}
	return schema.set("properties", properties.Node)
}

func tagSchema(tags []string) *yaml.Node {
	if len(tags) == 1 {
		return compact(newMapping().set("const", text(tags[0])).Node)
	}
	return compact(newMapping().set("enum", texts(tags)).set("default", text(tags[0])).Node)
}

var slugTag = regexp.MustCompile(`^[^\s:]+:\S+$`)

// keepsRules reports whether o has a tag with a slug, and the members that an extensible
// union asks of each variant.
func keepsRules(o *Object, union *model.Type) bool {
	for _, accessor := range union.Shared {
		m := o.member(accessor.Wire)
		switch {
		case accessor.Wire == union.Tag:
		case m == nil:
			return false
		case accessor.Type.Kind == model.String && !m.Shape.String:
			return false
		case accessor.Type.Kind != model.String && !m.Shape.Integer && !m.Shape.Number:
			return false
		}
	}
	return slices.ContainsFunc(o.Tags, slugTag.MatchString)
}

// properties returns the schemas of members, which are for the struct t or else a new one.
// A member without a shape is a tag, and is left empty.
func (w *writer) properties(t *model.Type, members []Member) mapping {
	properties, renamed := newMapping(), fieldNames(t, members)
	for _, m := range members {
		schema := newMapping()
		if m.Shape != nil {
			schema = w.shape(m.Shape)
		}
		if renamed[m.Name] != "" {
			schema.set("x-go-name", text(renamed[m.Name]))
		}
		if m.InsteadOf != "" {
			schema.set(resolve.KeyInsteadOf, text(m.InsteadOf))
		}
		if m.Deprecated {
			schema.set("deprecated", yes())
		}
		properties.set(m.Name, compact(schema.describe(m.Doc).Node))
	}
	return properties
}

// shape returns the schema of s, or a reference to it.
func (w *writer) shape(s *Shape) mapping {
	if s.Name == "" || !w.needsName(s) {
		return w.inline(s)
	}
	if w.named[s] == "" {
		w.named[s] = w.define(s.Name, s.Owner, derivedNames(s), func() mapping { return w.inline(s) })
	}
	return ref(schemasPointer + w.named[s])
}

// needsName reports whether s is, or lists, an enum or a union.
func (w *writer) needsName(s *Shape) bool {
	for _, element := range []*Shape{s.Items, s.Values} {
		if element != nil && element.Name == "" && w.needsName(element) {
			return true
		}
	}
	return len(s.Enum) > 1 || s.IsUnion()
}

func (w *writer) inline(s *Shape) mapping {
	var options []mapping
	for _, pointer := range s.Refs {
		options = append(options, ref(pointer))
	}
	for _, o := range s.Objects {
		options = append(options, w.objectRef(o, nil))
	}
	types := s.plainTypes()
	if s.Null {
		types = append(types, "null")
	}
	if s.Enum != nil && s.Forms() > 1 { // an enum would rule out the other types
		options = append(options, newMapping().set("type", text("string")).set("enum", texts(s.Enum)))
		types = slices.DeleteFunc(types, func(name string) bool { return name == "string" })
	}
	if len(types) > 0 {
		options = append(options, w.plain(s, types))
	}

	switch len(options) {
	case 0:
		return newMapping()
	case 1:
		return options[0]
	}
	alternatives := list()
	for _, option := range options {
		alternatives.Content = append(alternatives.Content, compact(option.Node))
	}
	schema := newMapping().set("anyOf", compact(alternatives))
	if len(s.Objects) > 0 && s.Objects[0].Tags != nil {
		schema.set("discriminator", compact(newMapping().set("propertyName", text(s.Objects[0].TagKey)).Node))
	}
	return schema
}

// plain returns the schema for those JSON types of s that are no structs.
func (w *writer) plain(s *Shape, types []string) mapping {
	schema := newMapping()
	if len(types) == 1 {
		schema.set("type", text(types[0]))
	} else {
		schema.set("type", texts(types))
	}
	if s.Enum != nil && slices.Contains(types, "string") {
		values := texts(s.Enum)
		if s.Null {
			values.Content = append(values.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"})
		}
		schema.set("enum", values)
	}
	if s.Wide && slices.Contains(types, "integer") {
		schema.set("format", text("int64"))
	}
	for _, limit := range s.Limits {
		schema.set(limit.Keyword, number(limit.Value))
	}
	if s.Pattern != "" {
		schema.set("pattern", text(s.Pattern))
	}
	if s.Items != nil {
		schema.set("items", compact(w.shape(s.Items).Node))
	}
	if s.Values != nil && !s.Values.IsAny() {
		schema.set("additionalProperties", compact(w.shape(s.Values).Node))
	}
	return schema
}
