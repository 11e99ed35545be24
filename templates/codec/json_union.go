package codec

import (
	"slices"
)

// maxHeld is the most members that a pooled decoder keeps room for.
const maxHeld = 1024

// A union tells the objects of a generated union apart.
type union struct {
	// key is the name of the tag, or "" if there is none.
	key string
	// byTag returns a new value of the variant for a tag, or of the unknown one.
	byTag func(tag []byte) value
	// shapes lists the variants that may come without a tag.
	shapes []shape
}

// A shape describes a variant by the names of its members.
type shape struct {
	make     func() value
	required []string
	optional []string
	// telling lists the required members that no other shape has.
	telling []string
}

// unmarshalUnion decodes all of data as the union called name. If all its forms
// are objects, u tells them apart; otherwise it is nil.
func unmarshalUnion[U value](data []byte, name string, decode func(*decoder, *U) mark, u *union) (U, error) {
	d := takeDecoder()
	defer d.release()
	if v, ok := d.flatVariant(data, u).(U); ok {
		return v, nil
	}
	p, ok := d.result.(*U) // spares each event an allocation
	if !ok {
		p = new(U)
		d.result = p
	}
	err := d.decodeAll(data, name, func() mark { return decode(d, p) })
	v := *p
	if *p = *new(U); err != nil {
		return *p, err
	}
	return v, nil
}

// setForm stores a form of a union that is not a struct, if it decoded.
func setForm[U value](p *U, v U, m mark) mark {
	if m == absent || m == rounded {
		*p = *new(U)
		return absent
	}
	*p = v
	return plain
}

// rejectForm reads a value that is no form of the union.
func rejectForm[U value](d *decoder, p *U) mark {
	*p = *new(U)
	return d.reject(d.value())
}

// variant decodes the next object as a variant of u. Members that come before
// the tag are held, and decoded from where they lie once the tag is known.
func (d *decoder) variant(u *union) (value, mark) {
	f, m := d.enter('{')
	if m != plain {
		return nil, m
	}
	base := len(d.held)
	var last member // the tag, if that is what ended the search
	tag := nullJSON
	for d.more('}') {
		name, raw := d.name(), d.value()
		if string(name) == u.key && u.key != "" {
			if tag = raw; raw[0] == '"' && !d.careful {
				last = member{name, raw}
				break
			}
		}
		d.held = append(d.held, member{name, raw})
	}

	var v value
	var tagText []byte
	switch tag[0] {
	case '"':
		tagText = d.unquote(tag, nil)
	case 'n':
		v = u.byShape(d.held[base:])
	}
	if v == nil {
		v = u.byTag(tagText)
	}

	known, isKnown := v.(object)
	if !isKnown {
		d.skipMembers(d.held[base:], u.key)
		d.held = d.held[:base]
		unknown, _ := v.(unknownVariant)
		unknown.keep(d.string(tagText), d.keep(d.leave(f)))
		return v, plain
	}
	extra := known.reset()
	for i := base; i < len(d.held); i++ {
		d.replay(known, extra, d.held[i])
		d.held[i] = member{}
	}
	d.held = d.held[:base]
	if last.raw != nil {
		d.replay(known, extra, last)
	}
	d.members(known, extra, u.key)
	d.leave(f)
	return v, plain
}

// replay decodes a member that was read before v was chosen.
func (d *decoder) replay(v object, extra *Extra, m member) {
	d.next = m.raw
	if known := v.decodeMember(d, m.name); !known || d.misfit != nil || *extra != nil {
		d.setAside(extra, m.name, known)
	}
}

// skipMembers drops held and the rest of an object whose tag, key, has been seen.
func (d *decoder) skipMembers(held []member, key string) {
	for _, m := range held {
		d.checkName(m.name)
	}
	clear(held)
	for d.more('}') {
		name := d.name()
		if d.checkName(name); string(name) == key {
			d.fail(errTakeCare) // to read to the last
		}
		d.value()
	}
}

// byShape returns the variant that members fit best, or nil. One fits if it has
// a telling member, or all that it requires. Where tags are the rule, the
// second is only trusted if no member is strange to it.
func (u *union) byShape(members []member) value {
	var best *shape
	bestScore := -1
	for i := range u.shapes {
		s := &u.shapes[i]
		has := func(name string) bool {
			return slices.ContainsFunc(members, func(m member) bool { return string(m.name) == name })
		}
		known, complete := 0, true
		for _, name := range s.required {
			complete = complete && has(name)
		}
		for _, m := range members {
			if name := string(m.name); name == u.key || slices.Contains(s.required, name) || slices.Contains(s.optional, name) {
				known++
			}
		}
		trusted := complete && (u.key == "" || known == len(members))
		if !trusted && !slices.ContainsFunc(s.telling, has) {
			continue
		}
		if complete {
			known += len(members)
		}
		if known > bestScore {
			best, bestScore = s, known
		}
	}
	if best == nil {
		return nil
	}
	return best.make()
}
