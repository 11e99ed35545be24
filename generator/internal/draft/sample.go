package draft

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/traffic"
)

const (
	// maxDepth is how deep a draft describes values. Below that they stay raw JSON.
	maxDepth = 12
	// maxMembers is the most names that a new struct has. An object with more is a map.
	maxMembers = 128
)

// A sample sums up all values that came in one place. It holds none of their text but the
// names of members, and does not depend on the order that they came in.
type sample struct {
	count int // of values, null included
	seen  traits

	items *sample // of arrays; nil if none came

	objects int
	// members sums up objects by name. Once the names prove to be data it is nil, and values
	// sums up all of them.
	members map[string]*sample
	values  *sample
	// known lists the types of the document that each of the objects decodes as, with no gap.
	known []*model.Type
}

// traits says what values have come, arrays and objects aside.
type traits uint

const (
	sawNull traits = 1 << iota
	sawString
	sawBoolean
	sawInteger
	sawWide     // an integer that needs more than 32 bits
	sawFraction // a number with a point or an exponent
	sawInexact  // a number that a float64 changes
	sawShapeless
)

func (s *sample) saw(t traits) bool { return s.seen&t != 0 }

// add takes in a value that lies at this depth in what is new.
func (d *Drafter) add(s *sample, v traffic.Value, depth int) {
	s.count++
	switch kind := v.Kind(); {
	case kind == traffic.Null:
		s.seen |= sawNull
	case kind == traffic.String:
		s.seen |= sawString
	case kind == traffic.Boolean:
		s.seen |= sawBoolean
	case kind == traffic.Number:
		s.seen |= traitsOfNumber(v)
	case depth >= maxDepth:
		s.seen |= sawShapeless
	case kind == traffic.Array:
		items := orNew(&s.items)
		for element := range v.Elements() {
			d.add(items, element, depth+1)
		}
	default:
		members := v.Members()
		s.countObjects(1, d.knownTypes(v, members))
		for _, m := range members {
			d.add(s.member(m.Name), m.Value, depth+1)
		}
	}
}

func traitsOfNumber(v traffic.Value) (t traits) {
	precision := v.FloatPrecision()
	if precision != traffic.Exact {
		t = sawInexact
	}
	n, err := strconv.ParseInt(string(v), 10, 64)
	switch {
	case err == nil && (n > math.MaxInt32 || n < math.MinInt32):
		return t | sawInteger | sawWide
	case err == nil:
		return t | sawInteger
	case precision == traffic.Unbounded, precision == traffic.Rounded && !bytes.ContainsAny(v, ".eE"):
		return sawShapeless // an id or a hash, which must keep its digits
	}
	return t | sawFraction
}

func orNew(s **sample) *sample {
	if *s == nil {
		*s = &sample{}
	}
	return *s
}

// countObjects notes n more objects, which all decode as each of known.
func (s *sample) countObjects(n int, known []*model.Type) {
	switch {
	case n == 0:
	case s.objects == 0:
		s.known = slices.Clone(known)
	default:
		s.known = slices.DeleteFunc(s.known, func(t *model.Type) bool { return !slices.Contains(known, t) })
	}
	s.objects += n
}

// member returns the sample for the member with this name.
func (s *sample) member(name string) *sample {
	if m := s.members[name]; m != nil {
		return m
	}
	if s.values != nil || len(s.members) == maxMembers || looksLikeData(name) {
		return s.forgetNames()
	}
	if s.members == nil {
		s.members = map[string]*sample{}
	}
	s.members[name] = &sample{}
	return s.members[name]
}

// forgetNames makes the objects of s a map, and returns the sample of its values.
func (s *sample) forgetNames() *sample {
	values := orNew(&s.values)
	for _, m := range s.members {
		values.merge(m)
	}
	s.members = nil
	return values
}

// merge takes in all that other has.
func (s *sample) merge(other *sample) {
	s.count += other.count
	s.seen |= other.seen
	if other.items != nil {
		orNew(&s.items).merge(other.items)
	}
	s.countObjects(other.objects, other.known)
	if other.values != nil {
		s.forgetNames().merge(other.values)
	}
	for name, m := range other.members {
		s.member(name).merge(m)
	}
}
