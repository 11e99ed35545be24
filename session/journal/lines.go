package journal

import (
	"bytes"
	"encoding/base64"
	"encoding/json/jsontext"
	"fmt"
	"hash/crc32"
	"slices"
)

// A line of a journal's file is
//
//	{"n":0,"crc":"a3a6bf43","record":{}}
//
// where crc is the CRC-32 (IEEE) of the record's bytes. The number shows a line that
// was lost, repeated or moved, and the checksum one that was changed. A record that is not
// one line of JSON, such as an encrypted one, is a string under "base64" instead.
const (
	lineStart     = `{"n":`
	recordStart   = `,"record":`
	base64Start   = `,"base64":`
	byteOrderMark = "\uFEFF"
)

// position is the start of a record, or of where the next one goes.
type position struct {
	offset int64
	number int
}

// contents is what a file holds from some position on.
type contents struct {
	records      [][]byte
	last, end    position // the start and the end of the last record
	unterminated bool     // the last record has no line break after it
	leftover     bool     // blank lines, or the start of another record, follow it
}

func header(n int, record []byte) []byte {
	return fmt.Appendf(nil, `%s%d,"crc":"%08x"`, lineStart, n, crc32.ChecksumIEEE(record))
}

func formatLine(n int, record []byte) []byte {
	if bytes.ContainsAny(record, "\r\n") || !jsontext.Value(record).IsValid() {
		return fmt.Appendf(header(n, record), "%s%q}\n", base64Start, base64.StdEncoding.EncodeToString(record))
	}
	return slices.Concat(header(n, record), []byte(recordStart), record, []byte("}\n"))
}

// parseLine returns the record in a line, if that is record n and is whole.
func parseLine(n int, line []byte) (record []byte, ok bool) {
	if start, rest, isJSON := bytes.Cut(line, []byte(recordStart)); isJSON {
		record, ok = bytes.CutSuffix(rest, []byte("}"))
		return slices.Clip(record), ok && bytes.Equal(start, header(n, record))
	}
	start, rest, _ := bytes.Cut(line, []byte(base64Start+`"`))
	encoded, ok := bytes.CutSuffix(rest, []byte(`"}`))
	record, err := base64.StdEncoding.AppendDecode(nil, encoded)
	return record, ok && err == nil && bytes.Equal(start, header(n, record))
}

// parse reads the part of a file that starts at from. Its error starts with the number of a line in that part.
func parse(data []byte, from position) (contents, error) {
	found := contents{last: from, end: from}
	offset, lineNumber := from.offset, 0
	for raw := range bytes.Lines(data) {
		start := position{offset, found.end.number}
		offset += int64(len(raw))
		lineNumber++
		// After a power cut, what had not reached the disk may read as zeros.
		line := bytes.TrimRight(bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(byteOrderMark))), "\x00")
		terminated := raw[len(raw)-1] == '\n'
		record, ok := parseLine(start.number, line)
		switch {
		case len(line) == 0:
		case ok:
			found.records = append(found.records, record)
			found.last, found.end, found.unterminated = start, position{offset, start.number + 1}, !terminated
		case !terminated && isCutOff(start.number, line):
			// It is dropped.
		case start.number == 0 && bytes.HasPrefix(line, []byte(`{"version":`)):
			const format = "%d: this is not a journal; if it is a saved conversation, Load it and use MoveTo"
			return contents{}, fmt.Errorf(format, lineNumber)
		case start.number == 0 && !bytes.HasPrefix(line, []byte(lineStart)):
			return contents{}, fmt.Errorf("%d: this is not a journal, or its first line is damaged", lineNumber)
		default:
			return contents{}, fmt.Errorf("%d: record %d is damaged or missing", lineNumber, start.number)
		}
	}
	found.leftover = offset > found.end.offset
	return found, nil
}

// isCutOff reports whether the end of a file can be what a crash left of record n.
func isCutOff(n int, line []byte) bool {
	// If it starts with a whole JSON value, then that is damaged, or the line break after it.
	if _, err := jsontext.NewDecoder(bytes.NewReader(line), jsontext.AllowInvalidUTF8(true)).ReadValue(); err == nil {
		return false
	}
	// A file of another kind must not pass for a first record, as it would be overwritten.
	first := []byte(lineStart + `0,"crc":"`)
	return n > 0 || bytes.HasPrefix(line, first) || bytes.HasPrefix(first, line)
}
