package resolve

import (
	"iter"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
)

// members yields the keys and values of a mapping, and nothing for another node.
func members(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}

// text returns the scalar under key, or "".
func text(n *yaml.Node, key string) string {
	if v := load.Get(n, key); v != nil && v.Kind == yaml.ScalarNode && !isNull(v) {
		return v.Value
	}
	return ""
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

func isBool(n *yaml.Node) bool { return n != nil && n.ShortTag() == "!!bool" }

func isTrue(n *yaml.Node) bool { return isBool(n) && strings.EqualFold(n.Value, "true") }

// elements returns those of a list, and reports any other node.
func (r *resolver) elements(n *yaml.Node, keyword string) []*yaml.Node {
	if n == nil {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		r.diags.Errorf(r.doc.Pos(n), "%s is not a list; write it as [a, b]", keyword)
		return nil
	}
	return n.Content
}

// words returns the scalars of a list.
func (r *resolver) words(n *yaml.Node, keyword string) []string {
	var words []string
	for _, e := range r.elements(n, keyword) {
		words = append(words, e.Value)
	}
	return words
}

// target returns the node that the value of a $ref names, or nil.
func (r *resolver) target(ref *yaml.Node) *yaml.Node {
	n, problems := r.doc.Follow(ref)
	r.diags = append(r.diags, problems...)
	return n
}

// follow returns the path item, parameter, body or response that n is or refers to.
func (r *resolver) follow(n *yaml.Node) *yaml.Node {
	seen := map[*yaml.Node]bool{}
	for ref := load.Get(n, "$ref"); ref != nil; ref = load.Get(n, "$ref") {
		if seen[n] {
			r.diags.Errorf(r.doc.Pos(ref), "$ref %q leads back to itself; point it at a definition", ref.Value)
			return nil
		}
		seen[n] = true
		n = r.target(ref)
	}
	return n
}
