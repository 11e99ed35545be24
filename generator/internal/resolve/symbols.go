package resolve

import (
	"slices"
	"strconv"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/model"
)

// structMembers are the exported names that every generated struct has.
var structMembers = []string{"Extra", "Has", "Validate", "MarshalJSON", "UnmarshalJSON"}

// helperPrefixes start the unexported names that come with a union.
var helperPrefixes = []string{"decode", "new", "unionOf"}

// A symbol is something that claims a Go name.
type symbol struct {
	what  string
	pos   diag.Pos
	fix   string // the keyword that renames it
	fixed bool   // if its name is not the user's to choose
}

// isToBlame reports whether a collision with other is best reported at s.
func (s symbol) isToBlame(other symbol) bool {
	if s.fixed != other.fixed && !s.pos.BuiltIn() && !other.pos.BuiltIn() {
		return other.fixed
	}
	return toBlame(s.pos, other.pos)
}

// An origin says where the name of a type came from.
type origin struct {
	path   string // of its schema
	inline bool
	made   bool   // a form, list or unknown variant, which no keyword names
	from   string // the name that this one is built on, or ""
}

func (o origin) symbol(t *model.Type) symbol {
	switch {
	case o.made && o.path == "":
		return symbol{what: "a type made for " + o.from, pos: t.Pos, fix: keyName, fixed: true}
	case o.inline:
		return symbol{what: o.path, pos: t.Pos, fix: keyTypeName}
	}
	return symbol{what: o.path, pos: t.Pos, fix: keyName}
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
		if other.isToBlame(s) {
			s, other = other, s
		}
		st.diags.Errorf(s.pos, "%s would be called %s, like %s (%s); rename one with %s", s.what, name, other.what, other.pos, s.fix)
	default:
		st.claimed[name] = s
		return true
	}
	return false
}

func (r *resolver) checkNames(api *model.API) {
	st := &symbolTable{&r.diags, r.reserved, map[string]symbol{}}
	// A name that is built on one that collides would only repeat the error.
	collides := map[string]bool{}
	for _, a := range api.Aliases {
		collides[a.Name] = !st.claim(a.Name, symbol{what: "this component", pos: a.Pos, fix: keyName})
	}
	for _, rank := range []func(origin) bool{
		func(o origin) bool { return o.from == "" },
		func(o origin) bool { return o.from != "" && !o.made },
		func(o origin) bool { return o.from != "" && o.made },
	} {
		for _, t := range api.Types {
			if o := r.origins[t]; rank(o) && (collides[o.from] || !st.claim(t.Name, o.symbol(t))) {
				collides[t.Name] = true
			}
		}
	}
	types := slices.DeleteFunc(slices.Clone(api.Types), func(t *model.Type) bool { return collides[t.Name] })
	for t, methods := range callMethods(api.Calls) {
		for _, name := range methods {
			if name != "GetCallID" { // which a union's accessor may be as well
				st.claimed[t.Name+"."+name] = symbol{}
			}
		}
	}
	for _, t := range types {
		st.claimParts(t, r.origins[t].symbol(t))
	}
	st.claimAccessors(types, collides)
	st.claimOperations(api.Operations)
}

// claimParts claims the names that come with t, which is s.
func (st *symbolTable) claimParts(t *model.Type, s symbol) {
	for _, v := range t.Values {
		st.claim(v.Name, symbol{what: "the value " + strconv.Quote(v.Wire), pos: v.Pos, fix: "x-enum-varnames"})
	}
	switch t.Kind {
	case model.Union:
		s.what, s.fixed = "a function of "+s.what, true
		free := st.claim("Unmarshal"+t.Name, s)
		for _, prefix := range helperPrefixes {
			free = free && st.claim(prefix+t.Stem, s)
		}
	case model.Struct:
		for _, name := range structMembers {
			st.claimed[t.Name+"."+name] = symbol{}
		}
		st.claimFields(t.Name, "the property ", t.Fields)
	}
}

func (st *symbolTable) claimOperations(operations []*model.Operation) {
	for _, op := range operations {
		s := symbol{what: "the operation " + strconv.Quote(op.ID), pos: op.Pos, fix: keyName}
		if op.Plain && !st.claim("Client."+op.Name, s) || op.Event != nil && !st.claim("Client."+op.Name+"Stream", s) {
			continue
		}
		if op.ParamsName != "" && st.claim(op.ParamsName, symbol{what: "the parameters of " + strconv.Quote(op.ID), pos: op.Pos, fix: keyName, fixed: true}) {
			st.claimFields(op.ParamsName, "the parameter ", op.Query)
			st.claimFields(op.ParamsName, "the parameter ", op.Header)
		}
		st.claimFields(op.Name+"()", "the parameter ", op.PathParams)
	}
}

func (st *symbolTable) claimFields(owner, what string, fields []*model.Field) {
	for _, f := range fields {
		st.claim(owner+"."+f.Name, symbol{what: what + strconv.Quote(f.Wire), pos: f.Pos, fix: keyName})
	}
}

// claimAccessors lets a struct in several unions have one method for them all.
func (st *symbolTable) claimAccessors(types []*model.Type, collides map[string]bool) {
	type method struct {
		owner *model.Type
		model.Accessor
	}
	seen := map[method]bool{}
	for _, union := range types {
		for _, a := range union.Shared {
			for _, v := range union.Variants {
				if m := (method{v.Type, *a}); !seen[m] && !collides[v.Type.Name] {
					seen[m] = true
					st.claim(v.Type.Name+"."+a.Name, symbol{what: "the accessor of " + strconv.Quote(a.Wire) + " in " + union.Name, pos: union.Pos, fix: keyName, fixed: true})
				}
			}
		}
	}
}
