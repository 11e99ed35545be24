package codec

import "slices"

// A shape describes a variant by the names of its members.
type shape struct {
	make     func() value
	required []string
	optional []string
	// telling lists the required members that no other shape has.
	telling []string
}

// byShape returns the variant that members fit best, or nil. One fits if it has
// a telling member, or all that it requires. Where tags are the rule, the
// second is only trusted if no member is strange to it.
func (u *union) byShape(members []member) value {
	var best *shape
	bestScore := -1
	for i := range u.shapes {
		if score := u.shapes[i].score(members, u.key); score > bestScore {
			best, bestScore = &u.shapes[i], score
		}
	}
	if best == nil {
		return nil
	}
	return best.make()
}

// score says how well members fit s, in a union whose tag is key. It is -1 if they do not.
func (s *shape) score(members []member, key string) int {
	has := func(name string) bool {
		return slices.ContainsFunc(members, func(m member) bool { return string(m.name) == name })
	}
	lacks := func(name string) bool { return !has(name) }
	known := 0
	for _, m := range members {
		if name := string(m.name); name == key || slices.Contains(s.required, name) || slices.Contains(s.optional, name) {
			known++
		}
	}
	complete := !slices.ContainsFunc(s.required, lacks)
	trusted := complete && (key == "" || known == len(members))
	switch {
	case !trusted && !slices.ContainsFunc(s.telling, has):
		return -1
	case complete:
		return known + len(members) // which beats any shape that is incomplete
	}
	return known
}
