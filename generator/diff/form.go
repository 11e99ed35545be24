package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// choice is a rule with its references and nested alternatives spelt out.
type choice struct {
	// name is that of the schema that holds the alternatives, or "".
	name     string
	forms    []form
	tag      string // the member that tells objects apart, or ""
	nullable bool
	open     bool // any value will do
}

// form is one alternative: a rule with no reference and no alternatives.
type form struct {
	rule *model.Rule
	name string // of its schema, or ""
}

// flatten returns the choice of r, which may be nil for any value.
func flatten(api *model.API, r *model.Rule) choice {
	var c choice
	seen := map[*model.Rule]bool{}
	var add func(r *model.Rule, name string)
	add = func(r *model.Rule, name string) {
		if r == nil {
			c.open = true
			return
		}
		if seen[r] {
			return
		}
		seen[r] = true
		c.nullable = c.nullable || r.Nullable || r.Kind == "null"
		c.tag = cmp.Or(c.tag, r.Tag)
		switch {
		case r.Ref != "":
			add(api.Rules[r.Ref], r.Ref)
		case len(r.AnyOf)+len(r.Variants) > 0:
			if len(c.forms) == 0 {
				c.name = cmp.Or(c.name, name)
			}
			for _, v := range variants(api, r) {
				add(api.Rules[v.Ref], v.Ref)
			}
			for _, option := range r.AnyOf {
				add(option, "")
			}
		case r.Kind == "" && len(r.Enum)+len(r.Members) == 0:
			c.open = true
		case r.Kind != "null":
			c.add(form{r, name})
		}
	}
	add(r, "")
	return c
}

// variants returns a union's own variants, and the extensions of its family.
func variants(api *model.API, r *model.Rule) []model.RuleVariant {
	all := slices.Clone(r.Variants)
	if family := api.Rules[r.Family]; family != nil {
		for _, v := range family.Variants {
			if v.Extension {
				all = append(all, v)
			}
		}
	}
	return all
}

// add appends a form. Scalars that differ only in their values become one, as a
// list of constants and an enum are two spellings of the same thing.
func (c *choice) add(f form) {
	r := f.rule
	if r.Kind == "object" || r.Kind == "array" || r.Members != nil {
		c.forms = append(c.forms, f)
		return
	}
	i := slices.IndexFunc(c.forms, func(other form) bool {
		o := other.rule
		return o.Kind == r.Kind && slices.Equal(o.Patterns, r.Patterns) && slices.Equal(o.Limits, r.Limits)
	})
	if i < 0 {
		c.forms = append(c.forms, f)
		return
	}
	joined := *c.forms[i].rule
	if len(joined.Enum) > 0 && len(r.Enum) > 0 {
		joined.Enum = slices.Compact(slices.Sorted(slices.Values(slices.Concat(joined.Enum, r.Enum))))
	} else {
		joined.Enum = nil // one of them allows any value
	}
	c.forms[i] = form{rule: &joined}
}

// kind returns the form's JSON type, in which an integer is a number.
func (f form) kind() string {
	if f.rule.Kind == "integer" {
		return "number"
	}
	return f.rule.Kind
}

// tags returns the values that the form allows in the given member.
func (f form) tags(api *model.API, tag string) (values []string) {
	for _, m := range f.rule.Members {
		if m.Name == tag {
			for _, inner := range flatten(api, m.Rule).forms {
				values = append(values, inner.rule.Enum...)
			}
		}
	}
	return values
}

// keys returns what a form must share with another to be the same alternative.
func (f form) keys(api *model.API, tag string) []string {
	keys := f.tags(api, tag)
	for i, value := range keys {
		keys[i] = f.kind() + " " + value
	}
	if len(keys) == 0 {
		return []string{f.kind()}
	}
	return keys
}

// label names a form in a message.
func (f form) label(api *model.API, tag string) string {
	label := cmp.Or(f.rule.Kind, "value")
	if values := f.tags(api, tag); len(values) > 0 {
		label = "variant " + quote(values...)
	}
	if f.name != "" {
		label += " " + f.name
	}
	return label
}

// traits lists what a form demands near its top, to tell which of several
// alternatives it is most like.
func (f form) traits(api *model.API, prefix string, depth int) []string {
	r := f.rule
	traits := []string{fmt.Sprint(prefix, r.Kind), fmt.Sprint(prefix, r.Enum), fmt.Sprint(prefix, r.Limits, r.Patterns)}
	if depth == 0 {
		return traits
	}
	for _, m := range append([]model.Member{{Name: "[]", Rule: r.Elem}}, r.Members...) {
		c := flatten(api, m.Rule)
		traits = append(traits, fmt.Sprint(prefix, m.Name, m.Required, c.nullable))
		for _, inner := range c.forms {
			traits = append(traits, inner.traits(api, prefix+m.Name+".", depth-1)...)
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

func quote(values ...string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return strings.Join(quoted, ", ")
}
