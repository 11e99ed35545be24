package resolve

import (
	"strings"
	"unicode"
)

// A Go name leaves out the punctuation and the case of what it is made from. This
// file brings them back, for names that would otherwise be the same.

// A style is a way to write words, the plainest first.
type style int

const (
	styleLower style = iota
	styleSnake
	styleCamel
	styleKebab
	styleDotted
	styleSpaced
	styleTitle
	styleCount
)

// String returns the word that marks a name as written in the style.
func (s style) String() string {
	return [...]string{"Lower", "Snake", "Camel", "Kebab", "Dotted", "Spaced", "Title"}[s]
}

func styleOf(spelling string) style {
	switch {
	case strings.IndexFunc(spelling, unicode.IsUpper) == 0:
		return styleTitle
	case strings.Contains(spelling, " "):
		return styleSpaced
	case strings.Contains(spelling, "."):
		return styleDotted
	case strings.Contains(spelling, "-"):
		return styleKebab
	case strings.ContainsFunc(spelling, unicode.IsUpper):
		return styleCamel
	case strings.Contains(spelling, "_"):
		return styleSnake
	}
	return styleLower
}

var signWords = map[rune]string{
	'+': "Plus", '-': "Minus", '*': "Star", '/': "Slash", '=': "Equal", '!': "Not", '<': "Less", '>': "Greater",
	'~': "Tilde", '^': "Caret", '%': "Percent", '#': "Hash", '$': "Dollar", '@': "At", '&': "And", '|': "Or",
	'?': "Question", '.': "Dot", ':': "Colon", ',': "Comma", ';': "Semicolon", '_': "Underscore", ' ': "Space",
	'\\': "Backslash", '[': "List", '(': "Paren", '{': "Brace",
}

// wordSeparators are the characters that only part two words, where they stand between them.
const wordSeparators = "-_. /:,"

// spellSigns returns spelling with a word in place of each sign, as in "UTC Plus 2".
func spellSigns(spelling string) string {
	first, last := strings.IndexFunc(spelling, isAlphanumeric), strings.LastIndexFunc(spelling, isAlphanumeric)
	var spelled strings.Builder
	for i, r := range spelling {
		between := first < i && i < last
		isMinus := between && r == '-' && unicode.IsDigit(rune(spelling[i+1]))
		onlySeparates := between && !isMinus && strings.ContainsRune(wordSeparators, r)
		if word := signWords[r]; word != "" && !onlySeparates {
			spelled.WriteString(" " + word + " ")
		} else {
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

// countSigns spells out the signs in the names of siblings that are the same without
// them. nameFor makes a name of a spelling. A name stays if a keyword chose it, or if
// only later overlays have its like.
func countSigns(siblings []*claim, nameFor func(spelling string) string) {
	byName := make(map[string][]*claim, len(siblings))
	for _, c := range siblings {
		byName[*c.name] = append(byName[*c.name], c)
	}
	for _, alike := range byName {
		if len(alike) == 1 {
			continue
		}
		oldest := soleOldest(alike)
		for _, c := range alike {
			if c != oldest && c.rank.standing != standChosen {
				*c.name = nameFor(spellSigns(c.spelling))
			}
		}
	}
}

// soleOldest returns the claim that is from an earlier file than all the others, or nil.
func soleOldest(claims []*claim) *claim {
	oldest, sole := claims[0], true
	for _, c := range claims[1:] {
		if c.rank.overlay <= oldest.rank.overlay {
			oldest, sole = c, c.rank.overlay < oldest.rank.overlay
		}
	}
	if !sole {
		return nil
	}
	return oldest
}
