package resolve

import (
	"cmp"
	"maps"
	"slices"
)

// either returns the choice among options, which s lists.
func (r *resolver) either(s *schema, options []*schema) *choice {
	c := &choice{}
	var offers []*choice
	anyBroken := false
	for _, option := range options {
		offer := r.flatten(option)
		c.null = c.null || offer.null
		switch {
		case offer.isUntyped() && offer.only().isBroken():
			anyBroken = true // and left out, so that the faults of the others still show
		case len(offer.leaves) > 0:
			offers = append(offers, offer)
		}
	}
	switch {
	case offers == nil && anyBroken:
		s.broken = true
		return anyChoice(s)
	case offers == nil:
		return c
	}
	// s only wraps its first option, unless the others have leaves to add.
	c.leaves, c.union, c.twins = offers[0].leaves, offers[0].union, offers[0].twins
	if len(offers) == 1 {
		return c
	}
	var all []*leaf
	for _, offer := range offers {
		if !r.spend(s, len(offer.leaves)) {
			return anyChoice(s)
		}
		all = append(all, offer.leaves...)
	}
	if all = distinct(all); len(all) > len(c.leaves) {
		c.leaves, c.union, c.twins = all, s, nil
	}
	return c
}

// isFree reports whether c allows any value, null aside.
func (c *choice) isFree() bool { return c.isUntyped() && c.only().atoms == nil }

func sameLeaves(a, b *choice) bool {
	if len(a.leaves) != len(b.leaves) {
		return false
	}
	// Choices often share one slice, which spares comparing the leaves of a wide union.
	return len(a.leaves) == 0 || &a.leaves[0] == &b.leaves[0] || slices.Equal(a.leaves, b.leaves)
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
	}
	var affordable bool
	if c.leaves, affordable = r.intersectAll(s, a, b); !affordable {
		return anyChoice(s)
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

// intersectAll returns a leaf for each pair from a and b that some value satisfies,
// unless that is past a limit.
func (r *resolver) intersectAll(s *schema, a, b *choice) (leaves []*leaf, affordable bool) {
	if !r.spend(s, max(len(a.leaves), len(b.leaves), 1)-1) {
		return nil, false
	}
	if len(a.leaves) > 1 && len(b.leaves) > 1 && len(a.leaves)*len(b.leaves) > maxCombinations {
		r.diags.Warnf(s.pos,
			"these unions combine in more than %d ways, so the value stays raw JSON; simplify them in an overlay",
			maxCombinations)
		s.opaque = true
		return nil, false
	}
	// Between two plain structs, a different constant is an override. Only a union loses variants by it.
	hasUnion := len(a.leaves) > 1 || len(b.leaves) > 1
	seen := map[*leaf]bool{}
	for _, x := range a.leaves {
		for _, y := range b.leaves {
			l := intersect(s, x, y)
			if l == nil || seen[l] || hasUnion && exclusive(x, y) {
				continue
			}
			if isNew := l != x && l != y; isNew {
				if !r.spend(s, len(l.atoms)) {
					return nil, false
				}
				l.options = slices.Concat(x.within(s, a), y.within(s, b))
			}
			seen[l] = true
			leaves = append(leaves, l)
		}
	}
	return leaves, true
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
	atoms := distinct(slices.Concat(x.atoms, y.atoms))
	atoms = slices.DeleteFunc(atoms, func(atom *schema) bool { return !atom.constrains(k) })
	if len(atoms) == 0 {
		atoms = nil
	}
	saysAll := func(l *leaf) bool { return l.kind == k && len(l.atoms) == len(atoms) }
	// If y is untyped for a reason that has been reported, the result must remember that.
	hasReason := k == kindAny && (y.home.broken || y.home.opaque)
	switch {
	case saysAll(x) && !hasReason:
		return x
	case saysAll(y):
		return y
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
	constants := maps.Collect(x.plainConstants)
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
