// Package generator turns an OpenAPI document and overlays into a Go package. It is
// the respgen command as a library: [Generate] writes or checks a package, [Diff]
// compares two releases, and [Spec] returns the document that overlays see.
//
// The subpackages are its stages. Data flows one way through them: load, resolve
// (which builds a model), emit and write.
package generator

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/emit/operations"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/emit/types"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/write"
)

// Options says what to generate, and where.
type Options struct {
	Input
	// Out is the folder of the package. The nearest go.mod at or above it gives
	// the import path and the Go version.
	Out string
	// Package is the package's name, by default the folder's.
	Package string
	// With names the layers to add as subpackages: session, ws or server.
	With []string
	// Check makes it an error that Out is not up to date, and writes nothing.
	Check bool
}

// UsageError reports options that make no sense, whatever the files hold.
type UsageError struct {
	// Message names each option by its flag.
	Message string
}

// Error returns the message.
func (e *UsageError) Error() string { return e.Message }

func usagef(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...)}
}

// Generate writes the package, and returns the run's warnings. If it fails, the
// folder is as it was. Faults in the user's files come back as one [diag.List]
// that holds the warnings too, and faults in opts as a [*UsageError].
func Generate(opts Options) (warnings diag.List, err error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	api, files, problems, err := r.output()
	if err != nil {
		return nil, err
	}

	out := write.Output{
		Dir: r.Out, Title: api.Title, Release: api.Release, Files: files,
		Layers: r.catalog.Names(), Marker: runtime.Marker,
	}
	if r.Check {
		problems = append(problems, out.Check()...)
	} else {
		problems = append(problems, out.Write()...)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return problems.Sorted(), nil
}

// run is what follows from the options, before any document is read.
type run struct {
	Options
	target
	catalog  runtime.Catalog
	layers   []runtime.Layer
	problems diag.List // with the target
	standard standard
}

func newRun(opts Options) (*run, error) {
	switch {
	case opts.Out == "":
		return nil, usagef("-out is missing; name the folder of the package, such as -out gen")
	case opts.Bare && len(opts.With) > 0:
		return nil, usagef("-with needs the helpers that -bare leaves out; drop one of the two")
	}
	if err := opts.check(); err != nil {
		return nil, err
	}
	r := &run{Options: opts}
	dir, err := filepath.Abs(opts.Out)
	if err != nil {
		return nil, err
	}
	if r.pkg, err = packageName(opts.Package, dir); err != nil {
		return nil, err
	}
	if r.catalog, err = runtime.ReadCatalog(respgen.Files); err != nil {
		return nil, err
	}
	if r.layers, err = r.catalog.Select(opts.With); err != nil {
		return nil, usagef("%v", err)
	}
	if r.problems = r.findModule(dir); len(r.problems) == 0 && len(r.layers) > 0 {
		r.problems = r.importable(opts.Out)
	}
	return r, nil
}

// output returns the model, the files and the warnings, and writes nothing.
func (r *run) output() (*model.API, map[string][]byte, diag.List, error) {
	// The hand-written files and the standard model do not depend on the document.
	var (
		wg       sync.WaitGroup
		copied   map[string][]byte
		reserved map[string]bool
		err      error
	)
	wg.Go(func() { copied, reserved, err = r.runtime() })
	if r.mayMisfit() {
		wg.Go(func() { r.standard.api, _ = Input{Providers: r.Providers}.model() })
	}
	doc, problems := r.load()
	wg.Wait()
	problems = append(problems, r.problems...)
	if doc == nil {
		return nil, nil, nil, problems.Err()
	}
	api, files, found, buildErr := r.build(doc, copied, reserved)
	found = r.blame(doc, found, func(part *load.Document) diag.List {
		_, _, found, _ := r.build(part, copied, reserved)
		return found
	})
	problems = append(problems, found...)
	return api, files, problems, cmp.Or(problems.Err(), err, buildErr)
}

// runtime returns the hand-written files and the names that they declare.
func (r *run) runtime() (map[string][]byte, map[string]bool, error) {
	files, err := runtime.Files(runtime.Options{
		Sources: respgen.Files, Package: r.pkg, ImportPath: r.importPath, StdJSON: r.stdJSON,
		Bare: r.Bare, Providers: r.providers(), Layers: r.layers,
	})
	if err != nil {
		return nil, nil, err
	}
	names, err := runtime.Names(files)
	return files, names, err
}

// build returns the model of doc and every file of the output.
func (r *run) build(doc *load.Document, copied map[string][]byte, reserved map[string]bool) (*model.API, map[string][]byte, diag.List, error) {
	api, problems := r.resolve(doc, reserved)
	if problems = append(problems, r.unmet(doc, api)...); problems.Err() != nil {
		return nil, nil, problems, nil
	}
	files, err := r.emit(api, copied)
	if err == nil && r.mayMisfit() {
		problems = append(problems, r.misfits(api, files, copied)...)
	}
	return api, files, problems, err
}

// unmet reports the schemas and operations that a layer needs and lacks.
func (r *run) unmet(doc *load.Document, api *model.API) (problems diag.List) {
	schemas := load.Get(load.Get(doc.Root, "components"), "schemas")
	for _, layer := range r.layers {
		var missing []string
		for _, name := range layer.Schemas {
			if load.Get(schemas, name) == nil {
				missing = append(missing, "schema "+name)
			}
		}
		if api != nil {
			for _, route := range layer.Operations.Missing(api) {
				missing = append(missing, "operation "+route)
			}
		}
		if len(missing) == 0 {
			continue
		}
		lacks, fix := "the document lacks", "use a release that has what is missing"
		if len(r.Operations) > 0 {
			lacks, fix = "the document or -operations lacks", "add what is missing"
		}
		problems.Errorf(r.specPos(), "the %s layer needs %s, which %s; %s, or take the layer out of -with",
			layer.Name, strings.Join(missing, " and "), lacks, fix)
	}
	return problems
}

// emit adds the files that derive from the model to the hand-written ones.
func (r *run) emit(api *model.API, copied map[string][]byte) (map[string][]byte, error) {
	files := maps.Collect(maps.All(copied))
	if err := runtime.Prune(respgen.Files, files, api); err != nil {
		return nil, err
	}
	templates, err := fs.Sub(respgen.Files, "templates")
	if err != nil {
		return nil, err
	}
	var (
		wg     sync.WaitGroup
		ops    map[string][]byte
		opsErr error
	)
	wg.Go(func() {
		ops, opsErr = operations.Files(api, operations.Options{
			Templates: templates, Package: r.pkg, Bare: r.Bare, ImportPath: r.importPath,
			Server: slices.ContainsFunc(r.layers, func(l runtime.Layer) bool { return l.Routes }),
		})
	})
	typed, err := types.Files(api, r.pkg)
	wg.Wait()
	if err := errors.Join(err, opsErr); err != nil {
		return nil, err
	}
	for _, more := range []map[string][]byte{typed, ops} {
		for name, data := range more {
			if _, taken := files[name]; taken {
				return nil, fmt.Errorf("two parts of the output are called %s; this is a bug in respgen", name)
			}
			files[name] = data
		}
	}
	return files, nil
}
