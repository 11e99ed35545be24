package resolve

import (
	"slices"
)

// merge joins what must share a Go type, until nothing more follows from it:
// twins that an overlay names, variants with one tag, the same member of merged
// structs, and unions that overlap an extensible one.
//
// Its steps add to r.schemas, r.groups and r.structs, so each loop is over a copy.
func (r *resolver) merge() {
	r.assignTags()
	r.nameReferents()
	for _, s := range slices.Clone(r.schemas) {
		if s.twin != nil && r.canMerge(s) {
			r.link(s)
		}
		r.mergeShapes(s)
	}
	for enrolled := 0; !r.exhausted(); {
		r.changed = false
		for ; enrolled < len(r.schemas); enrolled++ {
			r.enroll(r.schemas[enrolled])
		}
		for _, g := range slices.Clone(r.groups) {
			if g.joined == nil {
				r.mergeVariants(g)
			}
		}
		r.mergeMembers()
		r.mergeFamilies()
		if !r.changed && enrolled == len(r.schemas) {
			return
		}
	}
}

// enroll gives s a group if it is a union, or a class if it is a struct.
func (r *resolver) enroll(s *schema) {
	switch c := r.flatten(s); {
	case c.isComposed():
		r.link(c.union)
	case c.union != nil:
		r.groupOf(c.union)
	case c.onlyStruct() != nil:
		r.classOf(c.onlyStruct())
	}
}

// mergeMembers links, in each class, the schemas that its structs have for one member.
func (r *resolver) mergeMembers() {
	for _, l := range slices.Clone(r.structs) {
		if isFirst := l.class.leaves[0] == l; !isFirst || r.exhausted() {
			continue
		}
		for _, member := range r.membersOf(l.class) {
			r.link(member.schemas...)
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
	r.diags.Errorf(r.keywordPos(s, keyMerge),
		"%s cannot merge with %s (%s), as their JSON types or tags differ; remove %s, or make them agree",
		s.path(), s.twin.path(), s.twin.pos, keyMerge)
	a.twins = nil
	return false
}

// A gathering is what some schemas and their twins allow.
type gathering struct {
	schemas []*schema
	groups  []*group // of those that are unions
	leaves  []*leaf  // of the others
	kinds   kind
}

// gather follows schemas to their twins and shapes.
func (r *resolver) gather(schemas []*schema) gathering {
	all := gathering{schemas: slices.Clone(schemas)}
	for i := 0; i < len(all.schemas); i++ { // which grows
		c := r.flatten(all.schemas[i])
		all.schemas = appendNew(all.schemas, c.twins...)
		switch {
		case c.isComposed():
			all.schemas = appendNew(all.schemas, c.union.shapes...)
		case c.union != nil:
			g := r.groupOf(c.union)
			all.groups = appendNew(all.groups, g)
			all.kinds |= g.kinds
		case c.only() != nil && !c.isUntyped(): // an untyped schema leaves the type to its twins
			all.leaves = append(all.leaves, c.only())
			all.kinds |= c.only().kind.onWire()
		}
	}
	return all
}

// link makes schemas one Go type. It returns the group if that is a union, and
// otherwise the leaves that the type stands for.
func (r *resolver) link(schemas ...*schema) (*group, []*leaf) {
	all := r.gather(schemas)
	if all.groups == nil && r.sameSort(all.leaves) {
		r.joinClasses(filter(all.leaves, (*leaf).isStruct))
		r.joinClasses(filter(all.leaves, (*leaf).isEnum))
		if len(all.leaves) > 1 {
			r.link(r.elementsOf(all.leaves)...)
		}
		return nil, all.leaves
	}
	if i := slices.IndexFunc(all.groups, func(g *group) bool { return g.kinds == all.kinds }); i >= 0 {
		return r.joinInto(all.groups[i], schemas, all), nil
	}
	return r.adHocGroup(schemas, all), nil
}

// joinInto puts all into host, a union that has each of their JSON types already.
func (r *resolver) joinInto(host *group, schemas []*schema, all gathering) *group {
	for _, g := range all.groups {
		r.joinGroups(host, g)
	}
	host = host.current()
	for _, s := range schemas {
		if c := r.flatten(s); c.union == nil && slices.ContainsFunc(c.leaves, (*leaf).isStruct) {
			s.host = host
		}
	}
	r.changed = host.add(all.leaves) || r.changed
	return host
}

// adHocGroup returns a union for schemas alone, as none that there is has room for all.
func (r *resolver) adHocGroup(schemas []*schema, all gathering) *group {
	slices.SortFunc(all.schemas, func(a, b *schema) int { return a.id - b.id })
	key := keyOf(all.schemas)
	if r.adHoc[key] == nil {
		r.adHoc[key] = r.newGroup(schemas)
		r.adHoc[key].adHoc = true
	}
	host, leaves := r.adHoc[key].current(), all.leaves
	for _, g := range all.groups {
		leaves = append(leaves, g.leaves...)
	}
	r.changed = host.add(leaves) || r.changed
	return host
}

// sameSort reports whether leaves can be one Go type without a union.
func (r *resolver) sameSort(leaves []*leaf) bool {
	if len(leaves) < 2 {
		return true
	}
	if slices.ContainsFunc(leaves, func(l *leaf) bool { return l.kind.onWire()&leaves[0].kind == 0 }) {
		return false
	}
	structs := filter(leaves, (*leaf).isStruct)
	return r.tagsOverlap(structs) && !r.hasRivals(structs)
}

// tagsOverlap reports whether each of structs that has tags shares one with those before it.
func (r *resolver) tagsOverlap(structs []*leaf) bool {
	seen := map[string]bool{}
	for _, l := range structs {
		tags := r.tagsOf(l, usualTag)
		if len(seen) > 0 && tags != nil && !slices.ContainsFunc(tags, func(tag string) bool { return seen[tag] }) {
			return false
		}
		for _, tag := range tags {
			seen[tag] = true
		}
	}
	return true
}

// hasRivals reports whether a union offers two of structs as alternatives. See markRivals.
func (r *resolver) hasRivals(structs []*leaf) bool {
	offered := map[*schema]*class{}
	for _, l := range structs {
		for _, union := range l.rivals {
			if other := offered[union]; other != nil && other != r.classOf(l) {
				return true
			}
			offered[union] = r.classOf(l)
		}
	}
	return false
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
				l.class.adopted = l.class.adopted || adopts(other, l)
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
		addsVariant := false
		for _, l := range g.leaves {
			hosts = appendNew(hosts, families[l.class]...)
			byOverlay := l.isExtension() || overlayAt(g.unions[0].pos) > 0
			addsVariant = addsVariant || byOverlay && families[l.class] == nil
		}
		if len(hosts) == 1 && !addsVariant {
			r.joinGroups(hosts[0], g)
		}
	}
}
