// Package importer finds what a vendor's own OpenAPI document adds to ours. It walks the
// models of the two side by side, from the bodies of their operations.
package importer

import (
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/overlay"
	"github.com/respgen/respgen/generator/internal/traffic"
)

type importer struct {
	describer
	accepted audit.Accepted

	// A vendor may describe one thing in several places, as for input and output. So all
	// is gathered first, and described afterwards.
	variants gathered[*model.Type]
	members  gathered[*model.Field]
	misfits  gathered[misfit]
	// otherLimits holds the members of ours that the vendor gives limits of its own.
	otherLimits gathered[*model.Field]
}

// A key is a member of a struct of ours, or a tag of a union.
type key struct {
	in   *model.Type
	name string
}

// gathered holds lists by key, and remembers the order of the keys.
type gathered[T comparable] struct {
	keys  []key
	lists map[key][]T
}

func (g *gathered[T]) add(k key, value T) {
	if g.lists == nil {
		g.lists = map[key][]T{}
	}
	if g.lists[k] == nil {
		g.keys = append(g.keys, k)
	}
	if !slices.Contains(g.lists[k], value) {
		g.lists[k] = append(g.lists[k], value)
	}
}

// A place is the member of ours that is being compared.
type place struct {
	key
	// theirs is the vendor's field for it, and form the one of its forms that is being compared.
	theirs *model.Field
	form   *model.Type
	// within names the lists and maps between the member and what is compared, as in "array of ".
	within string
}

// A misfit is a value that the vendor allows in a place, and that our field does not take.
type misfit struct {
	place
	kind traffic.Kind
}

func (m misfit) gap() audit.Gap {
	return audit.Gap{Kind: audit.Misfit, In: m.in, Member: m.name, Text: m.within + string(m.kind)}
}

// Import adds to plan what the vendor's document has and ours lacks, apart from the accepted
// gaps. The operation with this id, or else the one whose path ends like ours, creates a response.
func Import(plan *overlay.Plan, accepted audit.Accepted, doc *load.Document, operation string) diag.List {
	vendor, pairs, problems := pairOperations(plan.API, doc, operation)
	if problems.Err() != nil {
		return problems
	}
	im := &importer{describer: newDescriber(plan, vendor), accepted: accepted}
	for _, pair := range pairs {
		im.compare(pair.ours.Body, pair.theirs.Body, place{})
		im.compare(pair.ours.Result, pair.theirs.Result, place{})
		im.compare(pair.ours.Event, unwrap(pair.ours.Event, pair.theirs.Event), place{})
	}
	im.addVariants()
	im.addMembers()
	im.addFallbacks()
	im.warnOfLimits()
	return problems
}

// unwrap returns the vendor's events. Some documents describe the whole server-sent event,
// with the JSON in its member "data".
func unwrap(ours, theirs *model.Type) *model.Type {
	if ours != nil && theirs != nil && theirs.Field(ours.Tag) == nil && theirs.Field("data") != nil {
		return theirs.Field("data").Type
	}
	return theirs
}

// formsOf returns the variants of a union, or else t alone.
func formsOf(t *model.Type) (forms []*model.Type) {
	if t.Kind != model.Union {
		return []*model.Type{t}
	}
	for _, v := range t.Variants {
		if v.Type.Kind != model.Unknown {
			forms = append(forms, v.Type)
		}
	}
	return forms
}

// compare gathers what theirs has and ours lacks.
func (im *importer) compare(ours, theirs *model.Type, at place) {
	if ours == nil || theirs == nil || ours.Kind == model.Raw {
		return
	}
	for _, form := range formsOf(theirs) {
		if form.Kind == model.Raw {
			continue // which says nothing
		}
		if at.within == "" {
			at.form = form
		}
		own := ours
		if ours.Kind == model.Union {
			own = traffic.FormOf(ours, traffic.KindOf(form))
		}
		switch {
		case own == nil, !traffic.Takes(own, traffic.KindOf(form)), form.Kind == model.Float && own.Kind != model.Float:
			im.noteMisfit(misfit{at, traffic.KindOf(form)})
		case form.Kind == model.Struct && ours.Kind == model.Union && own.Kind == model.Struct:
			im.pair(ours, theirs)
			im.compareVariant(ours, form, im.tagsOf(theirs, form, ours))
		default:
			im.compareForms(own, form, at)
		}
	}
}

// noteMisfit gathers m with the others that the member has as a value of one JSON type.
func (im *importer) noteMisfit(m misfit) {
	if m.in != nil && !im.accepted.Has(m.gap()) {
		im.misfits.add(key{m.in, m.name + " as " + string(m.gap().Outermost())}, m)
	}
}

// pair notes that the objects of the vendor's union are those of ours.
func (im *importer) pair(ours, theirs *model.Type) {
	if im.ours[theirs] == nil && theirs.Kind == ours.Kind {
		im.ours[theirs] = ours
	}
}

// compareForms compares two types that take the same JSON type, and are no unions.
func (im *importer) compareForms(ours, theirs *model.Type, at place) {
	if ours.Name != "" && theirs.Name != "" && (ours.Elem == nil || at.within != "") {
		if im.compared[[2]*model.Type{ours, theirs}] {
			return
		}
		im.compared[[2]*model.Type{ours, theirs}] = true
	}
	switch {
	case ours.Values != nil && theirs.Values != nil:
		im.pair(ours, theirs)
		for _, v := range theirs.Values {
			im.addValue(audit.Gap{Kind: audit.UnknownValue, In: ours, Text: v.Wire}, v.Pos)
		}
	case ours.Kind == model.Struct && theirs.Kind == model.Struct:
		im.compareStructs(ours, theirs, "")
	case ours.Elem != nil && theirs.Elem != nil:
		at.within += string(traffic.KindOf(ours)) + " of "
		if theirs.Sparse && theirs.Elem.Kind != model.Raw && !ours.Sparse {
			im.noteMisfit(misfit{at, traffic.Null})
		}
		im.compare(ours.Elem, theirs.Elem, at)
	}
}

// addValue adds the text of g to an enum or a constant, unless it is there.
func (im *importer) addValue(g audit.Gap, at diag.Pos) {
	known := slices.ContainsFunc(g.In.Values, func(v model.Value) bool { return v.Wire == g.Text })
	if f := g.In.Field(g.Member); f != nil {
		known = slices.Contains(f.Consts, g.Text)
	}
	if !known && g.Text != "" && !im.accepted.Has(g) {
		im.plan.AddValue(g, at)
	}
}

// compareVariant compares a struct of the vendor's with each variant of ours that has one of its tags.
func (im *importer) compareVariant(union, theirs *model.Type, tags []string) {
	for _, tag := range tags {
		if ours := union.VariantFor(tag); ours != nil {
			im.compareVariantOnce(ours, theirs, union.Tag)
		} else if !im.accepted.Has(audit.Gap{Kind: audit.UnknownTag, In: union, Text: tag}) {
			im.variants.add(key{union, tag}, theirs)
		}
	}
	if tags != nil {
		return
	}
	if ours, _ := lookalike(union, theirs); ours != nil {
		im.compareVariantOnce(ours, theirs, union.Tag)
		return
	}
	im.plan.Warnings.Warnf(theirs.Pos, "%s is left out of %s, as it has no tag and is like no variant; "+
		"record it and run respgen draft, or add it by hand", theirs.Name, union.Name)
}

func (im *importer) compareVariantOnce(ours, theirs *model.Type, tagKey string) {
	if !im.compared[[2]*model.Type{ours, theirs}] {
		im.compared[[2]*model.Type{ours, theirs}] = true
		im.compareStructs(ours, theirs, tagKey)
	}
}

// compareStructs compares the members of two structs, apart from the tag that selected them.
func (im *importer) compareStructs(ours, theirs *model.Type, tagKey string) {
	if tagKey == "" {
		im.pair(ours, theirs)
	}
	for _, f := range theirs.Fields {
		switch own := ours.Field(f.Wire); {
		case f.Wire == tagKey && tagKey != "":
		case own == nil:
			if !im.accepted.Has(audit.Gap{Kind: audit.UnknownMember, In: ours, Member: f.Wire}) {
				im.members.add(key{im.plan.Owner(ours, f.Wire), f.Wire}, f)
			}
		case own.Consts != nil:
			gap := audit.Gap{Kind: audit.UnknownValue, In: ours, Member: f.Wire}
			if own.Hidden {
				gap.Kind = audit.UnknownTag
			}
			for _, gap.Text = range valuesOf(f) {
				im.addValue(gap, f.Pos)
			}
		case f.Consts != nil && own.Type.Values != nil:
			for _, value := range f.Consts {
				im.addValue(audit.Gap{Kind: audit.UnknownValue, In: own.Type, Text: value}, f.Pos)
			}
		default:
			im.compareLimits(ours, own, f)
			im.compare(own.Type, f.Type, place{key: key{ours, f.Wire}, theirs: f})
		}
	}
}

// addVariants adds one variant for the tags that the same structs have.
func (im *importer) addVariants() {
	for _, g := range groupTags(im.variants) {
		o := &overlay.Object{Name: im.plan.VariantName(g.in, g.tags[0]), Owner: g.in.Name, Tags: g.tags}
		im.fill(o, g.structs, g.in.Tag)
		im.plan.AddVariant(g.in, o, g.structs[0].Pos)
	}
}

func (im *importer) addMembers() {
	for _, k := range im.members.keys {
		fields := im.members.lists[k]
		im.plan.AddMember(k.in, im.member(fields, k.in.Name), fields[0].Pos)
	}
}

func (im *importer) addFallbacks() {
	for _, k := range im.misfits.keys {
		misfits := im.misfits.lists[k]
		var (
			gaps  []audit.Gap
			forms []*model.Type
			rules []*model.Rule
		)
		for _, m := range misfits {
			gaps, forms = append(gaps, m.gap()), append(forms, m.form)
			rules = append(rules, im.fields[m.theirs].rules...)
		}
		shape := im.shape(forms, rules, false, namingOf(misfits[0].name, k.in.Name))
		im.plan.AddFallback(gaps, shape, misfits[0].theirs.Pos)
	}
}
