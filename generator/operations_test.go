package generator_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
)

func TestTheLastOverlaysServerIsTheDefault(t *testing.T) {
	enter(t,
		"two.yaml", overlay+"- {target: $, update: {servers: [{url: 'http://127.0.0.1:1'}, {url: 'http://127.0.0.1:2'}]}}",
		"one.yaml", overlay+"- {target: $.servers, update: {url: 'http://127.0.0.1:{port}', variables: {port: {default: '3'}}}}",
		"edit.yaml", overlay+"- {target: '$.servers[0].url', update: 'http://127.0.0.1:4'}",
	)
	ports := map[string]int{"two.yaml": 1, "one.yaml two.yaml": 1, "two.yaml one.yaml": 3, "two.yaml edit.yaml": 4}
	for overlays, port := range ports {
		in := generator.Input{Overlays: strings.Fields(overlays)}
		got := generate(t, generator.Options{Out: "gen", Input: in})["operations.go"]
		if want := fmt.Sprintf(`defaultBaseURL = "http://127.0.0.1:%d"`, port); !bytes.Contains(got, []byte(want)) {
			t.Errorf("%s: want %s", overlays, want)
		}
	}
}

func TestParametersLeaveTheMethodsOfLayersAlone(t *testing.T) {
	with, module := layers(t), gentest.Module(t)
	enter(t, "o.yaml", overlay+`
- target: $.paths['/responses', '/responses/compact'].post
  update: {parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]}
- target: $.paths['/responses'].post.parameters
  update: {name: api-version, in: query, required: true, schema: {enum: [preview]}}`)
	out := filepath.Join(module, "gen")
	in := generator.Input{Overlays: []string{"o.yaml"}}
	warnings, err := generator.Generate(generator.Options{Out: out, With: with, Input: in})
	want := `o.yaml:8:11: warning: the parameter "api-version" is required, but CreateResponse takes no parameters; ` +
		`put it in the query of WithBaseURL`
	if err != nil || len(warnings) != 1 || warnings[0].String() != want {
		t.Fatal(warnings, err)
	}
	gentest.Go(t, module, "build", "./...")
	if !strings.Contains(gentest.Read(t, filepath.Join(out, "operations.go")), `"Idempotency-Key" is sent with [WithHeader]`) {
		t.Error("no comment says how to send the header")
	}
}

// The checker of the output knows no other package, not even context.
func TestBreakagesThatInvolveOtherPackagesAreFound(t *testing.T) {
	for _, action := range []string{
		"- {target: \"$.paths['/responses/compact'].post.requestBody.content.*.schema\", " +
			"update: {$ref: '#/components/schemas/CreateResponseBody'}}",
		"- {target: \"$.paths['/responses'].post\", update: {x-go-name: Ask}}",
		"- {target: $.components.schemas.*.properties.parameters, x-respgen-replace: true, " +
			"update: {type: object, properties: {a: {}}}}",
	} {
		enter(t, "go.mod", goMod, "o.yaml", overlay+action)
		in := generator.Input{Providers: []string{"openai"}, Overlays: []string{"o.yaml"}}
		_, err := generator.Generate(generator.Options{Out: "gen", With: []string{"session"}, Input: in})
		if err == nil || !strings.HasPrefix(err.Error(), "o.yaml:4:") ||
			!strings.Contains(err.Error(), "breaks a built-in file") {
			t.Errorf("%s: got %v", action, err)
		}
	}
}
