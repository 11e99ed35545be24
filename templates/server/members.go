//go:build respgen

package server

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"maps"

	"github.com/respgen/respgen/gen"
)

// lenientJSON lets through what the generated codecs do.
var lenientJSON = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// changed returns a shallow copy of a struct, after change has set its fields.
func changed[T any](original *T, change func(*T)) *T {
	own := *original
	change(&own)
	return &own
}

// edit returns a copy of an item, event or tool, after change has set its members.
// It is for values whose Go type the handler cannot know, such as an extension's.
func edit[T json.Marshaler](v T, decode func([]byte) (T, error), change func(gen.Extra)) (T, error) {
	members, err := gen.MembersOf(v)
	if err != nil {
		return v, err
	}
	change(members)
	data, err := jsonv2.Marshal(members, lenientJSON, jsonv2.Deterministic(true))
	if err != nil {
		return v, err
	}
	return decode(data)
}

// has reports whether an item, event or tool may have a member that is not null.
// It is true of one whose type is unknown.
func has(v json.Marshaler, name string) bool {
	typed, ok := v.(interface{ Has(name string) bool })
	return !ok || typed.Has(name)
}

// convert gives to the JSON of from. They then share no memory.
func convert(from json.Marshaler, to json.Unmarshaler) error {
	data, err := from.MarshalJSON()
	if err != nil {
		return err
	}
	return to.UnmarshalJSON(data)
}

// withMember returns a copy of extra that has one more member.
func withMember(extra gen.Extra, name, text string) gen.Extra {
	result := gen.Extra{}
	maps.Copy(result, extra)
	result[name] = jsonOf(text)
	return result
}

// withNulls returns a copy of extra that has the named members written as null
// if their fields are unset. Output requires members that input may leave out.
func withNulls(extra gen.Extra, names ...string) gen.Extra {
	result := gen.Extra{}
	for _, name := range names {
		result[name] = json.RawMessage("null")
	}
	maps.Copy(result, extra)
	return result
}

func jsonOf[T ~string | ~int](v T) json.RawMessage {
	data, _ := jsonv2.Marshal(v, lenientJSON) // text and numbers always encode
	return data
}

// stringIn returns the text of a JSON string, or "" for any other value.
func stringIn(raw json.RawMessage) (text string) {
	_ = json.Unmarshal(raw, &text)
	return text
}

func sizeOf(v json.Marshaler) int {
	data, _ := v.MarshalJSON() // sending it reports the failure
	return len(data)
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
