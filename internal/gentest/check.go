package gentest

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Checker type-checks generated packages in this process, which is many times
// quicker than the go command. It is not safe for concurrent use.
type Checker struct {
	imports types.Importer
}

// NewChecker returns a Checker for packages that import what gen does.
func NewChecker(t testing.TB) *Checker {
	t.Helper()
	exports := map[string]string{}
	listing := Go(t, Root, "list", "-mod=readonly", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./gen")
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	return &Checker{importer.ForCompiler(token.NewFileSet(), "gc", open)}
}

// Check returns the first error of the package in dir.
func (c *Checker) Check(dir string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return err
	}
	positions, files := token.NewFileSet(), make([]*ast.File, len(paths))
	for i, path := range paths {
		if files[i], err = parser.ParseFile(positions, path, nil, parser.SkipObjectResolution); err != nil {
			return err
		}
	}
	_, err = (&types.Config{Importer: c.imports}).Check("gen", positions, files, nil)
	return err
}
