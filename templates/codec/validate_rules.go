package codec

import (
	"maps"
	"slices"
	"sync"
)

// A ruleSet holds what each schema demands. Rules follow the schemas, not the
// merged Go types, so a value is held to those of the direction it travels in.
type ruleSet map[string]*rule

// A rule is what one schema demands of a JSON value.
type rule struct {
	ref      string // the rule that stands in for this one
	kind     string // the JSON Schema type, or "" for any
	nullable bool

	enum     []string
	patterns []string
	limits   []limit
	members  []memberRule
	elem     *rule // for elements, or for the members that members lacks

	anyOf    []*rule
	tag      string // the member that selects among variants
	variants []variant
	family   string // the extensible union whose extensions are valid here

	*linkedRule
}

type memberRule struct {
	name     string
	required bool
	rule     *rule
}

type variant struct {
	tag, ref  string
	extension bool
}

// A limit is a numeric constraint, by its JSON Schema keyword.
type limit struct {
	keyword string
	value   float64
}

// A linkedRule is what a check would otherwise look up or work out for each value.
type linkedRule struct {
	target    *rule    // for ref
	types     jsonType // that the rule admits, apart from null by nullable
	matchers  []matcher
	constants []memberRule // the members that have one value, such as a tag or a role

	// byTag has the rules for each tag. They are nil for a tag of the family that is not allowed here.
	byTag    map[string][]*rule
	untagged []*rule // the variants that may go without a tag
}

// linking guards the generated ruleSet, which is linked when it is first needed.
var linking sync.Once

func (rs ruleSet) linkAll() {
	for _, r := range rs {
		rs.link(r)
	}
}

// link fills in the linkedRule of r, and of the rules that it leads to.
func (rs ruleSet) link(r *rule) {
	if r == nil || r.linkedRule != nil {
		return
	}
	r.linkedRule = &linkedRule{types: rs.typesOf(r)}
	if r.ref != "" {
		r.target = rs[r.ref]
	}
	for _, pattern := range r.patterns {
		r.matchers = append(r.matchers, newMatcher(pattern))
	}
	rs.link(r.elem)
	for _, option := range r.anyOf {
		rs.link(option)
	}
	for _, m := range r.members {
		rs.link(m.rule)
		if len(m.rule.enum) == 1 {
			r.constants = append(r.constants, m)
		}
	}
	if r.variants != nil {
		rs.linkVariants(r)
	}
}

func (rs ruleSet) linkVariants(r *rule) {
	r.byTag = map[string][]*rule{}
	requiresTag := func(m memberRule) bool { return m.required && m.name == r.tag }
	for _, v := range r.variants {
		option := rs[v.ref]
		r.byTag[v.tag] = append(r.byTag[v.tag], option)
		if !v.extension && !slices.ContainsFunc(option.members, requiresTag) {
			r.untagged = append(r.untagged, option)
		}
	}
	if r.family == "" {
		return
	}
	// Of the family's other variants, extensions are allowed here too.
	own := maps.Clone(r.byTag)
	for _, v := range rs[r.family].variants {
		options, seen := r.byTag[v.tag]
		barred := seen && options == nil
		switch {
		case own[v.tag] != nil || barred:
		case v.extension:
			r.byTag[v.tag] = append(options, rs[v.ref])
		default:
			r.byTag[v.tag] = nil
		}
	}
}

// typesOf returns the JSON types that r admits.
func (rs ruleSet) typesOf(r *rule) jsonType {
	var types jsonType
	switch {
	case r.ref != "":
		return rs.typesOf(rs[r.ref])
	case r.variants != nil:
		types = jsonObject
	case r.anyOf != nil:
	case r.kind == "":
		return anyJSON
	default:
		return 1 << slices.Index(jsonTypeNames[:], r.kind)
	}
	for _, option := range r.anyOf {
		types |= rs.typesOf(option)
	}
	return types
}
