package load

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// expander turns the nodes of one file into a plain tree.
type expander struct {
	*Document
	file     *file
	problems *diag.List
	weights  map[*yaml.Node]int // of the anchored nodes that have ended
}

func (x *expander) pos(n *yaml.Node) diag.Pos {
	pos := x.file.pos()
	pos.Line, pos.Col = n.Line, n.Column
	return pos
}

// measure returns the weight that n will have once expanded, and whether it
// is fit to expand. It copies nothing.
func (x *expander) measure(n *yaml.Node, depth int) (int, bool) {
	if depth > maxDepth {
		x.problems.Errorf(x.pos(n), tooDeep, maxDepth)
		return 0, false
	}
	if n.Kind == yaml.AliasNode {
		total, ended := x.weights[n.Alias]
		switch {
		case !ended:
			x.problems.Errorf(x.pos(n), "alias *%s is inside its own anchor; use $ref for a schema that refers to itself",
				n.Value)
		case x.copies+total > maxCopies:
			x.problems.Errorf(x.pos(n), "aliases expand to more than the limit of %d nodes; use $ref in their place", maxCopies)
		default:
			x.copies += total
			return total, true
		}
		return 0, false
	}
	total := ownWeight(n)
	for _, child := range n.Content {
		if n.Style&yaml.FlowStyle != 0 && isComment(child) {
			x.problems.Errorf(x.pos(child), noComments)
			return 0, false
		}
		w, ok := x.measure(child, depth+1)
		if !ok {
			return 0, false
		}
		total += w
	}
	if n.Anchor != "" {
		x.weights[n] = total
	}
	return total, true
}

// expand returns n without aliases, merge keys and duplicate keys.
func (x *expander) expand(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return x.clone(n.Alias) // an anchor precedes its aliases, so is plain already
	}
	n.Anchor = ""
	x.setFile(n, x.file)
	for i, child := range n.Content {
		n.Content[i] = x.expand(child)
	}
	if n.Kind == yaml.MappingNode {
		x.settleKeys(n)
	}
	return n
}

// settleKeys leaves a mapping with each key once. Its own members beat merged
// ones, and an earlier merged mapping beats a later one.
func (x *expander) settleKeys(n *yaml.Node) {
	keys := map[string]*yaml.Node{}
	members, merges := n.Content[:0], false
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		switch first := keys[key.Value]; {
		case isMerge(key):
			merges = true
		case key.Kind != yaml.ScalarNode:
			x.problems.Errorf(x.Pos(key), "this key is %s; quote it if it is meant as text", describe(key))
			continue
		case first != nil:
			x.problems.Errorf(x.Pos(key), "key %q is already defined at line %d; remove or rename one", key.Value, first.Line)
			continue
		default:
			keys[key.Value] = key
		}
		members = append(members, pair...)
	}
	n.Content = members
	if !merges {
		return
	}
	n.Content = nil
	for pair := range slices.Chunk(members, 2) {
		if !isMerge(pair[0]) {
			n.Content = append(n.Content, pair...)
			continue
		}
		for merged := range slices.Chunk(x.merged(pair[0], pair[1]), 2) {
			if keys[merged[0].Value] == nil {
				keys[merged[0].Value] = merged[0]
				n.Content = append(n.Content, merged...)
			}
		}
	}
}

// merged returns the keys and values that a merge key brings in.
func (x *expander) merged(key, value *yaml.Node) []*yaml.Node {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	var members []*yaml.Node
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			x.problems.Errorf(x.Pos(key), "<< is given %s to merge; give it an object or a list of objects", describe(source))
			continue
		}
		members = append(members, source.Content...)
	}
	return members
}

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.ShortTag() == "!!merge" }
