package load

import (
	"iter"
	"slices"

	"github.com/pb33f/go-yaml"
)

// synonyms pairs the keywords that Go does not tell apart.
var synonyms = map[string]string{"oneOf": "anyOf", "anyOf": "oneOf"}

// spellings yields each mapping and key that the member name of n may be written
// as, the literal one first. So a path holds when a release restyles a schema.
// It follows no $ref, as others may share what that refers to.
func (d *Document) spellings(n *yaml.Node, name string) iter.Seq2[*yaml.Node, string] {
	return func(yield func(*yaml.Node, string) bool) {
		for stack := []*yaml.Node{n}; len(stack) > 0; {
			last := len(stack) - 1
			holder := stack[last]
			if d.member(holder, name) != nil && !yield(holder, name) {
				return
			}
			if other := synonyms[name]; other != "" && d.list(holder, other) != nil && !yield(holder, other) {
				return
			}
			stack = append(stack[:last], d.wrapped(holder)...)
		}
	}
}

// wrapped returns the schemas that are part of n: those of its allOf, and its
// only alternative besides null. Each shape of a composed schema is one too.
func (d *Document) wrapped(n *yaml.Node) []*yaml.Node {
	if d.member(n, ComposedKey) != nil {
		return slices.Clone(d.list(n, "anyOf"))
	}
	options := slices.DeleteFunc(slices.Concat(d.list(n, "oneOf"), d.list(n, "anyOf")), func(option *yaml.Node) bool {
		kind := d.member(option, "type")
		return kind != nil && kind.Value == "null"
	})
	if len(options) > 1 {
		options = nil
	}
	return append(options, d.list(n, "allOf")...)
}

// list returns the elements of the member key of n, if that is a list.
func (d *Document) list(n *yaml.Node, key string) []*yaml.Node {
	if l := d.member(n, key); l != nil && l.Kind == yaml.SequenceNode {
		return l.Content
	}
	return nil
}
