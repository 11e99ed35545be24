package main

import (
	"bytes"
	"encoding/json/jsontext"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	redacted = "REDACTED"
	// minSecret is the length of the shortest text that is looked for everywhere. A shorter
	// key, such as the customary "ollama", is no secret, and may be part of a tag.
	minSecret = 8
)

// A redactor takes the credentials out of one exchange: those in the request's headers and
// URL, and those in its JSON, such as an MCP server's token. It changes only strings, so a
// recording keeps the shape of the traffic.
type redactor struct {
	secrets []string // those met so far, which a reply may repeat anywhere
}

func newRedactor(req *http.Request) *redactor {
	r := new(redactor)
	for _, name := range callerHeaders {
		r.learn(req.Header.Get(name))
	}
	r.learnURL(req.URL)
	return r
}

// learn remembers a credential, less a scheme such as "Bearer".
func (r *redactor) learn(value string) {
	if _, token, found := strings.CutLast(value, " "); found {
		value = token
	}
	if len(value) >= minSecret && !slices.Contains(r.secrets, value) {
		r.secrets = append(r.secrets, value)
	}
}

func (r *redactor) learnURL(u *url.URL) {
	password, _ := u.User.Password()
	r.learn(password)
	for name, values := range u.Query() {
		if name != "api-version" {
			r.learn(values[0])
		}
	}
}

// redactLines is redact for the lines of an event stream.
func (r *redactor) redactLines(lines []byte) (out []byte) {
	for line := range bytes.Lines(lines) {
		if data, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			out, line = append(out, "data:"...), data
		}
		out = append(out, r.redact(line)...)
	}
	return out
}

// redact returns data without credentials. From where it stops being JSON, if it does,
// only the secrets that are known can be found.
func (r *redactor) redact(data []byte) (out []byte) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	copied := 0
	for {
		start := int(dec.InputOffset())
		token, err := dec.ReadToken()
		if err != nil {
			out = append(out, data[copied:]...)
			return []byte(r.withoutSecrets(string(out)))
		}
		container, length := dec.StackIndex(dec.StackDepth())
		if isName := container == '{' && length%2 == 1; isName || token.Kind() != '"' {
			continue
		}
		text := token.String()
		if clean := r.redactValue(dec.StackPointer(), text); clean != text {
			start += bytes.IndexByte(data[start:], '"')
			out, _ = jsontext.AppendQuote(append(out, data[copied:start]...), clean) // bad UTF-8 is replaced
			copied = int(dec.InputOffset())
		}
	}
}

func (r *redactor) redactValue(at jsontext.Pointer, text string) string {
	name := strings.ToLower(at.LastToken())
	switch {
	case slices.Contains([]string{"authorization", "api_key", "apikey", "access_token", "password", "secret"}, name),
		at.Parent().LastToken() == "headers" && !isInSchema(at),
		name == "value" && at.Parent().Parent().LastToken() == "domain_secrets":
		r.learn(text)
		return redacted
	case name == "server_url":
		if u, err := url.Parse(text); err == nil && (u.User != nil || u.RawQuery != "") {
			r.learnURL(u)
			u.User, u.RawQuery = nil, ""
			return u.String()
		}
	}
	return r.withoutSecrets(text)
}

// isInSchema reports whether a value is part of a JSON Schema, where "headers" is the name
// of some function's parameter.
func isInSchema(at jsontext.Pointer) bool {
	return strings.Contains(string(at), "/properties/") || strings.Contains(string(at), "/$defs/")
}

func (r *redactor) withoutSecrets(text string) string {
	for _, secret := range r.secrets {
		text = strings.ReplaceAll(text, secret, redacted)
	}
	return text
}
