package resolve_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/internal/gentest"
)

var (
	mutations = flag.Int("mutations", 100, "how many documents TestMutations tries")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
)

// seeds returns the specs and overlays of the cases whose names match pattern.
func seeds(t testing.TB, pattern string) []string {
	t.Helper()
	const small = "openapi: 3.1.0\ncomponents: {schemas: {A: {}, B: {}, C: {properties: {type: {const: c}, id: {}}}, " +
		"D: {properties: {type: {}, next: {}}}}}"
	texts := []string{gentest.Read(t, acme), small}
	paths, _ := filepath.Glob("testdata/cases/" + pattern + ".txtar")
	for _, path := range paths {
		for _, file := range readCase(t, path).archive.Files {
			if strings.HasSuffix(file.Name, ".yaml") {
				texts = append(texts, string(file.Data))
			}
		}
	}
	return texts
}

// FuzzGenerate changes both the text of a document and, by edits, its schemas, as
// changed bytes seldom leave YAML that means anything. A run takes tens of
// milliseconds, so pass -fuzzminimizetime 0.
func FuzzGenerate(f *testing.F) {
	for _, text := range seeds(f, "*") {
		f.Add(text, []byte("edits"))
	}
	checker := gentest.NewChecker(f)
	f.Fuzz(func(t *testing.T, text string, edits []byte) { wantErrorOrCode(t, checker, mutate(text, edits)) })
}

func TestMutations(t *testing.T) {
	texts, checker := seeds(t, "[^b]*"), gentest.NewChecker(t) // not the bad ones
	for i := range uint64(*mutations) {
		t.Run(fmt.Sprint(*firstSeed+i), func(t *testing.T) {
			random := rand.New(rand.NewPCG(*firstSeed+i, 0))
			edits := make([]byte, 5*(1+random.IntN(8)))
			for i := range edits {
				edits[i] = byte(random.Uint32())
			}
			wantErrorOrCode(t, checker, mutate(texts[random.IntN(len(texts))], edits))
		})
	}
}

// wantErrorOrCode fails unless a spec or an overlay gives errors that are located
// in it, or code that type-checks.
func wantErrorOrCode(t *testing.T, checker *gentest.Checker, text string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "input.yaml")
	gentest.Write(t, path, text)
	in := generator.Input{Spec: path, Bare: true}
	if strings.Contains(text, "actions") {
		in = generator.Input{Overlays: []string{path}}
	}
	_, err := generator.Generate(generator.Options{Input: in, Out: dir, Package: "gen"})
	problems, located := errors.AsType[diag.List](err)
	if err == nil {
		err = checker.Check(dir)
	}
	if err != nil &&
		(!located || slices.ContainsFunc(problems, func(p diag.Diagnostic) bool { return !p.Warning && p.Pos.File != path })) {
		t.Fatalf("%v\n\n%s", err, text)
	}
}

// keywords are what mutate may put into a schema. NAME stands for a component.
var keywords = strings.Split(strings.ReplaceAll(`$ref: "#/components/schemas/NAME"
allOf: [REF]
allOf: [REF, REF]
oneOf: [REF]
oneOf: [REF, REF]
anyOf: [REF, {type: string}]
anyOf: [REF, {type: array, items: REF}]
items: REF
additionalProperties: REF
properties: {type: REF}
properties: {next: REF, id: REF}
properties: {type: {const: NAME}}
properties: {type: {const: message}}
required: [type, id, next]
type: object
type: [string, array, "null"]
type: integer
format: int64
nullable: true
const: a
enum: [a, b, 1]
enum: []
discriminator: {propertyName: type}
discriminator: {propertyName: id, mapping: {a: NAME, b: NAME}}
x-go-name: NAME
x-go-type-name: NAME
x-respgen-merge: NAME
x-respgen-required: true
x-respgen-verbatim: true
x-respgen-extensible: {requires: [id, type]}`, "REF", `{$ref: "#/components/schemas/NAME"}`), "\n")

// mutate adds, replaces or removes a keyword of a schema in text for every five bytes of edits.
func mutate(text string, edits []byte) string {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return text
	}
	root := document.Content[0]
	components, names := load.Get(load.Get(root, "components"), "schemas"), []string(nil)
	if actions := list(root, "actions"); len(actions) > 0 {
		components, names = load.Get(actions[0], "update"),
			[]string{"Item", "Content", "Message", "ItemStatus", "ResponseResource", "Input"}
	}
	if components == nil || components.Kind != yaml.MappingNode {
		return text
	}
	var schemas []*yaml.Node
	for pair := range slices.Chunk(components.Content, 2) {
		if names = append(names, pair[0].Value); pair[1].Kind == yaml.MappingNode {
			schemas = append(schemas, pair[1])
		}
		if properties := load.Get(pair[1], "properties"); properties != nil {
			schemas = append(schemas, slices.DeleteFunc(slices.Clone(properties.Content),
				func(n *yaml.Node) bool { return n.Kind != yaml.MappingNode })...)
		}
	}
	for ; len(edits) >= 5 && len(schemas) > 0; edits = edits[5:] {
		s, keyword := schemas[int(edits[0])%len(schemas)], keywords[int(edits[1])%len(keywords)]
		for _, b := range edits[2:4] {
			keyword = strings.Replace(keyword, "NAME", names[int(b)%len(names)], 1)
		}
		var member yaml.Node
		if yaml.Unmarshal([]byte(keyword), &member) != nil {
			continue
		}
		if edits[4]%4 == 0 {
			s.Content = nil
		}
		swap(s, member.Content[0].Content[0].Value, member.Content[0])
	}
	mutated, err := yaml.Marshal(root)
	if err != nil {
		return text
	}
	return string(mutated)
}
