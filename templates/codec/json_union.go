package codec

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
	// guess, if set, returns a new value of the variant that a member points to, or nil.
	guess func(name []byte) object
}

// unmarshalUnion decodes all of data as the union called name. Its structs are
// those of objects, which is nil if it has none.
func unmarshalUnion[U value](data []byte, name string, decode func(*decoder, *U) mark, objects *union) (U, error) {
	d := takeDecoder()
	defer d.release()
	if v, ok := d.likeSample(objects, data).(U); ok {
		return v, nil
	}
	p, ok := d.result.(*U) // spares each event an allocation
	if !ok {
		p = new(U)
		d.result = p
	}
	err := d.decodeAll(data, name, func() mark { return decode(d, p) })
	v := *p
	*p = *new(U)
	if err != nil {
		return *new(U), err
	}
	d.takeSample(objects, v, data)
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
	for name := d.name(); name != nil; name = d.name() {
		isTag := string(name) == u.key && u.key != ""
		if !isTag {
			if guess := d.guess(u, name); guess != nil {
				return d.guessedVariant(u, guess, f, base, name)
			}
		}
		next := member{name, d.value()}
		if isTag && next.raw[0] == '"' && !d.careful { // the careful attempt looks for a later tag
			return d.finishVariant(u, f, base, next), plain
		}
		d.held = append(d.held, next)
	}
	return d.finishVariant(u, f, base, member{}), plain
}

// finishVariant decodes the members held from base on, then tag if the search
// ended with it, and then the rest of the object f.
func (d *decoder) finishVariant(u *union, f frame, base int, tag member) value {
	held := d.held[base:]
	v, tagText := d.choose(u, held, tag.raw)
	if known, ok := v.(object); ok {
		t := target{object: known, extra: known.reset()}
		for _, m := range held {
			d.member(&t, m)
		}
		if tag.raw != nil {
			d.member(&t, tag)
		}
		d.members(&t, u.key)
		d.leave(f)
	} else {
		d.skipMembers(held, u.key)
		unknown, _ := v.(unknownVariant)
		unknown.keep(d.string(tagText), d.keep(d.leave(f)))
	}
	d.dropHeld(base)
	return v
}

// choose returns a new value of the variant for an object, and the text of its tag.
// If tag is nil, it looks for one in members.
func (d *decoder) choose(u *union, members []member, tag []byte) (value, []byte) {
	for i := len(members) - 1; i >= 0 && tag == nil && u.key != ""; i-- {
		if string(members[i].name) == u.key {
			tag = members[i].raw
		}
	}
	if tag == nil || tag[0] == 'n' {
		if v := u.byShape(members); v != nil {
			return v, nil
		}
	} else if tag[0] == '"' {
		text := d.unquote(tag, nil)
		return u.byTag(text), text
	}
	return u.byTag(nil), nil
}

func (d *decoder) dropHeld(base int) {
	if len(d.held) > base {
		clear(d.held[base:]) // a pooled decoder must not pin the input
		d.held = d.held[:base]
	}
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
