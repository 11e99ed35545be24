package diff

import (
	"cmp"
	"slices"
)

// traitDepth is how far down look-alike alternatives are told apart.
const traitDepth = 2

// pair matches the alternatives of two choices, whatever their order and names.
// It returns the pairs, and the forms of each side that have no partner.
func (w *wire) pair(old, next []form, tag string) (pairs [][2]form, removed, added []form) {
	type candidate struct{ i, j, distance int }
	byKey := map[string][]int{}
	for j, f := range next {
		for _, key := range f.keys(w.next, tag) {
			byKey[key] = append(byKey[key], j)
		}
	}
	// Two forms are candidates if they share a key. A form has as many rivals as candidates.
	var candidates []candidate
	oldRivals, nextRivals := make([]int, len(old)), make([]int, len(next))
	for i, f := range old {
		for _, key := range f.keys(w.old, tag) {
			for _, j := range byKey[key] {
				candidates = append(candidates, candidate{i: i, j: j})
				oldRivals[i]++
				nextRivals[j]++
			}
		}
	}

	// Where a form could be one of several, the most alike wins.
	oldTraits, nextTraits := make([][]string, len(old)), make([][]string, len(next))
	for k, c := range candidates {
		if oldRivals[c.i] == 1 && nextRivals[c.j] == 1 {
			continue
		}
		if oldTraits[c.i] == nil {
			oldTraits[c.i] = old[c.i].traits(w.old, "", traitDepth)
		}
		if nextTraits[c.j] == nil {
			nextTraits[c.j] = next[c.j].traits(w.next, "", traitDepth)
		}
		if name := old[c.i].name; name == "" || name != next[c.j].name {
			candidates[k].distance = 1 + unshared(oldTraits[c.i], nextTraits[c.j])
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })

	oldTaken, nextTaken := make([]bool, len(old)), make([]bool, len(next))
	for _, c := range candidates {
		if !oldTaken[c.i] && !nextTaken[c.j] {
			oldTaken[c.i], nextTaken[c.j] = true, true
			pairs = append(pairs, [2]form{old[c.i], next[c.j]})
		}
	}
	return pairs, untaken(old, oldTaken), untaken(next, nextTaken)
}

// untaken returns the forms that found no partner.
func untaken(forms []form, taken []bool) (rest []form) {
	for i, f := range forms {
		if !taken[i] {
			rest = append(rest, f)
		}
	}
	return rest
}

// unshared counts the values that only one of two sets has.
func unshared(a, b []string) int { return len(missing(a, b)) + len(missing(b, a)) }

// missing returns the values of from that in lacks.
func missing(from, in []string) []string {
	has := make(map[string]bool, len(in))
	for _, value := range in {
		has[value] = true
	}
	return slices.DeleteFunc(slices.Clone(from), func(value string) bool { return has[value] })
}
