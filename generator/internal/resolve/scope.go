package resolve

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/respgen/respgen/generator/diag"
)

// Each thing in the model first gets the name that its own schema suggests. Where
// several in one scope got the same, this file decides which keeps it and what the
// others are called. Neither depends on the order of the document.

// A claim is one thing's wish for a Go name.
type claim struct {
	name   *string // in the model, where the outcome is written
	wanted string  // what name was at first
	what   string  // the thing, as a message calls it
	pos    diag.Pos
	rank   rank

	// spelling is how the document writes a member, a parameter or an enum value.
	spelling string
	// suffixes are the words that may set the name apart, the best first.
	suffixes []string
	// update returns the update by which an overlay gives the thing a name. It is nil
	// if there is no such keyword.
	update func(name string) string

	// The rest is optional.

	// takes returns all the names that the thing needs if it is called name.
	takes func(name string) []string
	// rebuild returns wanted with the final name of the thing that it is built on.
	rebuild func() string
	// schema is the one that the name comes from. Its types give way to each other silently.
	schema *schema
	// sharedAs is equal for claims that may have one name between them.
	sharedAs string
}

// A rank orders the claims to a name. The least is granted.
type rank struct {
	// overlay is the number of the overlay that added the thing, so that what it adds
	// renames nothing that was there.
	overlay  int
	standing standing
	// detail orders claims of one standing: by depth, or by how plain their spelling is.
	detail int
}

// A standing says how strong the source of a name is, the strongest first.
type standing int

const (
	standBuiltIn  standing = iota // chosen by a built-in overlay, for the hand-written code
	standChosen                   // with a keyword such as x-go-name
	standDeclared                 // the name of a component, an operation or a member
	standInline
	standMade // a list, a form of a union, an Unknown variant or a struct of parameters
	standConstant
)

func (a rank) compare(b rank) int {
	return cmp.Or(cmp.Compare(a.overlay, b.overlay), cmp.Compare(a.standing, b.standing), cmp.Compare(a.detail, b.detail))
}

// withKeyword returns the update of a claim that keyword renames.
func withKeyword(keyword string) func(string) string {
	return func(name string) string { return "{" + keyword + ": " + name + "}" }
}

func (c *claim) names(name string) []string {
	if c.takes == nil {
		return []string{name}
	}
	return c.takes(name)
}

// A scope is a set of Go names that must differ: those of the package, of the
// client's methods, or of one struct's fields.
type scope struct {
	*resolver
	// isReserved reports whether the runtime has a name.
	isReserved func(name string) bool
	// quiet is set if a name gives way to the runtime's without a warning.
	quiet bool

	granted map[string]*claim
	// wanted holds the first claim to each name. No made-up name takes one of these.
	wanted map[string]*claim
}

// theRuntime stands for the holder of a reserved name.
var theRuntime = &claim{what: "the runtime"}

// settle gives each claim a name of its own.
func (sc *scope) settle(claims []*claim) {
	for _, c := range claims {
		c.wanted = *c.name
	}
	if !sc.hasClash(claims) {
		return
	}
	slices.SortStableFunc(claims, sc.compare)
	sc.granted, sc.wanted = map[string]*claim{}, map[string]*claim{}
	for _, c := range claims {
		for _, name := range c.names(c.wanted) {
			sc.wanted[name] = cmp.Or(sc.wanted[name], c)
		}
	}
	for _, c := range claims {
		sc.grant(c)
	}
}

func (sc *scope) hasClash(claims []*claim) bool {
	holders := make(map[string]*claim, len(claims))
	for _, c := range claims {
		for _, name := range c.names(c.wanted) {
			if sc.isReserved(name) || c.isBarredBy(holders[name]) {
				return true
			}
			holders[name] = c
		}
	}
	return false
}

// isBarredBy reports whether c cannot have a name that other, which may be nil, has.
func (c *claim) isBarredBy(other *claim) bool {
	return other != nil && other != c && (c.sharedAs == "" || c.sharedAs != other.sharedAs)
}

func (sc *scope) compare(a, b *claim) int {
	if order := cmp.Or(a.rank.compare(b.rank), cmp.Compare(a.wanted, b.wanted), cmp.Compare(a.what, b.what)); order != 0 {
		return order
	}
	return cmp.Compare(sc.doc.Target(a.pos), sc.doc.Target(b.pos))
}

// grant gives c the name that it wants, or else another.
func (sc *scope) grant(c *claim) {
	name := c.wanted
	if c.rebuild != nil {
		name = c.rebuild()
	}
	*c.name = name
	if winner, contested := sc.obstacle(c, name); winner != nil {
		*c.name = sc.otherName(c, name, winner)
		sc.reportClash(c, winner, contested)
	}
	for _, name := range c.names(*c.name) {
		sc.granted[name] = c
	}
}

// obstacle returns what keeps c from being called name, and the name that the two
// would share. It returns nil if name is free.
func (sc *scope) obstacle(c *claim, name string) (*claim, string) {
	for _, needed := range c.names(name) {
		switch {
		case sc.isReserved(needed):
			return theRuntime, needed
		case c.isBarredBy(sc.granted[needed]):
			return sc.granted[needed], needed
		case name != c.wanted && c.isBarredBy(sc.wanted[needed]):
			return sc.wanted[needed], needed
		}
	}
	return nil, ""
}

// otherName returns a free name for c, which has lost name to winner.
func (sc *scope) otherName(c *claim, name string, winner *claim) string {
	suffixes := c.suffixes
	if own := styleOf(c.spelling); c.spelling != "" && winner.spelling != "" && own != styleOf(winner.spelling) {
		suffixes = slices.Concat([]string{own.String()}, suffixes)
	}
	for _, suffix := range suffixes {
		if other, _ := sc.obstacle(c, name+suffix); other == nil {
			return name + suffix
		}
	}
	// The last resort is a checksum of where the thing stands, which no neighbour changes.
	for place := c.what + sc.doc.Target(c.pos); ; place += "'" {
		candidate := fmt.Sprintf("%s_%04x", name, uint16(crc32.ChecksumIEEE([]byte(place))))
		if other, _ := sc.obstacle(c, candidate); other == nil {
			return candidate
		}
	}
}

// reportClash says that loser has another name than contested, and how to choose one.
func (sc *scope) reportClash(loser, winner *claim, contested string) {
	if winner == theRuntime && sc.quiet {
		return
	}
	// A union that composing makes is new, and is expected to meet the name of one of its forms.
	if s := loser.schema; s != nil && (s == winner.schema || s.shapes != nil) {
		return
	}
	holder := winner.what
	if winner.pos.File != "" {
		holder += " (" + winner.pos.String() + ")"
	}
	clash := fmt.Sprintf("%s is called %s, as %s has the name %s", loser.what, *loser.name, holder, contested)
	advise := func(aim string, renamed *claim, name string) {
		sc.diags.Warnf(renamed.pos, "%s; to %s, give an overlay the action {target: %q, update: %s}",
			clash, aim, sc.doc.Target(renamed.pos), renamed.update(name))
	}
	switch {
	case loser.update != nil:
		advise("choose its name", loser, *loser.name)
	case winner.update != nil:
		advise("free the name", winner, "NewName")
	}
}
