package traffic

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// readStream reads server-sent events.
func (s *sequence) readStream(text io.Reader) {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxSize)
	lines.Split(new(lineSplitter).split)
	var (
		data        []byte // of the event so far
		start, line int    // where its data starts, and the last line read
	)
	for lines.Scan() {
		line++
		name, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch {
		case len(bytes.TrimSpace(lines.Bytes())) == 0:
			if !s.addEvent(data, start) {
				return
			}
			data = data[:0]
		case string(name) != "data":
		case len(data)+len(value) > MaxSize:
			s.fault(line, errTooLarge)
			return
		case len(data) == 0:
			data, start = append(data, value...), line
		default:
			data = append(append(data, '\n'), value...)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		s.fault(line+1, errTooLarge)
	case err != nil:
		s.fault(line+1, err)
	default:
		s.addEvent(data, start)
	}
}

// addEvent takes the data of one event, and reports whether to read on. If a recorder
// has dropped the blank lines between events, the data holds one on each line.
func (s *sequence) addEvent(data []byte, line int) (readOn bool) {
	data = bytes.TrimSpace(bytes.TrimSuffix(bytes.TrimSpace(data), []byte("[DONE]")))
	values := takeDecoder(data)
	defer values.release()
	for counted := 0; ; {
		raw, err := values.ReadValue()
		if errors.Is(err, io.EOF) {
			return true
		} else if err != nil {
			begin := len(data) - len(bytes.TrimSpace(values.UnreadBuffer()))
			return s.fault(line+newlines(data[counted:begin]), err)
		}
		begin := int(values.InputOffset()) - len(raw)
		line, counted = line+newlines(data[counted:begin]), begin
		s.add(Value(raw), line, true)
	}
}

// A lineSplitter ends lines at LF, CRLF or CR, as the format of events does.
type lineSplitter struct {
	searched int // how much of the next line is known to have no end
}

func (l *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[l.searched:], "\r\n"); i >= 0 {
		end = l.searched + i
	}
	switch rest := data[end:]; {
	case len(data) == 0, !atEOF && (len(rest) == 0 || string(rest) == "\r"):
		l.searched = end
		return 0, nil, nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		advance = end + len("\r\n")
	default:
		advance = min(end+1, len(data))
	}
	l.searched = 0
	return advance, data[:end], nil
}
