package audit

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/traffic"
)

// Walk returns what falls in a gap when body is decoded. The sightings point into its JSON.
func Walk(body traffic.Body) ([]Sighting, error) {
	var w walker
	w.value(body.Type, body.JSON, place{at: &step{}})
	return w.sightings, w.err
}

type walker struct {
	sightings []Sighting
	err       error
}

// A place is where a value stands.
type place struct {
	at *step
	// owner and member are the nearest struct around the value, and its member that holds it.
	owner  *model.Type
	member string
	// within names the arrays and maps between that member and the value, as in "array of ".
	within string
}

func (p place) inside(container traffic.Kind, at *step) place {
	p.at, p.within = at, p.within+string(container)+" of "
	return p
}

func (w *walker) see(g Gap, v traffic.Value, at *step) {
	w.sightings = append(w.sightings, Sighting{Gap: g, Value: v, at: at})
}

// reject notes that v is a misfit, and returns false.
func (w *walker) reject(v traffic.Value, p place) (fits bool) {
	w.see(Gap{Kind: Misfit, In: p.owner, Member: p.member, Text: p.within + string(v.Kind())}, v, p.at)
	return false
}

// value walks v, which is not null, and reports whether it is decoded as a t.
func (w *walker) value(t *model.Type, v traffic.Value, p place) (fits bool) {
	kind := v.Kind()
	if !traffic.Takes(t, kind) {
		return w.reject(v, p)
	}
	if t.Kind != model.Raw && (kind == traffic.Array || kind == traffic.Object) && p.at.depth >= maxDepth {
		w.err = errTooDeep
		return true
	}
	switch t.Kind {
	case model.String:
		w.enum(t, v, p)
	case model.Int, model.Int64:
		return v.Precision() == traffic.Whole || w.reject(v, p)
	case model.Uint64:
		return v.IsUint64() || w.reject(v, p)
	case model.Float:
		return v.FloatPrecision() != traffic.Unbounded || w.reject(v, p)
	case model.List, model.Map:
		return w.container(t, v, p)
	case model.Struct:
		w.members(t, v.Members(), p.at)
	case model.Union:
		return w.union(t, v, p)
	}
	return true
}

func (w *walker) enum(t *model.Type, v traffic.Value, p place) {
	if t.Values == nil {
		return
	}
	text := v.Text()
	if text != "" && !slices.ContainsFunc(t.Values, func(known model.Value) bool { return known.Wire == text }) {
		w.see(Gap{Kind: UnknownValue, In: t, Text: text}, v, p.at)
	}
}

// container walks a list or a map, up to the first element that does not fit.
func (w *walker) container(t *model.Type, v traffic.Value, p place) (fits bool) {
	elementFits := func(e traffic.Value, at *step) bool {
		inner := p.inside(v.Kind(), at)
		if e.Kind() == traffic.Null {
			return t.Sparse || w.reject(e, inner)
		}
		return w.value(t.Elem, e, inner)
	}
	if t.Kind == model.Map {
		for _, m := range v.Members() {
			if !elementFits(m.Value, p.at.member(m.Name)) {
				return false
			}
		}
		return true
	}
	index := 0
	for e := range v.Elements() {
		if !elementFits(e, p.at.element(index)) {
			return false
		}
		index++
	}
	return true
}

func (w *walker) members(t *model.Type, members traffic.Members, at *step) {
	for _, m := range members {
		p := place{at: at.member(m.Name), owner: t, member: m.Name}
		switch f := t.Field(m.Name); {
		case f == nil:
			w.see(Gap{Kind: UnknownMember, In: t, Member: m.Name}, m.Value, p.at)
		case m.Value.Kind() == traffic.Null:
		case f.Consts != nil && m.Value.Kind() == traffic.String:
			w.constant(f, m.Value, p)
		default:
			w.field(f, m.Value, p)
		}
	}
}

// constant checks a member that the schema fixes to one string, or to a few.
func (w *walker) constant(f *model.Field, v traffic.Value, p place) {
	switch text := v.Text(); {
	case slices.Contains(f.Consts, text):
	case f.Hidden: // there is no field, so it goes to Extra
		w.see(Gap{Kind: UnknownTag, In: p.owner, Member: p.member, Text: text}, v, p.at)
	case text != "":
		w.see(Gap{Kind: UnknownValue, In: p.owner, Member: p.member, Text: text}, v, p.at)
	}
}

// field walks the value of f, as the first of f and its fallbacks that it fits. If it fits
// none it goes to Extra as a whole, so nothing inside it counts.
func (w *walker) field(f *model.Field, v traffic.Value, p place) {
	before := len(w.sightings)
	if w.value(f.Type, v, p) {
		return
	}
	misfit := w.sightings[len(w.sightings)-1]
	for _, fallback := range f.Fallbacks {
		if w.sightings = w.sightings[:before]; w.value(fallback.Type, v, p) {
			return
		}
	}
	misfit.Value = v
	w.sightings = append(w.sightings[:before], misfit)
}

func (w *walker) union(t *model.Type, v traffic.Value, p place) (fits bool) {
	form := traffic.FormOf(t, v.Kind())
	switch {
	case form.Kind == model.Float && v.FloatPrecision() != traffic.Exact: // a union has no room for the spelling
		return w.reject(v, p)
	case form.Kind != model.Struct && form.Kind != model.Unknown:
		return w.value(form, v, p)
	}

	members := v.Members()
	var tag traffic.Value
	if t.Tag != "" {
		tag = members.Get(t.Tag)
	}
	var variant *model.Type
	if tag.Kind() == traffic.Null {
		variant = byShape(t, members)
	}
	if variant == nil {
		variant = t.VariantFor(tag.Text())
	}
	if variant == nil {
		w.see(Gap{Kind: UnknownTag, In: t, Text: tag.Text(), Untagged: tag.Text() == ""}, v, p.at)
	} else {
		w.members(variant, members, p.at)
	}
	return true
}

// byShape returns the variant that an object without a tag fits best, or nil. One fits if
// the object has all that it requires, or a required member that only it has.
func byShape(union *model.Type, members traffic.Members) *model.Type {
	var candidates []*model.Type
	owners := map[string]int{}
	for _, v := range union.Variants {
		if v.Untagged {
			candidates = append(candidates, v.Type)
			for _, f := range v.Type.Fields {
				owners[f.Wire]++
			}
		}
	}
	var best *model.Type
	bestScore := -1
	for _, t := range candidates {
		complete, telling := true, false
		for _, f := range t.Fields {
			if f.Required() && f.Wire != union.Tag {
				present := members.Get(f.Wire) != nil
				complete = complete && present
				telling = telling || present && len(candidates) > 1 && owners[f.Wire] == 1
			}
		}
		score := 0
		for _, m := range members {
			if m.Name == union.Tag || t.Field(m.Name) != nil {
				score++
			}
		}
		// Where tags are the rule, being complete is not enough if a member is strange.
		trusted := complete && (union.Tag == "" || score == len(members))
		if complete {
			score += len(members)
		}
		if (trusted || telling) && score > bestScore {
			best, bestScore = t, score
		}
	}
	return best
}
