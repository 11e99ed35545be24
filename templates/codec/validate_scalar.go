package codec

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (r *rule) checkScalar(n *node) *ValidationError {
	n.read()
	if r.enum != nil && !r.allows(n.String()) {
		return notOneOf(n.String(), r.enum)
	}
	if err := r.checkSize(n); err != nil {
		return err
	}
	for _, m := range r.matchers {
		if !m.matches(n.String()) {
			return invalid("is %.64q, which does not match %s", n.String(), m.pattern)
		}
	}
	return nil
}

// allows reports whether text is in the enum of r, or is one that a provider has added under its slug.
func (r *rule) allows(text string) bool {
	return slices.Contains(r.enum, text) || len(r.enum) > 1 && strings.Index(text, ":") > 0
}

// checkSize checks a number, or the length of a string.
func (r *rule) checkSize(n *node) *ValidationError {
	if n.kind != jsonString {
		return r.checkLimits(n.number)
	}
	// There is no need to count characters if the fewest and the most that the bytes can hold both pass.
	fewest, most := (len(n.text)+utf8.UTFMax-1)/utf8.UTFMax, len(n.text)
	if r.within(float64(fewest)) && r.within(float64(most)) {
		return nil
	}
	return r.checkLimits(float64(utf8.RuneCountInString(n.text)))
}

func notOneOf(text string, values []string) *ValidationError {
	return invalid("is %.64q, want %s", text, strings.Join(values, " or "))
}

// check reports whether n keeps to l, and how to say what l wants.
func (l limit) check(n float64) (ok bool, want string) {
	switch l.keyword {
	case "minimum", "minLength", "minItems", "minProperties":
		return n >= l.value, "at least"
	case "maximum", "maxLength", "maxItems", "maxProperties":
		return n <= l.value, "at most"
	case "exclusiveMinimum":
		return n > l.value, "more than"
	case "exclusiveMaximum":
		return n < l.value, "less than"
	}
	return math.Abs(math.Remainder(n, l.value)) <= l.value*1e-9, "a multiple of"
}

func (r *rule) within(n float64) bool {
	for _, l := range r.limits {
		if ok, _ := l.check(n); !ok {
			return false
		}
	}
	return true
}

// checkLimits checks a number, or the size of a string, an array or an object.
func (r *rule) checkLimits(n float64) *ValidationError {
	for _, l := range r.limits {
		ok, want := l.check(n)
		if ok {
			continue
		}
		verb := "has length"
		if r.kind == "integer" || r.kind == "number" {
			verb = "is"
		}
		return invalid("%s %s, want %s %s", verb, decimal(n), want, decimal(l.value))
	}
	return nil
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
