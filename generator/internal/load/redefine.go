package load

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// definingKeywords are those that a new schema needs, and an addition to an old one does not.
var definingKeywords = []string{"type", "$ref", "allOf"}

// checkDefinitions finds the schemas that a means to define, but would merge into
// others of the same name. It takes out of the update those that would change
// what the other is.
func (d *Document) checkDefinitions(a action, targets []*yaml.Node, problems *diag.List) {
	components := Get(d.Root, "components")
	schemas := Get(components, "schemas")
	var update *yaml.Node // the part that is merged into schemas
	switch {
	case slices.Contains(targets, schemas):
		update = a.update
	case slices.Contains(targets, components):
		update = Get(a.update, "schemas")
	case slices.Contains(targets, d.Root):
		update = Get(Get(a.update, "components"), "schemas")
	}
	if a.replace || schemas == nil || update == nil || update.Kind != yaml.MappingNode {
		return
	}
	const fix = "give yours another name, or make $.components.schemas.%s the target if you mean to change that one"
	d.keep(update, func(name, schema *yaml.Node) bool {
		old, at := d.member(schemas, name.Value), d.Pos(name)
		if old == nil || d.definedAgain(a, site{schemas, "schemas"}, name.Value, schema) {
			return true
		}
		if what := d.overwritten(old, schema); what != "" {
			problems.Errorf(at, "there is a schema %s already (%s), and this one would set its %s; "+fix, name.Value,
				d.Pos(old), what, name.Value)
			return false
		}
		if !at.BuiltIn() && hasAny(schema, definingKeywords) {
			problems.Warnf(at,
				"there is a schema %s already (%s), and this one is merged into it; "+fix, name.Value, d.Pos(old), name.Value)
		}
		return true
	})
}

// overwritten names what makes schema another thing than old, or returns "".
func (d *Document) overwritten(old, schema *yaml.Node) string {
	if a, b := Get(old, "type"), Get(schema, "type"); a != nil && b != nil && a.Kind == b.Kind && a.Value != b.Value {
		return "JSON type"
	}
	states := func(n *yaml.Node, property string, keywords ...string) bool {
		return d.find(n, [][]string{{"properties"}, {property}, keywords}, nil) != nil
	}
	if states(schema, "type", "const", "enum") {
		return "tag"
	}
	for holder, key := range d.spellings(schema, "properties") {
		for pair := range slices.Chunk(d.member(holder, key).Content, 2) {
			if states(schema, pair[0].Value, "const") && states(old, pair[0].Value, "const", "enum") {
				return "tag"
			}
		}
	}
	return ""
}
