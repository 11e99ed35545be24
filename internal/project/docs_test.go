package project

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// standardPackages are those that a fragment may use without importing them, besides ours.
var standardPackages = []string{
	"bytes", "context", "database/sql", "encoding/json", "errors", "fmt", "io", "log", "log/slog", "net/http",
	"net/http/httptest", "os", "os/exec", "os/signal", "slices", "strings", "syscall", "testing", "time",
}

// given are the variables that a fragment may use without declaring them.
const given = "var (ctx context.Context; client *gen.Client; req *gen.Request; s *session.Session; t *testing.T)\n"

var (
	goBlock = regexp.MustCompile("(?ms)^```go\r?\n(.*?)^```")
	link    = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// pages returns the text of each page of the docs, by path.
func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "templates/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern)) // the pattern is well formed
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

func TestSamplesInTheDocsCompile(t *testing.T) {
	fset := token.NewFileSet()
	samplePackages := slices.Concat(standardPackages, public(t))
	importer := compiled(t, fset, samplePackages...)
	check := func(source string, fragment bool) error {
		file, err := parser.ParseFile(fset, "sample.go", source, 0)
		if err != nil {
			return err
		}
		var errs []error
		config := types.Config{Importer: importer, Error: func(err error) {
			if !fragment || !strings.Contains(err.Error(), "and not used") {
				errs = append(errs, err)
			}
		}}
		_, _ = config.Check("sample", fset, []*ast.File{file}, nil) // errs has them all
		return errors.Join(errs...)
	}
	head := "package sample\n"
	for _, path := range samplePackages {
		head += fmt.Sprintf("import %q\n", path)
	}
	head += given

	samples := 0
	for path, text := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			samples++
			code := block[1]
			var err error
			switch {
			case strings.Contains("\n"+code, "\npackage "):
				err = check(code, false)
			case check(head+code, true) == nil: // declarations
			case check(head+"func _() error {\n"+code+"\nreturn nil\n}", true) == nil:
			default:
				err = check(head+"func _() {\n"+code+"\n}", true)
			}
			if err != nil {
				t.Errorf("%s:\n%s\n%v", path, code, err)
			}
		}
	}
	if samples == 0 || check(head+"var _ = gen.Nothing", true) == nil {
		t.Error("nothing was checked")
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
