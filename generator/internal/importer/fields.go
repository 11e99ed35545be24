package importer

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// takes says which values a field takes, where its Go type leaves something out.
type takes struct {
	// Type has the field's constants as an enum, and no enum where any string will do.
	*model.Type
	null bool
	// rules has that of each schema that declares the field.
	rules []*model.Rule
}

// fieldsOf returns what each field of an API's structs takes, from the rules of their schemas.
func fieldsOf(vendor *model.API) map[*model.Field]takes {
	fields := map[*model.Field]takes{}
	for _, t := range vendor.Types {
		for _, f := range t.Fields {
			fields[f] = takes{Type: withConstants(f)}
		}
		for _, name := range t.Rules {
			for _, m := range vendor.Rules[name].Members {
				f := t.Field(m.Name)
				if f == nil || m.Rule == nil {
					continue
				}
				rule := follow(vendor, m.Rule)
				fields[f] = takes{
					Type:  opened(vendor, fields[f].Type, rule),
					null:  fields[f].null || m.Rule.Nullable || rule.Nullable,
					rules: append(fields[f].rules, rule),
				}
			}
		}
	}
	return fields
}

func withConstants(f *model.Field) *model.Type {
	if f.Consts == nil || f.Type.Values != nil {
		return f.Type
	}
	t := &model.Type{Kind: model.String}
	for _, value := range f.Consts {
		t.Values = append(t.Values, model.Value{Wire: value})
	}
	return t
}

func follow(vendor *model.API, rule *model.Rule) *model.Rule {
	if named := vendor.Rules[rule.Ref]; named != nil {
		return named
	}
	return rule
}

var plainString = &model.Type{Kind: model.String}

// opened returns t, or its like with a plain string in place of an enum whose values the rule
// gives only as examples. Otherwise audit would report each other string.
func opened(vendor *model.API, t *model.Type, rule *model.Rule) *model.Type {
	isAnyString := func(r *model.Rule) bool {
		r = follow(vendor, r)
		return r.Kind == "string" && r.Enum == nil
	}
	switch {
	case t.Values != nil && (isAnyString(rule) || slices.ContainsFunc(rule.AnyOf, isAnyString)):
		return plainString
	case t.Elem != nil && t.Elem.Values != nil && rule.Elem != nil:
		container := *t
		container.Elem = opened(vendor, t.Elem, follow(vendor, rule.Elem))
		return &container
	}
	return t
}
