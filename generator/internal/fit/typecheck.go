package fit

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

// A verdict is what the type checker found in the hand-written files of an output.
type verdict struct {
	problems diag.List
	// unchecked holds the expressions that meet something from outside the output,
	// of which the type checker says nothing, with their types.
	unchecked map[operand]string
}

// typeCheck type-checks an output, whose hand-written files are the keys of copied.
// It reads no package from outside the output, so it needs no Go installation.
func typeCheck(files, copied map[string][]byte, importPath string) *verdict {
	c := &typeChecker{
		verdict: verdict{unchecked: map[operand]string{}}, files: files, copied: copied, importPath: importPath,
		positions: token.NewFileSet(), packages: map[string]*types.Package{},
	}
	for _, name := range slices.Sorted(maps.Keys(copied)) {
		c.check(path.Dir(name))
	}
	return &c.verdict
}

// worseThan returns the places where f is worse than sound, the verdict on an output
// that compiles. What cannot be checked must have the same type in both.
func (f *verdict) worseThan(sound *verdict) diag.List {
	problems := slices.DeleteFunc(slices.Clone(f.problems), func(p diag.Diagnostic) bool {
		return slices.ContainsFunc(sound.problems, func(known diag.Diagnostic) bool { return known.Pos == p.Pos })
	})
	if len(problems) > 0 {
		return problems
	}
	for at, now := range f.unchecked {
		if was, known := sound.unchecked[at]; known && was != now {
			problems.Errorf(at.pos, "%s is not what it was", at.text)
		}
	}
	return problems.Sorted()
}

type typeChecker struct {
	verdict
	files, copied map[string][]byte
	importPath    string
	positions     *token.FileSet
	packages      map[string]*types.Package // by folder
}

// Import returns a package of the output. The type checker says nothing of the
// names in one that fails to import.
func (c *typeChecker) Import(importPath string) (*types.Package, error) {
	if rest, ok := strings.CutPrefix(importPath+"/", c.importPath+"/"); ok {
		return c.check(path.Clean(rest)), nil
	}
	return nil, errors.ErrUnsupported
}

func (c *typeChecker) check(dir string) *types.Package {
	if pkg := c.packages[dir]; pkg != nil {
		return pkg
	}
	var parsed, written []*ast.File
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if path.Dir(name) != dir {
			continue
		}
		// It was formatted, so it parses.
		file, _ := parser.ParseFile(c.positions, name, c.files[name], parser.SkipObjectResolution)
		if c.copied[name] == nil {
			file.Decls = signatures(file.Decls)
		} else {
			written = append(written, file)
		}
		parsed = append(parsed, file)
	}
	config := types.Config{Importer: c, Error: c.report}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	c.packages[dir], _ = config.Check(path.Join(c.importPath, dir), c.positions, parsed, info)
	for _, file := range written {
		c.noteUnchecked(file, info)
	}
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

func (c *typeChecker) report(err error) {
	e, _ := errors.AsType[types.Error](err)
	if c.copied[c.positions.Position(e.Pos).Filename] != nil {
		message, _, _ := strings.Cut(e.Msg, "\n")
		c.problems.Errorf(c.pos(e.Pos), "%s", message)
	}
}

func (c *typeChecker) pos(p token.Pos) diag.Pos {
	at := c.positions.Position(p)
	return diag.Pos{File: diag.BuiltInPrefix + at.Filename, Line: at.Line, Col: at.Column}
}
