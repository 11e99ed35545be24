package types

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

// rules writes the table that Validate reads.
func rules(f *jen.File, all map[string]*model.Rule) {
	f.Comment("rules holds the constraints of each schema, under the document's name for it.")
	f.Var().Id("rules").Op("=").Id("ruleSet").CustomFunc(onePerLine, func(g *jen.Group) {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			g.Add(quoted(name)).Op(":").Add(rule(all[name]))
		}
	})
}

// rule returns the literal of r, without its type.
func rule(r *model.Rule) *jen.Statement {
	return jen.ValuesFunc(func(g *jen.Group) {
		for _, s := range [][2]string{{"ref", r.Ref}, {"kind", r.Kind}, {"tag", r.Tag}, {"family", r.Family}} {
			if s[1] != "" {
				g.Id(s[0] + ": " + strconv.Quote(s[1]))
			}
		}
		if r.Nullable {
			g.Id("nullable: true")
		}
		addStrings(g, "enum", r.Enum)
		addStrings(g, "patterns", r.Patterns)
		addList(g, "limits: []limit", inline, r.Limits, func(l model.Limit) jen.Code {
			value := strconv.FormatFloat(l.Value, 'f', -1, 64)
			if len(strings.TrimLeft(value, "-")) > 18 {
				value = strconv.FormatFloat(l.Value, 'g', -1, 64)
			}
			return jen.Values(quoted(l.Keyword), jen.Id(value))
		})
		if r.Elem != nil {
			g.Id("elem: &rule").Add(rule(r.Elem))
		}
		addList(g, "members: []memberRule", onePerLine, r.Members, func(m model.Member) jen.Code {
			return jen.Values(quoted(m.Name), jen.Id(strconv.FormatBool(m.Required)), jen.Id("&rule").Add(rule(m.Rule)))
		})
		addList(g, "anyOf: []*rule", onePerLine, r.AnyOf, func(option *model.Rule) jen.Code { return rule(option) })
		addList(g, "variants: []variant", onePerLine, r.Variants, func(v model.RuleVariant) jen.Code {
			return jen.Values(quoted(v.Tag), quoted(v.Ref), jen.Id(strconv.FormatBool(v.Extension)))
		})
	})
}

var inline = jen.Options{Open: "{", Close: "}", Separator: ","}

// addList adds a member of a literal whose value is a slice, unless that is empty.
func addList[T any](g *jen.Group, head string, layout jen.Options, list []T, element func(T) jen.Code) {
	if len(list) == 0 {
		return
	}
	g.Id(head).CustomFunc(layout, func(g *jen.Group) {
		for _, v := range list {
			g.Add(element(v))
		}
	})
}
