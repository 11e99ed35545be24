// Package fit checks that a user's spec and overlays still fit the hand-written
// code and the built-in overlays. The user can edit neither, so each fault is
// reported at the place in the user's own files that brings it on.
package fit

import (
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// Build is what the earlier stages made of one document.
type Build struct {
	Doc *load.Document
	// API is nil if Problems has an error.
	API      *model.API
	Problems diag.List
	// Files is the whole output, or nil if there is none.
	Files map[string][]byte
}

// Options says what a build has to fit, and how to build again.
type Options struct {
	// Sources holds the spec, then its overlays.
	Sources []load.Source
	// Resolve and Emit are the earlier stages. Emit is needed only with Standard.
	Resolve func(*load.Document) (*model.API, diag.List)
	Emit    func(*model.API) (map[string][]byte, error)

	// Layers holds the subpackages of the output.
	Layers []runtime.Layer
	// Filtered is set if the user chose which operations to keep.
	Filtered bool

	// Standard is the model of the built-in files alone, which the hand-written
	// code is known to compile with. If it is nil, nothing is type-checked.
	Standard *model.API
	// Copied holds the hand-written files of the output, whose path is ImportPath.
	Copied     map[string][]byte
	ImportPath string
}

// Check returns the problems of a build, with those of its fit added.
func Check(b Build, opts Options) diag.List {
	c := &checker{Options: opts}
	return c.blame(b.Doc, c.faults(b))
}

type checker struct {
	Options
	sound *verdict // on the output of Standard, once it is needed
}

func (c *checker) specPos() diag.Pos { return diag.Pos{File: c.Sources[0].Name} }

// rebuild runs the earlier stages on another document.
func (c *checker) rebuild(doc *load.Document) Build {
	b := Build{Doc: doc}
	if b.API, b.Problems = c.Resolve(doc); b.API != nil && c.breaks(b.API) {
		b.Files, _ = c.Emit(b.API) // with no files, there is nothing to type-check
	}
	return b
}

// faults returns every problem of b, at the place where it shows.
func (c *checker) faults(b Build) diag.List {
	problems := slices.Concat(b.Problems, c.unmetNeeds(b))
	if problems.Err() != nil || b.Files == nil || !c.breaks(b.API) {
		return problems
	}
	if c.sound == nil {
		files, _ := c.Emit(c.Standard) // which the tests generate
		c.sound = typeCheck(files, c.Copied, c.ImportPath)
	}
	return append(problems, typeCheck(b.Files, c.Copied, c.ImportPath).worseThan(c.sound)...)
}

// breaks reports whether api changes the standard Go API in a way that could keep
// the hand-written code from compiling.
func (c *checker) breaks(api *model.API) bool {
	isBreaking := func(change diff.Change) bool { return change.Breaking }
	return c.Standard != nil && slices.ContainsFunc(diff.GoChanges(c.Standard, api), isBreaking)
}

// unmetNeeds reports the schemas and operations that a layer needs and b lacks.
func (c *checker) unmetNeeds(b Build) (problems diag.List) {
	schemas := load.Get(load.Get(b.Doc.Root, "components"), "schemas")
	for _, layer := range c.Layers {
		var missing []string
		for _, name := range layer.Schemas {
			if load.Get(schemas, name) == nil {
				missing = append(missing, "schema "+name)
			}
		}
		if b.API != nil {
			for _, route := range layer.Operations.Missing(b.API) {
				missing = append(missing, "operation "+route)
			}
		}
		if len(missing) == 0 {
			continue
		}
		lacks, fix := "the document lacks", "use a release that has what is missing"
		if c.Filtered {
			lacks, fix = "the document or -operations lacks", "add what is missing"
		}
		problems.Errorf(c.specPos(), "the %s layer needs %s, which %s; %s, or take the layer out of -with",
			layer.Name, strings.Join(missing, " and "), lacks, fix)
	}
	return problems
}
