package codec

import "slices"

func (v *validation) checkUnion(r *rule, raw []byte) *ValidationError {
	if raw[0] != '{' || r.variants == nil {
		return v.checkAny(r.anyOf, raw, nil)
	}
	members := split(raw)
	tagJSON := find(members, r.tag)
	if tagJSON == nil || tagJSON[0] == 'n' {
		if options := append(v.rules.untagged(r, members), r.anyOf...); v.rules.admitsAny(options, raw) {
			return v.checkAny(options, raw, members)
		}
	}
	tag := valueOf(tagJSON, decodeString[string])
	if tag == "" {
		return invalid("is required, and names the kind of object").under(r.tag)
	}
	var options []*rule
	for _, known := range r.variants {
		if known.tag == tag {
			options = append(options, v.rules[known.ref])
		}
	}
	if options == nil && r.family != "" {
		for _, known := range v.rules[r.family].variants {
			if known.tag == tag && !known.extension {
				return invalid("is %q, which is not allowed here", tag).under(r.tag)
			} else if known.tag == tag {
				options = append(options, v.rules[known.ref])
			}
		}
	}
	return v.checkAny(options, raw, members) // an unknown tag has no rule to break
}

// untagged returns the variants of r that may go without a tag and, of those,
// declare the most of members.
func (rs ruleSet) untagged(r *rule, members []member) []*rule {
	var options []*rule
	most := 0
	for _, v := range r.variants {
		option, known := rs[v.ref], 0
		if v.extension || slices.ContainsFunc(option.members, func(m memberRule) bool { return m.required && m.name == r.tag }) {
			continue
		}
		for _, m := range option.members {
			if find(members, m.name) != nil {
				known++
			}
		}
		if known > most {
			options, most = nil, known
		}
		if known == most {
			options = append(options, option)
		}
	}
	return options
}

// checkAny returns nil if raw satisfies an option, or if none admits it. If not,
// it returns the fault under the option that raw was most likely meant for.
func (v *validation) checkAny(options []*rule, raw []byte, members []member) *ValidationError {
	if raw[0] == '{' && members == nil && len(options) > 0 {
		members = split(raw)
	}
	var best *ValidationError
	var constant string // that rules out some options, such as a role
	var values []string // that it has in those
	for _, option := range options {
		if !v.rules.admits(option, raw) {
			continue
		}
		if m := v.mismatch(option, members); m != nil {
			if constant == "" || constant == m.name {
				constant, values = m.name, append(values, m.rule.enum[0])
			}
			continue
		}
		err := v.try(option, raw, members)
		if err == nil {
			return nil
		}
		if best == nil || len(err.Path) > len(best.Path) {
			best = err
		}
	}
	if best == nil && values != nil {
		slices.Sort(values)
		return notOneOf(textOf(find(members, constant)), slices.Compact(values)).under(constant)
	}
	return best
}

// try is check for one of several options. They may share a member, and checking
// that anew for each would take time that doubles with every level.
func (v *validation) try(option *rule, raw []byte, members []member) *ValidationError {
	key := trial{option, &raw[0]}
	err, known := v.tried[key]
	if !known {
		err = v.check(option, raw, members)
		if err != nil && v.tried == nil {
			v.tried = map[trial]*ValidationError{}
		}
		if v.tried != nil {
			v.tried[key] = err
		}
	}
	return err
}

// mismatch returns a constant of r that has another value in members, or nil.
func (v *validation) mismatch(r *rule, members []member) *memberRule {
	if r.ref != "" {
		r = v.rules[r.ref]
	}
	for i, m := range r.members {
		if len(m.rule.enum) != 1 {
			continue
		}
		if raw := find(members, m.name); raw != nil && v.check(m.rule, raw, nil) != nil {
			return &r.members[i]
		}
	}
	return nil
}
