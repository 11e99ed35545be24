package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/model"
)

// checkUnions warns of the unions whose variants are hard to tell apart. An extensible
// one is not among them, as each extension must have a tag.
func (r *resolver) checkUnions() {
	for _, g := range r.groups {
		if g.goType != nil && g.goType.Kind == model.Union && g.family == nil {
			r.checkShapes(g.goType, r.origins[g.goType].schema)
		}
	}
}

// checkShapes warns of the first two variants of a union that a decoder may take
// for each other. Without a tag it goes by the names of members alone.
func (r *resolver) checkShapes(union *model.Type, s *schema) {
	untagged := slices.DeleteFunc(slices.Clone(union.Variants), func(v *model.Variant) bool { return !v.Untagged })
	compared := 0
	for i, b := range untagged {
		for _, a := range untagged[:i] {
			if compared += len(a.Type.Fields) + len(b.Type.Fields); compared > maxShapeWork {
				return
			}
			lacksTag := a.Tags == nil || b.Tags == nil
			if lacksTag && mayPassFor(a.Type, b.Type, union.Tag) && mayPassFor(b.Type, a.Type, union.Tag) {
				at := s.pos
				if at.BuiltIn() {
					at = slices.MaxFunc([]diag.Pos{a.Type.Pos, b.Type.Pos}, diag.Pos.Compare)
				}
				r.diags.Warnf(at, "no string tag or member's name tells %s from %s in %s, so a value of one may decode as "+
					"the other; give each a string const, or require a member that the other lacks",
					a.Type.Name, b.Type.Name, s.path())
				return
			}
		}
	}
}

// maxShapeWork bounds the fields that the check of one union looks at.
const maxShapeWork = 100_000

// mayPassFor reports whether b has all that a requires, and shares a member with it.
func mayPassFor(a, b *model.Type, tag string) bool {
	has := make(map[string]bool, len(b.Fields))
	for _, f := range b.Fields {
		has[f.Wire] = true
	}
	shares := false
	for _, f := range a.Fields {
		switch {
		case f.Wire == tag:
		case has[f.Wire]:
			shares = true
		case f.Required():
			return false
		}
	}
	return shares
}
