package generator

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/fit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

const (
	embeddedSpec = "spec/openapi.yaml"
	providersDir = "overlays/providers"
)

// builtIn lists the built-in overlays in the order that they apply.
var builtIn = []string{
	"overlays/errata.yaml", "overlays/items.yaml", "overlays/events.yaml", "overlays/names.yaml", clientOverlay,
}

// Input says which document to read. The zero value is the embedded spec under
// the built-in overlays.
type Input struct {
	// Spec is the path of an OpenAPI 3 document, or "" for the embedded one.
	Spec string
	// Providers names built-in provider overlays, which apply before Overlays.
	Providers []string
	// Overlays holds the paths of overlays, which apply last and in order.
	Overlays []string
	// Bare leaves out the built-in overlays, and the helpers that rely on them.
	Bare bool
	// Operations holds the ids of the operations to keep. If empty, all are kept.
	Operations []string
}

// Providers returns the names that [Input.Providers] takes, sorted.
func Providers() []string {
	names, _ := fs.Glob(respgen.Files, providersDir+"/*.yaml") // only a malformed pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// Spec returns the document with its overlays applied, as YAML.
func Spec(in Input) ([]byte, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	_, doc, problems := in.load()
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return doc.YAML()
}

func (in Input) check() error {
	if in.Bare && len(in.Providers) > 0 {
		return usagef("-provider extends the built-in overlays, which -bare leaves out; drop one of the two")
	}
	known := Providers()
	for _, name := range in.Providers {
		if !slices.Contains(known, name) {
			return usagef("there is no provider %q; %s", name,
				diag.Suggest(name, known, "choose from "+strings.Join(known, ", ")+", or describe it in an -overlay"))
		}
	}
	return nil
}

// providers returns each provider once, in an order that the flags' does not change:
// by name, but each after the one that it extends.
func (in Input) providers() []string {
	var ordered []string
	var add func(name string)
	add = func(name string) {
		if slices.Contains(ordered, name) {
			return
		}
		overlay, _ := respgen.Files.ReadFile(providerPath(name)) // read reports a missing one
		if match := extendsLine.FindSubmatch(overlay); match != nil {
			add(string(match[1]))
		}
		ordered = append(ordered, name)
	}
	for _, name := range slices.Sorted(slices.Values(in.Providers)) {
		add(name)
	}
	return ordered
}

// extendsLine finds the provider that a built-in overlay extends, without parsing it.
var extendsLine = regexp.MustCompile(`\n` + load.ExtendsKey + `: (\w+)`)

func providerPath(name string) string { return path.Join(providersDir, name+".yaml") }

// specPos stands for the spec as a whole.
func (in Input) specPos() diag.Pos {
	return diag.Pos{File: cmp.Or(in.Spec, diag.BuiltInPrefix+embeddedSpec)}
}

// read returns the spec, then its overlays.
func (in Input) read() *reader {
	r := &reader{}
	if in.Spec == "" {
		r.embedded(embeddedSpec)
	} else {
		r.file(in.Spec)
	}
	if !in.Bare {
		for _, name := range builtIn {
			r.embedded(name)
		}
	}
	for _, name := range in.providers() {
		r.embedded(providerPath(name))
	}
	for _, name := range in.Overlays {
		r.file(name)
	}
	return r
}

// load reads the files and makes the document of them. That is nil if later stages
// could only add noise.
func (in Input) load() ([]load.Source, *load.Document, diag.List) {
	r := in.read()
	doc, found := load.Load(r.sources[0], r.sources[1:])
	problems := slices.Clone(r.problems)
	var inBuiltIn diag.List
	for _, p := range found {
		switch {
		case r.couldNotRead(p.Pos.File): // it stands in as empty, and the real cause is reported
		case in.Spec != "" && p.Pos.BuiltIn():
			inBuiltIn = append(inBuiltIn, p)
		default:
			problems = append(problems, p)
		}
	}
	if len(inBuiltIn) == 0 {
		return r.sources, doc, problems
	}
	// The user cannot edit a built-in overlay, so the fault is the spec's.
	cause, _, _ := strings.Cut(inBuiltIn[0].String(), "; ")
	problems.Errorf(in.specPos(),
		"the built-in overlays do not fit this document (%s); pass -bare if it is not Open Responses", cause)
	return r.sources, nil, problems
}

// isCustom reports whether the user's files have a say in what the hand-written code uses.
func (in Input) isCustom() bool { return !in.Bare && (in.Spec != "" || len(in.Overlays) > 0) }

// fixed returns the operations that layers call. They keep their signatures with or
// without those layers, so that adding one changes nothing in the base package.
func (in Input) fixed() (routes []string) {
	if in.Bare {
		return nil
	}
	catalog, _ := runtime.ReadCatalog(respgen.Files) // tests show that it can be read
	for _, layer := range catalog {
		routes = append(routes, layer.Operations...)
	}
	return routes
}

// model runs the stages up to the model, for a caller that needs no Go files.
func (in Input) model() (*model.API, diag.List) { return in.modelAround(nil) }

// modelAround is model, with none of the reserved names in it.
func (in Input) modelAround(reserved map[string]bool) (*model.API, diag.List) {
	sources, doc, problems := in.load()
	if doc == nil {
		return nil, problems
	}
	resolveAlone := func(doc *load.Document) (*model.API, diag.List) { return in.resolveAround(doc, reserved) }
	built := fit.Build{Doc: doc}
	built.API, built.Problems = resolveAlone(doc)
	return built.API, append(problems, fit.Check(built, fit.Options{Sources: sources, Resolve: resolveAlone})...)
}

// resolveAround turns the document into a model that has none of the reserved names.
func (in Input) resolveAround(doc *load.Document, reserved map[string]bool) (*model.API, diag.List) {
	return resolve.API(doc, resolve.Options{
		Operations: in.Operations,
		AllSchemas: in.Bare && len(in.Operations) == 0,
		Aliases:    in.Bare,
		Unchecked:  in.Bare && in.Spec != "",
		Reserved:   reserved,
		Fixed:      in.fixed(),
		Known:      knownProviders(),
	})
}

// reader collects a spec and its overlays. A file that cannot be read keeps its
// place, empty, so that the others are still checked.
type reader struct {
	sources  []load.Source
	problems diag.List
}

func (r *reader) couldNotRead(name string) bool {
	return slices.ContainsFunc(r.problems, func(p diag.Diagnostic) bool { return p.Pos.File == name })
}

func (r *reader) embedded(name string) {
	data, err := respgen.Files.ReadFile(name)
	r.add(diag.BuiltInPrefix+name, data, err)
}

func (r *reader) file(name string) {
	data, err := load.ReadFile(name)
	r.add(name, data, err)
}

func (r *reader) add(name string, data []byte, err error) {
	pos := diag.Pos{File: name, Layer: len(r.sources)}
	amends := pos.BuiltIn() && slices.Contains(builtIn, strings.TrimPrefix(name, diag.BuiltInPrefix))
	r.sources = append(r.sources, load.Source{Name: name, Data: data, Amends: amends})
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	switch {
	case err == nil:
	case strings.Contains(name, "://"):
		r.problems.Errorf(pos, "this is a URL, and respgen never uses the network; download the file and pass its path")
	case errors.Is(err, fs.ErrNotExist):
		r.problems.Errorf(pos, "no such file; check the path, which go generate takes from the folder of the //go:generate line")
	default:
		r.problems.Errorf(pos, "cannot be read: %v; pass a readable YAML or JSON file", err)
	}
}
