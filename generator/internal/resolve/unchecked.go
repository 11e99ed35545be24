package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// hintFormats are the formats of strings that rule out no value.
var hintFormats = []string{"", "binary", "password"}

// warnOfUnchecked sums up the constraints that are left to the server. Large documents have
// thousands, so they share one warning, which stands at the first.
func (r *resolver) warnOfUnchecked(operations []*model.Operation) {
	var closed, formatted, limited []diag.Pos
	for _, s := range r.schemas {
		if others := load.Get(s.node, "additionalProperties"); isBool(others) && !isTrue(others) {
			closed = append(closed, r.doc.Pos(others))
		}
		if s.kinds&kindString != 0 && !slices.Contains(hintFormats, s.format) {
			formatted = append(formatted, r.doc.Pos(load.Get(s.node, "format")))
		}
	}
	for _, op := range operations {
		for _, f := range slices.Concat(op.PathParams, op.Query, op.Header) {
			if hasLimits(f.Rule) {
				limited = append(limited, f.Pos)
			}
		}
	}

	var kinds []string
	count := func(what string, places []diag.Pos) {
		if len(places) > 0 {
			slices.SortFunc(places, diag.Pos.Compare)
			kinds = append(kinds, fmt.Sprintf("%s (%d)", what, len(slices.Compact(slices.Clone(places)))))
		}
	}
	count("additionalProperties: false", closed)
	count("the format of a string", formatted)
	count("the limits or pattern of a parameter", limited)
	if kinds != nil {
		first := slices.MinFunc(slices.Concat(closed, formatted, limited), diag.Pos.Compare)
		r.diags.Warnf(first, "neither Validate nor the client checks %s; the server has the last word on those",
			strings.Join(kinds, ", "))
	}
}

// hasLimits reports whether a rule, or that of its elements, has a limit or a pattern.
func hasLimits(rule *model.Rule) bool {
	return rule != nil && (rule.Limits != nil || rule.Patterns != nil || hasLimits(rule.Elem))
}
