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

// mapTags records the tags that the discriminator of s gives its variants:
// by its mapping, or by a variant's name if that has no constant.
func (r *resolver) mapTags(s *schema) {
	give := func(variant *schema, tag string) {
		for _, l := range r.flatten(s).leaves {
			own := r.flatten(variant).leaves
			if !l.isStruct() || !slices.Contains(own, l) && !slices.Contains(own, l.option) {
				continue
			}
			if l.mapped == nil {
				l.mapped = map[string][]string{}
			}
			l.mapped[s.tag] = appendNew(l.mapped[s.tag], tag)
		}
	}
	for _, m := range s.mapped {
		give(m.schema, m.tag)
	}
	if s.extensible {
		return // an extension must state its tag
	}
	for _, l := range r.flatten(s).leaves {
		variant := l.home
		if l.option != nil {
			variant = l.option.home
		}
		if l.isStruct() && r.tagsOf(l, s.tag) == nil && s.lists(variant) && variant.name != "" {
			give(variant, variant.name)
		}
	}
}

// tagKey returns the member that tells the structs of g apart, or "".
func (r *resolver) tagKey(g *group) string {
	for _, s := range g.unions {
		if s.tag != "" {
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
			if tags := r.tagsOf(l, p.name); len(tags) == 1 {
				seen[tags[0]] = true
			}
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
