package resolve

import (
	"strconv"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/model"
)

// A schema holds the keywords of one schema object, and what later steps find out about it.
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
	shapes []*schema   // its alternatives, if it is composed of several overlays' definitions

	tag      string    // the discriminator's propertyName
	mapped   []mapping // its mapping
	fallback *schema   // its defaultMapping
	base     *schema   // the nearest schema that this one extends and that has a discriminator

	enum       []literal // nil if any value will do
	format     string
	pattern    string
	limits     []model.Limit
	properties []property
	required   []string
	items      *schema
	values     *schema // additionalProperties

	goName, typeName string  // from x-go-name and x-go-type-name
	namedAt          *schema // the reference that typeName came from, if any
	twin             *schema // what x-respgen-merge names
	isTwin           bool    // another schema names this one as its twin
	extensible       bool
	requires         []string // the members that each extension of this union needs

	choice     *choice          // what flatten made of it
	flattening bool             // while flatten is at it, so that a cycle shows
	listed     map[*schema]bool // what its alternatives refer to
	group      *group           // if it is a union
	host       *group           // the union that a twin has put this struct in
}

// A place says where a schema stands, which is what names it.
type place struct {
	name   string // of a component, or made up for the schema of an operation
	parent *schema
	step   step
	key    string // the property's name, or the number of a part or an alternative
	owner  *leaf  // for a schema made of the parts that an allOf has for one member
}

// A step is the way from a schema to one within it.
type step int

const (
	toPart   step = iota // of an allOf
	toOption             // of a oneOf or an anyOf
	toProperty
	toItems
	toValues // of additionalProperties
)

type property struct {
	name   string
	schema *schema
}

type mapping struct {
	tag    string
	schema *schema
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
	switch {
	case !isSchema(node):
		r.diags.Errorf(s.pos, "this is not a schema; write a mapping, such as {type: string}")
		s.broken = true
	case isBool(node) && !isTrue(node):
		r.diags.Warnf(s.pos, "false allows no value, but Validate will not check that; a value here stays raw JSON")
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

func isSchema(n *yaml.Node) bool { return n.Kind == yaml.MappingNode || isBool(n) }

// child parses a schema within s.
func (r *resolver) child(s *schema, node *yaml.Node, step step, key string) *schema {
	return r.parseAt(node, place{parent: s, step: step, key: key})
}

// children parses the schemas of the list that s has under key.
func (r *resolver) children(s *schema, key, list *yaml.Node, step step) []*schema {
	var children []*schema
	for i, node := range r.elements(list, key.Value) {
		children = append(children, r.child(s, node, step, strconv.Itoa(i+1)))
	}
	return children
}

// root returns the component that holds s, or the schema of an operation.
func (s *schema) root() *schema {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// depth returns how many schemas there are around s.
func (s *schema) depth() (n int) {
	for ; s.parent != nil; s = s.parent {
		n++
	}
	return n
}

// path returns what the document calls s, as in "Message.content[]".
func (s *schema) path() string {
	if s.parent == nil {
		return s.name
	}
	switch s.step {
	case toProperty:
		return s.parent.path() + "." + s.key
	case toItems:
		return s.parent.path() + "[]"
	case toValues:
		return s.parent.path() + ".*"
	}
	return s.parent.path()
}

// subject returns what a message calls s.
func (s *schema) subject() string {
	if s.step == toOption {
		return "an alternative of " + s.path()
	}
	return s.path()
}
