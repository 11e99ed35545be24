package codec

import (
	"encoding/json"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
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

// unknown writes an unknown variant: raw, with tag in place of its own.
func (e *encoder) unknown(key, tag string, raw json.RawMessage) {
	if len(raw) == 0 {
		raw = json.RawMessage("{}")
	}
	if key == "" || tag == "" || memberOf(raw, key, decodeString[string]) == tag {
		e.raw(raw)
		return
	}
	members := Extra{}
	if err := eachMember(raw, func(m member) bool { members[string(m.name)] = m.raw; return true }); err != nil {
		e.fail(fmt.Errorf("the JSON of a %q: %w", tag, err))
	} else if jsontext.Value(raw).Kind() != '{' {
		e.fail(fmt.Errorf("the JSON of a %q is not an object", tag))
	}
	outer := e.begin(members)
	if e.member(key, true, plain, optional) {
		e.string(tag)
	}
	e.end(outer)
}

// memberOf decodes one member of the object raw. It returns the zero value if
// there is none that fits.
func memberOf[T any](raw json.RawMessage, name string, decode func(*decoder, *T) mark) T {
	var found []byte
	_ = eachMember(raw, func(m member) bool { // what is not an object has no member
		if string(m.name) == name {
			found = m.raw
		}
		return true
	})
	return valueOf(found, decode)
}

// valueOf decodes raw, or returns the zero value.
func valueOf[T any](raw []byte, decode func(*decoder, *T) mark) T {
	var v T
	if len(raw) > 0 {
		_ = unmarshal(raw, &v, "", decode) // v stays zero
	}
	return v
}

// orZero returns *p, or the zero value if p is nil.
func orZero[T any](p *T) T {
	if p == nil {
		return *new(T)
	}
	return *p
}
