// Package write puts generated files in their folder: all of them or none, and
// never at the cost of a file that respgen did not write.
package write

import "github.com/respgen/respgen/generator/diag"

// Output is a generated package and the folder that it belongs in.
type Output struct {
	Dir string
	// Title and Release name the document in each file's header.
	Title, Release string
	// Files holds each file, without a header, by its slash-separated path in Dir.
	Files map[string][]byte
	// CopiedFrom holds the path in respgen's module of each file that is a copy.
	CopiedFrom map[string]string
	// Layers names the subfolders that an earlier run may have written to,
	// whether or not this one does. No other subfolder is looked at.
	Layers []string
	// Marker is a pattern for generated files that only a base package has. A
	// subfolder with one is another run's output, and is left alone.
	Marker string
}

// Write brings the folder up to date. It leaves unchanged files untouched and
// removes generated files that are no longer wanted. If it reports a problem,
// the folder is as it was.
func (o Output) Write() diag.List {
	changes, problems := o.plan()
	if len(problems) > 0 {
		return problems
	}
	removeStages(o.Dir)
	if len(changes) == 0 {
		return nil
	}
	if err := commit(o.Dir, changes); err != nil {
		problems.Errorf(diag.Pos{File: o.Dir}, "cannot write the output: %v; check the folder's permissions and free space", err)
	}
	return problems
}

// Check reports each file that Write would change, and changes nothing.
func (o Output) Check() diag.List {
	changes, problems := o.plan()
	for _, c := range changes {
		state := "stale"
		switch {
		case c.data == nil:
			state = "no longer generated"
		case !c.exists:
			state = "missing"
		}
		problems.Errorf(diag.Pos{File: c.path}, "the file is %s; run respgen without -check", state)
	}
	return problems
}
