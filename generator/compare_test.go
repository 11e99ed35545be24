package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
)

func TestDiffUsesTheNamesThatGenerateGives(t *testing.T) {
	const spec = "openapi: 3.1.0\ncomponents:\n  schemas:\n    Pet: {properties: {name: {type: string}}}\n"
	enter(t, "old.yaml", spec, "next.yaml", spec+"    Client: {properties: {name: {type: string}}}\n")
	changes, err := generator.Diff(generator.Input{Spec: "old.yaml", Bare: true}, "next.yaml")
	if got := fmt.Sprint(changes); err != nil || got != "[go: type ClientSchema: added]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDiffSeesAFieldPassToAnotherMember(t *testing.T) {
	const spec = "openapi: 3.1.0\ncomponents:\n  schemas:\n    Pet:\n      properties:\n        userId: {type: string}\n"
	enter(t, "old.yaml", spec, "next.yaml", spec+"        user_id: {type: string}\n")
	changes, err := generator.Diff(generator.Input{Spec: "old.yaml", Bare: true}, "next.yaml")
	if got := fmt.Sprint(changes); err != nil || !strings.Contains(got, `breaking: go: field Pet.UserID: held "userId"`) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDiffFailsAReleaseThatCannotGenerate(t *testing.T) {
	enter(t, "cut.yaml", overlay+"- {target: $.components.schemas.ResponseResource.properties.output, remove: true}")
	spec, err := generator.Spec(generator.Input{Bare: true, Overlays: []string{"cut.yaml"}})
	if err != nil {
		t.Fatal(err)
	}
	enter(t, "spec.yaml", string(spec))
	changes, err := generator.Diff(generator.Input{Spec: "spec.yaml"}, "spec.yaml")
	if err == nil || !strings.HasPrefix(err.Error(), "spec.yaml: a built-in file cannot work with this document") {
		t.Errorf("got %v, %v", changes, err)
	}
}
