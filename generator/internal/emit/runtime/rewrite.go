package runtime

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	module   = "github.com/respgen/respgen"
	baseName = "gen" // what the sources call the base package
	buildTag = "//go:build respgen\n"
)

// rewrite fits a source file to the target. If pkg is not empty the file moves
// to that package, and loses any package comment. Only the part up to the
// imports is parsed and formatted: the rest is clean already.
func (c *copier) rewrite(name string, src []byte, pkg string) ([]byte, error) {
	src = bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n")) // as Git may check the sources out
	src = bytes.TrimLeft(bytes.TrimPrefix(src, []byte(buildTag)), "\n")
	if rest, ok := bytes.CutPrefix(src, []byte("//go:build respgen && ")); ok {
		src = append([]byte("//go:build "), rest...)
	}
	const mode = parser.ImportsOnly | parser.ParseComments | parser.SkipObjectResolution
	file, err := parser.ParseFile(token.NewFileSet(), name, src, mode)
	if err != nil {
		return nil, err
	}
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }

	var out []byte
	done := 0 // how much of src is accounted for in out
	if pkg != "" {
		start := file.Package
		if file.Doc != nil {
			start = file.Doc.Pos()
		}
		out = append(append(out, src[:offset(start)]...), "package "+pkg...)
		done = offset(file.Name.End())
	}
	imports, err := c.imports(file.Imports)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if imports != nil {
		out = append(append(out, src[done:offset(file.Decls[0].Pos())]...), imports...)
		done = offset(file.Decls[len(file.Decls)-1].End())
	}
	return append(out, src[done:]...), nil
}

// imports returns the import declaration for the target, or nil if the source's
// will do. It has goimports' groups: standard, other modules, the output.
func (c *copier) imports(specs []*ast.ImportSpec) ([]byte, error) {
	var standard, others, own []string
	changed := false
	for _, spec := range specs {
		from, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return nil, err
		}
		to, err := c.importPath(from)
		if err != nil {
			return nil, err
		}
		line := strconv.Quote(to)
		switch {
		case spec.Name != nil:
			line = spec.Name.Name + " " + line
		case from == path.Join(module, baseName) && (c.Package != baseName || path.Base(to) != baseName):
			line = baseName + " " + line
		}
		changed = changed || to != from || spec.Name == nil && line != spec.Path.Value
		if spec.Comment != nil {
			line += " " + spec.Comment.List[0].Text
		}
		switch host, _, _ := strings.Cut(to, "/"); {
		case strings.HasPrefix(from, module+"/"):
			own = append(own, line)
		case strings.Contains(host, "."):
			others = append(others, line)
		default:
			standard = append(standard, line)
		}
	}
	if !changed {
		return nil, nil
	}
	if len(specs) == 1 {
		return []byte("import " + slices.Concat(standard, others, own)[0]), nil
	}
	const clause = "package p\n\n"
	groups := strings.Join(slices.Concat(standard, []string{""}, others, []string{""}, own), "\n")
	sorted, err := format.Source([]byte(clause + "import (\n" + groups + "\n)"))
	return bytes.TrimSpace(bytes.TrimPrefix(sorted, []byte(clause))), err
}

// importPath returns the path by which the output imports a package.
func (c *copier) importPath(from string) (string, error) {
	folder, ours := strings.CutPrefix(from, module+"/")
	if !ours {
		return from, nil
	}
	if folder == baseName {
		return c.ImportPath, nil
	}
	if sub, ok := strings.CutPrefix(folder, path.Join(baseName, internalFolder)+"/"); ok {
		return path.Join(c.ImportPath, internalFolder, sub), nil
	}
	for _, l := range c.Layers {
		if slices.Contains(l.others, folder) {
			continue
		}
		for _, root := range []string{l.Source, path.Join(baseName, l.Name)} {
			if sub, ok := strings.CutPrefix(folder+"/", root+"/"); ok {
				return path.Join(c.ImportPath, l.Name, sub), nil
			}
		}
	}
	return "", fmt.Errorf("%s is not part of the output; name its layer in %s", from, layersManifest)
}
