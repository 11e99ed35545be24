package codec

import "bytes"

// maxFlat is the size of the largest object whose layout is worth keeping.
const maxFlat = 1 << 10

// A layout is the last flat object that a decoder was given, and where its members
// lie. One delta of a stream differs from the last in two or three values, so
// only those go through jsontext: the other bytes it has checked already.
type layout struct {
	text  []byte
	spans []span
	in    cursor

	changed []byte // the values that differ in the next object, each followed by a space
	sizes   []int  // of those values
}

// A span is the offsets of a member: its name, without the quotes, and its value.
type span struct {
	name, nameEnd, value, valueEnd int
}

func (s span) of(data []byte) member {
	return member{data[s.name:s.nameEnd], data[s.value:s.valueEnd]}
}

// flatVariant decodes data as a variant of u, if it is a small object with a known
// tag and no other object inside. If anything is unusual it returns nil, and leaves
// data to be decoded in full.
func (d *decoder) flatVariant(data []byte, u *union) object {
	if u == nil || u.key == "" || len(data) == 0 || len(data) > maxFlat || bytes.IndexByte(data[1:], '{') >= 0 || !d.last.take(data) {
		return nil
	}
	tag := nullJSON
	for _, s := range d.last.spans {
		if s.nameEnd-s.name == len(u.key) && string(data[s.name:s.nameEnd]) == u.key {
			tag = s.of(data).raw
		}
	}
	if tag[0] != '"' {
		return nil
	}
	d.begin(data, false)
	v, known := u.byTag(d.unquote(tag, nil)).(object)
	if !known {
		return nil
	}
	d.depth++
	extra := v.reset()
	for _, s := range d.last.spans {
		d.replay(v, extra, s.of(data))
	}
	if d.err != nil {
		return nil
	}
	return v
}

// take makes l the layout of data, and reports whether that is a valid object.
func (l *layout) take(data []byte) bool {
	if !l.follow(data) && !l.split(data) {
		l.spans = l.spans[:0]
		return false
	}
	l.text = append(l.text[:0], data...)
	return true
}

// follow moves the spans to data, if that differs from l.text in values alone.
func (l *layout) follow(data []byte) bool {
	l.changed, l.sizes = l.changed[:0], l.sizes[:0]
	was, is := 0, 0 // the offsets reached in l.text and in data
	for i, s := range l.spans {
		shift, size := is-was, s.valueEnd-s.value
		// The byte after a number is what shows that it has not grown.
		if !bytes.HasPrefix(data[is:], l.text[was:s.valueEnd+1]) {
			if !bytes.HasPrefix(data[is:], l.text[was:s.value]) {
				return false
			}
			rest := data[s.value+shift:]
			if size = l.guessSize(i, rest); size <= 0 {
				return false
			}
			l.changed, l.sizes = append(append(l.changed, rest[:size]...), ' '), append(l.sizes, size)
		}
		was, is = s.valueEnd, s.value+shift+size
		l.spans[i] = span{s.name + shift, s.nameEnd + shift, s.value + shift, is}
	}
	return was > 0 && bytes.Equal(data[is:], l.text[was:]) && l.guessedRight()
}

// guessSize takes member i's new value, at the start of rest, to end where the
// bytes that followed the old one come again.
func (l *layout) guessSize(i int, rest []byte) int {
	end := l.spans[i].valueEnd
	if i == len(l.spans)-1 {
		return len(rest) - len(l.text[end:])
	}
	return bytes.Index(rest, l.text[end:l.spans[i+1].value])
}

// guessedRight reports whether each of the changes is exactly one JSON value. They
// are read in one go, as a reset costs jsontext more than a short value does.
func (l *layout) guessedRight() bool {
	l.in.reset(l.changed, nil)
	start := 0
	for _, size := range l.sizes {
		if raw, err := l.in.tokens.ReadValue(); err != nil || len(raw) != size || l.in.offset() != start+size {
			return false
		}
		start += size + len(" ")
	}
	return true
}

// split finds the spans of data anew.
func (l *layout) split(data []byte) bool {
	l.spans = l.spans[:0]
	l.in.reset(data, strictText)
	if open, err := l.in.tokens.ReadToken(); err != nil || open.Kind() != '{' {
		return false
	}
	for l.in.tokens.PeekKind() == '"' {
		name, nameErr := l.in.tokens.ReadValue()
		nameEnd := l.in.offset()
		raw, err := l.in.tokens.ReadValue()
		if nameErr != nil || err != nil {
			return false
		}
		end := l.in.offset()
		l.spans = append(l.spans, span{nameEnd - len(name) + 1, nameEnd - 1, end - len(raw), end})
	}
	_, err := l.in.tokens.ReadToken() // only a closing brace can stand here
	return err == nil && l.in.offset() == len(data)
}
