package resolve_test

import (
	"path/filepath"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/shared"
)

// TestOpenAIDocument runs the tests in testdata/openai on a package that OpenAI's own document gives.
func TestOpenAIDocument(t *testing.T) {
	module := gentest.Module(t)
	out := filepath.Join(module, "openai")
	mustGenerate(t, generator.Options{Out: out, Input: generator.Input{
		Spec: shared.Glob(t, "specs/openai-*.yaml")[0], Bare: true,
		Operations: []string{"createResponse", "getResponse", "deleteResponse",
			"cancelResponse", "listInputItems", "Compactconversation"},
	}})
	checkFormat(t, out)
	gentest.Write(t, filepath.Join(out, "corpus_test.go"), gentest.Read(t, "testdata/openai/corpus_test.go"))
	gentest.Write(t, filepath.Join(module, "jsontest/jsontest.go"),
		gentest.Read(t, filepath.Join(gentest.Root, "internal/jsontest/jsontest.go")))
	gentest.Go(t, module, "vet", "./...")
	t.Log(gentest.Go(t, module, "test", "-count=1", "-v", "./openai", "-corpus", shared.Glob(t, "corpus/openai")[0]))
}

func TestAllOfOpenAIDocumentCompiles(t *testing.T) {
	out := t.TempDir()
	mustGenerate(t, generator.Options{Out: out, Package: "gen",
		Input: generator.Input{Spec: shared.Glob(t, "specs/openai-*.yaml")[0], Bare: true}})
	if err := gentest.NewChecker(t).Check(out); err != nil {
		t.Error(err)
	}
}
