package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/model"
)

// A class is the structs, or the enums, that are one Go type.
type class struct {
	leaves []*leaf
	keys   []string // the members that unions use as its tag
	goType *model.Type
}

// A group is the unions that are one Go type.
type group struct {
	// unions are the schemas that it may be named after.
	unions []*schema
	leaves []*leaf
	has    map[*leaf]bool
	kinds  kind
	// family is the extensible one among unions, or nil.
	family *schema
	adHoc  bool   // made for one place, where twins differ
	joined *group // that this one has become part of
	goType *model.Type
}

func (g *group) add(leaves []*leaf) (grew bool) {
	for _, l := range leaves {
		if !g.has[l] {
			g.has[l], grew = true, true
			g.leaves = append(g.leaves, l)
			g.kinds |= l.kind.onWire()
		}
	}
	return grew
}

func (g *group) structs() []*leaf { return filter(g.leaves, (*leaf).isStruct) }

func filter(leaves []*leaf, keep func(*leaf) bool) []*leaf {
	var kept []*leaf
	for _, l := range leaves {
		if keep(l) {
			kept = append(kept, l)
		}
	}
	return kept
}

func ofKind(leaves []*leaf, k kind) []*leaf {
	return filter(leaves, func(l *leaf) bool { return l.kind&^k == 0 })
}

// merge joins what must share a Go type, until nothing more follows from it:
// twins that an overlay names, variants with one tag, the same member of merged
// structs, and unions that overlap an extensible one.
func (r *resolver) merge() {
	for _, s := range slices.Clone(r.schemas) {
		if r.flatten(s); s.tag != "" {
			r.mapTags(s)
		}
	}
	for _, s := range slices.Clone(r.schemas) {
		if s.twin != nil && r.canMerge(s) {
			r.link(s)
		}
	}
	for done := 0; ; {
		r.changed = false
		for ; done < len(r.schemas); done++ {
			if c := r.flatten(r.schemas[done]); c.union != nil {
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
			if c := l.class; c.leaves[0] == l {
				for _, s := range r.slotsOf(c.leaves) {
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

func (r *resolver) slotsOf(leaves []*leaf) []slot {
	var all []property
	for _, l := range leaves {
		all = append(all, r.propertiesOf(l)...)
	}
	return slotsOf(all)
}

func (r *resolver) classOf(l *leaf) *class {
	for l.narrows != nil {
		l = l.narrows
	}
	if l.class == nil {
		l.class = &class{leaves: []*leaf{l}}
		if l.isStruct() {
			r.structs, r.changed = append(r.structs, l), true
		}
	}
	return l.class
}

func (r *resolver) joinClasses(leaves []*leaf) {
	for _, l := range leaves {
		into, from := r.classOf(leaves[0]), r.classOf(l)
		if into == from {
			continue
		}
		for _, moved := range from.leaves {
			moved.class = into
		}
		into.leaves = append(into.leaves, from.leaves...)
		into.keys = appendNew(into.keys, from.keys...)
		r.changed = true
	}
}

func (r *resolver) newGroup(unions []*schema) *group {
	g := &group{unions: unions, has: map[*leaf]bool{}}
	r.groups, r.changed = append(r.groups, g), true
	return g
}

func (r *resolver) groupOf(union *schema) *group {
	if union.group == nil {
		union.group = r.newGroup([]*schema{union})
		union.group.add(r.flatten(union).leaves)
		if union.extensible {
			union.group.family = union
		}
	}
	return union.group.current()
}

func (g *group) current() *group {
	for g.joined != nil {
		g = g.joined
	}
	return g
}

func (r *resolver) joinGroups(into, from *group) {
	if into, from = into.current(), from.current(); into == from {
		return
	}
	if from.family != nil && into.family != nil {
		a, b := into.family, from.family
		r.diags.Errorf(b.pos, "%s would be merged with %s (%s), but each is an extensible union; remove the %s that joins them or their users",
			b.path(), a.path(), a.pos, keyMerge)
		return
	}
	if from.family != nil {
		into, from = from, into
	}
	into.unions = append(into.unions, from.unions...)
	into.add(from.leaves)
	from.joined, r.changed = into, true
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
		if c.union != nil {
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
	var tags []string
	for _, l := range leaves {
		if l.kind.onWire()&leaves[0].kind == 0 {
			return false
		}
		if len(leaves) == 1 || !l.isStruct() {
			continue
		}
		own := r.tagsOf(l, usualTag)
		if tags != nil && own != nil && !slices.ContainsFunc(own, func(tag string) bool { return slices.Contains(tags, tag) }) {
			return false
		}
		tags = append(tags, own...)
	}
	return true
}

// elementsOf returns the schemas of the elements of arrays and maps. Where they
// contain themselves, it stops after one round.
func (r *resolver) elementsOf(leaves []*leaf) []*schema {
	var elements []*schema
	for _, l := range leaves {
		if s := r.elementOf(l); s != nil && !l.isStruct() && !r.containsItself(l) {
			elements = appendNew(elements, s)
		}
	}
	return elements
}

// containsItself reports whether l leads only to ever deeper arrays and maps.
func (r *resolver) containsItself(l *leaf) bool {
	if l.visiting {
		return true
	}
	s := r.elementOf(l)
	if s == nil || l.isStruct() {
		return false
	}
	c := r.flatten(s)
	if c.union != nil || len(c.leaves) != 1 {
		return false
	}
	l.visiting = true
	defer func() { l.visiting = false }()
	return r.containsItself(c.leaves[0])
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
