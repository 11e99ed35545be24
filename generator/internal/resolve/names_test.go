package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

// modelOf resolves a document as -bare does, beside a runtime that declares Client and Option.
func modelOf(t *testing.T, spec string, overlays ...load.Source) (*model.API, diag.List) {
	t.Helper()
	doc, problems := load.Load(load.Source{Name: "spec.yaml", Data: []byte(spec)}, overlays)
	if len(problems) > 0 {
		t.Fatal(problems, "\n", spec)
	}
	reserved := map[string]bool{"Client": true, "Option": true}
	api, warnings := resolve.API(doc, resolve.Options{AllSchemas: true, Aliases: true, Reserved: reserved})
	if api == nil {
		t.Fatal(warnings, "\n", spec)
	}
	return api, warnings
}

// namesIn lists each name of api with what has it, and fails if a scope has one twice.
func namesIn(t *testing.T, api *model.API) (lines []string) {
	t.Helper()
	seen := map[string]bool{}
	add := func(name string, holder ...any) {
		if seen[name] {
			t.Errorf("%s is declared twice", name)
		}
		seen[name] = true
		lines = append(lines, name+" "+fmt.Sprintln(holder...))
	}
	for _, typ := range api.Types {
		add(typ.Name, typ.Kind, typ.Schemas)
		for _, f := range typ.Fields {
			add(typ.Name+"."+f.Name, f.Wire, f.Type.Name, f.Alias)
		}
		for _, v := range typ.Values {
			add(v.Name, typ.Name, v.Wire)
		}
	}
	for _, alias := range api.Aliases {
		add(alias.Name, alias.Type.Kind)
	}
	for _, op := range api.Operations {
		add("Client."+op.Name, op.Method, op.Path)
	}
	slices.Sort(lines)
	return lines
}

// A crowd writes documents from so few words that names clash everywhere. What a
// document holds depends only on content, and the order that it is in only on order.
type crowd struct{ content, order *rand.Rand }

var crowdedWords = strings.Fields(`a A _a -a a_b a-b aB A.B b a_b_c text client option extra has value a_value unknown_a as`)

// mapping returns a few of the words, each with what value returns.
func (c crowd) mapping(most int, value func() string) string {
	var members []string
	for _, i := range c.content.Perm(len(crowdedWords))[:1+c.content.IntN(most)] {
		members = append(members, fmt.Sprintf("%q: %s", crowdedWords[i], value()))
	}
	c.order.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "{" + strings.Join(members, ", ") + "}"
}

func (c crowd) schema(depth int) string {
	object := func() string { return c.mapping(5, func() string { return c.schema(depth + 1) }) }
	switch pick := c.content.IntN(5 + 3*depth); {
	case pick < 3 && depth < 2:
		return "{properties: " + object() + "}"
	case pick == 3 && depth < 2:
		return "{oneOf: [{type: string}, {properties: " + object() + "}]}"
	case pick%2 == 0:
		return `{type: [string, integer], enum: [1, b, B, "-b", value]}`
	}
	return "{type: string}"
}

func (c crowd) document() string {
	id := func() string { return crowdedWords[c.content.IntN(3)] }
	paths := c.mapping(4, func() string {
		return fmt.Sprintf(`{get: {operationId: %q, responses: {"200": {content: {application/json: {schema: %s}}}}}}`,
			id(), c.schema(0))
	})
	return "openapi: 3.1.0\npaths: " + paths + "\ncomponents: {schemas: " +
		c.mapping(14, func() string { return c.schema(0) }) + "}"
}

func TestShufflingChangesNoNameThoughNamesClash(t *testing.T) {
	clashes := 0
	for seed := range uint64(60) {
		shuffled := func(order uint64) string {
			return crowd{rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, order))}.document()
		}
		api, warnings := modelOf(t, shuffled(1))
		want := namesIn(t, api)
		clashes += len(warnings)
		for order := range uint64(2) {
			api, _ := modelOf(t, shuffled(2+order))
			for _, line := range namesIn(t, api) {
				if !slices.Contains(want, line) {
					t.Fatalf("seed %d: only one order has %s\n%s", seed, line, shuffled(1))
				}
			}
		}
	}
	if clashes < 60 {
		t.Errorf("the documents had only %d clashes", clashes)
	}
}

var suggestedAction = regexp.MustCompile(`give an overlay the action (.*)`)

func TestTheActionsInWarningsEndTheClashes(t *testing.T) {
	for _, name := range []string{"names", "common_names"} {
		spec := readCase(t, filepath.Join("testdata/cases", name+".txtar")).file("spec.yaml")
		_, warnings := modelOf(t, spec)
		overlay := "overlay: 1.0.0\nactions:\n"
		for i, action := range suggestedAction.FindAllStringSubmatch(warnings.Error(), -1) {
			overlay += "  - " + strings.ReplaceAll(action[1], "NewName", fmt.Sprint("Chosen", i)) + "\n"
		}
		if _, left := modelOf(t, spec, load.Source{Name: "names.yaml", Data: []byte(overlay)}); len(warnings) == 0 ||
			len(left) > 0 {
			t.Errorf("%s: of %d warnings, these are left:\n%v", name, len(warnings), left)
		}
	}
}

func TestWhatAnOverlayAddsGivesWay(t *testing.T) {
	const spec = "openapi: 3.1.0\ncomponents: {schemas: {Job: {properties: {userId: {type: string}, zone: {enum: [UTC, " +
		"UTC+2]}}}}}"
	const overlay = `overlay: 1.0.0
actions:
  - target: $.components.schemas
    update:
      JobZone: {properties: {a: {type: string}}}
      Job: {properties: {user_id: {type: string}, zone: {enum: [UTC-2]}}}`
	before, _ := modelOf(t, spec)
	after, _ := modelOf(t, spec, load.Source{Name: "more.yaml", Data: []byte(overlay)})
	got := namesIn(t, after)
	for _, line := range namesIn(t, before) {
		if !slices.Contains(got, line) {
			t.Errorf("the overlay renames %s", line)
		}
	}
}
