package generator_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/shared"
)

const providerSamples = "testdata/providers"

// withProviders returns the options that generate the base package in a new folder.
func withProviders(t *testing.T, names ...string) generator.Options {
	return generator.Options{Out: t.TempDir(), Package: "gen", Input: generator.Input{Providers: names}}
}

// untyped returns the names in the traffic at path that the providers leave without a type.
func untyped(t *testing.T, path string, providers ...string) (names []string) {
	t.Helper()
	report, err := generator.Audit(generator.Input{Providers: providers}, []string{path})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Problems) > 0 || report.Responses+report.Events == 0 {
		t.Fatalf("%s was not read: %v", path, report.Problems)
	}
	for _, finding := range report.Findings {
		names = append(names, finding.Name)
	}
	return names
}

func TestEachProviderCompilesAlone(t *testing.T) {
	checker := gentest.NewChecker(t)
	for _, name := range generator.Providers() {
		opts := withProviders(t, name)
		generate(t, opts)
		if err := checker.Check(opts.Out); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEachPairOfProvidersGenerates(t *testing.T) {
	// Each of the others brings openai with it.
	names := slices.DeleteFunc(generator.Providers(), func(name string) bool { return name == "openai" })
	for i, first := range names {
		for _, second := range names[i+1:] {
			t.Run(first+"+"+second, func(t *testing.T) {
				t.Parallel()
				generate(t, withProviders(t, first, second))
			})
		}
	}
}

func TestTheOrderOfProvidersChangesNothing(t *testing.T) {
	names := generator.Providers()
	forwards := generate(t, withProviders(t, names...))
	slices.Reverse(names)
	if backwards := generate(t, withProviders(t, names...)); !maps.EqualFunc(forwards, backwards, bytes.Equal) {
		t.Error("the packages differ")
	}
}

func TestProvidersFitEachRelease(t *testing.T) {
	for _, release := range shared.Glob(t, "specs/openresponses-*.json") {
		opts := withProviders(t, generator.Providers()...)
		opts.Spec = release
		generate(t, opts)
	}
}

func TestProvidersTypeTheirSamples(t *testing.T) {
	for _, name := range generator.Providers() {
		samples := filepath.Join(providerSamples, name+".jsonl")
		if left := untyped(t, samples, name); len(left) > 0 {
			t.Errorf("%s leaves %q", name, left)
		}
	}
	if left := untyped(t, providerSamples, generator.Providers()...); len(left) > 0 {
		t.Errorf("all together leave %q", left)
	}
}

// docs/providers.md has these counts.
func TestNamesLeftUntypedInTheRecordings(t *testing.T) {
	withOpenAI := map[string]int{
		"openai": 5, // in two bodies that the authors of test suites wrote
		"azure":  1, "openrouter": 5, "xai": 14, "deepseek": 1, "copilot": 1, "vercel-gateway": 1,
	}
	for _, folder := range shared.Glob(t, "corpus/*") {
		provider := filepath.Base(folder)
		if filepath.Ext(provider) != "" { // the manifest
			continue
		}
		if left := untyped(t, folder, "openai"); len(left) != withOpenAI[provider] {
			t.Errorf("openai leaves %q of %s, want %d names", left, provider, withOpenAI[provider])
		}
		if provider == "openai" || !slices.Contains(generator.Providers(), provider) {
			continue
		}
		for _, providers := range [][]string{{provider}, generator.Providers()} {
			if left := untyped(t, folder, providers...); len(left) > 0 {
				t.Errorf("%s leave %q of %s", providers, left, provider)
			}
		}
	}
}

// TestAllProvidersTogether compiles them with every layer, and runs use_test.go in that module.
func TestAllProvidersTogether(t *testing.T) {
	module := gentest.Module(t)
	generate(t, generator.Options{
		Out:   filepath.Join(module, "gen"),
		With:  layers(t),
		Input: generator.Input{Providers: generator.Providers()},
	})
	if err := os.CopyFS(filepath.Join(module, "use"), os.DirFS(providerSamples)); err != nil {
		t.Fatal(err)
	}
	gentest.Go(t, module, "test", "-vet=off", "./...")
}

// providerSample matches a block of the docs that needs providers, as in "go xai groq".
var providerSample = regexp.MustCompile("(?ms)^```go ([\\w ]+)\r?\n(.*?)^```")

func TestTheProvidersSamplesInTheDocsCompile(t *testing.T) {
	const frame = `package gen
import ("context"; "fmt")
func _(ctx context.Context, req *Request, resp *Response) error {
	fmt.Println()
	%s
	return nil
}`
	page := gentest.Read(t, filepath.Join(gentest.Root, "docs", "providers.md"))
	samples := providerSample.FindAllStringSubmatch(page, -1)
	if len(samples) == 0 {
		t.Fatal("the page has no samples")
	}
	checker, qualifier := gentest.NewChecker(t), regexp.MustCompile(`\bgen\.`)
	for _, sample := range samples {
		providers, code := strings.Fields(sample[1]), qualifier.ReplaceAllString(sample[2], "")
		opts := withProviders(t, providers...)
		generate(t, opts)
		gentest.Write(t, filepath.Join(opts.Out, "sample.go"), fmt.Sprintf(frame, code))
		if err := checker.Check(opts.Out); err != nil {
			t.Errorf("%s\n%v", sample[0], err)
		}
	}
}
