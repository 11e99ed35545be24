package codec

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A limit is a numeric constraint, by its JSON Schema keyword.
type limit struct {
	keyword string
	value   float64
}

// compiledPatterns maps a schema's pattern to its *regexp.Regexp.
var compiledPatterns sync.Map

func (r *rule) checkScalar(raw []byte) *ValidationError {
	if r.enum == nil && r.patterns == nil && r.limits == nil {
		return nil
	}
	// A string is no longer than its JSON, which spares decoding a long one.
	if raw[0] == '"' && r.enum == nil && r.patterns == nil && r.checkLimits(0) == nil && r.checkLimits(float64(len(raw))) == nil {
		return nil
	}
	text, size := textOf(raw), 0.0
	if raw[0] == '"' {
		size = float64(utf8.RuneCountInString(text))
	} else if isNumber(raw) {
		size, _ = strconv.ParseFloat(text, 64) // infinite if out of range
		text = strconv.FormatFloat(size, 'g', -1, 64)
	}
	// A provider may add a value to an enum, under its slug.
	if extension := len(r.enum) > 1 && strings.Index(text, ":") > 0; r.enum != nil && !extension && !slices.Contains(r.enum, text) {
		return notOneOf(text, r.enum)
	}
	if err := r.checkLimits(size); err != nil {
		return err
	}
	for _, pattern := range r.patterns {
		cached, ok := compiledPatterns.Load(pattern)
		if !ok {
			cached = regexp.MustCompile(pattern) // the generator has compiled it
			compiledPatterns.Store(pattern, cached)
		}
		if re, _ := cached.(*regexp.Regexp); !re.MatchString(text) {
			return invalid("is %.64q, which does not match %s", text, pattern)
		}
	}
	return nil
}

// textOf returns the text of a JSON string, or else raw as it is.
func textOf(raw []byte) string {
	if raw[0] == '"' {
		return valueOf(raw, decodeString[string])
	}
	return string(raw)
}

func notOneOf(text string, values []string) *ValidationError {
	return invalid("is %.64q, want %s", text, strings.Join(values, " or "))
}

// checkLimits checks a number, or the size of a string, an array or an object.
func (r *rule) checkLimits(n float64) *ValidationError {
	for _, l := range r.limits {
		var ok bool
		var want string
		switch l.keyword {
		case "minimum", "minLength", "minItems", "minProperties":
			ok, want = n >= l.value, "at least"
		case "maximum", "maxLength", "maxItems", "maxProperties":
			ok, want = n <= l.value, "at most"
		case "exclusiveMinimum":
			ok, want = n > l.value, "more than"
		case "exclusiveMaximum":
			ok, want = n < l.value, "less than"
		case "multipleOf":
			ok, want = math.Abs(math.Remainder(n, l.value)) <= l.value*1e-9, "a multiple of"
		}
		if ok {
			continue
		}
		verb := "has length"
		if r.kind == "integer" || r.kind == "number" {
			verb = "is"
		}
		return invalid("%s %s, want %s %s", verb, strconv.FormatFloat(n, 'f', -1, 64), want, strconv.FormatFloat(l.value, 'f', -1, 64))
	}
	return nil
}
