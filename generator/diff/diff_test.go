package diff_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pb33f/go-yaml"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/diff"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
	"github.com/respgen/respgen/internal/shared"
)

// build resolves a spec under overlays, after edit has had its way with the spec.
func build(t *testing.T, spec []byte, edit func(*yaml.Node), overlays ...[]byte) *model.API {
	t.Helper()
	if edit != nil {
		doc, problems := load.Load(load.Source{Name: "spec", Data: spec}, nil)
		if problems != nil {
			t.Fatal(problems)
		}
		edit(doc.Root)
		var err error
		if spec, err = yaml.Marshal(doc.Root); err != nil {
			t.Fatal(err)
		}
	}
	var sources []load.Source
	for _, data := range overlays {
		sources = append(sources, load.Source{Name: "overlay", Data: data})
	}
	doc, problems := load.Load(load.Source{Name: "spec", Data: spec}, sources)
	if problems != nil {
		t.Fatal(problems)
	}
	api, problems := resolve.API(doc, resolve.Options{})
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return api
}

func lines(old, next *model.API) string {
	var text strings.Builder
	for _, change := range diff.Compare(old, next) {
		text.WriteString(change.String() + "\n")
	}
	return text.String()
}

func TestChanges(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/changes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	spec := archive.Files[0].Data
	old := build(t, spec, nil)
	for _, f := range archive.Files[1:] {
		t.Run(f.Name, func(t *testing.T) {
			actions, want, _ := strings.Cut(string(f.Data), "=\n")
			actions = strings.ReplaceAll(actions, "$S", "$.components.schemas")
			next := build(t, spec, nil, []byte("overlay: 1.1.0\nactions:\n"+actions))
			if got := lines(old, next); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}

func embedded(t *testing.T, names ...string) (files [][]byte) {
	t.Helper()
	for _, name := range names {
		data, err := respgen.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func builtIn(t *testing.T) [][]byte {
	t.Helper()
	return embedded(t, "overlays/errata.yaml", "overlays/items.yaml", "overlays/events.yaml", "overlays/names.yaml")
}

func node(t *testing.T, text string) *yaml.Node {
	t.Helper()
	var n yaml.Node
	if err := yaml.Unmarshal([]byte(text), &n); err != nil {
		t.Fatal(err)
	}
	return n.Content[0]
}

// restyle rewrites the tree under n at random, without changing its meaning. The
// key is the one that n has in its parent.
func restyle(t *testing.T, rng *rand.Rand, key string, n *yaml.Node) {
	t.Helper()
	if n.Kind == yaml.SequenceNode {
		for _, child := range n.Content {
			restyle(t, rng, "", child)
		}
		if slices.Contains([]string{"oneOf", "anyOf", "required", "enum", "type"}, key) {
			rng.Shuffle(len(n.Content), func(i, j int) { n.Content[i], n.Content[j] = n.Content[j], n.Content[i] })
		}
		return
	}
	pairs := slices.Collect(slices.Chunk(n.Content, 2))
	for _, pair := range pairs {
		name, value := pair[0], pair[1]
		restyle(t, rng, name.Value, value)
		switch {
		case key == "properties" || rng.IntN(2) == 0:
		case name.Value == "description":
			value.SetString("Other words.")
		case name.Value == "$ref" && key != "":
			name.Value, *value = "allOf", *node(t, "[$ref: '"+value.Value+"']")
		case name.Value == "const":
			name.Value, *value = "enum", *node(t, "['"+value.Value+"']")
		case name.Value == "type" && value.Kind == yaml.ScalarNode:
			*value = *node(t, "['"+value.Value+"']")
		}
	}
	rng.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	n.Content = slices.Concat(pairs...)
}

func TestRestylingIsNoChange(t *testing.T) {
	spec := embedded(t, "spec/openapi.yaml")[0]
	for _, overlays := range [][][]byte{nil, builtIn(t)} {
		old := build(t, spec, nil, overlays...)
		for seed := range uint64(8) {
			next := build(t, spec, func(root *yaml.Node) {
				restyle(t, rand.New(rand.NewPCG(seed, 1)), "", load.Get(root, "components"))
			}, overlays...)
			if got := lines(old, next); got != "" {
				t.Fatalf("seed %d, %d overlays:\n%s", seed, len(overlays), got)
			}
		}
	}
}

func TestPublishedReleases(t *testing.T) {
	release := func(date string) *model.API {
		spec := shared.Read(t, shared.Glob(t, "specs/openresponses-"+date+".json")[0])
		return build(t, spec, nil, builtIn(t)...)
	}
	old, next := release("2026-01-15"), release("2026-04-24")
	if got := lines(old, next); strings.Contains(got, "breaking") ||
		!strings.Contains(got, "wire: POST /responses/compact: added\n") ||
		!strings.Contains(got, "go: variant Compaction of Item: added\n") {
		t.Errorf("upgrading:\n%s", got)
	}
	if got := lines(next, old); !strings.Contains(got, "breaking: wire: POST /responses/compact: removed\n") ||
		!strings.Contains(got, "breaking: go: type Compaction: removed\n") {
		t.Errorf("going back:\n%s", got)
	}
	if got := lines(next, build(t, embedded(t, "spec/openapi.yaml")[0], nil, builtIn(t)...)); got != "" {
		t.Errorf("the embedded spec differs from the release it describes:\n%s", got)
	}
}

func TestAMemberThatOneTwinLosesIsAChange(t *testing.T) {
	spec := embedded(t, "spec/openapi.yaml")[0]
	removal := []byte("overlay: 1.1.0\nactions: [{target: $.components.schemas.FunctionCallItemParam.properties.status, " +
		"remove: true}]")
	got := lines(build(t, spec, nil, builtIn(t)...), build(t, spec, nil, append(builtIn(t), removal)...))
	if want := "breaking: wire: FunctionCallItemParam.status: removed (requests)\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
