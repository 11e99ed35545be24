// Package draft infers schemas for what an audit finds. Of the traffic, only tags and the
// names of members reach its result.
package draft

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/overlay"
	"github.com/respgen/respgen/generator/internal/traffic"
)

// Drafter sums up sightings, and then adds types for them to a plan.
type Drafter struct {
	plan     *overlay.Plan
	accepted audit.Accepted
	// reusable holds the types of the document that new members may have.
	reusable []*model.Type

	findings audit.Findings
	variants map[key]*variant
	// samples holds the values of unknown members, and the misfits of known ones.
	samples map[key]*sample
	names   int // of the members of all variants

	objects map[string]*overlay.Object // by their description
}

// A key is a member of a struct, or a bare tag of a union.
type key struct {
	in   *model.Type
	name string
	// as is the JSON type of a member's misfits. Each gets a field of its own.
	as traffic.Kind
}

// A variant sums up the objects with one tag. Unlike those of a sample, they are never a map.
type variant struct {
	count   int
	members map[string]*sample
}

// New returns a drafter that passes over the accepted gaps.
func New(plan *overlay.Plan, accepted audit.Accepted) *Drafter {
	d := &Drafter{
		plan: plan, accepted: accepted,
		variants: map[key]*variant{}, samples: map[key]*sample{}, objects: map[string]*overlay.Object{},
	}
	for _, t := range plan.API.Types {
		if plan.IsExtensible(t) && plan.RefTo(t) != "" {
			d.reusable = append(d.reusable, t)
		}
	}
	if op := plan.API.MainOperation(); op != nil && op.Result != nil && plan.RefTo(op.Result) != "" {
		d.reusable = append(d.reusable, op.Result)
	}
	return d
}

// See takes in a sighting in the body at pos.
func (d *Drafter) See(s audit.Sighting, pos diag.Pos) error {
	if d.accepted.Has(s.Gap) {
		return nil
	}
	if kept, err := d.findings.Add(s, pos); !kept {
		return err
	}
	switch {
	case isVariant(s.Gap):
		return d.seeVariant(s)
	case s.Kind == audit.UnknownMember, s.Kind == audit.Misfit:
		k := d.keyOf(s.Gap)
		if d.samples[k] == nil {
			d.samples[k] = &sample{}
		}
		d.add(d.samples[k], s.Value, 0)
	}
	return nil
}

func isVariant(g audit.Gap) bool { return g.In.Kind == model.Union && !g.Untagged }

// keyOf returns what the gaps that one schema fills have in common.
func (d *Drafter) keyOf(g audit.Gap) key {
	switch {
	case isVariant(g):
		return key{in: g.In, name: d.plan.BareTag(g.Text)}
	case g.Kind == audit.UnknownMember:
		return key{in: d.plan.Owner(g.In, g.Member), name: g.Member}
	}
	return key{in: g.In, name: g.Member, as: g.Outermost()}
}

func (d *Drafter) seeVariant(s audit.Sighting) error {
	k := d.keyOf(s.Gap)
	if d.variants[k] == nil {
		d.variants[k] = &variant{members: map[string]*sample{}}
	}
	v := d.variants[k]
	v.count++
	for _, m := range s.Value.Members() {
		if m.Name == s.In.Tag {
			continue
		}
		if v.members[m.Name] == nil {
			if d.names == audit.MaxGaps {
				return audit.ErrTooManyGaps
			}
			v.members[m.Name], d.names = &sample{}, d.names+1
		}
		d.add(v.members[m.Name], m.Value, 1)
	}
	return nil
}

// knownTypes returns the reusable types that an object names itself as, and fits with no gap.
func (d *Drafter) knownTypes(v traffic.Value, members traffic.Members) (known []*model.Type) {
	if len(members) < 2 { // a tag alone, such as "text", proves little
		return nil
	}
	for _, t := range d.reusable {
		isNamed := t.Tag != "" && t.VariantFor(members.Get(t.Tag).Text()) != nil
		for _, f := range t.Fields {
			isNamed = isNamed || f.Consts != nil && slices.Contains(f.Consts, members.Get(f.Wire).Text())
		}
		if !isNamed {
			continue
		}
		if gaps, err := audit.Walk(traffic.Body{Type: t, JSON: v}); err == nil && gaps == nil {
			known = append(known, t)
		}
	}
	return known
}

// Finish adds to the plan all that was seen. The values of enums are text from the traffic,
// so it adds them only if withValues is set.
func (d *Drafter) Finish(withValues bool) {
	found := d.findings.Sorted()
	alike := map[key][]audit.Gap{} // the tags of each variant, and the misfits of each member
	for _, f := range found {
		if isVariant(f.Gap) || f.Kind == audit.Misfit {
			alike[d.keyOf(f.Gap)] = append(alike[d.keyOf(f.Gap)], f.Gap)
		}
	}
	for _, f := range found {
		k := d.keyOf(f.Gap)
		switch {
		case f.Untagged:
			d.plan.Leave(f.Name(), f.First, "only a tag can select a new variant; read such objects from Unknown"+f.In.Name)
		case isVariant(f.Gap):
			d.finishVariant(k, alike[k], f.First)
		case f.Kind == audit.UnknownMember, f.Kind == audit.Misfit:
			d.finishMember(k, alike[k], f.First)
		case f.Kind == audit.UnknownTag, withValues:
			d.plan.AddValue(f.Gap, f.First)
		default:
			const reason = "new values are text from the traffic; they decode all the same, and -values declares them"
			d.plan.Accept(f.Family(), f.First, reason)
		}
	}
}

// finishVariant adds the variant for k, unless it has been.
func (d *Drafter) finishVariant(k key, gaps []audit.Gap, at diag.Pos) {
	v := d.variants[k]
	if delete(d.variants, k); v == nil {
		return
	}
	o := &overlay.Object{Name: d.plan.VariantName(k.in, k.name), Owner: k.in.Name}
	o.Doc = "A variant of " + k.in.Name + " that " + d.plan.Slug() + " uses."
	for _, g := range gaps {
		o.Tags = append(o.Tags, g.Text)
	}
	slices.SortFunc(o.Tags, func(a, b string) int { return cmp.Compare(len(a), len(b)) }) // the bare one first
	o.Members = d.members(v.members, v.count, o.Name, true)
	d.plan.AddVariant(k.in, o, at)
}

// finishMember adds the member k, or a field for its misfits, unless that has been done.
func (d *Drafter) finishMember(k key, misfits []audit.Gap, at diag.Pos) {
	s := d.samples[k]
	if delete(d.samples, k); s == nil {
		return
	}
	if misfits == nil {
		d.plan.AddMember(k.in, d.member(k.name, s, k.in.Name), at)
		return
	}
	if holdsMap(k.in.Field(k.name).Type) && s.objects > 0 {
		s.forgetNames() // they are keys, whatever they look like
	}
	d.plan.AddFallback(misfits, d.shape(s, placeOf(k.in.Name, k.name)), at)
}

// holdsMap reports whether t decodes objects as maps.
func holdsMap(t *model.Type) bool {
	if t.Kind == model.Union {
		t = traffic.FormOf(t, traffic.Object)
	}
	return t != nil && t.Kind == model.Map
}
