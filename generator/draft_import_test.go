package generator

import (
	"bytes"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/respgen/respgen/internal/gentest"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the results in testdata/traffic")

// unpack makes a new folder with the files of an archive the current one. It returns a
// function that compares one of them with a result.
func unpack(t *testing.T, name string) (want func(file, got string)) {
	path := filepath.Join(gentest.Root, "generator", "testdata", "traffic", name)
	archive := txtar.Parse([]byte(gentest.Read(t, path)))
	t.Chdir(t.TempDir())
	for _, f := range archive.Files {
		gentest.Write(t, f.Name, string(f.Data))
	}
	return func(file, got string) {
		t.Helper()
		if got = strings.TrimSpace(got) + "\n"; got == gentest.Read(t, file) {
			return
		}
		if !*rewrite {
			t.Fatalf("%s in %s is not what came; if this is right, run with -rewrite:\n%s", file, name, got)
		}
		for i := range archive.Files {
			if archive.Files[i].Name == file {
				archive.Files[i].Data = []byte(got)
			}
		}
		gentest.Write(t, path, string(txtar.Format(archive)))
	}
}

func TestAuditAndDraft(t *testing.T) {
	want := unpack(t, "draft.txtar")
	var found strings.Builder
	for _, f := range mustAudit(t, Input{}, "traffic.jsonl").Findings {
		fmt.Fprintln(&found, f.Kind, f.Name, f.Count, f.First, f.Path)
	}
	want("audit", found.String())

	opts := DraftOptions{Slug: "acme", Paths: []string{"traffic.jsonl"}}
	text, warnings, err := Draft(opts)
	if err != nil || bytes.Contains(text, []byte("hush")) {
		t.Fatalf("%v\n%s", err, text)
	}
	want("overlay.yaml", string(text))
	want("warnings", warnings.Error())

	drafted := withOverlay(t, Input{}, text)
	report := mustAudit(t, drafted, "traffic.jsonl")
	if len(report.Findings) != 1 || report.Findings[0].Name != "Item without a tag" || len(report.Accepted) != 1 {
		t.Errorf("after the draft: %+v", report)
	}
	if again := mustDraft(t, drafted, "traffic.jsonl"); !bytes.HasSuffix(again, []byte("update: {}\n")) {
		t.Errorf("a second draft adds more:\n%s", again)
	}
	generateAll(t, withOverlay(t, Input{Providers: Providers()}, text))

	opts.Values = true
	if text, _, err = Draft(opts); err != nil || !bytes.Contains(text, []byte("update: {enum: [hush]}")) {
		t.Errorf("with values: %v\n%s", err, text)
	}
}

func TestDraftNamesTheProvidersThatHaveItsTags(t *testing.T) {
	path := writeTemp(t, "a.json", `{"object":"response","output":[{"type":"mcp_call"},{"type":"x_search_call"},{"type":"new"}]}`)
	for _, c := range []struct {
		in   Input
		want int
	}{{Input{}, 2}, {withOpenAI, 1}} {
		_, warnings, err := Draft(DraftOptions{Input: c.in, Slug: "acme", Paths: []string{path}})
		const xai = `-provider xai types 1 of the new tags, such as Item "x_search_call"`
		if err != nil || len(warnings) != c.want || !strings.Contains(warnings.Error(), xai) {
			t.Errorf("%v: %v\n%v", c.in.Providers, err, warnings)
		}
	}
}

func TestDraftLeavesDeepValuesRaw(t *testing.T) {
	objects := strings.Repeat(`{"a":`, 2000) + "1" + strings.Repeat("}", 2000)
	arrays := strings.Repeat("[", 2000) + strings.Repeat("]", 2000)
	path := writeTemp(t, "deep.json", `{"object":"response","objects":`+objects+`,"arrays":`+arrays+"}")
	if left := mustAudit(t, withOverlay(t, Input{}, mustDraft(t, Input{}, path)), path).Findings; left != nil {
		t.Error(left)
	}
}

func TestImport(t *testing.T) {
	want := unpack(t, "import.txtar")
	text, warnings, err := Import(ImportOptions{Slug: "acme", Document: "vendor.yaml"})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	want("overlay.yaml", string(text))
	want("warnings", warnings.Error())

	imported := withOverlay(t, Input{}, text)
	if left := mustAudit(t, imported, "traffic.jsonl").Findings; left != nil {
		t.Errorf("after the import: %+v", left)
	}
	generateAll(t, imported)
}

func TestImportWorksWithoutTheProvidersThatItBuildsOn(t *testing.T) {
	unpack(t, "import.txtar")
	hint := "- {required: [type], properties: {type: {enum: [hint]}, index: {type: string}}}"
	withShell := "- {required: [type], properties: {type: {enum: [local_shell]}}}\n            " + hint
	gentest.Write(t, "more.yaml", strings.Replace(gentest.Read(t, "vendor.yaml"), hint, withShell, 1))
	text, _, err := Import(ImportOptions{Input: withOpenAI, Slug: "acme", Document: "more.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	mustType(t, withOverlay(t, Input{}, text))
}

func TestImportNeedsItsOperation(t *testing.T) {
	unpack(t, "import.txtar")
	gentest.Write(t, "moved.yaml", strings.Replace(gentest.Read(t, "vendor.yaml"), "/v2/responses", "/v2/answers", 1))
	for operation, want := range map[string]string{
		"":      "moved.yaml: no path ends in /responses and takes a POST; name the operation with -operation",
		"anser": `moved.yaml: there is no operation "anser"; did you mean "answer"?`,
		"listModels": "moved.yaml:5:10: listModels has no JSON request or reply to import; " +
			"name another operation with -operation",
		"answer": "<nil>",
	} {
		_, _, err := Import(ImportOptions{Slug: "acme", Document: "moved.yaml", Operation: operation})
		if fmt.Sprint(err) != want {
			t.Errorf("-operation %q: %v", operation, err)
		}
	}
}
