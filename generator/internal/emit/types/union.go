package types

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

// firstBytes gives the kinds, as jsontext names them, that select a form of a union.
var firstBytes = map[model.Kind]string{
	model.String: `'"'`, model.Int: "'0'", model.Int64: "'0'", model.Uint64: "'0'", model.Float: "'0'",
	model.Bool: "'t', 'f'", model.List: "'['", model.Map: "'{'", model.Raw: "'{'",
}

func unionCodec(f *jen.File, t *model.Type) {
	var forms []jen.Code
	var structs []*model.Variant
	var unknown *model.Type
	for _, v := range t.Variants {
		switch v.Type.Kind {
		case model.Struct:
			structs = append(structs, v)
		case model.Unknown:
			unknown = v.Type
		default:
			forms = append(forms, jen.Case(jen.Id(firstBytes[v.Type.Kind])).Block(
				jen.Var().Id("v").Id(v.Type.Name),
				jen.Id("m :=").Add(decoding.call(v.Type, false, "&v")),
				jen.Return(call("setForm["+t.Name+"]", "p", "v", "m")),
			))
		}
	}
	objects := "nil"
	if unknown != nil {
		objects = "&unionOf" + t.Stem
	}
	name := "Unmarshal" + t.Name
	signature := jen.Func().Id(name).Params(jen.Id("data []byte")).Params(jen.Id(t.Name), jen.Error())
	add(f, doc(name, "Decodes the JSON of one ["+t.Name+"].").Add(signature).Block(
		jen.Return(call("unmarshalUnion", "data", strconv.Quote(t.Name), "decode"+t.Stem, objects)),
	))

	rest := []jen.Code{jen.Return(call("rejectForm", "d", "p"))}
	if unknown != nil {
		rest = []jen.Code{
			jen.Id("v, m :=").Add(call("d.variant", "&unionOf"+t.Stem)),
			jen.Id("*p, _ = v").Assert(jen.Id(t.Name)),
			jen.Return(jen.Id("m")),
		}
	}
	if forms != nil {
		rest = []jen.Code{jen.Switch(call("d.peek")).Block(append(forms, jen.Default().Block(rest...))...)}
	}
	add(f, jen.Func().Id("decode"+t.Stem).Params(jen.Id("d *decoder, p *"+t.Name)).Id("mark").Block(rest...))
	if unknown != nil {
		dispatch(f, t, structs, unknown)
	}
}

// dispatch writes what selects among the structs of a union.
func dispatch(f *jen.File, t *model.Type, structs []*model.Variant, unknown *model.Type) {
	settings := []jen.Code{jen.Id("key:").Add(quoted(t.Tag)), jen.Id("byTag: new" + t.Stem)}
	untagged := slices.DeleteFunc(slices.Clone(structs), func(v *model.Variant) bool { return !v.Untagged })
	if len(untagged) > 0 {
		owners := map[string]int{}
		for _, v := range untagged {
			for _, field := range v.Type.Fields {
				owners[field.Wire]++
			}
		}
		tells := func(name string) bool { return len(untagged) > 1 && owners[name] == 1 }
		settings = append(settings, jen.Id("shapes: []shape").CustomFunc(onePerLine, func(g *jen.Group) {
			for _, v := range untagged {
				g.Add(shape(t, v.Type, tells))
			}
		}))
	}
	if cases := guessCases(t, structs); cases != nil {
		body := []jen.Code{jen.Switch(jen.Id("string(name)")).Block(cases...), jen.Return(jen.Nil())}
		settings = append(settings, jen.Id("guess: func(name []byte) object").Block(body...))
	}
	add(f, jen.Var().Id("unionOf"+t.Stem).Op("=").Id("union").Values(settings...))

	var cases []jen.Code
	otherwise := unknown
	for _, v := range structs {
		if v.Default {
			otherwise = v.Type
		}
		if v.Tags != nil {
			cases = append(cases, jen.Case(quoteAll(v.Tags)...).Block(jen.Return(call("new", v.Type.Name))))
		}
	}
	body := jen.Return(call("new", otherwise.Name))
	if cases != nil {
		body = jen.Switch(jen.Id("string(tag)")).Block(append(cases, jen.Default().Block(body))...)
	}
	add(f, jen.Func().Id("new"+t.Stem).Params(jen.Id("tag []byte")).Id("value").Block(body))
}

// guessCases returns a case for each member that holds a typed array or object and
// points to one variant of union. The decoder guesses by it if the tag comes later.
func guessCases(union *model.Type, structs []*model.Variant) []jen.Code {
	owners := map[string][]*model.Variant{}
	for _, v := range structs {
		for _, f := range v.Type.Fields {
			if kind := f.Type.Kind; kind == model.List || kind == model.Struct || kind == model.Union {
				owners[f.Wire] = append(owners[f.Wire], v)
			}
		}
	}
	var cases []jen.Code
	for _, name := range slices.Sorted(maps.Keys(owners)) {
		likely := prefer(owners[name], func(v *model.Variant) bool { return v.Type.Subject == union.Subject }) // no extension
		likely = prefer(likely, func(v *model.Variant) bool { return v.Untagged })
		if len(likely) == 1 {
			cases = append(cases, jen.Case(quoted(name)).Block(jen.Return(call("new", likely[0].Type.Name))))
		}
	}
	return cases
}

// prefer returns the variants that are wanted, or all of them if none is.
func prefer(variants []*model.Variant, wanted func(*model.Variant) bool) []*model.Variant {
	if !slices.ContainsFunc(variants, wanted) {
		return variants
	}
	return slices.DeleteFunc(slices.Clone(variants), func(v *model.Variant) bool { return !wanted(v) })
}

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func quoteAll(values []string) []jen.Code {
	codes := make([]jen.Code, len(values))
	for i, v := range values {
		codes[i] = quoted(v)
	}
	return codes
}

// addStrings adds the member name of a literal, unless values is empty.
func addStrings(g *jen.Group, name string, values []string) {
	if len(values) > 0 {
		g.Id(name + ": []string").Values(quoteAll(values)...)
	}
}

// shape describes t, one of the variants of union that may come without a tag.
func shape(union, t *model.Type, tells func(name string) bool) *jen.Statement {
	var required, optional, telling []string
	for _, f := range t.Fields {
		switch {
		case f.Wire == union.Tag:
		case !f.Required():
			optional = append(optional, f.Wire)
		default:
			required = append(required, f.Wire)
			if tells(f.Wire) {
				telling = append(telling, f.Wire)
			}
		}
	}
	return jen.CustomFunc(onePerLine, func(g *jen.Group) {
		g.Id("make: func() value").Add(oneLine(jen.Return(call("new", t.Name))))
		addStrings(g, "required", required)
		addStrings(g, "optional", optional)
		addStrings(g, "telling", telling)
	})
}

func unknownCodec(f *jen.File, t, union *model.Type) {
	receiver, key := "*"+t.Name, strconv.Quote(union.Tag)
	tag, keep := `""`, jen.Id("v.Raw = raw")
	if union.Tag != "" {
		tag, keep = "v.Type", jen.Id("v.Type, v.Raw = tag, raw")
	}
	jsonMethods(f, t, call("unmarshalUnknown", "data", "v", key))
	add(f, method(receiver, "keep").Params(jen.Id("tag string, raw").Qual("encoding/json", "RawMessage")).Add(oneLine(keep)))
	add(f, method(receiver, "walk(w *walker)").Block(ifNil, call("w.unknown", key, tag, "&v.Raw")))
}

// ifNil guards a variant's walk, as a nil pointer can hide in an interface.
var ifNil = jen.If(jen.Id("v == nil")).Block(call("w.null"), jen.Return())

// variantMethods writes what makes t a variant of its unions.
func (em *emitter) variantMethods(f *jen.File, t *model.Type) {
	var written []string
	for _, union := range em.unions[t] {
		add(f, jen.Func().Params(jen.Id(inUnion(t))).Id("is"+union.Name).Params().Values())
		for _, a := range union.Shared {
			if !slices.Contains(written, a.Name) {
				written = append(written, a.Name)
				signature := method(inUnion(t), a.Name).Params().Add(goType(a.Type))
				add(f, accessorDoc(a).Add(signature, oneLine(jen.Return(access(union, t, a)))))
			}
		}
	}
}

func accessorDoc(a *model.Accessor) *jen.Statement {
	return doc(a.Name, "Returns the "+strconv.Quote(a.Wire)+" member, or zero if there is none.")
}

// access returns the member a of v, which is a t.
func access(union, t *model.Type, a *model.Accessor) *jen.Statement {
	wire := strconv.Quote(a.Wire)
	decode := jen.Id(decoding.function(a.Type, false)).Index(goType(a.Type))
	f := t.Field(a.Wire)
	switch {
	case t.Kind == model.Unknown && a.Wire == union.Tag:
		return jen.Id("v.Type")
	case t.Kind == model.Unknown:
		return jen.Id("memberOf").Call(jen.Id("v.Raw"), jen.Id(wire), decode)
	case f == nil || f.Type.Kind != a.Type.Kind && (!isNumber(f.Type) || !isNumber(a.Type)):
		return jen.Id("valueOf").Call(jen.Id("v.Extra["+wire+"]"), decode)
	case f.Hidden:
		return quoted(f.Consts[0])
	}
	value := jen.Id("v." + f.Name)
	if f.Pointer {
		value = jen.Id("orZero").Call(value)
	}
	if f.Type.Name != "" || f.Type.Kind != a.Type.Kind {
		value = goType(a.Type).Call(value)
	}
	if f.Consts != nil && f.Required() && f.Unset != "null" {
		value = jen.Qual("cmp", "Or").Call(value, quoted(f.Consts[0]))
	}
	return value
}

func isNumber(t *model.Type) bool {
	return t.Kind == model.Int || t.Kind == model.Int64 || t.Kind == model.Uint64 || t.Kind == model.Float
}
