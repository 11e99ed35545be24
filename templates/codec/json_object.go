package codec

import (
	"encoding/json"
	"strings"
)

// Extra holds the members of an object that its struct has no place for: those
// that the schema does not declare, those of the wrong JSON type, and the exact
// spelling of a number that has more digits than a float64.
//
// Encoding writes them back, so Extra also sends a member that has no field,
// or an explicit null. A field that is set beats the same key here.
type Extra map[string]json.RawMessage

// A mark records how a member arrived, where its field cannot show that. It
// matters only while the field is unset.
type mark uint8

const (
	plain     mark = iota // the field says it all
	absent                // left out, or moved to Extra
	null                  // sent as null
	blank                 // sent as ""
	minusZero             // sent as -0
	rounded               // a number whose exact spelling is in Extra
)

// maxDepth limits how deep typed values nest. Raw JSON within them may nest as
// deep as jsontext allows.
const maxDepth = 200

// A value is a generated type.
type value interface {
	walk(w *walker)
}

// An object is a pointer to a generated struct.
type object interface {
	value
	// reset marks the required members of an empty struct absent, until they are decoded.
	reset() *Extra
	// decodeMember decodes the next value if name has a field.
	decodeMember(d *decoder, name []byte) bool
}

// structPointer is the constraint of a *T that is an object.
type structPointer[T any] interface {
	*T
	object
}

// A lengthSet holds the lengths of some names, modulo 64. It shows quickly that
// most other names are not among them.
type lengthSet uint64

const allLengths = ^lengthSet(0)

func (s lengthSet) has(length int) bool { return s>>(uint(length)%64)&1 != 0 }

func (s *lengthSet) add(length int) { *s |= 1 << (uint(length) % 64) }

// A jsonType is one of JSON Schema's types, or a set of them.
type jsonType uint8

const (
	jsonArray jsonType = 1 << iota
	jsonBoolean
	jsonInteger
	jsonNull
	jsonNumber
	jsonObject
	jsonString

	anyJSON = jsonString<<1 - 1
)

// jsonTypeNames is in the order of the constants.
var jsonTypeNames = [...]string{"array", "boolean", "integer", "null", "number", "object", "string"}

// typeOf returns the type of the JSON value that starts with first.
func typeOf(first byte) jsonType {
	switch first {
	case '{':
		return jsonObject
	case '[':
		return jsonArray
	case '"':
		return jsonString
	case 't', 'f':
		return jsonBoolean
	case 'n':
		return jsonNull
	}
	return jsonNumber
}

func (t jsonType) String() string {
	var names []string
	for i, name := range jsonTypeNames {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// A member is a name and the JSON of its value.
type member struct {
	name, raw []byte
}
