package resolve

import (
	"slices"
	"strconv"
	"strings"
)

// An allOf can only narrow what it extends. Authors who think of it as inheritance
// list more variants or values for a member than its base has, and those never occur.

// checkWidening warns of the variants and values that a schema lists in vain.
func (r *resolver) checkWidening() {
	for _, s := range r.schemas {
		isField := s.owner != nil && s.owner.class != nil && s.owner.class.goType != nil
		if len(s.allOf) < 2 || s.opaque || !r.typed[s] && !isField {
			continue
		}
		if s.owner != nil && s.owner.options != nil {
			continue // what one alternative rules out, another may allow
		}
		whole := r.flatten(s)
		for _, part := range s.allOf {
			// What s only inherits, it may narrow on purpose.
			isOwn := part.root() == s.root() && (s.owner != nil || part.ref == nil)
			if !isOwn || !whole.hasType() {
				continue
			}
			if lost := r.lostIn(whole, r.flatten(part)); lost != nil {
				r.diags.Warnf(part.pos, "%s can never occur in %s, as another part of the allOf does not allow it; "+
					"add it there too, or remove it here", strings.Join(lost, ", "), s.path())
			}
		}
	}
}

// lostIn names the structs and the strings that part offers and whole does not.
func (r *resolver) lostIn(whole, part *choice) (lost []string) {
	if sameLeaves(whole, part) {
		return nil
	}
	atoms, values := map[*schema]bool{}, map[string]bool{}
	for _, l := range whole.leaves {
		for _, atom := range l.atoms {
			atoms[atom] = true
		}
		for _, v := range l.enum() {
			values[v.text] = true
		}
	}
	for _, l := range part.leaves {
		switch {
		case l.isStruct() && slices.ContainsFunc(l.atoms, func(atom *schema) bool { return !atoms[atom] }):
			lost = append(lost, l.home.subject())
		case l.isEnum():
			for _, v := range l.enum() {
				if !values[v.text] {
					lost = append(lost, strconv.Quote(v.text))
				}
			}
		}
	}
	slices.Sort(lost)
	return slices.Compact(lost)
}
