package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/diag"
)

// A naming is the Go name that one schema would give its type.
type naming struct {
	name   string
	pos    diag.Pos // of the keyword that chose it, or else of the schema
	source nameSource
	schema *schema
}

// A nameSource ranks namings, the best first.
type nameSource int

const (
	byFamily nameSource = iota
	byKeyword
	byMerge // the component that others are merged into
	byComponent
	byPlace
)

// compare prefers what is chosen to what is derived, and then the name that an
// overlay or a shuffle cannot change.
func (a naming) compare(b naming) int {
	return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.schema.pos.Layer, b.schema.pos.Layer),
		cmp.Compare(len(a.name), len(b.name)), cmp.Compare(a.name, b.name), cmp.Compare(a.schema.path(), b.schema.path()))
}

// nameOf returns the name of s, which depends only on s and what encloses it.
func (r *resolver) nameOf(s *schema) naming {
	n := naming{pos: s.pos, schema: s, source: byKeyword}
	switch {
	case s.typeName != "":
		n.name, n.pos = s.typeName, r.keywordPos(s, keyTypeName)
	case s.goName != "" && s.step != toProperty:
		n.name, n.pos = s.goName, r.keywordPos(s, keyName)
	case s.parent == nil && s.isTwin:
		n.name, n.source = goName(s.name), byMerge
	case s.parent == nil:
		n.name, n.source = goName(s.name), byComponent
	case s.step == toPart || s.step == toOption && r.wrapped(s.parent) == s:
		return r.nameOf(s.parent)
	default:
		n.name, n.source = r.nameOf(s.parent).name+r.suffix(s), byPlace
	}
	if s.extensible {
		n.source = byFamily
	}
	return n
}

// suffix returns what an inline schema adds to the name of its parent.
func (r *resolver) suffix(s *schema) string {
	switch s.step {
	case toProperty:
		return cmp.Or(s.goName, camel(s.key))
	case toItems:
		return "Item"
	case toValues:
		return "Value"
	}
	if leaves := r.flatten(s).leaves; len(leaves) == 1 {
		if l := leaves[0]; !l.isStruct() {
			return camel(l.kind.String())
		} else if tags := r.tagsOf(l, cmp.Or(s.parent.tag, usualTag)); tags != nil {
			return camel(tags[0])
		} else if title := text(s.node, "title"); title != "" {
			return camel(title)
		}
		return camel(r.propertiesOf(leaves[0])[0].name) + s.key
	}
	return "Option" + s.key
}

func (r *resolver) nameOfLeaf(l *leaf) naming {
	n := r.nameOf(l.home)
	if l.option != nil {
		n.name += r.nameOfLeaf(l.option).name
	}
	return n
}

// best returns the naming of a merged type.
func (r *resolver) best(namings []naming) naming {
	first := slices.MinFunc(namings, naming.compare)
	for _, n := range namings {
		if first.source == byKeyword && n.source == byKeyword && n.name != first.name {
			a, b := first, n
			if a.pos.Compare(b.pos) > 0 {
				a, b = b, a
			}
			r.diags.Errorf(b.pos, "%s is named %s, but is merged with %s, which is named %s (%s); give them one name",
				b.schema.path(), b.name, a.schema.path(), a.name, a.pos)
		}
	}
	return first
}

// nameOfClass also puts the leaves of c in the order of their namings.
func (r *resolver) nameOfClass(c *class) naming {
	slices.SortStableFunc(c.leaves, func(a, b *leaf) int { return r.nameOfLeaf(a).compare(r.nameOfLeaf(b)) })
	namings := make([]naming, len(c.leaves))
	for i, l := range c.leaves {
		namings[i] = r.nameOfLeaf(l)
	}
	return r.best(namings)
}

func (r *resolver) nameOfGroup(g *group) naming {
	namings := make([]naming, len(g.unions))
	for i, s := range g.unions {
		namings[i] = r.nameOf(s)
	}
	n := r.best(namings)
	// A union made for one place may hold the type that is named after that place.
	if g.adHoc && slices.ContainsFunc(g.leaves, func(l *leaf) bool { return l.isStruct() && r.nameOfLeaf(l).name == n.name }) {
		n.name += "Union"
	}
	return n
}

// path returns what the document calls s, as in "Message.content[]".
func (s *schema) path() string {
	if s.parent == nil {
		return s.name
	}
	switch s.step {
	case toProperty:
		return s.parent.path() + "." + s.key
	case toItems:
		return s.parent.path() + "[]"
	case toValues:
		return s.parent.path() + ".*"
	}
	return s.parent.path()
}
