package types

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/emit/comment"
	"github.com/respgen/respgen/generator/internal/model"
)

// tagSafe matches the names that can stand in a struct tag, where they only inform.
var tagSafe = regexp.MustCompile(`^[\w$@.:/][\w$@.:/-]*$`)

// declare writes the declaration of t.
func (em *emitter) declare(f *jen.File, t *model.Type) {
	switch t.Kind {
	case model.Struct:
		declareStruct(f, t)
	case model.Union:
		declareUnion(f, t)
	case model.Unknown:
		declareUnknown(f, t, em.unions[t][0])
	default:
		f.Add(doc(t.Name, cmp.Or(description(t), em.describe(t)), deprecation(t.Deprecated))).
			Type().Id(t.Name).Add(underlying(t))
		declareValues(f, t)
	}
	f.Line()
}

func declareAliases(f *jen.File, aliases []*model.Alias) {
	for _, a := range aliases {
		add(f, doc(a.Name, a.Doc, deprecation(a.Deprecated)).Type().Id(a.Name).Op("=").Add(goType(a.Type)))
	}
}

func deprecation(deprecated bool) string {
	if deprecated {
		return "Deprecated: the schema says so."
	}
	return ""
}

// description returns that of t, unless it only repeats the name.
func description(t *model.Type) string {
	if comment.OnlyRepeats(t.Name, t.Doc) {
		return ""
	}
	return t.Doc
}

// describe stands in for a description that t does not have.
func (em *emitter) describe(t *model.Type) string {
	var unions []string
	for _, union := range em.unions[t] {
		unions = append(unions, "["+union.Name+"]")
	}
	switch {
	case t.Values != nil:
		return "A string with known values. A server may send others."
	case t.Kind == model.List && t.Elem.Name != "":
		return "A list of [" + t.Elem.Name + "] values."
	case unions != nil:
		return "A form of " + enumerate(unions, "and") + "."
	}
	return "The body of a request or a reply."
}

// enumerate lists words as a sentence does: "a, b or c".
func enumerate(words []string, conjunction string) string {
	if n := len(words) - 1; n > 0 {
		return strings.Join(words[:n], ", ") + " " + conjunction + " " + words[n]
	}
	return strings.Join(words, "")
}

func declareValues(f *jen.File, t *model.Type) {
	if t.Values == nil {
		return
	}
	f.Line().Const().DefsFunc(func(g *jen.Group) {
		for _, v := range t.Values {
			g.Add(doc(v.Name, meaning(v), deprecation(v.Deprecated))).Id(v.Name).Id(t.Name).Op("=").Add(quoted(v.Wire))
		}
	})
}

// meaning returns the description of v, made a sentence if it starts in lower case.
func meaning(v model.Value) string {
	first, _, _ := strings.Cut(v.Doc, " ")
	switch {
	case v.Doc == "" || strings.EqualFold(v.Doc, v.Wire):
		return ""
	case first == strings.ToLower(first):
		return v.Name + " means " + v.Doc
	}
	return v.Doc
}

func declareStruct(f *jen.File, t *model.Type) {
	f.Add(doc(t.Name, description(t), tagsDoc(t), deprecation(t.Deprecated))).Type().Id(t.Name).StructFunc(func(g *jen.Group) {
		for _, field := range t.Fields {
			if !field.Hidden {
				g.Add(doc(field.Name, fieldDoc(field), deprecation(field.Deprecated))).
					Id(field.Name).Add(fieldType(field), structTag(field))
			}
			declareFallbacks(g, field)
		}
		g.Comment("Extra holds the members that have no field.")
		g.Id("Extra Extra `json:\"-\"`")
		g.Line().Id("marks").Id(marksName(t))
	})
}

// tagsDoc returns the paragraph on the members that t implies and has no field for, or "".
func tagsDoc(t *model.Type) string {
	var sentences []string
	for _, f := range t.Fields {
		if !f.Hidden {
			continue
		}
		member, value := strconv.Quote(f.Wire), strconv.Quote(f.Consts[0])
		if sentences == nil && description(t) == "" {
			sentences = append(sentences, "The object whose "+member+" is "+value+".")
		} else {
			sentences = append(sentences, "Its "+member+" is "+value+".")
		}
	}
	return strings.Join(sentences, " ")
}

func structTag(f *model.Field) *jen.Statement {
	switch {
	case !tagSafe.MatchString(f.Wire):
		return jen.Null()
	case f.Required():
		return jen.Id("`json:\"" + f.Wire + "\"`")
	}
	return jen.Id("`json:\"" + f.Wire + ",omitzero\"`")
}

func fieldType(f *model.Field) *jen.Statement {
	if f.Alias != "" {
		return maybePointer(&model.Type{Name: f.Alias}, f.Pointer)
	}
	return maybePointer(f.Type, f.Pointer)
}

func fieldDoc(f *model.Field) string {
	if f.Consts == nil {
		return f.Doc
	}
	values := make([]string, len(f.Consts))
	for i, c := range f.Consts {
		values[i] = strconv.Quote(c)
	}
	text := f.Name + " is " + enumerate(values, "or") + "."
	if f.Unset == values[0] {
		text += " If it is empty, " + values[0] + " is sent."
	}
	return text
}

func declareUnion(f *jen.File, t *model.Type) {
	variants := make([]string, len(t.Variants))
	for i, v := range t.Variants {
		variants[i] = "[" + inUnion(v.Type) + "]"
	}
	subject := "It"
	if description(t) == "" {
		subject = t.Name
	}
	forms := subject + " is " + enumerate(variants, "or") + "."
	f.Add(doc(t.Name, description(t), forms, deprecation(t.Deprecated))).Type().Id(t.Name).InterfaceFunc(func(g *jen.Group) {
		for _, a := range t.Shared {
			g.Add(accessorDoc(a)).Id(a.Name).Params().Add(goType(a.Type))
		}
		g.Qual("encoding/json", "Marshaler")
		g.Id("value")
		g.Id("is" + t.Name).Params()
	})
}

func declareUnknown(f *jen.File, t, union *model.Type) {
	f.Add(doc(t.Name, "The variant of ["+union.Name+"] for objects that no schema declares. It is sent on as it came.")).
		Type().Id(t.Name).StructFunc(func(g *jen.Group) {
		if union.Tag != "" {
			g.Add(doc("Type", "The object's "+strconv.Quote(union.Tag)+".")).Id("Type").String()
		}
		g.Comment("Raw is the whole object.")
		g.Id("Raw").Qual("encoding/json", "RawMessage")
	})
}
