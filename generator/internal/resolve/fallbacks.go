package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// KeyInsteadOf marks a property that is no member of its own. It is a fallback: one more
// field for the member that it names, which takes what that member's field cannot.
const KeyInsteadOf = "x-respgen-instead-of"

// A fallback is the field of such a property, in its struct.
type fallback struct {
	owner  *model.Type
	field  *model.Field
	schema *schema
}

// noteFallback remembers f, the field of t for the property s, if it is a fallback.
func (r *resolver) noteFallback(t *model.Type, f *model.Field, s slot) {
	for _, schema := range withShapes(s.schemas) {
		if load.Get(schema.node, KeyInsteadOf) != nil {
			r.fallbacks = append(r.fallbacks, fallback{t, f, schema})
			return
		}
	}
}

// attachFallbacks moves each fallback, which has been typed and named as any other field,
// under the field of its member.
func (r *resolver) attachFallbacks() {
	for _, f := range r.fallbacks {
		r.attachFallback(f.owner, f.field, f.schema)
	}
}

func (r *resolver) attachFallback(t *model.Type, f *model.Field, s *schema) {
	member := text(s.node, KeyInsteadOf)
	own := t.Field(member)
	switch pos := r.keywordPos(s, KeyInsteadOf); {
	case member == "" || own == f:
		r.diags.Errorf(pos, "%s names no other member; give it the JSON name of one", KeyInsteadOf)
		return
	case f.Required() || f.Consts != nil:
		r.diags.Errorf(pos, "a property with %s cannot be required or constant; make it a plain, optional one", KeyInsteadOf)
		return
	case own != nil && own.Hidden:
		r.diags.Errorf(pos, "%q is the tag of %s, and has no field to stand in for; remove this property", member, t.Name)
		return
	}
	for _, name := range t.Rules {
		foldRule(r.rules[name], f.Wire, member)
	}
	f.Wire = member
	if own == nil { // an overlay that is not in use declares it, so f is the member's only field
		return
	}
	f.ReadOnly = own.ReadOnly
	own.Fallbacks = append(own.Fallbacks, f)
	t.Fields = slices.DeleteFunc(t.Fields, func(other *model.Field) bool { return other == f })
}

// foldRule lets a member of an object also have the values of the property that falls back for it.
func foldRule(object *model.Rule, property, member string) {
	index := func(name string) int {
		return slices.IndexFunc(object.Members, func(m model.Member) bool { return m.Name == name })
	}
	from, to := index(property), index(member)
	switch {
	case from < 0:
	case to < 0:
		object.Members[from].Name = member
	default:
		own, other := object.Members[to].Rule, object.Members[from].Rule
		object.Members[to].Rule = &model.Rule{AnyOf: []*model.Rule{own, other}, Nullable: own.Nullable}
		object.Members = slices.Delete(object.Members, from, from+1)
	}
}
