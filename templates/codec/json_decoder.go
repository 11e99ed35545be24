package codec

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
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

	// escapes is set if any string of the input may need unquoting.
	escapes bool

	last    layout            // of an earlier input
	text    strings.Builder   // short strings share its allocation
	recent  [64]string        // short strings that may well come again
	scratch [scratchSize]byte // for unquoting
	result  any               // a *U in which to decode the union U
}

// A cursor reads tokens straight from data, without a copy.
type cursor struct {
	tokens jsontext.Decoder
	source bytes.Buffer
	data   []byte
}

func (c *cursor) reset(data []byte, options []jsontext.Options) {
	c.data, c.source = data, *bytes.NewBuffer(data)
	c.tokens.Reset(&c.source, options...)
}

// offset returns where in data the last read ended.
func (c *cursor) offset() int { return int(c.tokens.InputOffset()) }

// smallInput is the size up to which one search for escapes beats one for each string.
const smallInput = 4 << 10

// A frame is an array or object that is being read.
type frame struct {
	start int
	held  bool
}

var (
	decoders = sync.Pool{New: func() any { return new(decoder) }}

	strictText  = []jsontext.Options{jsontext.AllowDuplicateNames(true)}
	lenientText = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

	nullJSON = []byte("null")

	errTooDeep  = fmt.Errorf("values nest more than %d deep", maxDepth)
	errTakeCare = errors.New("the input needs a careful attempt")
)

// unmarshal decodes all of data into *p, whose type is called name. As is usual
// in Go, null leaves *p as it is.
func unmarshal[T any](data []byte, p *T, name string, decode func(*decoder, *T) mark) error {
	if len(data) > 0 && data[0] != '{' && bytes.Equal(bytes.TrimSpace(data), nullJSON) {
		return nil
	}
	d := takeDecoder()
	defer d.release()
	return d.decodeAll(data, name, func() mark { return decode(d, p) })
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

// begin starts an attempt on data.
func (d *decoder) begin(data []byte, careful bool) {
	d.err, d.misfit, d.depth, d.careful = nil, nil, 0, careful
	d.escapes = careful || len(data) > smallInput || bytes.IndexByte(data, '\\') >= 0
}

func (d *decoder) run(data []byte, careful bool, decode func() mark) error {
	d.begin(data, careful)
	d.push(data)
	m := decode()
	switch rest := d.in.tokens.UnreadBuffer(); {
	case d.err != nil:
		if errors.Is(d.err, io.EOF) {
			d.err = io.ErrUnexpectedEOF
		}
	case len(rest) > 0 && len(bytes.TrimLeft(rest, " \t\r\n")) > 0:
		d.err = fmt.Errorf("more data after the value, which ends at offset %d", d.in.offset())
	case m == null || m == absent:
		d.err = fmt.Errorf("this JSON %s does not fit", kindOf(bytes.TrimSpace(data)))
	}
	d.misfit = nil
	d.pop()
	return d.err
}

// push makes data the input until the matching pop.
func (d *decoder) push(data []byte) {
	if d.level == len(d.cursors) {
		d.cursors = append(d.cursors, new(cursor))
	}
	c := d.cursors[d.level]
	if d.careful {
		c.reset(data, lenientText)
	} else {
		c.reset(data, strictText)
	}
	d.in = c
	d.level++
}

func (d *decoder) pop() {
	if c := d.in; len(c.data) > maxPooledJSON {
		*c = cursor{} // a pooled decoder must not pin a large input
	}
	if d.level--; d.level > 0 {
		d.in = d.cursors[d.level-1]
	}
}

// ahead returns the input from the next value on, if no space comes before that.
// It only spares a call of PeekKind: whatever is then read, jsontext checks.
func (d *decoder) ahead() []byte {
	if d.next != nil {
		return d.next
	}
	rest := d.in.tokens.UnreadBuffer()
	if len(rest) > 0 && (rest[0] == ':' || rest[0] == ',') {
		return rest[1:]
	}
	return rest
}

// peek returns the kind of the next value, as jsontext names it.
func (d *decoder) peek() byte {
	switch rest := d.ahead(); {
	case len(rest) == 0 || rest[0] <= ' ':
		return byte(d.in.tokens.PeekKind())
	case isNumber(rest):
		return '0'
	default:
		return rest[0]
	}
}

// value reads the next value. The result is part of the input.
func (d *decoder) value() []byte {
	if raw := d.next; raw != nil {
		d.next = nil
		return raw
	}
	raw, err := d.in.tokens.ReadValue()
	if err != nil {
		d.fail(err)
		return nullJSON
	}
	return raw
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

// enter begins the next value if open starts it, and otherwise rejects it.
func (d *decoder) enter(open byte) (frame, mark) {
	if d.depth == maxDepth {
		d.fail(errTooDeep)
	}
	if d.err != nil {
		d.next = nil
		return frame{}, null
	}
	if d.peek() != open {
		return frame{}, d.reject(d.value())
	}
	f := frame{held: d.next != nil}
	if f.held {
		d.push(d.value())
	}
	if d.token(); d.err == nil {
		f.start = d.in.offset() - 1
	}
	d.depth++
	return f, plain
}

// more reports whether a value comes before the delimiter end.
func (d *decoder) more(end jsontext.Kind) bool {
	if rest := d.in.tokens.UnreadBuffer(); len(rest) > 0 && rest[0] > ' ' {
		return d.err == nil && rest[0] != byte(end) // the next read checks it
	}
	return d.err == nil && d.in.tokens.PeekKind() != end
}

// leave ends f and returns its JSON.
func (d *decoder) leave(f frame) []byte {
	d.token()
	d.depth--
	raw := d.in.data[f.start:d.in.offset()]
	if f.held {
		d.pop()
	}
	return raw
}

func (d *decoder) token() {
	if _, err := d.in.tokens.ReadToken(); err != nil {
		d.fail(err)
	}
}

// name reads the name of a member, and undoes no escapes on the first attempt.
// Whoever finds no field for it, or one with a backslash, calls checkName.
func (d *decoder) name() []byte {
	raw, err := d.in.tokens.ReadValue()
	switch {
	case err != nil:
		d.fail(err)
		return nil
	case d.careful:
		return d.unquote(raw, nil)
	}
	return raw[1 : len(raw)-1]
}

// checkName asks for the careful attempt if name needs it.
func (d *decoder) checkName(name []byte) {
	if !d.careful && d.escapes && bytes.IndexByte(name, '\\') >= 0 {
		d.fail(errTakeCare)
	}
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

// object decodes the next value into v.
func (d *decoder) object(v object) mark {
	f, m := d.enter('{')
	if m == plain {
		d.members(v, v.reset(), "")
		d.leave(f)
	}
	return m
}

// members decodes the rest of an object, in which the tag key has been seen.
func (d *decoder) members(v object, extra *Extra, key string) {
	for tokens := &d.in.tokens; d.err == nil; {
		// This is more and name, spelled out as most time is spent here.
		if rest := tokens.UnreadBuffer(); (len(rest) == 0 || rest[0] != ',') && !d.more('}') {
			return
		}
		name, err := tokens.ReadValue()
		if err != nil {
			d.fail(err)
			return
		}
		if d.careful {
			name = d.unquote(name, nil)
		} else if name = name[1 : len(name)-1]; string(name) == key && key != "" {
			d.fail(errTakeCare) // to read to the last
		}
		if known := v.decodeMember(d, name); !known || d.misfit != nil || *extra != nil {
			d.setAside(extra, name, known)
		}
	}
}

// setAside brings extra up to date with a member that decodeMember has seen.
func (d *decoder) setAside(extra *Extra, name []byte, known bool) {
	if !known {
		d.checkName(name)
		d.misfit = d.value()
	}
	if d.misfit == nil {
		delete(*extra, string(name)) // the last of duplicate names wins
		return
	}
	if *extra == nil {
		*extra = Extra{}
	}
	(*extra)[d.string(name)] = d.keep(d.misfit)
	d.misfit = nil
}

// kindOf names the JSON type of raw as JSON Schema does.
func kindOf(raw []byte) string {
	switch raw[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}
