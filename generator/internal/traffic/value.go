package traffic

import (
	"bytes"
	"encoding/json/jsontext"
	"iter"
	"math"
	"strconv"
	"strings"
	"sync"
)

// lenient reads JSON as the generated code does.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Value is one valid JSON value, with no space around it.
type Value []byte

// Kind is a JSON type, named as JSON Schema names it.
type Kind string

// The kinds of Value.
const (
	Null    Kind = "null"
	Boolean Kind = "boolean"
	Number  Kind = "number"
	String  Kind = "string"
	Array   Kind = "array"
	Object  Kind = "object"
)

// Kind returns the JSON type of v. A missing value, which is nil, counts as null.
func (v Value) Kind() Kind {
	if len(v) == 0 {
		return Null
	}
	switch v[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Boolean
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Text returns the text of a string, and "" for any other value.
func (v Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	var short [64]byte
	text, _ := jsontext.AppendUnquote(short[:0], v) // invalid UTF-8 becomes U+FFFD
	return string(text)
}

// Member is a member of an object.
type Member struct {
	Name  string
	Value Value
}

// Members is the content of an object.
type Members []Member

// Get returns the value of the member with this name, or nil.
func (members Members) Get(name string) Value {
	for _, m := range members {
		if m.Name == name {
			return m.Value
		}
	}
	return nil
}

// Members returns the members of an object. Of those that share a name, the last counts.
func (v Value) Members() Members {
	var members Members
	index := map[string]int{}
	var name Value
	for part := range v.Elements() {
		if name == nil {
			name = part
			continue
		}
		m := Member{name.Text(), part}
		if i, repeated := index[m.Name]; repeated {
			members[i] = m
		} else {
			index[m.Name], members = len(members), append(members, m)
		}
		name = nil
	}
	return members
}

// Elements yields the elements of an array, or the names and values of an object in turn.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		d := takeDecoder(v)
		defer d.release()
		_, _ = d.ReadToken() // v is valid
		for kind := d.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.PeekKind() {
			raw, _ := d.ReadValue()
			end := int(d.InputOffset())
			if !yield(v[end-len(raw) : end]) {
				return
			}
		}
	}
}

// Precision says which Go type holds a number.
type Precision int

// The precisions, the narrowest first.
const (
	// Whole is a whole number that an int64 holds, however it is spelled.
	Whole Precision = iota
	// Exact is one that comes back unchanged from a float64.
	Exact
	// Rounded has more digits than a float64.
	Rounded
	// Unbounded lies outside the range of a float64.
	Unbounded
)

// Precision returns that of a number.
func (v Value) Precision() Precision {
	if _, err := strconv.ParseInt(string(v), 10, 64); err == nil {
		return Whole
	}
	f, precision := v.float()
	if precision == Exact && f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		return Whole
	}
	return precision
}

// IsUint64 reports whether a uint64 holds a number.
func (v Value) IsUint64() bool {
	if _, err := strconv.ParseUint(string(v), 10, 64); err == nil {
		return true
	}
	f, _ := v.float()
	return f >= 0 && v.Precision() == Whole
}

// FloatPrecision returns the precision of a number that is decoded as a float64, which
// is never Whole.
func (v Value) FloatPrecision() Precision {
	_, precision := v.float()
	return precision
}

func (v Value) float() (float64, Precision) {
	f, err := strconv.ParseFloat(string(v), 64)
	switch {
	case err == nil && significantDigits(string(v)) == significantDigits(strconv.FormatFloat(f, 'e', -1, 64)):
		return f, Exact
	case err == nil && f != 0:
		return f, Rounded
	}
	return 0, Unbounded
}

func significantDigits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
}

// A decoder reads from bytes without copying them.
type decoder struct {
	jsontext.Decoder
	source bytes.Buffer
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func takeDecoder(data []byte) *decoder {
	d, _ := decoders.Get().(*decoder)
	d.source = *bytes.NewBuffer(data)
	d.Reset(&d.source, lenient...)
	return d
}

func (d *decoder) release() { decoders.Put(d) }
