package schema

import (
	"bytes"
	"encoding/json/jsontext"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// tidier copies a JSON text without the habits that [Schema.Check] forgives.
type tidier struct {
	root    *jsonschema.Schema
	in      *jsontext.Decoder
	out     *jsontext.Encoder
	changed bool
}

// tidy returns data itself if there is nothing to change, or if it is not JSON.
func (s *Schema) tidy(data []byte) []byte {
	if !bytes.Contains(data, []byte("null")) && !bytes.Contains(data, []byte(".0")) {
		return data
	}
	var result bytes.Buffer
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	t := tidier{
		root: s.validator.Schema(),
		in:   jsontext.NewDecoder(bytes.NewBuffer(data), lenient...),
		out:  jsontext.NewEncoder(&result, lenient...),
	}
	err := t.copyValue(t.expand(nil, t.root))
	if err != nil || !t.changed || len(bytes.TrimSpace(data[t.in.InputOffset():])) > 0 {
		return data
	}
	return bytes.TrimSpace(result.Bytes())
}

// expand adds schema to a list, with all the others that may describe the same value.
func (t *tidier) expand(list []*jsonschema.Schema, schema *jsonschema.Schema) []*jsonschema.Schema {
	if schema == nil || slices.Contains(list, schema) {
		return list
	}
	list = append(list, schema)
	for _, other := range alternatives(t.root, schema) {
		list = t.expand(list, other)
	}
	return list
}

func (t *tidier) copyValue(schemas []*jsonschema.Schema) error {
	token, err := t.in.ReadToken()
	if err != nil {
		return err
	}
	kind := token.Kind()
	if kind == '0' && slices.ContainsFunc(schemas, func(s *jsonschema.Schema) bool { return hasType(s, "integer") }) {
		whole, fraction, found := bytes.Cut([]byte(token.String()), []byte("."))
		if found && len(bytes.Trim(fraction, "0")) == 0 {
			t.changed = true
			return t.out.WriteValue(whole)
		}
	}
	if err := t.out.WriteToken(token); err != nil || kind != '{' && kind != '[' {
		return err
	}
	for i := 0; err == nil && t.in.PeekKind() != '}' && t.in.PeekKind() != ']'; i++ {
		if kind == '{' {
			err = t.copyMember(schemas)
		} else {
			err = t.copyElement(schemas, i)
		}
	}
	if err != nil {
		return err
	}
	return t.copyValue(nil) // the closing bracket
}

func (t *tidier) copyElement(arrays []*jsonschema.Schema, i int) error {
	var schemas []*jsonschema.Schema
	for _, array := range arrays {
		if i < len(array.PrefixItems) {
			schemas = t.expand(schemas, array.PrefixItems[i])
		} else {
			schemas = t.expand(schemas, array.Items)
		}
	}
	return t.copyValue(schemas)
}

// copyMember drops a member whose null no schema allows. If the member is required,
// the validator then reports that it is missing.
func (t *tidier) copyMember(objects []*jsonschema.Schema) error {
	token, err := t.in.ReadToken()
	if err != nil {
		return err
	}
	name := token.String()
	var schemas []*jsonschema.Schema
	nullable := false
	for _, object := range objects {
		member := object.Properties[name]
		if member == nil && object.PatternProperties == nil {
			member = object.AdditionalProperties
		}
		nullable = nullable || member != nil && t.allowsNull(member)
		schemas = t.expand(schemas, member)
	}
	if t.in.PeekKind() == 'n' && len(schemas) > 0 && !nullable {
		t.changed = true
		return t.in.SkipValue()
	}
	if err := t.out.WriteToken(jsontext.String(name)); err != nil {
		return err
	}
	return t.copyValue(schemas)
}

func (t *tidier) allowsNull(schema *jsonschema.Schema) bool {
	refusesNull := func(s *jsonschema.Schema) bool { return s != nil && !t.allowsNull(s) }
	choices := slices.Concat(schema.AnyOf, schema.OneOf)
	switch {
	case !allowsType(schema, "null"),
		schema.Enum != nil && !slices.Contains(schema.Enum, nil),
		schema.Const != nil && *schema.Const != nil,
		schema.Not != nil && t.allowsNull(schema.Not),
		refusesNull(target(t.root, schema)),
		slices.ContainsFunc(schema.AllOf, refusesNull):
		return false
	}
	return len(choices) == 0 || slices.ContainsFunc(choices, t.allowsNull)
}
