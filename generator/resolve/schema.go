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
	"github.com/respgen/respgen/generator/load"
	"github.com/respgen/respgen/generator/model"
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

const schemasPointer = "#/components/schemas/"

// A schema holds the keywords of one schema object.
type schema struct {
	id   int
	node *yaml.Node
	pos  diag.Pos
	place

	kinds    kind // from "type"; zero if it is not stated
	nullable bool // in the manner of OpenAPI 3.0
	opaque   bool // has a keyword that no Go type can express

	ref    *schema
	allOf  []*schema
	anyOf  [][]*schema // oneOf and anyOf, which Go does not tell apart
	tag    string      // the discriminator's propertyName
	mapped []mapping

	enum       []literal // nil if any value will do
	pattern    string
	limits     []model.Limit
	properties []property
	required   []string
	items      *schema
	values     *schema // additionalProperties

	goName, typeName string
	twin             *schema
	isTwin           bool // of another schema
	extensible       bool
	requires         []string // of each extension

	choice     *choice
	flattening bool
	group      *group
}

// A place says where a schema stands, which is what names it.
type place struct {
	name   string // of a component, or made up for the schema of an operation
	parent *schema
	step   step
	key    string // the property's name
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

// A literal is a value of an enum.
type literal struct {
	kind        kind
	text        string
	doc, goName string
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

// parse returns the schema at node, having parsed all that it reaches.
func (r *resolver) parse(node *yaml.Node) *schema {
	if s := r.byNode[node]; s != nil {
		return s
	}
	s := r.newSchema(node)
	s.name = r.components[node]
	r.byNode[node] = s
	if node.Kind != yaml.MappingNode && node.ShortTag() != "!!bool" {
		r.diags.Errorf(s.pos, "this is not a schema; write a mapping, such as {type: string}")
	}
	for key, value := range members(node) {
		r.readKeyword(s, key, value)
	}
	if s.extensible { // its variants, however the document spells them
		options := slices.Concat(s.anyOf...)
		if s.ref != nil {
			options = slices.Insert(options, 0, s.ref)
		}
		s.ref, s.anyOf = nil, [][]*schema{options}
	}
	return s
}

// child parses a schema within s.
func (r *resolver) child(s *schema, node *yaml.Node, step step, key string) *schema {
	c := r.parse(node)
	c.place = place{parent: s, step: step, key: key}
	return c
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
	case "$recursiveRef":
		s.ref = r.enclosing(s)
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
	case "not", "if", "uniqueItems", "contains", "dependentRequired", "dependentSchemas", "patternProperties":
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
		}
		s.kinds |= k
	}
}

func (r *resolver) readLimit(s *schema, keyword string, value *yaml.Node) {
	if limitKinds[keyword] == 0 || value.ShortTag() == "!!bool" { // a boolean is read with its bound, below
		return
	}
	n, err := strconv.ParseFloat(value.Value, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		r.diags.Errorf(r.doc.Pos(value), "%s is %q; make it a number", keyword, value.Value)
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
	case keyRequired, keyVerbatim:
	default:
		if strings.HasPrefix(key.Value, "x-respgen-") {
			known := []string{keyExtensible, keyMerge, keyRequired, keyVerbatim}
			r.diags.Errorf(r.doc.Pos(key), "unknown keyword %q; a schema takes %s", key.Value, strings.Join(known, ", "))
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
	s.tag = text(value, "propertyName")
	if load.Get(s.node, "oneOf") == nil && load.Get(s.node, "anyOf") == nil && load.Get(s.node, "$ref") == nil {
		return // a base that others extend, and a plain struct
	}
	for tag, ref := range members(load.Get(value, "mapping")) {
		if target := r.named(ref); target != nil {
			s.mapped = append(s.mapped, mapping{tag.Value, target})
		}
	}
}

// named returns the schema that n gives by name or by reference, or nil.
func (r *resolver) named(n *yaml.Node) *schema {
	if strings.Contains(n.Value, "#") {
		return r.reference(n)
	}
	target, err := r.doc.Resolve(schemasPointer + n.Value)
	if err != nil {
		r.diags.Errorf(r.doc.Pos(n), "%v", err)
		return nil
	}
	return r.parse(target)
}

// reference returns the schema that the value of a $ref names, or nil.
func (r *resolver) reference(ref *yaml.Node) *schema {
	node := r.target(ref)
	if node == nil {
		return nil
	}
	if rest, ok := strings.CutPrefix(ref.Value, schemasPointer); ok && r.components[node] == "" {
		component, _, _ := strings.Cut(rest, "/")
		if outer, err := r.doc.Resolve(schemasPointer + component); err == nil {
			r.parse(outer) // gives the inner schema its place
		}
	}
	s := r.parse(node)
	if s.name == "" && s.parent == nil {
		s.name = ref.Value[strings.LastIndex(ref.Value, "/")+1:]
	}
	return s
}

// enclosing returns the component that holds s, which is what "#" means in practice.
func (r *resolver) enclosing(s *schema) *schema {
	for node := range r.components {
		if contains(node, s.node) {
			return r.parse(node)
		}
	}
	return nil
}

func contains(outer, inner *yaml.Node) bool {
	return outer == inner || slices.ContainsFunc(outer.Content, func(n *yaml.Node) bool { return contains(n, inner) })
}

// literals reads the values of an enum, each once.
func (r *resolver) literals(s *schema, nodes []*yaml.Node) []literal {
	names := r.elements(load.Get(s.node, "x-enum-varnames"), "x-enum-varnames")
	docs := load.Get(s.node, "x-enumDescriptions")
	onlyStrings := text(s.node, "type") == "string" // so YAML's 1 or true is meant as text
	literals := []literal{}
	seen := map[literal]bool{}
	for i, n := range nodes {
		l := literal{kind: kindString, text: n.Value}
		switch tag := n.ShortTag(); {
		case n.Kind != yaml.ScalarNode:
			r.diags.Warnf(r.doc.Pos(n), "Validate will not check an enum that holds a list or an object; use scalars if it should")
			return nil
		case tag == "!!null":
			l.kind = kindNull
		case onlyStrings:
		case tag == "!!bool":
			l = literal{kind: kindBoolean, text: strings.ToLower(n.Value)}
		case tag == "!!int" || tag == "!!float":
			f, _ := strconv.ParseFloat(n.Value, 64)
			l = literal{kind: kindInteger, text: strconv.FormatFloat(f, 'g', -1, 64)}
			if f != math.Trunc(f) {
				l.kind = kindNumber
			}
		}
		if seen[l] {
			continue
		}
		seen[l] = true
		if l.doc = text(docs, l.text); i < len(names) {
			l.goName = r.exportedName(names[i])
		}
		literals = append(literals, l)
	}
	return literals
}
