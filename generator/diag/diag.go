// Package diag describes problems in a user's files, the way a compiler does.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a spec or an overlay. Line and Col count from 1, and are
// zero when the whole file is meant.
type Pos struct {
	File      string
	Line, Col int
	// Layer numbers the source: 0 for the spec and n for the nth overlay, each with the
	// files that it refers to. It has nothing to do with the layers that -with adds.
	Layer int
}

// String returns file:line:col, without the parts that are unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
}

// BuiltInPrefix starts the name of a file that respgen carries inside itself.
const BuiltInPrefix = "<respgen>/"

// BuiltIn reports whether p is in a file that the user cannot edit.
func (p Pos) BuiltIn() bool { return strings.HasPrefix(p.File, BuiltInPrefix) }

// Compare orders places as the generator reads them.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Layer, q.Layer), cmp.Compare(p.File, q.File),
		cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// Diagnostic is one problem. Its message reads "what is wrong; what to do".
type Diagnostic struct {
	Pos     Pos
	Message string
	// Warning is set when generation can go on.
	Warning bool
}

// String returns the line that a user sees.
func (d Diagnostic) String() string {
	text := d.Message
	if d.Warning {
		text = "warning: " + text
	}
	if d.Pos.File == "" {
		return text
	}
	return d.Pos.String() + ": " + text
}

// List collects the problems of a run.
type List []Diagnostic

// Errorf adds a problem that stops generation.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	*l = append(*l, Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Warnf adds a problem that does not stop generation.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	*l = append(*l, Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Sorted returns the problems in reading order, each once.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedFunc(slices.Values(l), func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
	}))
}

// Err returns the sorted list as an error, or nil if it holds only warnings.
func (l List) Err() error {
	if slices.ContainsFunc(l, func(d Diagnostic) bool { return !d.Warning }) {
		return l.Sorted()
	}
	return nil
}

// Error returns one line for each problem.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
