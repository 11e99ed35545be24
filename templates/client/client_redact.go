package client

import (
	"encoding/base64"
	"net/url"
	"slices"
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

// redact blanks out the client's credentials, as they are and as JSON or a URL
// would escape them.
func (s *settings) redact(text string) string {
	for _, secret := range s.secrets() {
		for _, form := range []string{secret, strings.ReplaceAll(secret, "/", `\/`), url.QueryEscape(secret)} {
			text = blankOut(text, form)
		}
	}
	return text
}

// secrets lists the credentials that requests carry, longest first.
func (s *settings) secrets() []string {
	var secrets []string
	for _, fields := range []map[string][]string{s.header, s.base.Query()} {
		for name, values := range fields {
			if !namesSecret(name) {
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
		secrets = append(secrets, password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

func namesSecret(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"auth", "key", "token", "secret", "password", "credential", "cookie", "sig"},
		func(word string) bool { return strings.Contains(name, word) })
}

func blankOut(text, secret string) string {
	if len(secret) >= shortSecret {
		return strings.ReplaceAll(text, secret, redactedText)
	}
	if secret == "" {
		return text
	}
	var out strings.Builder
	done := 0
	for from := 0; ; {
		i := strings.Index(text[from:], secret)
		if i < 0 {
			return out.String() + text[done:]
		}
		start, end := from+i, from+i+len(secret)
		if !isWordByte(text, start-1) && !isWordByte(text, end) {
			out.WriteString(text[done:start] + redactedText)
			done = end
		}
		from = end
	}
}

func isWordByte(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
