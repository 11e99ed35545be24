// Package model describes the Go package to generate: its types, operations
// and constraints. Nullability, allOf, unions, merges and names are all settled
// before a model exists, and nothing changes one once it is built.
package model

import "github.com/respgen/respgen/generator/diag"

// API is everything that is generated from one document.
type API struct {
	Title   string
	Release string // the document's info.version
	Server  string // the default server's URL, or ""
	// Types holds every named type, sorted by name.
	Types []*Type
	// Aliases is sorted by name.
	Aliases []*Alias
	// Operations is sorted by name.
	Operations []*Operation
	// Client is what the operations share.
	Client Client
	// Rules holds the constraints of the document's schemas, by the name that a
	// Rule's Ref or a Type's Rules gives.
	Rules map[string]*Rule

	// HasCalls is set if the document has a union whose variants may be calls.
	HasCalls bool
	// Calls is sorted by the name of each one's type.
	Calls   []*Call
	Streams []*Stream
}

// Kind says what sort of Go type a Type is.
type Kind int

// The kinds of Type.
const (
	Raw Kind = iota // JSON kept as bytes
	String
	Int
	Int64
	Uint64
	Float
	Bool
	List
	Map
	Struct
	Union
	Unknown // the variant of a union that holds what no other variant claims
)

// Type is a Go type. An enum is a named String with Values.
type Type struct {
	Kind Kind
	// Name is empty for a predeclared type or a type literal.
	Name string
	// Stem ends the names of a Union's unexported functions. It is Name, unless
	// that would give a name of the runtime's.
	Stem string
	// Doc is the schema's description, as written.
	Doc        string
	Deprecated bool
	Pos        diag.Pos
	// Schemas holds the JSON pointers to the schemas that a Struct, a Union or an
	// enum stands for. The first is the one that it is named after.
	Schemas []string
	// Subject is the group of related types that shares a file.
	Subject string

	Values []Value  // String
	Elem   *Type    // List, Map
	Sparse bool     // List, Map: elements may be null
	Fields []*Field // Struct
	Rules  []string // Struct: the schemas it stands for; a valid value satisfies one
	Rule   *Rule    // a list, map or scalar that is named for being a body

	// Tag is the member that tells a Union's objects apart, or "".
	Tag string
	// Variants holds a Union's structs, then its other forms, then its Unknown.
	Variants []*Variant
	// Shared holds the members that every variant of a Union gives access to,
	// the tag first.
	Shared []*Accessor
}

// Alias is the name of a component that needs no Go type of its own.
type Alias struct {
	Name, Doc  string
	Deprecated bool
	Pos        diag.Pos
	Type       *Type
}

// Value is a constant of an enum.
type Value struct {
	Name, Wire, Doc string
	Deprecated      bool
	Pos             diag.Pos
}

// Field is a member of a struct, or a parameter of an operation.
type Field struct {
	Name       string // in Go
	Wire       string // in JSON, or in the URL
	Doc        string
	Deprecated bool
	Pos        diag.Pos
	Type       *Type
	// Alias is the name by which the schema refers to Type, or "".
	Alias   string
	Pointer bool
	// ReadOnly marks a member that a server sends, and does not take back.
	ReadOnly bool
	// Unset is the JSON that stands for the field when a caller leaves it
	// unset. It is empty for an optional field, which is left out.
	Unset string
	// Consts lists the values that a tag or a constant member takes. Unset holds
	// the first.
	Consts []string
	// Hidden marks a tag with a single value: the Go type implies it, so the
	// struct has no such field.
	Hidden bool
	// Fallbacks are further fields for the same member. Each is optional, and takes the
	// values that are misfits for those before it. They are not among the struct's Fields.
	Fallbacks []*Field

	// Rule holds the constraints of a parameter.
	Rule *Rule
	// Separator joins the elements of a list in the query. If it is empty, the
	// parameter is repeated for each.
	Separator string
	// Spread says how a parameter with members becomes several in the query.
	Spread Spread
}

// Spread is a way to write the members of a value in a query.
type Spread int

// The ways of spreading a parameter called filter.
const (
	NotSpread    Spread = iota
	SpreadPlain         // size=2
	SpreadNested        // filter[size]=2
)

// Required reports whether a value built in Go always writes the field.
func (f *Field) Required() bool { return f.Unset != "" }

// Variant is one form of a union.
type Variant struct {
	Type *Type
	// Tags lists the values of the union's tag that select the variant.
	Tags []string
	// Untagged is set when an object without a tag may be this variant.
	Untagged bool
	// Default is set when an object with a tag that no variant lists is this variant.
	Default bool
}

// Accessor is a method of a union that returns a member of any variant.
type Accessor struct {
	Name string // of the method
	Wire string
	Type *Type // a scalar
}

// Field returns the field of a struct with the given wire name, or nil.
func (t *Type) Field(wire string) *Field {
	for _, f := range t.Fields {
		if f.Wire == wire {
			return f
		}
	}
	return nil
}

// ElemPointer reports whether the elements of a list or map are pointers.
func (t *Type) ElemPointer() bool {
	return t.Sparse && t.Elem.Kind != Union && t.Elem.Kind != Raw
}
