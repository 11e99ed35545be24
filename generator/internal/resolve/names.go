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

// isChosen reports whether a keyword gave the name.
func (n naming) isChosen() bool { return n.source == byFamily || n.source == byKeyword }

// isBuiltIn reports whether a built-in overlay chose the name.
func (n naming) isBuiltIn() bool { return n.schema != nil && n.isChosen() && n.pos.BuiltIn() }

// compare prefers what is chosen to what is derived, and then the name that an
// overlay or a shuffle cannot change.
func (n naming) compare(other naming) int {
	return cmp.Or(
		cmp.Compare(n.source, other.source),
		cmp.Compare(overlayAt(n.schema.pos), overlayAt(other.schema.pos)),
		cmp.Compare(len(n.name), len(other.name)),
		cmp.Compare(n.name, other.name),
		cmp.Compare(n.schema.path(), other.schema.path()),
	)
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
		n.name, n.source = r.nameOf(r.namesake(s)).name+r.suffix(s), byPlace
	}
	if s.extensible {
		n.source = byFamily
	}
	return n
}

// namesake returns the schema whose name that of the inline schema s starts with. That
// is its parent, but a variant with a label of its own skips unnamed unions within unions.
func (r *resolver) namesake(s *schema) *schema {
	parent := s.parent
	if s.step != toOption || parent.step != toOption || r.label(s) == "" {
		return parent
	}
	for parent.step == toOption && parent.goName == "" && parent.typeName == "" {
		parent = parent.parent
	}
	return parent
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
	l := r.flatten(s).onlyStruct()
	if l == nil {
		return ""
	}
	if tags := r.tagsOf(l, cmp.Or(s.parent.tag, usualTag)); tags != nil {
		return tags[0]
	}
	var constants []string
	for _, p := range r.propertiesOf(l) {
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

// nameOfLeaf returns the name of the home of l, and after it those of the alternatives
// that l was combined from.
func (r *resolver) nameOfLeaf(l *leaf) naming {
	n := r.nameOf(l.home)
	for _, option := range l.options {
		if name := r.nameOfLeaf(option).name; option.home.root() == l.home.root() {
			n.name += strings.TrimPrefix(name, r.nameOf(l.home).name) // an inline one starts with that
		} else {
			n.name += name
		}
	}
	return n
}

// best returns the naming of a merged type or field.
func (r *resolver) best(namings []naming) naming {
	first := slices.MinFunc(namings, naming.compare)
	if first.source != byKeyword {
		return first
	}
	// The hand-written code uses the names that the built-in overlays choose.
	if i := slices.IndexFunc(namings, naming.isBuiltIn); i >= 0 && !first.isBuiltIn() {
		first = namings[i]
	}
	for _, n := range namings {
		if n.source == byKeyword && n.name != first.name && !byDifferentOverlays(first.schema, n.schema) {
			r.diags.Warnf(n.pos, "the name %s is not used, as %s is merged with %s, which is named %s (%s); give them one name",
				n.name, n.schema.path(), first.schema.path(), first.name, first.pos)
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

// nameOfClass returns the best name of the leaves of c. It also puts them in the order of
// their namings, so that the fields of the namer come first.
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
	// A union made for one place may hold a type that has the name already, and keeps it.
	hasName := func(l *leaf) bool {
		if l.isEnum() { // of which one that is named by its place becomes the union's "Value"
			own := r.nameOfClass(r.classOf(l))
			return own.source != byPlace && own.name == n.name
		}
		return l.isStruct() && r.nameOfLeaf(l).name == n.name
	}
	if g.adHoc && slices.ContainsFunc(g.leaves, hasName) {
		n.name += "Union"
	}
	return n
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
