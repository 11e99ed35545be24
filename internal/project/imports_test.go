package project

import (
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package that we ship, the others of ours that it may use.
var mayImport = map[string][]string{
	"":                                   {},
	"generator/diag":                     {},
	"generator/internal/load":            {"generator/diag"},
	"generator/internal/model":           {"generator/diag"},
	"generator/internal/resolve":         {"generator/diag", "generator/internal/load", "generator/internal/model"},
	"generator/diff":                     {"generator/internal/model"},
	"generator/internal/emit/comment":    {},
	"generator/internal/emit/types":      {"generator/internal/model", "generator/internal/emit/comment"},
	"generator/internal/emit/operations": {"generator/internal/model", "generator/internal/emit/comment"},
	"generator/internal/emit/runtime":    {"generator/diag", "generator/internal/model"},
	"generator/internal/write":           {"generator/diag"},
	"generator/internal/fit": {
		"generator/diag", "generator/diff", "generator/internal/load", "generator/internal/model", "generator/internal/emit/runtime",
	},
	"generator": {
		"generator/internal/fit",
		"", "generator/diag", "generator/internal/load", "generator/internal/model", "generator/internal/resolve", "generator/diff",
		"generator/internal/emit/types", "generator/internal/emit/operations", "generator/internal/emit/runtime", "generator/internal/write",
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
