package resolve

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// aliases names the user's components that have no type of their own: arrays,
// maps, scalars, and those that share another's. An alias lets a caller assign a plain value, and a
// release can move a schema into a component without breaking code.
func (r *resolver) aliases(all bool) []*model.Alias {
	var aliases []*model.Alias
	names := map[*schema]string{}
	for _, s := range r.schemas {
		if r.components[s.node] == "" || s.owner != nil || s.twin != nil || !r.wantsName(s, all) {
			continue
		}
		n, t := r.nameOf(s), r.typeOf(s)
		if body := r.forms[n.name]; t.Name == n.name || body != nil && r.origins[body].path == s.path() {
			continue
		}
		names[s] = n.name
		aliases = append(aliases, &model.Alias{
			Name: n.name, Pos: n.pos, Type: t,
			Doc: r.annotation(s, "description", false), Deprecated: text(s.node, "deprecated") == "true",
		})
	}
	r.runPending()
	for f, s := range r.referents {
		if names[s] != "" && f.Type.Name == "" {
			f.Alias = names[s]
		}
	}
	slices.SortFunc(aliases, func(a, b *model.Alias) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.Compare(b.Pos)) })
	return aliases
}

// wantsName reports whether the user will look for a component in the output.
func (r *resolver) wantsName(s *schema, all bool) bool {
	named := r.keywordPos(s, keyName)
	leaves := r.flatten(s).leaves
	isVariant := len(leaves) == 1 && leaves[0].home == s && leaves[0].class != nil && leaves[0].class.goType != nil
	byUser := overlayAt(named) > 0 && !named.BuiltIn()
	// Code written for one provider keeps compiling when another's variant takes in its own.
	absorbed := isVariant && leaves[0].isExtension() && byDifferentOverlays(s, leaves[0].class.naming.schema)
	return (r.typed[s] || isVariant) && (all || byUser || absorbed)
}
