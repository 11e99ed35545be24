package client

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

const (
	redactedText = "[redacted]"
	// shortSecret is the length below which a secret may well be a placeholder
	// such as "x", and is blanked only where it stands as a word.
	shortSecret = 8
)

// redactedError is an error whose text held a credential. It cannot be unwrapped.
type redactedError struct {
	text string
	is   func(error) bool
}

func (e *redactedError) Error() string        { return e.text }
func (e *redactedError) Is(target error) bool { return e.is(target) }

// redact blanks out the client's credentials.
func (s *settings) redact(text string) string {
	for _, secret := range s.secrets() {
		text = blankOut(text, secret)
	}
	return text
}

// secrets lists the credentials that requests carry, longest first.
func (s *settings) secrets() []string {
	secrets := []string{s.key, s.credential.earlierKey}
	if s.key != "" {
		_, password, _ := strings.Cut(s.key, ":")
		secrets = append(secrets, password, basicCredentials(s.key))
	}
	for _, fields := range []map[string][]string{s.header, s.base.Query()} {
		for name, values := range fields {
			if !s.namesSecret(name) {
				continue
			}
			for _, value := range values {
				// A scheme such as "Bearer" may come first.
				secrets = append(secrets, value[strings.IndexByte(value, ' ')+1:])
			}
		}
	}
	if user := s.base.User; user != nil {
		password, _ := user.Password()
		if password == "" {
			secrets = append(secrets, user.Username())
		}
		secrets = append(secrets, password, basicCredentials(user.Username()+":"+password))
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(secrets)
}

// secretWords are the parts of a name that suggest a credential.
var secretWords = []string{"auth", "key", "token", "secret", "password", "credential", "cookie", "sig"}

// namesSecret reports whether a header or a query parameter may hold a credential.
func (s *settings) namesSecret(name string) bool {
	lower := strings.ToLower(name)
	return slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(lower, word) }) ||
		slices.ContainsFunc(s.api.keyNames, func(keyName string) bool { return strings.EqualFold(keyName, name) })
}

func blankOut(text, secret string) string {
	var out strings.Builder
	done := 0
	for start := 0; start < len(text) && secret != ""; start++ {
		end := start + spelledLength(text[start:], secret)
		if end > start && (len(secret) >= shortSecret || !isWordByte(text, start-1) && !isWordByte(text, end)) {
			out.WriteString(text[done:start] + redactedText)
			done, start = end, end-1
		}
	}
	return out.String() + text[done:]
}

// spelledLength returns how much of the start of text spells secret, as it is or
// with any of its punctuation escaped, or zero.
func spelledLength(text, secret string) int {
	if strings.HasPrefix(text, secret) {
		return len(secret)
	}
	n := 0
	for i := range len(secret) {
		switch escape := escapeLength(text[n:], secret[i]); {
		case escape > 0:
			n += escape
		case n < len(text) && (text[n] == secret[i] || text[n] == '+' && secret[i] == ' '):
			n++
		default:
			return 0
		}
	}
	return n
}

// escapeLength returns the length of an escape for c at the start of text, in the
// manner of JSON, a JSON pointer, a URL or HTML, or zero.
func escapeLength(text string, c byte) int {
	if text == "" || strings.IndexByte(`\~%&`, text[0]) < 0 || isAlphanumeric(c) {
		return 0
	}
	digits := hex.EncodeToString([]byte{c})
	forms := []string{
		`\u00` + digits, `\` + string(rune(c)), // JSON
		"%" + digits,                                            // a URL
		"&#x" + digits + ";", "&#" + strconv.Itoa(int(c)) + ";", // HTML
	}
	if c == '/' {
		forms = append(forms, "~1")
	}
	for _, form := range forms {
		if len(text) >= len(form) && strings.EqualFold(text[:len(form)], form) {
			return len(form)
		}
	}
	return 0
}

func isWordByte(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return c == '_' || c == '-' || isAlphanumeric(c)
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
