package generator

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen"
	"github.com/respgen/respgen/generator/internal/emit/runtime"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/internal/gentest"
)

// writeTemp returns the path of a new file.
func writeTemp(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	gentest.Write(t, path, text)
	return path
}

// withOverlay returns in with one more overlay.
func withOverlay(t testing.TB, in Input, text []byte) Input {
	t.Helper()
	in.Overlays = append(slices.Clip(in.Overlays), writeTemp(t, "overlay.yaml", string(text)))
	return in
}

func mustDraft(t testing.TB, in Input, paths ...string) []byte {
	t.Helper()
	text, problems, err := Draft(DraftOptions{Input: in, Slug: "acme", Paths: paths})
	if err != nil || problems.Err() != nil {
		t.Fatalf("%v\n%v\n%s", err, problems.Err(), text)
	}
	for _, p := range problems {
		if !strings.Contains(p.Message, "is not declared") && !strings.HasPrefix(p.Message, "-provider ") {
			t.Errorf("%v\n%s", p, text)
		}
	}
	return text
}

func mustAudit(t testing.TB, in Input, paths ...string) *Report {
	t.Helper()
	report, err := Audit(in, paths)
	if err != nil {
		t.Fatal(err)
	}
	if report.Problems != nil {
		t.Fatal(report.Problems)
	}
	return report
}

// generateAll generates in with every layer into a new module, with no warning, and returns its folder.
func generateAll(t *testing.T, in Input) string {
	t.Helper()
	catalog, err := runtime.ReadCatalog(respgen.Files)
	if err != nil {
		t.Fatal(err)
	}
	dir := gentest.Module(t)
	warnings, err := Generate(Options{Input: in, Out: filepath.Join(dir, "gen"), With: catalog.Names()})
	if err != nil || warnings != nil {
		t.Fatalf("%v\n%v", err, warnings)
	}
	return dir
}

// mustCompile is generateAll, and compiles the result.
func mustCompile(t *testing.T, in Input) (dir string) {
	t.Helper()
	dir = generateAll(t, in)
	gentest.Go(t, dir, "build", "./...")
	return dir
}

// randomLines returns requests, responses and events, one on a line.
func randomLines(t *testing.T, api *model.API, seed uint64, n int) (lines []string) {
	r, op := newRandomizer(seed, []float64{0.03, 0.1, 0.3}[seed%3]), api.MainOperation()
	for range n {
		request, response := r.members(op.Body, 8), r.members(op.Result, 8)
		response["object"] = "response"
		request["input"] = []any{r.value(op.Result.Field("output").Type.Elem, 6)}
		lines = append(lines, string(encode(t, request)), string(encode(t, response)))
		if event, isObject := r.variant(op.Event, 8).(map[string]any); isObject {
			event["sequence_number"] = 1
			lines = append(lines, string(encode(t, event)))
		}
	}
	return lines
}

func TestDraftTypesRandomTraffic(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			in := []Input{{}, withOpenAI}[seed%2]
			lines := randomLines(t, mustType(t, in).API, seed, 20)
			path := writeTemp(t, "traffic.jsonl", strings.Join(lines, "\n"))
			text := mustDraft(t, in, path)
			if bytes.Contains(text, []byte(secret)) {
				t.Errorf("the overlay has text of the traffic:\n%s", text)
			}
			drafted := withOverlay(t, in, text)
			_, warnings, _ := Draft(DraftOptions{Input: in, Slug: "acme", Paths: []string{path}})
			for _, left := range mustAudit(t, drafted, path).Findings {
				if !strings.Contains(warnings.Error(), left.Name+" is not declared") {
					t.Errorf("left without a type or a warning: %+v", left)
				}
			}
			slices.Reverse(lines)
			if again := mustDraft(t, in, writeTemp(t, "reversed.jsonl", strings.Join(lines, "\n"))); !bytes.Equal(text, again) {
				t.Errorf("another order gives another overlay:\n%s\n%s", text, again)
			}
			if seed == 2 {
				wantRoundTrip(t, drafted, []string{path})
			}
		})
	}
}
