package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// structMembers are the exported names that every generated struct has. Clear is not
// among them: it is the method that gives way to a field of that name.
var structMembers = []string{"Extra", "Has", "Validate", "MarshalJSON", "UnmarshalJSON"}

// settleOperations names the methods of the client, and returns the claim of each.
func (r *resolver) settleOperations(operations []*model.Operation) map[*model.Operation]*claim {
	byOperation := make(map[*model.Operation]*claim, len(operations))
	claims := make([]*claim, len(operations))
	for i, op := range operations {
		c := &claim{
			name: &op.Name, what: "the operation " + op.Method + " " + op.Path, pos: op.Pos,
			rank:     rank{standing: standDeclared},
			suffixes: []string{camel(strings.ToLower(op.Method)), camel(op.Path)},
			update:   withKeyword(keyName),
			takes:    func(name string) []string { return methodsOf(op, name) },
		}
		if !op.Pos.BuiltIn() {
			c.rank.overlay = overlayAt(op.Pos)
		}
		if op.Name != goName(op.ID) {
			c.rank.standing = standChosen
		}
		claims[i], byOperation[op] = c, c
	}
	sc := scope{resolver: r, isReserved: func(name string) bool { return r.reserved["Client."+name] }}
	sc.settle(claims)
	return byOperation
}

// methodsOf returns the methods that op has if it is called name.
func methodsOf(op *model.Operation, name string) (methods []string) {
	if op.Plain {
		methods = append(methods, name)
	}
	if op.Event != nil {
		methods = append(methods, name+"Stream")
	}
	return methods
}

// settleMembers names the methods and fields of each type, and the parameters of each
// operation. The names of types and operations are final by now.
func (r *resolver) settleMembers(api *model.API) {
	r.settleAccessors(api.Types)
	methods := callMethods(api.Calls)
	for _, union := range api.Types {
		for _, v := range union.Variants {
			for _, a := range union.Shared {
				methods[v.Type] = appendNew(methods[v.Type], a.Name)
			}
		}
	}
	for _, t := range api.Types {
		r.settleFields(fieldClaims("property", t.Fields, "Field"), func(name string) bool {
			return slices.Contains(structMembers, name) || slices.Contains(methods[t], name) || r.reserved[t.Name+"."+name]
		})
	}
	for _, op := range api.Operations {
		r.settleParameters(op)
	}
}

func (r *resolver) settleParameters(op *model.Operation) {
	none := func(string) bool { return false }
	query, header := fieldClaims("query parameter", op.Query, "Query"), fieldClaims("header", op.Header, "Header")
	for _, c := range header {
		c.rank.detail += int(styleCount) // after every parameter of the query
	}
	r.settleFields(slices.Concat(query, header), none)

	// Callers never write the name of an argument, so it is not worth a warning.
	arguments := fieldClaims("path parameter", op.PathParams, "Arg")
	for _, c := range arguments {
		c.update = nil
	}
	r.settleFields(arguments, none)
}

func (r *resolver) settleFields(claims []*claim, isReserved func(name string) bool) {
	countSigns(claims, goName)
	sc := scope{resolver: r, isReserved: isReserved, quiet: true}
	sc.settle(claims)
}

// fieldClaims returns the claims of fields, each of which a message calls noun.
func fieldClaims(noun string, fields []*model.Field, suffix string) []*claim {
	update := withKeyword(keyName)
	claims := make([]*claim, len(fields))
	for i, f := range fields {
		c := &claim{
			name: &f.Name, what: "the " + noun + " " + strconv.Quote(f.Wire), pos: f.Pos, spelling: f.Wire,
			rank:     rank{overlay: overlayAt(f.Pos), standing: standDeclared, detail: int(styleOf(f.Wire))},
			suffixes: []string{suffix}, update: update,
		}
		if f.Name != goName(f.Wire) {
			c.rank.standing = standChosen
		}
		claims[i] = c
	}
	return claims
}

// settleAccessors lets a struct in several unions have one method for them all, where
// they read the same member as the same type.
func (r *resolver) settleAccessors(types []*model.Type) {
	var claims []*claim
	for _, union := range types {
		onVariants := func(name string) []string {
			names := make([]string, len(union.Variants))
			for i, v := range union.Variants {
				names[i] = v.Type.Name + "." + name
			}
			return names
		}
		for _, a := range union.Shared {
			claims = append(claims, &claim{
				name: &a.Name, what: union.Name + "." + a.Wire, pos: union.Pos, spelling: a.Wire,
				rank: rank{detail: int(styleOf(a.Wire))}, suffixes: []string{"Of" + union.Name},
				takes: onVariants, sharedAs: strconv.Itoa(int(a.Type.Kind)) + " " + a.Wire,
			})
		}
	}
	sc := scope{resolver: r, isReserved: func(name string) bool { return r.reserved[name] }}
	sc.settle(claims)
}
