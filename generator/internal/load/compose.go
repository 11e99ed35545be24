package load

import (
	"slices"

	"github.com/pb33f/go-yaml"
)

// Overlays from different vendors know nothing of each other, and may each define
// the same member. Merging the two definitions keyword by keyword would leave the
// last one's type, or a mixture that neither meant. So both are kept, as the
// alternatives of a composed schema.

// ComposedKey marks a schema whose anyOf holds what several overlays each defined
// in that place.
const ComposedKey = "x-respgen-composed"

var (
	// statingKeywords say what a value is, whatever schema they are merged into.
	statingKeywords = []string{"type", "$ref", "allOf", "anyOf", "const"}
	// growingKeywords add to a schema of their own sort, and define one anywhere else.
	growingKeywords = []string{"oneOf", "enum", "properties", "items"}
	// wrappingKeywords hide the sort of a schema inside other schemas.
	wrappingKeywords = []string{"$ref", "allOf", "anyOf", "oneOf"}
	// noteKeywords say nothing about a value's shape.
	noteKeywords = []string{"description", "title", "example", "examples"}
)

// A site is a mapping that an action merges into.
type site struct {
	node *yaml.Node
	// key is the name that the mapping has in its parent, if that is known.
	key string
}

// definedAgain reports whether value defines anew the schema that another vendor's
// overlay has put under name in a mapping, or is asked to be taken that way.
func (d *Document) definedAgain(a action, in site, name string, value *yaml.Node) bool {
	old := d.member(in.node, name)
	if old == nil || old.Kind != yaml.MappingNode || value.Kind != yaml.MappingNode {
		return false
	}
	// A user whose schema's name is taken can choose another, and is told to.
	isSchema := in.key == "properties" || name == "schema" || in.key == "schemas" && a.file.builtIn()
	if a.compose && in.key == "properties" {
		return true
	}
	if !isSchema || !d.definer(old).isOtherVendorThan(a.file) {
		return false
	}
	for _, keyword := range growingKeywords {
		if Get(value, keyword) != nil && Get(old, keyword) == nil && !hasAny(old, wrappingKeywords) {
			return true
		}
	}
	return hasAny(value, statingKeywords) || a.replace
}

// definer returns the last file that had a say in what a schema is.
func (d *Document) definer(schema *yaml.Node) *file {
	last := d.fileOf(schema)
	for _, keyword := range statingKeywords {
		if value := Get(schema, keyword); value != nil && d.fileOf(value).overlay > last.overlay {
			last = d.fileOf(value)
		}
	}
	return last
}

// mayReplace reports whether an action with x-respgen-replace takes the place of
// old. Vendors use that keyword to outlast a release that adopts their member, not
// to displace each other. So it gives way to another vendor's definition, unless
// the user has set it against one that lacks it or that is built in.
func (d *Document) mayReplace(a action, old *yaml.Node) bool {
	if !d.definer(old).isOtherVendorThan(a.file) {
		return true
	}
	return !a.file.builtIn() && !d.replacements[old]
}

// compose makes old, in place, the choice between what it was and value.
func (d *Document) compose(old, value *yaml.Node) {
	if slices.ContainsFunc(d.shapesOf(old), func(shape *yaml.Node) bool { return sameSchema(shape, value) }) {
		return
	}
	if Get(old, ComposedKey) == nil {
		first, shapes := d.nodeAt(old, yaml.MappingNode, ""), d.nodeAt(old, yaml.SequenceNode, "")
		first.Content, shapes.Content = old.Content, []*yaml.Node{first}
		yes := d.nodeAt(old, yaml.ScalarNode, "true")
		yes.Tag = "!!bool"
		old.Content = []*yaml.Node{
			d.nodeAt(old, yaml.ScalarNode, ComposedKey), yes,
			d.nodeAt(old, yaml.ScalarNode, "anyOf"), shapes,
		}
		delete(d.index, old)
	}
	shapes := Get(old, "anyOf")
	shapes.Content = append(shapes.Content, d.clone(value))
}

// shapesOf returns the alternatives of a composed schema, and otherwise n alone.
func (d *Document) shapesOf(n *yaml.Node) []*yaml.Node {
	if shapes := d.list(n, "anyOf"); shapes != nil && d.member(n, ComposedKey) != nil {
		return shapes
	}
	return []*yaml.Node{n}
}

// sameSchema reports whether two schemas differ only in their own notes.
func sameSchema(a, b *yaml.Node) bool { return Alike(withoutNotes(a), withoutNotes(b)) }

// withoutNotes returns a mapping with the members of n that are not among noteKeywords.
func withoutNotes(n *yaml.Node) *yaml.Node {
	bare := &yaml.Node{Kind: n.Kind}
	for pair := range slices.Chunk(n.Content, 2) {
		if !slices.Contains(noteKeywords, pair[0].Value) {
			bare.Content = append(bare.Content, pair...)
		}
	}
	return bare
}

func hasAny(n *yaml.Node, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return Get(n, key) != nil })
}
