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
	if root, err := schemaOf(reflect.TypeFor[T]()); err != nil || root.Properties != nil {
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
	t := s.newTurn(input, edits)
	t.format = &gen.JSONSchemaFormat{Name: "answer", Schema: data, Strict: &strict}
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
