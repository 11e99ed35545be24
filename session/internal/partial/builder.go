package partial

import (
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	"reflect"

	"github.com/respgen/respgen/session/internal/schema"
)

// builder makes a Go value from tokens.
type builder struct {
	// open holds the objects and arrays that have not ended, outermost first, after
	// an array of one element that stands for the whole text.
	open    []container
	text    reflect.Value // the unfinished string, if it can be shown
	changed bool          // since the last snapshot
	fields  map[reflect.Type]map[string]schema.Field

	// An object or array that is not built piece by piece is decoded when it ends.
	opaqueDepth, opaqueStart int
}

// container is an object or array with the parts of it that are finished.
type container struct {
	declared  reflect.Type   // what its own container holds: value's type, a pointer to that, or any
	value     reflect.Value  // a struct, map, slice or array
	count     int            // of finished parts
	name      jsontext.Value // of the member whose value comes next
	field     schema.Field   // of a struct, the one that has that name
	outerCost int            // of copying the containers around it
}

func newBuilder(t reflect.Type) builder {
	whole := container{value: reflect.New(reflect.ArrayOf(1, t)).Elem()}
	return builder{open: []container{whole}, fields: map[reflect.Type]map[string]schema.Field{}}
}

func (b *builder) innermost() *container { return &b.open[len(b.open)-1] }

// add takes the token that is text[start:].
func (b *builder) add(token jsontext.Token, text []byte, start int) {
	c, kind := b.innermost(), token.Kind()
	begins, ends := kind == '{' || kind == '[', kind == '}' || kind == ']'
	b.text = reflect.Value{}
	switch {
	case b.opaqueDepth > 0 && begins:
		b.opaqueDepth++
	case b.opaqueDepth > 0 && ends:
		if b.opaqueDepth--; b.opaqueDepth == 0 {
			b.decode(text[b.opaqueStart:])
		}
	case b.opaqueDepth > 0:
	case ends:
		b.open = b.open[:len(b.open)-1]
		b.innermost().finish(convert(c.value, c.declared))
		b.changed = b.changed || len(b.open) == 1
	case c.wantsName():
		c.name = text[start:]
		c.field = b.fieldsOf(c.value.Type())[token.String()]
	case begins:
		if value := emptyValue(c.next(), kind); value.IsValid() {
			b.open = append(b.open, container{declared: c.next(), value: value, outerCost: b.cost()})
		} else {
			b.opaqueDepth, b.opaqueStart = 1, start
		}
	default:
		b.decode(text[start:])
	}
}

// decode adds a whole value to the innermost container.
func (b *builder) decode(text []byte) {
	var value reflect.Value
	if t := b.innermost().next(); t != nil {
		if target := reflect.New(t); json.Unmarshal(text, target.Interface()) == nil {
			value, b.changed = target.Elem(), true
		}
	}
	b.innermost().finish(value)
}

// showString notes how an unfinished string begins.
func (b *builder) showString(text string) {
	if b.opaqueDepth > 0 {
		return
	}
	t := b.innermost().next()
	if value := emptyValue(t, '"'); value.IsValid() {
		value.SetString(text)
		b.text, b.changed = convert(value, t), true
	}
}

// cost returns about how many elements a snapshot copies.
func (b *builder) cost() int {
	const levelCost, entryCost = 8, 8 // beside an element of a list
	c := b.innermost()
	if c.value.Kind() == reflect.Map {
		return c.outerCost + levelCost + c.count*entryCost
	}
	return c.outerCost + levelCost + c.count
}

// snapshot returns the value so far, which shares nothing that is still to change.
func (b *builder) snapshot() reflect.Value {
	b.changed = false
	part := b.text
	for i := len(b.open) - 1; ; i-- {
		c := b.open[i]
		c.value = clone(c.value)
		c.finish(part)
		if i == 0 {
			return c.value.Index(0)
		}
		part = convert(c.value, c.declared)
	}
}

func (b *builder) fieldsOf(t reflect.Type) map[string]schema.Field {
	if t.Kind() == reflect.Struct && b.fields[t] == nil {
		b.fields[t] = map[string]schema.Field{}
		for _, field := range schema.Fields(t) {
			b.fields[t][field.Member] = field
		}
	}
	return b.fields[t]
}

func (c *container) wantsName() bool {
	return c.name == nil && (c.value.Kind() == reflect.Struct || c.value.Kind() == reflect.Map)
}

// next returns the type of the part that comes next, or nil if there is no place for one.
func (c *container) next() reflect.Type {
	switch kind := c.value.Kind(); {
	case c.wantsName(), kind == reflect.Array && c.count >= c.value.Len():
		return nil
	case kind == reflect.Struct:
		return c.field.Type
	}
	return c.value.Type().Elem()
}

// finish adds the next part, or goes past it if part is the zero Value.
func (c *container) finish(part reflect.Value) {
	switch kind := c.value.Kind(); {
	case !part.IsValid():
	case kind == reflect.Struct:
		setField(c.value, c.field.Index, part)
	case kind == reflect.Map:
		if key := reflect.New(c.value.Type().Key()); json.Unmarshal(c.name, key.Interface()) == nil {
			c.value.SetMapIndex(key.Elem(), part)
		}
	case kind == reflect.Slice:
		c.value = reflect.Append(c.value, part)
	default:
		c.value.Index(c.count).Set(part)
	}
	c.name = nil
	c.count++
}

// setField sets a field of a struct. An embedded pointer on the way gets a new struct, as a snapshot may have the old one.
func setField(value reflect.Value, index []int, part reflect.Value) {
	for _, i := range index {
		if value.Kind() == reflect.Pointer {
			if !value.CanSet() { // it is not exported
				return
			}
			fresh := reflect.New(value.Type().Elem())
			if !value.IsNil() {
				fresh.Elem().Set(value.Elem())
			}
			value.Set(fresh)
			value = fresh.Elem()
		}
		value = value.Field(i)
	}
	if value.CanSet() {
		value.Set(part)
	}
}

// anyTypes holds what encoding/json puts in an any, by the first token.
var anyTypes = map[jsontext.Kind]reflect.Type{
	'{': reflect.TypeFor[map[string]any](),
	'[': reflect.TypeFor[[]any](),
	'"': reflect.TypeFor[string](),
}

// emptyValue returns what the object, array or string that has begun is built in,
// for a part of type t. It returns the zero Value if that cannot be built piece by piece.
func emptyValue(t reflect.Type, first jsontext.Kind) reflect.Value {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t != nil && t.Kind() == reflect.Interface && t.NumMethod() == 0 {
		t = anyTypes[first]
	}
	if t == nil {
		return reflect.Value{}
	}
	target := reflect.New(t)
	switch target.Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler, interface{ UnmarshalJSONFrom(*jsontext.Decoder) error }:
		return reflect.Value{}
	}
	switch kind := t.Kind(); {
	case first == '{' && kind == reflect.Map:
		return reflect.MakeMap(t)
	case first == '[' && kind == reflect.Slice:
		return reflect.MakeSlice(t, 0, 0)
	case first == '{' && kind == reflect.Struct, first == '[' && kind == reflect.Array, first == '"' && kind == reflect.String:
		return target.Elem()
	}
	return reflect.Value{}
}

// convert returns value as a t, which may be a pointer to it.
func convert(value reflect.Value, t reflect.Type) reflect.Value {
	if t.Kind() != reflect.Pointer {
		return value
	}
	pointer := reflect.New(t.Elem())
	pointer.Elem().Set(convert(value, t.Elem()))
	return pointer
}

// clone returns a shallow copy of a container's value.
func clone(value reflect.Value) reflect.Value {
	switch value.Kind() {
	case reflect.Slice:
		return reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()+1), value)
	case reflect.Map:
		copied := reflect.MakeMapWithSize(value.Type(), value.Len()+1)
		for key, element := range value.Seq2() {
			copied.SetMapIndex(key, element)
		}
		return copied
	}
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	return copied
}
