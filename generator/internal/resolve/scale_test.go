package resolve_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/internal/gentest"
)

// repeat returns n lines of pattern, with its number for each # and the next for each +.
func repeat(n int, pattern string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(pattern))
	}
	return b.String()
}

// chain returns the schemas S0 to Sn, each defined by the next and the last by end.
func chain(n int, link, end string) string {
	return repeat(n, "    S#: "+link+"\n") + fmt.Sprintf("    S%d: %s\n", n, end)
}

var reference = regexp.MustCompile(`@(\w+)`)

// writeDocument saves text, in which @Name is a reference to a schema.
func writeDocument(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "document.yaml")
	gentest.Write(t, path, reference.ReplaceAllString(text, `{$$ref: "#/components/schemas/$1"}`))
	return path
}

const point = "{properties: {x: {type: integer}}}"

// TestPathologicalDocuments would not end if any of them took exponential time.
func TestPathologicalDocuments(t *testing.T) {
	const refused = "multiplies out to more than"
	checker := gentest.NewChecker(t)
	for name, c := range map[string]struct{ schemas, want string }{
		"a chain of references": {chain(2000, "@S+", point), ""},
		"a ring of references":  {chain(2000, "@S+", "@S0"), "is defined by itself"},
		"a chain of members":    {chain(300, "{required: [a], properties: {a: @S+}}", point), ""},
		"doubling members":      {chain(64, "{required: [a, b], properties: {a: @S+, b: @S+}}", point), ""},
		"a chain of arrays":     {chain(1000, "{type: array, items: @S+}", point), ""},
		"doubling allOf":        {chain(64, "{allOf: [@S+, @S+]}", point), ""},
		"doubling oneOf":        {chain(64, "{oneOf: [@S+, @S+]}", "{type: [string, integer]}"), ""},
		"doubling twins":        {chain(64, "{allOf: [@S+, @S+], x-respgen-merge: S64}", point), ""},
		"doubling unions": {chain(64, "{allOf: [@S+, {oneOf: [{properties: {a#: {}}}, {properties: {b#: {}}}]}]}",
			point), refused},
		"growing allOf": {chain(2000, "{allOf: [@S+], properties: {a#: {}}}", point), refused},
		"growing oneOf": {chain(2000, "{oneOf: [@S+, {properties: {type: {const: t#}}}]}", point), refused},
		"many uses of a wide union": {
			"    U: {oneOf: [" + repeat(400, "{properties: {type: {const: t#}}}, ") +
				"]}\n    S: {properties: {" + repeat(400, `a#: {anyOf: [@U, {type: "null"}]}, `) + "}}", "",
		},
		"subsets": {
			"    T: {properties: {a: {allOf: [@T, @S0]}, b: @T}}\n" + chain(40, "{properties: {a: @S+, b: @S+}}", point), refused,
		},
		"deep nesting": {"    S: " + strings.Repeat("{properties: {a: ", 100) + point + strings.Repeat("}}", 100), ""},
		"too deep nesting": {"    S: " + strings.Repeat("{properties: {a: ", 200) + point + strings.Repeat("}}", 200),
			"deeper than the limit"},
		"a wide struct": {"    S: {required: [" + repeat(3000, "a#, ") + "], properties: {" +
			repeat(3000, "a#: {type: string}, ") + "}}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			in := generator.Input{Bare: true, Spec: writeDocument(t, "openapi: 3.1.0\ncomponents:\n  schemas:\n"+c.schemas)}
			dir := t.TempDir()
			_, err := generator.Generate(generator.Options{Input: in, Out: dir, Package: "gen"})
			if err == nil {
				err = checker.Check(dir)
			}
			problems, _ := errors.AsType[diag.List](err)
			problems = slices.DeleteFunc(slices.Clone(problems), func(p diag.Diagnostic) bool { return p.Warning })
			if c.want == "" && err != nil || c.want != "" &&
				(len(problems) != 1 || !strings.Contains(problems[0].Message, c.want)) {
				t.Errorf("got %.600v, want one error with %q", err, c.want)
			}
		})
	}
}

// BenchmarkExtensions reports the time for each type, which stays the same as their number grows.
func BenchmarkExtensions(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			const item = `      Acme#: {required: [type], properties: {type: {const: "acme:#"}, id: {type: string}, ` +
				`status: @ItemStatus, next: {anyOf: [@Item, {type: "null"}]}}}` + "\n"
			overlay := writeDocument(b,
				"overlay: 1.0.0\nactions:\n  - target: $.components.schemas\n    update:\n"+repeat(n, item)+
					repeat(n, "  - {target: $.components.schemas.Item.oneOf, update: [@Acme#]}\n"))
			for b.Loop() {
				output(b, generator.Input{Overlays: []string{overlay}})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/type")
		})
	}
}
