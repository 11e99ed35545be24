package codec

import (
	"bytes"
	"reflect"
)

// guess returns the likely variant, if the value of the member name is an array or
// object with something in it. To hold such a value would mean reading it twice.
func (d *decoder) guess(u *union, name []byte) object {
	if u.guess == nil || d.careful || d.guessedWrong {
		return nil
	}
	start, first := d.in.ahead()
	if first != '[' && first != '{' || bytes.HasPrefix(d.in.data[start:], []byte("[]")) {
		return nil
	}
	return u.guess(name)
}

// guessedVariant decodes the object f into guess: the members held from base on, and
// those from name on. If it proves to be another variant, it decodes f again.
func (d *decoder) guessedVariant(u *union, guess object, f frame, base int, name []byte) (value, mark) {
	t := target{object: guess, extra: guess.reset()}
	for _, m := range d.held[base:] {
		d.member(&t, m)
	}
	for ; name != nil; name = d.name() {
		m := member{name: name}
		if string(name) == u.key {
			m.raw = d.value()
		}
		d.member(&t, m)
		d.held = append(d.held, m) // for choose
	}
	raw := d.leave(f)
	right, _ := d.choose(u, d.held[base:], nil)
	d.dropHeld(base)
	switch {
	case d.err == nil && reflect.TypeOf(right) == reflect.TypeOf(guess):
		return guess, plain
	case d.err != nil || d.guessedWrong:
		// The error may come of the guess. And if one inside f was wrong
		// too, going back at each level would take too long.
		d.err = errTakeCare
		return guess, plain
	}
	d.guessedWrong, d.next = true, raw
	return d.variant(u)
}
