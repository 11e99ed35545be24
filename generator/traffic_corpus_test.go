package generator

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator/internal/traffic"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// TestProvidersOfTheCorpus logs how many names each provider's traffic has without a type.
func TestProvidersOfTheCorpus(t *testing.T) {
	for _, folder := range shared.Glob(t, "corpus/[a-z]*") {
		provider := filepath.Base(folder)
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			left := func(in Input, paths ...string) string {
				report := mustAudit(t, in, paths...)
				return fmt.Sprintf("%d+%d", len(report.Findings), len(report.Accepted))
			}
			builtIn, half := "-", "-"
			if slices.Contains(Providers(), provider) {
				builtIn = left(Input{Providers: []string{"openai", provider}}, folder)
			}
			if even, odd := halves(shared.Glob(t, "corpus/"+provider+"/*")); odd != nil {
				half = left(withOverlay(t, withOpenAI, mustDraft(t, withOpenAI, even...)), odd...)
			}
			drafted := withOverlay(t, withOpenAI, mustDraft(t, withOpenAI, folder))
			if report := mustAudit(t, drafted, folder); report.Findings != nil {
				t.Errorf("left after a draft: %+v", report.Findings)
			}
			t.Logf("found+accepted: openai %s, built-in %s, draft %s, other half %s",
				left(withOpenAI, folder), builtIn, left(drafted, folder), half)
		})
	}
}

func halves(paths []string) (even, odd []string) {
	for i, path := range paths {
		if i%2 == 0 {
			even = append(even, path)
		} else {
			odd = append(odd, path)
		}
	}
	return even, odd
}

func TestDraftOfTheWholeCorpus(t *testing.T) {
	corpus := shared.Glob(t, "corpus")
	drafted := withOverlay(t, Input{}, mustDraft(t, Input{}, corpus...))
	if left := mustAudit(t, drafted, corpus...).Findings; left != nil {
		t.Errorf("left after a draft: %+v", left)
	}
	wantRoundTrip(t, drafted, corpus)
}

func TestImportOfOpenAIsDocument(t *testing.T) {
	text, _, err := Import(ImportOptions{Slug: "openai", Document: shared.Glob(t, "specs/openai-*.yaml")[0]})
	if err != nil {
		t.Fatal(err)
	}
	imported := withOverlay(t, Input{}, text)
	for _, f := range mustAudit(t, imported, shared.Glob(t, "corpus/openai")...).Findings {
		if strings.HasPrefix(f.Name, "Item ") || strings.HasPrefix(f.Name, "Tool ") {
			t.Errorf("%+v", f)
		}
	}
	wantRoundTrip(t, imported, shared.Glob(t, "corpus"))
}

// wantRoundTrip compiles in with every layer, and passes each body at paths through its types.
func wantRoundTrip(t *testing.T, in Input, paths []string) {
	t.Helper()
	var lines, want []string
	_, problems := traffic.Read(mustType(t, in).API, paths, func(body traffic.Body) error {
		oneLine := strings.ReplaceAll(string(body.JSON), "\n", "")
		lines, want = append(lines, body.Type.Name+" "+oneLine), append(want, oneLine)
		return nil
	})
	if problems != nil {
		t.Fatal(problems)
	}
	dir := mustCompile(t, in)
	gentest.Write(t, filepath.Join(dir, "main.go"), gentest.Read(t, "testdata/traffic/roundtrip.go"))
	gentest.Write(t, filepath.Join(dir, "bodies.txt"), strings.Join(lines, "\n"))
	got := slices.Collect(strings.Lines(gentest.Go(t, dir, "run", ".")))
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d of %d bodies came back", len(got), len(want))
	}
	for i := range want {
		if !jsontest.Equal([]byte(got[i]), []byte(want[i])) {
			t.Fatalf("%s\ncomes back as\n%s", want[i], got[i])
		}
	}
}

// corpusTimes returns folders that hold the corpus n times.
func corpusTimes(b *testing.B, n int) (paths []string) {
	for range n {
		link := filepath.Join(b.TempDir(), "corpus")
		if err := os.Symlink(shared.Glob(b, "corpus")[0], link); err != nil {
			b.Fatal(err)
		}
		paths = append(paths, link)
	}
	return paths
}

func BenchmarkAudit(b *testing.B) {
	for _, n := range []int{1, 10} {
		b.Run(fmt.Sprintf("corpus*%d", n), func(b *testing.B) {
			for paths := corpusTimes(b, n); b.Loop(); {
				mustAudit(b, Input{}, paths...)
			}
		})
	}
}

func BenchmarkDraft(b *testing.B) {
	for _, n := range []int{1, 10} {
		b.Run(fmt.Sprintf("corpus*%d", n), func(b *testing.B) {
			for paths := corpusTimes(b, n); b.Loop(); {
				mustDraft(b, Input{}, paths...)
			}
		})
	}
}
