// Package audit finds what has no type in a JSON value: all that the generated code
// would keep in an unknown variant or in Extra, and the values that an enum lacks.
//
// It follows the decoder in templates/codec step for step, from the model alone. A test
// in package generator holds the two to the same results.
package audit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/traffic"
)

// Kind says in what way something has no type.
type Kind string

// The kinds of Gap.
const (
	UnknownTag    Kind = "unknown tag"
	UnknownMember Kind = "unknown member"
	UnknownValue  Kind = "unknown value"
	Misfit        Kind = "wrong type"
)

// Gap is a place in the types that traffic does not fit. Equal gaps are the same finding.
type Gap struct {
	Kind Kind
	// In is the union or struct that lacks the tag, the struct that has the member, or the
	// enum that lacks the value. For a struct's own tag or constant, it is the struct.
	In *model.Type
	// Member is the name of the member of In that is concerned, if In is a struct.
	Member string
	// Text is the tag or the value. For a misfit it is the JSON type that came, as in
	// "string" or "array of null".
	Text string
	// Untagged is set for an object that has no tag, and is like no variant of its union.
	Untagged bool
}

// Name returns what a report calls g. It names types as Go does, and members as JSON does.
func (g Gap) Name() string {
	subject := g.In.Name
	if g.In.Kind == model.Struct {
		subject += "." + quoteIfOdd(g.Member)
	}
	switch {
	case g.Untagged:
		return subject + " without a tag"
	case g.Kind == UnknownMember:
		return subject
	case g.Kind == Misfit:
		return subject + " as " + g.Text
	}
	return subject + " " + strconv.Quote(g.Text)
}

// Outermost returns the JSON type of the member that has a misfit, in itself or in an element.
func (g Gap) Outermost() traffic.Kind {
	outermost, _, _ := strings.Cut(g.Text, " ")
	return traffic.Kind(outermost)
}

// Family returns a name for g and the gaps that differ from it only in their tag or value.
func (g Gap) Family() string {
	if g.Untagged || g.Kind == UnknownMember || g.Kind == Misfit {
		return g.Name()
	}
	name := g.Name()
	return name[:len(name)-len(strconv.Quote(g.Text))] + "*"
}

// Sighting is one value that falls in a gap.
type Sighting struct {
	Gap
	// Value is the object that has the tag, or the whole value of the member.
	Value traffic.Value

	at *step
}

// Path returns the way from the body to the gap, as a JSONPath.
func (s Sighting) Path() string { return s.at.path() }

// maxDepth is how deep the generated code lets typed values nest.
const maxDepth = 200

var errTooDeep = fmt.Errorf("values nest deeper than the limit of %d; take this body out of the recording", maxDepth)

// A step leads from a value to a member or an element of it.
type step struct {
	parent *step
	name   string
	index  int // or -1 for a member
	depth  int
}

func (s *step) member(name string) *step { return &step{s, name, -1, s.depth + 1} }

func (s *step) element(index int) *step { return &step{s, "", index, s.depth + 1} }

func (s *step) path() string {
	switch {
	case s.parent == nil:
		return "$"
	case s.index >= 0:
		return s.parent.path() + "[" + strconv.Itoa(s.index) + "]"
	case quoteIfOdd(s.name) != s.name:
		return s.parent.path() + "[" + strconv.Quote(s.name) + "]"
	}
	return s.parent.path() + "." + s.name
}

// quoteIfOdd quotes a name that has anything but letters, digits, dashes and underscores.
func quoteIfOdd(name string) string {
	for _, c := range name {
		if (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && c != '_' && c != '-' {
			return strconv.Quote(name)
		}
	}
	if name == "" {
		return `""`
	}
	return name
}
