package client

import (
	"io"
	"strings"
)

// isSequence reports whether a media type is a JSON text sequence (RFC 7464).
func isSequence(mediaType string) bool {
	return strings.Contains(strings.ToLower(mediaType), "json-seq")
}

// sequenceReader turns a JSON text sequence, whose values may each take several
// lines, into one value a line.
type sequenceReader struct {
	source            io.Reader
	depth             int // of the open objects and arrays
	inString, escaped bool
}

func (r *sequenceReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	for i, c := range p[:n] {
		p[i] = r.translate(c)
	}
	return n, err
}

func (r *sequenceReader) translate(c byte) byte {
	const recordSeparator = 0x1e // which starts a value, even if the last was cut off
	switch {
	case c == recordSeparator:
		*r = sequenceReader{source: r.source}
		return '\n'
	case r.inString:
		r.inString = r.escaped || c != '"'
		r.escaped = !r.escaped && c == '\\'
	case c == '"':
		r.inString = true
	case c == '{' || c == '[':
		r.depth++
	case c == '}' || c == ']':
		r.depth--
	case (c == '\n' || c == '\r') && r.depth > 0:
		return ' '
	}
	return c
}
