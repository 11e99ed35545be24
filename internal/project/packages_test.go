package project

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const (
	root   = "../.."
	module = "github.com/respgen/respgen"
)

// list runs go list at the root, and returns the words of each line.
func list(t *testing.T, args ...string) [][]string {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = root, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var lines [][]string
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

// public returns the paths of the packages that other programs are meant to import.
func public(t *testing.T) (paths []string) {
	for _, line := range list(t, "./gen/...", "./session/...", "./generator/...") {
		if !strings.Contains(line[0], "/internal/") {
			paths = append(paths, line[0])
		}
	}
	return paths
}

// compiled returns an importer of the given packages.
func compiled(t *testing.T, fset *token.FileSet, paths ...string) types.Importer {
	exports := map[string]string{}
	for _, line := range list(t, append([]string{"-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		exports[line[0]] = strings.Join(line[1:], " ")
	}
	return importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
