package codec

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
)

// A decoder walks one JSON text. Its first error sticks: after it every value
// is null and every list has ended, so generated code checks nothing.
type decoder struct {
	in      *cursor   // the last of cursors that is in use
	cursors []*cursor // one for the input, and one for each held value being read
	level   int
	depth   int
	err     error

	held   []member // members read while looking for a tag
	next   []byte   // a held value, which the next read takes
	misfit []byte   // the value just read, if it belongs in Extra

	// careful is set on a second attempt, which takes invalid UTF-8, repeated
	// tags and escapes in names. The first is spared the cost of looking for them.
	careful bool

	// guessedWrong stops the guessing of variants for the rest of the input.
	guessedWrong bool

	sample sample

	text       strings.Builder   // short strings share its allocation
	recent     [64]string        // short strings that may well come again
	recentLong [32]string        // and longer ones
	scratch    [scratchSize]byte // for unquoting
	result     any               // a *U in which to decode the union U
}

var (
	decoders = sync.Pool{New: func() any { return new(decoder) }}

	errTooDeep  = fmt.Errorf("values nest more than %d deep", maxDepth)
	errTakeCare = errors.New("the input needs a careful attempt")
)

// unmarshal decodes all of data into *p, whose type is called name. As is usual
// in Go, null leaves *p as it is.
func unmarshal[T any](data []byte, p *T, name string, decode func(*decoder, *T) mark) error {
	if isNull(data) {
		return nil
	}
	d := takeDecoder()
	defer d.release()
	return d.decodeAll(data, name, func() mark { return decode(d, p) })
}

// unmarshalObject is unmarshal for a struct. It is not generic, as a copy of it for
// each struct would add a megabyte to a program.
func unmarshalObject(data []byte, v object, name string) error {
	if isNull(data) {
		return nil
	}
	d := takeDecoder()
	defer d.release()
	return d.decodeAll(data, name, func() mark {
		reflect.ValueOf(v).Elem().SetZero()
		return d.object(v)
	})
}

func isNull(data []byte) bool {
	return len(data) > 0 && data[0] != '{' && bytes.Equal(bytes.TrimSpace(data), nullJSON)
}

func takeDecoder() *decoder {
	d, _ := decoders.Get().(*decoder)
	return d
}

func (d *decoder) release() {
	if cap(d.held) <= maxHeld {
		decoders.Put(d)
	}
}

// decodeAll runs decode, which must find its type in data and leave nothing over.
func (d *decoder) decodeAll(data []byte, name string, decode func() mark) error {
	err := d.run(data, false, decode)
	if err != nil && !errors.Is(err, errTooDeep) {
		err = d.run(data, true, decode)
	}
	if err != nil {
		return fmt.Errorf("decoding %s: %w", name, err)
	}
	return nil
}

// run makes one attempt on data.
func (d *decoder) run(data []byte, careful bool, decode func() mark) error {
	d.depth, d.careful, d.guessedWrong = 0, careful, false
	d.push(data)
	m := decode()
	err := d.err
	switch rest := d.in.tokens.UnreadBuffer(); {
	case err != nil:
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	case len(rest) > 0 && len(bytes.TrimLeft(rest, " \t\r\n")) > 0:
		err = fmt.Errorf("more data after the value, which ends at offset %d", d.in.offset())
	case m == null || m == absent:
		err = fmt.Errorf("this JSON %s does not fit", typeOf(bytes.TrimSpace(data)[0]))
	}
	d.err, d.misfit = nil, nil
	d.pop()
	return err
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// reject sets aside a value that is not of the type wanted.
func (d *decoder) reject(raw []byte) mark {
	if raw[0] == 'n' {
		return null
	}
	d.misfit = raw
	return absent
}

// keep returns a copy of raw that outlives the input.
func (d *decoder) keep(raw []byte) json.RawMessage {
	if d.careful {
		if valid, err := jsontext.AppendFormat(nil, raw, lenientText...); err == nil {
			return valid
		}
	}
	return bytes.Clone(raw)
}

// object decodes the next value into v, which is empty.
func (d *decoder) object(v object) mark {
	f, m := d.enter('{')
	if m == plain {
		d.members(&target{object: v, extra: v.reset()}, "")
		d.leave(f)
	}
	return m
}

// A target is a struct that is being decoded.
type target struct {
	object object
	extra  *Extra
	aside  lengthSet // of the names in extra
}

// members decodes the rest of an object, in which the tag key has been seen.
func (d *decoder) members(t *target, key string) {
	for name := d.name(); name != nil; name = d.name() {
		if string(name) == key && key != "" && !d.careful {
			d.fail(errTakeCare) // the tag is repeated, and the last one counts
		}
		// This is d.member, which is too large to be inlined where most time is spent.
		if known := t.object.decodeMember(d, name); !known || d.misfit != nil || t.aside.has(len(name)) {
			d.setAside(t, name, known)
		}
	}
}

// member decodes m into t. If it has no value, that is still to be read.
func (d *decoder) member(t *target, m member) {
	d.next = m.raw
	if known := t.object.decodeMember(d, m.name); !known || d.misfit != nil || t.aside.has(len(m.name)) {
		d.setAside(t, m.name, known)
	}
}

// setAside brings Extra up to date with a member that decodeMember has seen.
func (d *decoder) setAside(t *target, name []byte, known bool) {
	raw := d.misfit
	d.misfit = nil
	if !known {
		d.checkName(name)
		raw = d.value()
	}
	if raw == nil {
		delete(*t.extra, string(name)) // the last of duplicate names wins
		return
	}
	if *t.extra == nil {
		*t.extra = Extra{}
	}
	(*t.extra)[d.string(name)] = d.keep(raw)
	t.aside.add(len(name))
}
