package runtime_test

import (
	"go/format"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/respgen/respgen/generator/internal/emit/runtime"
)

// archive returns the files of testdata/copy.txtar that are under a folder.
func archive(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	a, err := txtar.ParseFile("testdata/copy.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, f := range a.Files {
		if name, ok := strings.CutPrefix(f.Name, folder+"/"); ok {
			files[name] = f.Data
		}
	}
	return files
}

func options(t *testing.T, newline string, layers ...string) runtime.Options {
	t.Helper()
	sources := fstest.MapFS{}
	for name, data := range archive(t, "in") {
		sources[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(data), "\n", newline))}
	}
	catalog, err := runtime.ReadCatalog(sources)
	if err != nil {
		t.Fatal(err)
	}
	selected, err := catalog.Select(layers)
	if err != nil {
		t.Fatal(err)
	}
	return runtime.Options{Sources: sources, Package: "api", ImportPath: "app/api", Layers: selected}
}

func TestFiles(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		opts := options(t, newline, "session", "session")
		opts.Providers = []string{"acme", "plain"}
		copies, err := runtime.Copy(opts)
		got, want := copies.Files, archive(t, "out")
		if from := copies.From["ws/ws.go"]; from != "templates/ws/ws.go" {
			t.Errorf("ws/ws.go is from %q", from)
		}
		if err != nil || len(got) != len(want) {
			t.Errorf("got %v, %v", slices.Sorted(maps.Keys(got)), err)
		}
		for name := range want {
			clean, _ := format.Source(got[name])
			if string(got[name]) != string(want[name]) || string(clean) != string(got[name]) {
				t.Errorf("%s is\n%s\nwant, gofmt-clean,\n%s", name, got[name], want[name])
			}
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		name       string
		change     func(*runtime.Options)
		file, want string
	}{
		{
			"gen needs no alias", func(o *runtime.Options) { o.Package, o.ImportPath = "gen", "app/gen" },
			"ws/ws.go", `import "app/gen"`,
		},
		{"gen in another folder does", func(o *runtime.Options) { o.Package = "gen" }, "ws/ws.go", `import gen "app/api"`},
		{"bare", func(o *runtime.Options) { o.Bare = true }, "text.go", ""},
	} {
		opts := options(t, "\n", "ws")
		c.change(&opts)
		copies, err := runtime.Copy(opts)
		if got := string(copies.Files[c.file]); err != nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: %s is %q, %v", c.name, c.file, got, err)
		}
	}
}

func TestUndeclaredLayerIsAnError(t *testing.T) {
	opts := options(t, "\n", "session")
	opts.Layers = opts.Layers[:1]
	if _, err := runtime.Copy(opts); err == nil || !strings.Contains(err.Error(), "gen/ws/wstest is not part of the output") {
		t.Errorf("got %v", err)
	}
}

func TestNames(t *testing.T) {
	names, err := runtime.Names(archive(t, "out"))
	got := strings.Join(slices.Sorted(maps.Keys(names)), " ")
	const want = "Client Client.Acme Client.Mutex Client.a Client.b Response.Text Stream Stream.Next limit x y"
	if err != nil || got != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
