// Package generator turns an OpenAPI document and overlays into a Go package. It is
// the respgen command as a library: [Generate] writes or checks a package, [Diff]
// compares two releases, and [Spec] returns the document that overlays see.
//
// Its stages are the packages under internal. Data flows one way through them: load,
// resolve (which builds a model), emit, fit (which checks the result) and write.
package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/emit/operations"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/emit/types"
	"github.com/respgen/respgen/generator/internal/fit"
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
	// With names the layers to add as subpackages: session, ws, server, mcp or otel.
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
	return GenerateContext(context.Background(), opts)
}

// GenerateContext is [Generate] for a caller that may be interrupted. If ctx ends
// before the writing starts, it returns the cause at once and leaves the folder as it
// was. Once the writing has started it finishes, so the folder is never half done.
func GenerateContext(ctx context.Context, opts Options) (warnings diag.List, err error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	out, problems, err := r.outputUnless(ctx)
	if err != nil {
		return nil, err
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

// outputUnless is output, unless ctx ends first. The stages then run to their end
// unobserved, which is harmless as they only read.
func (r *run) outputUnless(ctx context.Context) (write.Output, diag.List, error) {
	if ctx.Done() == nil {
		return r.output()
	}
	var (
		out      write.Output
		problems diag.List
		err      error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		out, problems, err = r.output()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return write.Output{}, nil, context.Cause(ctx)
	}
	return out, problems, err
}

// A run is one call of [Generate]: its options, and what follows from them.
type run struct {
	Options
	target
	catalog  runtime.Catalog
	layers   []runtime.Layer
	problems diag.List // with the place that the output goes to

	copies   runtime.Copies
	reserved map[string]bool // the names that the copies declare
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
	if r.problems = r.findModule(dir); r.problems.Err() == nil && len(r.layers) > 0 {
		r.problems = append(r.problems, r.importable(opts.Out)...)
	}
	return r, nil
}

// output runs every stage but the last. It returns what is to be written, and the warnings.
func (r *run) output() (write.Output, diag.List, error) {
	// The hand-written files and the standard model do not depend on the document.
	var (
		wg       sync.WaitGroup
		standard *model.API
		copyErr  error
	)
	wg.Go(func() { copyErr = r.copyRuntime() })
	if r.isCustom() {
		wg.Go(func() { standard, _ = Input{Providers: r.Providers}.model() }) // tests show that it has no problems
	}
	sources, doc, problems := r.load()
	wg.Wait()
	problems = append(problems, r.problems...)
	if doc == nil || copyErr != nil {
		return write.Output{}, nil, cmp.Or(problems.Err(), copyErr)
	}

	built := fit.Build{Doc: doc}
	var emitErr error
	if built.API, built.Problems = r.resolve(doc); built.API != nil {
		built.Files, emitErr = r.emit(built.API)
	}
	problems = append(problems, fit.Check(built, fit.Options{
		Sources: sources, Resolve: r.resolve, Emit: r.emit,
		Layers: r.layers, Filtered: len(r.Operations) > 0,
		Standard: standard, Copied: r.copies.Files, ImportPath: r.importPath,
	})...)
	if err := cmp.Or(problems.Err(), emitErr); err != nil {
		return write.Output{}, nil, err
	}
	return write.Output{
		Dir: r.Out, Title: built.API.Title, Release: built.API.Release, Files: built.Files,
		CopiedFrom: r.copies.From, Layers: r.catalog.Folders(), Marker: runtime.Marker,
	}, problems, nil
}

// copyRuntime reads the hand-written files, and the names that they declare.
func (r *run) copyRuntime() (err error) {
	r.copies, err = runtime.Copy(runtime.Options{
		Sources: respgen.Files, Package: r.pkg, ImportPath: r.importPath,
		Bare: r.Bare, Providers: r.providers(), Layers: r.layers,
	})
	if err == nil {
		r.reserved, err = runtime.Names(r.copies.Files)
	}
	return err
}

// resolve builds the model of doc, with no name that the hand-written files have.
func (r *run) resolve(doc *load.Document) (*model.API, diag.List) {
	return r.resolveAround(doc, r.reserved)
}

// emit adds the files that derive from the model to the hand-written ones.
func (r *run) emit(api *model.API) (map[string][]byte, error) {
	files := maps.Collect(maps.All(r.copies.Files))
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
	typed, err := types.Files(api, types.Options{Package: r.pkg, Flags: r.flags()})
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
