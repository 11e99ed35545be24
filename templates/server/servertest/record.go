//go:build respgen

package servertest

import (
	"context"
	"net/http"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// A cursor is where in the list the current request of a connection is. The
// context of an HTTP request holds one.
type cursor struct{ index int }

func cursorOf(ctx context.Context) *cursor {
	at, _ := ctx.Value(cursor{}).(*cursor)
	return at
}

// observe gives each HTTP request its cursor.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handlers.Add(1) // httptest does not wait for WebSockets
		defer s.handlers.Done()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), cursor{}, new(cursor))))
	})
}

// admit records a request.
func (s *Server) admit(r *http.Request, body *gen.Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	cursorOf(r.Context()).index = len(s.requests)
	s.requests = append(s.requests, Request{
		Body: body, Header: r.Header.Clone(), WebSocket: r.Method == http.MethodGet, Compact: strings.HasSuffix(r.URL.Path, "/compact"),
	})
	return nil
}

func (s *Server) recordInput(ctx context.Context, input gen.Input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[cursorOf(ctx).index].Input = append(gen.Items{}, server.InputItems(input)...)
}
