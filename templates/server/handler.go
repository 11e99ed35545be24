//go:build respgen

package server

import (
	"context"
	"crypto/sha256"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// Backend makes responses. It is called from many goroutines at once.
type Backend interface {
	// Respond writes the answer to req, and the response ends when it returns.
	//
	// The input of req is the whole conversation: what previous_response_id stood
	// for has been put in front, and that member removed. Its Stream is true if the
	// client gets events. The context has the values of the HTTP request's, and is
	// cancelled if the client leaves or stalls, or cancels a background response.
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

// New returns a handler for the API's paths, with or without the base path
// ("/v1") in front. It serves compaction if the backend is also a [Compactor].
func New(backend Backend, opts Options) http.Handler { return NewHandler(backend, opts) }

// NewHandler is [New] for a program that will call [Handler.Shutdown].
func NewHandler(backend Backend, opts Options) *Handler {
	namesCallers := opts.Authenticate != nil
	opts = opts.withDefaults()
	return &Handler{&service{
		Options:        opts,
		backend:        backend,
		work:           newWork(),
		budget:         &budget{limit: opts.InFlightLimit, patience: opts.StallTimeout},
		jobs:           &jobs{limit: opts.BackgroundLimit, running: map[string]*job{}},
		socketMemory:   newMemoryStore(max(defaultStoreSize, 2*opts.SizeLimit)),
		runsBackground: slices.ContainsFunc(routes, route.retrieves),
		namesCallers:   namesCallers,
	}}
}

// Handler serves the API over a [Backend].
type Handler struct{ service *service }

// ServeHTTP serves one request, or one WebSocket with all its turns.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{service: h.service, w: w, r: r}
	c.setDeadlines()
	if !c.work.admit() {
		c.refuse(errShuttingDown)
		return
	}
	ctx, end := c.work.follow(r.Context())
	defer end()
	c.r = r.WithContext(ctx)
	if err := c.dispatch(); err != nil {
		c.refuse(err)
	}
}

// A service is what all the calls of a handler share.
type service struct {
	Options
	backend Backend

	work           *work
	budget         *budget
	jobs           *jobs
	socketMemory   *memoryStore // what WebSockets remember that is not in the Store
	runsBackground bool         // whether the API has a way to fetch a result later
	namesCallers   bool         // whether the program tells callers apart in a way of its own
}

// A call is one HTTP request, or one WebSocket with all its turns.
type call struct {
	*service
	w http.ResponseWriter
	r *http.Request

	caller [sha256.Size]byte // a hash of the name, which may be long
	memory *connectionMemory // nil unless the call is a WebSocket
}

func (c *call) onSocket() bool { return c.memory != nil }

// dispatch serves the call. It returns an error only if it has sent nothing, or
// wants the connection cut.
func (c *call) dispatch() error {
	caller, err := c.Authenticate(c.r)
	if err != nil {
		return err
	}
	c.caller = sha256.Sum256([]byte(caller))
	upgrades := c.r.Method == http.MethodGet && strings.EqualFold(c.r.Header.Get("Upgrade"), "websocket")
	var allowed []string
	for _, route := range routes {
		switch {
		case !route.matches(c.r.URL.Path):
		case route.socket && upgrades:
			return c.openSocket()
		case route.method == c.r.Method && route.serve == nil:
			return errUnsupported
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

// A route is an operation of the API.
type route struct {
	method  string
	pattern string            // for path.Match
	serve   func(*call) error // nil for an operation that the handler lacks
	socket  bool              // whether a WebSocket opens at this path
}

func (r route) matches(urlPath string) bool {
	if rest, hasBase := strings.CutPrefix(urlPath, basePath); hasBase {
		if matched, _ := path.Match(r.pattern, rest); matched { // generated patterns are well formed
			return true
		}
	}
	matched, _ := path.Match(r.pattern, urlPath)
	return matched
}

// retrieves reports whether the route is the one that fetches a stored response.
func (r route) retrieves() bool { return r.method == http.MethodGet && r.pattern == "/responses/?*" }
