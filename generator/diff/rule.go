package diff

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// rules compares what two rules allow. A nil rule allows anything.
func (w *wire) rules(at place, oldRule, nextRule *model.Rule) {
	old, next := flatten(w.old, oldRule), flatten(w.next, nextRule)
	switch {
	case old.open && next.open:
		return
	case old.open:
		w.report(at, "no longer takes any value", narrows)
		return
	case next.open:
		w.report(at, "now takes any value", widens)
		return
	case old.nullable && !next.nullable:
		w.report(at, "may no longer be null", narrows)
	case next.nullable && !old.nullable:
		w.report(at, "may now be null", widens)
	}

	at.subject = cmp.Or(next.name, at.subject)
	tag := cmp.Or(next.tag, old.tag)
	pairs, removed, added := w.pair(old.forms, next.forms, tag)
	if len(pairs) == 0 && len(removed) == 1 && len(added) == 1 {
		w.report(at, "was "+removed[0].label(w.old, tag)+", now "+added[0].label(w.next, tag), both)
		return
	}
	for _, f := range removed {
		w.report(at, f.label(w.old, tag)+" removed", narrows)
	}
	for _, f := range added {
		// An object among other objects decodes as the unknown variant.
		breaks := widens
		if f.kind() == "object" && slices.ContainsFunc(old.forms, func(o form) bool { return o.kind() == "object" }) {
			breaks = neither
		}
		w.report(at, f.label(w.next, tag)+" added", breaks)
	}
	for _, p := range pairs {
		w.forms(place{cmp.Or(p[1].name, p[0].name, at.subject), at.travels}, p[0].rule, p[1].rule)
	}
}

// forms compares two rules of one JSON type.
func (w *wire) forms(at place, old, next *model.Rule) {
	pair := [2]*model.Rule{old, next}
	at.travels &^= w.compared[pair] // each direction is compared once, which also ends a cycle
	if at.travels == neither || w.reached[old] != neither {
		return
	}
	w.compared[pair] |= at.travels

	switch {
	case old.Kind == next.Kind:
	case next.Kind == "integer":
		w.report(at, "was number, now integer", narrows)
	default:
		w.report(at, "was integer, now number", widens)
	}
	w.enums(at, old.Enum, next.Enum)
	w.limits(at, limitsOf(old), limitsOf(next))
	for _, pattern := range missing(old.Patterns, next.Patterns) {
		w.report(at, "pattern "+quote(pattern)+" removed", widens)
	}
	for _, pattern := range missing(next.Patterns, old.Patterns) {
		w.report(at, "pattern "+quote(pattern)+" added", narrows)
	}
	w.members(at, old.Members, next.Members)
	if next.Kind == "array" {
		w.rules(at.under("[]"), old.Elem, next.Elem)
	} else {
		w.rules(at.under(".*"), old.Elem, next.Elem)
	}
}

// enums compares the values allowed. Generated enums are open, so more of them
// break no reader.
func (w *wire) enums(at place, old, next []string) {
	switch {
	case len(old) == 0 && len(next) > 0:
		w.report(at, "now limited to "+quote(next...), narrows)
	case len(old) > 0 && len(next) == 0:
		w.report(at, "no longer limited to "+quote(old...), neither)
	default:
		for _, value := range missing(old, next) {
			w.report(at, "value "+quote(value)+" removed", narrows)
		}
		for _, value := range missing(next, old) {
			w.report(at, "value "+quote(value)+" added", neither)
		}
	}
}

// limitsOf returns a rule's limits, without those that rule nothing out.
func limitsOf(r *model.Rule) map[string]float64 {
	limits := map[string]float64{}
	for _, l := range r.Limits {
		if l.Value != 0 || !slices.Contains([]string{"minLength", "minItems", "minProperties"}, l.Keyword) {
			limits[l.Keyword] = l.Value
		}
	}
	return limits
}

func (w *wire) limits(at place, old, next map[string]float64) {
	number := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	for keyword, was := range old {
		now, kept := next[keyword]
		if !kept {
			w.report(at, keyword+" "+number(was)+" removed", widens)
		} else if now != was {
			w.report(at, keyword+" was "+number(was)+", now "+number(now), moved(keyword, now > was))
		}
	}
	for keyword, now := range next {
		if _, had := old[keyword]; !had {
			w.report(at, keyword+" "+number(now)+" added", narrows)
		}
	}
}

// moved returns the sides that raising or lowering a limit breaks.
func moved(keyword string, raised bool) sides {
	keyword = strings.TrimPrefix(strings.ToLower(keyword), "exclusive")
	floor, ceiling := strings.HasPrefix(keyword, "min"), strings.HasPrefix(keyword, "max")
	switch {
	case !floor && !ceiling:
		return both
	case floor == raised:
		return narrows
	}
	return widens
}

func (w *wire) members(object place, oldList, nextList []model.Member) {
	old, next := byName(oldList), byName(nextList)
	for _, name := range slices.Sorted(maps.Keys(old)) {
		at, was := object.under("."+name), old[name]
		now, kept := next[name]
		switch {
		case !kept && was.Required:
			w.report(at, "removed", both)
		case !kept:
			w.report(at, "removed", narrows)
		case now.Required && !was.Required:
			w.report(at, "now required", narrows)
		case was.Required && !now.Required && w.mayBeEmpty(was.Rule):
			w.report(at, "no longer required, and read as empty when absent", neither)
		case was.Required && !now.Required:
			w.report(at, "no longer required", widens)
		}
		if kept {
			w.rules(at, was.Rule, now.Rule)
		}
	}
	for name, now := range next {
		if _, had := old[name]; !had && now.Required {
			w.report(object.under("."+name), "added, and required", narrows)
		} else if !had {
			w.report(object.under("."+name), "added", neither)
		}
	}
}

// mayBeEmpty reports whether an old rule is for a list that may have no elements.
// Readers then know already what an absent one decodes to.
func (w *wire) mayBeEmpty(r *model.Rule) bool {
	forms := flatten(w.old, r).forms
	return len(forms) == 1 && forms[0].kind() == "array" && limitsOf(forms[0].rule)["minItems"] == 0
}

func byName(members []model.Member) map[string]model.Member {
	named := make(map[string]model.Member, len(members))
	for _, m := range members {
		if !m.Borrowed || m.Required {
			named[m.Name] = m
		}
	}
	return named
}
