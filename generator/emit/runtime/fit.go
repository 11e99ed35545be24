package runtime

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
)

// Misfits type-checks the output, and returns the places where hand-written
// files, whose paths are the keys of copied, disagree with the generated ones.
// It reads no package from outside the output, so it needs no Go installation,
// but also finds a few faults in sound code: compare with an output that compiles.
func Misfits(files, copied map[string][]byte, importPath string) diag.List {
	c := &checker{
		files: files, copied: copied, importPath: importPath,
		positions: token.NewFileSet(), packages: map[string]*types.Package{},
	}
	for _, name := range slices.Sorted(maps.Keys(copied)) {
		c.check(path.Dir(name))
	}
	return c.problems
}

type checker struct {
	files, copied map[string][]byte
	importPath    string
	positions     *token.FileSet
	packages      map[string]*types.Package // by folder
	problems      diag.List
}

// Import returns a package of the output. The type checker says nothing of the
// names in one that fails to import.
func (c *checker) Import(importPath string) (*types.Package, error) {
	if rest, ok := strings.CutPrefix(importPath+"/", c.importPath+"/"); ok {
		return c.check(path.Clean(rest)), nil
	}
	return nil, errors.ErrUnsupported
}

func (c *checker) check(dir string) *types.Package {
	if pkg := c.packages[dir]; pkg != nil {
		return pkg
	}
	var parsed []*ast.File
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if path.Dir(name) != dir {
			continue
		}
		file, _ := parser.ParseFile(c.positions, name, c.files[name], parser.SkipObjectResolution) // it was formatted, so it parses
		if c.copied[name] == nil {
			file.Decls = signatures(file.Decls)
		}
		parsed = append(parsed, file)
	}
	config := types.Config{Importer: c, Error: c.report}
	c.packages[dir], _ = config.Check(path.Join(c.importPath, dir), c.positions, parsed, nil)
	return c.packages[dir]
}

// signatures drops what takes time to check and has no bearing on other files.
func signatures(decls []ast.Decl) []ast.Decl {
	return slices.DeleteFunc(decls, func(decl ast.Decl) bool {
		if f, ok := decl.(*ast.FuncDecl); ok {
			f.Body = nil
		}
		g, ok := decl.(*ast.GenDecl)
		return ok && g.Tok == token.VAR
	})
}

func (c *checker) report(err error) {
	e, _ := errors.AsType[types.Error](err)
	at := c.positions.Position(e.Pos)
	if c.copied[at.Filename] != nil && !e.Soft {
		message, _, _ := strings.Cut(e.Msg, "\n")
		c.problems.Errorf(diag.Pos{File: diag.BuiltInPrefix + at.Filename, Line: at.Line, Col: at.Column}, "%s", message)
	}
}
