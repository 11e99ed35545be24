package codec

import (
	"strings"
)

// Each decodeX reads the next value into *p. If that is null or of another
// type, it leaves the zero value there, and the mark says which.

const (
	scratchSize     = 32 << 10
	maxShortString  = 128
	maxRecentString = 32 << 10
	textBlock       = 512 // all that a short string can pin
)

// string copies b, sharing an allocation with other short strings. One that
// comes again and again, like the id in each delta, is copied once.
func (d *decoder) string(b []byte) string {
	switch {
	case len(b) <= 1 || len(b) > maxRecentString:
		return string(b)
	case len(b) > maxShortString:
		return d.longString(b)
	}
	recent := &d.recent[(len(b)+int(b[len(b)-1]))%len(d.recent)]
	if s := *recent; len(s) == len(b) && s[0] == b[0] && s == string(b) { // the first byte settles most misses
		return s
	}
	if d.text.Cap()-d.text.Len() < len(b) {
		d.text = strings.Builder{}
		d.text.Grow(textBlock)
	}
	start := d.text.Len()
	d.text.Write(b)
	*recent = d.text.String()[start:]
	return *recent
}

// longString copies b unless it came a moment ago. A stream has its instructions
// three times, and each finished text four times.
func (d *decoder) longString(b []byte) string {
	recent := &d.recentLong[len(b)%len(d.recentLong)]
	if *recent != string(b) {
		*recent = string(b)
	}
	return *recent
}

func decodeString[T ~string](d *decoder, p *T) mark {
	text, m := d.textValue()
	*p = T(text)
	return m
}

func (d *decoder) textValue() (string, mark) {
	in := d.in
	start, first := in.ahead()
	if first != '"' || d.next != nil || d.careful {
		return d.textOf(d.value())
	}
	// Most values are strings without escapes, so those are read here with no further call.
	if _, err := in.tokens.ReadToken(); err != nil {
		d.fail(err)
		return "", null
	}
	raw := in.since(start)
	if len(raw) == len(`""`) || in.hasEscape(start) {
		return d.textOf(raw)
	}
	return d.string(raw[1 : len(raw)-1]), plain
}

func (d *decoder) textOf(raw []byte) (string, mark) {
	switch {
	case raw[0] != '"':
		return "", d.reject(raw)
	case len(raw) == len(`""`):
		return "", blank
	}
	return d.string(d.unquote(raw, d.scratch[:0])), plain
}

// decodeTag reads a tag that has no field, and is given as JSON. Any other value goes to Extra.
func decodeTag(d *decoder, tag string) mark {
	raw := d.value()
	if string(raw) == tag || raw[0] == '"' && string(d.unquote(raw, nil)) == unquoteLiteral(tag) {
		return plain
	}
	return d.reject(raw)
}

func decodeBool[T ~bool](d *decoder, p *T) mark {
	raw := d.value()
	*p = raw[0] == 't'
	if *p || raw[0] == 'f' {
		return plain
	}
	return d.reject(raw)
}

func decodeInt[T ~int | ~int64](d *decoder, p *T) mark {
	raw := d.value()
	n, ok := parseDigits(raw) // which is inlined
	if !ok {
		n, ok = parseInt(raw)
	}
	*p = T(n)
	if ok && int64(*p) == n { // an int may have only 32 bits
		return plain
	}
	*p = 0
	return d.reject(raw)
}

func decodeUint[T ~uint64](d *decoder, p *T) mark {
	raw := d.value()
	n, ok := parseUint(raw)
	*p = T(n)
	if ok {
		return plain
	}
	return d.reject(raw)
}

func decodeFloat[T ~float64](d *decoder, p *T) mark {
	raw := d.value()
	f, exact, ok := parseFloat(raw)
	*p = T(f)
	switch {
	case !ok:
		return d.reject(raw)
	case !exact:
		d.misfit = raw
		return rounded
	case f == 0 && raw[0] == '-':
		return minusZero
	}
	return plain
}

func decodeRaw[T ~[]byte](d *decoder, p *T) mark {
	raw := d.value()
	if raw[0] == 'n' {
		*p = nil
		return null
	}
	*p = T(d.keep(raw))
	return plain
}

func decodeStruct[T any, P structPointer[T]](d *decoder, p *T) mark {
	*p = *new(T)
	return d.object(P(p))
}

func decodePointer[T any](d *decoder, p **T, decode func(*decoder, *T) mark) mark {
	*p = nil
	if d.peek() == 'n' {
		return d.reject(d.value())
	}
	v := new(T)
	m := decode(d, v)
	if m != absent {
		*p = v
	}
	if m == minusZero { // a pointer that is set is written as it is, sign and all
		return plain
	}
	return m
}

// orNull makes null a fitting element, for a type whose zero value encodes as null.
func orNull(m mark) mark {
	if m == null {
		return plain
	}
	return m
}

// fits reports whether an element with mark m will be encoded as it came.
func (d *decoder) fits(m mark) bool {
	d.misfit = nil
	return m != absent && m != null
}

// emptyList reads the next value if it is a held "[]", which then needs no cursor.
func (d *decoder) emptyList() bool {
	if string(d.next) != "[]" {
		return false
	}
	d.next = nil
	return true
}

// decodeList rejects the whole list if one element does not fit.
func decodeList[S ~[]T, T any](d *decoder, p *S, decode func(*decoder, *T) mark) mark {
	if d.emptyList() {
		*p = S{}
		return plain
	}
	*p = nil
	f, m := d.enter('[')
	if m != plain {
		return m
	}
	list, ok := S{}, true
	for ok && d.moreElements() {
		list = append(list, *new(T))
		ok = d.fits(decode(d, &list[len(list)-1]))
	}
	for d.moreElements() { // those after a misfit
		d.value()
	}
	if raw := d.leave(f); !ok {
		return d.reject(raw)
	}
	*p = list
	return plain
}

// decodeMap rejects the whole map if one value does not fit.
func decodeMap[M ~map[string]T, T any](d *decoder, p *M, decode func(*decoder, *T) mark) mark {
	*p = nil
	f, m := d.enter('{')
	if m != plain {
		return m
	}
	values, ok := M{}, true
	for name := d.name(); name != nil; name = d.name() {
		var v T
		d.checkName(name)
		ok = d.fits(decode(d, &v)) && ok
		values[d.string(name)] = v
	}
	if raw := d.leave(f); !ok {
		return d.reject(raw)
	}
	*p = values
	return plain
}
