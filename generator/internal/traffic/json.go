package traffic

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
)

// A scanner reads JSON from a stream, and knows the line that it is at.
type scanner struct {
	*jsontext.Decoder
	source *bufio.Reader
	unread bytes.Reader // what an earlier decoder took from source and did not use

	newlines int // in all that the decoder has been given
	given    int // bytes, since the last value
}

func newScanner(source *bufio.Reader) *scanner {
	s := &scanner{source: source}
	s.Decoder = jsontext.NewDecoder(s, lenient...)
	return s
}

// Read feeds the decoder. It keeps reads small, so that [scanner.line] has little to count.
func (s *scanner) Read(p []byte) (n int, err error) {
	if s.given > MaxSize {
		return 0, errTooLarge
	}
	p = p[:min(len(p), bufferSize)]
	if s.unread.Len() > 0 {
		n, err = s.unread.Read(p)
	} else {
		n, err = s.source.Read(p)
	}
	s.given += n
	s.newlines += newlines(p[:n])
	return n, err
}

func newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// ahead returns the unread input from the start of the next value on.
func (s *scanner) ahead() []byte { return bytes.TrimLeft(s.UnreadBuffer(), " \t\r\n,:") }

// line returns the line on which the next value starts.
func (s *scanner) line() int { return 1 + s.newlines - newlines(s.ahead()) }

// next returns the next value, and the line on which it starts.
func (s *scanner) next() (Value, int, error) {
	s.given = 0
	raw, err := s.ReadValue()
	if err != nil {
		return nil, s.line(), s.locate(err)
	}
	return Value(raw), 1 + s.newlines - newlines(s.UnreadBuffer()) - newlines(raw), nil
}

// locate adds to a fault of syntax its line, if that is not the one on which the value starts.
func (s *scanner) locate(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if !isSyntax {
		return err
	}
	unread := s.UnreadBuffer()
	offset := min(max(syntax.ByteOffset-s.InputOffset(), 0), int64(len(unread)))
	if line := 1 + s.newlines - newlines(unread[offset:]); line > s.line() {
		syntax.Err = fmt.Errorf("on line %d, %w", line, syntax.Err)
	}
	return err
}

// recover goes on, after a fault, at the next line that starts with an object.
func (s *scanner) recover() {
	held, _ := io.ReadAll(io.MultiReader(bytes.NewReader(s.ahead()), &s.unread)) // neither can fail
	s.newlines = s.line() - 1
	s.unread.Reset(held)
	s.Reset(s, lenient...)
	for previous := byte(0); ; {
		var from io.ByteScanner = s.source
		if s.unread.Len() > 0 {
			from = &s.unread
		}
		c, err := from.ReadByte()
		switch {
		case err != nil:
			return
		case c == '{' && previous == '\n':
			_ = from.UnreadByte() // which was just read
			return
		case c == '\n':
			s.newlines++
		}
		previous = c
	}
}

// readValues reads one value, or several in a row as in JSON lines.
func (s *sequence) readValues(text *bufio.Reader) {
	values := newScanner(text)
	for {
		switch v, line, err := values.next(); {
		case err == nil:
			s.add(v, line, false)
		case errors.Is(err, io.EOF), !s.fault(line, err):
			return
		default:
			values.recover()
		}
	}
}

// readArray reads the elements of arrays, one at a time.
func (s *sequence) readArray(text *bufio.Reader) {
	values := newScanner(text)
	add := func(v Value, line int) { s.add(v, line, false) }
	s.readEach(values, func() error { return values.elements(add) })
}

// readEach calls read for each value that is left, up to the first fault.
func (s *sequence) readEach(values *scanner, read func() error) {
	for {
		if err := read(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			s.fault(values.line(), err)
			return
		}
	}
}

// elements calls visit for each element of the next value, or for the value itself if
// it is no array.
func (s *scanner) elements(visit func(v Value, line int)) error {
	visitNext := func() error {
		v, line, err := s.next()
		if err == nil {
			visit(v, line)
		}
		return err
	}
	if s.PeekKind() != '[' {
		return visitNext()
	}
	return s.within(']', visitNext)
}

// within opens the next object or array, calls read until the delimiter end, and closes it.
func (s *scanner) within(end jsontext.Kind, read func() error) error {
	_, err := s.ReadToken()
	for err == nil && s.PeekKind() != end {
		err = read()
	}
	if err == nil {
		_, err = s.ReadToken()
	}
	return err
}

// member calls read at the member of the next value that has this name, and skips the rest.
func (s *scanner) member(name string, read func() error) error {
	skip := func() error {
		_, _, err := s.next()
		return err
	}
	if s.PeekKind() != '{' {
		return skip()
	}
	return s.within('}', func() error {
		switch key, _, err := s.next(); {
		case err != nil:
			return err
		case key.Text() == name:
			return read()
		}
		return skip()
	})
}
