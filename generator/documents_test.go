package generator_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
)

// otherDocuments returns the files in the folder that RESPGEN_DOCUMENTS names. Those are
// published OpenAPI documents, such as GitHub's and Stripe's, which are not ours to commit.
func otherDocuments(t testing.TB) []string {
	t.Helper()
	dir := os.Getenv("RESPGEN_DOCUMENTS")
	if dir == "" {
		t.Skip("RESPGEN_DOCUMENTS is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.*"))
	if paths == nil {
		t.Fatalf("%s has no documents", dir)
	}
	return paths
}

// generateBare returns a new folder with the package of a document, whatever its warnings.
func generateBare(t testing.TB, spec string) string {
	t.Helper()
	opts := generator.Options{Out: t.TempDir(), Package: "gen", Input: generator.Input{Spec: spec, Bare: true}}
	if _, err := generator.Generate(opts); err != nil {
		t.Fatal(err)
	}
	return opts.Out
}

func TestOtherDocumentsCompile(t *testing.T) {
	paths := otherDocuments(t)
	checker := gentest.NewChecker(t)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if err := checker.Check(generateBare(t, path)); err != nil {
				t.Error(err)
			}
		})
	}
}

func BenchmarkOtherDocuments(b *testing.B) {
	for _, path := range otherDocuments(b) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				generateBare(b, path)
			}
		})
	}
}
