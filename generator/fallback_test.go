package generator

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/overlay"
	"github.com/respgen/respgen/generator/internal/traffic"
	"github.com/respgen/respgen/internal/gentest"
)

const fallbacks = `overlay: 1.0.0
info: {title: Fallbacks, version: "1"}
actions:
  - target: $.components.schemas.ResponseResource.properties
    update:
      created_at as number: {type: number, x-respgen-instead-of: created_at}
      created_at as string: {type: string, x-respgen-instead-of: created_at}
      instructions as array: {type: array, items: {type: string}, x-respgen-instead-of: instructions}
      text as string: {type: string, x-respgen-instead-of: text}
  - target: $.components.schemas.CreateResponseBody.properties
    update:
      temperature as string: {type: string, maxLength: 4, x-respgen-instead-of: temperature}
      user as number: {type: integer, x-respgen-instead-of: user}
  - target: $.components.schemas.FunctionCallOutput.properties
    update:
      output as object: {type: object, additionalProperties: {type: integer}, x-respgen-instead-of: output}
`

func TestFallbacks(t *testing.T) {
	t.Parallel()
	dir := gentest.Module(t)
	warnings, err := Generate(Options{Input: withOverlay(t, Input{}, []byte(fallbacks)), Out: filepath.Join(dir, "gen")})
	if err != nil || warnings != nil {
		t.Fatalf("%v\n%v", err, warnings)
	}
	tests := gentest.Read(t, filepath.Join(gentest.Root, "generator/testdata/traffic/fallback_test.go"))
	gentest.Write(t, filepath.Join(dir, "gen", "fallback_test.go"), tests)
	gentest.Go(t, dir, "test", "./gen")
}

func TestFaultyFallbacks(t *testing.T) {
	for schema, want := range map[string]string{
		"{type: string, x-respgen-instead-of: output as object}": "names no other member",
		"{type: string, x-respgen-instead-of: [output]}":         "names no other member",
		"{const: a, x-respgen-instead-of: output}":               "cannot be required or constant",
		"{type: integer, x-respgen-instead-of: type}":            `"type" is the tag of FunctionCallOutput`,
	} {
		start, _, _ := strings.Cut(fallbacks, "output as object: ")
		_, err := withOverlay(t, Input{}, []byte(start+"output as object: "+schema)).typed()
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", schema, err)
		}
	}
}

// Whichever member comes with another type, the hand-written code still compiles.
func TestAnyMemberMayComeWithAnotherType(t *testing.T) {
	base := mustType(t, withOpenAI)
	plan, members := overlay.New(base.Base, "acme"), 0
	for _, owner := range base.API.Types {
		for _, f := range owner.Fields {
			shape, came := &overlay.Shape{Boolean: true}, traffic.Boolean
			if traffic.Takes(f.Type, traffic.Boolean) {
				shape, came = &overlay.Shape{String: true}, traffic.String
			}
			if !traffic.Takes(f.Type, came) && !f.Hidden {
				gap := audit.Gap{Kind: audit.Misfit, In: owner, Member: f.Wire, Text: string(came)}
				plan.AddFallback([]audit.Gap{gap}, shape, diag.Pos{})
				members++
			}
		}
	}
	text, err := plan.YAML("")
	if err != nil {
		t.Fatal(err)
	}
	generateAll(t, withOverlay(t, withOpenAI, text))
	if t.Logf("%d of %d members get no fallback", len(plan.Warnings), members); len(plan.Warnings) > members/10 {
		t.Error(plan.Warnings)
	}
}

func TestEachMemberThatGetsNoFallbackExists(t *testing.T) {
	base := mustType(t, withOpenAI)
	for _, pattern := range load.Get(base.Doc.Root, "x-respgen-no-fallback").Content {
		owner, member, _ := strings.Cut(pattern.Value, ".")
		if !slices.ContainsFunc(base.API.Types, func(t *model.Type) bool {
			matched, _ := path.Match(owner, t.Name)
			return matched && t.Field(member) != nil
		}) {
			t.Errorf("%s matches no member", pattern.Value)
		}
	}
}
