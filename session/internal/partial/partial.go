// Package partial decodes a JSON text while it is still arriving.
package partial

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"
)

// copiesPerByte bounds the work of handing out values. Each one needs a copy of the
// lists and maps that are still open, so once those are very long, a value is handed
// out only when enough text has come to pay for it.
const copiesPerByte = 16

// Decoder reads each piece of a text once, and builds a T as encoding/json would.
type Decoder[T any] struct {
	source  source
	tokens  *jsontext.Decoder
	builder builder
	stopped bool // the value has ended, or the text is not JSON
	credit  int  // how many elements may be copied

	// The string that has begun and not ended, if any.
	stringEnd int // how far it has been read; 0 if there is none
	decoded   strings.Builder
}

// New returns a decoder for one text.
func New[T any]() *Decoder[T] {
	d := &Decoder[T]{builder: newBuilder(reflect.TypeFor[T]()), credit: 1024 * copiesPerByte}
	d.tokens = jsontext.NewDecoder(&d.source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return d
}

// Add takes the next piece of the text, and returns the value so far if there is a new
// one. A string shows as it grows; a number, and a type that decodes itself, once it is
// whole. What does not fit its field is left out. Values share their finished parts, which
// the decoder never changes.
func (d *Decoder[T]) Add(piece string) (value T, ok bool) {
	if d.stopped {
		return value, false
	}
	d.source.text = append(d.source.text, piece...)
	d.credit += len(piece) * copiesPerByte
	// The parser starts an unfinished token afresh each time, so it is asked only when one may have ended.
	mayHaveEnded := strings.Trim(piece, " \t\r\n0123456789") != ""
	if d.stringEnd > 0 {
		mayHaveEnded = d.readString()
	}
	if mayHaveEnded {
		d.readTokens()
	}
	cost := d.builder.cost()
	if !d.builder.changed || cost > d.credit && !d.stopped {
		return value, false
	}
	d.credit -= cost
	reflect.ValueOf(&value).Elem().Set(d.builder.snapshot())
	return value, true
}

// readTokens gives the builder every whole token, and the start of a string that follows them.
func (d *Decoder[T]) readTokens() {
	d.stringEnd = 0
	d.decoded.Reset()
	for !d.stopped {
		start := d.nextToken()
		token, err := d.tokens.ReadToken()
		if errors.Is(err, errNoMoreYet) {
			if start < len(d.source.text) && d.source.text[start] == '"' {
				d.stringEnd = start + 1
				d.readString()
			}
			return
		}
		if err == nil {
			d.builder.add(token, d.source.text[:d.tokens.InputOffset()], start)
		}
		d.stopped = err != nil || d.tokens.StackDepth() == 0
	}
}

// nextToken returns the offset at which the next token starts.
func (d *Decoder[T]) nextToken() int {
	return len(d.source.text) - len(bytes.TrimLeft(d.source.text[d.tokens.InputOffset():], " \t\r\n,:"))
}

// readString decodes what has come of the unfinished string, and reports whether it has ended.
func (d *Decoder[T]) readString() (ended bool) {
	rest := d.source.text[d.stringEnd:]
	n, ended := wholeCharacters(rest)
	if n > 0 && !ended {
		// Invalid characters become U+FFFD, as they do in encoding/json.
		characters, _ := jsontext.AppendUnquote(nil, `"`+string(rest[:n])+`"`)
		d.decoded.Write(characters)
		d.stringEnd += n
		d.builder.showString(d.decoded.String())
	}
	return ended
}

// wholeCharacters returns the length of the whole characters at the start of the
// inside of a string, and whether the closing quote is there.
func wholeCharacters(text []byte) (n int, ended bool) {
	for i := 0; i < len(text) && utf8.FullRune(text[i:]); {
		_, size := utf8.DecodeRune(text[i:])
		switch {
		case text[i] == '"':
			return i, true
		case bytes.HasPrefix(text[i:], []byte(`\u`)):
			size = len(`\u0000`)
		case text[i] == '\\':
			size = len(`\n`)
		}
		if i+size > len(text) {
			break
		}
		n = i + size
		if escape := text[i:n]; size == len(`\u0000`) && isFirstSurrogate(escape) {
			n = i // it waits for the second of its pair
		}
		i += size
	}
	return n, false
}

func isFirstSurrogate(escape []byte) bool {
	return (escape[2] == 'd' || escape[2] == 'D') && strings.IndexByte("89abAB", escape[3]) >= 0
}

// errNoMoreYet suspends the parser, which takes up the same token when it is next asked.
var errNoMoreYet = errors.New("no more text yet")

// source holds the text so far, and is the parser's input.
type source struct {
	text []byte
	read int
}

func (s *source) Read(p []byte) (int, error) {
	if s.read == len(s.text) {
		return 0, errNoMoreYet
	}
	n := copy(p, s.text[s.read:])
	s.read += n
	return n, nil
}
