package resolve

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

var initialisms = map[string]bool{
	"ai": true, "api": true, "cpu": true, "css": true, "csv": true, "dns": true, "gif": true, "gpt": true,
	"gpu": true, "html": true, "http": true, "https": true, "id": true, "ip": true, "jpeg": true, "json": true,
	"mcp": true, "mime": true, "pdf": true, "png": true, "sql": true, "sse": true, "ssh": true, "tcp": true,
	"tls": true, "ttl": true, "ui": true, "uri": true, "url": true, "utf8": true, "uuid": true, "xml": true,
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// splitWords cuts s at punctuation and before each capital that follows a small letter.
func splitWords(s string) []string {
	var words []string
	for _, run := range strings.FieldsFunc(s, func(r rune) bool { return !isAlphanumeric(r) }) {
		start, lower := 0, false
		for i, r := range run {
			if lower && unicode.IsUpper(r) {
				words, start = append(words, run[start:i]), i
			}
			lower = unicode.IsLower(r)
		}
		words = append(words, run[start:])
	}
	return words
}

// camel joins the words of s in Go's style, for use within a name.
func camel(s string) string {
	name := ""
	if len(s) > 1 && s[0] == '-' && unicode.IsDigit(rune(s[1])) {
		name = "Minus"
	}
	for _, word := range splitWords(s) {
		runes, lower := []rune(word), strings.ToLower(word)
		if name != "" && unicode.IsDigit(runes[0]) && unicode.IsDigit(rune(name[len(name)-1])) {
			name += "_" // 4.1 is not 41
		}
		switch singular := strings.TrimSuffix(lower, "s"); {
		case initialisms[lower]:
			name += strings.ToUpper(lower)
		case initialisms[singular]:
			name += strings.ToUpper(singular) + "s"
		default:
			runes[0] = unicode.ToUpper(runes[0])
			name += string(runes)
		}
	}
	switch {
	case s == "":
		return "Empty"
	case name == "":
		return fmt.Sprintf("X%X", s) // only symbols
	}
	return name
}

// GoName returns the exported Go name that a schema or a member called s is given.
func GoName(s string) string { return goName(s) }

// goName returns an exported name for s.
func goName(s string) string {
	name := camel(s)
	if !token.IsExported(name) {
		name = "X" + name
	}
	return name
}

// argumentName returns the name of a Go parameter for s.
func argumentName(s string) string {
	words := splitWords(s)
	if len(words) == 0 {
		words = []string{camel(s)}
	}
	name := strings.ToLower(words[0])
	if len(words) > 1 {
		name += camel(strings.Join(words[1:], " "))
	}
	taken := []string{"c", "ctx", "req", "params", "opts", "op", "body", "result", "context", "json", "http", "url"}
	if !token.IsIdentifier(name) || types.Universe.Lookup(name) != nil || slices.Contains(taken, name) {
		return "the" + camel(s)
	}
	return name
}

// plural names a list of name.
func plural(name string) string {
	if strings.ContainsAny(name[len(name)-1:], "sxyh0123456789") {
		return name + "List"
	}
	return name + "s"
}
