package operations_test

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/respgen/respgen/generator/internal/emit/operations"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/internal/gentest"
)

const (
	root    = "../../../.."
	hostile = "\"`*/\n}}{{.}} func init() { panic(1) } //go:embed x\uFEFF"
)

var (
	text    = &model.Type{Kind: model.String}
	integer = &model.Type{Kind: model.Int}
	boolean = &model.Type{Kind: model.Bool}
	raw     = &model.Type{Kind: model.Raw}
	flag    = &model.Field{Name: "Stream", Wire: "stream", Type: boolean, Pointer: true}
	order   = &model.Type{Kind: model.Struct, Name: "Order", Fields: []*model.Field{flag}}
	limited = &model.Rule{Limits: []model.Limit{{Keyword: "maximum", Value: 9}}, Patterns: []string{hostile}}
	update  = &model.Type{Kind: model.Union, Name: "Update"}
)

// shop has one operation of each form. testdata/shop_test.go calls them.
func shop() *model.API {
	return &model.API{Server: "https://shop.invalid/" + hostile, Operations: []*model.Operation{
		{
			Name: "Drop", Method: "DELETE", Path: "/orders/{type}/{op}/{type}", Plain: true,
			PathParams: []*model.Field{{Name: "type", Wire: "type", Type: text}, {Name: "op", Wire: "op", Type: integer}},
		},
		{Name: "Echo", Doc: hostile, Method: "PUT", Path: "a b/%2F%\"`\n#é?beta=true&x y", Plain: true, Body: raw, Result: raw},
		{
			Name: "Find", Method: "GET", Path: "/orders", Plain: true, Result: order, Event: update, StreamQuery: "live",
			ParamsName: "FindParams",
			Query: []*model.Field{
				{Name: "Name", Wire: "na&me\"", Doc: hostile, Type: text},
				{Name: "Page", Wire: "page", Type: integer, Unset: "0", Rule: limited},
				{Name: "Price", Wire: "price", Type: &model.Type{Kind: model.Float}, Pointer: true, Deprecated: true},
				{Name: "Tags", Wire: "tag", Type: &model.Type{Kind: model.List, Elem: text}},
			},
			Header: []*model.Field{{Name: "Shops", Wire: "x-shops", Type: &model.Type{Kind: model.List, Elem: integer}}},
		},
		{
			Name: "Place", Doc: "Places an order.", Method: "POST", Path: "/orders",
			Plain: true, Body: order, Result: update, Event: order, StreamField: flag,
		},
		{Name: "Watch", Method: "POST", Path: "/watch", Body: update, Event: raw},
	}}
}

func emit(tb testing.TB, api *model.API, bare bool) []byte {
	tb.Helper()
	files, err := operations.Files(api,
		operations.Options{Templates: os.DirFS(root + "/templates"), Package: "client", Bare: bare})
	if err != nil {
		tb.Error(err)
	}
	return files["operations.go"]
}

func TestMethodsCompileAndSendWhatTheSpecSays(t *testing.T) {
	source := emit(t, shop(), true)
	if formatted, err := format.Source(source); err != nil || !bytes.Equal(formatted, source) {
		t.Errorf("the output is not formatted (%v):\n%s", err, source)
	}
	if !bytes.Contains(source, []byte(`// The parameter "page" has maximum 9, pattern`)) {
		t.Error("no comment gives a parameter's limits")
	}

	files := map[string][]byte{"operations.go": source}
	paths, _ := filepath.Glob(root + "/templates/client/client*.go")
	for _, path := range append(paths, root+"/templates/client/doc.go", root+"/go.sum", "testdata/shop_test.go") {
		if strings.HasSuffix(path, "_test.go") && !strings.HasPrefix(path, "testdata") {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	abs, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	files["go.mod"] = fmt.Appendf(nil, "module shop\ngo 1.27\nrequire %s v0.0.0\nreplace %[1]s => %q\n",
		"github.com/respgen/respgen", abs)
	dir := t.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), gentest.Offline...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, out, source)
	}
}

func TestOnlyTheFullRuntimeChecksAndFolds(t *testing.T) {
	output := &model.Field{Name: "Output", Wire: "output", Type: &model.Type{Kind: model.List, Name: "Items"}}
	api := &model.API{Operations: []*model.Operation{
		{
			Name: "Compact", Method: "POST", Path: "/c", Plain: true,
			Result: &model.Type{Kind: model.Struct, Name: "Compacted", Fields: []*model.Field{output}},
		},
		{
			Name: "Create", Method: "POST", Path: "/r", Plain: true,
			Result: &model.Type{Kind: model.Struct, Name: "Response"}, Event: &model.Type{Kind: model.Union, Name: "Event"},
		},
	}}
	full, bare := string(emit(t, api, false)), string(emit(t, api, true))
	for _, want := range []string{
		"(*Response).check", "checkOutput(result.Output, result.Extra)", "(*Stream, error)", "foldStream(",
	} {
		if !strings.Contains(full, want) || strings.Contains(bare, want) {
			t.Errorf("%s belongs in the full output only:\n%s\n%s", want, full, bare)
		}
	}
}

func TestNoOperationsNeedNoImports(t *testing.T) {
	want := "package client\n\n// defaultBaseURL is the server that the API's description names.\nconst defaultBaseURL = \"\"\n"
	if got := string(emit(t, &model.API{}, true)); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestUndeclaredPathParameterIsRefused(t *testing.T) {
	api := &model.API{Operations: []*model.Operation{{ID: "get", Name: "Get", Method: "GET", Path: "/a/{id}", Plain: true}}}
	_, err := operations.Files(api, operations.Options{Templates: os.DirFS(root + "/templates"), Package: "client"})
	if err == nil || !strings.Contains(err.Error(), `"id"`) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentRunsAgree(t *testing.T) {
	want := emit(t, shop(), true)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := emit(t, shop(), true); !bytes.Equal(got, want) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
	group.Wait()
}

func BenchmarkFiles(b *testing.B) {
	for b.Loop() {
		emit(b, shop(), true)
	}
}
