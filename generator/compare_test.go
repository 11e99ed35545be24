package generator_test

import (
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
)

func TestDiffFailsAReleaseThatCannotGenerate(t *testing.T) {
	const spec = "openapi: 3.1.0\ncomponents:\n  schemas:\n    Pet: {properties: {name: {type: string}}}\n"
	enter(t, "old.yaml", spec, "next.yaml", spec+"    Client: {properties: {name: {type: string}}}\n")
	changes, err := generator.Diff(generator.Input{Spec: "old.yaml", Bare: true}, "next.yaml")
	if err == nil ||
		!strings.HasPrefix(err.Error(), "next.yaml:5:13: Client would be called Client, which the runtime declares") {
		t.Errorf("got %v, %v", changes, err)
	}
}
