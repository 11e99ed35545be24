package overlay

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/model"
)

// The reasons why a member cannot have another shape.
const (
	isReliedOn   = "hand-written code relies on the field's Go type; read such values from Extra"
	isShapeless  = "no Go type holds such a value; read it from Extra"
	holdsObjects = "the objects that the field holds would have to move to a new union; read such values from Extra"
)

// AddShape lets a member that has a type also take the shape of its misfits, which are the
// gaps of one member. Its field becomes a union, or a float in place of an integer.
func (p *Plan) AddShape(gaps []audit.Gap, shape *Shape, at diag.Pos) {
	t, member := gaps[0].In, gaps[0].Member
	f := t.Field(member)
	properties, found := p.propertiesWith(t, member)
	var reason string
	switch {
	case f.Consts != nil || p.isPinned(f):
		reason = isReliedOn
	case !found:
		reason = noPlace
	default:
		reason = p.obstacle(f.Type, shape)
	}
	if reason == "" {
		a := p.addition(&p.shapes, t, properties)
		a.members = append(a.members, Member{Name: member, Shape: shape})
		return
	}
	for _, g := range gaps {
		p.Leave(g.Name(), at, reason)
	}
}

// obstacle says why a field or an element of type t cannot also have a shape, which may be
// nil. It returns "" if it can.
func (p *Plan) obstacle(t *model.Type, shape *Shape) string {
	if shape == nil {
		return ""
	}
	if shape.IsAny() {
		return isShapeless
	}
	switch t.Kind {
	case model.List:
		return p.obstacle(t.Elem, shape.Items)
	case model.Map:
		return p.obstacle(t.Elem, shape.Values)
	case model.Struct:
		// A union tells objects by their tag or their required members. One that lacks them
		// is a struct now, and would be an unknown variant then.
		tells := func(f *model.Field) bool { return f.Required() || f.Consts != nil }
		if shape.Forms() > 0 && slices.ContainsFunc(t.Fields, tells) {
			return holdsObjects
		}
	case model.Union:
		return p.obstacleInUnion(t, shape)
	}
	return ""
}

func (p *Plan) obstacleInUnion(union *model.Type, shape *Shape) (reason string) {
	for _, v := range union.Variants {
		// Where the union has such a form already, that changes for all fields of this type.
		changesForm := v.Type.Kind == model.List && shape.Items != nil || v.Type.Kind == model.Map && shape.Values != nil ||
			(v.Type.Kind == model.Int || v.Type.Kind == model.Int64) && shape.Number
		switch {
		case v.Type.Kind == model.Unknown && shape.Forms() > 0:
			return holdsObjects
		case changesForm && (p.isPinnedType(union) || p.Used(v.Type.Name)):
			return isReliedOn
		case changesForm:
			reason = cmp.Or(reason, p.obstacle(v.Type, shape))
		}
	}
	return reason
}
