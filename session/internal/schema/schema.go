// Package schema infers JSON Schemas from Go types, and checks what a model wrote
// against them, or against a schema of the user's own.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema is a JSON Schema that is ready for use. It is shared, and never changes.
type Schema struct {
	// JSON is what the model is told.
	JSON json.RawMessage
	// Strict says that the schema was inferred, and that strict mode can express it.
	Strict bool

	validator *jsonschema.Resolved
	steps     []float64 // of every multipleOf
}

// inferred maps each reflect.Type to its *Schema.
var inferred sync.Map

// For returns the schema of what encoding/json reads into a T.
func For[T any]() (*Schema, error) {
	t := reflect.TypeFor[T]()
	if schema, ok := inferred.Load(t); ok {
		return schema.(*Schema), nil
	}
	data, strict, err := infer(t)
	if err != nil {
		return nil, err
	}
	schema, err := compile(data)
	if err != nil {
		return nil, err
	}
	schema.Strict = strict
	inferred.Store(t, schema)
	return schema, nil
}

// parsed holds recent results of Parse by their text. It is emptied when it is full,
// since a program may make up schemas without end.
var parsed struct {
	sync.Mutex
	byText map[string]*Schema
	size   int
}

const maxParsedSize = 1 << 20

// Parse reads a JSON Schema of any draft from 4 on. The parts that cannot be checked
// here, such as a pattern with a lookahead, stay in its JSON and accept any value.
func Parse(data json.RawMessage) (*Schema, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	parsed.Lock()
	defer parsed.Unlock()
	if schema, ok := parsed.byText[string(data)]; ok {
		return schema, nil
	}
	schema, err := compile(bytes.Clone(data))
	if err != nil {
		return nil, err
	}
	if parsed.byText == nil || parsed.size > maxParsedSize {
		parsed.byText, parsed.size = map[string]*Schema{}, 0
	}
	parsed.byText[string(data)] = schema
	parsed.size += len(data)
	return schema, nil
}

func compile(data json.RawMessage) (*Schema, error) {
	var r rewriter
	validator, err := r.checkable(data)
	if err != nil {
		return nil, fmt.Errorf("the schema: %w", err)
	}
	return &Schema{JSON: data, validator: validator, steps: r.steps}, nil
}

// IsObject reports whether the schema accepts objects, as a tool's parameters must.
func (s *Schema) IsObject() bool {
	return allowsType(s.validator.Schema(), "object")
}

// IsStruct reports whether the schema lists the members of an object, as a map's does not.
func (s *Schema) IsStruct() bool {
	return s.validator.Schema().Properties != nil
}

// Check returns an error unless data follows the schema. It forgives two habits of
// models, and returns data without them: null for a member that is meant to be left
// out, and an integer written as 5.0. Otherwise it returns data itself.
func (s *Schema) Check(data []byte) ([]byte, error) {
	data = s.tidy(data)
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return nil, err
	}
	if isDeeper(value, maxDepth) {
		return nil, fmt.Errorf("it is nested more than %d deep", maxDepth)
	}
	if err := s.validate(value); err != nil {
		return nil, shorten(err)
	}
	return data, nil
}

func (s *Schema) validate(value any) error {
	excused := misjudged(value, s.steps)
	if len(excused) == 0 {
		return s.validator.Validate(value)
	}
	validator, err := (&rewriter{excused: excused}).checkable(s.JSON)
	if err != nil {
		return err
	}
	return validator.Validate(value)
}

// maxDepth bounds nesting, as the validator's errors grow with the square of it.
const maxDepth = 256

func isDeeper(value any, limit int) bool {
	return slices.ContainsFunc(partsOf(value), func(part any) bool { return limit == 0 || isDeeper(part, limit-1) })
}

// partsOf returns the elements of a JSON array, or the values of an object's members.
func partsOf(value any) []any {
	if members, ok := value.(object); ok {
		return slices.Collect(maps.Values(members))
	}
	elements, _ := value.([]any)
	return elements
}

// shorten makes the validator's error fit for a model to read. It says where, quotes
// the whole value, and then says what is wrong, so the middle can go.
func shorten(err error) error {
	const kept = 400
	text := strings.TrimPrefix(err.Error(), "validating root: ")
	text = strings.ReplaceAll(text, "<invalid reflect.Value>", "null")
	if len(text) > 2*kept {
		text = strings.ToValidUTF8(text[:kept]+" ... "+text[len(text)-kept:], "")
	}
	return errors.New(text)
}

func hasType(schema *jsonschema.Schema, name string) bool {
	return schema.Type == name || slices.Contains(schema.Types, name)
}

func allowsType(schema *jsonschema.Schema, name string) bool {
	return hasType(schema, name) || schema.Type == "" && schema.Types == nil
}
