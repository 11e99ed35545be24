package codec

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
)

// Every value is written with a comma after it. The end of an array, of an object
// or of the whole text takes the last comma back.

// marshal returns the JSON of v.
func marshal(v value) ([]byte, error) {
	w := encoder()
	v.walk(w)
	return w.json("the value")
}

// encoder starts the walk of a MarshalJSON method, which json ends. Such a method
// calls walk itself, as its receiver would move to the heap in an interface.
func encoder() *walker { return takeWalker(taskEncode) }

// json releases w, and returns what it has written of the type called name.
func (w *walker) json(name string) (data []byte, err error) {
	switch {
	case w.err != nil:
		err = fmt.Errorf("encoding %s: %w", name, w.err)
	case cap(w.buf) > maxPooledJSON:
		data = w.buf[:len(w.buf)-len(",")]
	default:
		data = bytes.Clone(w.buf[:len(w.buf)-len(",")])
	}
	w.release()
	return data, err
}

// fail records err, with the name of the member that it is about, if that is
// the last thing written.
func (w *walker) fail(err error) {
	if w.err != nil {
		return
	}
	w.err, w.careful = err, allKeys
	if before, ok := bytes.CutSuffix(w.buf, []byte(`":`)); ok {
		w.err = fmt.Errorf("member %.64q: %w", before[bytes.LastIndexByte(before, '"')+1:], err)
	}
}

func (w *walker) open(bracket byte) {
	if w.task == taskEncode {
		w.buf = append(w.buf, bracket)
	}
}

func (w *walker) close(bracket byte) {
	if w.task != taskEncode {
		return
	}
	if last := len(w.buf) - 1; w.buf[last] == ',' {
		w.buf = w.buf[:last]
	}
	w.buf = append(w.buf, bracket, ',')
}

// name writes the name of a member that the generator did not know.
func (w *walker) name(name string) {
	if w.task == taskEncode {
		w.buf = append(appendQuoted(w.buf, name), ':')
	}
}

func (w *walker) string(s string) {
	if w.task == taskEncode {
		w.buf = append(appendQuoted(w.buf, s), ',')
	}
}

// literal writes JSON that is known to be valid.
func (w *walker) literal(text string) {
	if w.task == taskEncode {
		w.buf = append(append(w.buf, text...), ',')
	}
}

func (w *walker) null() {
	w.found = false
	w.literal("null")
}

// raw checks raw and writes it on one line, with its members in their order.
func (w *walker) raw(raw []byte) {
	if w.task == taskProbe {
		w.found = !writesNull(raw)
	}
	if w.task != taskEncode {
		return
	}
	if len(raw) == 0 {
		raw = nullJSON
	}
	buf, err := jsontext.AppendFormat(w.buf, raw, lenientText...)
	if err != nil {
		w.fail(err)
		return
	}
	w.buf = append(buf, ',')
}

func writesNull(raw []byte) bool {
	raw = bytes.TrimSpace(raw)
	return len(raw) == 0 || raw[0] == 'n'
}
