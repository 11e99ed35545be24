package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// declareAliases names the components that have no type of their own: arrays, maps,
// scalars, and those that share another's. An alias lets a caller assign a plain
// value, and a release can move a schema into a component without breaking code.
func (r *resolver) declareAliases(all bool) {
	for _, s := range r.schemas {
		if !r.isComponent(s) || s.twin != nil || !r.wantsName(s, all) {
			continue
		}
		n, t := r.nameOf(s), r.typeOf(s)
		if t.Name == n.name || r.bodies[s] != nil {
			continue
		}
		r.aliases[s] = &model.Alias{
			Name: n.name, Pos: n.pos, Type: t,
			Doc: r.annotation(s, "description", inPlace), Deprecated: r.isDeprecated(s),
		}
	}
	r.runPending()
}

// wantsName reports whether the user will look for a component in the output.
func (r *resolver) wantsName(s *schema, all bool) bool {
	l := r.flatten(s).only()
	isDeclared := l != nil && l.home == s && l.class != nil && l.class.goType != nil
	if !r.typed[s] && !isDeclared {
		return false
	}
	// Code written for one provider keeps compiling when another's variant takes in its own.
	absorbed := isDeclared && l.isExtension() && byDifferentOverlays(s, l.class.naming.schema)
	return all || absorbed || isUsers(r.keywordPos(s, keyName))
}

// useAliases makes fields refer to their types by the aliases, whose names are final,
// and returns those sorted.
func (r *resolver) useAliases() (aliases []*model.Alias) {
	for f, s := range r.referents {
		if alias := r.aliases[s]; alias != nil && f.Type.Name == "" {
			f.Alias = alias.Name
		}
	}
	for _, alias := range r.aliases {
		aliases = append(aliases, alias)
	}
	slices.SortFunc(aliases, func(a, b *model.Alias) int { return cmp.Compare(a.Name, b.Name) })
	return aliases
}
