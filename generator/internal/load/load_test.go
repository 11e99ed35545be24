package load_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
)

const (
	specHead    = "openapi: 3.1.0\n"
	overlayHead = "overlay: 1.1.0\ninfo: {title: t, version: '1'}\nactions:\n"
)

// run loads spec.yaml under o1.yaml, o2.yaml and so on.
func run(spec string, overlays ...string) (*load.Document, diag.List) {
	sources := make([]load.Source, len(overlays))
	for i, text := range overlays {
		sources[i] = load.Source{Name: fmt.Sprintf("o%d.yaml", i+1), Data: []byte(text)}
	}
	return load.Load(load.Source{Name: "spec.yaml", Data: []byte(spec)}, sources)
}

func mustLoad(t testing.TB, spec string, overlays ...string) *load.Document {
	t.Helper()
	doc, problems := run(spec, overlays...)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	checkPlain(t, doc)
	return doc
}

// checkPlain asserts what Document promises of its tree.
func checkPlain(t testing.TB, doc *load.Document) {
	t.Helper()
	seen := map[*yaml.Node]bool{}
	var walk func(n *yaml.Node)
	walk = func(n *yaml.Node) {
		if pos := doc.Pos(n); seen[n] || n.Kind == yaml.AliasNode || pos.Line == 0 {
			t.Fatalf("%v: the node is shared, an alias or without a place", pos)
		}
		seen[n] = true
		keys := map[string]bool{}
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode && i%2 == 0 {
				if keys[child.Value] || child.Kind != yaml.ScalarNode || child.Value == "<<" && child.ShortTag() == "!!merge" {
					t.Fatalf("%v: bad key %q", doc.Pos(child), child.Value)
				}
				keys[child.Value] = true
			}
			walk(child)
		}
	}
	walk(doc.Root)
}

// text renders a tree on one line, in its own order, with strings quoted.
func text(n *yaml.Node) string {
	var parts []string
	switch {
	case n == nil:
		return "missing"
	case n.Kind == yaml.MappingNode:
		for i := 0; i < len(n.Content); i += 2 {
			parts = append(parts, n.Content[i].Value+":"+text(n.Content[i+1]))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case n.Kind == yaml.SequenceNode:
		for _, child := range n.Content {
			parts = append(parts, text(child))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case n.ShortTag() == "!!null":
		return "null"
	case n.ShortTag() == "!!str":
		quoted, _ := json.Marshal(n.Value)
		return string(quoted)
	}
	return n.Value
}

func inUTF16(s string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestSpellings(t *testing.T) {
	const (
		clean  = specHead + "a:\n  url: x/😀\n  text: |\n    one\n    two\n  count: 1\nb: {url: x/😀, count: 2}\n"
		inJSON = "{\n\t\"openapi\": \"3.1.0\",\n\t\"a\": {\"url\": \"x\\/\\ud83d\\ude00\", \"text\": \"one\\ntwo\\n\", " +
			"\"count\":\t1},\n\t\"b\":{\"url\":\"x/😀\",\"count\":2}\n}\n"
		anchors = specHead + "a:\n  <<: &base {url: &u x/😀}\n  text: \"one\\ntwo\\n\"\n  count: 1\nb: {<<: [*base, " +
			"{url: other, count: 9}], count: 2}\n"
	)
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	want := text(mustLoad(t, clean).Root)
	for name, spec := range map[string]string{
		"BOM":                   "\ufeff" + clean,
		"CRLF":                  crlf(clean),
		"UTF-16":                inUTF16(crlf(clean)),
		"markers":               "# about\n---\n" + clean + "...\n",
		"empty second document": clean + "---\n# nothing\n",
		"anchors":               anchors,
		"JSON":                  inJSON,
		"JSON, BOM and CRLF":    "\ufeff" + crlf(inJSON),
	} {
		t.Run(name, func(t *testing.T) {
			if got := text(mustLoad(t, spec).Root); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func aliasBomb() string {
	bomb := specHead + "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	return bomb
}

func nest(depth int, inner string) string {
	return strings.Repeat("[", depth) + inner + strings.Repeat("]", depth)
}

func TestBadSpecs(t *testing.T) {
	for _, c := range []struct {
		name, spec, want string
		usable           bool
	}{
		{"empty", " \n", "spec.yaml: the file is empty", false},
		{"comments", "# nothing\n", "spec.yaml: the file is empty", false},
		{"list", "- a\n", "spec.yaml:1:1: the file holds a list", false},
		{"indentation", specHead + "a:\n  b: 1\n c: 2\n", "spec.yaml:4:2: invalid YAML: did not find expected key", false},
		{"tab", specHead + "a:\n\tb: 1\n", "spec.yaml:3:1: invalid YAML: a tab indents this line", false},
		{"no-break space", specHead + "a:\u00a0b\nc: d\n", "spec.yaml:2:3: invalid YAML: this is a no-break space", false},
		{"fence", "```yaml\n" + specHead + "```\n", "spec.yaml:1:1: invalid YAML: this is a Markdown fence", false},
		{"comment in JSON",
			"{\n\t// why\n\t\"openapi\": \"3.1.0\"\n}", "spec.yaml:2:2: invalid YAML or JSON: neither has comments", false},
		{"open quote", specHead + "a: \"b\nc: d\n",
			"spec.yaml:4:1: invalid YAML: found unexpected end of stream; check the indentation and quoting from line 2", false},
		{"cut JSON", "{\"openapi\": \"3.1.0\",\n \"a\": {\"b\": 1 \"c\": 2}}", "spec.yaml:2:", false},
		{"Latin-1", specHead + "a: caf\xe9\n", "spec.yaml:2:7: the text is not UTF-8", false},
		{"unknown anchor", specHead + "a: *b\n", "spec.yaml:2:4: invalid YAML: unknown anchor", false},
		{"second document", specHead + "---\na: b\n", "spec.yaml:3:1: a second YAML document starts here", false},
		{"extra brace", `{"openapi": "3.1.0", "a": {}}, "b": 1}`, "spec.yaml:1:30: invalid YAML", false},
		{"indented start", " " + specHead + "a: b\n", "spec.yaml:2:1: invalid YAML", false},
		{"Swagger", "swagger: '2.0'\n", "spec.yaml:1:10: this is a Swagger 2 document; convert it", false},
		{"version", "openapi: 4.0.0\n", `spec.yaml:1:10: OpenAPI version "4.0.0" is not supported`, false},
		{"overlay", overlayHead, "spec.yaml:1:1: this is an overlay", false},
		{"other", "name: x\n", "spec.yaml:1:1: this is not an OpenAPI document", false},
		{"large", specHead + strings.Repeat(" ", load.MaxSize), "spec.yaml: the file is larger than the limit of 32 MiB", false},
		{"deep", specHead + "a: " + nest(300, ""), "spec.yaml:2:260: nesting is deeper than the limit of 256", false},
		{"very deep", specHead + "a: " + nest(20000, ""), "nesting is deeper than the limit of 256", false},
		{"deep by alias", specHead + "a: &a " + nest(200, "") + "\nb: " + nest(200, "*a"),
			"nesting is deeper than the limit of 256", false},
		{"alias bomb", aliasBomb(), "spec.yaml:8:10: aliases expand to more than the limit", false},
		{"alias cycle", specHead + "a: &a [*a]\n", "spec.yaml:2:8: alias *a is inside its own anchor", false},
		{"duplicate", specHead + "a: 1\n'a': 2\n", `spec.yaml:3:1: key "a" is already defined at line 2`, true},
		{"duplicate in JSON", `{"openapi":"3.1.0","a":1,"a":2}`, `spec.yaml:1:26: key "a" is already defined`, true},
		{"list as key", specHead + "[a]: 1\n", "spec.yaml:2:1: this key is a list", true},
		{"bad merge", specHead + "<<: 1\n", "spec.yaml:2:1: << is given a single value", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc, problems := run(c.spec)
			if len(problems) != 1 || !strings.Contains(problems.Error(), c.want) || !strings.Contains(problems.Error(), "; ") {
				t.Errorf("got  %v\nwant %s", problems, c.want)
			}
			if (doc != nil) != c.usable {
				t.Errorf("got a document: %t", doc != nil)
			}
		})
	}
}

func TestPos(t *testing.T) {
	doc := mustLoad(t, specHead+"a:\n  kept: 1\n  changed: 2\n  list: [x]\nb: {}\n",
		overlayHead+"- target: $.a\n  update:\n    changed: 3\n    list: [y]\n",
		overlayHead+"- target: $.a\n  update: {added: {deep: 1}}\n- target: $.b\n  copy: $.a\n")
	for ref, want := range map[string]diag.Pos{
		"#/a":            {File: "spec.yaml", Line: 3, Col: 3},
		"#/a/kept":       {File: "spec.yaml", Line: 3, Col: 9},
		"#/a/changed":    {File: "o1.yaml", Line: 6, Col: 14, Layer: 1},
		"#/a/list":       {File: "spec.yaml", Line: 5, Col: 9},
		"#/a/list/1":     {File: "o1.yaml", Line: 7, Col: 12, Layer: 1},
		"#/a/added/deep": {File: "o2.yaml", Line: 5, Col: 26, Layer: 2},
		"#/b/changed":    {File: "o1.yaml", Line: 6, Col: 14, Layer: 1},
	} {
		if n, err := doc.Resolve(ref); err != nil || doc.Pos(n) != want {
			t.Errorf("%s is at %#v, %v; want %#v", ref, doc.Pos(n), err, want)
		}
	}
	if got := doc.Pos(load.Get(doc.Root, "a").Content[6]).String(); got != "o2.yaml:5:12" {
		t.Errorf("the added key is at %s", got)
	}
}

func TestResolve(t *testing.T) {
	doc := mustLoad(t, specHead+"components: {schemas: {Item: 1, 'a/b~1': 2, 'c d': 3, '5%': 4, L: [5, 6]}}\n")
	for ref, want := range map[string]string{
		"#/components/schemas/Item":    "1",
		"#/components/schemas/a~1b~01": "2",
		"#/components/schemas/c%20d":   "3",
		"#/components/schemas/5%25":    "4",
		"#/components/schemas/5%":      "4",
		"#/components/schemas/L/1":     "6",
		"#":                            `{openapi:"3.1.0"`,
		"#/components/schemas/Itme":    `there is no "Itme"; did you mean "Item"?`,
		"#/components/schema/Item":     `there is no "schema"; did you mean "schemas"?`,
		"#/components/schemas/L/2":     `there is no "2"; define it`,
		"#/components/schemas/L/01":    `there is no "01"; define it`,
		"#/components/schemas/Item/x":  `there is no "x"; define it`,
		"#Item":                        "is not a JSON pointer; write it like",
		"Item":                         `is not a pointer; write "#/components/schemas/Item"`,
		"other.yaml#/Item":             "points outside the document",
		"https://example.com/x.json":   "points outside the document",
	} {
		n, err := doc.Resolve(ref)
		got := text(n)
		if err != nil {
			got = err.Error()
		}
		if got != want && (len(want) == 1 || !strings.Contains(got, want)) {
			t.Errorf("Resolve(%q) = %s, want %s", ref, got, want)
		}
	}
}

func TestYAML(t *testing.T) {
	doc := mustLoad(t, `{"openapi":"3.1.0","a":["yes","1","","null","<<",1.50,null,true],"200":{"text":"one\ntwo"},"b":{}}`,
		overlayHead+"- target: $.b\n  update: {c: d, e: } # remark\n")
	got, err := doc.YAML()
	const want = `openapi: 3.1.0
a:
  - "yes"
  - "1"
  - ""
  - "null"
  - "<<"
  - 1.50
  - null
  - true
"200":
  text: |-
    one
    two
b:
  c: d
  e: null
`
	if err != nil || string(got) != want {
		t.Errorf("got %v\n%s", err, got)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(aliasBomb(), "")
	f.Add(specHead+"a: {~: 1, 200: \" x\\ny\"}\n", "")
	f.Add(`{"openapi":"3.1.0","a":["\/",{"b":null}]}`, overlayHead+"- {target: '$..b', remove: true}\n")
	f.Add(specHead+"a: &a {b: [1]}\nc: {<<: *a}\n", overlayHead+"- {target: '$.*', copy: $.c}\n")
	for _, c := range applyCases {
		f.Add(applySpec, overlayHead+c.actions)
	}
	f.Fuzz(func(t *testing.T, spec, overlay string) {
		doc, problems := run(spec, overlay)
		for _, p := range problems {
			if p.Pos.File == "" || !strings.Contains(p.Message, "; ") || strings.Contains(p.Message, "\n") {
				t.Errorf("%q lacks a place or a fix, or is not one line", p)
			}
		}
		if doc == nil {
			if problems.Err() == nil {
				t.Error("no document and no error")
			}
			return
		}
		checkPlain(t, doc)
		printed, err := doc.YAML()
		if err != nil {
			t.Fatal(err)
		}
		var again yaml.Node
		if err := yaml.Unmarshal(printed, &again); err != nil || text(again.Content[0]) != text(doc.Root) {
			t.Errorf("%s is printed as\n%s\n%v", text(doc.Root), printed, err)
		}
	})
}
