package resolve

import (
	"go/token"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// The keywords that overlays steer the generator with.
const (
	keyName          = "x-go-name"
	keyTypeName      = "x-go-type-name"
	keyConstantNames = "x-enum-varnames"
	keyConstantDocs  = "x-enumDescriptions"
	keyExtensible    = "x-respgen-extensible"
	keyMerge         = "x-respgen-merge"
	keyRequired      = "x-respgen-required"
	keyVerbatim      = "x-respgen-verbatim"
)

// limitKinds holds the JSON types that each numeric constraint is about.
var limitKinds = map[string]kind{
	"minLength": kindString, "maxLength": kindString,
	"minItems": kindArray, "maxItems": kindArray,
	"minProperties": kindObject, "maxProperties": kindObject,
	"minimum": kindNumeric, "maximum": kindNumeric, "multipleOf": kindNumeric,
	"exclusiveMinimum": kindNumeric, "exclusiveMaximum": kindNumeric,
}

// readKeyword records one member of the schema object of s.
func (r *resolver) readKeyword(s *schema, key, value *yaml.Node) {
	switch keyword := key.Value; keyword {
	case "type":
		r.readType(s, value)
	case "format":
		s.format = value.Value
	case "nullable":
		s.nullable = isTrue(value)
	case "$ref":
		s.ref = r.reference(value)
		s.broken = s.broken || s.ref == nil
	case "$recursiveRef":
		s.ref = s.root() // which is what "#" means in practice
	case "allOf":
		s.allOf = r.children(s, key, value, toPart)
	case "oneOf", "anyOf":
		s.anyOf = append(s.anyOf, r.children(s, key, value, toOption))
	case "discriminator":
		r.readDiscriminator(s, value)
	case "const":
		s.enum = r.literals(s, []*yaml.Node{value})
	case "enum":
		if load.Get(s.node, "const") == nil {
			s.enum = r.literals(s, r.elements(value, keyword))
		}
	case "properties":
		r.readProperties(s, value)
	case "required":
		r.readRequired(s, value)
	case "items":
		r.readItems(s, key, value)
	case "additionalProperties":
		if value.Kind == yaml.MappingNode {
			s.values = r.child(s, value, toValues, "")
		}
	case "pattern":
		r.readPattern(s, value)
	case "prefixItems", "$dynamicRef":
		r.leaveRaw(s, key, keyword)
	case "not", "if", "uniqueItems", "contains", "dependentRequired", "dependentSchemas", "dependencies",
		"patternProperties", "propertyNames", "unevaluatedProperties", "unevaluatedItems":
		if !allowsEverything(keyword, value) {
			r.diags.Warnf(r.doc.Pos(key),
				"%s has no effect on the Go type or on Validate; what it describes is kept, but not checked", keyword)
		}
	default:
		if limitKinds[keyword] != 0 {
			r.readLimit(s, keyword, value)
		} else {
			r.readExtension(s, key, value)
		}
	}
}

// allowsEverything reports whether every value satisfies a keyword that Validate does not know.
func allowsEverything(keyword string, value *yaml.Node) bool {
	switch keyword {
	case "unevaluatedProperties", "unevaluatedItems":
		return isTrue(value)
	case "uniqueItems":
		return !isTrue(value)
	case "propertyNames":
		return len(value.Content) == 2 && text(value, "type") == "string"
	}
	return false
}

// leaveRaw gives s no Go type because of what, which is written at key.
func (r *resolver) leaveRaw(s *schema, key *yaml.Node, what string) {
	s.opaque = true
	r.diags.Warnf(r.doc.Pos(key), "%s has no Go type, so the value stays raw JSON; replace it in an overlay for a typed one",
		what)
}

func (r *resolver) readType(s *schema, value *yaml.Node) {
	names := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		names = value.Content
	}
	for _, name := range names {
		k, ok := kindsByName[name.Value]
		if isNull(name) { // YAML's null, where the string was meant
			k, ok = kindNull, true
		}
		if !ok {
			known := slices.Sorted(maps.Keys(kindsByName))
			r.diags.Errorf(r.doc.Pos(name), "unknown type %q; use one of %s", name.Value, strings.Join(known, ", "))
			s.broken = true
		}
		s.kinds |= k
	}
}

func (r *resolver) readProperties(s *schema, value *yaml.Node) {
	if value.Kind != yaml.MappingNode && !isNull(value) {
		r.diags.Errorf(r.doc.Pos(value), "properties is not a mapping; write it as {name: {type: string}}")
		s.broken = true
	}
	for name, node := range members(value) {
		s.properties = append(s.properties, property{name.Value, r.child(s, node, toProperty, name.Value)})
	}
}

func (r *resolver) readRequired(s *schema, value *yaml.Node) {
	// Published documents still have this spelling of an early JSON Schema, and their users cannot mend it.
	if isBool(value) && !r.fromOverlay(value) {
		if isTrue(value) {
			r.diags.Warnf(r.doc.Pos(value),
				`"required: true" has no effect; list the property under the "required" of its object`)
		}
		return
	}
	s.required = r.words(value, "required")
}

func (r *resolver) readItems(s *schema, key, value *yaml.Node) {
	switch {
	case value.Kind == yaml.SequenceNode: // the older spelling of prefixItems
		r.leaveRaw(s, key, "a list under items")
	case isBool(value) && load.Get(s.node, "prefixItems") != nil: // which has a warning of its own
	default:
		s.items = r.child(s, value, toItems, "")
	}
}

func (r *resolver) readPattern(s *schema, value *yaml.Node) {
	pattern := patternEscape.ReplaceAllStringFunc(value.Value, goEscape)
	if _, err := regexp.Compile(pattern); err != nil {
		r.diags.Warnf(r.doc.Pos(value), "Validate will not check this pattern (%v); rewrite it in Go's syntax if it should", err)
		return
	}
	s.pattern = pattern
}

// patternEscape matches a backslash in a pattern, with what it escapes.
var patternEscape = regexp.MustCompile(`\\(u[0-9A-Fa-f]{4}|.)`)

// goEscape respells JavaScript's \u0041 as Go's \x{0041}. Half of a surrogate pair has no such spelling.
func goEscape(escape string) string {
	digits, isUnicode := strings.CutPrefix(escape, `\u`)
	code, err := strconv.ParseUint(digits, 16, 16)
	if !isUnicode || err != nil || utf16.IsSurrogate(rune(code)) {
		return escape
	}
	return `\x{` + digits + `}`
}

func (r *resolver) readLimit(s *schema, keyword string, value *yaml.Node) {
	// In OpenAPI 3.0, exclusiveMinimum is a boolean that changes the meaning of minimum.
	if isBool(value) && strings.HasPrefix(keyword, "exclusive") {
		return
	}
	n, err := strconv.ParseFloat(value.Value, 64)
	var want string
	switch {
	case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		want = "a number"
	case keyword == "multipleOf" && n <= 0:
		want = "more than 0"
	case limitKinds[keyword] != kindNumeric && (n < 0 || n != math.Trunc(n)):
		want = "a whole number, 0 or more"
	}
	if want != "" {
		r.diags.Errorf(r.doc.Pos(value), "%s is %q; make it %s", keyword, value.Value, want)
		return
	}
	if exclusive := "exclusive" + camel(keyword); isTrue(load.Get(s.node, exclusive)) {
		keyword = exclusive
	}
	s.limits = append(s.limits, model.Limit{Keyword: keyword, Value: n})
}

// readExtension reads a keyword that is neither JSON Schema's nor OpenAPI's.
func (r *resolver) readExtension(s *schema, key, value *yaml.Node) {
	switch key.Value {
	case keyName:
		s.goName = r.exportedName(value)
	case keyTypeName:
		s.typeName = r.exportedName(value)
	case keyMerge:
		if s.twin = r.named(value); s.twin != nil {
			s.twin.isTwin = true
		}
	case keyExtensible:
		s.extensible = value.Kind == yaml.MappingNode || isTrue(value)
		s.requires = r.words(load.Get(value, "requires"), "requires")
	case keyRequired, keyVerbatim, load.ComposedKey:
		if !isBool(value) {
			r.diags.Errorf(r.doc.Pos(value), "%s is not a boolean; write true or false, without quotes", key.Value)
		}
	case keyTools, keyCall, keyStreams, KeyInsteadOf: // which are read once all types exist
	default:
		if strings.HasPrefix(key.Value, "x-respgen-") {
			known := []string{keyExtensible, keyMerge, keyRequired, keyVerbatim, keyCall, keyStreams, KeyInsteadOf}
			advice := diag.Suggest(key.Value, known, "a schema takes "+strings.Join(known, ", "))
			r.diags.Errorf(r.doc.Pos(key), "unknown keyword %q; %s", key.Value, advice)
		}
	}
}

// exportedName returns the Go name that n gives, made into an exported one if need be.
func (r *resolver) exportedName(n *yaml.Node) string {
	if token.IsIdentifier(n.Value) && token.IsExported(n.Value) {
		return n.Value
	}
	if n.Value == "" {
		r.diags.Warnf(r.doc.Pos(n), "this is not a Go name, and has no effect; write one word, such as Shortfall")
		return ""
	}
	name := goName(n.Value)
	r.diags.Warnf(r.doc.Pos(n), "%q is not an exported Go name, so %s is used; write that, or another", n.Value, name)
	return name
}

func (r *resolver) readDiscriminator(s *schema, value *yaml.Node) {
	if s.tag = text(value, "propertyName"); s.tag == "" {
		r.diags.Errorf(r.doc.Pos(value), "the discriminator names no property; write it as {propertyName: type}")
		return
	}
	if load.Get(s.node, "oneOf") == nil && load.Get(s.node, "anyOf") == nil && load.Get(s.node, "$ref") == nil {
		return // a base that others extend, and a plain struct
	}
	for tag, ref := range members(load.Get(value, "mapping")) {
		if target := r.named(ref); target != nil {
			s.mapped = append(s.mapped, mapping{tag.Value, target})
		}
	}
	if ref := load.Get(value, "defaultMapping"); ref != nil {
		s.fallback = r.named(ref)
	}
}
