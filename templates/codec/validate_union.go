package codec

import (
	"cmp"
	"slices"
)

func (v *validation) checkUnion(r *rule, n *node) *ValidationError {
	if n.kind != jsonObject || r.variants == nil {
		return v.checkAny(r.anyOf, n)
	}
	n.read()
	tagNode := n.member(r.tag)
	if tagNode == nil || tagNode.kind == jsonNull {
		options := append(likeliest(make([]*rule, 0, 8), r.untagged, n), r.anyOf...)
		if slices.ContainsFunc(options, func(option *rule) bool { return option.admits(n) }) {
			return v.checkAny(options, n)
		}
	}
	if tagNode == nil || tagNode.kind != jsonString || tagNode.String() == "" {
		return invalid("is required, and names the kind of object").under(r.tag)
	}
	options, known := r.byTag[tagNode.text]
	if known && options == nil {
		return invalid("is %q, which is not allowed here", tagNode.text).under(r.tag)
	}
	return v.checkAny(options, n) // an unknown tag has no rule to break
}

// likeliest fills best with the options that declare the most members of n.
func likeliest(best, options []*rule, n *node) []*rule {
	most := 0
	for _, option := range options {
		declared := 0
		for _, m := range option.members {
			if n.member(m.name) != nil {
				declared++
			}
		}
		if declared > most {
			best, most = best[:0], declared
		}
		if declared == most {
			best = append(best, option)
		}
	}
	return best
}

// checkAny returns nil if n satisfies an option, or if none admits it. If not,
// it returns the fault under the option that n was most likely meant for.
func (v *validation) checkAny(options []*rule, n *node) *ValidationError {
	var best *ValidationError
	for _, option := range options {
		if !option.admits(n) || option.mismatch(n) != nil {
			continue
		}
		err := v.try(option, n)
		if err == nil {
			return nil
		}
		if best == nil || len(err.Path) > len(best.Path) {
			best = err
		}
	}
	if best == nil {
		return wrongConstant(options, n)
	}
	return best
}

// try is check for one of several options. They may share a member, and checking
// that anew for each would take time that doubles with every level.
func (v *validation) try(option *rule, n *node) *ValidationError {
	key := trial{option, n}
	if v.tried != nil {
		if err, known := v.tried[key]; known {
			return err
		}
	}
	err := v.check(option, n)
	if err != nil && v.tried == nil {
		v.tried = map[trial]*ValidationError{}
	}
	if v.tried != nil {
		v.tried[key] = err
	}
	return err
}

// mismatch returns a constant of r, such as a role, that has another value in n, or nil.
func (r *rule) mismatch(n *node) *memberRule {
	if r.target != nil {
		r = r.target
	}
	for i := range r.constants {
		constant := &r.constants[i]
		n.read()
		value := n.member(constant.name)
		if value == nil || value.kind == jsonNull && constant.rule.nullable {
			continue
		}
		if !constant.rule.admits(value) || value.String() != constant.rule.enum[0] {
			return constant
		}
	}
	return nil
}

// wrongConstant returns the fault of an n that no option is meant for: it names the
// constant that rules out the first of them, with the values that would do.
func wrongConstant(options []*rule, n *node) *ValidationError {
	var first *memberRule
	var values []string
	for _, option := range options {
		if !option.admits(n) {
			continue
		}
		if m := option.mismatch(n); first == nil || m.name == first.name {
			first, values = cmp.Or(first, m), append(values, m.rule.enum[0])
		}
	}
	if first == nil {
		return nil
	}
	value := n.member(first.name)
	if !first.rule.admits(value) {
		return first.rule.wrongType(value).under(first.name)
	}
	slices.Sort(values)
	return notOneOf(value.String(), slices.Compact(values)).under(first.name)
}
