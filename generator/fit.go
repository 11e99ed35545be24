package generator

import (
	"slices"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/model"
)

// standard is what the built-in files alone give, which the hand-written code
// is known to compile with. Its fit is worked out when it is first needed.
type standard struct {
	api *model.API
	fit *runtime.Fit
}

// fixed returns the operations that layers call. They keep their signatures with or
// without those layers, so that adding one changes nothing in the base package.
func (in Input) fixed() (routes []string) {
	if in.Bare {
		return nil
	}
	catalog, _ := runtime.ReadCatalog(respgen.Files) // which the tests read
	for _, layer := range catalog {
		routes = append(routes, layer.Operations...)
	}
	return routes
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
	if s.fit == nil {
		sound, _ := r.emit(s.api, copied) // which the tests generate
		s.fit = runtime.CheckFit(sound, copied, r.importPath)
	}
	return runtime.CheckFit(files, copied, r.importPath).Misfits(s.fit)
}
