package runtime

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
)

// Names returns what the base package's files declare: each top-level name, and
// "Type.Name" for each method and struct field. Files of layers are ignored.
func Names(files map[string][]byte) (map[string]bool, error) {
	names := map[string]bool{}
	for name, src := range files {
		if path.Dir(name) != "." {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, func(n ast.Node) bool { return declare(names, n) })
	}
	delete(names, "_")
	delete(names, "init")
	return names, nil
}

// declare records the names that n declares, and reports whether there are
// top-level declarations inside it.
func declare(names map[string]bool, n ast.Node) bool {
	switch n := n.(type) {
	case *ast.File, *ast.GenDecl:
		return true
	case *ast.FuncDecl:
		if n.Recv != nil {
			names[typeName(n.Recv.List[0].Type)+"."+n.Name.Name] = true
		} else {
			names[n.Name.Name] = true
		}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			names[name.Name] = true
		}
	case *ast.TypeSpec:
		names[n.Name.Name] = true
		if s, ok := n.Type.(*ast.StructType); ok {
			for _, field := range s.Fields.List {
				for _, name := range field.Names {
					names[n.Name.Name+"."+name.Name] = true
				}
				if field.Names == nil {
					names[n.Name.Name+"."+typeName(field.Type)] = true
				}
			}
		}
	}
	return false
}

// typeName returns the bare name of a receiver's or an embedded field's type.
func typeName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return typeName(e.X)
	case *ast.IndexExpr:
		return typeName(e.X)
	case *ast.IndexListExpr:
		return typeName(e.X)
	}
	return ""
}
