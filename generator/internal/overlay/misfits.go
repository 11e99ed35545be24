package overlay

import (
	"fmt"
	"path"
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// noFallbackKey is the key, at the root of a document, of a list of the members whose
// misfits must stay in Extra. Each entry is a pattern for "GoType.member".
const noFallbackKey = "x-respgen-no-fallback"

// AddFallback gives a member one more field, for the misfits in gaps. They are all of one
// member, and in values of one JSON type. The member's own field stays as it is, so no
// code that uses it breaks.
func (p *Plan) AddFallback(gaps []audit.Gap, shape *Shape, at diag.Pos) {
	t, member := gaps[0].In, gaps[0].Member
	schema, found := p.structOf(t)
	var reason string
	switch {
	case t.Field(member).Hidden:
		reason = "a tag can only be a string; read such values from Extra"
	case p.barsFallback(t, member):
		reason = "the hand-written code looks for such values in Extra, to mend or report them; read them there"
	case !found:
		reason = noPlace
	default:
		a := p.addition(&p.members, t, schema)
		name := fallbackName(schema, fmt.Sprint(member, " as ", gaps[0].Outermost()))
		a.members = append(a.members, Member{Name: name, InsteadOf: member, Shape: shape})
		return
	}
	for _, g := range gaps {
		p.Leave(g.Name(), at, reason)
	}
}

func (p *Plan) barsFallback(t *model.Type, member string) bool {
	patterns := load.Get(p.Doc.Root, noFallbackKey)
	return patterns != nil && slices.ContainsFunc(patterns.Content, func(pattern *yaml.Node) bool {
		matched, _ := path.Match(pattern.Value, t.Name+"."+member) // a malformed one matches nothing
		return matched
	})
}

// fallbackName returns wish, with a number if an earlier overlay gave schema such a property.
func fallbackName(schema target, wish string) string {
	name := wish
	for n := 2; schema.child("properties").child(name).node != nil; n++ {
		name = fmt.Sprint(wish, " ", n)
	}
	return name
}
