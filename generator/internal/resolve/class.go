package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// A class is the structs, or the enums, that are one Go type.
type class struct {
	leaves []*leaf
	keys   []string // the members that unions use as its tag
	// adopted is set where the document has taken up the tag of a provider's variant.
	adopted  bool
	rejected bool // for a tag that is taken
	naming   naming
	named    int      // how many leaves naming was chosen from
	added    []string // what addedValues returns, once it is asked
	goType   *model.Type
}

// leaders returns the leaves that decide the name of c and the types of its
// members. A provider's variant keeps both when a release adopts its tag, so
// that an upgrade breaks no code.
func (c *class) leaders() []*leaf {
	if c.adopted {
		return filter(c.leaves, (*leaf).isProvided)
	}
	return c.leaves
}

// namers returns the leaders that may name c. Where overlays alone make it up, the
// first of them does, so that adding a provider renames nothing.
func (c *class) namers() []*leaf {
	leaders := c.leaders()
	first := overlayAt(slices.MinFunc(leaders, compareOverlays).home.pos)
	if first == 0 || !leaders[0].isStruct() {
		return leaders
	}
	return filter(leaders, func(l *leaf) bool { return overlayAt(l.home.pos) == first })
}

func compareOverlays(a, b *leaf) int { return overlayAt(a.home.pos) - overlayAt(b.home.pos) }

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

func ofKind(leaves []*leaf, k kind) []*leaf {
	return filter(leaves, func(l *leaf) bool { return l.kind&^k == 0 })
}

// membersOf returns the slots of c: those of its leaders, then what the others add.
func (r *resolver) membersOf(c *class) []slot {
	slots := r.slotsOf(c.leaders())
	if c.adopted {
		for _, s := range r.slotsOf(c.leaves) {
			if !slices.ContainsFunc(slots, func(led slot) bool { return led.name == s.name }) {
				slots = append(slots, s)
			}
		}
	}
	return slots
}

func (r *resolver) slotsOf(leaves []*leaf) []slot {
	var all []property
	for _, l := range leaves {
		all = append(all, r.propertiesOf(l)...)
	}
	return slotsOf(all)
}

// classOf returns the class of a struct or an enum, which starts out with that alone.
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

// joinClasses makes one class of those of leaves.
func (r *resolver) joinClasses(leaves []*leaf) {
	for _, l := range leaves {
		into, from := r.classOf(leaves[0]), r.classOf(l)
		if into == from {
			continue
		}
		if len(into.leaves) < len(from.leaves) {
			into, from = from, into
		}
		into.adopted = into.adopted || from.adopted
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

// groupOf returns the group of a union, which starts out with that alone.
func (r *resolver) groupOf(union *schema) *group {
	if union.group == nil {
		union.group = r.newGroup([]*schema{union})
		union.group.add(r.flatten(union).leaves)
		if union.extensible {
			union.group.family = union
		}
		r.markRivals(union)
	}
	return union.group.current()
}

// current returns the group that g has become part of, or else g.
func (g *group) current() *group {
	for g.joined != nil {
		g = g.joined
	}
	return g
}

// joinGroups makes one group of two. An extensible one always takes in the other.
func (r *resolver) joinGroups(into, from *group) {
	if into, from = into.current(), from.current(); into == from {
		return
	}
	if from.family != nil && into.family != nil {
		a, b := into.family, from.family
		if toBlame(r.keywordPos(a, keyMerge), r.keywordPos(b, keyMerge)) {
			a, b = b, a
		}
		r.diags.Errorf(r.keywordPos(b, keyMerge),
			"%s would be merged with %s (%s), but each is an extensible union; remove the %s that joins them or their users",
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

// markRivals keeps apart the structs that a union offers lists or maps of. They
// are alternatives, where the elements of merged members are twins.
func (r *resolver) markRivals(union *schema) {
	for _, k := range []kind{kindArray, kindObject} {
		for _, s := range r.elementsOf(ofKind(r.flatten(union).leaves, k)) {
			for _, l := range r.flatten(s).leaves {
				if l.isStruct() && r.flatten(s).union == nil && r.tagsOf(l, usualTag) == nil {
					l.rivals = appendNew(l.rivals, union)
				}
			}
		}
	}
}
