// Package diff compares the models of two documents. Models hold meaning only,
// so the order, wording and style of a document are never a change.
//
// On the wire, a change is breaking if a request that was valid no longer is, or
// if a reply may now lack something that it promised. New members, enum values
// and variants in a reply break nothing, as generated types keep what they do
// not know; nor does leaving out a list that could be empty anyway. In Go, a
// change is breaking if code that compiled may no longer.
package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// Area says where a change shows.
type Area string

// The areas of a Change.
const (
	Wire Area = "wire"
	Go   Area = "go"
)

// Change is one difference between two APIs.
type Change struct {
	Area Area
	// Subject is what changed: an operation, a schema's member or a Go name.
	Subject string
	// Text says how.
	Text     string
	Breaking bool
}

// String returns the line that a user sees.
func (c Change) String() string {
	line := string(c.Area) + ": " + printable(c.Subject) + ": " + printable(c.Text)
	if c.Breaking {
		return "breaking: " + line
	}
	return line
}

// printable keeps a document's text from breaking a line.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Compare returns the changes from old to next: the breaking ones first, then by
// area and subject.
func Compare(old, next *model.API) []Change {
	changes := append(wireChanges(old, next), GoChanges(old, next)...)
	rank := func(c Change) int {
		if c.Breaking {
			return 0
		}
		return 1
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Area, a.Area),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Text, b.Text))
	})
	return changes
}
