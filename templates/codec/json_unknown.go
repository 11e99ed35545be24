package codec

import (
	"encoding/json"
	"fmt"
)

// unknownVariant is the variant that holds what no other one claims.
type unknownVariant interface {
	keep(tag string, raw json.RawMessage)
}

// unmarshalUnknown keeps all of data in v, with the tag that key names.
func unmarshalUnknown(data []byte, v unknownVariant, key string) error {
	var raw json.RawMessage
	err := unmarshal(data, &raw, "an unknown variant", func(d *decoder, p *json.RawMessage) mark {
		if d.peek() != '{' {
			return d.reject(d.value())
		}
		return decodeRaw(d, p)
	})
	if err == nil && raw != nil {
		v.keep(memberOf(raw, key, decodeString[string]), raw)
	}
	return err
}

// unknown walks an unknown variant: *raw, with tag in place of its own.
func (w *walker) unknown(key, tag string, raw *json.RawMessage) {
	object := *raw
	if len(object) == 0 {
		object = json.RawMessage("{}")
	}
	switch {
	case w.task == taskCopy:
		walkRaw(w, raw)
	case key == "" || tag == "" || memberOf(object, key, decodeString[string]) == tag:
		w.raw(object)
	default:
		members, err := rawMembers(object)
		if err != nil {
			w.fail(fmt.Errorf("the JSON of a %q is not an object: %w", tag, err))
		}
		members = without(members, key)
		outer := w.begin(&members)
		w.name(key)
		w.string(tag)
		w.end(outer)
	}
}

// orZero returns *p, or the zero value if p is nil.
func orZero[T any](p *T) T {
	if p == nil {
		return *new(T)
	}
	return *p
}
