package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
)

var slugTag = regexp.MustCompile(`^[^\s:]+:\S+$`)

// mayShareTag reports whether two variants of g may merge over their tag, and
// says why if not.
func (r *resolver) mayShareTag(g *group, tag string, a, b *leaf) bool {
	if a.home.pos.Compare(b.home.pos) > 0 {
		a, b = b, a
	}
	switch sameFile := compareOverlays(a, b) == 0; {
	case !b.isExtension(): // the spec has one schema for input and one for output
		return true
	case sameFile && g.family == nil:
		return true
	case !sameFile && b.isProvided(): // a release or another provider has the tag too
		return true
	case !sameFile && a.isExtension() && !slugTag.MatchString(tag): // a bare tag belongs to no one vendor
		return true
	}
	if b.class.rejected {
		return false
	}
	b.class.rejected = true
	// Of several twins that have the tag, always blame the same one.
	for _, l := range g.structs() {
		if l.home.pos.Compare(a.home.pos) < 0 && slices.Contains(r.tagsOf(l, r.tagKey(g)), tag) {
			a = l
		}
	}
	r.diags.Errorf(r.tagPos(b, r.tagKey(g)),
		"the tag %q of %s is taken by %s (%s); choose another tag, or add your fields to that schema",
		tag, b.home.subject(), a.home.subject(), a.home.pos)
	return false
}

// adopts reports whether one of two variants with a tag is the document's, and
// the other a provider's.
func adopts(a, b *leaf) bool {
	return a.isProvided() != b.isProvided() && a.isExtension() != b.isExtension()
}

// checkExtensions holds what overlays add to extensible unions to their rules.
func (r *resolver) checkExtensions() {
	for _, s := range r.schemas {
		if s.isVerbatim() { // which may be a reference to the variant
			for _, l := range r.flatten(s).leaves {
				l.verbatim = true
			}
		}
	}
	for _, g := range r.groups {
		if g.joined != nil || g.family == nil {
			continue
		}
		key, wanted := cmp.Or(r.tagKey(g), usualTag), r.requiredKinds(g)
		for _, l := range g.leaves {
			tag := r.propertyOf(l, key)
			if l.isExtension() && !l.isBroken() && (tag == nil || !tag.broken) && (l.class == nil || !l.class.rejected) {
				r.checkExtension(l, key, g.family, wanted)
			}
		}
	}
}

func (s *schema) isVerbatim() bool { return isTrue(load.Get(s.node, keyVerbatim)) }

// requiredKinds returns the JSON types that the document's own variants give
// to each member that g requires.
func (r *resolver) requiredKinds(g *group) map[string]kind {
	kinds := map[string]kind{}
	for _, l := range g.structs() {
		for _, member := range g.family.requires {
			if s := r.propertyOf(l, member); s != nil && !l.isExtension() {
				kinds[member] |= r.flatten(s).kinds()
			}
		}
	}
	return kinds
}

func (r *resolver) checkExtension(l *leaf, key string, family *schema, wanted map[string]kind) {
	name, union := l.home.subject(), family.path()
	tags := r.tagsOf(l, key)
	if !l.isStruct() || tags == nil {
		r.diags.Errorf(l.home.pos,
			`%s has no tag, which every %s needs; make it an object with the property %s: {const: "slug:name"}`, name, union, key)
		return
	}
	if l.verbatim || slices.ContainsFunc(l.atoms, (*schema).isVerbatim) {
		return
	}
	const otherwise = ", or set " + keyVerbatim + ": true if this is what the provider sends"
	if !slices.ContainsFunc(tags, slugTag.MatchString) {
		r.diags.Errorf(r.tagPos(l, key), "the tag %q of %s has no slug; prefix it with the provider's, as in %q"+otherwise,
			tags[0], name, "acme:"+strings.Trim(tags[0], ": "))
	}
	for _, member := range family.requires {
		switch s, want := r.propertyOf(l, member), wanted[member]; {
		case s == nil:
			r.diags.Errorf(l.home.pos, "%s has no %q, which every %s needs; add that property"+otherwise, name, member, union)
		case want.String() != "" && r.flatten(s).kinds().onWire()&want == 0:
			r.diags.Errorf(s.pos,
				"the %q of %s is not of type %s, as that of every %s is; change its type"+otherwise, member, name, want, union)
		}
	}
}

func (r *resolver) tagPos(l *leaf, key string) diag.Pos {
	if s := r.propertyOf(l, key); s != nil {
		return s.pos
	}
	return l.home.pos
}

// keywordPos returns where s has keyword, which an overlay may have put there.
func (r *resolver) keywordPos(s *schema, keyword string) diag.Pos {
	if n := load.Get(s.node, keyword); n != nil {
		return r.doc.Pos(n)
	}
	return s.pos
}
