//go:build respgen

package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/respgen/respgen/gen"
)

// Backend makes responses. It is called from many goroutines at once.
type Backend interface {
	// Respond writes the answer to req, and the response ends when it returns.
	//
	// The input of req is the whole conversation: what previous_response_id stood
	// for has been put in front, and that member removed. Its Stream is true if the
	// client gets events. The context has the values of the HTTP request's, and is
	// cancelled if the client leaves or stalls.
	//
	// An error that is or wraps a [*gen.APIError] reaches the client, with its
	// status. Any other error, or a panic, is logged, and the client learns only
	// that the server failed. [http.ErrAbortHandler] cuts the connection.
	Respond(ctx context.Context, req *gen.Request, out *Emitter) error
}

// BackendFunc is a function that serves as a [Backend].
type BackendFunc func(ctx context.Context, req *gen.Request, out *Emitter) error

// Respond calls f.
func (f BackendFunc) Respond(ctx context.Context, req *gen.Request, out *Emitter) error {
	return f(ctx, req, out)
}

// Options holds a handler's settings. The zero value is ready for use.
type Options struct {
	// Authenticate names the caller of an HTTP request, or refuses it with a
	// [*gen.APIError]. A stored response is found only by the caller that made it.
	// By default nobody is refused, and callers are told apart by the headers
	// Authorization, Api-Key and X-Api-Key.
	Authenticate func(r *http.Request) (caller string, err error)
	// Admit sees each request for a response or for compaction as it was sent, and
	// may change it or refuse it with a [*gen.APIError]. Unlike middleware, it is
	// called for every turn on a WebSocket, r being the upgrade request.
	Admit func(r *http.Request, req *gen.Request) error
	// Lenient leaves it to the backend to judge requests, as a gateway should. The
	// handler then checks only the members that it acts on.
	Lenient bool

	// Store keeps conversations. The default is a [NewMemoryStore] of 128 MiB.
	Store Store
	// SizeLimit is the most bytes in a request, and in what it refers to by id. The
	// default is 64 MiB.
	SizeLimit int
	// OutputLimit is the most bytes of output in a response. One that passes it
	// fails, which stops a backend that would never end. The default is 256 MiB.
	OutputLimit int
	// StallTimeout is how long a client may take to send or accept the next 32 KiB.
	// It takes the place of the http.Server's WriteTimeout, which would cut long
	// responses short. The default is 30 seconds.
	StallTimeout time.Duration

	// WebSocket makes the handler accept WebSocket connections.
	WebSocket bool
	// Origins lists the hosts, besides the server's own, whose web pages may open a
	// WebSocket. Each is a pattern for [path.Match], such as "*.example.com".
	Origins []string
	// SocketLifetime is how long a WebSocket takes new turns. The default is the
	// protocol's 60 minutes.
	SocketLifetime time.Duration

	// Logger gets the failures that clients are not told. The default is
	// [slog.Default].
	Logger *slog.Logger
}

// New returns a handler for the API's paths, with or without the base path
// ("/v1") in front. It serves compaction if the backend is also a [Compactor].
func New(backend Backend, opts Options) http.Handler {
	h := &handler{Options: opts, backend: backend}
	h.SizeLimit = cmp.Or(max(h.SizeLimit, 0), 64<<20)
	h.OutputLimit = cmp.Or(max(h.OutputLimit, 0), 256<<20)
	h.StallTimeout = cmp.Or(max(h.StallTimeout, 0), 30*time.Second)
	h.SocketLifetime = cmp.Or(max(h.SocketLifetime, 0), time.Hour)
	h.Logger = cmp.Or(h.Logger, slog.Default())
	if h.Store == nil {
		h.Store = NewMemoryStore(128 << 20)
	}
	if h.Authenticate == nil {
		h.Authenticate = credentials
	}
	return h
}

type handler struct {
	Options
	backend Backend
}

// A route is an operation of the API.
type route struct {
	method  string
	pattern string            // for path.Match
	serve   func(*call) error // nil for an operation that the handler lacks
	socket  bool              // whether a WebSocket opens at this path
}

// A call is one HTTP request, or one WebSocket with all its turns.
type call struct {
	*handler
	w http.ResponseWriter
	r *http.Request

	caller   [sha256.Size]byte // a hash of the name, which may be long
	onSocket bool
	last     *conversation // that of a socket's last response
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{handler: h, w: w, r: r}
	c.setDeadlines()
	if err := c.dispatch(); err != nil {
		c.refuse(err)
	}
}

// dispatch serves the call. It returns an error only if it has sent nothing, or
// wants the connection cut.
func (c *call) dispatch() error {
	caller, err := c.Authenticate(c.r)
	if err != nil {
		return err
	}
	c.caller = sha256.Sum256([]byte(caller))
	var allowed []string
	for _, route := range routes {
		switch {
		case !route.matches(c.r.URL.Path):
		case route.socket && c.r.Method == http.MethodGet && strings.EqualFold(c.r.Header.Get("Upgrade"), "websocket"):
			return c.openSocket()
		case route.method == c.r.Method && route.serve == nil:
			return problem(http.StatusNotFound, "unsupported_operation", "", "This server does not implement that operation of the API.")
		case route.method == c.r.Method:
			return route.serve(c)
		case route.serve != nil:
			allowed = append(allowed, route.method)
		}
	}
	if len(allowed) == 0 {
		return problem(http.StatusNotFound, "unknown_url", "", "This server has no %s %s.", c.r.Method, c.r.URL.EscapedPath())
	}
	methods := strings.Join(allowed, ", ")
	c.w.Header().Set("Allow", methods)
	return problem(http.StatusMethodNotAllowed, "method_not_allowed", "", "This path takes %s.", methods)
}

func (r route) matches(urlPath string) bool {
	direct, _ := path.Match(r.pattern, urlPath) // generated patterns are well formed
	rest, hasBase := strings.CutPrefix(urlPath, basePath)
	based, _ := path.Match(r.pattern, rest)
	return direct || hasBase && based
}

// credentials is the default for [Options.Authenticate].
func credentials(r *http.Request) (string, error) {
	var caller strings.Builder
	for _, name := range []string{"Authorization", "Api-Key", "X-Api-Key"} {
		for _, value := range r.Header.Values(name) {
			caller.WriteString(name + ": " + value + "\n")
		}
	}
	return caller.String(), nil
}
