package generator

import (
	"errors"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/overlay"
)

// typed is what has a type already, which [Audit], [Draft] and [Import] start from.
type typed struct {
	overlay.Base
	in       Input
	sources  []load.Source
	accepted audit.Accepted
}

// typed builds the model, with the names that it has in a generated package.
func (in Input) typed() (*typed, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	r := &run{Options: Options{Input: in}, target: target{pkg: "gen"}}
	if err := r.copyRuntime(); err != nil {
		return nil, err
	}
	sources, doc, problems := in.load()
	if err := problems.Err(); err != nil {
		return nil, err
	}
	api, problems := r.resolve(doc)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	t := &typed{in: in, sources: sources, accepted: audit.Accepted{}}
	t.Base = overlay.Base{Doc: doc, API: api, Reserved: r.reserved}
	if list := load.Get(doc.Root, audit.AcceptedKey); list != nil {
		for _, entry := range list.Content {
			t.accepted[entry.Value] = true
		}
	}
	return t, nil
}

func checkSlug(slug string) error {
	if slug == "" {
		return usagef("-slug is missing; give the provider's short name, such as -slug acme")
	}
	if err := overlay.CheckSlug(slug); err != nil {
		return usagef("%v", err)
	}
	return nil
}

// write returns the overlay of a plan, and its warnings. It tries the overlay on the
// document, so that a fault shows here and not when the user generates.
func (t *typed) write(plan *overlay.Plan, description string) ([]byte, diag.List, error) {
	if providers := t.in.providers(); providers != nil {
		description += " It builds on -provider " + strings.Join(providers, " -provider ") + "."
	}
	text, err := plan.YAML(description)
	if err != nil {
		return nil, nil, err
	}
	const name = "<the new overlay>"
	doc, problems := load.Load(t.sources[0], append(t.sources[1:], load.Source{Name: name, Data: text}))
	if problems.Err() == nil {
		_, more := t.in.resolveAround(doc, t.Reserved)
		problems = append(problems, more...)
	}
	problems = slices.DeleteFunc(problems, func(p diag.Diagnostic) bool { return p.Warning && p.Pos.File != name })
	if problems.Err() != nil {
		return text, plan.Warnings, errors.New("the overlay needs an edit before it generates:\n" + problems.Sorted().Error())
	}
	return text, slices.Concat(problems, plan.Warnings, t.overlaps(plan.Tags)), nil
}
