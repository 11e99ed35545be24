package model

import "github.com/respgen/respgen/generator/diag"

// Client is what the document says about all the calls of a client.
type Client struct {
	// Auth is how the key is sent, unless an operation or a provider says otherwise.
	Auth Auth
	// KeyNames lists the headers and parameters that any security scheme names.
	KeyNames []string

	// Providers is sorted by name.
	Providers []*Provider
	// DefaultProvider is the one whose environment a client reads unless an option
	// chooses another, or nil.
	DefaultProvider *Provider

	// Repeatable says that any request may be sent again, whatever its method.
	Repeatable bool
	// ErrorsInReplies says that whatever is tagged "error" is a failure, even where a
	// schema allows it, and that a schema of any JSON does not declare errors.
	ErrorsInReplies bool
	// EndMarker is the data that ends an event stream, or "".
	EndMarker string
}

// Auth says how a request carries the key. The zero value is a bearer token.
type Auth struct {
	Kind AuthKind
	Name string // of the header, query parameter or cookie
}

// AuthKind is a place for the key.
type AuthKind int

// The kinds of Auth.
const (
	AuthBearer AuthKind = iota
	AuthBasic
	AuthHeader
	AuthQuery
	AuthCookie
	AuthNone
)

// Provider is a service that offers the API. Its option is called "With" and its name.
type Provider struct {
	Name, Doc string
	Pos       diag.Pos
	// URL is empty if there is no fixed one. Path is for a URL that is given without one.
	URL, Path string
	// URLEnv and KeyEnv name environment variables, and so does HeadersEnv, by header.
	URLEnv, KeyEnv string
	HeadersEnv     map[string]string
	// Auth is nil if the document's own scheme applies.
	Auth *Auth
}
