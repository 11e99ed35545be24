package resolve

import (
	"strconv"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/model"
)

// structMembers are the exported names that every generated struct has.
var structMembers = []string{"Extra", "Has", "Validate", "MarshalJSON", "UnmarshalJSON"}

// A symbol is something that claims a Go name.
type symbol struct {
	what string
	pos  diag.Pos
	fix  string // the keyword that renames it
}

// A symbolTable finds the names that are claimed twice. Those of fields and
// methods are qualified by their type.
type symbolTable struct {
	diags    *diag.List
	reserved map[string]bool
	claimed  map[string]symbol
}

// claim reports whether name was free.
func (st *symbolTable) claim(name string, s symbol) bool {
	other, taken := st.claimed[name]
	switch {
	case st.reserved[name] || taken && other.pos.File == "":
		st.diags.Errorf(s.pos, "%s would be called %s, which the runtime declares; rename it with %s", s.what, name, s.fix)
	case taken:
		if s.pos.Compare(other.pos) < 0 {
			s, other = other, s
		}
		st.diags.Errorf(s.pos, "%s would be called %s, like %s (%s); rename one with %s", s.what, name, other.what, other.pos, s.fix)
	default:
		st.claimed[name] = s
		return true
	}
	return false
}

func (r *resolver) checkNames(api *model.API, reserved map[string]bool) {
	st := &symbolTable{&r.diags, reserved, map[string]symbol{}}
	const typeFix = keyName + " (" + keyTypeName + " if it is inline)"
	distinct := map[*model.Type]bool{}
	for _, t := range api.Types {
		what := "this schema"
		if t.Kind == model.Unknown || r.forms[t.Name] == t {
			what = "a type made for this schema"
		}
		distinct[t] = st.claim(t.Name, symbol{what, t.Pos, typeFix})
	}
	for _, t := range api.Types {
		if !distinct[t] {
			continue // its other names would only repeat the error
		}
		for _, v := range t.Values {
			st.claim(v.Name, symbol{"the value " + strconv.Quote(v.Wire), t.Pos, "x-enum-varnames"})
		}
		if t.Kind == model.Union {
			for _, prefix := range []string{"Unmarshal", "decode", "new"} {
				st.claim(prefix+t.Name, symbol{"a function of this union", t.Pos, typeFix})
			}
		}
		if t.Kind == model.Struct {
			for _, name := range structMembers {
				st.claimed[t.Name+"."+name] = symbol{}
			}
			st.claimFields(t.Name, "the property ", t.Fields)
		}
	}
	st.claimAccessors(api.Types)
	for _, op := range api.Operations {
		s := symbol{"the operation " + strconv.Quote(op.ID), op.Pos, keyName}
		if op.Plain {
			st.claim("Client."+op.Name, s)
		}
		if op.Event != nil {
			st.claim("Client."+op.Name+"Stream", s)
		}
		if op.ParamsName != "" && st.claim(op.ParamsName, symbol{"the parameters of " + strconv.Quote(op.ID), op.Pos, keyName}) {
			st.claimFields(op.ParamsName, "the parameter ", op.Query)
			st.claimFields(op.ParamsName, "the parameter ", op.Header)
		}
		st.claimFields(op.Name+"()", "the parameter ", op.PathParams)
	}
}

func (st *symbolTable) claimFields(owner, what string, fields []*model.Field) {
	for _, f := range fields {
		st.claim(owner+"."+f.Name, symbol{what + strconv.Quote(f.Wire), f.Pos, keyName})
	}
}

// claimAccessors lets a struct in several unions have one method for them all.
func (st *symbolTable) claimAccessors(types []*model.Type) {
	type method struct {
		owner *model.Type
		model.Accessor
	}
	seen := map[method]bool{}
	for _, union := range types {
		for _, a := range union.Shared {
			for _, v := range union.Variants {
				if m := (method{v.Type, *a}); !seen[m] {
					seen[m] = true
					st.claim(v.Type.Name+"."+a.Name, symbol{"the accessor of " + strconv.Quote(a.Wire) + " in " + union.Name, union.Pos, keyName})
				}
			}
		}
	}
}
