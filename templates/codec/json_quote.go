package codec

import (
	"bytes"
	"encoding/json/jsontext"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// appendQuoted writes s as jsontext would. Requests are mostly prose, so it copies
// the stretches between common escapes whole, and leaves the rest to jsontext.
func appendQuoted(buf []byte, s string) []byte {
	start := len(buf)
	buf = append(buf, '"')
	for rest, ok := s, utf8.ValidString(s); ok; {
		n := plainPrefix(rest)
		if buf = append(buf, rest[:n]...); n == len(rest) {
			return append(buf, '"')
		}
		letter := commonEscapes[rest[n]]
		buf = append(buf, '\\', letter)
		rest, ok = rest[n+1:], letter != 0
	}
	buf, _ = jsontext.AppendQuote(buf[:start], s) // invalid UTF-8 becomes U+FFFD
	return buf
}

var commonEscapes = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}

// unquote returns the text of a JSON string that jsontext has checked: part of
// raw if it can, and otherwise appended to buf. It is the inverse of
// appendQuoted, and shares the work with jsontext in the same way.
func (d *decoder) unquote(raw, buf []byte) []byte {
	rest := raw[1 : len(raw)-1]
	if !d.escapes {
		return rest
	}
	for text := buf; !d.careful; {
		n := bytes.IndexByte(rest, '\\')
		if n < 0 && len(text) == 0 {
			return rest
		} else if n < 0 {
			return append(text, rest...)
		}
		c := commonUnescapes[rest[n+1]]
		if c == 0 {
			break
		}
		text, rest = append(append(slices.Grow(text, len(rest)), rest[:n]...), c), rest[n+2:]
	}
	buf, _ = jsontext.AppendUnquote(buf, raw) // invalid UTF-8 becomes U+FFFD
	return buf
}

var commonUnescapes = [256]byte{'"': '"', '\\': '\\', 'n': '\n', 'r': '\r', 't': '\t'}

// plainPrefix returns how many bytes at the start of s need no escape.
func plainPrefix(s string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; len(s)-n >= 8; n += 8 {
		b := s[n : n+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// A subtraction borrows from the high bit of the first byte that is a
		// control character, a quote or a backslash.
		if found := ((w - ones*' ') | (w ^ ones*'"' - ones) | (w ^ ones*'\\' - ones)) &^ w & highs; found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	for n < len(s) && s[n] >= ' ' && s[n] != '"' && s[n] != '\\' {
		n++
	}
	return n
}
