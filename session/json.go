package session

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/respgen/respgen/gen"
)

// rebuild makes a decoded value forget how it arrived, as if it had been built in
// Go: it then writes its tags and required lists, and no optional null. Going by
// reflection keeps the fields and types that overlays add.
func rebuild(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		rebuild(v.Elem())
	case reflect.Slice:
		if v.Type().Elem().Kind() != reflect.Uint8 {
			for i := range v.Len() {
				rebuild(v.Index(i))
			}
		}
	case reflect.Struct:
		if original, ok := v.Addr().Interface().(object); ok {
			rebuildObject(v, original)
		}
	default:
	}
}

// An object is a pointer to a generated struct.
type object interface {
	json.Marshaler
	json.Unmarshaler
	Has(name string) bool
}

func rebuildObject(v reflect.Value, original object) {
	fresh := reflect.New(v.Type())
	var unset []string // required members that were null or absent
	for i := range v.NumField() {
		field := v.Field(i)
		if !field.CanSet() {
			continue
		}
		rebuild(field)
		fresh.Elem().Field(i).Set(field)
		if field.IsZero() && field.Kind() != reflect.Slice {
			name, _, optional := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
			if !optional && name != "-" && name != "type" && !original.Has(name) {
				unset = append(unset, name)
			}
		}
	}
	// A zero in place of a member that was absent would be a made-up fact. These
	// values were decoded, so they encode and decode again.
	if rebuilt, ok := fresh.Interface().(object); ok && len(unset) > 0 {
		before, _ := copyAs[members](original)
		after, _ := copyAs[members](rebuilt)
		for _, name := range unset {
			if before[name] == nil {
				delete(after, name)
			}
		}
		data, _ := marshal(after)
		_ = rebuilt.UnmarshalJSON(data)
	}
	v.Set(fresh.Elem())
}

// members is a JSON object. It reaches what the item types here have no field for.
type members map[string]json.RawMessage

// copyAs returns the JSON of v as a T, which shares no memory with it.
func copyAs[T any](v json.Marshaler) (copied T, err error) {
	data, err := v.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	return copied, err
}

// text returns the member called name, or "" if it is not a string.
func (m members) text(name string) string {
	var text string
	_ = json.Unmarshal(m[name], &text) // text stays empty
	return text
}

// rewrite returns a new item that has the members of item, after edit.
func rewrite(item gen.Item, edit func(members)) (gen.Item, error) {
	m, err := copyAs[members](item)
	if err != nil {
		return nil, err
	}
	edit(m)
	data, err := marshal(m)
	if err != nil {
		return nil, err
	}
	return gen.UnmarshalItem(data)
}

// marshal is [json.Marshal] without the escapes for HTML, which a model would have
// to read.
func marshal(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), err
}
