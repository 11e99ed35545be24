package main

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen"
)

const small = `openapi: 3.1.0
info: {title: Small, version: "1"}
paths:
  /upload:
    put: {operationId: upload, requestBody: {content: {text/plain: {}}}}
components:
  schemas:
    Pet: {type: object, properties: {name: {type: string}}}
`

const vendor = `openapi: 3.1.0
info: {title: Vendor, version: "1"}
paths:
  /responses:
    post:
      operationId: ask
      requestBody: {content: {application/json: {schema: {properties: {region: {type: string}}}}}}
`

const acceptsTiers = `overlay: 1.0.0
info: {title: Tiers, version: "1"}
actions: [{target: $, update: {x-respgen-untyped: ["ServiceTier *"]}}]
`

// The cases run in order, in one folder.
func TestRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"old.yaml":    small,
		"new.yaml":    strings.Replace(small, "name:", "age: {type: integer}, name:", 1),
		"vendor.yaml": vendor,
		"known.json":  `{"input": "Hi"} {"error": "No."}`,
		"new.json":    `{"input": "Hi", "region": "eu", "service_tier": "slow"}`,
		"slow.yaml":   acceptsTiers,
		"cut.json":    `{"input": `,
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args           string
		code           int
		stdout, stderr string // a part of each, or "" for silence
	}{
		{"-check -out gen", 1, "", "doc.go: the file is missing; run respgen without -check\n"},
		{"-out gen", 0, "", ""},
		{"--check --out=gen", 0, "", ""},
		{"-check -out gen -package api", 1, "", "doc.go: the file is stale"},
		{"-bare -spec old.yaml -out small", 0, "", "old.yaml:5:10: warning: upload gets no method"},
		{"-spec gone.yaml -out gen", 1, "", "gone.yaml: no such file"},
		{"diff -bare old.yaml old.yaml", 0, "", ""},
		{"diff old.yaml new.yaml -bare", 0, "go: field Pet.Age: added\n", ""},
		{"diff -bare new.yaml old.yaml", 1, "breaking: go: field Pet.Age: removed\n", ""},
		{"diff -bare old.yaml gone.yaml", 1, "", "gone.yaml: no such file"},
		{"spec -provider openai", 0, "\n    Item:\n", ""},
		{"audit -overlay slow.yaml new.json", 1, "Request.region", `passed over: unknown value  ServiceTier "slow"  1 time`},
		{"audit known.json", 0, "", "0 names without a type in 1 request, 0 responses and 0 events; passed over 1 error body\n"},
		{"audit new.json", 1, "unknown member  Request.region      1 time  new.json:1 $.region\n", "2 names"},
		{"audit known.json cut.json", 1, "", "cut.json:1: the JSON that starts here is cut off"},
		{"audit gen", 1, "", "these paths hold no request, response or event"},
		{"draft -slug acme new.json", 0, "region: {type: string}", "new.json:1: warning: ServiceTier * is not declared"},
		{"draft new.json -slug acme -values", 0, "enum: [slow]", ""},
		{"draft -slug acme cut.json new.json", 1, "region: {type: string}", "cut.json:1: "},
		{"import -slug acme -operation ask vendor.yaml", 0, "region: {type: string}", ""},
		{"import -slug acme old.yaml", 1, "", "old.yaml: no path ends in /responses"},
		{"version", 0, "respgen ", ""},
		{"-h", 0, " openai", ""},
		{"diff --help", 0, "Usage:", ""},

		{"", 2, "", "respgen: -out is missing"},
		{"dif a b", 2, "", `did you mean "diff"?`},
		{"diff old.yaml", 2, "", "diff compares two documents"},
		{"audit", 2, "", "there is no traffic to read"},
		{"draft new.json", 2, "", "-slug is missing"},
		{"draft -slug a:b new.json", 2, "", `-slug is "a:b"`},
		{"import -slug acme", 2, "", "import reads one document"},
		{"version now", 2, "", `unexpected argument "now"`},
		{"-out gen old.yaml", 2, "", `unexpected argument "old.yaml"`},
		{"-out gen -nope", 2, "", "not defined: -nope"},
		{"-out gen -spec=", 2, "", "it is empty"},
		{"-out gen -spec old.yaml -spec new.yaml", 2, "", "takes one value"},
		{"-out gen -with ws,sesion", 2, "", `there is no layer "sesion"; did you mean "session"?`},
		{"-out gen -provider ../errata", 2, "", `there is no provider "../errata"; choose from azure, `},
		{"-out gen -bare -with ws", 2, "", "drop one of the two"},
		{"-out gen -bare -provider openai", 2, "", "drop one of the two"},
		{"-out gen -package a-b", 2, "", "is not a Go package name"},
		{"-out type", 2, "", "pass one with -package"},
	} {
		var stdout, stderr strings.Builder
		code := run(strings.Fields(c.args), &stdout, &stderr)
		has := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
		if code != c.code || !has(stdout.String(), c.stdout) || !has(stderr.String(), c.stderr) {
			t.Errorf("respgen %s: exit %d\nstdout: %.300s\nstderr: %.300s", c.args, code, &stdout, &stderr)
		}
	}
}

func TestHelpNamesEveryLayer(t *testing.T) {
	manifest, err := respgen.Files.ReadFile("templates/layers.yaml")
	var catalog map[string]struct{}
	if err := errors.Join(err, yaml.Unmarshal(manifest, &catalog)); err != nil || len(catalog) == 0 {
		t.Fatal(catalog, err)
	}
	for name := range catalog {
		if !strings.Contains(help, " "+name+" (") {
			t.Errorf("the help lacks %s", name)
		}
	}
}
