package codec

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Appends are spelled "w.buf = append(w.buf, ...)", one at a time, as the compiler then
// stores only the length, and the garbage collector has no pointer to look at.

// Every value is written with a comma after it. The end of an array, of an object
// or of the whole text takes the last comma back.

// marshal returns the JSON of v.
func marshal(v value) ([]byte, error) {
	w := encoder()
	v.walk(w)
	return w.json("the value")
}

// appendJSON appends the JSON of v, whose type is called name. It lets the client
// write the body of a request into a buffer that it uses again.
func appendJSON(buf []byte, v value, name string) ([]byte, error) {
	w := encoder()
	defer w.release()
	own := w.buf
	w.buf = buf
	v.walk(w)
	written := w.buf
	w.buf = own
	if w.err != nil {
		return buf, w.failure(name)
	}
	return written[:len(written)-len(",")], nil
}

// encoder starts the walk of a MarshalJSON method, which json ends. Such a method
// calls walk itself, as its receiver would move to the heap in an interface.
func encoder() *walker { return takeWalker(taskEncode) }

// json releases w, and returns what it has written of the type called name.
func (w *walker) json(name string) (data []byte, err error) {
	switch {
	case w.err != nil:
		err = w.failure(name)
	case cap(w.buf) > maxPooledJSON:
		data = w.buf[:len(w.buf)-len(",")]
	default:
		text := w.buf[:len(w.buf)-len(",")]
		clone := make([]byte, len(text)) // quicker than bytes.Clone, which clears what it has to spare
		copy(clone, text)
		data = clone
	}
	w.release()
	return data, err
}

func (w *walker) failure(name string) error { return fmt.Errorf("encoding %s: %w", name, w.err) }

// fail records err, with the name of the member that it is about, if that is
// the last thing written.
func (w *walker) fail(err error) {
	if w.err != nil {
		return
	}
	w.err, w.careful = err, allLengths
	if before, ok := bytes.CutSuffix(w.buf, []byte(`":`)); ok {
		w.err = fmt.Errorf("member %.64q: %w", before[bytes.LastIndexByte(before, '"')+1:], err)
	}
}

// The methods below write a part of the JSON, as text or into the outline. They
// do nothing for the other tasks.

func (w *walker) open(bracket byte) {
	switch w.task {
	case taskEncode:
		if len(w.buf) > maxPooledJSON && cap(w.buf)-len(w.buf) < len(w.buf)/8 {
			w.buf = slices.Grow(w.buf, len(w.buf)) // append alone would copy a long text too often
		}
		w.buf = append(w.buf, bracket)
	case taskOutline:
		w.outline.open(typeOf(bracket))
	}
}

func (w *walker) close(bracket byte) {
	switch w.task {
	case taskEncode:
		if last := len(w.buf) - 1; w.buf[last] == ',' {
			w.buf = w.buf[:last]
		}
		w.buf = append(w.buf, bracket, ',')
	case taskOutline:
		w.outline.close()
	}
}

// key writes a name that the generator has quoted, with its colon. It is only
// for a task that writes.
func (w *walker) key(key string) {
	if w.task == taskEncode {
		w.buf = append(w.buf, key...)
	} else {
		w.outline.key = key
	}
}

// constant writes a member whose value is known to be valid JSON, unless that is [optional].
func (w *walker) constant(key, text string) {
	switch {
	case text == optional:
	case w.task == taskEncode:
		w.buf = append(w.buf, key...)
		w.buf = append(w.buf, text...)
		w.buf = append(w.buf, ',')
	default:
		w.key(key)
		w.literal(text)
	}
}

// name writes the name of a member that the generator did not know.
func (w *walker) name(name string) {
	switch w.task {
	case taskEncode:
		w.quote(name, ':')
	case taskOutline:
		w.outline.name = name
	}
}

func (w *walker) string(s string) {
	switch w.task {
	case taskEncode:
		w.quote(s, ',')
	case taskOutline:
		w.outline.add(jsonString).text = s
	}
}

// literal writes JSON that is known to be valid.
func (w *walker) literal(text string) {
	switch w.task {
	case taskEncode:
		w.buf = append(w.buf, text...)
		w.buf = append(w.buf, ',')
	case taskOutline:
		w.outline.addLiteral(text)
	}
}

func (w *walker) null() {
	w.found = false
	w.literal("null")
}

func (w *walker) int(n int64) {
	switch {
	case w.task == taskEncode && n >= 0 && n <= 9:
		w.buf = append(w.buf, '0'+byte(n), ',')
	case w.task == taskEncode:
		w.buf = strconv.AppendInt(w.buf, n, 10)
		w.buf = append(w.buf, ',')
	case w.task == taskOutline:
		w.outline.add(jsonNumber | jsonInteger).number = float64(n)
	}
}

func (w *walker) float(f float64) {
	if spelling := w.spelling; spelling != nil {
		w.spelling = nil
		if valueOf(spelling, decodeFloat[float64]) == f { // the field has not been changed
			w.raw(spelling)
			return
		}
	}
	switch {
	case !w.writes():
	case math.IsNaN(f) || math.IsInf(f, 0):
		w.fail(fmt.Errorf("JSON has no number %v", f))
	case w.task == taskEncode:
		w.buf = appendFloat(w.buf, f)
		w.buf = append(w.buf, ',')
	default:
		w.outline.addFloat(f)
	}
}

// raw checks raw and writes it on one line, with its members in their order.
func (w *walker) raw(raw []byte) {
	if len(raw) == 0 {
		raw = nullJSON
	}
	switch w.task {
	case taskEncode:
		buf, err := w.compact.appendTo(w.buf, raw)
		if err != nil {
			w.fail(err)
			return
		}
		w.buf = buf
		w.buf = append(w.buf, ',')
	case taskOutline:
		if err := w.outline.addRaw(raw); err != nil {
			w.fail(err)
		}
	case taskProbe:
		w.found = !writesNull(raw)
	}
}

func writesNull(raw []byte) bool {
	raw = bytes.TrimSpace(raw)
	return len(raw) == 0 || raw[0] == 'n'
}
