package resolve

// A kind is a set of JSON types.
type kind uint8

const (
	kindString kind = 1 << iota
	kindInteger
	kindNumber
	kindBoolean
	kindArray
	kindObject
	kindNull

	kindNumeric = kindInteger | kindNumber
	kindAny     = kindNull - 1
)

var kindsByName = map[string]kind{
	"string": kindString, "integer": kindInteger, "number": kindNumber, "boolean": kindBoolean,
	"array": kindArray, "object": kindObject, "null": kindNull,
}

// String returns the name of a single kind, and "" for a set.
func (k kind) String() string {
	for name, named := range kindsByName {
		if named == k {
			return name
		}
	}
	return ""
}

// onWire returns k with integers and numbers as one.
func (k kind) onWire() kind {
	if k&kindNumeric != 0 {
		k |= kindNumeric
	}
	return k
}
