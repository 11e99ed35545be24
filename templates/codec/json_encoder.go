package codec

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// maxPooledJSON is the largest buffer that a pooled encoder or decoder keeps.
const maxPooledJSON = 1 << 20

// optional is what stands for an optional field that is unset: nothing.
const optional = ""

// An encoder appends JSON to buf. Its first error sticks.
type encoder struct {
	buf   []byte
	err   error
	depth int

	scope
	beaten   []string // keys of Extra that set fields have beaten
	spelling []byte   // how the float that is written next was sent

	// While probing, nothing is written; found says if probe would have been.
	probing, found bool
	probe          string
}

// A scope is the state of the object that is being written.
type scope struct {
	extra       Extra
	firstBeaten int
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func marshal(v value) ([]byte, error) {
	e, _ := encoders.Get().(*encoder)
	e.buf, e.err, e.spelling = e.buf[:0], nil, nil
	v.encode(e)
	data, err := e.buf, e.err
	if cap(data) <= maxPooledJSON {
		data = bytes.Clone(data)
		encoders.Put(e)
	}
	if err != nil {
		return nil, fmt.Errorf("encoding %T: %w", v, err)
	}
	return data, nil
}

// has reports whether v would be written with a member name that is not null.
func has(v object, name string) bool {
	e := encoder{probing: true, probe: name}
	v.encode(&e)
	return e.found
}

// fail records err, with the name of the member that it is about, if that is
// the last thing written.
func (e *encoder) fail(err error) {
	if e.err != nil {
		return
	}
	e.err = err
	if before, ok := bytes.CutSuffix(e.buf, []byte(`":`)); ok {
		e.err = fmt.Errorf("member %.64q: %w", before[bytes.LastIndexByte(before, '"')+1:], err)
	}
}

// begin starts an object, and returns what end needs.
func (e *encoder) begin(extra Extra) scope {
	if e.depth++; e.depth > maxDepth {
		e.fail(errTooDeep)
	}
	outer := e.scope
	e.scope = scope{extra, len(e.beaten)}
	if e.probing {
		e.found = !writesNull(extra[e.probe])
	} else {
		e.buf = append(e.buf, '{')
	}
	return outer
}

// end writes the rest of Extra and closes the object.
func (e *encoder) end(outer scope) {
	if e.probing {
		e.depth--
		return
	}
	if len(e.extra) > 0 {
		for _, name := range slices.Sorted(maps.Keys(e.extra)) {
			if e.err != nil || slices.Contains(e.beaten[e.firstBeaten:], name) {
				continue
			}
			e.name(name)
			e.raw(e.extra[name])
		}
		e.beaten = e.beaten[:e.firstBeaten]
	}
	e.buf = append(e.buf, '}')
	e.scope = outer
	e.depth--
}

// member reports whether the caller must write the value of a field, whose name
// it has then written. It deals itself with a field that is not set: in place of
// that goes the same key of Extra, else what was received, else unset.
func (e *encoder) member(name string, set bool, m mark, unset string) bool {
	if e.extra != nil {
		if raw, ok := e.extra[name]; ok {
			// An exact spelling belongs to its field. Once replaced, it is a key like any other.
			spelling := m == rounded && isRounded(raw)
			if !set && !spelling {
				return false
			}
			e.beaten = append(e.beaten, name)
			e.found = e.found && name != e.probe
			if set && spelling {
				e.spelling = raw
			}
		}
	}
	switch {
	case set:
		unset = ""
	case m == null:
		unset = "null"
	case m == blank:
		unset = `""`
	case m == minusZero:
		unset = "-0"
	case m == absent || unset == optional:
		return false
	}
	if e.probing {
		e.found = e.found || name == e.probe && unset != "null"
		return false
	}
	if e.err != nil {
		return false // which also ends a value that contains itself
	}
	e.name(name)
	e.buf = append(e.buf, unset...)
	return set
}

// tag writes a tag that has no field.
func (e *encoder) tag(name string, m mark, tag string) {
	if e.member(name, m == plain, m, optional) {
		e.string(tag)
	}
}

// rawMember is member for raw JSON, which may be set and yet be null.
func (e *encoder) rawMember(name string, raw []byte, m mark, unset string) bool {
	if e.probing && name == e.probe && len(raw) > 0 {
		e.found = !writesNull(raw)
		return false
	}
	return e.member(name, len(raw) > 0, m, unset)
}

// unionMember is member for a union, in which a nil pointer is written as null.
func (e *encoder) unionMember(name string, v value, m mark, unset string) bool {
	if e.probing && name == e.probe && v != nil {
		dry := encoder{probing: true}
		v.encode(&dry)
		e.found = string(dry.buf) != "null"
		return false
	}
	return e.member(name, v != nil, m, unset)
}

func writesNull(raw []byte) bool {
	raw = bytes.TrimSpace(raw)
	return len(raw) == 0 || raw[0] == 'n'
}

// structMember is member for a struct that is not behind a pointer. Unless the
// wire or Extra says otherwise, such a struct counts as set even when empty.
func structMember[T any, P structPointer[T]](e *encoder, name string, p *T, m mark) bool {
	_, inExtra := e.extra[name]
	return e.member(name, m == plain && !inExtra || !sameJSON(P(p), P(new(T))), m, optional)
}

func sameJSON(a, b value) bool {
	x, err := marshal(a)
	y, _ := marshal(b)
	return err == nil && bytes.Equal(x, y)
}

func (e *encoder) name(name string) {
	if e.buf[len(e.buf)-1] != '{' {
		e.buf = append(e.buf, ',')
	}
	e.string(name)
	e.buf = append(e.buf, ':')
}

// raw checks raw and writes it on one line, with its members in their order.
func (e *encoder) raw(raw []byte) {
	if len(raw) == 0 {
		raw = nullJSON
	}
	buf, err := jsontext.AppendFormat(e.buf, raw, lenientText...)
	if err != nil {
		e.fail(err)
		return
	}
	e.buf = buf
}
