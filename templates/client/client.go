package client

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	defaultReceiveTimeout = 10 * time.Minute
	defaultMaxRetries     = 2
	defaultSizeLimit      = 256 << 20
)

// Client calls the API. Make one with [NewClient]. It is safe for concurrent
// use.
type Client struct {
	// settings is a function because fmt cannot look inside one, whatever the
	// verb and wherever the Client is embedded.
	settings func() *settings
}

// apiFacts is what the API's description says about every call. The generated
// variable describedAPI holds it.
type apiFacts struct {
	server string
	auth   authScheme
	// keyNames lists the headers and parameters that any security scheme names.
	keyNames []string

	providers []*provider
	// defaultProvider is the one whose environment variables a client reads unless
	// an option chooses another. It may be nil.
	defaultProvider *provider

	// repeatable says that any request may be sent again, whatever its method.
	repeatable bool
	// endMarker is the data that ends an event stream, even one of text, or "".
	endMarker string
}

// settings is what the options say. It is not changed once a Client holds it.
type settings struct {
	api             *apiFacts
	account         *account // nil if there is no provider
	baseURL         string
	credential      credential
	extraHeader     http.Header
	httpClient      http.Client
	httpOriginal    *http.Client // what httpClient is a copy of, if anything
	connectTimeout  time.Duration
	receiveTimeout  time.Duration
	progressTimeout time.Duration
	maxRetries      int
	sizeLimit       int
	logger          callLogger
	replyHeader     *http.Header
	observers       []callObserver

	// Derived from the above by resolve.
	base         *url.URL
	key          string      // the one that is sent
	auth         authScheme  // how it is sent, unless an operation says otherwise
	commonHeader http.Header // what every request has, apart from the key
	header       http.Header // commonHeader with the key
}

// NewClient returns a client with the given options.
//
// The base URL defaults to the API's own server. If the API has a default
// provider, the client starts from the environment variables that the comment on
// that provider's option lists. Otherwise it reads none.
func NewClient(opts ...Option) (*Client, error) { return newClient(&describedAPI, opts) }

func newClient(api *apiFacts, opts []Option) (*Client, error) {
	s := &settings{
		api:            api,
		baseURL:        api.server,
		receiveTimeout: defaultReceiveTimeout,
		maxRetries:     defaultMaxRetries,
		sizeLimit:      defaultSizeLimit,
	}
	s.useDefaultProvider()
	if err := s.apply(opts); err != nil {
		return nil, err
	}
	if s.replyHeader != nil {
		return nil, errors.New("WithResponseHeader is an option of one call, not of a client")
	}
	return s.client()
}

// with returns the client that makes one call.
func (c *Client) with(opts []Option) (*Client, error) {
	switch {
	case c == nil || c.settings == nil:
		return nil, errors.New("the client was not made by NewClient")
	case len(opts) == 0:
		return c, nil
	}
	own := c.settings()
	s := *own
	if err := s.apply(opts); err != nil {
		return nil, err
	}
	if s.account != own.account && !s.account.continues(own) {
		// The call goes to another provider, which must not get the client's credentials.
		s = own.withoutCredentials()
		if err := s.apply(opts); err != nil {
			return nil, err
		}
	}
	return s.client()
}

func (s *settings) apply(opts []Option) error {
	for _, opt := range opts {
		if opt == nil {
			continue
		}
		if err := opt(s); err != nil {
			return err
		}
	}
	return nil
}

// client returns a Client that holds s.
func (s *settings) client() (*Client, error) {
	if err := s.resolve(); err != nil {
		return nil, err
	}
	return &Client{settings: func() *settings { return s }}, nil
}

// resolve works out what every request shares.
func (s *settings) resolve() (err error) {
	if s.base, err = parseBaseURL(s.baseURL); err != nil {
		return s.account.explain(err)
	}
	s.key, s.auth = s.credential.key, s.api.auth
	if own := s.ownAuth(); own != nil {
		s.auth = *own
	}
	s.commonHeader = http.Header{"User-Agent": {"respgen"}}
	if s.account.serves(s.base) {
		if !s.credential.given {
			s.key = s.account.key
		}
		if err := s.account.addHeaders(s.commonHeader); err != nil {
			return err
		}
	}
	if !isHeaderValue(s.key) {
		return errors.New("the API key has a control character in it")
	}
	s.header = s.headerWith(s.auth)
	return nil
}

// parseBaseURL never quotes the URL in an error, as it may hold a password.
func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, errors.New("there is no base URL; give one with WithBaseURL")
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the base URL is not of the form http(s)://host/path; check WithBaseURL")
	}
	u.Fragment, u.RawFragment = "", ""
	u.RawPath = strings.TrimRight(u.EscapedPath(), "/")
	u.Path, err = url.PathUnescape(u.RawPath)
	return u, err
}
