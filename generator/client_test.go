package generator_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
)

// The first line of each document says what is wanted, and wire_test.go beside them checks it.
func TestBareClientsDoOnTheWireWhatTheirDocumentsSay(t *testing.T) {
	module := gentest.Module(t)
	documents, _ := filepath.Glob("testdata/wire/*.yaml")
	for _, document := range documents {
		name := strings.NewReplacer("-", "", ".yaml", "").Replace(filepath.Base(document))
		generate(t, generator.Options{Out: filepath.Join(module, name), Input: generator.Input{Spec: document, Bare: true}})
	}
	gentest.Write(t, filepath.Join(module, "wire_test.go"), gentest.Read(t, "testdata/wire/wire_test.go"))
	gentest.Go(t, module, "test", ".")

	var source strings.Builder
	paths, _ := filepath.Glob(filepath.Join(module, "deprecated", "*.go"))
	for _, path := range paths {
		source.WriteString(gentest.Read(t, path))
	}
	for _, declaration := range []string{`func \(c \*Client\) Old`, `Was `} {
		if !regexp.MustCompile(`// Deprecated: .*\n\s*` + declaration).MatchString(source.String()) {
			t.Errorf("%s is not marked as deprecated", declaration)
		}
	}
}

func TestWhatAClientLeavesOutOrCannotReadIsReported(t *testing.T) {
	const (
		get       = "paths: {/a: {get: {operationId: a, %s}}}"
		providers = "paths: {}\nx-respgen-providers: {%s}"
		schemes   = "\ncomponents: {securitySchemes: {a: {type: apiKey, in: header, name: A}, b: {type: http, scheme: digest}}}"
	)
	for _, tc := range []struct{ document, want string }{
		{
			fmt.Sprintf(get, "responses: {200: {content: {application/json: {}, text/csv: {}}}}"),
			`warning: a has no method for "text/csv"`,
		},
		{
			fmt.Sprintf(get, "requestBody: {content: {application/json: {}, text/plain: {}}}"),
			`warning: a has no method for "text/plain"`,
		},
		{fmt.Sprintf(get, "requestBody: {content: {text/plain: {schema: {type: string}}}}"), "warning: a gets no method"},
		{fmt.Sprintf(get, "requestBody: {content: {multipart/form-data: {}}}"), "warning: a gets no method"},
		{
			fmt.Sprintf(get, "responses: {200: {content: {'*/*': {schema: {type: string, format: binary}}}}}"),
			`a gets no method, as its reply is "*/*"`,
		},
		{
			fmt.Sprintf(get, "parameters: [{name: q, in: query, schema: {type: string, format: uuid, maxLength: 3}}]") +
				"\ncomponents: {schemas: {A: {additionalProperties: false}, B: {type: string, format: date}}}",
			"checks additionalProperties: false (1), the format of a string (2), the limits or pattern of a parameter (1);",
		},
		{fmt.Sprintf(get, "callbacks: {done: {}}"), "warning: the callbacks of a get no code"},
		{fmt.Sprintf(get, "parameters: [{name: q, in: querystring}]"), "put it in the query of WithBaseURL"},
		{fmt.Sprintf(get, "security: [{a: [], b: []}]") + schemes, `does not satisfy the security scheme "b"`},
		{fmt.Sprintf(get, "security: [{c: []}]") + schemes, `there is no security scheme "c"`},
		{"webhooks: {paid: {post: {}}}", "warning: webhooks get no code"},
		{"paths: {/a: {additionalOperations: {'A B': {}}}}", `"A B" is not an HTTP method`},
		{"paths: {}\nx-respgen-client: {provider: Acme}", `there is no provider "Acme"`},
		{"paths: {}\nx-respgen-client: {repeatable: 'yes'}", "repeatable is not a boolean"},
		{fmt.Sprintf(providers, "acme: {}"), "not an exported Go name"},
		{fmt.Sprintf(providers, "Logger: {}"), "already has an option WithLogger"},
		{fmt.Sprintf(providers, "Acme: {keyenv: A}"), "keyEnv"},
		{fmt.Sprintf(providers, "Acme: {keyEnv: $A}"), "not the name of an environment variable"},
		{fmt.Sprintf(providers, "Acme: {url: acme.invalid}"), "not of the form http(s)://"},
		{fmt.Sprintf(providers, "Acme: {headersEnv: {'A B': A}}"), "not the name of a header"},
		{fmt.Sprintf(providers, "Acme: {security: {type: mutualTLS}}"), "cannot send a key in this way"},
	} {
		enter(t, "go.mod", goMod, "api.yaml", "openapi: 3.2.0\ninfo: {title: t, version: '1'}\n"+tc.document)
		warnings, err := generator.Generate(generator.Options{Out: "gen", Input: generator.Input{Spec: "api.yaml", Bare: true}})
		if got := fmt.Sprint(warnings, err); !strings.Contains(got, tc.want) || !strings.Contains(got, "api.yaml:") {
			t.Errorf("%s:\ngot %s\nwant %s", tc.document, got, tc.want)
		}
	}
}

func TestWebSocketLayerLeavesTheBasePackagesAPIAlone(t *testing.T) {
	enter(t, "go.mod", goMod)
	exported := func(with ...string) ([]string, map[string][]byte) {
		files := generate(t, generator.Options{Out: "gen", With: with})
		isExported := regexp.MustCompile(`^\w+ \*?[A-Z][^.]*(\.[A-Z]\w*)?$`)
		names := slices.Sorted(maps.Keys(gentest.Declarations(t, "gen", "*.go")))
		return slices.DeleteFunc(names, func(name string) bool { return !isExported.MatchString(name) }), files
	}
	with, _ := exported("ws")
	without, files := exported()
	if !slices.Equal(with, without) || !slices.Contains(with, "func NewClient") {
		t.Errorf("%d names with the layer, and %d without", len(with), len(without))
	}
	for name := range files {
		if strings.Contains(name, "upgrade") {
			t.Errorf("%s is left of the layer", name)
		}
	}
}
