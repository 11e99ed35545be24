package project

import (
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package that we ship, the others of ours that it may use.
var mayImport = map[string][]string{
	"":                          {},
	"generator/diag":            {},
	"generator/load":            {"generator/diag"},
	"generator/model":           {"generator/diag"},
	"generator/resolve":         {"generator/diag", "generator/load", "generator/model"},
	"generator/diff":            {"generator/model"},
	"generator/emit/comment":    {},
	"generator/emit/types":      {"generator/model", "generator/emit/comment"},
	"generator/emit/operations": {"generator/model", "generator/emit/comment"},
	"generator/emit/runtime":    {"generator/diag", "generator/model"},
	"generator/write":           {"generator/diag"},
	"generator": {
		"", "generator/diag", "generator/load", "generator/model", "generator/resolve", "generator/diff",
		"generator/emit/types", "generator/emit/operations", "generator/emit/runtime", "generator/write",
	},
	"cmd/respgen":           {"generator", "generator/diag", "generator/diff"},
	"templates/codec":       {},
	"templates/client":      {},
	"gen":                   {},
	"gen/ws":                {"gen"},
	"gen/server":            {"gen"},
	"gen/server/servertest": {"gen", "gen/server"},
	"session":               {"gen"},
}

func TestImportsRunOneWay(t *testing.T) {
	local := func(path string) string { return strings.TrimPrefix(strings.TrimPrefix(path, module), "/") }
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		pkg := local(line[0])
		if strings.HasPrefix(pkg, "examples/") || strings.HasPrefix(pkg, "internal/") {
			continue
		}
		allowed, ok := mayImport[pkg]
		if !ok {
			t.Errorf("%s has no place in mayImport", pkg)
		}
		for _, path := range line[1:] {
			if strings.HasPrefix(path, module) && !slices.Contains(allowed, local(path)) {
				t.Errorf("%s imports %s", pkg, path)
			}
		}
	}
}
