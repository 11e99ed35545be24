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

// unmarshalUnion decodes all of data as the union called name.
func unmarshalUnion[U value](data []byte, name string, decode func(*decoder, *U) mark) (U, error) {
	d := takeDecoder()
	defer d.release()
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
	tag := d.holdUntilTag(u.key)
	held := d.held[base:]

	var v value
	var tagText []byte
	switch tag.raw[0] {
	case '"':
		tagText = d.unquote(tag.raw, nil)
	case 'n':
		v = u.byShape(held)
	}
	if v == nil {
		v = u.byTag(tagText)
	}

	if known, ok := v.(object); ok {
		t := target{object: known, extra: known.reset()}
		for _, m := range held {
			d.member(&t, m)
		}
		if tag.name != nil {
			d.member(&t, tag)
		}
		d.members(&t, u.key)
		d.leave(f)
	} else {
		d.skipMembers(held, u.key)
		unknown, _ := v.(unknownVariant)
		unknown.keep(d.string(tagText), d.keep(d.leave(f)))
	}
	if len(held) > 0 {
		clear(d.held[base:]) // a pooled decoder must not pin the input
		d.held = d.held[:base]
	}
	return v, plain
}

// holdUntilTag adds members to d.held until it has found the tag called key, which is
// null if there is none. The result has a name only if it is not held itself. The
// careful attempt holds every member, as the last of several tags counts.
func (d *decoder) holdUntilTag(key string) member {
	tag := nullJSON
	for name := d.name(); name != nil; name = d.name() {
		raw := d.value()
		if string(name) == key && key != "" {
			if raw[0] == '"' && !d.careful {
				return member{name, raw}
			}
			tag = raw
		}
		d.held = append(d.held, member{name, raw})
	}
	return member{raw: tag}
}

// skipMembers drops held and the rest of an object whose tag, key, has been seen.
func (d *decoder) skipMembers(held []member, key string) {
	for _, m := range held {
		d.checkName(m.name)
	}
	for name := d.name(); name != nil; name = d.name() {
		d.checkName(name)
		if string(name) == key {
			d.fail(errTakeCare) // the tag is repeated, and the last one counts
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
		if score := u.shapes[i].score(members, u.key); score > bestScore {
			best, bestScore = &u.shapes[i], score
		}
	}
	if best == nil {
		return nil
	}
	return best.make()
}

// score says how well members fit s, in a union whose tag is key. It is -1 if they do not.
func (s *shape) score(members []member, key string) int {
	has := func(name string) bool {
		return slices.ContainsFunc(members, func(m member) bool { return string(m.name) == name })
	}
	lacks := func(name string) bool { return !has(name) }
	known := 0
	for _, m := range members {
		if name := string(m.name); name == key || slices.Contains(s.required, name) || slices.Contains(s.optional, name) {
			known++
		}
	}
	complete := !slices.ContainsFunc(s.required, lacks)
	trusted := complete && (key == "" || known == len(members))
	switch {
	case !trusted && !slices.ContainsFunc(s.telling, has):
		return -1
	case complete:
		return known + len(members) // which beats any shape that is incomplete
	}
	return known
}
