// Package comment turns a spec's descriptions into Go doc comments.
package comment

import (
	"go/doc/comment"
	"strings"
	"unicode"
	"unicode/utf8"
)

const width = 77

// Lines returns the doc comment of name. Each line starts with "//", and
// nothing in description can end the comment or become a directive.
func Lines(name, description string) []string {
	var text strings.Builder
	for paragraph := range strings.SplitSeq(sentence(name, clean(description)), "\n\n") {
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

// sentence makes description start with name.
func sentence(name, description string) string {
	first, _, _ := strings.Cut(description, " ")
	switch {
	case description == "" || first == name:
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

// isVerb guesses whether word is a verb in the third person, as in "Lists".
func isVerb(word string) bool {
	stem, ok := strings.CutSuffix(strings.ToLower(word), "s")
	if !ok || len(stem) < 2 {
		return false
	}
	for _, ending := range []string{"s", "u", "i", "tion", "ment", "ing", "ter", "tail", "way", "token", "item", "tool"} {
		if strings.HasSuffix(stem, ending) {
			return false
		}
	}
	return true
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
