package load_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/overlay"

	"github.com/respgen/respgen/generator/internal/load"
)

const applySpec = specHead + "x: {a: {k: 1, l: [1]}, b: {k: 2, l: []}}\n"

var applyCases = []struct{ name, actions, want string }{
	{"merge", "- {target: $.x.a, update: {k: two, l: [2], m: {o: p}}}", `{a:{k:"two" l:[1 2] m:{o:"p"}} b:{k:2 l:[]}}`},
	{"root", "- {target: $, update: {x: {b: {k: null}}}}", `{a:{k:1 l:[1]} b:{k:null l:[]}}`},
	{"concatenate", "- {target: $.x.a.l, update: [2, [3]]}", `{a:{k:1 l:[1 2 [3]]} b:{k:2 l:[]}}`},
	{"append", "- {target: $.x.*.l, update: {o: p}}\n- {target: $.x.b.l, update: 3}",
		`{a:{k:1 l:[1 {o:"p"}]} b:{k:2 l:[{o:"p"} 3]}}`},
	{"replace", "- {target: $..k, update: '7'}", `{a:{k:"7" l:[1]} b:{k:"7" l:[]}}`},
	{"filter", `- {target: "$['x'][?@.k == 2]", update: {m: true}}`, `{a:{k:1 l:[1]} b:{k:2 l:[] m:true}}`},
	{"filter on the root", `- {target: "$.x[?@.k == $.x.a.k]", remove: true}`, `{b:{k:2 l:[]}}`},
	{"remove member", "- {target: $.x.a, remove: true, update: {k: 3}}", `{b:{k:2 l:[]}}`},
	{"remove element", "- {target: '$.x.a.l[0]', remove: true}", `{a:{k:1 l:[]} b:{k:2 l:[]}}`},
	{"remove nothing", "- {target: $.x.a, remove: false}", `{a:{k:1 l:[1]} b:{k:2 l:[]}}`},
	{"remove and add", "- {target: $.x.a, remove: true}\n- {target: $.x, update: {a: []}}", `{b:{k:2 l:[]} a:[]}`},
	{"copy", "- {target: $.x.*, copy: $.x.a}", `{a:{k:1 l:[1 1]} b:{k:1 l:[1]}}`},
	{"copy into itself", "- {target: $.x.b.l, copy: $.x.b}", `{a:{k:1 l:[1]} b:{k:2 l:[{k:2 l:[]}]}}`},
	{"optional", "- {target: $.x.c, update: {k: 1}, x-respgen-optional: true, x-note: hi}", `{a:{k:1 l:[1]} b:{k:2 l:[]}}`},
}

// oracle applies an overlay with libopenapi's own engine.
func oracle(t *testing.T, spec, actions string) (string, error) {
	t.Helper()
	parsed, err := libopenapi.NewOverlayDocument([]byte(actions))
	if err != nil {
		t.Fatal(err)
	}
	result, err := overlay.Apply([]byte(spec), parsed)
	if err != nil {
		return "", err
	}
	var n yaml.Node
	if err := yaml.Unmarshal(result.Bytes, &n); err != nil {
		t.Fatal(err)
	}
	return text(load.Get(n.Content[0], "x")), nil
}

func TestApply(t *testing.T) {
	for _, c := range applyCases {
		t.Run(c.name, func(t *testing.T) {
			if got := text(load.Get(mustLoad(t, applySpec, overlayHead+c.actions).Root, "x")); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if got, err := oracle(t, applySpec, overlayHead+c.actions); got != c.want {
				t.Errorf("libopenapi gives %s, %v", got, err)
			}
		})
	}
}

func TestTargetsLookThroughWrappers(t *testing.T) {
	for _, c := range []struct{ x, action, want string }{
		{"{anyOf: [1]}", "$.x.oneOf, update: [2]", "{anyOf:[1 2]}"},
		{"{anyOf: [1], oneOf: [2]}", "$.x.oneOf, remove: true", "{anyOf:[1]}"},
		{"{allOf: [{p: {}}, {p: {}}]}", "$.x.p, update: {k: 1}", "{allOf:[{p:{}} {p:{k:1}}]}"},
		{"{p: {}, allOf: [{p: {k: 1}}]}", "$.x.p.k, remove: true", "{p:{} allOf:[{p:{}}]}"},
		{"{l: [1], allOf: [{l: [2]}]}", "'$.x.l[?@ == 2]', remove: true", "{l:[1] allOf:[{l:[]}]}"},
		{"{anyOf: [{k: 1}, {type: 'null'}]}", "$.x.k, update: 2", `{anyOf:[{k:2} {type:"null"}]}`},
		{"{a: {k: 1}, b: {allOf: [{k: 1}]}}", `"$.x['a', 'b'].k", update: 2`, "{a:{k:2} b:{allOf:[{k:2}]}}"},
		{"{anyOf: [{k: 1}, {m: 1}]}", "$.x.k, update: 2, x-respgen-optional: true", "{anyOf:[{k:1} {m:1}]}"},
		{"{a: {k: 1}, b: {$ref: '#/x/a'}}", "$.x.b.k, update: 2, x-respgen-optional: true", `{a:{k:1} b:{$ref:"#/x/a"}}`},
	} {
		doc := mustLoad(t, specHead+"x: "+c.x, overlayHead+"- {target: "+c.action+"}")
		if got := text(load.Get(doc.Root, "x")); got != c.want {
			t.Errorf("%s on %s\ngot  %s\nwant %s", c.action, c.x, got, c.want)
		}
	}
}

func TestPointersLeadThroughReferences(t *testing.T) {
	doc := mustLoad(t, specHead+"a: {$ref: '#/b'}\nb: {allOf: [{p: {k: 1}}, {p: {}}]}\nloop: {$ref: '#/loop/k'}\n")
	if n, err := doc.Resolve("#/a/p/k"); err != nil || n.Value != "1" {
		t.Errorf("got %v, %v", n, err)
	}
	for _, ref := range []string{"#/a/p/m", "#/loop/m"} {
		if _, err := doc.Resolve(ref); err == nil || !strings.Contains(err.Error(), `there is no "m"`) {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

// Random actions on a mapping that grows and shrinks around the width at which
// it is indexed.
func TestApplyAgreesWithLibopenapi(t *testing.T) {
	shapes := []string{
		"target: $.x, update: {s%[1]d: {k: %[2]d, l: [%[2]d]}}",
		"target: $.x, update: {s%[1]d: {m: {o: %[2]d}}, t%[2]d: {k: 1}}",
		"target: $.x.s%[1]d, remove: true",
		"target: $.x.t%[2]d, remove: true",
		"target: \"$.x['s%[1]d'].l\", update: %[2]d",
		"target: $.x.s%[1]d.k, update: %[2]d",
		"target: '$.x[?@.k == %[2]d]', remove: true",
		"target: '$.x.*.l[?@ > %[2]d]', remove: true",
		"target: $.x.s%[1]d, copy: $.fixed",
		"target: $.x, copy: $.x",
	}
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 1))
		spec, actions := specHead+"fixed: {l: [9]}\nx:\n", overlayHead
		for i := range 12 + rng.IntN(12) {
			spec += fmt.Sprintf("  s%d: {k: %d, l: [1]}\n", i, rng.IntN(10))
		}
		for range 30 {
			action := shapes[rng.IntN(len(shapes))]
			if strings.Contains(action, "%") {
				action = fmt.Sprintf(action, rng.IntN(24), rng.IntN(10))
			}
			actions += "- {" + action + ", x-respgen-optional: true}\n"
		}
		want, err := oracle(t, spec, actions)
		if got := text(load.Get(mustLoad(t, spec, actions).Root, "x")); got != want {
			t.Fatalf("seed %d:\ngot  %s\nwant %s, %v", seed, got, want, err)
		}
	}
}

func TestAnchorsAreNotShared(t *testing.T) {
	doc := mustLoad(t, specHead+"x: {a: &a {k: 1}, b: *a}\n",
		overlayHead+"- {target: $.x.a, update: &u {l: [1]}}\n- {target: $.x.a, update: *u}\n")
	if got, want := text(load.Get(doc.Root, "x")), "{a:{k:1 l:[1 1]} b:{k:1}}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadOverlays(t *testing.T) {
	unchanged := text(mustLoad(t, applySpec).Root)
	for _, c := range []struct{ overlay, want string }{
		{"", "o1.yaml: the file is empty"},
		{specHead, "o1.yaml:1:1: this is an OpenAPI document, not an overlay"},
		{"actions: []", "o1.yaml:1:1: this is not an overlay"},
		{"overlay: 2.0.0", `o1.yaml:1:10: overlay version "2.0.0" is not supported`},
		{"overlay: 1.0", `o1.yaml:1:1: the overlay has no "actions"`},
		{"overlay: 1.0.0\naction: []", `o1.yaml:2:1: an overlay has no field "action"; did you mean "actions"?`},
		{overlayHead + "  target: $", `o1.yaml:4:3: "actions" is an object`},
		{overlayHead + "- $.x", "o1.yaml:4:3: this action is a single value"},
		{overlayHead + "- update: {}", `o1.yaml:4:3: this action has no "target"`},
		{overlayHead + "- target: $.x", "o1.yaml:4:3: this action does nothing"},
		{overlayHead + "- {target: $.x, udpate: {}}", `o1.yaml:4:17: an action has no field "udpate"; did you mean "update"?`},
		{overlayHead + "- {target: $.x, remove: true, x-respgen-optinal: true}", `did you mean "x-respgen-optional"?`},
		{overlayHead + "- {target: $.x, remove: 'true'}", `o1.yaml:4:25: "remove" is not a boolean`},
		{overlayHead + "- {target: $.x, update: {}, copy: $.x}", `o1.yaml:4:3: this action has both "update" and "copy"`},
		{overlayHead + "- {target: '#/x', remove: true}", "o1.yaml:4:12: this is not a JSONPath"},
		{overlayHead + "- {target: '$.x[', remove: true}", `o1.yaml:4:12: invalid JSONPath "$.x["`},
		{overlayHead + "- {target: $.opneapi, remove: true}",
			`o1.yaml:4:12: target "$.opneapi" matches nothing, as there is no "opneapi"; did you mean "openapi"?`},
		{overlayHead + "- {target: '$.x[?@.k == 3]', remove: true}",
			"matches nothing; correct it, or mark the action x-respgen-optional: true"},
		{overlayHead + "- {target: $, remove: true}", "o1.yaml:4:12: the whole document cannot be removed"},
		{overlayHead + "- {target: $.x.a.*, update: 1}", "matches both a single value and a list"},
		{overlayHead + "- {target: $.x.a, update: {m: 1, k: [2]}}",
			"o1.yaml:4:37: a list cannot be merged into a single value (spec.yaml:2:12)"},
		{overlayHead + "- {target: $.x.a, update: }", "null cannot be merged into an object"},
		{overlayHead + "- {target: $.x.a, copy: $.x.a.l}", "o1.yaml:4:25: a list cannot be merged into an object"},
		{overlayHead + "- {target: $.x.a, copy: $.x.*}", `o1.yaml:4:25: copy "$.x.*" matches 2 nodes`},
		{overlayHead + "- {target: $.x.a, copy: $.nowhere}", `o1.yaml:4:25: copy "$.nowhere" matches nothing`},
	} {
		doc, problems := run(applySpec, c.overlay)
		if len(problems) != 1 || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%s\ngot  %v\nwant %s", c.overlay, problems, c.want)
		}
		if got := text(doc.Root); got != unchanged {
			t.Errorf("%s\nleft %s", c.overlay, got)
		}
	}
}

func TestFailuresDoNotStopTheRest(t *testing.T) {
	doc, problems := run(applySpec,
		"a: [", overlayHead+"- {target: $.y, remove: true}\n- oops\n- {target: $.x.a, remove: true}\n")
	if got := text(load.Get(doc.Root, "x")); len(problems) != 3 || got != "{b:{k:2 l:[]}}" {
		t.Errorf("got %s with\n%v", got, problems)
	}
}

func TestCopyBomb(t *testing.T) {
	spec := specHead + "l: [" + strings.Repeat("x", 1<<16) + "]\n"
	_, problems := run(spec, overlayHead+strings.Repeat("- {target: $.l, copy: $.l}\n", 60))
	if !strings.Contains(problems.Error(), "actions repeat more than the limit") {
		t.Errorf("got %v", problems)
	}
}

// The time for each action should not grow with their number.
func BenchmarkActions(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		var actions strings.Builder
		for _, shape := range []string{
			"- {target: $.schemas, update: {S%d: {type: object, required: [id]}}}\n",
			"- {target: $.schemas.Item.oneOf, update: [{$ref: '#/schemas/S%d'}]}\n",
			"- {target: '$.schemas.S%d.required[0]', update: name}\n",
			"- {target: $.schemas.S%d, remove: true}\n",
		} {
			for i := range n {
				fmt.Fprintf(&actions, shape, i)
			}
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, problems := run(specHead+"schemas: {Item: {oneOf: []}}\n", overlayHead+actions.String()); problems != nil {
					b.Fatal(problems)
				}
			}
		})
	}
}
