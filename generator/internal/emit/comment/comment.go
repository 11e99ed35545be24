// Package comment turns a spec's descriptions into Go doc comments.
package comment

import (
	"go/doc/comment"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// width is the length of a line's text, so that with "// " it takes 80 columns.
	width = 77
	// deprecated starts the paragraph by which Go's tools know a name to be so.
	deprecated = "Deprecated:"
)

// Lines returns the doc comment of name. Each line starts with "//", and
// nothing in description can end the comment or become a directive. An opening
// paragraph that only repeats the name is left out.
func Lines(name, description string) []string {
	description = clean(description)
	if opening, rest, _ := strings.Cut(description, "\n\n"); OnlyRepeats(name, opening) {
		description = strings.TrimSpace(rest)
	}
	var text strings.Builder
	for paragraph := range strings.SplitSeq(sentence(name, description), "\n\n") {
		wrap(&text, paragraph)
		text.WriteString("\n\n")
	}
	// gofmt rewrites the quotes, headings and links of a doc comment in this way.
	formatted := new(comment.Printer).Comment(new(comment.Parser).Parse(text.String()))
	var lines []string
	for line := range strings.Lines(string(formatted)) {
		if strings.HasPrefix(line, "+build") {
			line = `"+build"` + line[len("+build"):] // or gofmt would make a build constraint of it
		}
		lines = append(lines, strings.TrimSpace("// "+line))
	}
	return lines
}

// fillers are the words that say nothing about a name that they stand beside.
var fillers = []string{"a", "an", "the", "object", "schema"}

// OnlyRepeats reports whether description says no more than name, as "The model ID."
// does for ModelID.
func OnlyRepeats(name, description string) bool {
	const room = 32 // for fillers and punctuation
	if len(description) > 2*len(name)+room {
		return false
	}
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(description), isPunctuation)
	isName := func() bool { return strings.EqualFold(strings.Join(words, ""), name) }
	if len(words) > 1 && !isName() && slices.Contains(fillers, words[0]) {
		words = words[1:]
	}
	if last := len(words) - 1; last > 0 && !isName() && slices.Contains(fillers, words[last]) {
		words = words[:last]
	}
	return isName()
}

// sentence makes description start with name.
func sentence(name, description string) string {
	first, _, _ := strings.Cut(description, " ")
	switch {
	case description == "" || first == name || first == deprecated:
		return description
	case first == "A" || first == "An" || first == "The":
		return name + " is " + lowerFirst(description)
	case first == "Whether" || first == "How":
		return name + " says " + lowerFirst(description)
	case isVerb(first):
		return name + " " + lowerFirst(description)
	}
	return name + ": " + description
}

// nounEndings are how the nouns that start descriptions end before their final "s".
var nounEndings = []string{"s", "u", "i", "tion", "ment", "ing", "ter", "tail", "way", "token", "item", "tool"}

// isVerb guesses whether word is a verb in the third person, as in "Lists".
func isVerb(word string) bool {
	stem, ok := strings.CutSuffix(strings.ToLower(word), "s")
	if !ok || len(stem) < 2 {
		return false
	}
	return !slices.ContainsFunc(nounEndings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
}

func lowerFirst(s string) string {
	r, n := utf8.DecodeRuneInString(s)
	return string(unicode.ToLower(r)) + s[n:]
}

// clean drops the characters that Go source may not hold, or that hide text.
func clean(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || unicode.IsPrint(r):
			return r
		case r != '\r' && unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, s))
}

// wrap writes paragraph in lines of at most width, as far as its words allow.
func wrap(text *strings.Builder, paragraph string) {
	length := 0
	for word := range strings.FieldsSeq(paragraph) {
		switch {
		case length == 0:
		case length+1+len(word) > width:
			text.WriteByte('\n')
			length = 0
		default:
			text.WriteByte(' ')
			length++
		}
		text.WriteString(word)
		length += len(word)
	}
}
