package operations

import (
	"net/url"
	"regexp"
	"strings"
)

// basePath returns the path of a server's URL, without a final slash.
func basePath(server string) string {
	parsed, err := url.Parse(server)
	if err != nil {
		return ""
	}
	return strings.TrimRight(parsed.Path, "/")
}

var (
	pathParameter = regexp.MustCompile(`\{[^}]*\}`)
	globEscaper   = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)
)

// Pattern returns the operation's decoded path as a pattern for path.Match, in
// which only the parameters are wild.
func (v *view) Pattern() string {
	path, _, _ := strings.Cut(v.Path, "?")
	literals := pathParameter.Split("/"+strings.TrimPrefix(path, "/"), -1)
	for i, literal := range literals {
		decoded, _ := url.PathUnescape(escape(literal)) // escape leaves nothing malformed
		literals[i] = globEscaper.Replace(decoded)
	}
	return strings.Join(literals, "?*")
}

// Maps reports whether the operation takes and returns the Go types so named.
func (v *view) Maps(body, result string) bool {
	return v.Body != nil && v.Body.Name == body && v.Result != nil && v.Result.Name == result
}
