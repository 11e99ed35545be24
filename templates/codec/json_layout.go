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
}

// A span is the offsets of a member: its name, without the quotes, and its value.
type span struct {
	name, nameEnd, value, valueEnd int
}

func (s span) of(data []byte) member {
	return member{data[s.name:s.nameEnd], data[s.value:s.valueEnd]}
}

// flatVariant decodes the whole input as a variant of u, if it is a small object
// with no other inside, and a known tag. If not, it reads nothing and returns nil.
func (d *decoder) flatVariant(u *union) object {
	data := d.in.data
	if len(data) == 0 || len(data) > maxFlat || bytes.IndexByte(data[1:], '{') >= 0 || !d.last.take(data) {
		return nil
	}
	tag := nullJSON
	for _, s := range d.last.spans {
		if string(data[s.name:s.nameEnd]) == u.key {
			tag = s.of(data).raw
		}
	}
	if tag[0] != '"' {
		return nil
	}
	v, known := u.byTag(d.unquote(tag, nil)).(object)
	if !known {
		return nil
	}
	d.depth++
	extra := v.reset()
	for _, s := range d.last.spans {
		d.replay(v, extra, s.of(data))
	}
	d.depth--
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
	was, is := 0, 0 // the offsets reached in l.text and in data
	for i, s := range l.spans {
		shift := is - was
		is = s.valueEnd + shift
		// The byte after a number is what shows that it has not grown.
		if rest := data[was+shift:]; !bytes.HasPrefix(rest, l.text[was:s.valueEnd+1]) {
			if !bytes.HasPrefix(rest, l.text[was:s.value]) {
				return false
			}
			l.in.reset(data[s.value+shift:], nil)
			raw, err := l.in.tokens.ReadValue()
			if err != nil || len(raw) != l.in.offset() { // as when a space comes first
				return false
			}
			is = s.value + shift + len(raw)
		}
		l.spans[i], was = span{s.name + shift, s.nameEnd + shift, s.value + shift, is}, s.valueEnd
	}
	return was > 0 && bytes.Equal(data[is:], l.text[was:])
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
