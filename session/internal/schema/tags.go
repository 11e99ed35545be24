package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

var (
	numbers = []string{"integer", "number"}
	scalars = []string{"string", "integer", "number", "boolean"}
	// strictFormats are the formats that strict mode knows.
	strictFormats = []string{"", "date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
)

// constraints lists the tags that constrain a field, each named for its keyword, with the types that it is for.
var constraints = []struct {
	keyword string
	types   []string
}{
	{"enum", scalars}, {"const", scalars},
	{"minimum", numbers}, {"maximum", numbers}, {"exclusiveMinimum", numbers}, {"exclusiveMaximum", numbers},
	{"multipleOf", numbers},
	{"minLength", []string{"string"}}, {"maxLength", []string{"string"}},
	{"pattern", []string{"string"}}, {"format", []string{"string"}},
	{"minItems", []string{"array"}}, {"maxItems", []string{"array"}}, {"uniqueItems", []string{"array"}},
	{"minProperties", []string{"object"}}, {"maxProperties", []string{"object"}},
}

// constrain adds a field's constraint tags to its schema. On a list, a tag that is
// not about lists constrains the elements.
func (in *inferrer) constrain(schema *jsonschema.Schema, field Field) error {
	for _, constraint := range constraints {
		text, ok := field.Tag.Lookup(constraint.keyword)
		if !ok {
			continue
		}
		subject, t := schema, indirect(field.Type)
		fits := func(name string) bool { return hasType(subject, name) && subject.Properties == nil && !isAny(t) }
		for !slices.ContainsFunc(constraint.types, fits) {
			if subject.Items == nil || isAny(t) {
				return fmt.Errorf("the tag %s does not apply to the type %v", constraint.keyword, field.Type)
			}
			subject, t = subject.Items, indirect(t.Elem())
		}
		if err := cmp.Or(set(subject, t, constraint.keyword, text), checkBounds(subject)); err != nil {
			return fmt.Errorf("the tag %s:%q: %w", constraint.keyword, text, err)
		}
		if subject.UniqueItems || !slices.Contains(strictFormats, subject.Format) {
			in.strict = false
		}
	}
	return nil
}

// set gives a keyword the value that a tag spells, in the schema of the type t.
func set(schema *jsonschema.Schema, t reflect.Type, keyword, text string) (err error) {
	switch {
	case text == "":
		return errors.New("it is empty")
	case keyword == "enum":
		schema.Enum, err = choices(schema, t, strings.Split(text, ","))
	case keyword == "const": // more servers know enum
		schema.Enum, err = choices(schema, t, []string{text})
	case keyword == "pattern":
		schema.Pattern, err = text, checkPattern(text)
	case keyword == "format":
		schema.Format = text
	default:
		least, most := valueOr(schema.Minimum, math.Inf(-1)), valueOr(schema.Maximum, math.Inf(1))
		// The schema's field has the keyword's name, and a type that refuses what makes no sense.
		place := reflect.ValueOf(schema).Elem().FieldByName(strings.ToUpper(keyword[:1]) + keyword[1:])
		if text == "null" || json.Unmarshal([]byte(text), place.Addr().Interface()) != nil {
			return fmt.Errorf("it is not a valid %v", indirect(place.Type()))
		}
		if valueOr(schema.Minimum, least) < least || valueOr(schema.Maximum, most) > most {
			return fmt.Errorf("it is outside the range of %v", t)
		}
	}
	return err
}

// checkPattern refuses a pattern that is wrong in JSON Schema's dialect as well as in Go's.
func checkPattern(pattern string) error {
	_, err := regexp.Compile(pattern)
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok || strings.Contains(pattern, "[]") || strings.Contains(pattern, "[^]") { // Go reads on past these classes
		return nil
	}
	switch fault.Code {
	case syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket,
		syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash:
		return err
	default:
		return nil
	}
}

// choices returns the values of an enum, each of which must be a t.
func choices(schema *jsonschema.Schema, t reflect.Type, texts []string) ([]any, error) {
	var values []any
	for _, text := range texts {
		text = strings.TrimSpace(text)
		value := json.RawMessage(text)
		if hasType(schema, "string") {
			value, _ = json.Marshal(text) // a string always encodes
		}
		if string(value) == "null" || json.Unmarshal(value, reflect.New(t).Interface()) != nil {
			return nil, fmt.Errorf("%q is not a valid %v", text, t)
		}
		values = append(values, value)
	}
	if hasType(schema, "null") {
		values = append(values, nil)
	}
	return values, nil
}

// checkBounds refuses bounds that no value is within.
func checkBounds(s *jsonschema.Schema) error {
	above, below := valueOr(s.ExclusiveMinimum, math.Inf(-1)), valueOr(s.ExclusiveMaximum, math.Inf(1))
	least, most := valueOr(s.Minimum, math.Inf(-1)), valueOr(s.Maximum, math.Inf(1))
	fewest := valueOr(cmp.Or(s.MinLength, s.MinItems, s.MinProperties), 0)
	longest := valueOr(cmp.Or(s.MaxLength, s.MaxItems, s.MaxProperties), math.MaxInt)
	switch {
	case fewest < 0, longest < 0:
		return errors.New("it must not be negative")
	case valueOr(s.MultipleOf, 1) <= 0:
		return errors.New("it must be more than 0")
	case least > most, least >= below, above >= min(most, below), fewest > longest:
		return errors.New("no value is within the field's bounds")
	}
	return nil
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
