package fit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
)

// An operand is an expression of a hand-written file.
type operand struct {
	pos  diag.Pos
	text string
}

// noteUnchecked records the type of each operand that stands beside one of unknown
// type, as a field does that is passed to a function of another package.
func (c *typeChecker) noteUnchecked(file *ast.File, info *types.Info) {
	isUnknown := func(e ast.Expr) bool {
		t := info.TypeOf(e)
		return t == nil || strings.Contains(t.String(), types.Typ[types.Invalid].String())
	}
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.InterfaceType); ok {
			c.noteClientMethods(spec)
		}
		if all := operands(n); slices.ContainsFunc(all, isUnknown) {
			for _, e := range all {
				if t := info.TypeOf(e); t != nil {
					c.unchecked[operand{c.pos(e.Pos()), types.ExprString(e)}] = t.String()
				}
			}
		}
	}
}

// noteClientMethods records the type of each of the client's methods that an
// interface names. To the type checker, one that mentions a context fits anything.
func (c *typeChecker) noteClientMethods(spec *ast.InterfaceType) {
	client := types.NewPointer(c.check(".").Scope().Lookup("Client").Type())
	for _, method := range spec.Methods.List {
		for _, name := range method.Names {
			signature := ""
			if found, _, _ := types.LookupFieldOrMethod(client, true, nil, name.Name); found != nil {
				signature = found.Type().String()
			}
			c.unchecked[operand{c.pos(name.Pos()), "Client." + name.Name}] = signature
		}
	}
}

// operands returns the parts of n whose types must suit each other.
func operands(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.CallExpr:
		return append([]ast.Expr{n.Fun}, n.Args...)
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			return slices.Concat(n.Lhs, n.Rhs)
		}
	case *ast.BinaryExpr:
		return []ast.Expr{n.X, n.Y}
	case *ast.KeyValueExpr:
		return []ast.Expr{n.Key, n.Value}
	case *ast.IndexExpr:
		return []ast.Expr{n.X, n.Index}
	}
	return nil
}
