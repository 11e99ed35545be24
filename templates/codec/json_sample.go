package codec

import (
	"bytes"
	"reflect"
	"slices"
)

// Most of a stream is runs of deltas, which differ in two or three values. So the
// decoder keeps the first of a run as a sample. Each of the others is a copy of the
// sample's struct, into which only the members that differ are decoded.

// maxSample is the size of the largest object that is worth keeping.
const maxSample = 1 << 10

// A sample is a small object that was decoded as a variant of a union.
type sample struct {
	union   *union // nil if there is no sample
	decoded reflect.Value
	text    []byte
	members []sampleMember

	lastType reflect.Type // of the last variant that was decoded in full
}

// A sampleMember is a member's name, and where its value lies in the text.
type sampleMember struct {
	name       []byte
	start, end int
}

// likeSample decodes data if it differs from the sample in its values alone. If
// anything is unusual it returns nil, and data has to be decoded in full.
func (d *decoder) likeSample(u *union, data []byte) object {
	s := &d.sample
	if s.union != u || u == nil {
		return nil
	}
	var v object
	done := 0 // how much of the sample's text has been matched
	for _, m := range s.members {
		// The byte after a value shows that a number has not grown longer.
		if bytes.HasPrefix(data, s.text[done:m.end+1]) {
			data, done = data[m.end-done:], m.end
			continue
		}
		rest, ok := bytes.CutPrefix(data, s.text[done:m.start])
		if !ok || string(m.name) == u.key {
			return nil
		}
		if v == nil {
			v = s.newCopy()
		}
		if data, ok = d.memberAt(v, m.name, rest); !ok {
			return nil
		}
		done = m.end
	}
	switch {
	case !bytes.Equal(data, s.text[done:]):
		return nil
	case v == nil:
		return s.newCopy()
	}
	return v
}

func (s *sample) newCopy() object {
	copied := reflect.New(s.decoded.Type())
	copied.Elem().Set(s.decoded)
	v, _ := reflect.TypeAssert[object](copied)
	return v
}

// memberAt decodes the value that data starts with into a member of v, and returns
// the rest of data. It reports whether the value is valid and fits its field.
func (d *decoder) memberAt(v object, name, data []byte) (rest []byte, fits bool) {
	d.depth, d.careful = 1, false
	d.push(data)
	fits = v.decodeMember(d, name) && d.err == nil && d.misfit == nil
	rest = data[d.in.offset():]
	d.err, d.misfit = nil, nil
	d.pop()
	return rest, fits
}

// takeSample is told of each variant v that was decoded in full, from data. It keeps
// the second of a kind in a row, as most kinds do not come in runs.
func (d *decoder) takeSample(u *union, v value, data []byte) {
	s := &d.sample
	isSecond := s.lastType == reflect.TypeOf(v)
	s.union, s.lastType = nil, reflect.TypeOf(v)
	if !isSecond || u == nil || len(data) > maxSample {
		return
	}
	if _, isStruct := v.(object); !isStruct || !isSelfContained(v) {
		return
	}
	s.text = append(s.text[:0], data...)
	if d.run(s.text, true, func() mark { return d.listMembers(u.key) }) == nil {
		s.decoded = reflect.New(s.lastType.Elem()).Elem()
		s.decoded.Set(reflect.ValueOf(v).Elem())
		s.union = u
	}
}

// listMembers finds the members of the sample. It returns absent if a name is
// repeated, or if the variant was not chosen by a tag, which is called key.
func (d *decoder) listMembers(key string) mark {
	s := &d.sample
	s.members = s.members[:0]
	isTagged, isRepeated := false, false
	f, _ := d.enter('{')
	for name := d.name(); name != nil; name = d.name() {
		raw := d.value()
		isTagged = isTagged || string(name) == key && raw[0] == '"'
		isRepeated = isRepeated || slices.ContainsFunc(s.members, func(m sampleMember) bool { return bytes.Equal(m.name, name) })
		s.members = append(s.members, sampleMember{name, d.in.offset() - len(raw), d.in.offset()})
	}
	if d.leave(f); isRepeated || !isTagged || key == "" {
		return absent
	}
	return plain
}

// isSelfContained reports whether a shallow copy of the struct that v points to shares
// nothing that can be changed.
func isSelfContained(v value) bool {
	fields := reflect.ValueOf(v).Elem()
	for i := range fields.NumField() - 1 { // the last holds the marks
		switch field := fields.Field(i); field.Kind() {
		case reflect.Slice:
			if field.Cap() > 0 {
				return false
			}
		case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Struct:
			if !field.IsZero() {
				return false
			}
		}
	}
	return true
}
