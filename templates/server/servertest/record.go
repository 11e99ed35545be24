//go:build respgen

package servertest

import (
	"bytes"
	"context"
	"io"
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

// observe gives each HTTP request its cursor, and records those for compaction.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handlers.Add(1) // httptest does not wait for WebSockets
		defer s.handlers.Done()
		r = r.WithContext(context.WithValue(r.Context(), cursor{}, new(cursor)))
		if strings.HasSuffix(r.URL.Path, "/compact") {
			// The handler tells the client of a body that is cut off or is not JSON.
			data, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(data))
			body := new(gen.Request)
			_ = body.UnmarshalJSON(data)
			s.record(r, Request{Body: body, Compact: true})
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) admit(r *http.Request, body *gen.Request) error {
	s.record(r, Request{Body: body, WebSocket: r.Method == http.MethodGet})
	return nil
}

func (s *Server) record(r *http.Request, request Request) {
	request.Header = r.Header.Clone()
	s.mu.Lock()
	defer s.mu.Unlock()
	cursorOf(r.Context()).index = len(s.requests)
	s.requests = append(s.requests, request)
}

func (s *Server) recordInput(ctx context.Context, input gen.Input) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[cursorOf(ctx).index].Input = append(gen.Items{}, server.InputItems(input)...)
}
