package types

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

// declareFallbacks writes the fields that take the misfits of f.
func declareFallbacks(g *jen.Group, f *model.Field) {
	for _, fallback := range f.Fallbacks {
		role := fallback.Name + " holds " + strconv.Quote(f.Wire) + " where it does not fit " + f.Name + ". " +
			"It is sent if that field is not set."
		g.Add(doc(fallback.Name, role, fallback.Doc, deprecation(fallback.Deprecated))).
			Id(fallback.Name).Add(fieldType(fallback)).Id("`json:\"-\"`")
	}
}

// decodeFallbacks returns the statements that offer a misfit of f to each of its fallbacks.
func decodeFallbacks(f *model.Field) jen.Code {
	if f.Fallbacks == nil {
		return jen.Null()
	}
	code := jen.Id("rejected := v.marks." + f.Name + " == absent")
	for _, fallback := range f.Fallbacks {
		decode := decoding.value(fallback.Type, fallback.Pointer, false)
		code.Line().Id("v.marks."+fallback.Name+" = decodeFallback").Call(jen.Id("d, &v."+fallback.Name+", &rejected"), decode)
	}
	return code
}

// walkMember returns the statements that walk the field for a member, and its fallbacks.
func walkMember(f *model.Field) jen.Code {
	walk := func(field *model.Field) *jen.Statement {
		if field.ReadOnly && !field.Hidden {
			return jen.Id("w.serverOnly(v.Extra)").Line().Add(walkField(field))
		}
		return walkField(field)
	}
	if f.Fallbacks == nil {
		return walk(f)
	}
	holds := []jen.Code{holdsValue(f)}
	for _, fallback := range f.Fallbacks {
		holds = append(holds, jen.Id(isSet(fallback)+" || v.marks."+fallback.Name+" != plain"))
	}
	return jen.BlockFunc(func(g *jen.Group) {
		g.Id("holder := firstHolder").Call(holds...)
		for i, field := range f.WithFallbacks() {
			g.If(jen.Id("w.visits(holder == " + strconv.Itoa(i) + ")")).Block(walk(field))
		}
	})
}

// holdsValue returns the condition under which a member's own field beats its fallbacks.
func holdsValue(f *model.Field) jen.Code {
	if f.Type.Kind == model.Struct && !f.Pointer {
		return jen.Op("!").Qual("reflect", "ValueOf").Call(jen.Id("v." + f.Name)).Dot("IsZero").Call()
	}
	return jen.Id(isSet(f))
}
