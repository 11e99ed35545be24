package generator_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
)

func wantText(t *testing.T, source []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(source), part) {
			t.Errorf("there is no %q in\n%s", part, source)
		}
	}
}

func TestCommentsSayWhatIsDeprecatedAndRepeatNoName(t *testing.T) {
	enter(t, "spec.yaml", `openapi: 3.1.0
components:
  schemas:
    A: {type: object, properties: {was: {type: string, deprecated: true}, model_id: {type: string, description: The model ID.}}}
    Old: {deprecated: true, description: The former A., properties: {a: {type: string}}}
    Mode: {oneOf: [{const: fast}, {const: slow, deprecated: true}]}
`)
	files := generate(t, generator.Options{Out: "gen", Input: generator.Input{Spec: "spec.yaml", Bare: true}})
	const paragraph = "// Deprecated: the schema says so.\n"
	wantText(t, files["other_types.go"],
		"\n\ntype A struct {\n\t"+paragraph+"\tWas ", "`\n\tModelID ",
		"// Old is the former A.\n//\n"+paragraph+"type Old ", "\t"+paragraph+"\tModeSlow ")
}

func TestThePackageCommentHasTheFlagsAndTheLicence(t *testing.T) {
	enter(t, "go.mod", goMod, "my spec.yaml", "openapi: 3.1.0\n", "o.yaml", overlay+"  - {target: $, update: {x-a: 1}}\n")
	opts := generator.Options{Out: "gen",
		Input: generator.Input{Spec: "./my spec.yaml", Overlays: []string{"o.yaml"}, Bare: true}}
	wantText(t, generate(t, opts)["doc.go"], "//\trespgen -bare -spec \"my spec.yaml\" -overlay o.yaml\n", "Apache License")

	// The same files, named from another folder, give the same comment.
	spec, _ := filepath.Abs(opts.Spec)
	t.Chdir("gen")
	opts.Out, opts.Spec, opts.Overlays, opts.Check = ".", spec, []string{"../o.yaml"}, true
	if _, err := generator.Generate(opts); err != nil {
		t.Error(err)
	}
}

func TestAnInterruptedRunWritesNothing(t *testing.T) {
	enter(t, "spec.yaml", "openapi: 3.1.0\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := generator.GenerateContext(ctx, generator.Options{Out: "gen", Input: generator.Input{Spec: "spec.yaml", Bare: true}})
	if _, statErr := os.Stat("gen"); !errors.Is(err, context.Canceled) || !errors.Is(statErr, fs.ErrNotExist) {
		t.Error(err, statErr)
	}
}

func TestAFileThatIsReferredToReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "Base: &base {type: string}\nPet:\n  properties:\n    name: *base\n"
	var want string
	for _, saved := range []struct{ name, ref, text string }{
		{"pet.yaml", "pet.yaml", clean},
		{"http_pet.YML", "http_pet.YML", "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")},
		{"my pet", "./my%20pet", `{"Pet": {"properties": {"name": {"type": "string"}}}}`},
	} {
		spec := "openapi: 3.1.0\ncomponents: {schemas: {Pets: {items: {$ref: '" + saved.ref + "#/Pet'}}}}"
		enter(t, "spec.yaml", spec, saved.name, saved.text)
		got, err := generator.Spec(generator.Input{Spec: "spec.yaml", Bare: true})
		if want == "" {
			want = string(got)
			wantText(t, got, "$ref: '#/components/schemas/Pet'", "\n    Pet:\n")
		}
		if err != nil || string(got) != want {
			t.Errorf("%s gives %v\n%s", saved.name, err, got)
		}
	}
}
