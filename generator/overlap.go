package generator

import (
	"maps"
	"slices"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/model"
)

// overlaps returns a warning for each built-in provider that is not in use, and that has
// some of the tags which a new overlay adds. Its types are better than inferred ones, and
// the overlay may not generate beside it.
func (t *typed) overlaps(added []audit.Finding) (warnings diag.List) {
	if len(added) == 0 || t.in.Bare || t.in.Spec != "" {
		return nil
	}
	all, _ := Input{Providers: Providers()}.model() // tests show that it has no problems
	shared := map[string][]audit.Finding{}
	for _, tag := range added {
		if provider := providerOf(all, tag.Gap); provider != "" {
			shared[provider] = append(shared[provider], tag)
		}
	}
	for _, provider := range slices.Sorted(maps.Keys(shared)) {
		tags := shared[provider]
		warnings.Warnf(tags[0].First, "-provider %s types %d of the new tags, such as %s; "+
			"run this again with that flag if you generate with it, as the two may clash", provider, len(tags), tags[0].Name())
	}
	return warnings
}

// providerOf returns the built-in provider that gives api a variant with this tag, or "".
func providerOf(api *model.API, tag audit.Gap) string {
	union := slices.IndexFunc(api.Types, func(t *model.Type) bool { return t.Name == tag.In.Name })
	if union < 0 {
		return ""
	}
	variant := api.Types[union].VariantFor(tag.Text)
	for _, provider := range Providers() {
		if variant != nil && variant.Pos.File == diag.BuiltInPrefix+providerPath(provider) {
			return provider
		}
	}
	return ""
}
