package resolve_test

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/shared"
)

var (
	ourSpec = filepath.Join(gentest.Root, "spec/openapi.yaml")
	// acme extends every union, in the way that users do.
	acme   = filepath.Join(gentest.Root, "examples/downstream/acme.yaml")
	openAI = []string{"openai"}
)

func published(t *testing.T, release string) string {
	t.Helper()
	return shared.Glob(t, "specs/openresponses-"+release+".json")[0]
}

// output generates a package, and returns its folder.
func output(t testing.TB, in generator.Input) string {
	t.Helper()
	dir := t.TempDir()
	if warnings, err := generator.Generate(generator.Options{Input: in, Out: dir, Package: "gen"}); err != nil ||
		len(warnings) > 0 && !in.Bare {
		t.Fatal(warnings, err)
	}
	return dir
}

// code returns every declaration that derives from the document.
func code(t *testing.T, in generator.Input) map[string]string {
	t.Helper()
	return gentest.Declarations(t, output(t, in), "*_types.go", "*_codec.go", "rules.go", "operations.go")
}

// unordered sorts the members of each declaration, which follow the document's order.
func unordered(declarations map[string]string) map[string]string {
	for key, text := range declarations {
		head, body, _ := strings.Cut(strings.TrimSuffix(text, "}"), "{")
		declarations[key] = head + strings.Join(slices.Sorted(strings.SplitSeq(body, "; ")), "; ")
	}
	return declarations
}

// wantKept fails unless got has every declaration of want, unchanged.
func wantKept(t *testing.T, want, got map[string]string) {
	t.Helper()
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if got[key] != want[key] {
			t.Errorf("%s\n got: %.400s\nwant: %.400s", key, got[key], want[key])
		}
	}
}

func wantEqual(t *testing.T, want, got map[string]string) {
	t.Helper()
	if wantKept(t, want, got); len(got) != len(want) {
		t.Errorf("got %d declarations, want %d", len(got), len(want))
	}
}

// wantDiff fails if diff finds a breaking change or, unless some are allowed, any.
func wantDiff(t *testing.T, in generator.Input, next string, additions bool) {
	t.Helper()
	changes, err := generator.Diff(in, next)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range changes {
		if c.Breaking || !additions {
			t.Error(c)
		}
	}
}

func TestOurSpecIsThePublishedOne(t *testing.T) {
	theirs := published(t, "2026-04-24")
	for _, providers := range [][]string{nil, openAI} {
		wantEqual(t, code(t, generator.Input{Providers: providers}), code(t, generator.Input{Spec: theirs, Providers: providers}))
	}
	// Without overlays, the schemas that no operation reaches are compared too.
	rules := func(spec string) map[string]string {
		return gentest.Declarations(t, output(t, generator.Input{Spec: spec, Bare: true}), "rules.go")
	}
	wantEqual(t, rules(ourSpec), rules(theirs))
}

func TestPublishedReleases(t *testing.T) {
	earlier, later := published(t, "2026-01-15"), published(t, "2026-04-24")
	checker := gentest.NewChecker(t)
	for _, in := range []generator.Input{{}, {Providers: openAI}, {Bare: true}} {
		var names [2]map[string]string
		for i, spec := range []string{earlier, later} {
			in.Spec = spec
			dir := output(t, in)
			if err := checker.Check(dir); err != nil {
				t.Errorf("%+v: %v", in, err)
			}
			names[i] = gentest.Declarations(t, dir, "*.go")
		}
		for name := range names[0] {
			if names[1][name] == "" && !in.Bare {
				t.Errorf("%+v: the later release loses %s", in, name)
			}
		}
		if in.Spec = earlier; !in.Bare {
			wantDiff(t, in, later, true)
		}
	}
}

// rewrite returns the path of a copy of spec with edit applied to each mapping, the inner ones first.
func rewrite(t *testing.T, spec string, edit func(*yaml.Node)) string {
	t.Helper()
	doc, problems := load.Load(load.Source{Name: spec, Data: shared.Read(t, spec)}, nil)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	before, _ := doc.YAML()
	var walk func(*yaml.Node)
	walk = func(n *yaml.Node) {
		for _, child := range n.Content {
			walk(child)
		}
		if n.Kind == yaml.MappingNode {
			edit(n)
		}
	}
	walk(doc.Root)
	after, err := doc.YAML()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Equal(before, after) {
		t.Skip("the document is in this style already")
	}
	path := filepath.Join(t.TempDir(), "openapi.yaml")
	gentest.Write(t, path, string(after))
	return path
}

func node(text string) *yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		panic(err)
	}
	return document.Content[0]
}

// swap replaces the member key of n with those of the given mappings that n lacks.
func swap(n *yaml.Node, key string, with ...*yaml.Node) {
	for i := 0; i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			n.Content = slices.Delete(n.Content, i, i+2)
		}
	}
	for _, m := range with {
		for pair := range slices.Chunk(m.Content, 2) {
			if load.Get(n, pair[0].Value) == nil {
				n.Content = append(n.Content, pair...)
			}
		}
	}
}

// list returns the elements of the member key of n, if that is a list.
func list(n *yaml.Node, key string) []*yaml.Node {
	if l := load.Get(n, key); l != nil && l.Kind == yaml.SequenceNode {
		return l.Content
	}
	return nil
}

func holding(key string, value *yaml.Node) *yaml.Node {
	n := node(key + ": null")
	n.Content[1] = value
	return n
}

// wrap moves n to the end of the one list in wrapper, which takes its place.
func wrap(n *yaml.Node, wrapper string) {
	inner := *n
	*n = *node(wrapper)
	n.Content[1].Content = append(n.Content[1].Content, &inner)
}

func shuffle(seed uint64) func(*yaml.Node) {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(n *yaml.Node) {
		pairs := slices.Collect(slices.Chunk(n.Content, 2))
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		n.Content = slices.Concat(pairs...)
		for _, options := range [][]*yaml.Node{list(n, "oneOf"), list(n, "anyOf"), list(n, "required")} {
			random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
		}
	}
}

var styles = map[string]func(*yaml.Node){
	"no allOf wrappers": func(n *yaml.Node) {
		if parts := list(n, "allOf"); len(parts) == 2 && load.Get(parts[0], "$ref") != nil && len(parts[1].Content) <= 2 {
			swap(n, "allOf", parts...)
		}
	},
	"allOf wrappers": func(n *yaml.Node) {
		if ref := load.Get(n, "$ref"); ref != nil && len(n.Content) > 2 {
			swap(n, "$ref", node(`allOf: [{$ref: "`+ref.Value+`"}, {description: Wrapped.}]`))
		}
	},
	"a union of one as $ref": func(n *yaml.Node) {
		if options := list(n, "oneOf"); len(options) == 1 {
			swap(n, "oneOf", options[0], node("discriminator: {propertyName: type}"))
		}
	},
	"const": func(n *yaml.Node) {
		if values := list(n, "enum"); len(values) == 1 {
			swap(n, "enum", node("const: "+values[0].Value))
			swap(n, "default")
		}
	},
	"type lists": func(n *yaml.Node) {
		if options := list(n, "anyOf"); len(options) == 2 && load.Get(options[0], "type") != nil &&
			load.Get(options[0], "enum") == nil &&
			load.Get(options[1], "type") != nil && load.Get(options[1], "type").Value == "null" {
			swap(n, "anyOf", node(`type: [`+load.Get(options[0], "type").Value+`, "null"]`), options[0])
		}
	},
	"nullable": func(n *yaml.Node) {
		if kinds := list(n, "type"); len(kinds) == 2 {
			swap(n, "type", node("{nullable: true, type: "+kinds[0].Value+"}"))
		}
	},
	"anyOf": func(n *yaml.Node) {
		if options := load.Get(n, "oneOf"); options != nil {
			swap(n, "oneOf", holding("anyOf", options))
		}
	},
	"objects in allOf": func(n *yaml.Node) {
		if load.Get(n, "properties") != nil && load.Get(n, "type") != nil {
			wrap(n, `allOf: [{type: object}]`)
		}
	},
	"enums in allOf": func(n *yaml.Node) {
		if list(n, "enum") != nil {
			wrap(n, `allOf: []`)
		}
	},
	"enums as constants": func(n *yaml.Node) {
		if values := list(n, "enum"); len(values) > 1 {
			options := node("[]")
			for _, value := range values {
				options.Content = append(options.Content, holding("const", value))
			}
			swap(n, "enum", holding("oneOf", options))
			swap(n, "type")
		}
	},
	"responses as components": func(n *yaml.Node) {
		if responses := load.Get(load.Get(load.Get(load.Get(n, "paths"), "/responses"), "post"), "responses"); responses != nil {
			swap(load.Get(n, "components"), "responses", holding("responses", holding("Created", load.Get(responses, "200"))))
			swap(responses, "200", node(`"200": {$ref: "#/components/responses/Created"}`))
		}
	},
	"unions under our names": func(n *yaml.Node) {
		schemas := load.Get(load.Get(n, "components"), "schemas")
		if schemas == nil {
			return
		}
		for name, path := range map[string]string{
			"Event":   "paths /responses post responses 200 content text/event-stream schema",
			"Content": "components schemas Message properties content items",
		} {
			union := n
			for key := range strings.FieldsSeq(path) {
				union = load.Get(union, key)
			}
			swap(schemas, name, holding(name, new(*union)))
			*union = *node(`$ref: "#/components/schemas/` + name + `"`)
		}
	},
	"shuffled 1": shuffle(1),
	"shuffled 2": shuffle(2),
	"shuffled 3": shuffle(3),
}

func TestRestylingChangesNothing(t *testing.T) {
	for name, find := range map[string]func(*testing.T) string{
		"ours":      func(*testing.T) string { return ourSpec },
		"published": func(t *testing.T) string { return published(t, "2026-04-24") },
	} {
		t.Run(name, func(t *testing.T) {
			for _, providers := range [][]string{nil, openAI} {
				in := generator.Input{Spec: find(t), Providers: providers, Overlays: []string{acme}}
				want := unordered(api(t, output(t, in)))
				for style, edit := range styles {
					t.Run(style, func(t *testing.T) {
						restyled := in
						restyled.Spec = rewrite(t, in.Spec, edit)
						wantEqual(t, want, unordered(api(t, output(t, restyled))))
						wantDiff(t, in, restyled.Spec, false)
					})
				}
			}
		})
	}
}

func TestShufflingAnyDocumentRenamesNothing(t *testing.T) {
	for _, name := range []string{"allof", "containers", "recursion", "nulls", "tags"} {
		t.Run(name, func(t *testing.T) {
			in := generator.Input{Bare: true, Spec: filepath.Join(t.TempDir(), "spec.yaml")}
			gentest.Write(t, in.Spec, readCase(t, filepath.Join("testdata/cases", name+".txtar")).file("spec.yaml"))
			declared := func(in generator.Input) map[string]string {
				dir := t.TempDir()
				mustGenerate(t, generator.Options{Input: in, Out: dir, Package: "gen"})
				return unordered(api(t, dir))
			}
			want := declared(in)
			for seed := range uint64(3) {
				wantEqual(t, want, declared(generator.Input{Bare: true, Spec: rewrite(t, in.Spec, shuffle(seed))}))
			}
		})
	}
}

func TestAnOverlayRenamesNothing(t *testing.T) {
	before := generator.Input{}
	for _, after := range []generator.Input{{Providers: openAI}, {Providers: openAI, Overlays: []string{acme}}} {
		want, got := api(t, output(t, before)), api(t, output(t, after))
		for key, text := range want {
			_, members, _ := strings.Cut(strings.TrimSuffix(text, "}"), "{")
			for member := range strings.SplitSeq(members, "; ") {
				if got[key] == "" || !strings.Contains(got[key], member) {
					t.Errorf("%+v: %s lacks %s: %s", after, key, member, got[key])
				}
			}
		}
		before = after
	}
}

func TestOutputIsDeterministic(t *testing.T) {
	for _, in := range []generator.Input{{Providers: openAI, Overlays: []string{acme}}, {Bare: true}} {
		dir := output(t, in)
		for range 3 {
			mustGenerate(t, generator.Options{Input: in, Out: dir, Package: "gen", Check: true})
		}
	}
}
