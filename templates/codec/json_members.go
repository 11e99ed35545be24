package codec

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// MembersOf returns the members of v's JSON, which must be an object. It reads a
// member whatever the Go type is, such as the "name" of any tool. For JSON that
// is at hand, pass a [json.RawMessage].
func MembersOf(v json.Marshaler) (Extra, error) {
	data, err := v.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if _, ours := v.(value); !ours {
		data = bytes.Clone(data) // it may be the caller's own buffer
	}
	return rawMembers(data)
}

// rawMembers returns the members of an object, whose values point into raw. With
// an error come the members before the fault.
func rawMembers(raw []byte) (Extra, error) {
	if text := bytes.TrimSpace(raw); len(text) == 0 || text[0] != '{' {
		return nil, fmt.Errorf("the JSON %.20q is not an object", text)
	}
	members := Extra{}
	err := eachMember(raw, func(m member) bool {
		members[string(m.name)] = m.raw
		return true
	})
	return members, err
}

// rawMember returns the value of the last member called name, or nil.
func rawMember(raw []byte, name string) (found []byte) {
	_ = eachMember(raw, func(m member) bool { // what is not an object has no member
		if m.name != nil && string(m.name) == name {
			found = m.raw
		}
		return true
	})
	return found
}

// memberOf decodes one member of the object raw. It returns the zero value if
// there is none that fits.
func memberOf[T any](raw []byte, name string, decode func(*decoder, *T) mark) T {
	return valueOf(rawMember(raw, name), decode)
}

// valueOf decodes raw, or returns the zero value.
func valueOf[T any](raw []byte, decode func(*decoder, *T) mark) T {
	if len(raw) == 0 {
		return *new(T)
	}
	var v T
	_ = unmarshal(raw, &v, "", decode) // v stays zero
	return v
}

// eachMember calls visit for each member of raw, or each element, whose name is
// nil, until visit returns false.
func eachMember(raw []byte, visit func(member) bool) error {
	d := takeDecoder()
	defer d.release()
	return d.run(raw, true, func() mark {
		open := d.peek()
		if open != '[' {
			open = '{'
		}
		f, m := d.enter(open)
		if m != plain {
			return m
		}
		for wanted := true; d.more(']') && d.more('}'); {
			var next member
			if open == '{' {
				next.name = d.name()
			}
			next.raw = d.value()
			wanted = wanted && d.err == nil && visit(next)
		}
		d.leave(f)
		return plain
	})
}
