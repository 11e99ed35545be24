package types

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

// A direction is the prefix of the runtime's functions for it.
type direction string

const (
	decoding direction = "decode"
	encoding direction = "encode"
)

var codecSuffixes = map[model.Kind]string{
	model.Raw: "Raw", model.String: "String", model.Int: "Int", model.Int64: "Int", model.Float: "Float",
	model.Bool: "Bool", model.List: "List", model.Map: "Map", model.Struct: "Struct", model.Union: "Union",
}

// function names the function that codes a t.
func (dir direction) function(t *model.Type) string {
	if t.Kind == model.Union && dir == decoding {
		return "decode" + t.Stem
	}
	return string(dir) + codecSuffixes[t.Kind]
}

// call returns the call that codes the t at address, or the pointer to one.
func (dir direction) call(t *model.Type, pointer bool, address string) *jen.Statement {
	coder := string(dir[:1])
	switch {
	case pointer:
		return jen.Id(string(dir)+"Pointer").Call(jen.Id(coder), jen.Id(address), dir.value(t, false, false))
	case t.Elem != nil:
		return jen.Id(dir.function(t)).Call(jen.Id(coder), jen.Id(address), dir.value(t.Elem, t.ElemPointer(), t.Sparse))
	}
	return call(dir.function(t), coder, address)
}

// value returns a function value that codes a t, or a pointer to one.
func (dir direction) value(t *model.Type, pointer, nullable bool) *jen.Statement {
	nullable = nullable && dir == decoding
	if !pointer && !nullable && t.Elem == nil {
		return jen.Id(dir.function(t))
	}
	body, p := dir.call(t, pointer, "p"), jen.Id("p").Op("*").Add(maybePointer(t, pointer))
	if dir == encoding {
		return jen.Func().Params(jen.Id("e *encoder"), p).Add(oneLine(body))
	}
	if nullable {
		body = jen.Id("orNull").Call(body)
	}
	return jen.Func().Params(jen.Id("d *decoder"), p).Id("mark").Add(oneLine(jen.Return(body)))
}

// hasCodec is false for the enums that are only ever fields.
func (em *emitter) hasCodec(t *model.Type) bool {
	return t.Kind != model.String || em.unions[t] != nil || em.bodies[t]
}

// codec writes the functions and methods of t.
func (em *emitter) codec(f *jen.File, t *model.Type) {
	switch {
	case t.Kind == model.Union:
		unionCodec(f, t)
	case t.Kind == model.Struct:
		em.structCodec(f, t)
	case t.Kind == model.Unknown:
		unknownCodec(f, t, em.unions[t][0])
	case em.hasCodec(t):
		jsonMethods(f, t, "v", unmarshal(t))
		add(f, method(t.Name, "encode").Params(jen.Id("e *encoder")).Add(oneLine(encoding.call(t, false, "&v"))))
	}
	em.variantMethods(f, t)
}

// add writes a declaration and a blank line.
func add(f *jen.File, declaration *jen.Statement) {
	f.Add(declaration).Line()
}

func jsonMethods(f *jen.File, t *model.Type, value string, unmarshal jen.Code) {
	f.Comment("MarshalJSON returns the JSON of v.")
	add(f, method(t.Name, "MarshalJSON() ([]byte, error)").Add(oneLine(jen.Return(call("marshal", value)))))
	f.Comment("UnmarshalJSON replaces v with the value in data.")
	add(f, method("*"+t.Name, "UnmarshalJSON(data []byte) error").Add(oneLine(jen.Return(unmarshal))))
}

func unmarshal(t *model.Type) *jen.Statement {
	return jen.Id("unmarshal").Call(jen.Id("data, v"), quoted(t.Name), decoding.value(t, false, false))
}

func marksName(t *model.Type) string { return "marksOf" + t.Name }

func (em *emitter) structCodec(f *jen.File, t *model.Type) {
	receiver := "*" + t.Name
	var names, absent []jen.Code
	for _, field := range t.Fields {
		if names = append(names, jen.Id(field.Name)); field.Required() {
			absent = append(absent, jen.Id(field.Name+": absent"))
		}
	}
	add(f, jen.Type().Id(marksName(t)).Id("struct").Add(oneLine(jen.List(names...).Id("mark"))))
	jsonMethods(f, t, "&v", unmarshal(t))

	f.Comment("Has reports whether the JSON of v has the member name, and not as null.")
	add(f, method(receiver, "Has(name string) bool").Add(oneLine(jen.Return(call("has", "v", "name")))))
	args := []string{"v"}
	for _, name := range t.Rules {
		args = append(args, strconv.Quote(name))
	}
	f.Comment("Validate returns a [*ValidationError] if v breaks its schema.")
	add(f, method(receiver, "Validate() error").Add(oneLine(jen.Return(call("rules.validate", args...)))))

	add(f, method(receiver, "reset() *Extra").Block(
		jen.Id("*v =").Id(t.Name).Values(jen.Id("marks:").Id(marksName(t)).Values(absent...)),
		jen.Return(jen.Id("&v.Extra")),
	))
	add(f, method(receiver, "decodeMember(d *decoder, name []byte) bool").Block(
		jen.Switch(jen.Id("string(name)")).BlockFunc(func(g *jen.Group) {
			for _, field := range t.Fields {
				g.Case(quoted(field.Wire)).Block(checkName(field), jen.Id("v.marks."+field.Name+" =").Add(decodeField(field)))
			}
			g.Default().Block(jen.Return(jen.False()))
		}),
		jen.Return(jen.True()),
	))
	add(f, method(receiver, "encode(e *encoder)").BlockFunc(func(g *jen.Group) {
		if em.unions[t] != nil {
			g.Add(ifNil)
		}
		g.Id("outer := e.begin(v.Extra)")
		for _, field := range t.Fields {
			g.Add(encodeField(field))
		}
		g.Id("e.end(outer)")
	}))
}

// checkName keeps an escape in the input from matching a backslash in f's name.
func checkName(f *model.Field) jen.Code {
	if strings.Contains(f.Wire, `\`) {
		return call("d.checkName", "name")
	}
	return jen.Null()
}

func decodeField(f *model.Field) *jen.Statement {
	if f.Hidden {
		return call("decodeTag", "d", strconv.Quote(f.Consts[0]))
	}
	return decoding.call(f.Type, f.Pointer, "&v."+f.Name)
}

func encodeField(f *model.Field) *jen.Statement {
	name, field, mark := strconv.Quote(f.Wire), "v."+f.Name, "v.marks."+f.Name
	if f.Hidden {
		return call("e.tag", name, mark, strconv.Quote(f.Consts[0]))
	}
	unset := jen.Id("optional")
	if f.Required() {
		unset = quoted(f.Unset)
	}
	wanted := jen.Id("e.member").Call(jen.Id(name), jen.Id(isSet(f)), jen.Id(mark), unset)
	switch kind := f.Type.Kind; {
	case f.Pointer:
	case kind == model.Struct:
		wanted = call("structMember", "e", name, "&"+field, mark)
	case kind == model.Raw:
		wanted = jen.Id("e.rawMember").Call(jen.Id(name), jen.Id(field), jen.Id(mark), unset)
	case kind == model.Union:
		wanted = jen.Id("e.unionMember").Call(jen.Id(name), jen.Id(field), jen.Id(mark), unset)
	}
	if !f.Pointer {
		field = "&" + field
	}
	return jen.If(wanted).Block(encoding.call(f.Type, false, field))
}

// isSet returns the condition under which a field holds a value.
func isSet(f *model.Field) string {
	field := "v." + f.Name
	switch kind := f.Type.Kind; {
	case f.Pointer:
	case kind == model.String:
		return field + ` != ""`
	case kind == model.Bool:
		return field
	case kind == model.Int || kind == model.Int64 || kind == model.Float:
		return field + " != 0"
	}
	return field + " != nil"
}
