package overlay

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/audit"
)

// YAML returns the overlay. Its description says where it came from.
func (p *Plan) YAML(description string) ([]byte, error) {
	w := &writer{
		Plan: p, taken: p.takenNames(), components: newMapping(),
		objects: map[*Object]string{}, named: map[*Shape]string{},
	}
	info := newMapping().set("title", text("Extensions of "+p.slug)).set("version", text("1")).describe(description)
	document := newMapping().set("overlay", text("1.0.0")).set("info", info.Node).set("actions", list(w.actions()...))
	document.Content[1].Style = 0 // as the standard spells it
	return yaml.Dump(document.Node, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
}

func (w *writer) actions() (actions []*yaml.Node) {
	for _, a := range w.variants {
		w.addSlugs(a)
		refs := list()
		for _, o := range a.objects {
			refs.Content = append(refs.Content, w.objectRef(o, a.to).Node)
		}
		actions = append(actions, w.action(a.target).set("update", refs).Node)
	}
	for _, a := range w.members {
		at, update := a.target.child("properties"), w.properties(a.to, a.members)
		if at.node == nil {
			at, update = a.target, newMapping().set("properties", update.Node)
		}
		actions = append(actions, w.action(at).set("update", update.Node).Node)
	}
	for _, a := range w.values {
		update := newMapping().set("enum", texts(a.values))
		actions = append(actions, w.action(a.target).set("update", compact(update.Node)).Node)
	}
	if w.accepted != nil {
		actions = append(actions, w.acceptedAction())
	}

	for i := 0; i < len(w.pending); i++ { // which grows
		w.pending[i]()
	}
	if w.pending == nil && actions != nil {
		return actions
	}
	// An overlay needs an action, so this one is there even if it defines nothing.
	schemas := newMapping().set("target", text("$.components.schemas")).set("update", w.components.Node)
	return slices.Insert(actions, 0, schemas.Node)
}

// action starts one for a target. If a provider's overlay made that, the action may match
// nothing, so that the overlay also works without the provider.
func (w *writer) action(at target) mapping {
	action := newMapping().set("target", text(at.path))
	if w.Doc.IsVendors(at.node) {
		action.set("x-respgen-optional", yes())
	}
	return action
}

func (w *writer) acceptedAction() *yaml.Node {
	names := list()
	for _, name := range slices.Sorted(slices.Values(w.accepted)) {
		names.Content = append(names.Content, text(name))
	}
	return newMapping().
		set("target", text("$")).
		describe("Enums that take values which have no constant. These do not fail respgen audit.").
		set("update", newMapping().set(audit.AcceptedKey, names).Node).Node
}

// addSlugs gives each new variant whose tags are bare one with the slug, as the protocol asks.
func (w *writer) addSlugs(a *addition) {
	taken := map[string]bool{}
	for _, o := range a.objects {
		for _, tag := range o.Tags {
			taken[tag] = true
		}
	}
	for _, o := range a.objects {
		tag := w.slug + ":" + o.Tags[0]
		isFree := !taken[tag] && a.to.VariantFor(tag) == nil
		if isFree && slugTag.MatchString(tag) && !slices.ContainsFunc(o.Tags, slugTag.MatchString) {
			o.Tags = append(slices.Clip(o.Tags), tag)
		}
	}
}
