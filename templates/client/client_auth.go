package client

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// authScheme says how a request carries the key. The zero value is a bearer token.
type authScheme struct {
	kind authKind
	name string // of the header, query parameter or cookie
}

type authKind uint8

const (
	authBearer authKind = iota
	authBasic
	authHeader
	authQuery
	authCookie
	authNone
)

// credential is what [WithAPIKey] or [WithTokenSource] gave.
type credential struct {
	given  bool
	key    string       // with a source, the token of the attempt
	source *tokenSource // a pointer, so that credentials can be compared
	// earlierKey is the token that opened the connection which the attempt uses.
	earlierKey string
}

type tokenSource func(context.Context) (string, error)

// WithAPIKey sets the key, in place of the environment's. It is sent as the
// provider or the API's security scheme asks, and otherwise as a bearer token. For
// basic authentication it is "user:password". An empty key sends none.
func WithAPIKey(key string) Option {
	return func(s *settings) error {
		s.credential = credential{given: true, key: strings.TrimSpace(key)}
		return nil
	}
}

// WithTokenSource sends a bearer token that may expire, in place of a key. The
// source is asked before each attempt, from any goroutine, so it should cache its
// token. If it fails, so does the call. Tokens are kept out of errors and logs.
func WithTokenSource(source func(ctx context.Context) (string, error)) Option {
	shared := tokenSource(source)
	return func(s *settings) error {
		if source == nil {
			return errors.New("WithTokenSource: the function is nil")
		}
		s.credential = credential{given: true, source: &shared}
		return nil
	}
}

// withToken returns the client that makes one attempt. An open operation asks for no token,
// as it may be the very one by which the source logs in.
func (c *Client) withToken(ctx context.Context, op *operation) (*Client, error) {
	source := c.settings().credential.source
	if source == nil || c.settings().authOf(op).kind == authNone {
		return c, nil
	}
	token, err := (*source)(ctx)
	if err != nil {
		return nil, fmt.Errorf("getting a token: %w", err)
	}
	s := *c.settings()
	if s.credential.key = strings.TrimSpace(token); s.credential.key == "" {
		return nil, errors.New("getting a token: the source of WithTokenSource gave an empty one")
	}
	return s.client()
}

// ownAuth returns the scheme that takes the place of the API's, or nil.
func (s *settings) ownAuth() *authScheme {
	switch {
	case s.credential.source != nil:
		return &authScheme{kind: authBearer}
	case s.account != nil:
		return s.account.auth
	}
	return nil
}

// authOf returns the scheme of one operation.
func (s *settings) authOf(op *operation) authScheme {
	if op.auth != nil && (op.auth.kind == authNone || s.ownAuth() == nil) {
		return *op.auth
	}
	return s.auth
}

// headerWith returns the headers of a request that carries the key by a scheme.
// Those of [WithHeader] have the last word, but its cookies join the key's.
func (s *settings) headerWith(auth authScheme) http.Header {
	header := maps.Clone(s.commonHeader)
	if s.key != "" {
		switch auth.kind {
		case authBearer:
			header.Set("Authorization", "Bearer "+s.key)
		case authBasic:
			header.Set("Authorization", "Basic "+basicCredentials(s.key))
		case authHeader:
			header.Set(auth.name, s.key)
		case authCookie:
			header.Set("Cookie", auth.name+"="+s.key)
		}
	}
	for name, values := range s.extraHeader {
		switch {
		case values[0] == "":
			delete(header, name)
		case name == "Cookie" && header[name] != nil:
			header.Set(name, header.Get(name)+"; "+values[0])
		default:
			header[name] = values
		}
	}
	if user := s.base.User; user != nil && header["Authorization"] == nil {
		password, _ := user.Password()
		header.Set("Authorization", "Basic "+basicCredentials(user.Username()+":"+password))
	}
	return header
}

// queryWith adds the key to an operation's query, if that is where the scheme puts it. Documents
// often list it as a required parameter too: the key fills one that is empty, and yields to one that is not.
func (s *settings) queryWith(auth authScheme, query string) string {
	if auth.kind != authQuery || s.key == "" {
		return query
	}
	prefix := url.QueryEscape(auth.name) + "="
	pairs := strings.Split(query, "&")
	i := slices.IndexFunc(pairs, func(pair string) bool { return strings.HasPrefix(pair, prefix) })
	switch {
	case i < 0:
		return joinQuery(query, prefix+url.QueryEscape(s.key))
	case pairs[i] == prefix:
		pairs[i] += url.QueryEscape(s.key)
	}
	return strings.Join(pairs, "&")
}

// basicCredentials encodes "user:password". A key alone stands as the user.
func basicCredentials(key string) string {
	user, password, _ := strings.Cut(key, ":")
	return base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
}

// withoutCredentials returns a copy of s that says nothing of whose calls they are.
func (s *settings) withoutCredentials() settings {
	anonymous := *s
	anonymous.credential = credential{}
	anonymous.extraHeader = maps.Clone(s.extraHeader)
	maps.DeleteFunc(anonymous.extraHeader, func(name string, _ []string) bool { return s.namesSecret(name) })
	if s.account != nil {
		for name := range s.account.headersEnv {
			anonymous.extraHeader.Del(name)
		}
	}
	return anonymous
}
