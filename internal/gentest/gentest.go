// Package gentest builds, runs and reads generated code in tests, with no network.
package gentest

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	// Generated code needs these, so they must be in the module cache by the time a test runs.
	_ "github.com/coder/websocket"
	_ "github.com/google/jsonschema-go/jsonschema"
)

// Offline is the environment in which the go command uses only the module cache.
// With -trimpath, the build cache serves a module wherever it lies.
var Offline = []string{"GOFLAGS=-mod=mod -trimpath -buildvcs=false", "GOPROXY=off", "GOSUMDB=off", "GOWORK=off"}

// Root is the folder of this module. Tests start in a folder below it.
var Root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Module returns a new folder with the module example.com/app, which may import
// what this module does.
func Module(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := InitModule(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// InitModule is [Module] for a folder that exists.
func InitModule(dir string) error {
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(Root, name))
		if err != nil {
			return err
		}
		data = bytes.Replace(data, []byte("module github.com/respgen/respgen"), []byte("module example.com/app"), 1)
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Go runs the go command in dir and returns its output, or fails the test.
func Go(t testing.TB, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), Offline...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// Read returns the text of a file, or fails the test.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Write makes a file and its folders, or fails the test.
func Write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// Declarations returns each declaration of the package in dir, without comments
// or layout, by a key such as "type Message" or "func *Message.GetID". Only files
// whose names match one of patterns are read.
func Declarations(t testing.TB, dir string, patterns ...string) map[string]string {
	t.Helper()
	all, files := map[string]string{}, token.NewFileSet()
	spell := func(n ast.Node) string {
		var b strings.Builder
		if err := format.Node(&b, files, n); err != nil {
			t.Fatal(err)
		}
		var lines []string
		for line := range strings.Lines(b.String()) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
		return strings.Join(lines, "\n")
	}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern)) // only a malformed pattern fails
		for _, path := range paths {
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			ast.Inspect(file, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.TypeSpec:
					all["type "+n.Name.Name] = spell(n)
				case *ast.ValueSpec:
					all["value "+n.Names[0].Name] = spell(n)
				case *ast.FuncDecl:
					name := n.Name.Name
					if n.Recv != nil {
						name = spell(n.Recv.List[0].Type) + "." + name
					}
					all["func "+name] = spell(n)
				default:
					return true
				}
				return false
			})
		}
	}
	return all
}
