package load

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// apply carries out an action, or reports why it cannot.
func (d *Document) apply(a action, problems *diag.List) {
	matches := d.find(d.Root, a.target.steps, a.target.rest)
	targets := nodesOf(matches)
	switch {
	case len(targets) == 0:
		if !a.optional {
			problems.Errorf(d.Pos(a.target.node), "target %s", d.noMatch(a.target))
		}
	case a.remove:
		d.remove(a.target, matches, problems)
	case a.copy != nil:
		d.copy(a, sitesOf(matches), problems)
	case a.update != nil:
		d.checkDefinitions(a, targets, problems)
		if d.afford(a, (len(targets)-1)*weight(a.update), problems) {
			d.update(a, sitesOf(matches), a.update, problems)
		}
	}
}

func (d *Document) remove(p *path, matches []match, problems *diag.List) {
	for _, m := range matches {
		switch {
		case slices.Contains(m.nodes, d.Root):
			problems.Errorf(d.Pos(p.node), "the whole document cannot be removed; target a part of it")
		case p.rest == nil:
			d.drop(m.holder, m.key)
		default:
			doomed := make(map[*yaml.Node]bool, len(m.nodes))
			for _, n := range m.nodes {
				doomed[n] = true
			}
			d.prune(m.holder, doomed)
		}
	}
}

// prune removes the doomed nodes from the tree under n.
func (d *Document) prune(n *yaml.Node, doomed map[*yaml.Node]bool) {
	if n.Kind == yaml.MappingNode {
		d.keep(n, func(_, value *yaml.Node) bool { return !doomed[value] })
	} else {
		n.Content = slices.DeleteFunc(n.Content, func(child *yaml.Node) bool { return doomed[child] })
	}
	for _, child := range n.Content {
		d.prune(child, doomed)
	}
}

func (d *Document) copy(a action, targets []site, problems *diag.List) {
	d.sweep()
	switch sources := nodesOf(d.find(d.Root, a.copy.steps, a.copy.rest)); {
	case len(sources) == 0:
		if !a.optional {
			problems.Errorf(d.Pos(a.copy.node), "copy %s", d.noMatch(a.copy))
		}
	case len(sources) > 1:
		problems.Errorf(d.Pos(a.copy.node), "copy %q matches %d nodes; narrow it to one", a.copy.node.Value, len(sources))
	case d.afford(a, len(targets)*weight(sources[0]), problems):
		d.update(a, targets, d.clone(sources[0]), problems) // the source may be among the targets
	}
}

// afford reports whether an action may add so much by repetition.
func (d *Document) afford(a action, cost int, problems *diag.List) bool {
	if d.copies+cost > maxCopies {
		problems.Errorf(d.Pos(a.target.node),
			"actions repeat more than the limit of %d nodes; define the value once and refer to it with $ref", maxCopies)
		return false
	}
	d.copies += cost
	return true
}
