package codec

import (
	"bytes"
	"encoding/json/jsontext"
)

// A cursor reads tokens straight from data, without a copy. It looks ahead in
// data to see what comes next, but only jsontext decides what is valid.
type cursor struct {
	tokens jsontext.Decoder
	source bytes.Buffer
	data   []byte

	backslash int // where the next one is, as of the last call of hasEscape
}

// A frame is an array or object that is being read.
type frame struct {
	start int
	held  bool // it has a cursor of its own
}

var (
	strictText  = []jsontext.Options{jsontext.AllowDuplicateNames(true)}
	lenientText = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

	nullJSON = []byte("null")

	betweenTokens = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ',': true, ':': true}
)

func (c *cursor) reset(data []byte, options []jsontext.Options) {
	c.data, c.source, c.backslash = data, *bytes.NewBuffer(data), -1
	c.tokens.Reset(&c.source, options...)
}

// offset returns where in data the last read ended.
func (c *cursor) offset() int { return int(c.tokens.InputOffset()) }

// ahead returns where the next token starts and its first byte, which is 0 at the end.
func (c *cursor) ahead() (start int, first byte) {
	data := c.data
	for i := uint(c.tokens.InputOffset()); i < uint(len(data)); i++ {
		if !betweenTokens[data[i]] {
			return int(i), data[i]
		}
	}
	return len(data), 0
}

// since returns the input from start to the end of the last read.
func (c *cursor) since(start int) []byte {
	end := c.offset()
	return c.data[start:end:end]
}

// hasEscape reports whether the last read, which began at start, has a backslash.
// One search serves all the strings up to the next one.
func (c *cursor) hasEscape(start int) bool {
	if c.backslash < start {
		c.backslash = len(c.data)
		if n := bytes.IndexByte(c.data[start:], '\\'); n >= 0 {
			c.backslash = start + n
		}
	}
	return c.backslash < c.offset()
}

// push makes data the input until the matching pop.
func (d *decoder) push(data []byte) {
	if d.level == len(d.cursors) {
		d.cursors = append(d.cursors, new(cursor))
	}
	d.in = d.cursors[d.level]
	d.level++
	if d.careful {
		d.in.reset(data, lenientText)
	} else {
		d.in.reset(data, strictText)
	}
}

func (d *decoder) pop() {
	if c := d.in; len(c.data) > maxPooledJSON {
		*c = cursor{} // a pooled decoder must not pin a large input
	}
	if d.level--; d.level > 0 {
		d.in = d.cursors[d.level-1]
	}
}

// peek returns the kind of the next value, as jsontext names it.
func (d *decoder) peek() byte {
	var first byte
	if d.next != nil {
		first = d.next[0]
	} else {
		_, first = d.in.ahead()
	}
	if startsNumber(first) {
		return '0'
	}
	return first
}

// value reads the next value. The result is part of the input.
func (d *decoder) value() []byte {
	if raw := d.next; raw != nil {
		d.next = nil
		return raw
	}
	var err error
	in := d.in
	start, first := in.ahead()
	if first == '{' || first == '[' {
		_, err = in.tokens.ReadValue()
	} else {
		_, err = in.tokens.ReadToken() // which does the same for a scalar, in less time
	}
	if err != nil {
		d.fail(err)
		return nullJSON
	}
	return in.since(start)
}

// name reads the name of the next member, and returns nil at the end of the object.
// The first attempt undoes no escapes, so whoever finds no field for the name, or
// one with a backslash, calls checkName.
func (d *decoder) name() []byte {
	in := d.in
	start, first := in.ahead()
	if first == '}' || d.err != nil {
		return nil
	}
	if _, err := in.tokens.ReadToken(); err != nil {
		d.fail(err)
		return nil
	}
	if d.careful {
		return d.unquote(in.since(start), nil)
	}
	return in.data[start+1 : in.offset()-1]
}

// checkName asks for the careful attempt if name needs it.
func (d *decoder) checkName(name []byte) {
	if !d.careful && bytes.IndexByte(name, '\\') >= 0 {
		d.fail(errTakeCare)
	}
}

// moreElements reports whether the array that is being read has another element.
func (d *decoder) moreElements() bool {
	_, first := d.in.ahead()
	return first != ']' && d.err == nil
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
	if d.bracket(); d.err == nil {
		f.start = d.in.offset() - 1
	}
	d.depth++
	return f, plain
}

// leave ends f and returns its JSON.
func (d *decoder) leave(f frame) []byte {
	d.bracket()
	d.depth--
	raw := d.in.since(f.start)
	if f.held {
		d.pop()
	}
	return raw
}

func (d *decoder) bracket() {
	if _, err := d.in.tokens.ReadToken(); err != nil {
		d.fail(err)
	}
}
