package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/respgen/respgen/gen"
)

// Ask takes a turn as [Session.Send] does, and has the model answer with a T. The
// schema is inferred as [Func] describes; a T that is not a struct travels in an
// object's "value". An answer that does not follow the schema is not committed,
// and the cause of the error is [ErrSchema].
func Ask[T any](ctx context.Context, s *Session, input gen.Input, edits ...Edit) (T, *Reply, error) {
	if root, err := jsonschema.For[T](&inference); err != nil || root.Properties != nil {
		return ask[T](ctx, s, input, edits)
	}
	boxed, reply, err := ask[struct {
		Value T `json:"value"`
	}](ctx, s, input, edits)
	return boxed.Value, reply, err
}

func ask[T any](ctx context.Context, s *Session, input gen.Input, edits []Edit) (T, *Reply, error) {
	data, strict, err := inferSchema[T]()
	var schema *jsonschema.Resolved
	if err == nil {
		schema, err = compileSchema(data)
	}
	t := s.newTurn(input, append(edits[:len(edits):len(edits)], func(req *gen.Request) {
		var text gen.TextOptions
		if req.Text != nil {
			text = *req.Text
		}
		text.Format = &gen.JSONSchemaFormat{Name: "answer", Schema: data, Strict: &strict}
		req.Text = &text
	}))
	t.invalid = cmp.Or(err, t.invalid)

	var value T
	t.check = func(text string) error {
		var decoded T
		err := validate(schema, []byte(text))
		if err == nil {
			err = json.Unmarshal([]byte(text), &decoded)
		}
		if err != nil {
			return fmt.Errorf("%w: %w", ErrSchema, err)
		}
		value = decoded
		return nil
	}
	reply, err := t.run(ctx)
	return value, reply, err
}

// inference corrects the schemas of types whose JSON is not that of their kind.
var inference = jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[json.RawMessage](): {},
	reflect.TypeFor[json.Number]():     {Type: "number"},
}}

// inferSchema returns the schema of T, and whether strict mode can express it.
func inferSchema[T any]() (json.RawMessage, bool, error) {
	schema, err := jsonschema.For[T](&inference)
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

func compileSchema(data json.RawMessage) (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(data, &schema); err != nil {
		return nil, fmt.Errorf("the schema: %w", err)
	}
	if !strings.HasSuffix(schema.Schema, "//json-schema.org/draft-07/schema#") {
		schema.Schema = "" // read as 2020-12, the only other draft that the validator knows
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("the schema: %w", err)
	}
	return resolved, nil
}

func validate(schema *jsonschema.Resolved, data []byte) error {
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	return schema.Validate(value)
}
