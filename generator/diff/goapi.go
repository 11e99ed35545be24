package diff

import (
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// declaration is one name of the generated package.
type declaration struct {
	// owner is the type that the name comes and goes with, or "".
	owner string
	// form is all that code which uses the name relies on.
	form string
	// member is the name in JSON of a field, which a clash of names may give to another.
	member string
}

// listing holds a package's declarations by subject, such as "field Request.Model".
type listing map[string]declaration

// GoChanges returns the changes to the Go API alone, in no order.
func GoChanges(oldAPI, nextAPI *model.API) []Change {
	old, next := list(oldAPI), list(nextAPI)
	var changes []Change
	for subject, was := range old {
		switch now, kept := next[subject]; {
		case !kept && next.hasOwner(was):
			changes = append(changes, Change{Go, subject, "removed", true})
		case kept && now.form != was.form:
			changes = append(changes, Change{Go, subject, "was " + was.form + ", now " + now.form, true})
		case kept && now.member != was.member:
			changes = append(changes, Change{Go, subject, "held " + quote(was.member) + ", now " + quote(now.member), true})
		}
	}
	for subject, now := range next {
		if _, had := old[subject]; !had && old.hasOwner(now) {
			changes = append(changes, Change{Go, subject, "added", false})
		}
	}
	return changes
}

// hasOwner reports whether l has the type that d belongs to. If not, the change to
// that type says it all.
func (l listing) hasOwner(d declaration) bool {
	_, ok := l["type "+d.owner]
	return ok || d.owner == ""
}

func list(api *model.API) listing {
	l := listing{}
	for _, t := range api.Types {
		l.addType(t)
	}
	for _, a := range api.Aliases {
		l["type "+a.Name] = declaration{form: "an alias of " + spell(a.Type)}
	}
	for _, op := range api.Operations {
		l.addOperation(op)
	}
	return l
}

func (l listing) addType(t *model.Type) {
	l["type "+t.Name] = declaration{form: underlying(t)}
	l.addFields(t.Name, t.AllFields(), strings.Clone)
	for _, v := range t.Values {
		l["const "+v.Name] = declaration{owner: t.Name, form: t.Name + " " + strconv.Quote(v.Wire)}
	}
	for _, v := range t.Variants {
		l["variant "+spell(v.Type)+" of "+t.Name] = declaration{owner: t.Name}
	}
	for _, a := range t.Shared {
		l["method "+t.Name+"."+a.Name] = declaration{owner: t.Name, form: "func() " + spell(a.Type)}
	}
}

// addFields lists the fields of owner. canonical gives one spelling to names that mean the same.
func (l listing) addFields(owner string, fields []*model.Field, canonical func(string) string) {
	for _, f := range fields {
		if f.Hidden {
			continue
		}
		form := spell(f.Type)
		if f.Pointer {
			form = "*" + form
		}
		l["field "+owner+"."+f.Name] = declaration{owner, form, canonical(f.Wire)}
	}
}

func (l listing) addOperation(op *model.Operation) {
	var params []string
	for _, p := range op.PathParams {
		params = append(params, spell(p.Type))
	}
	if op.Body != nil {
		params = append(params, spell(op.Body))
	}
	if op.ParamsName != "" {
		params = append(params, op.ParamsName)
		l["type "+op.ParamsName] = declaration{form: "struct"}
		l.addFields(op.ParamsName, op.Query, strings.Clone)
		l.addFields(op.ParamsName, op.Header, strings.ToLower)
	}
	signature := "func(" + strings.Join(params, ", ") + ")"
	if op.Event != nil {
		l["method Client."+op.Name+"Stream"] = declaration{form: signature + " stream of " + spell(op.Event)}
	}
	if op.Result != nil {
		signature += " " + spell(op.Result)
	}
	if op.Plain {
		l["method Client."+op.Name] = declaration{form: signature}
	}
}

// spell returns a type as Go code refers to it.
func spell(t *model.Type) string {
	if t.Name != "" {
		return t.Name
	}
	return underlying(t)
}

var kindNames = map[model.Kind]string{
	model.Raw: "json.RawMessage", model.String: "string", model.Int: "int", model.Int64: "int64",
	model.Uint64: "uint64", model.Float: "float64", model.Bool: "bool", model.List: "[]", model.Map: "map[string]",
	model.Struct: "struct", model.Union: "interface", model.Unknown: "struct",
}

func underlying(t *model.Type) string {
	switch {
	case t.Kind != model.List && t.Kind != model.Map:
		return kindNames[t.Kind]
	case t.ElemPointer():
		return kindNames[t.Kind] + "*" + spell(t.Elem)
	}
	return kindNames[t.Kind] + spell(t.Elem)
}
