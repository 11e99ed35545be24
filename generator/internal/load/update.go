package load

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// update merges value into every target, or into none.
func (d *Document) update(a action, targets []site, value *yaml.Node, problems *diag.List) {
	replaces := func(target site) bool {
		return a.replace && target.node.Kind == yaml.MappingNode && value.Kind == yaml.MappingNode
	}
	for _, target := range targets {
		if replaces(target) {
			d.dropReplaced(a, target.node, value)
		}
	}
	for _, target := range targets {
		if first := targets[0].node; target.node.Kind != first.Kind {
			problems.Errorf(d.Pos(a.target.node), "target %q matches both %s and %s; narrow it to nodes of one kind",
				a.target.node.Value, describe(first), describe(target.node))
			return
		}
		if target.node.Kind != yaml.SequenceNode && !d.fits(a, target, value, problems) {
			return
		}
	}
	for _, target := range targets {
		switch {
		case target.node.Kind == yaml.SequenceNode && value.Kind != yaml.SequenceNode:
			target.node.Content = append(target.node.Content, d.clone(value))
		case len(targets) == 1 || d.fits(a, target, value, problems): // one target may lie inside another
			d.merge(a, target, value)
		}
		if replaces(target) && !a.file.builtIn() {
			for pair := range slices.Chunk(value.Content, 2) {
				d.replacements[d.member(target.node, pair[0].Value)] = true
			}
		}
	}
}

// dropReplaced removes the members of target whose place those of value take.
func (d *Document) dropReplaced(a action, target, value *yaml.Node) {
	for pair := range slices.Chunk(value.Content, 2) {
		name := pair[0].Value
		if old := d.member(target, name); old != nil && (old.Kind != yaml.MappingNode || d.mayReplace(a, old)) {
			d.drop(target, name)
		}
	}
}

// fits reports whether value can be merged into target.
func (d *Document) fits(a action, target site, value *yaml.Node, problems *diag.List) bool {
	if target.node.Kind != value.Kind {
		d.reportOtherForm(a, target.node, value, problems)
		return false
	}
	if value.Kind != yaml.MappingNode {
		return true
	}
	ok := true
	for _, shape := range d.shapesOf(target.node) {
		for pair := range slices.Chunk(value.Content, 2) {
			name, member := pair[0].Value, pair[1]
			if old := d.member(shape, name); old != nil && !d.definedAgain(a, site{shape, target.key}, name, member) {
				ok = d.fits(a, site{old, name}, member, problems) && ok
			}
		}
	}
	return ok
}

func (d *Document) reportOtherForm(a action, target, value *yaml.Node, problems *diag.List) {
	at := value
	if a.copy != nil {
		at = a.copy.node
	}
	advice := "match its form, or remove it in an earlier action"
	if value == a.update && value.Kind == yaml.SequenceNode && d.member(target, "oneOf") != nil {
		advice = "to add variants, end the target with .oneOf"
	}
	problems.Errorf(d.Pos(at), "%s cannot be merged into %s (%s); %s", describe(value), describe(target), d.Pos(target), advice)
}

// merge joins objects member by member, concatenates lists and replaces the
// rest. The value must fit.
func (d *Document) merge(a action, target site, value *yaml.Node) {
	switch value.Kind {
	case yaml.MappingNode:
		for _, shape := range d.shapesOf(target.node) {
			d.mergeMembers(a, site{shape, target.key}, value)
		}
	case yaml.SequenceNode:
		for _, child := range value.Content {
			target.node.Content = append(target.node.Content, d.clone(child))
		}
	default:
		// Adding a provider must not rename or reword what another one brought.
		if a.file.builtIn() && d.fileOf(target.node).isOtherVendorThan(a.file) {
			return
		}
		*target.node = *value
		d.setFile(target.node, d.fileOf(value))
	}
}

func (d *Document) mergeMembers(a action, target site, value *yaml.Node) {
	for pair := range slices.Chunk(value.Content, 2) {
		key, member := pair[0], pair[1]
		switch old := d.member(target.node, key.Value); {
		case old == nil:
			d.add(target.node, d.clone(key), d.clone(member))
		case d.definedAgain(a, target, key.Value, member):
			d.compose(old, member)
		default:
			d.merge(a, site{old, key.Value}, member)
		}
	}
}
