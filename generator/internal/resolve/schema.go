package resolve

import (
	"go/token"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// The keywords that overlays steer the generator with.
const (
	keyName       = "x-go-name"
	keyTypeName   = "x-go-type-name"
	keyExtensible = "x-respgen-extensible"
	keyMerge      = "x-respgen-merge"
	keyRequired   = "x-respgen-required"
	keyVerbatim   = "x-respgen-verbatim"
)

// A schema holds the keywords of one schema object.
type schema struct {
	id   int
	node *yaml.Node
	pos  diag.Pos
	place

	kinds    kind // from "type"; zero if it is not stated
	nullable bool // in the manner of OpenAPI 3.0
	broken   bool // has an error, so that what follows from it need not be reported
	opaque   bool // has no Go type, and a warning that says so

	ref    *schema
	allOf  []*schema
	anyOf  [][]*schema // oneOf and anyOf, which Go does not tell apart
	tag    string      // the discriminator's propertyName
	mapped []mapping
	shapes []*schema // its alternatives, if it is composed of several overlays' definitions
	base   *schema   // the nearest that it extends and that has a discriminator

	enum       []literal // nil if any value will do
	pattern    string
	limits     []model.Limit
	properties []property
	required   []string
	items      *schema
	values     *schema // additionalProperties

	goName, typeName string
	namedAt          *schema // the reference that typeName came from, if any
	twin             *schema
	isTwin           bool // of another schema
	extensible       bool
	requires         []string // of each extension

	choice     *choice
	flattening bool
	listed     map[*schema]bool // what its alternatives refer to
	group      *group
	host       *group // the union that a twin has put this struct in
}

// A place says where a schema stands, which is what names it.
type place struct {
	name   string // of a component, or made up for the schema of an operation
	parent *schema
	step   step
	key    string // the property's name
	owner  *leaf  // for a schema made of the parts that an allOf has for one member
}

// A step is the way from a schema to one within it.
type step int

const (
	toPart step = iota
	toOption
	toProperty
	toItems
	toValues
)

type property struct {
	name   string
	schema *schema
}

type mapping struct {
	tag    string
	schema *schema
}

var limitKinds = map[string]kind{
	"minLength": kindString, "maxLength": kindString,
	"minItems": kindArray, "maxItems": kindArray,
	"minProperties": kindObject, "maxProperties": kindObject,
	"minimum": kindNumeric, "maximum": kindNumeric, "multipleOf": kindNumeric,
	"exclusiveMinimum": kindNumeric, "exclusiveMaximum": kindNumeric,
}

func (r *resolver) newSchema(node *yaml.Node) *schema {
	s := &schema{id: len(r.schemas), node: node, pos: r.doc.Pos(node)}
	r.schemas = append(r.schemas, s)
	return s
}

// parse returns the schema of a component, having parsed all that it reaches.
func (r *resolver) parse(node *yaml.Node) *schema {
	return r.parseAt(node, place{name: r.components[node]})
}

// parseAt is parse for any schema. It also moves one that a reference reached first.
func (r *resolver) parseAt(node *yaml.Node, at place) *schema {
	if s := r.byNode[node]; s != nil {
		s.place = at
		return s
	}
	s := r.newSchema(node)
	s.place, r.byNode[node] = at, s
	if node.Kind != yaml.MappingNode && node.ShortTag() != "!!bool" {
		r.diags.Errorf(s.pos, "this is not a schema; write a mapping, such as {type: string}")
		s.broken = true
	}
	for key, value := range members(node) {
		r.readKeyword(s, key, value)
	}
	r.joinAlternatives(s)
	r.joinValues(s)
	s.readShapes()
	s.foldConstants()
	return s
}

// child parses a schema within s.
func (r *resolver) child(s *schema, node *yaml.Node, step step, key string) *schema {
	return r.parseAt(node, place{parent: s, step: step, key: key})
}

func (r *resolver) children(s *schema, key, list *yaml.Node, step step) []*schema {
	var children []*schema
	for i, node := range r.elements(list, key.Value) {
		children = append(children, r.child(s, node, step, strconv.Itoa(i+1)))
	}
	return children
}

func (r *resolver) readKeyword(s *schema, key, value *yaml.Node) {
	switch keyword := key.Value; keyword {
	case "type":
		r.readType(s, value)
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
		if value.Kind != yaml.MappingNode && !isNull(value) {
			r.diags.Errorf(r.doc.Pos(value), "properties is not a mapping; write it as {name: {type: string}}")
			s.broken = true
		}
		for name, node := range members(value) {
			s.properties = append(s.properties, property{name.Value, r.child(s, node, toProperty, name.Value)})
		}
	case "required":
		s.required = r.words(value, keyword)
	case "items":
		s.items = r.child(s, value, toItems, "")
	case "additionalProperties":
		if value.Kind == yaml.MappingNode {
			s.values = r.child(s, value, toValues, "")
		}
	case "pattern":
		if _, err := regexp.Compile(value.Value); err != nil {
			r.diags.Warnf(r.doc.Pos(value), "Validate will not check this pattern (%v); rewrite it in Go's syntax if it should", err)
		} else {
			s.pattern = value.Value
		}
	case "prefixItems", "$dynamicRef":
		s.opaque = true
		r.diags.Warnf(r.doc.Pos(key), "%s has no Go type, so the value stays raw JSON; replace it in an overlay for a typed one", keyword)
	case "not", "if", "uniqueItems", "contains", "dependentRequired", "dependentSchemas", "dependencies",
		"patternProperties", "propertyNames", "unevaluatedProperties", "unevaluatedItems":
		if isTrue(value) && strings.HasPrefix(keyword, "unevaluated") || keyword == "propertyNames" && len(value.Content) == 2 && text(value, "type") == "string" {
			break // which every value satisfies
		}
		r.diags.Warnf(r.doc.Pos(key), "%s has no effect on the Go type or on Validate; what it describes is kept, but not checked", keyword)
	default:
		r.readExtension(s, key, value)
		r.readLimit(s, keyword, value)
	}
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

func (r *resolver) readLimit(s *schema, keyword string, value *yaml.Node) {
	limited := limitKinds[keyword]
	if limited == 0 || value.ShortTag() == "!!bool" && strings.HasPrefix(keyword, "exclusive") { // read with its bound, below
		return
	}
	n, err := strconv.ParseFloat(value.Value, 64)
	var want string
	switch {
	case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		want = "a number"
	case keyword == "multipleOf" && n <= 0:
		want = "more than 0"
	case limited != kindNumeric && (n < 0 || n != math.Trunc(n)):
		want = "a whole number, 0 or more"
	}
	if want != "" {
		r.diags.Errorf(r.doc.Pos(value), "%s is %q; make it %s", keyword, value.Value, want)
		return
	}
	if exclusive := "exclusiveM" + keyword[1:]; isTrue(load.Get(s.node, exclusive)) {
		keyword = exclusive
	}
	s.limits = append(s.limits, model.Limit{Keyword: keyword, Value: n})
}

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
		if value.ShortTag() != "!!bool" {
			r.diags.Errorf(r.doc.Pos(value), "%s is not a boolean; write true or false, without quotes", key.Value)
		}
	case keyTools, keyCall, keyStreams: // which are read once all types exist
	default:
		if strings.HasPrefix(key.Value, "x-respgen-") {
			known := []string{keyExtensible, keyMerge, keyRequired, keyVerbatim, keyCall, keyStreams}
			r.diags.Errorf(r.doc.Pos(key), "unknown keyword %q; %s", key.Value, diag.Suggest(key.Value, known, "a schema takes "+strings.Join(known, ", ")))
		}
	}
}

// exportedName returns the Go name that a user gave, if it is one.
func (r *resolver) exportedName(n *yaml.Node) string {
	if !token.IsIdentifier(n.Value) || !token.IsExported(n.Value) {
		r.diags.Errorf(r.doc.Pos(n), "%q is not an exported Go name; use one such as %s", n.Value, goName(n.Value))
		return ""
	}
	return n.Value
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
}
