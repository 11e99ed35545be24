package generator

import (
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/emit/runtime"
	"github.com/respgen/respgen/generator/model"
)

// standard is what the built-in files alone give, which the hand-written code
// is known to compile with. Its misfits are worked out when they are first needed.
type standard struct {
	api     *model.API
	checked bool
	misfits diag.List
}

// mayMisfit reports whether the user's files have a say in what the hand-written code uses.
func (r *run) mayMisfit() bool { return !r.Bare && (r.Spec != "" || len(r.Overlays) > 0) }

// misfits returns the places where the user's spec or overlays keep the
// hand-written code from compiling. Only a breaking change can do that.
func (r *run) misfits(api *model.API, files, copied map[string][]byte) diag.List {
	s := &r.standard
	if !slices.ContainsFunc(diff.GoChanges(s.api, api), func(c diff.Change) bool { return c.Breaking }) {
		return nil
	}
	if !s.checked {
		sound, _ := r.emit(s.api, copied) // which the tests generate
		s.misfits, s.checked = runtime.Misfits(sound, copied, r.importPath), true
	}
	return slices.DeleteFunc(runtime.Misfits(files, copied, r.importPath), func(p diag.Diagnostic) bool {
		return slices.ContainsFunc(s.misfits, func(known diag.Diagnostic) bool { return known.Pos == p.Pos })
	})
}
