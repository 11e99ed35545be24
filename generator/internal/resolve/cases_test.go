package resolve_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/jsontest"
)

var (
	update = flag.Bool("update", false, "rewrite the expectations in testdata/cases")
	only   = flag.String("case", "*", "run only the cases whose names match this pattern")
)

// A testCase is an archive in testdata/cases. Its inputs are spec.yaml, which is
// generated with -bare, and any other *.yaml as overlays; without spec.yaml they
// apply to the embedded spec. Its expectations are:
//
//	stderr  the diagnostics
//	api     the declarations, or those that the overlays change
//	values  lines of "Type JSON", each followed by what it decodes to; a type
//	        without JSON is followed by the encoding of its zero value
type testCase struct {
	name, path string
	archive    *txtar.Archive
	got        map[string]string
	values     []string
}

func readCase(t testing.TB, path string) *testCase {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return &testCase{name: strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path, archive: archive,
		got: map[string]string{}}
}

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(gentest.Root, "generator/internal/resolve/testdata/cases", *only+".txtar"))
	module := gentest.Module(t)
	gentest.Write(t, filepath.Join(module, "probe/probe.go"), gentest.Read(t, "testdata/probe/probe.go"))
	plain := t.TempDir()
	mustGenerate(t, generator.Options{Out: plain, Package: "gen"})

	var cases []*testCase
	var imports, calls strings.Builder
	for _, path := range paths {
		c := readCase(t, path)
		cases = append(cases, c)
		t.Run(c.name, func(t *testing.T) { calls.WriteString(c.generate(t, filepath.Join(module, c.name), plain)) })
		if c.values != nil {
			fmt.Fprintf(&imports, "import %s %q\n", c.name, "example.com/app/"+c.name)
		}
	}
	if calls.Len() == 0 {
		t.Fatal("no case has values")
	}
	gentest.Write(t, filepath.Join(module, "main.go"),
		"package main\nimport \"example.com/app/probe\"\n"+imports.String()+"func main() {\n"+calls.String()+"}\n")
	gentest.Go(t, module, "vet", "./...")
	results := strings.Split(gentest.Go(t, module, "run", "."), "\n")

	for _, c := range cases {
		for i, line := range c.values {
			encoded, shown, _ := strings.Cut(results[i], "\t")
			c.got["values"] += line + "\n\t" + shown + "\n"
			if _, data, _ := strings.Cut(line, " "); data != "" && !strings.HasPrefix(shown, "error:") &&
				!jsontest.Equal([]byte(data), []byte(encoded)) {
				t.Errorf("%s: %s comes back as %s", c.name, line, encoded)
			}
		}
		results = results[len(c.values):]
		c.compare(t)
	}
}

// generate writes the package of c to out, and returns the code that shows its values.
func (c *testCase) generate(t *testing.T, out, plain string) (calls string) {
	t.Chdir(t.TempDir())
	opts := generator.Options{Out: out}
	for _, f := range c.archive.Files {
		gentest.Write(t, f.Name, string(f.Data))
		if f.Name == "spec.yaml" {
			opts.Spec, opts.Bare = f.Name, true
		} else if strings.HasSuffix(f.Name, ".yaml") {
			opts.Overlays = append(opts.Overlays, f.Name)
		}
	}
	warnings, err := generator.Generate(opts)
	if err != nil {
		c.got["stderr"] = builtInPlace.ReplaceAllString(err.Error(), "$1") + "\n"
		c.got["values"] = c.file("values")
		return ""
	}
	if len(warnings) > 0 {
		c.got["stderr"] = warnings.Error() + "\n"
	}
	checkFormat(t, out)

	declared, before := api(t, out), api(t, plain)
	for _, key := range slices.Sorted(maps.Keys(declared)) {
		if opts.Bare || declared[key] != before[key] {
			c.got["api"] += declared[key] + "\n"
		}
	}
	for line := range strings.Lines(c.file("values")) {
		if line = strings.TrimSuffix(line, "\n"); !strings.HasPrefix(line, "\t") {
			name, data, _ := strings.Cut(line, " ")
			decode := fmt.Sprintf("probe.Plain[%s.%s]", c.name, name)
			if strings.HasPrefix(declared["type "+name], name+" interface") {
				decode = c.name + ".Unmarshal" + name
			}
			c.values, calls = append(c.values, line), calls+fmt.Sprintf("probe.Show(%s, %q)\n", decode, data)
		}
	}
	return calls
}

var (
	// builtInPlace matches a line and column that any edit of a built-in file would move.
	builtInPlace = regexp.MustCompile(`(<respgen>/[\w/.]+):\d+:\d+`)
	// boilerplate matches what every struct, union or method has.
	boilerplate = regexp.MustCompile("(?m) `json:.*`$|\n(Extra Extra.*|marks \\w+|json.Marshaler|value|is\\pL.*)$")
)

// api returns the declarations of the package in dir that a caller sees, each on one line.
func api(t testing.TB, dir string) map[string]string {
	t.Helper()
	all := gentest.Declarations(t, dir, "*_types.go", "aliases.go", "operations.go")
	for key, text := range all {
		if strings.HasPrefix(key, "func ") {
			text, _, _ = strings.Cut(text, " {\n")
		}
		text = boilerplate.ReplaceAllString(text, "")
		all[key] = strings.NewReplacer("{\n}", "{}", "{\n", "{", "\n}", "}", "\n", "; ").Replace(text)
		if strings.HasSuffix(key, ".addTo") || key == "value defaultBaseURL" {
			delete(all, key)
		}
	}
	return all
}

func checkFormat(t *testing.T, dir string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, path := range paths {
		source := []byte(gentest.Read(t, path))
		if formatted, err := format.Source(source); err != nil || !bytes.Equal(source, formatted) {
			t.Errorf("gofmt would change %s (%v)\n%s", path, err, diff.Diff("generated", source, "formatted", formatted))
		}
	}
}

func (c *testCase) file(name string) string {
	for _, f := range c.archive.Files {
		if f.Name == name {
			return string(f.Data)
		}
	}
	return ""
}

func (c *testCase) compare(t *testing.T) {
	t.Helper()
	for _, name := range []string{"stderr", "api", "values"} {
		got, want := []byte(c.got[name]), []byte(c.file(name))
		if !*update && !bytes.Equal(got, want) {
			t.Errorf("%s: %s differs; if it should, run with -update\n%s", c.name, name, diff.Diff("want", want, "got", got))
		}
		c.archive.Files = slices.DeleteFunc(c.archive.Files, func(f txtar.File) bool { return f.Name == name })
		if len(got) > 0 {
			c.archive.Files = append(c.archive.Files, txtar.File{Name: name, Data: got})
		}
	}
	if *update {
		if err := os.WriteFile(c.path, txtar.Format(c.archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func mustGenerate(t testing.TB, opts generator.Options) {
	t.Helper()
	if _, err := generator.Generate(opts); err != nil {
		t.Fatal(err)
	}
}
