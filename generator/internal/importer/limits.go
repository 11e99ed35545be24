package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/overlay"
)

// limits is what Validate checks of a value beyond its type.
type limits struct {
	bounds   []model.Limit
	patterns []string
}

// covers reports whether l has all of other's.
func (l limits) covers(other limits) bool {
	return containsAll(l.bounds, other.bounds) && containsAll(l.patterns, other.patterns)
}

func containsAll[T comparable](list, wanted []T) bool {
	return !slices.ContainsFunc(wanted, func(v T) bool { return !slices.Contains(list, v) })
}

// alternatives returns rules with each reference followed, and each union replaced by its options.
func alternatives(api *model.API, rules []*model.Rule) (all []*model.Rule) {
	for _, rule := range rules {
		if rule = follow(api, rule); rule.AnyOf != nil {
			all = append(all, alternatives(api, rule.AnyOf)...)
		} else {
			all = append(all, rule)
		}
	}
	return all
}

// elementRules returns those for the elements of the arrays or the maps among rules.
func elementRules(api *model.API, rules []*model.Rule, kind string) (elements []*model.Rule) {
	for _, rule := range alternatives(api, rules) {
		if rule.Kind == kind {
			elements = append(elements, cmp.Or(rule.Elem, &model.Rule{}))
		}
	}
	return elements
}

// allLimits returns those that any of options has.
func allLimits(options []*model.Rule) (all limits) {
	for _, option := range options {
		all.bounds, all.patterns = append(all.bounds, option.Limits...), append(all.patterns, option.Patterns...)
	}
	return all
}

// commonLimits returns those that all options of one JSON type have. With any other, one
// schema for all of them would refuse a value that the vendor allows.
func commonLimits(options []*model.Rule) (common limits) {
	jsonType := func(r *model.Rule) string { return strings.Replace(r.Kind, "integer", "number", 1) }
	for _, option := range options {
		allHave := func(l limits) bool {
			return !slices.ContainsFunc(options, func(other *model.Rule) bool {
				return jsonType(other) == jsonType(option) && !(limits{other.Limits, other.Patterns}).covers(l)
			})
		}
		for _, bound := range option.Limits {
			// A schema has room for each keyword once.
			taken := slices.ContainsFunc(common.bounds, func(b model.Limit) bool { return b.Keyword == bound.Keyword })
			if !taken && allHave(limits{bounds: []model.Limit{bound}}) {
				common.bounds = append(common.bounds, bound)
			}
		}
		if len(option.Patterns) > 0 && allHave(limits{patterns: option.Patterns[:1]}) {
			common.patterns = option.Patterns[:1]
		}
	}
	return common
}

// limit gives shape the common limits of the rules for the JSON types that it has.
func (d describer) limit(shape *overlay.Shape, rules []*model.Rule) {
	has := map[string]bool{
		"string": shape.String, "integer": shape.Integer || shape.Number, "number": shape.Integer || shape.Number,
		"array": shape.Items != nil, "object": shape.Values != nil,
	}
	options := slices.DeleteFunc(alternatives(d.vendor, rules), func(r *model.Rule) bool { return !has[r.Kind] })
	common := commonLimits(options)
	shape.Limits, shape.Pattern = common.bounds, cmp.Or(common.patterns...)
}

// maxListDepth is how far keepsLimits looks into lists, which may contain themselves.
const maxListDepth = 4

// keepsLimits reports whether shape, and its elements, have every limit that rules do.
func (d describer) keepsLimits(shape *overlay.Shape, rules []*model.Rule) bool {
	for depth := 0; shape != nil && depth < maxListDepth; depth++ {
		if !(limits{shape.Limits, []string{shape.Pattern}}).covers(allLimits(alternatives(d.vendor, rules))) {
			return false
		}
		if shape.Items != nil {
			shape, rules = shape.Items, elementRules(d.vendor, rules, "array")
		} else {
			shape, rules = shape.Values, elementRules(d.vendor, rules, "object")
		}
	}
	return true
}

// compareLimits notes if the vendor's field has a limit that own, a field of t, lacks.
func (im *importer) compareLimits(t *model.Type, own, theirs *model.Field) {
	ours := allLimits(alternatives(im.plan.API, im.ownFields[own].rules))
	if !ours.covers(allLimits(alternatives(im.vendor, im.fields[theirs].rules))) {
		im.otherLimits.add(key{t, own.Wire}, theirs)
	}
}

// warnOfLimits names those members, in one warning. An overlay that adds to the protocol
// does not change what it allows for other providers.
func (im *importer) warnOfLimits() {
	var names []string
	for _, k := range im.otherLimits.keys {
		names = append(names, k.in.Name+"."+k.name)
	}
	if names != nil {
		first := im.otherLimits.lists[im.otherLimits.keys[0]][0]
		im.plan.Warnings.Warnf(first.Pos, "Validate keeps our limits and patterns, and not the document's, for %s; "+
			"change them by hand if it should", strings.Join(names, ", "))
	}
}
