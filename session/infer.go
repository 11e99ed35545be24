package session

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// inferSchema returns the schema of T, and whether strict mode can express it.
func inferSchema[T any]() (json.RawMessage, bool, error) {
	schema, err := schemaOf(reflect.TypeFor[T]())
	if err != nil {
		return nil, false, err
	}
	if len(schema.Types) == 2 && schema.Types[1] == "object" { // a pointer; null is no use here
		schema.Type, schema.Types = "object", nil
	}
	strict := fitStrict(schema)
	data, err := marshal(schema)
	return data, strict, err
}

// schemaOf returns the schema of what encoding/json reads into a t.
func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	known := corrections{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[json.Number]():     {Type: "number"},
		reflect.TypeFor[big.Int]():         {Type: "integer"},
	}
	if err := known.add(t); err != nil {
		return nil, err
	}
	return jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
}

// corrections holds the schemas of types whose JSON is not that of their kind, and
// nil for the other types that have been seen.
type corrections map[reflect.Type]*jsonschema.Schema

// add visits t and the types in it. It refuses a field that the inferred schema
// would get wrong, as that would stay zero or never be valid.
func (c corrections) add(t reflect.Type) error {
	if _, seen := c[t]; seen {
		return nil
	}
	c[t] = nil
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		c[t] = &jsonschema.Schema{Type: "string"}
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return c.add(t.Elem())
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if err := c.addField(field); err != nil {
				return fmt.Errorf("field %s: %w", field.Name, err)
			}
		}
	}
	return nil
}

func (c corrections) addField(field reflect.StructField) error {
	tag, target := field.Tag.Get("json"), field.Type
	name, options, _ := strings.Cut(tag, ",")
	if target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	switch {
	case field.Anonymous && (name != "" || target.Kind() != reflect.Struct):
		return errors.New("only a struct with no JSON name may be embedded; give the field a name")
	case tag == "-", !field.IsExported() && !field.Anonymous:
		return nil
	case slices.Contains(strings.Split(options, ","), "string"):
		return errors.New("the option string has no schema; drop it, or make the field a string")
	}
	return c.add(field.Type)
}

// fitStrict gives the empty structs in an inferred schema the list of properties
// that providers demand, and reports whether strict mode accepts the result.
func fitStrict(schema *jsonschema.Schema) bool {
	strict := (schema.Type != "" || len(schema.Types) > 0) && len(schema.Required) == len(schema.Properties)
	if values := schema.AdditionalProperties; values != nil && values.Not == nil { // a map
		fitStrict(values)
		strict = false
	} else if values != nil && schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, property := range schema.Properties {
		strict = fitStrict(property) && strict
	}
	return (schema.Items == nil || fitStrict(schema.Items)) && strict
}
