package resolve

import (
	"cmp"
	"slices"
)

// either returns the choice among options, which s lists.
func (r *resolver) either(s *schema, options []*schema) *choice {
	c := &choice{}
	var offers []*choice
	broken := false
	for _, option := range options {
		o := r.flatten(option)
		if c.null = c.null || o.null; len(o.leaves) == 1 && o.leaves[0].kind == kindAny && o.leaves[0].isBroken() {
			broken = true // and left out, so that the faults of the others still show
		} else if len(o.leaves) > 0 {
			offers = append(offers, o)
		}
	}
	switch {
	case offers == nil && broken:
		s.broken = true
		return anyChoice(s)
	case offers == nil:
		return c
	}
	c.leaves, c.union, c.twins = offers[0].leaves, offers[0].union, offers[0].twins
	if len(offers) == 1 {
		return c
	}
	var all []*leaf
	for _, o := range offers {
		if !r.spend(s, len(o.leaves)) {
			return anyChoice(s)
		}
		all = append(all, o.leaves...)
	}
	if all = distinct(all); len(all) > len(c.leaves) {
		c.leaves, c.union, c.twins = all, s, nil
	}
	return c
}

// isFree reports whether c allows any value, null aside.
func (c *choice) isFree() bool {
	return len(c.leaves) == 1 && c.leaves[0].kind == kindAny && c.leaves[0].atoms == nil
}

func sameLeaves(a, b *choice) bool {
	return len(a.leaves) == len(b.leaves) && (len(a.leaves) == 0 || &a.leaves[0] == &b.leaves[0] || slices.Equal(a.leaves, b.leaves))
}

// both returns the choice that satisfies a and b, which s combines.
func (r *resolver) both(s *schema, a, b *choice) *choice {
	c := &choice{null: a.null && b.null, twins: appendNew(slices.Clip(a.twins), b.twins...)}
	// A reference shares the leaves of its target, so it costs the same whatever their number.
	switch {
	case sameLeaves(a, b) || b.isFree() && len(a.leaves) > 1:
		c.leaves, c.union = a.leaves, cmp.Or(a.union, b.union)
		return c
	case a.isFree() && len(b.leaves) > 1:
		c.leaves, c.union = b.leaves, b.union
		return c
	case !r.spend(s, max(len(a.leaves), len(b.leaves), 1)-1):
		return anyChoice(s)
	}
	if len(a.leaves) > 1 && len(b.leaves) > 1 && len(a.leaves)*len(b.leaves) > maxCombinations {
		r.diags.Warnf(s.pos, "these unions combine in more than %d ways, so the value stays raw JSON; simplify them in an overlay", maxCombinations)
		s.opaque = true
		return anyChoice(s)
	}
	seen := map[*leaf]bool{}
	for _, x := range a.leaves {
		for _, y := range b.leaves {
			l := intersect(s, x, y)
			if l == nil || seen[l] || len(a.leaves)+len(b.leaves) > 2 && exclusive(x, y) {
				continue
			}
			if seen[l] = true; l != x && l != y && !r.spend(s, len(l.atoms)) {
				return anyChoice(s)
			}
			if l != x && l != y {
				l.options = slices.Concat(x.within(s, a), y.within(s, b))
			}
			c.leaves = append(c.leaves, l)
		}
	}
	switch {
	case sameLeaves(c, a):
		c.union = a.union
	case sameLeaves(c, b):
		c.union = b.union
	case len(c.leaves) > 1:
		c.union = s
	case len(c.leaves) == 0 && !c.null && len(a.leaves) > 0 && len(b.leaves) > 0:
		r.diags.Warnf(s.pos, "no value satisfies every part of this schema, so it stays raw JSON; make the parts agree on a type")
		s.opaque = true
		return anyChoice(s)
	}
	return c
}

// intersect returns the leaf that satisfies x and y, or nil. It is x or y
// itself where the other adds nothing, so that a wrapper keeps the Go type.
func intersect(s *schema, x, y *leaf) *leaf {
	k := x.kind & y.kind
	if x.kind|y.kind == kindNumeric {
		k = kindInteger
	}
	if k == 0 {
		return nil
	}
	var atoms []*schema
	seen := map[*schema]bool{}
	for _, atom := range slices.Concat(x.atoms, y.atoms) {
		if atom.constrains(k) && !seen[atom] {
			atoms, seen[atom] = append(atoms, atom), true
		}
	}
	for _, l := range []*leaf{x, y} {
		if l.kind == k && len(l.atoms) == len(atoms) && (k != kindAny || l == y || !y.home.broken && !y.home.opaque) {
			return l
		}
	}
	l := &leaf{kind: k, atoms: atoms, home: s}
	if x.isEnum() && !y.hasEnum() {
		l.narrows = x
	} else if y.isEnum() && !x.hasEnum() {
		l.narrows = y
	}
	return l
}

// within returns the alternatives that l stands for once s has combined it with more.
func (l *leaf) within(s *schema, c *choice) []*leaf {
	switch {
	case l.home == s && l.options != nil:
		return l.options
	case len(c.leaves) > 1:
		return []*leaf{l}
	}
	return nil
}

// exclusive reports whether no object satisfies x and y, as they give a
// member different constants.
func exclusive(x, y *leaf) bool {
	constants := map[string]string{}
	for name, value := range x.plainConstants {
		constants[name] = value
	}
	for name, value := range y.plainConstants {
		if other, ok := constants[name]; ok && other != value {
			return true
		}
	}
	return false
}

// plainConstants yields the members of l that state one value in place. It
// flattens nothing, so it is safe while l itself is being flattened.
func (l *leaf) plainConstants(yield func(name, value string) bool) {
	for _, atom := range l.atoms {
		for _, p := range atom.properties {
			if len(p.schema.enum) == 1 && !yield(p.name, p.schema.enum[0].text) {
				return
			}
		}
	}
}
