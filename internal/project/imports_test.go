package project

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package that we ship, the others of ours that it may use.
// Paths are given without their "internal".
var mayImport = map[string]string{
	".": "",

	"generator/diag":            "",
	"generator/load":            "generator/diag",
	"generator/model":           "generator/diag",
	"generator/resolve":         "generator/diag generator/load generator/model",
	"generator/diff":            "generator/model",
	"generator/emit/comment":    "",
	"generator/emit/types":      "generator/model generator/emit/comment",
	"generator/emit/operations": "generator/model generator/emit/comment",
	"generator/emit/runtime":    "generator/diag generator/model",
	"generator/fit":             "generator/diag generator/load generator/model generator/diff generator/emit/runtime",
	"generator/write":           "generator/diag",
	"generator/traffic":         "generator/diag generator/model",
	"generator/audit":           "generator/diag generator/model generator/traffic",
	"generator/overlay":         "generator/diag generator/load generator/model generator/resolve generator/audit",
	"generator/draft":           "generator/diag generator/model generator/traffic generator/audit generator/overlay",
	"generator/importer": `generator/diag generator/load generator/model generator/resolve generator/traffic
		generator/audit generator/overlay`,
	"generator":   ". generator/*",
	"cmd/respgen": "generator generator/diag generator/diff",

	"templates/codec":       "",
	"templates/client":      "templates/codec",
	"gen/upgrade":           "",
	"gen":                   "gen/upgrade",
	"gen/ws":                "gen gen/upgrade",
	"gen/server":            "gen",
	"gen/server/servertest": "gen gen/server",
	"gen/server/sqlstore":   "gen/server",

	"session/schema":   "",
	"session/partial":  "session/schema",
	"session/gauge":    "gen",
	"session/record":   "gen session/gauge",
	"session/replay":   "gen session/record",
	"session/calls":    "gen session/record session/replay",
	"session/exchange": "gen session/schema session/gauge session/record session/replay",
	"session":          "gen session/*",
	"session/journal":  "session",
	"session/mcp":      "gen session",
	"session/otel":     "gen session",
}

// shortPath returns the path of one of our packages as mayImport spells it.
func shortPath(importPath string) string {
	local := strings.TrimPrefix(strings.TrimPrefix(importPath, module), "/")
	return cmp.Or(strings.Replace(local, "/internal/", "/", 1), ".")
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		pkg := shortPath(line[0])
		if strings.HasPrefix(pkg, "examples/") || strings.HasPrefix(pkg, "internal/") {
			continue
		}
		allowed, ok := mayImport[pkg]
		if !ok {
			t.Errorf("%s has no place in mayImport", pkg)
		}
		for _, imported := range line[1:] {
			matches := func(pattern string) bool {
				folder, isFolder := strings.CutSuffix(pattern, "*")
				return pattern == shortPath(imported) || isFolder && strings.HasPrefix(shortPath(imported), folder)
			}
			if strings.HasPrefix(imported, module) && !slices.ContainsFunc(strings.Fields(allowed), matches) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
