package resolve

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// assignSubjects sorts the types into files. An extensible union is a subject,
// and so is what each overlay adds to it. Every other type goes with the
// nearest union or body that uses it.
func (r *resolver) assignSubjects(api *model.API) {
	var queue []*model.Type
	seen := map[*model.Type]bool{}
	assign := func(t *model.Type, subject string) {
		if t != nil && t.Name != "" && !seen[t] {
			t.Subject, seen[t], queue = subject, true, append(queue, t)
		}
	}
	families := slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool {
		return g.joined != nil || g.family == nil || g.goType == nil || g.goType.Kind != model.Union
	})
	slices.SortFunc(families, func(a, b *group) int { return cmp.Compare(a.goType.Name, b.goType.Name) })
	for _, g := range families {
		subject := fileWord(plural(g.goType.Name))
		assign(g.goType, subject)
		assign(r.forms[formKey{name: plural(r.origins[g.goType].name), kind: model.List, elem: g.goType}], subject)
		for _, l := range slices.SortedStableFunc(slices.Values(g.structs()), compareOverlays) {
			if l.isExtension() {
				file := path.Base(filepath.ToSlash(l.home.pos.File))
				assign(l.class.goType, fileWord(strings.TrimSuffix(file, path.Ext(file)))+"_"+subject)
			} else {
				assign(l.class.goType, subject)
			}
		}
	}
	for _, op := range api.Operations {
		assign(op.Body, "requests")
		assign(op.Result, "responses")
		assign(op.Event, "events")
	}
	slices.SortStableFunc(queue, func(a, b *model.Type) int {
		return cmp.Or(cmp.Compare(strings.Count(a.Subject, "_"), strings.Count(b.Subject, "_")), cmp.Compare(a.Name, b.Name))
	})
	for i := 0; i < len(queue); i++ {
		for _, used := range uses(queue[i]) {
			assign(used, queue[i].Subject)
		}
	}
	for _, t := range api.Types {
		assign(t, "other")
	}
}

// uses returns the named types that the declaration of t mentions.
func uses(t *model.Type) []*model.Type {
	direct := []*model.Type{t.Elem}
	for _, f := range t.Fields {
		direct = append(direct, f.Type)
	}
	for _, v := range t.Variants {
		direct = append(direct, v.Type)
	}
	for i := range direct {
		for direct[i] != nil && direct[i].Name == "" {
			direct[i] = direct[i].Elem
		}
	}
	return direct
}

// fileWord keeps the part of s that is safe in a file name on any system.
func fileWord(s string) string {
	const longest = 64
	word := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(s))
	return cmp.Or(word[:min(len(word), longest)], "x")
}
