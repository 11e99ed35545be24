package generator

import (
	"slices"
	"sync"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/internal/model"
)

// Diff returns what changes if the spec at the path next replaces in.Spec. Both
// are read under in's overlays. Errors are as for [Generate], and include those
// of generating the base package from next, unless a change is breaking.
func Diff(in Input, next string) ([]diff.Change, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	// The runtime's names decide some of the names that are compared.
	trial := &run{Options: Options{Input: in}, target: target{pkg: "gen"}}
	trial.Spec = next
	if err := trial.copyRuntime(); err != nil {
		return nil, err
	}
	var (
		wg       sync.WaitGroup
		apis     [2]*model.API
		problems [2]diag.List
	)
	for i, spec := range []string{in.Spec, next} {
		side := in
		side.Spec = spec
		wg.Go(func() { apis[i], problems[i] = side.modelAround(trial.reserved) })
	}
	wg.Wait()
	if err := slices.Concat(problems[:]...).Err(); err != nil {
		return nil, err
	}
	changes := diff.Compare(apis[0], apis[1])
	if slices.ContainsFunc(changes, func(c diff.Change) bool { return c.Breaking }) {
		return changes, nil // which say more than the errors that follow from them
	}
	if _, _, err := trial.output(); err != nil {
		return nil, err
	}
	return changes, nil
}
