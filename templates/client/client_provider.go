package client

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
)

// provider is a service that offers the API, as an overlay declares it.
type provider struct {
	name       string
	url        string // "" if it has no fixed one
	urlEnv     string
	path       string // for a URL that is given without one
	keyEnv     string
	headersEnv map[string]string // variables, by the header that each fills
	auth       *authScheme       // nil if the API's own scheme applies
}

// account is what the environment and the provider's option say about one provider.
type account struct {
	*provider
	givenURL string // by the option or by urlEnv, or ""
	key      string
	headers  map[string]string
}

// readAccount reads the provider's environment variables. The address, unless it
// is empty, takes the place of the one among them.
func (p *provider) readAccount(address string) *account {
	a := &account{provider: p, key: environment(p.keyEnv), headers: map[string]string{}}
	a.givenURL = cmp.Or(strings.TrimSpace(address), environment(p.urlEnv))
	if u, err := parseBaseURL(a.givenURL); err == nil && u.Path == "" && p.path != "" {
		a.givenURL = u.JoinPath(p.path).String()
	}
	for header, variable := range p.headersEnv {
		if value := environment(variable); value != "" {
			a.headers[header] = value
		}
	}
	return a
}

func environment(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }

// option is the body of the provider's generated option.
func (p *provider) option(address string) Option {
	return func(s *settings) error {
		s.account = p.readAccount(address)
		s.baseURL = cmp.Or(s.account.givenURL, p.url)
		return nil
	}
}

// useDefaultProvider reads the environment of the API's default provider. Its URL
// variable does not divert a client that was generated for some other server.
func (s *settings) useDefaultProvider() {
	p := s.api.defaultProvider
	if p == nil {
		return
	}
	s.account = p.readAccount("")
	if server, err := url.Parse(s.baseURL); s.baseURL == "" || err == nil && p.hosts(server) {
		s.baseURL = cmp.Or(s.account.givenURL, s.baseURL)
	}
}

// hosts reports whether u is on the provider's own host.
func (p *provider) hosts(u *url.URL) bool {
	own, err := url.Parse(p.url)
	return err == nil && p.url != "" && sameOrigin(own, u)
}

func sameOrigin(a, b *url.URL) bool {
	usualPort := ":443"
	if a.Scheme == "http" {
		usualPort = ":80"
	}
	return a.Scheme == b.Scheme && strings.EqualFold(strings.TrimSuffix(a.Host, usualPort), strings.TrimSuffix(b.Host, usualPort))
}

// serves reports whether the account's key and headers may be sent to base. A given
// URL must match in its path too, as one gateway may lead to several providers.
func (a *account) serves(base *url.URL) bool {
	if a == nil {
		return false
	}
	if a.hosts(base) {
		return true
	}
	given, err := parseBaseURL(a.givenURL)
	return err == nil && sameOrigin(given, base) && given.RawPath == base.RawPath
}

// continues reports whether the account is for the server that s already calls.
func (a *account) continues(s *settings) bool {
	base, err := parseBaseURL(cmp.Or(a.givenURL, a.url))
	return err == nil && sameOrigin(base, s.base) && base.RawPath == s.base.RawPath
}

func (a *account) addHeaders(header http.Header) error {
	for name, value := range a.headers {
		if !isHeaderValue(value) {
			return fmt.Errorf("$%s has a control character in it", a.headersEnv[name])
		}
		header.Set(name, value)
	}
	return nil
}

// explain adds to an error about the base URL where else that may come from.
func (a *account) explain(err error) error {
	switch {
	case a == nil:
		return err
	case a.urlEnv == "":
		return fmt.Errorf("%w or With%s", err, a.name)
	}
	return fmt.Errorf("%w, With%s or %s", err, a.name, a.urlEnv)
}

// providerName names the provider that the base URL is known to belong to, or is "".
func (s *settings) providerName() string {
	for _, p := range s.api.providers {
		if p.hosts(s.base) {
			return p.name
		}
	}
	// A variable such as $OPENAI_BASE_URL may lead to anybody's server.
	if s.account.serves(s.base) && s.account.url == "" {
		return s.account.name
	}
	return ""
}
