package load

import (
	"cmp"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
)

// place makes a component of each new piece, and points the references at it. The
// names do not depend on the order in which the pieces were found.
func (b *bundler) place() {
	slices.SortFunc(b.used, func(p, q *piece) int {
		return cmp.Or(cmp.Compare(p.file.name, q.file.name), cmp.Compare(p.fragment, q.fragment))
	})
	components := b.componentNames()
	var nameless []*piece
	for _, p := range b.used {
		if p.name = cmp.Or(p.name, components[p.copied]); p.name == "" && !b.moveIntoHost(p, components) {
			nameless = append(nameless, p)
		}
	}
	b.addComponents(nameless)
	for _, p := range b.used {
		pointer := "#/components/" + string(p.section) + "/" + url.PathEscape(escapeToken.Replace(p.name))
		for _, ref := range p.refs {
			ref.value.Value = pointer
		}
		p.refs = nil
	}
}

// componentNames returns the name of each component, whatever its section.
func (d *Document) componentNames() map[*yaml.Node]string {
	names := map[*yaml.Node]string{}
	for _, section := range sections {
		if n := Get(Get(d.Root, "components"), string(section)); n != nil && n.Kind == yaml.MappingNode {
			for pair := range slices.Chunk(n.Content, 2) {
				names[pair[1]] = pair[0].Value
			}
		}
	}
	return names
}

// moveIntoHost puts p in place of a component that only refers to it, as in
// "Pet: {$ref: pet.yaml}", and reports whether there is one.
func (b *bundler) moveIntoHost(p *piece, components map[*yaml.Node]string) bool {
	var host *yaml.Node
	for _, ref := range p.refs {
		name := components[ref.holder]
		if name == "" || len(withoutNotes(ref.holder).Content) > 2 || p.copied.Kind != yaml.MappingNode {
			continue
		}
		if host == nil || name == p.called || components[host] != p.called && name < components[host] {
			host = ref.holder
		}
	}
	if host == nil {
		return false
	}
	b.replaceRef(host, p.copied)
	p.copied, p.name = host, components[host]
	return true
}

// addComponents gives each piece the shortest of its possible names that no other
// component has or could have.
func (b *bundler) addComponents(pieces []*piece) {
	type sectionName struct {
		section role
		name    string
	}
	wanted := map[sectionName]int{}
	for _, p := range pieces {
		for _, name := range b.possibleNames(p) {
			wanted[sectionName{p.section, name}]++
		}
	}
	for _, p := range pieces {
		section := b.mappingIn(b.mappingIn(b.Root, "components"), string(p.section))
		for _, p.name = range b.possibleNames(p) {
			if wanted[sectionName{p.section, p.name}] == 1 && b.member(section, p.name) == nil {
				break
			}
		}
		for b.member(section, p.name) != nil {
			p.name += "_"
		}
		b.add(section, b.nodeAt(p.copied, yaml.ScalarNode, p.name), p.copied)
	}
}

// notInName matches what OpenAPI does not allow in the name of a component.
var notInName = regexp.MustCompile(`[^\pL\pN._-]+`)

// possibleNames returns the name of p in its file, then that after the file's name,
// then that after the file's path. A whole file has only the last two.
func (b *bundler) possibleNames(p *piece) []string {
	path := strings.TrimSuffix(p.file.name, filepath.Ext(p.file.name))
	if fromSpec, err := filepath.Rel(filepath.Dir(b.spec.name), path); err == nil {
		path = fromSpec
	}
	var names []string
	for _, name := range []string{p.called, filepath.Base(path) + " " + p.called, path + " " + p.called} {
		if name = strings.Trim(notInName.ReplaceAllString(name, "_"), "._"); name != "" {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{"external"}
	}
	return slices.Compact(names)
}

// mappingIn returns the member key of n, having made it a mapping if it was none.
func (d *Document) mappingIn(n *yaml.Node, key string) *yaml.Node {
	member := Get(n, key)
	if member == nil {
		member = d.nodeAt(n, yaml.MappingNode, "")
		d.add(n, d.nodeAt(n, yaml.ScalarNode, key), member)
	}
	if member.Kind != yaml.MappingNode {
		*member = *d.nodeAt(member, yaml.MappingNode, "")
	}
	return member
}
