package types

import (
	"slices"
	"strconv"
	"strings"

	"encoding/json/jsontext"
	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

var codecSuffixes = map[model.Kind]string{
	model.Raw: "Raw", model.String: "String", model.Int: "Int", model.Int64: "Int", model.Float: "Float",
	model.Uint64: "Uint", model.Bool: "Bool", model.List: "List", model.Map: "Map", model.Struct: "Struct", model.Union: "Union",
}

// A direction is the prefix of the runtime's functions for it. Walking is how a
// value is encoded, validated, copied and edited.
type direction string

const (
	decoding direction = "decode"
	walking  direction = "walk"
)

// function names the runtime's function for a t, or for a pointer to one.
func (dir direction) function(t *model.Type, pointer bool) string {
	switch {
	case pointer && t.Kind == model.Struct && dir == walking:
		return "walkStructPointer"
	case pointer:
		return string(dir) + "Pointer"
	case t.Kind == model.Union && dir == decoding:
		return "decode" + t.Stem
	}
	return string(dir) + codecSuffixes[t.Kind]
}

// inner returns the function value that the function for t takes, or nil.
func (dir direction) inner(t *model.Type, pointer bool) *jen.Statement {
	switch {
	case pointer && t.Kind == model.Struct && dir == walking:
		return nil
	case pointer:
		return dir.value(t, false, false)
	case t.Elem != nil:
		return dir.value(t.Elem, t.ElemPointer(), t.Sparse)
	}
	return nil
}

// call returns the call that codes the t at address, or the pointer to one.
func (dir direction) call(t *model.Type, pointer bool, address string) *jen.Statement {
	coder := string(dir[:1])
	if inner := dir.inner(t, pointer); inner != nil {
		return jen.Id(dir.function(t, pointer)).Call(jen.Id(coder+", "+address), inner)
	}
	return call(dir.function(t, pointer), coder, address)
}

// value returns a function value that codes a t, or a pointer to one.
func (dir direction) value(t *model.Type, pointer, nullable bool) *jen.Statement {
	nullable = nullable && dir == decoding
	if !nullable && !pointer && t.Elem == nil {
		return jen.Id(dir.function(t, false))
	}
	body, p := dir.call(t, pointer, "p"), jen.Id("p").Op("*").Add(maybePointer(t, pointer))
	if dir == walking {
		return jen.Func().Params(jen.Id("w *walker"), p).Add(oneLine(body))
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
		jsonMethods(f, t, unmarshal(t))
		add(f, method(t.Name, "walk(w *walker)").Block(walking.call(t, false, "&v"), call("keepForm", "w", "v")))
	}
	em.variantMethods(f, t)
}

// add writes a declaration and a blank line.
func add(f *jen.File, declaration *jen.Statement) {
	f.Add(declaration).Line()
}

func jsonMethods(f *jen.File, t *model.Type, unmarshal jen.Code) {
	f.Comment("MarshalJSON returns the JSON of v.")
	add(f, method(t.Name, "MarshalJSON() ([]byte, error)").Block(
		jen.Id("w := encoder()"),
		call("v.walk", "w"),
		jen.Return(call("w.json", strconv.Quote(t.Name))),
	))
	f.Comment("UnmarshalJSON replaces v with the value in data.")
	add(f, method("*"+t.Name, "UnmarshalJSON(data []byte) error").Add(oneLine(jen.Return(unmarshal))))
}

func unmarshal(t *model.Type) *jen.Statement {
	return jen.Id("unmarshal").Call(jen.Id("data, v"), quoted(t.Name), decoding.value(t, false, false))
}

func marksName(t *model.Type) string { return "marksOf" + t.Name }

func (em *emitter) structCodec(f *jen.File, t *model.Type) {
	var names []string
	for _, field := range t.AllFields() {
		names = append(names, field.Name)
	}
	marks := jen.Null()
	if names != nil {
		marks = jen.Id(strings.Join(names, ", ") + " mark")
	}
	add(f, jen.Type().Id(marksName(t)).Id("struct").Add(oneLine(marks)))
	jsonMethods(f, t, call("unmarshalObject", "data", "v", strconv.Quote(t.Name)))
	if em.bodies[t] {
		body := jen.Return(call("appendJSON", "buf", "v", strconv.Quote(t.Name)))
		add(f, method("*"+t.Name, "appendJSON(buf []byte) ([]byte, error)").Block(body))
	}
	memberMethods(f, t)
	decodeMethods(f, t)
	em.walkMethod(f, t)
}

// memberMethods writes the exported methods that every struct has beside those for JSON.
func memberMethods(f *jen.File, t *model.Type) {
	receiver := "*" + t.Name
	f.Comment("Has reports whether the JSON of v has the member name, and not as null.")
	add(f, method(receiver, "Has(name string) bool").Add(oneLine(jen.Return(call("has", "v", "name")))))

	if !slices.ContainsFunc(t.Fields, func(field *model.Field) bool { return field.Name == "Clear" && !field.Hidden }) {
		f.Comment("Clear makes the member name absent from the JSON of v.")
		add(f, method(receiver, "Clear(name string)").Add(oneLine(call("clearMember", "v", "name"))))
	}

	args := []string{"v"}
	for _, name := range t.Rules {
		args = append(args, strconv.Quote(name))
	}
	f.Comment("Validate returns a [*ValidationError] if v breaks its schema.")
	add(f, method(receiver, "Validate() error").Add(oneLine(jen.Return(call("rules.validate", args...)))))
}

func decodeMethods(f *jen.File, t *model.Type) {
	var absent []jen.Code
	for _, field := range t.Fields {
		if field.Required() {
			absent = append(absent, jen.Id(field.Name+": absent"))
		}
	}
	add(f, method("*"+t.Name, "reset() *Extra").Block(
		jen.Id("v.marks =").Id(marksName(t)).Values(absent...),
		jen.Return(jen.Id("&v.Extra")),
	))
	add(f, method("*"+t.Name, "decodeMember(d *decoder, name []byte) bool").Block(
		jen.Switch(jen.Id("string(name)")).BlockFunc(func(g *jen.Group) {
			for _, field := range t.Fields {
				decode := jen.Id("v.marks." + field.Name + " =").Add(decodeField(field))
				g.Case(quoted(field.Wire)).Block(checkName(field), decode, decodeFallbacks(field))
			}
			g.Default().Block(jen.Return(jen.False()))
		}),
		jen.Return(jen.True()),
	))
}

func (em *emitter) walkMethod(f *jen.File, t *model.Type) {
	add(f, method("*"+t.Name, "walk(w *walker)").BlockFunc(func(g *jen.Group) {
		if em.unions[t] != nil {
			g.Add(ifNil)
		}
		g.Id("outer := w.begin(&v.Extra)")
		for _, field := range t.Fields {
			g.Add(walkMember(field))
		}
		g.Id("w.end(outer)")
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
		return call("decodeTag", "d", literal(jsonString(f.Consts[0])))
	}
	return decoding.call(f.Type, f.Pointer, "&v."+f.Name)
}

func walkField(f *model.Field) *jen.Statement {
	key, address, mark := literal(jsonString(f.Wire)+":"), "&v."+f.Name, "&v.marks."+f.Name
	unset := "optional"
	if f.Required() {
		unset = literal(f.Unset)
	}
	wanted := call("w.member", key, isSet(f), mark, unset)
	switch {
	case f.Hidden:
		return call("w.tag", key, mark, literal(jsonString(f.Consts[0])))
	case f.Pointer:
	case f.Type.Kind == model.String && f.Type.Name == "":
		return call("w.text", key, address, mark, unset)
	case f.Type.Kind == model.String:
		return call("w.text", key, "(*string)("+address+")", mark, unset)
	case f.Type.Kind == model.Struct:
		wanted = call("w.structMember", key, address, mark)
	}
	return jen.If(wanted).Block(walking.call(f.Type, f.Pointer, address))
}

// jsonString quotes s as the runtime would.
func jsonString(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // invalid UTF-8 becomes U+FFFD
	return string(quoted)
}

// literal returns the Go source of a string.
func literal(s string) string {
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

// isSet returns the condition under which a field holds a value.
func isSet(f *model.Field) string {
	field := "v." + f.Name
	switch kind := f.Type.Kind; {
	case f.Pointer:
	case kind == model.String:
		return field + ` != ""`
	case kind == model.Raw:
		return "len(" + field + ") > 0"
	case kind == model.Bool:
		return field
	case isNumber(f.Type):
		return field + " != 0"
	}
	return field + " != nil"
}
