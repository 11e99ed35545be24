package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// A ruleKey is what a named rule stands for: a leaf or a union.
type ruleKey struct {
	leaf  *leaf
	union *schema
}

// namedRule returns the name of the rule for key, and has it built if it is new.
func (r *resolver) namedRule(key ruleKey, name string, build func() *model.Rule) string {
	if known, ok := r.ruleNames[key]; ok {
		return known
	}
	for r.rules[name] != nil {
		name += "'"
	}
	rule := &model.Rule{}
	r.ruleNames[key], r.rules[name] = name, rule
	*rule = *build()
	return name
}

// ruleOf returns what Validate demands of a value of s.
func (r *resolver) ruleOf(s *schema) *model.Rule {
	c := r.flatten(s)
	rule := &model.Rule{Kind: kindNull.String()}
	switch {
	case c.union != nil:
		rule = &model.Rule{Ref: r.unionRule(c.union)}
	case s.host != nil && s.host.current().family != nil: // extensions are valid here too
		rule = r.choiceRule(s.host.current(), c.leaves)
		rule.Family = r.unionRule(s.host.current().family)
	case c.isUntyped():
		for _, atom := range c.leaves[0].atoms {
			r.diags.Warnf(atom.pos,
				"this schema has no type, so Validate will not check its constraints; give it one if it should")
		}
		return &model.Rule{}
	case len(c.leaves) == 1:
		rule = r.leafRule(c.leaves[0])
	}
	rule.Nullable = c.null
	return rule
}

func (r *resolver) leafRule(l *leaf) *model.Rule {
	if l.isStruct() {
		return &model.Rule{Ref: r.structRule(l)}
	}
	// Only a name can stop a container of containers from unfolding for ever.
	isContainer := func(e *leaf) bool { return !e.isStruct() && r.elementOf(e) != nil }
	if s := r.elementOf(l); s != nil && r.flatten(s).union == nil && slices.ContainsFunc(r.flatten(s).leaves, isContainer) {
		return &model.Rule{Ref: r.namedRule(ruleKey{leaf: l}, l.home.path(), func() *model.Rule { return r.constraints(l) })}
	}
	return r.constraints(l)
}

// constraints returns the rule of l, apart from its properties.
func (r *resolver) constraints(l *leaf) *model.Rule {
	rule := &model.Rule{Kind: l.kind.String()}
	if l.kind == kindAny {
		return rule
	}
	for _, v := range l.enum() {
		rule.Enum = append(rule.Enum, v.text)
	}
	if l.isEnum() {
		rule.Enum = distinct(append(rule.Enum, r.classOf(l).addedValues()...))
	}
	for _, atom := range l.atoms {
		if atom.pattern != "" && l.kind == kindString {
			rule.Patterns = appendNew(rule.Patterns, atom.pattern)
		}
		for _, limit := range atom.limits {
			if limitKinds[limit.Keyword]&l.kind != 0 {
				rule.Limits = appendNew(rule.Limits, limit)
			}
		}
	}
	slices.Sort(rule.Enum)
	slices.Sort(rule.Patterns)
	slices.SortFunc(rule.Limits, func(a, b model.Limit) int {
		return cmp.Or(cmp.Compare(a.Keyword, b.Keyword), cmp.Compare(a.Value, b.Value))
	})
	if s := r.elementOf(l); s != nil {
		rule.Elem = r.ruleOf(s)
	}
	if l.kind == kindObject && !l.isStruct() {
		each := cmp.Or(rule.Elem, &model.Rule{})
		for _, atom := range l.atoms {
			for _, name := range slices.Sorted(slices.Values(atom.required)) {
				rule.Members = append(rule.Members, model.Member{Name: name, Required: true, Rule: each})
			}
		}
	}
	return rule
}

// structRule returns the name of the rule of a struct.
func (r *resolver) structRule(l *leaf) string {
	name := l.home.path()
	if l.options != nil || l.home.step == toOption && r.isVariant(l.home) {
		name = r.nameOfLeaf(l).name // its path is its union's
	}
	return r.namedRule(ruleKey{leaf: l}, name, func() *model.Rule {
		rule := r.constraints(l)
		// A member of a twin has a field too, so a wrong type there is a fault.
		twins := slices.Clone(r.classOf(l).leaves)
		if !r.spend(l.home, len(twins)) {
			return rule
		}
		slices.SortFunc(twins, func(a, b *leaf) int { return cmp.Compare(a.home.path(), b.home.path()) })
		own := len(r.propertiesOf(l))
		for _, s := range r.slotsOf(slices.Insert(twins, 0, l)) {
			rule.Members = append(rule.Members, model.Member{
				Name: s.name, Required: l.requires(s.name), Rule: r.ruleOf(s.schemas[0]), Borrowed: len(rule.Members) >= own,
			})
		}
		undeclared := maps.Clone(l.required)
		for _, m := range rule.Members {
			delete(undeclared, m.Name)
		}
		for _, name := range slices.Sorted(maps.Keys(undeclared)) {
			rule.Members = append(rule.Members, model.Member{Name: name, Required: true, Rule: &model.Rule{}})
		}
		return rule
	})
}

// unionRule returns the name of the rule of a union.
func (r *resolver) unionRule(union *schema) string {
	return r.namedRule(ruleKey{union: union}, union.path(), func() *model.Rule {
		g := r.groupOf(union)
		rule := r.choiceRule(g, r.flatten(union).leaves)
		if g.family != nil && g.family != union {
			rule.Family = r.unionRule(g.family)
		}
		return rule
	})
}

// choiceRule returns the rule that allows leaves, which are some of those of g.
func (r *resolver) choiceRule(g *group, leaves []*leaf) *model.Rule {
	key := r.tagKey(g)
	rule := &model.Rule{}
	for _, l := range leaves {
		var tags []string
		if l.isStruct() {
			tags = r.tagsOf(l, key)
		}
		for _, tag := range tags {
			rule.Variants = append(rule.Variants, model.RuleVariant{Tag: tag, Ref: r.structRule(l), Extension: l.isExtension()})
		}
		if tags == nil {
			rule.AnyOf = append(rule.AnyOf, r.leafRule(l))
		}
	}
	slices.SortFunc(rule.Variants, func(a, b model.RuleVariant) int {
		return cmp.Or(cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Ref, b.Ref))
	})
	slices.SortStableFunc(rule.AnyOf, func(a, b *model.Rule) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Ref, b.Ref))
	})
	if rule.Variants != nil {
		rule.Tag = key
	}
	return rule
}
