// Package types emits the Go types of a model, with their codecs and rules.
package types

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/emit/comment"
	"github.com/respgen/respgen/generator/internal/model"
)

// An emitter knows how the types of one model are used.
type emitter struct {
	// unions lists, for each variant, the unions that it is in.
	unions map[*model.Type][]*model.Type
	// bodies holds the types that an operation sends or receives.
	bodies map[*model.Type]bool
}

// Options says what the output needs to know beside the model.
type Options struct {
	Package string
	// Flags holds the arguments that made the package, for its documentation.
	Flags []string
}

// Files returns the formatted source of each file, by name. Each subject has
// one file of declarations and one of codecs.
func Files(api *model.API, opts Options) (map[string][]byte, error) {
	em := &emitter{unions: map[*model.Type][]*model.Type{}, bodies: map[*model.Type]bool{}}
	subjects := map[string][]*model.Type{}
	for _, t := range api.Types {
		subjects[t.Subject] = append(subjects[t.Subject], t)
		for _, v := range t.Variants {
			em.unions[v.Type] = append(em.unions[v.Type], t)
		}
	}
	for _, op := range api.Operations {
		em.bodies[op.Body], em.bodies[op.Result], em.bodies[op.Event] = true, true, true
	}

	writers := map[string]func(*jen.File){
		"doc.go":   func(f *jen.File) { packageDoc(f, api, opts) },
		"rules.go": func(f *jen.File) { rules(f, api.Rules) },
	}
	for subject, types := range subjects {
		// A union leads its file.
		slices.SortStableFunc(types, func(a, b *model.Type) int { return rank(a) - rank(b) })
		writers[subject+"_types.go"] = each(types, em.declare)
		if slices.ContainsFunc(types, em.hasCodec) {
			writers[subject+"_codec.go"] = each(types, em.codec)
		}
	}
	if api.HasCalls {
		writers["calls.go"] = func(f *jen.File) { em.calls(f, api) }
	}
	if api.Aliases != nil {
		writers["aliases.go"] = func(f *jen.File) { declareAliases(f, api.Aliases) }
	}
	return render(opts.Package, writers)
}

// rank orders the types of a file.
func rank(t *model.Type) int {
	if t.Kind == model.Union {
		return 0
	}
	return 1
}

// each returns a writer of a file that has write's code for each of types.
func each(types []*model.Type, write func(*jen.File, *model.Type)) func(*jen.File) {
	return func(f *jen.File) {
		for _, t := range types {
			write(f, t)
		}
	}
}

// render runs the writers side by side, as formatting is most of the generator's work.
func render(pkg string, writers map[string]func(*jen.File)) (map[string][]byte, error) {
	names := slices.Sorted(maps.Keys(writers))
	sources, errs := make([]bytes.Buffer, len(names)), make([]error, len(names))
	var wg sync.WaitGroup
	for i, name := range names {
		wg.Go(func() {
			f := jen.NewFile(pkg)
			f.ImportName("encoding/json", "json")
			writers[name](f)
			if err := f.Render(&sources[i]); err != nil {
				errs[i] = fmt.Errorf("emitting %s: %w", name, err)
			}
		})
	}
	wg.Wait()
	files := make(map[string][]byte, len(names))
	for i, name := range names {
		files[name] = sources[i].Bytes()
	}
	return files, errors.Join(errs...)
}

// doc returns the comment of name, which ends in a line break unless it is empty.
func doc(name string, paragraphs ...string) *jen.Statement {
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	s := jen.Null()
	for _, line := range comment.Lines(name, strings.Join(paragraphs, "\n\n")) {
		s.Comment(line).Line()
	}
	return s
}

// quoted returns a string literal, in back quotes if that spares escapes.
func quoted(s string) *jen.Statement {
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) {
		return jen.Id("`" + s + "`")
	}
	return jen.Id(strconv.Quote(s))
}

// goType returns the Go spelling of t.
func goType(t *model.Type) *jen.Statement {
	if t.Name != "" {
		return jen.Id(t.Name)
	}
	return underlying(t)
}

// underlying returns the Go spelling of t without its name. It is not for structs and unions.
func underlying(t *model.Type) *jen.Statement {
	switch t.Kind {
	case model.String:
		return jen.String()
	case model.Int:
		return jen.Int()
	case model.Int64:
		return jen.Int64()
	case model.Uint64:
		return jen.Uint64()
	case model.Float:
		return jen.Float64()
	case model.Bool:
		return jen.Bool()
	case model.List:
		return jen.Index().Add(maybePointer(t.Elem, t.ElemPointer()))
	case model.Map:
		return jen.Map(jen.String()).Add(maybePointer(t.Elem, t.ElemPointer()))
	}
	return jen.Qual("encoding/json", "RawMessage")
}

func maybePointer(t *model.Type, pointer bool) *jen.Statement {
	if pointer {
		return jen.Op("*").Add(goType(t))
	}
	return goType(t)
}

// inUnion returns t as a union holds it: structs by pointer.
func inUnion(t *model.Type) string {
	if t.Kind == model.Struct || t.Kind == model.Unknown {
		return "*" + t.Name
	}
	return t.Name
}

// method starts a method of v, whose type is receiver.
func method(receiver, name string) *jen.Statement {
	return jen.Func().Params(jen.Id("v " + receiver)).Id(name)
}

// oneLine is a body that gofmt leaves on the line of its function.
func oneLine(statement jen.Code) *jen.Statement {
	return jen.Values(statement)
}

// call returns name(args...), for arguments that are plain Go.
func call(name string, args ...string) *jen.Statement {
	return jen.Id(name + "(" + strings.Join(args, ", ") + ")")
}
