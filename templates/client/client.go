package client

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"os"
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

// settings is what the options say. It is not changed once a Client holds it.
type settings struct {
	baseURL         string
	key             string
	keyGiven        bool
	envURL, envKey  string
	extraHeader     http.Header
	httpClient      http.Client
	httpOriginal    *http.Client // what httpClient is a copy of, if anything
	connectTimeout  time.Duration
	receiveTimeout  time.Duration
	progressTimeout time.Duration
	maxRetries      int
	sizeLimit       int
	logger          *slog.Logger
	replyHeader     *http.Header
	observers       []callObserver

	// Derived from the above by resolve.
	base         *url.URL
	header       http.Header
	providerName string
}

// NewClient returns a client with the given options.
//
// The base URL defaults to the API's own server. Where that is OpenAI's, or
// there is none, $OPENAI_BASE_URL takes its place. The key defaults to
// $OPENAI_API_KEY, which is sent only to https://api.openai.com and to
// $OPENAI_BASE_URL.
func NewClient(opts ...Option) (*Client, error) {
	s := settings{
		envURL:         strings.TrimSpace(os.Getenv("OPENAI_BASE_URL")),
		envKey:         strings.TrimSpace(os.Getenv("OPENAI_API_KEY")),
		receiveTimeout: defaultReceiveTimeout,
		maxRetries:     defaultMaxRetries,
		sizeLimit:      defaultSizeLimit,
	}
	s.baseURL = startingURL(defaultBaseURL, s.envURL)
	c, err := s.client(opts)
	if err != nil {
		return nil, err
	}
	if c.settings().replyHeader != nil {
		return nil, errors.New("WithResponseHeader is an option of one call, not of a client")
	}
	return c, nil
}

// startingURL keeps $OPENAI_BASE_URL from diverting the client of another
// provider, and that provider's key with it.
func startingURL(server, envURL string) string {
	if u, err := url.Parse(server); server == "" || err == nil && isOpenAI(u) {
		return cmp.Or(envURL, server)
	}
	return server
}

// with returns the client that makes one call.
func (c *Client) with(opts []Option) (*Client, error) {
	switch {
	case c == nil || c.settings == nil:
		return nil, errors.New("the client was not made by NewClient")
	case len(opts) == 0:
		return c, nil
	}
	return c.settings().client(opts)
}

// client returns a Client that holds a copy of s with opts applied.
func (s settings) client(opts []Option) (*Client, error) {
	for _, opt := range opts {
		if opt == nil {
			continue
		}
		if err := opt(&s); err != nil {
			return nil, err
		}
	}
	if err := s.resolve(); err != nil {
		return nil, err
	}
	return &Client{settings: func() *settings { return &s }}, nil
}

// resolve works out what every request shares.
func (s *settings) resolve() error {
	base, err := parseBaseURL(s.baseURL)
	if err != nil {
		return err
	}
	s.base, s.providerName = base, ""
	if isOpenAI(base) {
		s.providerName = "OpenAI"
	}
	s.header = http.Header{"User-Agent": {"respgen"}}

	key := s.key
	if !s.keyGiven && s.trustsWithEnvKey(base) {
		key = s.envKey
	}
	if !isHeaderValue(key) {
		return errors.New("the API key has a control character in it")
	}
	if key != "" {
		s.header["Authorization"] = []string{"Bearer " + key}
	}
	for name, values := range s.extraHeader {
		s.header[name] = values
		if values[0] == "" {
			delete(s.header, name)
		}
	}

	// A redirect would take the key, or at least the prompt, somewhere that the
	// caller did not name.
	s.httpClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return nil
}

// parseBaseURL never quotes the URL in an error, as it may hold a password.
func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, errors.New("there is no base URL; give one with WithBaseURL")
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the base URL is not of the form http(s)://host/path; check WithBaseURL and OPENAI_BASE_URL")
	}
	u.Fragment, u.RawFragment = "", ""
	u.RawPath = strings.TrimRight(u.EscapedPath(), "/")
	u.Path, err = url.PathUnescape(u.RawPath)
	return u, err
}

// trustsWithEnvKey reports whether $OPENAI_API_KEY may be sent to base.
func (s *settings) trustsWithEnvKey(base *url.URL) bool {
	if isOpenAI(base) {
		return true
	}
	if s.envURL == "" {
		return false
	}
	env, err := parseBaseURL(s.envURL)
	return err == nil && env.Scheme == base.Scheme && strings.EqualFold(env.Host, base.Host) && env.RawPath == base.RawPath
}

func isOpenAI(u *url.URL) bool {
	return u.Scheme == "https" && strings.EqualFold(strings.TrimSuffix(u.Host, ":443"), "api.openai.com")
}
