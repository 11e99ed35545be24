package generator

import (
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/emit/runtime"
	"github.com/respgen/respgen/generator/model"
)

// standard is what the built-in files alone give, which the hand-written code
// is known to compile with. Each part is worked out when it is first needed.
type standard struct {
	api     *model.API
	checked bool
	misfits diag.List
}

// misfits returns the places where the user's spec or overlays keep the
// hand-written code from compiling. Only a breaking change can do that.
func (r *run) misfits(api *model.API, files, copied map[string][]byte) diag.List {
	s := &r.standard
	if s.api == nil {
		s.api, _ = Input{Providers: r.Providers}.model()
	}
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
