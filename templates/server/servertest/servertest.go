//go:build respgen

// Package servertest runs a scripted Open Responses server on loopback, for tests.
//
// It is the real handler over a queue of replies, so it streams, takes WebSocket
// connections, chains responses and refuses bad requests as a server should. Like
// real providers, it also refuses a conversation in which a call has no output.
package servertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// Server is a running server. It is safe for concurrent use.
type Server struct {
	// URL is the base URL for a client, such as "http://127.0.0.1:4321/v1".
	URL string

	http    *httptest.Server
	handler *server.Handler

	mu       sync.Mutex
	script   []Reply
	fallback *Reply
	requests []Request
	stored   map[string][]byte
}

// Request is a request that the server received.
type Request struct {
	// Body is the request as it was sent. That of a compaction is here too.
	Body *gen.Request
	// Input is the whole conversation, with what previous_response_id stood for in
	// front. It is nil if the request was refused before it reached the script.
	Input gen.Items
	// Header holds the HTTP headers; on a WebSocket, those of the upgrade.
	Header http.Header
	// WebSocket says whether the request was a turn on a WebSocket.
	WebSocket bool
	// Compact says whether the request was for compaction.
	Compact bool
}

// New starts a server that answers requests with the given replies, in order.
// When none is left it answers with an error. The caller must close it.
func New(replies ...Reply) *Server {
	s := &Server{script: slices.Clone(replies), stored: map[string][]byte{}}
	s.handler = server.NewHandler(backend{s}, server.Options{WebSocket: true, Admit: s.admit, Store: store{s}})
	s.http = httptest.NewUnstartedServer(http.StripPrefix("/v1", observe(s.handler)))
	s.http.Start()
	s.URL = s.http.URL + "/v1"
	return s
}

// Close cancels the responses in flight, closes every connection, and returns
// when all that has ended.
func (s *Server) Close() {
	s.http.CloseClientConnections()
	ended, end := context.WithCancel(context.Background())
	end()
	_ = s.handler.Shutdown(ended) // the error says only that turns were cut short
	s.http.Close()
}

// Client returns a client of the server. Unless the options say otherwise it does
// not retry, so that each call takes one reply. It panics on a bad option.
func (s *Server) Client(opts ...gen.Option) *gen.Client {
	client, err := gen.NewClient(append([]gen.Option{
		gen.WithBaseURL(s.URL), gen.WithAPIKey("test-key"), gen.WithHTTPClient(s.http.Client()), gen.WithMaxRetries(0),
	}, opts...)...)
	if err != nil {
		panic("servertest: " + err.Error())
	}
	return client
}

// Queue adds replies to the end of the script.
func (s *Server) Queue(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, replies...)
}

// SetDefault sets the reply to give whenever the script has run out.
func (s *Server) SetDefault(reply Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallback = &reply
}

// Forget drops the stored responses, as a real server does when they expire.
func (s *Server) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.stored)
}

// Requests returns the requests so far, in order, those that were refused included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// store is the server as a [server.Store].
type store struct{ *Server }

func (s store) Load(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stored[key], nil
}

func (s store) Save(_ context.Context, key string, value []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stored[key] = value
	return nil
}
