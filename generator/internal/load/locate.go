package load

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// A link leads from a mapping or a list up to the one that holds it.
type link struct {
	parent *yaml.Node
	index  int // in the parent's Content
}

// token returns the key or the index under which the parent holds its child.
func (l link) token() string {
	if l.parent.Kind == yaml.MappingNode {
		return l.parent.Content[l.index-1].Value
	}
	return strconv.Itoa(l.index)
}

// linksTo returns the links from the root down to n, which is a mapping or a list.
func (d *Document) linksTo(n *yaml.Node) []link {
	if d.links == nil {
		d.links = map[*yaml.Node]link{}
		d.linkChildren(d.Root)
	}
	var links []link
	for l, ok := d.links[n]; ok; l, ok = d.links[l.parent] {
		links = append(links, l)
	}
	slices.Reverse(links)
	return links
}

func (d *Document) linkChildren(n *yaml.Node) {
	for i, child := range n.Content {
		if child.Kind != yaml.ScalarNode {
			d.links[child] = link{n, i}
			d.linkChildren(child)
		}
	}
}

var escapeToken = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer returns the JSON pointer to a mapping of the document, such as
// "#/components/schemas/Message".
func (d *Document) Pointer(n *yaml.Node) string {
	var pointer strings.Builder
	pointer.WriteString("#")
	for _, l := range d.linksTo(n) {
		pointer.WriteString("/" + escapeToken.Replace(l.token()))
	}
	return pointer.String()
}

var (
	plainName  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	escapeName = strings.NewReplacer(`\`, `\\`, `'`, `\'`)
)

// Target returns the JSONPath by which an overlay reaches the mapping that starts
// at pos, or else the innermost one that holds the value at pos.
func (d *Document) Target(pos diag.Pos) string {
	var path strings.Builder
	path.WriteString("$")
	for _, l := range d.linksTo(d.mappingAt(pos)) {
		switch token := l.token(); {
		case l.parent.Kind == yaml.SequenceNode:
			path.WriteString("[" + token + "]")
		case plainName.MatchString(token):
			path.WriteString("." + token)
		default:
			path.WriteString("['" + escapeName.Replace(token) + "']")
		}
	}
	return path.String()
}

// mappingAt returns the mapping that starts at pos or holds the value there, or nil.
func (d *Document) mappingAt(pos diag.Pos) *yaml.Node {
	if d.mappings == nil {
		d.mappings = map[diag.Pos]*yaml.Node{}
		d.indexMappings(d.Root, d.Root)
	}
	return d.mappings[pos]
}

// indexMappings records, for n and each value under it, the mapping that it is or lies in.
func (d *Document) indexMappings(n, holder *yaml.Node) {
	if n.Kind == yaml.MappingNode {
		holder = n
	}
	if pos := d.Pos(n); d.mappings[pos] == nil {
		d.mappings[pos] = holder
	}
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			d.indexMappings(child, holder)
		}
	}
}
