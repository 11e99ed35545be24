package resolve

import "slices"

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
		if i := slices.Index(values, r.annotation(s, "default", true)); i > 0 {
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

// mapTags records the tags that the discriminator of s gives its variants: by
// its mapping, or by a variant's name if no constant of its own tells it apart.
func (r *resolver) mapTags(s *schema) {
	// Each struct is found under itself, and under the alternatives that it was made of.
	made := map[*leaf][]*leaf{}
	for _, l := range filter(r.flatten(s).leaves, (*leaf).isStruct) {
		if tag := r.propertyOf(l, s.tag); tag != nil && !slices.ContainsFunc(r.flatten(tag).leaves, func(t *leaf) bool { return t.kind&kindString != 0 }) {
			continue
		}
		for _, source := range append([]*leaf{l}, l.options...) {
			made[source] = append(made[source], l)
		}
	}
	give := func(l *leaf, tag string) {
		if l.mapped == nil {
			l.mapped = map[string][]string{}
		}
		l.mapped[s.tag] = appendNew(l.mapped[s.tag], tag)
	}
	for _, m := range s.mapped {
		for _, source := range r.flatten(m.schema).leaves {
			for _, l := range made[source] {
				give(l, m.tag)
			}
		}
	}
	if s.extensible {
		return // an extension must state its tag
	}
	for _, option := range slices.Concat(slices.Concat(s.anyOf...), []*schema{s}) {
		variant := r.referent(option)
		if variant == nil || len(r.flatten(variant).leaves) != 1 {
			continue
		}
		for _, l := range made[r.flatten(variant).leaves[0]] {
			if tags := r.tagsOf(l, s.tag); tags == nil || len(tags) > 1 && slices.Contains(tags, variant.name) && l.mapped[s.tag] == nil {
				give(l, variant.name)
			}
		}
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
	var keys []string
	for _, p := range r.propertiesOf(structs[0]) {
		seen := map[string]bool{}
		for _, l := range structs {
			tags := r.tagsOf(l, p.name)
			if len(tags) != 1 {
				break
			}
			seen[tags[0]] = true
		}
		if len(seen) == len(structs) {
			keys = append(keys, p.name)
		}
	}
	if keys == nil {
		return ""
	}
	return slices.Min(keys)
}

// appendNew appends those of values that list lacks.
func appendNew[T comparable](list []T, values ...T) []T {
	for _, v := range values {
		if !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	return list
}

// distinct removes the repeats from list, and keeps its order.
func distinct[T comparable](list []T) []T {
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(v T) (repeat bool) {
		repeat, seen[v] = seen[v], true
		return repeat
	})
}
