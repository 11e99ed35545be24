package fit

import (
	"slices"
	"sort"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
)

// maxBlamed bounds the searches for an action, as each builds the model several times.
const maxBlamed = 8

// blame moves each error that shows in a built-in file to the action of the
// user's that brings it on, or else to the spec. It finds that action by
// bisection, building the document again with fewer actions applied.
func (c *checker) blame(doc *load.Document, problems diag.List) diag.List {
	isForeign := func(p diag.Diagnostic) bool { return p.Pos.BuiltIn() && p.Pos.Line > 0 && !p.Warning }
	foreign := slices.DeleteFunc(problems.Sorted(), func(p diag.Diagnostic) bool { return !isForeign(p) })
	if len(foreign) == 0 {
		return problems
	}
	problems = slices.DeleteFunc(slices.Clone(problems), isForeign)

	found := map[int]diag.List{len(doc.Actions): slices.Clone(foreign)} // by the number of actions
	shows := func(p diag.Diagnostic, actions int) bool {
		if _, known := found[actions]; !known {
			if part, _ := load.Partly(c.Sources[0], c.Sources[1:], actions); part != nil {
				found[actions] = c.faults(c.rebuild(part))
			}
		}
		return slices.Contains(found[actions], p)
	}
	builtIn := sort.Search(len(doc.Actions), func(i int) bool { return !doc.Actions[i].BuiltIn() })
	for i := 0; i < maxBlamed && len(foreign) > 0; i++ {
		first := foreign[0]
		n := builtIn + sort.Search(len(doc.Actions)-builtIn, func(i int) bool { return shows(first, builtIn+i) })
		cause, _, _ := strings.Cut(first.String(), "; ")
		if n == builtIn {
			problems.Errorf(c.specPos(),
				"a built-in file cannot work with this document (%s); restore what it needs in an overlay, or %s",
				cause, doWithout(first.Pos))
		} else {
			problems.Errorf(doc.Actions[n-1],
				"this action breaks a built-in file (%s); leave what that file needs as it is", cause)
		}
		foreign = slices.DeleteFunc(foreign, func(p diag.Diagnostic) bool {
			return p == first || shows(p, n) && (n == builtIn || !shows(p, n-1))
		})
	}
	return problems
}

// doWithout says how to leave out the built-in file that pos is in. Only a layer
// has Go files in a folder.
func doWithout(pos diag.Pos) string {
	layer, file, _ := strings.Cut(strings.TrimPrefix(pos.File, diag.BuiltInPrefix), "/")
	if strings.HasSuffix(file, ".go") {
		return "take " + layer + " out of -with"
	}
	return "pass -bare"
}
