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
func observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), cursor{}, new(cursor))))
	})
}

// admit records a request.
func (s *Server) admit(r *http.Request, body *gen.Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	cursorOf(r.Context()).index = len(s.requests)
	s.requests = append(s.requests, Request{
		Body: body, Header: r.Header.Clone(),
		WebSocket: r.Method == http.MethodGet, Compact: strings.HasSuffix(r.URL.Path, "/compact"),
	})
	return nil
}

// accept records the conversation of a request, unless a provider would refuse it.
func (s *Server) accept(ctx context.Context, input gen.Input) error {
	items := server.InputItems(input)
	if err := checkCalls(items); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[cursorOf(ctx).index].Input = append(gen.Items{}, items...)
	return nil
}
