package codec

import (
	"bytes"
	"maps"
	"reflect"
)

// has reports whether v would be written with a member name that is not null.
func has(v value, name string) bool {
	w := takeWalker(taskProbe)
	defer w.release()
	w.target = name
	v.walk(w)
	return w.found
}

// probeExtra looks for the target in the Extra of the outermost object.
func (w *walker) probeExtra(extra Extra) {
	if w.depth > 1 {
		return
	}
	raw, ok := extra[w.target]
	if w.found = !writesNull(raw); ok {
		w.extras = append(w.extras, extraMember{name: w.target, raw: raw})
	}
}

// clearMember makes the member name of v absent.
func clearMember(v value, name string) {
	w := takeWalker(taskClear)
	defer w.release()
	w.target = name
	v.walk(w)
}

func (w *walker) clearMember(name string, m *mark, unset string) bool {
	if name == w.target {
		*m = absentMark(unset)
	}
	return name == w.target
}

// absentMark returns the mark that keeps an unset field out of the JSON.
func absentMark(unset string) mark {
	if unset == optional {
		return plain
	}
	return absent
}

// without returns extra less one member. It leaves the map itself alone, as
// copies of the struct share it.
func without(extra Extra, name string) Extra {
	if _, ok := extra[name]; !ok {
		return extra
	}
	if len(extra) == 1 {
		return nil
	}
	extra = maps.Clone(extra)
	delete(extra, name)
	return extra
}

// deepCopy returns a copy of v that shares nothing with it. If asInput is set, the
// copy is as if it had been built in Go, less the members that only a server sends.
func deepCopy[U value](v U, asInput bool) U {
	w := takeWalker(taskCopy)
	defer w.release()
	w.asInput = asInput
	walkUnion(w, &v)
	return v
}

// copyOf returns the copy of a struct behind a pointer, or of another form of a union.
func (w *walker) copyOf(v value) value {
	// Reflection makes the shallow copy, which spares each struct a method.
	if original := reflect.ValueOf(v); original.Kind() == reflect.Pointer && !original.IsNil() {
		shallow := reflect.New(original.Type().Elem())
		shallow.Elem().Set(original.Elem())
		v, _ = shallow.Interface().(value)
	}
	v.walk(w)
	if w.formCopy != nil {
		v, w.formCopy = w.formCopy, nil
	}
	return v
}

// keepForm hands copyOf a form whose walk method could change only its own receiver.
func keepForm[T value](w *walker, v T) {
	if w.task == taskCopy {
		w.formCopy = v
	}
}

// serverOnly says that the next member, of the struct with this Extra, is marked readOnly.
func (w *walker) serverOnly(extra Extra) {
	if w.task == taskCopy && w.asInput && w.err == nil {
		w.readOnly, w.copiedExtra = true, extra
	}
}

// copyMember forgets, for input, how a member arrived. A required member that was absent
// stays so, unless it is a list or a constant, as its zero value might not be true.
func (w *walker) copyMember(name string, set bool, m *mark, unset string) bool {
	isConstant := len(unset) > len(`""`) && unset[0] == '"'
	switch {
	case !w.asInput:
	case w.readOnly:
		*m = absentMark(unset)
		delete(w.copiedExtra, name)
		w.copiedExtra = nil
		return true
	case *m == rounded: // the exact number is in Extra
	case set || *m == null || unset == optional || unset == "[]" || isConstant:
		// An unset field now writes nothing, or only what its schema implies.
		*m = plain
	}
	return set
}

func copyExtra(extra Extra) Extra {
	extra = maps.Clone(extra)
	for name, raw := range extra {
		extra[name] = bytes.Clone(raw)
	}
	return extra
}
