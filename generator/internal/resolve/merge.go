package resolve

import (
	"slices"
)

// merge joins what must share a Go type, until nothing more follows from it:
// twins that an overlay names, variants with one tag, the same member of merged
// structs, and unions that overlap an extensible one.
func (r *resolver) merge() {
	for _, s := range slices.Clone(r.schemas) {
		if r.flatten(s); s.tag != "" {
			r.mapTags(s)
		}
	}
	for _, s := range slices.Clone(r.schemas) { // a union's own mapping comes first
		r.inheritTags(s)
	}
	r.nameReferents()
	for _, s := range slices.Clone(r.schemas) {
		if s.twin != nil && r.canMerge(s) {
			r.link(s)
		}
		r.mergeShapes(s)
	}
	for done := 0; !r.exhausted(); {
		r.changed = false
		for ; done < len(r.schemas); done++ {
			if c := r.flatten(r.schemas[done]); c.union != nil && c.union.shapes != nil {
				r.link(c.union)
			} else if c.union != nil {
				r.groupOf(c.union)
			} else if len(c.leaves) == 1 && c.leaves[0].isStruct() {
				r.classOf(c.leaves[0])
			}
		}
		for _, g := range slices.Clone(r.groups) {
			if g.joined == nil {
				r.mergeVariants(g)
			}
		}
		for _, l := range slices.Clone(r.structs) {
			if c := l.class; c.leaves[0] == l && !r.exhausted() {
				for _, s := range r.membersOf(c) {
					r.link(s.schemas...)
				}
			}
		}
		r.mergeFamilies()
		if !r.changed && done == len(r.schemas) {
			return
		}
	}
}

// canMerge reports whether s and its twin have a JSON type in common.
func (r *resolver) canMerge(s *schema) bool {
	a, b := r.flatten(s), r.flatten(s.twin)
	if slices.ContainsFunc(a.leaves, (*leaf).isBroken) || slices.ContainsFunc(b.leaves, (*leaf).isBroken) {
		return false
	}
	for _, x := range a.leaves {
		for _, y := range b.leaves {
			if x.kind.onWire()&y.kind != 0 && (b.union != nil || r.sameSort([]*leaf{x, y})) {
				return true
			}
		}
	}
	r.diags.Errorf(r.keywordPos(s, keyMerge), "%s cannot merge with %s (%s), as their JSON types or tags differ; remove %s, or make them agree",
		s.path(), s.twin.path(), s.twin.pos, keyMerge)
	a.twins = nil
	return false
}

// link makes schemas one Go type. That is a group, or else the type of leaves.
func (r *resolver) link(schemas ...*schema) (*group, []*leaf) {
	var groups []*group
	var leaves []*leaf
	var kinds kind
	all := slices.Clone(schemas)
	for i := 0; i < len(all); i++ {
		c := r.flatten(all[i])
		all = appendNew(all, c.twins...)
		if c.union != nil && c.union.shapes != nil {
			all = appendNew(all, c.union.shapes...)
		} else if c.union != nil {
			groups = appendNew(groups, r.groupOf(c.union))
			kinds |= r.groupOf(c.union).kinds
		} else if len(c.leaves) == 1 && c.leaves[0].kind != kindAny { // a typed twin says more
			leaves = append(leaves, c.leaves[0])
			kinds |= c.leaves[0].kind.onWire()
		}
	}
	if groups == nil && r.sameSort(leaves) {
		r.joinClasses(filter(leaves, (*leaf).isStruct))
		r.joinClasses(filter(leaves, (*leaf).isEnum))
		if len(leaves) > 1 {
			r.link(r.elementsOf(leaves)...)
		}
		return nil, leaves
	}
	if i := slices.IndexFunc(groups, func(g *group) bool { return g.kinds == kinds }); i >= 0 {
		for _, g := range groups {
			r.joinGroups(groups[i], g)
		}
		host := groups[i].current()
		for _, s := range schemas {
			if c := r.flatten(s); c.union == nil && slices.ContainsFunc(c.leaves, (*leaf).isStruct) {
				s.host = host
			}
		}
		r.changed = host.add(leaves) || r.changed
		return host, nil
	}
	// No union has room for all, so this place gets one of its own.
	slices.SortFunc(all, func(a, b *schema) int { return a.id - b.id })
	key := keyOf(all)
	if r.adHoc[key] == nil {
		r.adHoc[key] = r.newGroup(schemas)
		r.adHoc[key].adHoc = true
	}
	host := r.adHoc[key].current()
	for _, g := range groups {
		leaves = append(leaves, g.leaves...)
	}
	r.changed = host.add(leaves) || r.changed
	return host, nil
}

// sameSort reports whether leaves can be one Go type without a union.
func (r *resolver) sameSort(leaves []*leaf) bool {
	tags, rivals := map[string]bool{}, map[*schema]*class{}
	for _, l := range leaves {
		if l.kind.onWire()&leaves[0].kind == 0 {
			return false
		}
		if len(leaves) == 1 || !l.isStruct() {
			continue
		}
		own := r.tagsOf(l, usualTag)
		if len(tags) > 0 && own != nil && !slices.ContainsFunc(own, func(tag string) bool { return tags[tag] }) {
			return false
		}
		for _, tag := range own {
			tags[tag] = true
		}
		for _, union := range l.rivals {
			if other := rivals[union]; other != nil && other != r.classOf(l) {
				return false
			}
			rivals[union] = r.classOf(l)
		}
	}
	return true
}

// elementsOf returns the schemas of the elements of arrays and maps. Where they
// contain themselves, it stops after one round.
func (r *resolver) elementsOf(leaves []*leaf) []*schema {
	var elements []*schema
	for _, l := range leaves {
		if s := r.elementOf(l); s != nil && !l.isStruct() && !r.bottomless(l) {
			elements = appendNew(elements, s)
		}
	}
	return elements
}

// bottomless reports whether l leads only to ever deeper arrays and maps.
func (r *resolver) bottomless(l *leaf) bool {
	for range maxNesting + 1 {
		s := r.elementOf(l)
		if s == nil || l.isStruct() {
			return false
		}
		c := r.flatten(s)
		if c.union != nil || len(c.leaves) != 1 {
			return false
		}
		l = c.leaves[0]
	}
	return true
}

// mergeVariants merges the structs of g that share a tag, and its arrays.
func (r *resolver) mergeVariants(g *group) {
	key := r.tagKey(g)
	byTag := map[string]*leaf{}
	for _, l := range g.structs() {
		tags := r.tagsOf(l, key)
		if c := r.classOf(l); tags != nil {
			c.keys = appendNew(c.keys, key)
		}
		for _, tag := range tags {
			switch other := byTag[tag]; {
			case other == nil:
				byTag[tag] = l
			case other.class != l.class && r.mayShareTag(g, tag, other, l):
				r.joinClasses([]*leaf{other, l})
				l.class.shadows = l.class.shadows || adopts(other, l)
			}
		}
	}
	r.link(r.elementsOf(ofKind(g.leaves, kindArray))...)
	r.link(r.elementsOf(ofKind(g.leaves, kindObject))...)
}

// mergeFamilies makes a union the extensible one that it has a variant in
// common with. An overlay's union must have all of them in common, since the
// rest would become extensions unasked.
func (r *resolver) mergeFamilies() {
	families := map[*class][]*group{}
	for _, g := range r.groups {
		if g.joined == nil && g.family != nil {
			for _, l := range g.structs() {
				families[r.classOf(l)] = appendNew(families[r.classOf(l)], g)
			}
		}
	}
	for _, g := range r.groups {
		if g.joined != nil || g.family != nil || g.kinds != kindObject {
			continue
		}
		var hosts []*group
		strange := false
		for _, l := range g.leaves {
			hosts = appendNew(hosts, families[l.class]...)
			strange = strange || families[l.class] == nil && (l.isExtension() || g.unions[0].pos.Layer > 0)
		}
		if len(hosts) == 1 && !strange {
			r.joinGroups(hosts[0], g)
		}
	}
}
