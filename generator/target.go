package generator

import (
	"errors"
	"go/token"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/respgen/respgen/generator/diag"
)

// neededGo is the first release of Go that has encoding/json/jsontext.
const neededGo = "1.27"

// target is what the output must know of the place that it goes to.
type target struct {
	pkg string
	// importPath and moduleDir, the folder of go.mod, are empty outside a module.
	importPath, moduleDir string
}

// packageName returns the name of the base package: the one given, or else the
// folder's without the punctuation that Go does not allow.
func packageName(given, dir string) (string, error) {
	valid := func(name string) bool { return token.IsIdentifier(name) && name != "_" && name != "init" }
	if given != "" {
		if !valid(given) {
			return "", usagef("-package %q is not a Go package name; use a word such as gen", given)
		}
		return given, nil
	}
	name := strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, filepath.Base(dir))
	if !valid(name) {
		return "", usagef("the folder's name %q makes no Go package name; pass one with -package", filepath.Base(dir))
	}
	return name, nil
}

// findModule reads the nearest go.mod at or above dir, which is absolute.
func (t *target) findModule(dir string) (problems diag.List) {
	for below := ""; ; dir, below = filepath.Dir(dir), path.Join(filepath.Base(dir), below) {
		name := filepath.Join(dir, "go.mod")
		data, err := os.ReadFile(name)
		switch {
		case err == nil:
			return t.readModule(name, data, below)
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			problems.Errorf(diag.Pos{}, "%v; check the path given to -out and its permissions", err)
			return problems
		case filepath.Dir(dir) == dir:
			return nil
		}
	}
}

// readModule reads the go.mod at name. The output is in its subfolder below.
func (t *target) readModule(name string, data []byte, below string) (problems diag.List) {
	file, err := modfile.ParseLax(name, data, nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		for _, e := range list {
			problems.Errorf(diag.Pos{File: name, Line: e.Pos.Line, Col: e.Pos.LineRune},
				"%v; correct go.mod, which gives the output its import path", e.Err)
		}
		return problems
	}
	if err != nil || file.Module == nil {
		problems.Errorf(diag.Pos{File: name}, `there is no module path; add a line such as "module example.com/app"`)
		return problems
	}
	t.importPath, t.moduleDir = path.Join(file.Module.Mod.Path, below), filepath.Dir(name)
	if file.Go != nil && version.Compare("go"+file.Go.Version, "go"+neededGo) < 0 {
		start := file.Go.Syntax.Start
		problems.Warnf(diag.Pos{File: name, Line: start.Line, Col: start.LineRune},
			"the output needs Go %s, and this module asks for %s; run go get go@%[1]s", neededGo, file.Go.Version)
	}
	return problems
}

// importable reports why layers could not import the base package.
func (t *target) importable(out string) (problems diag.List) {
	pos := diag.Pos{File: out}
	switch err := module.CheckImportPath(t.importPath); {
	case t.importPath == "":
		problems.Errorf(pos,
			"-with needs the output's import path, and there is no go.mod in or above this folder; run go mod init first")
	case err != nil:
		problems.Errorf(pos, "-with needs to import the output: %v; choose another -out", err)
	case t.pkg == "main":
		problems.Errorf(pos,
			"-with needs to import the output, and package main cannot be imported; pass another name with -package")
	}
	return problems
}
