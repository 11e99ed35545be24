package resolve

import (
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/load"
)

// usualTag is the member taken for the tag where no discriminator names one.
const usualTag = "type"

// constants returns the strings that s allows, its default first, or nil if it
// allows anything else.
func (r *resolver) constants(s *schema) []string {
	if s == nil {
		return nil
	}
	var values []string
	for _, l := range r.flatten(s).leaves {
		if !l.isEnum() {
			return nil
		}
		for _, v := range l.enum() {
			values = append(values, v.text)
		}
	}
	if len(values) > 1 {
		if s.shapes != nil { // the first overlay chooses the value that is written
			s = s.shapes[0]
		}
		if i := slices.Index(values, r.annotation(s, "default", throughRefs)); i > 0 {
			values = slices.Concat(values[i:i+1], values[:i], values[i+1:])
		}
	}
	return values
}

// tagsOf returns the values of key that select l.
func (r *resolver) tagsOf(l *leaf, key string) []string {
	if key == "" {
		return nil
	}
	if tags := l.mapped[key]; tags != nil {
		return tags
	}
	return r.constants(r.propertyOf(l, key))
}

// mayHoldTag reports whether the member key of l may be a string.
func (r *resolver) mayHoldTag(l *leaf, key string) bool {
	tag := r.propertyOf(l, key)
	return tag == nil || r.flatten(tag).kinds()&kindString != 0
}

func (l *leaf) giveTags(key string, tags ...string) {
	if l.mapped == nil {
		l.mapped = map[string][]string{}
	}
	l.mapped[key] = appendNew(l.mapped[key], tags...)
}

// assignTags flattens each schema, and records the tags that discriminators give to structs.
func (r *resolver) assignTags() {
	for _, s := range slices.Clone(r.schemas) {
		r.flatten(s)
		if s.tag != "" {
			r.mapTags(s)
		}
	}
	for _, s := range slices.Clone(r.schemas) { // a union's own mapping comes first
		r.inheritTags(s)
	}
}

// mapTags records the tags that the discriminator of s gives its variants: by
// its mapping, or by a variant's name if no constant of its own tells it apart.
func (r *resolver) mapTags(s *schema) {
	// Each struct is found under itself, and under the alternatives that it was made of.
	made := map[*leaf][]*leaf{}
	for _, l := range filter(r.flatten(s).leaves, (*leaf).isStruct) {
		if !r.mayHoldTag(l, s.tag) {
			continue
		}
		for _, source := range append([]*leaf{l}, l.options...) {
			made[source] = append(made[source], l)
		}
	}
	for _, m := range s.mapped {
		for _, source := range r.flatten(m.schema).leaves {
			for _, l := range made[source] {
				l.giveTags(s.tag, m.tag)
			}
		}
	}
	if s.extensible {
		return // an extension must state its tag
	}
	for _, option := range append(s.options(), s) {
		variant := r.referent(option)
		if variant == nil || variant == s.fallback { // which takes any tag, so its name is none
			continue
		}
		for _, l := range made[r.flatten(variant).only()] {
			r.implyTags(l, s.tag, variant)
		}
	}
}

// inheritTags records the tags of a component that extends a base with a discriminator.
func (r *resolver) inheritTags(s *schema) {
	l := r.flatten(s).onlyStruct()
	if s.base == nil || r.components[s.node] == "" || l == nil {
		return
	}
	if l.home.root() == s && r.mayHoldTag(l, s.base.tag) {
		r.implyTags(l, s.base.tag, s)
	}
}

// implyTags gives l, the struct of a component, the tags that the mapping of its
// base has for it, or else its name. It leaves alone one that has its own.
func (r *resolver) implyTags(l *leaf, key string, component *schema) {
	if l.mapped[key] != nil {
		return
	}
	if base := component.base; base != nil && base.tag == key {
		for tag, ref := range members(load.Get(load.Get(base.node, "discriminator"), "mapping")) {
			if strings.TrimPrefix(ref.Value, schemasPointer) == component.name {
				l.giveTags(key, tag.Value)
			}
		}
	}
	tags := r.tagsOf(l, key)
	// A base may list the names of all that extend it as the values of its tag.
	inheritsAllNames := len(tags) > 1 && slices.Contains(tags, component.name) && l.mapped[key] == nil
	if tags == nil || inheritsAllNames {
		l.giveTags(key, component.name)
	}
}

// tagKey returns the member that tells the structs of g apart, or "".
func (r *resolver) tagKey(g *group) string {
	for _, s := range g.unions {
		tagged := func(l *leaf) bool { return l.isStruct() && r.tagsOf(l, s.tag) != nil }
		if s.tag != "" && (s.extensible || slices.ContainsFunc(g.leaves, tagged)) {
			return s.tag
		}
	}
	structs := g.structs()
	if len(structs) == 0 {
		return ""
	}
	if slices.ContainsFunc(structs, func(l *leaf) bool { return r.tagsOf(l, usualTag) != nil }) {
		return usualTag
	}
	return r.guessTagKey(structs)
}

// guessTagKey returns a member whose values tell structs apart, or "". It prefers one
// for which each has a single value.
func (r *resolver) guessTagKey(structs []*leaf) string {
	var single, several []string
	for _, p := range r.propertiesOf(structs[0]) {
		switch n := r.countTags(structs, p.name); {
		case n == len(structs):
			single = append(single, p.name)
		case n > 0 && len(structs) > 1:
			several = append(several, p.name)
		}
	}
	for _, keys := range [][]string{single, several} {
		if keys != nil {
			return slices.Min(keys)
		}
	}
	return ""
}

// countTags returns how many values structs allow for key, if each value selects
// one of them, and otherwise 0. A tag is always written, so an enum that may be
// left out is none.
func (r *resolver) countTags(structs []*leaf, key string) int {
	owners := map[string]*leaf{}
	for _, l := range structs {
		tags := r.tagsOf(l, key)
		if tags == nil || len(tags) > 1 && !l.requires(key) && l.mapped[key] == nil {
			return 0
		}
		for _, tag := range tags {
			if other := owners[tag]; other != nil && other != l {
				return 0
			}
			owners[tag] = l
		}
	}
	return len(owners)
}
