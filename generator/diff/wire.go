package diff

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// sides is a set of the directions that a value travels in.
type sides uint8

const (
	requests sides = 1 << iota
	replies

	neither sides = 0
	both          = requests | replies

	// A rule that allows less breaks those who send by it, and a rule that allows
	// more breaks those who read by it.
	narrows = requests
	widens  = replies
)

func (s sides) String() string {
	return [...]string{requests: "requests", replies: "replies", both: "requests and replies"}[s]
}

// place is where two rules are being compared.
type place struct {
	subject string
	travels sides
}

func (p place) under(step string) place { return place{p.subject + step, p.travels} }

// wire walks two APIs in step, from their operations down. It pairs rules by
// where they are used, so a schema's name is no part of the comparison.
type wire struct {
	old, next *model.API
	changes   []Change
	findings  map[finding]outcome
	compared  map[[2]*model.Rule]sides
	// reached holds the old rules that operations use. Once it is set, they are
	// not compared again.
	reached map[*model.Rule]sides
}

type (
	// A finding is one difference, however many operations lead to it.
	finding struct{ subject, text string }
	// An outcome holds the sides on which a finding was seen, and those that it breaks.
	outcome struct{ seen, broken sides }
)

func wireChanges(old, next *model.API) []Change {
	w := wire{old: old, next: next, findings: map[finding]outcome{}, compared: map[[2]*model.Rule]sides{}}
	if old.Server != next.Server {
		w.changes = append(w.changes, Change{Wire, "server", "was " + quote(old.Server) + ", now " + quote(next.Server), false})
	}
	w.operations()
	w.looseSchemas()
	for f, o := range w.findings {
		shown := o.broken
		if shown == neither {
			shown = o.seen
		}
		w.changes = append(w.changes, Change{Wire, f.subject, f.text + " (" + shown.String() + ")", o.broken != neither})
	}
	return w.changes
}

// report records a difference, which breaks the given sides.
func (w *wire) report(at place, text string, breaks sides) {
	f := finding{at.subject, text}
	o := w.findings[f]
	w.findings[f] = outcome{o.seen | at.travels, o.broken | at.travels&breaks}
}

var pathParam = regexp.MustCompile(`\{[^}]*\}`)

// routes returns the operations by what a server sees of them.
func routes(api *model.API) map[string]*model.Operation {
	byRoute := map[string]*model.Operation{}
	for _, op := range api.Operations {
		byRoute[op.Method+" "+pathParam.ReplaceAllString(op.Path, "{}")] = op
	}
	return byRoute
}

func (w *wire) operations() {
	old, next := routes(w.old), routes(w.next)
	for _, route := range slices.Sorted(maps.Keys(old)) {
		if was, now := old[route], next[route]; now != nil {
			w.operation(was, now)
		} else {
			w.changes = append(w.changes, Change{Wire, was.Method + " " + was.Path, "removed", true})
		}
	}
	for route, now := range next {
		if old[route] == nil {
			w.changes = append(w.changes, Change{Wire, now.Method + " " + now.Path, "added", false})
		}
	}
}

func (w *wire) operation(old, next *model.Operation) {
	name := next.Method + " " + next.Path
	send, receive := place{name, requests}, place{name, replies}
	for i := range min(len(old.PathParams), len(next.PathParams)) {
		w.rules(send.under(" path."+next.PathParams[i].Wire), old.PathParams[i].Rule, next.PathParams[i].Rule)
	}
	w.members(send.under(" query"), parameters(old.Query, strings.Clone), parameters(next.Query, strings.Clone))
	w.members(send.under(" header"), parameters(old.Header, strings.ToLower), parameters(next.Header, strings.ToLower))
	w.separators(send.under(" query"), old.Query, next.Query)
	w.payload(send.under(" body"), old.Body, next.Body)
	w.payload(receive.under(" result"), old.Result, next.Result)
	w.payload(receive.under(" events"), old.Event, next.Event)
	if old.Body != nil && next.Body != nil {
		w.media(send.under(" body"), old.BodyMedia, next.BodyMedia)
	}
	if old.Result != nil && next.Result != nil {
		w.media(receive.under(" result"), old.ResultMedia, next.ResultMedia)
	}
	if was, now := streamSwitch(old), streamSwitch(next); was != now && old.Event != nil && next.Event != nil {
		w.report(send, "a stream was asked for by "+was+", now by "+now, both)
	}
}

// separators compares how the lists and objects among query parameters are written.
func (w *wire) separators(query place, old, next []*model.Field) {
	style := func(f *model.Field) string {
		switch {
		case f.Spread == model.SpreadNested:
			return "nested in brackets"
		case f.Separator == "":
			return "repeated"
		}
		return "joined by " + quote(f.Separator)
	}
	for _, was := range old {
		i := slices.IndexFunc(next, func(f *model.Field) bool { return f.Wire == was.Wire })
		if i >= 0 && style(was) != style(next[i]) {
			w.report(query.under("."+was.Wire), "was "+style(was)+", now "+style(next[i]), both)
		}
	}
}

func (w *wire) media(at place, old, next string) {
	const usual = "application/json"
	if old != next {
		w.report(at, "was "+cmp.Or(old, usual)+", now "+cmp.Or(next, usual), both)
	}
}

func streamSwitch(op *model.Operation) string {
	switch {
	case op.StreamField != nil:
		return "member " + quote(op.StreamField.Wire)
	case op.StreamQuery != "":
		return "parameter " + quote(op.StreamQuery)
	}
	return "the Accept header"
}

func (w *wire) payload(at place, old, next *model.Type) {
	switch {
	case old != nil && next != nil:
		w.rules(at, ruleOf(old), ruleOf(next))
	case old != nil:
		w.report(at, "removed", both)
	case next != nil:
		w.report(at, "added", narrows)
	}
}

// parameters returns an operation's parameters as the members of an object.
func parameters(fields []*model.Field, canonical func(string) string) []model.Member {
	members := make([]model.Member, len(fields))
	for i, f := range fields {
		members[i] = model.Member{Name: canonical(f.Wire), Required: f.Required(), Rule: f.Rule}
	}
	return members
}

var jsonKinds = map[model.Kind]string{
	model.String: "string", model.Int: "integer", model.Int64: "integer", model.Uint64: "integer", model.Float: "number",
	model.Bool: "boolean", model.List: "array", model.Map: "object", model.Struct: "object",
}

// ruleOf returns the rule for what an operation sends or receives. Below the
// first struct, the document's own rules take over.
func ruleOf(t *model.Type) *model.Rule { return typeRules{}.of(t) }

type typeRules map[*model.Type]*model.Rule

func (known typeRules) of(t *model.Type) *model.Rule {
	if t == nil || known[t] != nil {
		return known[t]
	}
	if t.Rule != nil {
		return t.Rule
	}
	r := &model.Rule{Tag: t.Tag}
	known[t] = r
	for _, name := range t.Rules {
		r.AnyOf = append(r.AnyOf, &model.Rule{Ref: name})
	}
	for _, v := range t.Variants {
		if v.Type.Kind != model.Unknown {
			r.AnyOf = append(r.AnyOf, known.of(v.Type))
		}
	}
	if r.AnyOf == nil {
		r.Kind, r.Elem = jsonKinds[t.Kind], known.of(t.Elem)
	}
	for _, v := range t.Values {
		r.Enum = append(r.Enum, v.Wire)
	}
	return r
}

// looseSchemas compares, by name, the structs that no operation uses, such as
// the messages of a WebSocket.
func (w *wire) looseSchemas() {
	w.reached = map[*model.Rule]sides{}
	for _, op := range w.old.Operations {
		reach(w.old, ruleOf(op.Body), requests, w.reached)
		reach(w.old, ruleOf(op.Result), replies, w.reached)
		reach(w.old, ruleOf(op.Event), replies, w.reached)
	}
	for _, t := range w.old.Types {
		for _, name := range t.Rules {
			if old := w.old.Rules[name]; old != nil && w.next.Rules[name] != nil && w.reached[old] == neither {
				ref := &model.Rule{Ref: name}
				w.rules(place{name, w.likelySides(old)}, ref, ref)
			}
		}
	}
}

// likelySides returns the sides that a schema which no operation uses may travel on.
// One that holds what only requests hold is a request, and likewise for replies.
func (w *wire) likelySides(r *model.Rule) sides {
	travels := both
	for _, m := range r.Members {
		for _, f := range flatten(w.old, m.Rule).forms {
			if s := w.reached[f.rule]; s != neither && f.kind() == "object" {
				travels &= s
			}
		}
	}
	if travels == neither {
		return both
	}
	return travels
}

// reach marks the rules that a value under r may meet.
func reach(api *model.API, r *model.Rule, side sides, reached map[*model.Rule]sides) {
	if r == nil {
		return
	}
	for _, f := range flatten(api, r).forms {
		if reached[f.rule]&side != neither {
			continue
		}
		reached[f.rule] |= side
		reach(api, f.rule.Elem, side, reached)
		for _, m := range f.rule.Members {
			reach(api, m.Rule, side, reached)
		}
	}
}
