package load

import (
	"fmt"
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

const (
	// wide is the number of members above which a mapping is indexed.
	wide = 16
	// maxSuggestions bounds the searches for a near name, as each reads a whole
	// mapping.
	maxSuggestions = 100
	// textPerWeight is the length of text that weighs as much as a node.
	textPerWeight = 128
)

// Get returns the member of a mapping with the given key. It returns nil if
// there is none, or if n is nil or not a mapping.
func Get(n *yaml.Node, key string) *yaml.Node {
	if n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return n.Content[i+1]
		}
	}
	return nil
}

// Alike reports whether two nodes, which may be nil, are written the same.
func Alike(a, b *yaml.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, Alike)
}

// member is Get in constant time.
func (d *Document) member(n *yaml.Node, key string) *yaml.Node {
	if n.Kind != yaml.MappingNode || len(n.Content) <= 2*wide {
		return Get(n, key)
	}
	members := d.index[n]
	if members == nil {
		members = make(map[string]*yaml.Node, len(n.Content)/2)
		for i := 0; i < len(n.Content); i += 2 {
			members[n.Content[i].Value] = n.Content[i+1]
		}
		d.index[n] = members
	}
	return members[key]
}

// add appends a member to a mapping that lacks its key.
func (d *Document) add(n, key, value *yaml.Node) {
	n.Content = append(n.Content, key, value)
	if members := d.index[n]; members != nil {
		members[key.Value] = value
	}
}

// drop removes a member of a mapping. Closing the gap in a wide one is left to
// sweep, so that many removals cost one pass.
func (d *Document) drop(n *yaml.Node, key string) {
	if members := d.index[n]; members != nil {
		delete(members, key)
		d.unswept[n] = true
		return
	}
	d.keep(n, func(k, _ *yaml.Node) bool { return k.Value != key })
}

// sweep finishes the work of drop. It must precede any walk over the tree.
func (d *Document) sweep() {
	for n := range d.unswept {
		members := d.index[n]
		d.keep(n, func(key, value *yaml.Node) bool { return members[key.Value] == value })
	}
	clear(d.unswept)
}

// keep removes the members of a mapping that want refuses.
func (d *Document) keep(n *yaml.Node, want func(key, value *yaml.Node) bool) {
	kept := n.Content[:0]
	for pair := range slices.Chunk(n.Content, 2) {
		if want(pair[0], pair[1]) {
			kept = append(kept, pair...)
		}
	}
	if len(kept) < len(n.Content) {
		n.Content = kept
		delete(d.index, n)
	}
}

// clone returns a deep copy of n whose nodes have the places of n's.
func (d *Document) clone(n *yaml.Node) *yaml.Node {
	c := *n
	c.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		c.Content[i] = d.clone(child)
	}
	d.setFile(&c, d.fileOf(n))
	return &c
}

// nodeAt returns a new node, empty or with text, that counts as written where like is.
func (d *Document) nodeAt(like *yaml.Node, kind yaml.Kind, text string) *yaml.Node {
	n := &yaml.Node{Kind: kind, Value: text, Line: like.Line, Column: like.Column}
	if kind == yaml.ScalarNode {
		n.Tag = "!!str"
	}
	d.setFile(n, d.fileOf(like))
	return n
}

// suggest names the key of n that is nearest to a missing one.
func (d *Document) suggest(n *yaml.Node, key, otherwise string) string {
	if n.Kind != yaml.MappingNode || d.suggestions == maxSuggestions {
		return otherwise
	}
	d.suggestions++
	d.sweep()
	var keys []string
	for pair := range slices.Chunk(n.Content, 2) {
		if name := Get(pair[1], "x-go-name"); name != nil && name.Value == key {
			return fmt.Sprintf("write %q, of which that is the Go name", pair[0].Value)
		}
		keys = append(keys, pair[0].Value)
	}
	return diag.Suggest(key, keys, otherwise)
}

// weight measures a tree without aliases, in nodes.
func weight(n *yaml.Node) int {
	total := ownWeight(n)
	for _, child := range n.Content {
		total += weight(child)
	}
	return total
}

func ownWeight(n *yaml.Node) int { return 1 + len(n.Value)/textPerWeight }

// below returns a node that lies more than depth levels under n, or nil.
func below(n *yaml.Node, depth int) *yaml.Node {
	if depth < 0 {
		return n
	}
	for _, child := range n.Content {
		if deep := below(child, depth-1); deep != nil {
			return deep
		}
	}
	return nil
}

// describe names the kind of a node in a message.
func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		return "an object"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.ShortTag() == "!!null":
		return "null"
	}
	return "a single value"
}
