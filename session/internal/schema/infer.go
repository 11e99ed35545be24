package schema

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// inferrer builds the schema of one type.
type inferrer struct {
	open   map[reflect.Type]bool   // the types whose schemas are being built
	names  map[reflect.Type]string // the name in defs of each type that contains itself
	defs   map[string]*jsonschema.Schema
	strict bool
}

// infer returns the schema of t, and whether strict mode can express it.
func infer(t reflect.Type) (json.RawMessage, bool, error) {
	in := inferrer{
		open:   map[reflect.Type]bool{},
		names:  map[reflect.Type]string{},
		defs:   map[string]*jsonschema.Schema{},
		strict: true,
	}
	root, err := in.schemaOf(indirect(t))
	if err != nil {
		return nil, false, err
	}
	if len(in.defs) > 0 {
		// Providers want an object at the root, and llama.cpp cannot refer to the root.
		if name, ok := in.names[indirect(t)]; ok {
			root = new(*in.defs[name])
		}
		root.Defs = in.defs
	}
	data, err := json.Marshal(root)
	return data, in.strict, err
}

// schemaOf returns a schema that the caller may change.
func (in *inferrer) schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	if t.Kind() == reflect.Pointer {
		schema, err := in.schemaOf(indirect(t))
		if err != nil {
			return nil, err
		}
		return orNull(schema), nil
	}
	if in.open[t] && t.Name() != "" && in.names[t] == "" {
		in.name(t)
	}
	if in.names[t] == "" {
		in.open[t] = true
		schema, err := in.describe(t)
		delete(in.open, t)
		if err != nil || in.names[t] == "" {
			return schema, err
		}
		in.defs[in.names[t]] = schema
	}
	return &jsonschema.Schema{Ref: "#/$defs/" + in.names[t]}, nil
}

// name reserves an entry of defs for a type that contains itself.
func (in *inferrer) name(t reflect.Type) {
	name, _, _ := strings.Cut(t.Name(), "[")
	if _, taken := in.defs[name]; taken {
		name = fmt.Sprint(name, "_", len(in.defs))
	}
	in.names[t], in.defs[name] = name, nil
}

// orNull makes a schema accept null. That comes last, as chat templates show a model only the first type.
func orNull(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema.Ref != "" {
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schema, {Type: "null"}}}
	}
	if schema.Type != "" {
		schema.Type, schema.Types = "", []string{schema.Type, "null"}
	}
	return schema
}

func (in *inferrer) describe(t reflect.Type) (*jsonschema.Schema, error) {
	zero := reflect.Zero(t)
	switch kind := t.Kind(); {
	case isAny(t):
		in.strict, in.defs[anyName] = false, anyValue()
		return anyValue(), nil
	case t == reflect.TypeFor[time.Time]():
		return &jsonschema.Schema{Type: "string", Format: "date-time"}, nil
	case t == reflect.TypeFor[big.Int]():
		return &jsonschema.Schema{Type: "integer"}, nil
	case t == reflect.TypeFor[json.Number]():
		return &jsonschema.Schema{Type: "number"}, nil
	case isText(t):
		return &jsonschema.Schema{Type: "string"}, nil
	case kind == reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}, nil
	case zero.CanFloat():
		return &jsonschema.Schema{Type: "number"}, nil
	case zero.CanInt(), zero.CanUint():
		return integer(t, zero.CanInt()), nil
	case kind == reflect.Slice, kind == reflect.Array:
		items, err := in.schemaOf(t.Elem())
		schema := &jsonschema.Schema{Type: "array", Items: items}
		if kind == reflect.Array {
			schema.MinItems, schema.MaxItems = new(t.Len()), new(t.Len())
		}
		return schema, err
	case kind == reflect.Map && isText(t.Key()):
		in.strict = false
		values, err := in.schemaOf(t.Elem())
		return &jsonschema.Schema{Type: "object", AdditionalProperties: values}, err
	case kind == reflect.Struct:
		return in.object(t)
	}
	return nil, fmt.Errorf("the type %v has no schema", t)
}

func isAny(t reflect.Type) bool {
	return t == reflect.TypeFor[json.RawMessage]() || t.Kind() == reflect.Interface
}

// anyName is the entry of defs for any value. No Go type has that name.
const anyName = "any-value"

// anyValue spells out the schema true. Ollama refuses that, and any other schema with
// no type; llama.cpp takes {} to mean an object; and OpenAI wants an array's items.
func anyValue() *jsonschema.Schema {
	return &jsonschema.Schema{
		Types: []string{"string", "number", "boolean", "object", "array", "null"},
		Items: &jsonschema.Schema{Ref: "#/$defs/" + anyName},
	}
}

func isText(t reflect.Type) bool {
	return t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func integer(t reflect.Type, signed bool) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "integer"}
	count := math.Exp2(float64(t.Bits()))
	switch narrow := t.Bits() < 64; {
	case narrow && signed:
		schema.Minimum, schema.Maximum = new(-count/2), new(count/2-1)
	case narrow:
		schema.Minimum, schema.Maximum = new(0.0), new(count-1)
	case !signed:
		schema.Minimum = new(0.0)
	}
	return schema
}

func (in *inferrer) object(t reflect.Type) (*jsonschema.Schema, error) {
	schema := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}, // written as false
	}
	for _, field := range Fields(t) {
		property, err := in.property(field)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", field.Name, err)
		}
		schema.Properties[field.Member] = property
		schema.PropertyOrder = append(schema.PropertyOrder, field.Member)
		if slices.Contains(field.options, "omitempty") || slices.Contains(field.options, "omitzero") {
			in.strict = false
		} else {
			schema.Required = append(schema.Required, field.Member)
		}
	}
	return schema, nil
}

func (in *inferrer) property(field Field) (*jsonschema.Schema, error) {
	if slices.Contains(field.options, "string") {
		return nil, errors.New("the option string has no schema; drop it, or make the field a string")
	}
	schema, err := in.schemaOf(field.Type)
	if err != nil {
		return nil, err
	}
	if description := field.Tag.Get("jsonschema"); description != "" {
		if word, _, found := strings.Cut(description, "="); found && !strings.ContainsAny(word, " \t\n") {
			return nil, errors.New(`the jsonschema tag is a description; a constraint is a tag of its own, such as minimum:"1"`)
		}
		if schema.Ref != "" { // strict mode allows nothing beside a $ref
			schema = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schema}}
		}
		schema.Description = description
	}
	return schema, in.constrain(schema, field)
}
