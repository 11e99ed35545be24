package client

import (
	"bytes"
	"io"
)

// sseFraming is the room allowed for what surrounds an event's data.
const sseFraming = len(byteOrderMark + "data: \n")

// sseEvent is one event. Its data is valid until the next is read.
type sseEvent struct {
	data []byte
	// isError is set when the event's name is "error".
	isError bool
	// cut is set when the input ended in place of the event's blank line.
	cut bool
}

// sseFields holds what an event has besides its data.
type sseFields struct{ name, id, retry []byte }

// set copies the value of a field, as the reader's buffer holds on to nothing but data.
func (f *sseFields) set(name, value []byte) {
	switch string(name) {
	case "event":
		f.name = append(f.name[:0], value...)
	case "id":
		f.id = append(f.id[:0], value...)
	case "retry":
		f.retry = append(f.retry[:0], value...)
	}
}

// sseReader splits a text/event-stream into events by the WHATWG rules, except
// that it also gives a last event that lacks its blank line. Data is left where
// it was read, and each byte is searched once.
type sseReader struct {
	source    io.Reader
	sizeLimit int
	// lines says that the input is JSON lines instead: each is the data of an event.
	lines bool
	// fields, unless nil, is given those of each event. They are valid as its data is.
	fields *sseFields

	buffer  *readBuffer
	line    int // where the next line starts
	scanned int // how far it is known to have no end
	err     error
	afterCR bool
	begun   bool

	// The event so far. Its data is buffer.data[dataStart:dataEnd].
	dataStart, dataEnd int
	hasData, isError   bool

	// stray holds the lines since the last event that the format has no use for.
	// They are all there is of a reply that is not an event stream.
	stray []byte
}

// next returns the next event. After the last it returns the source's error.
func (r *sseReader) next() (sseEvent, error) {
	if r.buffer == nil {
		r.buffer = takeBuffer()
	}
	r.forgetFields()
	for {
		line, ok := r.nextLine()
		switch {
		case ok && r.lines:
			return r.dispatchLine(line)
		case ok && len(line) > 0:
			r.readField(line)
		case r.hasData && (ok || r.err != nil):
			return r.dispatch(!ok)
		case ok:
			r.forgetFields()
		case r.err != nil:
			return sseEvent{}, r.err
		default:
			r.fill()
			continue
		}
		if len(r.stray) > r.sizeLimit {
			return sseEvent{}, tooLarge("the reply", r.sizeLimit)
		}
	}
}

// nextLine takes a line from the buffer, if it holds a whole one.
func (r *sseReader) nextLine() ([]byte, bool) {
	data := r.buffer.data
	end, after := len(data), len(data)
	if r.scanned < end && data[r.scanned] == '\n' { // as every event ends
		end, after = r.scanned, r.scanned+1
	} else if i := bytes.IndexByte(data[r.scanned:], '\n'); i >= 0 {
		end, after = r.scanned+i, r.scanned+i+1
	} else if r.err == nil || r.line == end {
		r.scanned = end
		return nil, false
	}
	line := data[r.line:end]
	r.line, r.scanned = after, after
	if !r.begun {
		r.begun = true
		line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	}
	return line, true
}

func (r *sseReader) readField(line []byte) {
	name, value := cutField(line)
	if len(value) > 0 && value[0] == ' ' {
		value = value[1:]
	}
	if r.fields != nil {
		r.fields.set(name, value)
	}
	switch string(name) {
	case "data":
		data := r.buffer.data
		if r.hasData {
			// There is room behind the data so far: this line's own name.
			data[r.dataEnd] = '\n'
			r.dataEnd += 1 + copy(data[r.dataEnd+1:], value)
			return
		}
		r.hasData = true
		r.dataStart = cap(data) - cap(value)
		r.dataEnd = r.dataStart + len(value)
	case "event":
		r.isError = string(value) == "error"
	case "", "id", "retry":
	default:
		if len(r.stray) > 0 {
			r.stray = append(r.stray, '\n')
		}
		r.stray = append(r.stray, line...)
	}
}

// cutField splits a line at its first colon. Nearly all are "data" or "event" lines.
func cutField(line []byte) (name, value []byte) {
	switch {
	case len(line) >= len("data:") && string(line[:len("data:")]) == "data:":
		return line[:len("data")], line[len("data:"):]
	case len(line) >= len("event:") && string(line[:len("event:")]) == "event:":
		return line[:len("event")], line[len("event:"):]
	}
	if colon := bytes.IndexByte(line, ':'); colon >= 0 {
		return line[:colon], line[colon+1:]
	}
	return line, line[len(line):]
}

func (r *sseReader) forgetFields() {
	r.isError = false
	if f := r.fields; f != nil {
		f.name, f.id, f.retry = f.name[:0], f.id[:0], f.retry[:0]
	}
}

func (r *sseReader) dispatch(cut bool) (sseEvent, error) {
	event := sseEvent{data: r.buffer.data[r.dataStart:r.dataEnd], isError: r.isError, cut: cut}
	r.dataStart, r.dataEnd, r.hasData, r.stray = 0, 0, false, r.stray[:0]
	return r.withinLimit(event)
}

// dispatchLine makes an event of one line of JSON.
func (r *sseReader) dispatchLine(line []byte) (sseEvent, error) {
	cut := r.buffer.data[r.line-1] != '\n'
	return r.withinLimit(sseEvent{data: line, cut: cut})
}

func (r *sseReader) withinLimit(event sseEvent) (sseEvent, error) {
	if len(event.data) > r.sizeLimit {
		return sseEvent{}, tooLarge("an event", r.sizeLimit)
	}
	return event, nil
}

// fill drops what has been used and reads more. Only the event's data and an
// unfinished line are kept, and neither is moved twice.
func (r *sseReader) fill() {
	data := r.buffer.data
	if r.dataStart > 0 {
		r.dataStart, r.dataEnd = 0, copy(data, data[r.dataStart:r.dataEnd])
	}
	if r.line > r.dataEnd {
		data = data[:r.dataEnd+copy(data[r.dataEnd:], data[r.line:])]
		r.line, r.scanned = r.dataEnd, len(data)
	}
	if len(data)-sseFraming > r.sizeLimit {
		r.line, r.hasData, r.stray = len(data), false, nil
		r.buffer.data, r.err = data, tooLarge("an event", r.sizeLimit)
		return
	}
	r.buffer.data = data
	r.err = r.buffer.readMore(r.source, r.sizeLimit)
	r.buffer.data = r.buffer.data[:len(data)+r.unifyLineEnds(r.buffer.data[len(data):])]
}

// unifyLineEnds turns CR and CRLF into LF in place, and returns the new length.
func (r *sseReader) unifyLineEnds(chunk []byte) int {
	if !r.afterCR && bytes.IndexByte(chunk, '\r') < 0 {
		return len(chunk)
	}
	n := 0
	for rest := chunk; len(rest) > 0; {
		if r.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, r.afterCR = bytes.Cut(rest, []byte{'\r'})
		n += copy(chunk[n:], line)
		if r.afterCR {
			chunk[n] = '\n'
			n++
		}
	}
	return n
}

// release gives up the buffer. Nothing may be read afterwards.
func (r *sseReader) release() {
	if r.buffer != nil {
		r.buffer.release()
	}
	r.buffer, r.stray = nil, nil
}
