package overlay

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// A target is a node of the document, and the JSONPath that selects it.
type target struct {
	node *yaml.Node
	path string
}

var (
	plainName       = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	nameEscapes     = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	pointerEscapes  = strings.NewReplacer("~1", "/", "~0", "~")
	alternativeKeys = []string{"oneOf", "anyOf"}
)

// child returns a member of t. Its node is nil if there is none.
func (t target) child(name string) target {
	if plainName.MatchString(name) {
		return target{load.Get(t.node, name), t.path + "." + name}
	}
	return target{load.Get(t.node, name), t.path + "['" + nameEscapes.Replace(name) + "']"}
}

// elements returns those of a list.
func (t target) elements() (all []target) {
	if t.node != nil && t.node.Kind == yaml.SequenceNode {
		for i, element := range t.node.Content {
			all = append(all, target{element, t.path + "[" + strconv.Itoa(i) + "]"})
		}
	}
	return all
}

// follow returns what a JSON pointer into the document leads to.
func (p *Plan) follow(pointer string) target {
	at := target{p.Doc.Root, "$"}
	for _, token := range strings.Split(pointer, "/")[1:] {
		elements := at.elements()
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(elements) {
			at = elements[i]
		} else {
			at = at.child(pointerEscapes.Replace(token))
		}
	}
	return at
}

// schemasOf returns the schemas that t stands for. Those of the spec come first, so that
// an overlay depends on as few others as it can.
func (p *Plan) schemasOf(t *model.Type) []target {
	var schemas []target
	for _, pointer := range t.Schemas {
		if schema := p.follow(pointer); schema.node != nil {
			schemas = append(schemas, schema)
		}
	}
	slices.SortStableFunc(schemas, func(a, b target) int { return p.Doc.Pos(a.node).Compare(p.Doc.Pos(b.node)) })
	return schemas
}

// first returns the first of schemas that has one of these keywords.
func first(schemas []target, keywords ...string) (schema target, keyword string, found bool) {
	for _, schema := range schemas {
		for _, keyword := range keywords {
			if schema.child(keyword).node != nil {
				return schema, keyword, true
			}
		}
	}
	return target{}, "", false
}

// extensible returns the schema that makes a union extensible, if there is one.
func (p *Plan) extensible(union *model.Type) (target, bool) {
	schema, _, found := first(p.schemasOf(union), "x-respgen-extensible")
	return schema, found
}

// IsExtensible reports whether t is a union that is meant for providers to add to.
func (p *Plan) IsExtensible(t *model.Type) bool {
	_, found := p.extensible(t)
	return found && t.Kind == model.Union
}

// variantsOf returns the list of a union's alternatives.
func (p *Plan) variantsOf(union *model.Type) (target, bool) {
	schemas := p.schemasOf(union)
	if schema, found := p.extensible(union); found {
		schemas = slices.Insert(schemas, 0, schema)
	}
	schema, keyword, found := first(schemas, alternativeKeys...)
	return schema.child(keyword), found
}

// structOf returns the schema to add a struct's members to. Its twins share them.
func (p *Plan) structOf(t *model.Type) (target, bool) {
	schemas := p.schemasOf(t)
	if schema, _, found := first(schemas, "properties"); found {
		return schema, true
	}
	schema, _, found := first(schemas, "allOf", "$ref")
	return schema, found
}

// enumOf returns the schema to add an enum's values to.
func (p *Plan) enumOf(t *model.Type) (target, bool) {
	schemas := p.schemasOf(t)
	if schema, _, found := first(schemas, "enum", "const"); found {
		return schema, true
	}
	schema, _, found := first(schemas, alternativeKeys...) // a list of constants
	return schema, found
}

// propertiesWith returns the properties among which a struct has a member.
func (p *Plan) propertiesWith(t *model.Type, member string) (target, bool) {
	for _, schema := range p.schemasOf(t) {
		for _, part := range append(schema.child("allOf").elements(), schema) {
			if properties := part.child("properties"); properties.child(member).node != nil {
				return properties, true
			}
		}
	}
	return target{}, false
}

// RefTo returns a pointer to a component that has the Go type t, or "" if there is none.
// It passes over those of providers, so that the overlay also works without them.
func (p *Plan) RefTo(t *model.Type) string {
	for _, pointer := range t.Schemas {
		name, found := strings.CutPrefix(pointer, schemasPointer)
		if schema := p.follow(pointer).node; found && plainName.MatchString(name) && schema != nil && !p.Doc.IsVendors(schema) {
			return pointer
		}
	}
	return ""
}

const schemasPointer = "#/components/schemas/"
