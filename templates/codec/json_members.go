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
	var data []byte
	var err error
	switch v := v.(type) {
	case nil:
		data = nullJSON
	case value:
		data, err = marshal(v)
	default:
		data, err = v.MarshalJSON()
		data = bytes.Clone(data) // it may be the caller's own buffer
	}
	if err != nil {
		return nil, err
	}
	members, err := rawMembers(data)
	if err != nil {
		return nil, fmt.Errorf("reading the members of an object: %w", err)
	}
	return members, nil
}

// rawMembers returns the members of an object, whose values point into raw. With
// an error come the members before the fault.
func rawMembers(raw []byte) (Extra, error) {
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
		if string(m.name) == name {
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

// eachMember calls visit for each member of the object raw, until it returns false.
func eachMember(raw []byte, visit func(member) bool) error {
	d := takeDecoder()
	defer d.release()
	return d.run(raw, true, func() mark {
		f, m := d.enter('{')
		if m != plain {
			return m
		}
		wanted := true
		for name := d.name(); name != nil; name = d.name() {
			next := member{name, d.value()}
			wanted = wanted && d.err == nil && visit(next)
		}
		d.leave(f)
		return plain
	})
}
