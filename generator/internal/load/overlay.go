package load

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

const (
	// optionalKey marks an action that may match nothing.
	optionalKey = "x-respgen-optional"
	// replaceKey marks an update whose members take the place of the target's.
	replaceKey = "x-respgen-replace"
	// composeKey marks an update whose members become further shapes of the target's.
	composeKey = "x-respgen-compose"
	// ExtendsKey names the provider whose overlay applies before a built-in one.
	ExtendsKey = "x-respgen-extends"
)

var (
	overlayVersion = regexp.MustCompile(`^1\.[01](\.\d+)?$`)
	overlayKeys    = []string{"overlay", "info", "extends", "actions"}
	actionKeys     = []string{"target", "description", "update", "copy", "remove", optionalKey, replaceKey, composeKey}
)

// action is one well-formed entry of an overlay's actions.
type action struct {
	file     *file
	target   *path
	copy     *path      // or nil
	update   *yaml.Node // or nil
	remove   bool
	optional bool
	replace  bool
	compose  bool
}

// actions returns the well-formed actions of an overlay, and reports the rest.
func (d *Document) actions(overlay *yaml.Node, problems *diag.List) []action {
	if overlay == nil {
		return nil
	}
	switch version := Get(overlay, "overlay"); {
	case version == nil && Get(overlay, "openapi") != nil:
		problems.Errorf(d.Pos(overlay), "this is an OpenAPI document, not an overlay; pass it with -spec")
		return nil
	case version == nil:
		problems.Errorf(d.Pos(overlay), `this is not an overlay; start it with "overlay: 1.0.0"`)
		return nil
	case !overlayVersion.MatchString(version.Value):
		problems.Errorf(d.Pos(version), "overlay version %q is not supported; use 1.0.0 or 1.1.0", version.Value)
		return nil
	}
	keys := overlayKeys
	if d.fileOf(overlay).builtIn() {
		keys = append(slices.Clip(keys), ExtendsKey)
	}
	known := d.knownKeys(overlay, "an overlay", keys, problems)
	list := Get(overlay, "actions")
	switch {
	case list == nil && known:
		problems.Errorf(d.Pos(overlay), `the overlay has no "actions"; add a list of them`)
		return nil
	case list == nil:
		return nil
	case list.Kind != yaml.SequenceNode:
		problems.Errorf(d.Pos(list), `"actions" is %s; write a list, with "- " before each target`, describe(list))
		return nil
	}
	var actions []action
	for _, n := range list.Content {
		before := len(*problems)
		if a := d.action(n, problems); len(*problems) == before {
			actions = append(actions, a)
		}
	}
	return actions
}

func (d *Document) action(n *yaml.Node, problems *diag.List) action {
	if n.Kind != yaml.MappingNode {
		problems.Errorf(d.Pos(n), `this action is %s; write an object with a "target"`, describe(n))
		return action{}
	}
	known := d.knownKeys(n, "an action", actionKeys, problems)
	a := action{
		file:     d.fileOf(n),
		target:   d.path(Get(n, "target"), problems),
		copy:     d.path(Get(n, "copy"), problems),
		update:   Get(n, "update"),
		remove:   d.flag(n, "remove", problems),
		optional: d.flag(n, optionalKey, problems),
		replace:  d.flag(n, replaceKey, problems),
		compose:  d.flag(n, composeKey, problems),
	}
	switch {
	case !known: // a misspelt key explains whatever is missing
	case Get(n, "target") == nil:
		problems.Errorf(d.Pos(n), `this action has no "target"; add a JSONPath such as $.components.schemas`)
	case a.update == nil && Get(n, "copy") == nil && Get(n, "remove") == nil:
		problems.Errorf(d.Pos(n), `this action does nothing; add "update", "copy" or "remove"`)
	case a.update != nil && a.copy != nil && !a.remove:
		problems.Errorf(d.Pos(n), `this action has both "update" and "copy", which cancel each other; split it in two`)
	case a.replace && a.compose:
		problems.Errorf(d.Pos(n), "this action has both %s and %s, which cancel each other; remove one", replaceKey, composeKey)
	}
	return a
}

// knownKeys reports the keys of n that are neither known nor extensions of
// another tool's.
func (d *Document) knownKeys(n *yaml.Node, what string, known []string, problems *diag.List) bool {
	ok := true
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0].Value
		if slices.Contains(known, key) || strings.HasPrefix(key, "x-") && !strings.HasPrefix(key, "x-respgen") {
			continue
		}
		ok = false
		problems.Errorf(d.Pos(pair[0]),
			"%s has no field %q; %s", what, key, diag.Suggest(key, known, "remove it or check its indentation"))
	}
	return ok
}

func (d *Document) flag(n *yaml.Node, key string, problems *diag.List) bool {
	value := Get(n, key)
	if value == nil {
		return false
	}
	if value.ShortTag() != "!!bool" {
		problems.Errorf(d.Pos(value), "%q is not a boolean; write true or false", key)
		return false
	}
	return strings.EqualFold(value.Value, "true")
}
