package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/json/jsontext"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// quote writes s as jsontext would, and then the byte after. Requests are mostly prose,
// so it copies the stretches between common escapes whole, and leaves the rest to jsontext.
func (w *walker) quote(s string, after byte) {
	start := len(w.buf)
	if len(s) > maxPooledJSON {
		w.buf = slices.Grow(w.buf, len(s)+len(s)/4) // with room for escapes and what follows, so that it is copied once
	}
	w.buf = append(w.buf, '"')
	for rest := s; ; {
		n := plainASCII(rest)
		if n < len(rest) && rest[n] >= utf8.RuneSelf {
			n += plainPrefix(rest[n:])
		}
		w.buf = append(w.buf, rest[:n]...)
		if n == len(rest) {
			w.buf = append(w.buf, '"', after)
			return
		}
		letter := commonEscapes[rest[n]]
		if letter == 0 {
			break
		}
		w.buf = append(w.buf, '\\', letter)
		rest = rest[n+1:]
	}
	w.buf, _ = jsontext.AppendQuote(w.buf[:start], s) // invalid UTF-8 becomes U+FFFD
	w.buf = append(w.buf, after)
}

var commonEscapes = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}

// unquote returns the text of a JSON string that jsontext has checked: part of
// raw if it can, and otherwise appended to buf. It is the inverse of
// quote, and shares the work with jsontext in the same way.
func (d *decoder) unquote(raw, buf []byte) []byte {
	rest := raw[1 : len(raw)-1]
	n := bytes.IndexByte(rest, '\\')
	if n < 0 && (!d.careful || utf8.Valid(rest)) {
		return rest
	}
	text := slices.Grow(buf, len(rest))
	for !d.careful && commonUnescapes[rest[n+1]] != 0 {
		text = append(text, rest[:n]...)
		text = append(text, commonUnescapes[rest[n+1]])
		rest = rest[n+2:]
		if n = bytes.IndexByte(rest, '\\'); n < 0 {
			return append(text, rest...)
		}
	}
	text, _ = jsontext.AppendUnquote(text[:len(buf)], raw) // invalid UTF-8 becomes U+FFFD
	return text
}

var commonUnescapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'n': '\n', 'r': '\r', 't': '\t'}

// plainPrefix returns how many bytes at the start of s are valid UTF-8 that needs no escape.
func plainPrefix(s string) int {
	n := 0
	for n < len(s) {
		size := 0
		if s[n] < utf8.RuneSelf {
			size = plainASCII(s[n:])
		} else if _, width := utf8.DecodeRuneInString(s[n:]); width > 1 {
			size = width
		}
		if size == 0 {
			break
		}
		n += size
	}
	return n
}

// longText is the length from which a string is likely to be an image or the like, with no escapes.
const longText = 1 << 10

// plainASCII is plainPrefix for ASCII alone. It looks at eight bytes at a time.
func plainASCII(s string) int {
	rest := s
	if len(s) >= longText {
		for len(rest) > 32 && unusual(rest)|unusual(rest[8:])|unusual(rest[16:])|unusual(rest[24:]) == 0 {
			rest = rest[32:]
		}
	}
	for ; len(rest) > 8; rest = rest[8:] {
		if found := unusual(rest); found != 0 {
			return len(s) - len(rest) + bits.TrailingZeros64(found)/8
		}
	}
	if last := len(s) - 8; last >= 0 { // these eight may overlap those before
		return last + bits.TrailingZeros64(unusual(s[last:]))/8
	}
	n := 0
	for n < len(s) && s[n] >= ' ' && s[n] < utf8.RuneSelf && s[n] != '"' && s[n] != '\\' {
		n++
	}
	return n
}

// unusual looks at the first eight bytes of s. The lowest bit that is set in the result,
// if any, is in the first of them that needs an escape or is not ASCII.
func unusual(s string) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	w := binary.LittleEndian.Uint64([]byte(s[:8]))
	// Flipping bit 1 puts the quote right after the control characters. Each
	// subtraction leaves the high bit set where it borrows, and one of them
	// does so where that bit was set before.
	return (((w ^ ones*2) - ones*(' '+1)) | ((w ^ ones*'\\') - ones)) & highs
}
