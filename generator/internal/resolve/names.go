package resolve

import (
	"cmp"
	"slices"
	"strings"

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
		n.name, n.pos = s.typeName, r.keywordPos(cmp.Or(s.namedAt, s), keyTypeName)
	case s.goName != "" && s.step != toProperty:
		n.name, n.pos = s.goName, r.keywordPos(s, keyName)
	case s.parent == nil && s.isTwin:
		n.name, n.source = goName(s.name), byMerge
	case s.parent == nil:
		n.name, n.source = goName(s.name), byComponent
	case s.owner != nil:
		n.name, n.source = r.nameOfLeaf(s.owner).name+r.suffix(s), byPlace
	case s.step == toPart || s.step == toOption && !r.isVariant(s):
		return r.nameOf(s.parent)
	default:
		parent := s.parent
		for s.step == toOption && parent.step == toOption && parent.goName+parent.typeName == "" && r.label(s) != "" {
			parent = parent.parent // a union within a union has no name to add
		}
		n.name, n.source = r.nameOf(parent).name+r.suffix(s), byPlace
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
	leaves := r.flatten(s).leaves
	switch {
	case len(leaves) != 1:
		return "Option" + s.key
	case !leaves[0].isStruct():
		return camel(leaves[0].kind.String())
	}
	return camel(cmp.Or(r.label(s), "Option"+s.key))
}

// label returns the word for an inline variant that is a struct: its tag, its
// title or its one constant. It returns "" if only its position tells it apart.
func (r *resolver) label(s *schema) string {
	leaves := r.flatten(s).leaves
	if len(leaves) != 1 || !leaves[0].isStruct() {
		return ""
	}
	if tags := r.tagsOf(leaves[0], cmp.Or(s.parent.tag, usualTag)); tags != nil {
		return tags[0]
	}
	var constants []string
	for _, p := range r.propertiesOf(leaves[0]) {
		if values := r.constants(p.schema); len(values) == 1 {
			constants = append(constants, values[0])
		}
	}
	if title := text(s.node, "title"); title != "" || len(constants) != 1 {
		return title
	}
	return constants[0]
}

// isVariant reports whether the alternative s is a type apart from its parent's.
func (r *resolver) isVariant(s *schema) bool {
	return r.wrapped(s.parent) != s || r.flatten(s.parent).union == s.parent
}

func (r *resolver) nameOfLeaf(l *leaf) naming {
	n := r.nameOf(l.home)
	for _, option := range l.options {
		if name := r.nameOfLeaf(option).name; option.home.root() == l.home.root() {
			n.name += strings.TrimPrefix(name, r.nameOf(l.home).name) // with which an inline one starts
		} else {
			n.name += name
		}
	}
	return n
}

// best returns the naming of a merged type.
func (r *resolver) best(namings []naming) naming {
	first := slices.MinFunc(namings, naming.compare)
	for _, n := range namings {
		if first.source == byKeyword && n.source == byKeyword && n.name != first.name && !byDifferentOverlays(first.schema, n.schema) {
			a, b := first, n
			if toBlame(a.pos, b.pos) {
				a, b = b, a
			}
			r.diags.Errorf(b.pos, "%s is named %s, but is merged with %s, which is named %s (%s); give them one name",
				b.schema.path(), b.name, a.schema.path(), a.name, a.pos)
		}
	}
	return first
}

// byDifferentOverlays reports whether two overlays each defined one of a and b.
// They cannot be asked to agree on a name.
func byDifferentOverlays(a, b *schema) bool {
	x, y := overlayAt(a.pos), overlayAt(b.pos)
	return x > 0 && y > 0 && x != y
}

// nameOfClass also puts the leaves of c in the order of their namings.
func (r *resolver) nameOfClass(c *class) naming {
	if c.named == len(c.leaves) {
		return c.naming
	}
	slices.SortStableFunc(c.leaves, func(a, b *leaf) int { return r.nameOfLeaf(a).compare(r.nameOfLeaf(b)) })
	var namings []naming
	for _, l := range c.namers() {
		namings = append(namings, r.nameOfLeaf(l))
	}
	c.naming, c.named = r.best(namings), len(c.leaves)
	return c.naming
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

// subject returns what a message calls s.
func (s *schema) subject() string {
	if s.step == toOption {
		return "an alternative of " + s.path()
	}
	return s.path()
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

// nameReferents gives the x-go-type-name of a reference to its target, so that
// the name holds if a release moves an inline schema into a component.
func (r *resolver) nameReferents() {
	for _, s := range r.schemas {
		if s.typeName == "" || s.namedAt != nil {
			continue
		}
		switch target := r.referent(s); {
		case target == nil:
		case target.typeName == "" && target.goName == "":
			target.typeName, target.namedAt = s.typeName, s
		default:
			r.best([]naming{r.nameOf(s), r.nameOf(target)})
		}
	}
}

// toBlame reports whether a conflict between two places belongs at the first:
// the one that the user can edit, or else the later.
func toBlame(a, b diag.Pos) bool {
	if a.BuiltIn() != b.BuiltIn() {
		return b.BuiltIn()
	}
	return a.Compare(b) > 0
}
