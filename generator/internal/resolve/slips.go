package resolve

import (
	"fmt"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
)

// keywords holds those of JSON Schema and OpenAPI, whether or not they have an effect.
var keywords = strings.Fields(`
	$anchor $comment $defs $dynamicAnchor $dynamicRef $id $recursiveAnchor $recursiveRef $ref $schema $vocabulary
	additionalItems additionalProperties allOf anyOf const contains contentEncoding contentMediaType contentSchema
	default definitions dependencies dependentRequired dependentSchemas deprecated description discriminator
	else enum example examples exclusiveMaximum exclusiveMinimum externalDocs format if items
	maxContains maximum maxItems maxLength maxProperties minContains minimum minItems minLength minProperties
	multipleOf not nullable oneOf pattern patternProperties prefixItems properties propertyNames readOnly required
	then title type unevaluatedItems unevaluatedProperties uniqueItems writeOnly xml`)

// namingKeywords holds those that respgen shares with other generators.
var namingKeywords = []string{keyName, keyTypeName, keyConstantNames, keyConstantDocs}

// checkSlips warns of what a user's overlay says to no effect. All of it is valid
// JSON Schema, which ignores what it does not know.
func (r *resolver) checkSlips() {
	used := map[*schema]bool{}
	for _, s := range r.schemas {
		used[s.ref], used[s.twin] = true, true
	}
	for _, s := range r.schemas {
		if s.broken || r.byNode[s.node] != s {
			continue
		}
		for key, value := range members(s.node) {
			if isUsers(r.doc.Pos(key)) {
				r.checkKeyword(s, key, value)
			}
		}
		isUnused := !used[s] && s.twin == nil
		if name := r.components[s.node]; name != "" && isUsers(s.pos) && isUnused && hasSlugTag(s.node) {
			r.diags.Warnf(s.pos, "%s is in no union, so nothing decodes to it; append its $ref to one, "+
				"such as $.components.schemas.Item.oneOf", name)
		}
	}
}

func (r *resolver) checkKeyword(s *schema, key, value *yaml.Node) {
	switch name := key.Value; {
	case name == "required":
		r.checkRequired(s, value)
	case slices.Contains(keywords, name), slices.Contains(namingKeywords, name):
	case strings.HasPrefix(name, "x-go-"), strings.HasPrefix(name, "x-enum"):
		r.diags.Warnf(r.doc.Pos(key), "%q has no effect; respgen reads %s", name, strings.Join(namingKeywords, ", "))
	case !strings.HasPrefix(name, "x-"):
		advice := "remove it, or start it with x-"
		if near := diag.Nearest(name, keywords); len(near) > len("not") { // too many words are near the shortest
			advice = fmt.Sprintf("did you mean %q?", near)
		} else if value.Kind == yaml.MappingNode {
			advice = `if it is a field, put it under "properties"`
		}
		r.diags.Warnf(r.doc.Pos(key), "%q is not a keyword of a schema, and has no effect; %s", name, advice)
	}
}

// maxCompared bounds the pairs of names that one schema's search for slips compares.
const maxCompared = 10_000

// checkRequired finds the required members that are a slip for an optional one.
// Any other may be declared by a schema that s is combined with.
func (r *resolver) checkRequired(s *schema, list *yaml.Node) {
	if len(s.required)*len(s.properties) > maxCompared || s.ref != nil || s.allOf != nil || s.parent != nil && s.step == toPart {
		return
	}
	var optional []string
	for _, p := range s.properties {
		if !slices.Contains(s.required, p.name) {
			optional = append(optional, p.name)
		}
	}
	for _, member := range list.Content {
		if slices.ContainsFunc(s.properties, func(p property) bool { return p.name == member.Value }) {
			continue
		}
		if near := diag.Nearest(member.Value, optional); near != "" {
			r.diags.Warnf(r.doc.Pos(member), "%q is required, but is not a property; did you mean %q?", member.Value, near)
		}
	}
}

func hasSlugTag(n *yaml.Node) bool {
	tag := load.Get(load.Get(n, "properties"), usualTag)
	isSlug := func(n *yaml.Node) bool { return n != nil && slugTag.MatchString(n.Value) }
	enum := load.Get(tag, "enum")
	return isSlug(load.Get(tag, "const")) || enum != nil && slices.ContainsFunc(enum.Content, isSlug)
}
