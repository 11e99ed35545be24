package draft

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The names of a struct's members go in the overlay, and the keys of a map must not: they
// may be ids, addresses or a user's words. This file tells the two apart. Where in doubt
// it says map, which types every value and gives nothing away.

var (
	// programmersName matches snake_case, camelCase and kebab-case.
	programmersName = regexp.MustCompile(`^[_$@]{0,2}[A-Za-z][A-Za-z0-9_-]{0,47}$`)
	// idDigits matches digits as they come in ids, hashes, dates and the names of models,
	// and not as in "sha256", "p95" or "ephemeral_5m_tokens".
	idDigits = regexp.MustCompile(`\d{4}|\d\D+\d|[_-]\d{3}|-\d|[_-]\d+$`)
	// idLetters matches capitals as they come in a random string, and not in camelCase.
	idLetters = regexp.MustCompile(`[_-][A-Za-z0-9]*([a-z][A-Z]|[A-Z]{2})`)

	// usersJSON matches the members whose objects a user or a tool makes up.
	usersJSON = regexp.MustCompile(`^(arguments|args|parameters|params|properties|input|structured_?[cC]ontent)$|(?i:schema)$`)
	// usersKeys matches the members whose objects have keys of a user's choosing.
	usersKeys = regexp.MustCompile(`(^|[_-])(headers|env|environment_variables|variables|vars|labels|tags|attributes|map)$|` +
		`^(metadata|logit_bias|rows?)$|(^|[_-])(by|per)[_-]`)
	// perhapsUsersKeys matches those that have such keys if all of their values are strings.
	perhapsUsersKeys = regexp.MustCompile(`(?i)metadata$`)
)

// looksLikeData reports whether a key is one that no programmer would give a member.
func looksLikeData(key string) bool {
	return !programmersName.MatchString(key) || idDigits.MatchString(key) || idLetters.MatchString(key)
}

const (
	// manyAlike is the number of members of one JSON type from which an object is a map.
	manyAlike = 24
	// manyRare is the number of members from which it is one if most are rare.
	manyRare = 8
)

// isMap reports whether the objects of s, in a member with this name, have keys that are data.
func (s *sample) isMap(name string) bool {
	if s.values != nil || len(s.members) == 0 || usersKeys.MatchString(name) {
		return true
	}
	all := &sample{}
	capitalized, dashed, keysVary := true, false, len(s.members) > 1
	for key, m := range s.members {
		all.merge(m)
		capitalized = capitalized && unicode.IsUpper(rune(key[0]))
		dashed = dashed || strings.Contains(key, "-")
		keysVary = keysVary && m.count < s.objects
	}
	// share is the part of the keys that an object has, on average.
	share := float64(all.count) / float64(len(s.members)*s.objects)
	mostAreRare := len(s.members) >= manyRare && share <= 1.0/3

	switch {
	case all.forms() > 1: // as a struct has, so it takes more to make this a map
		return keysVary && mostAreRare
	case capitalized, dashed, mostAreRare, keysVary && share <= 0.5, len(s.members) >= manyAlike, !s.hasFamiliarNames():
		return true
	case all.saw(sawString):
		return perhapsUsersKeys.MatchString(name)
	}
	return s.valuesAreOneStruct(all)
}

//go:embed words.txt
var wordList string

// familiarWords holds the words that the names of an API's members tend to end in.
var familiarWords = sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(wordList)) })

// lastWord matches the last word of a name, before any digits.
var lastWord = regexp.MustCompile(`([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$`)

// isFamiliar reports whether a key ends in one of those words, or in a form of one.
func isFamiliar(key string) bool {
	word := strings.ToLower(lastWord.FindStringSubmatch(key)[1]) // a name has a letter
	for _, ending := range []string{"", "s", "es", "d", "ed", "ing"} {
		stem, found := strings.CutSuffix(word, ending)
		if _, listed := slices.BinarySearch(familiarWords(), stem); found && listed {
			return true
		}
	}
	return false
}

// hasFamiliarNames reports whether half of the members of s or more have such names.
func (s *sample) hasFamiliarNames() bool {
	familiar := 0
	for key := range s.members {
		if isFamiliar(key) {
			familiar++
		}
	}
	return 2*familiar >= len(s.members)
}

// valuesAreOneStruct reports whether s has three members or more, and all are objects with
// much the same members. The sample all sums those up.
func (s *sample) valuesAreOneStruct(all *sample) bool {
	for _, m := range s.members {
		if 2*len(m.members) <= len(all.members) {
			return false
		}
	}
	return len(s.members) >= 3
}

// forms returns how many JSON types have come, null aside.
func (s *sample) forms() (n int) {
	numbers, arrays, objects := s.saw(sawInteger|sawFraction), s.items != nil, s.objects > 0
	for _, came := range []bool{s.saw(sawString), s.saw(sawBoolean), numbers, arrays, objects} {
		if came {
			n++
		}
	}
	return n
}
