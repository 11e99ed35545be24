//go:build respgen

package server

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/respgen/respgen/gen"
)

const defaultStoreSize = 128 << 20

// Options holds a handler's settings. The zero value is ready for use.
type Options struct {
	// Authenticate names the caller of an HTTP request, or refuses it with a
	// [*gen.APIError]. A stored response is found only by the caller that made it.
	// By default nobody is refused, and callers are told apart by the headers
	// Authorization, Api-Key and X-Api-Key.
	//
	// If it is set, a reference to an item that the caller has not stored here is
	// refused. A server behind the backend could not tell whose that item is.
	Authenticate func(r *http.Request) (caller string, err error)
	// Admit sees each request that is meant for the backend as it was sent, and may
	// change it or refuse it with a [*gen.APIError]. Unlike middleware, it is called
	// for every turn on a WebSocket, r being the upgrade request.
	//
	// A member that has a field is always in that field. If it is not, because its
	// value has the wrong JSON type or its name the wrong case, the request is
	// refused even though Admit returns nil.
	Admit func(r *http.Request, req *gen.Request) error
	// Lenient leaves it to the backend to judge requests, as a gateway should. The
	// handler then checks only the members that it acts on.
	Lenient bool

	// Store keeps conversations. The default is a [NewMemoryStore] of 128 MiB.
	Store Store
	// SizeLimit is the most bytes in a request, once it is decompressed, and in what
	// it refers to by id. The default is 64 MiB.
	SizeLimit int
	// OutputLimit is the most bytes of output in a response. One that passes it
	// fails, which stops a backend that would never end. The default is 256 MiB.
	OutputLimit int
	// InFlightLimit is the most bytes in all the requests that are being served and
	// in the conversations that they continue, apart from one request that may be of
	// any size. Others wait for StallTimeout, and then get 503. The default is 30 MiB.
	InFlightLimit int
	// BackgroundLimit is the most background responses that run at once. A request
	// for another gets 503. The default is 64.
	BackgroundLimit int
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

func (o Options) withDefaults() Options {
	o.SizeLimit = positiveOr(o.SizeLimit, 64<<20)
	o.OutputLimit = positiveOr(o.OutputLimit, 256<<20)
	o.InFlightLimit = positiveOr(o.InFlightLimit, 30<<20)
	o.BackgroundLimit = positiveOr(o.BackgroundLimit, 64)
	o.StallTimeout = positiveOr(o.StallTimeout, 30*time.Second)
	o.SocketLifetime = positiveOr(o.SocketLifetime, time.Hour)
	o.Logger = cmp.Or(o.Logger, slog.Default())
	if o.Store == nil {
		o.Store = NewMemoryStore(defaultStoreSize)
	}
	if o.Authenticate == nil {
		o.Authenticate = credentials
	}
	return o
}

func positiveOr[T ~int | ~int64](value, fallback T) T {
	if value > 0 {
		return value
	}
	return fallback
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
