//go:build respgen

// Package ws creates responses over a WebSocket.
//
// A [Conn] has the methods of a [gen.Client] that a conversation needs, and
// returns the same streams, events and errors. The server remembers the last
// response on a socket, so a turn can continue from it even if it was not stored.
package ws

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/internal/upgrade"
)

// ErrClosed is the error of a turn that [Conn.Close] ended or came before.
var ErrClosed = errors.New("the WebSocket connection is closed")

// openTurn makes a call with the client's settings.
func openTurn(ctx context.Context, client *gen.Client, call upgrade.Call, opts []gen.Option) (*gen.Stream, error) {
	return upgrade.Base[gen.Option]().OpenTurn(ctx, client, call, opts)
}

// Conn is a connection that outlives its sockets. Between turns it replaces a
// socket that has closed, is close to the protocol's limit of 60 minutes, or
// carried a response that was abandoned.
//
// Make one with [Dial]. It is safe for concurrent use, but runs one turn at a
// time: a call waits until the stream before it is closed or read to its end.
type Conn struct {
	client *gen.Client
	life   context.Context // done once Close is called
	end    context.CancelFunc
	busy   chan struct{}          // full during a turn
	socket atomic.Pointer[socket] // stored only by whoever filled busy
}

// Dial opens a WebSocket to the client's server, with the client's settings. If
// the server refuses, the error wraps a [*gen.APIError]. The context governs the
// dialling only. The caller must close the connection.
func Dial(ctx context.Context, client *gen.Client) (*Conn, error) {
	c := &Conn{client: client, busy: make(chan struct{}, 1)}
	begin := func(ctx context.Context) (context.Context, upgrade.Turn, error) { return ctx, dialTurn{c}, nil }
	stream, err := openTurn(ctx, client, upgrade.Call{Begin: begin}, nil)
	if err != nil {
		return nil, fmt.Errorf("opening a WebSocket: %w", err)
	}
	c.life, c.end = context.WithCancel(context.Background())
	return c, stream.Close()
}

// CreateResponse is [Conn.CreateResponseStream] with the stream read to its end.
// A response that failed or was cut off is returned together with its error.
func (c *Conn) CreateResponse(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Response, error) {
	stream, err := c.CreateResponseStream(ctx, req, opts...)
	if err != nil {
		return nil, err
	}
	return stream.Response()
}

// CreateResponseStream asks a model for a response, as a stream of events. The
// caller must close the stream, or read it to its end. Closing it early, or
// ending the context, gives up the socket and what it remembers.
//
// The request's Stream and StreamOptions are not sent, and a background request
// is an error. Every option applies; one that changes the URL, key, headers or
// HTTP client takes a new socket. A turn is sent again only before its first
// event has been returned, or after an overload that came before any output.
func (c *Conn) CreateResponseStream(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Stream, error) {
	if c.life == nil {
		return nil, errors.New("the connection was not made by ws.Dial")
	}
	message, err := createMessage(req)
	if err != nil {
		return nil, err
	}
	continues := req.Has("previous_response_id")
	begin := func(ctx context.Context) (context.Context, upgrade.Turn, error) {
		ctx, release, err := c.acquire(ctx)
		return ctx, &turn{conn: c, message: message, continues: continues, release: release}, err
	}
	return openTurn(ctx, c.client, upgrade.Call{Name: "CreateResponse", Request: req, Begin: begin}, opts)
}

// CompactResponse is [gen.Client.CompactResponse]. The protocol has it over HTTP
// only, so it neither waits for a turn nor touches the socket.
func (c *Conn) CompactResponse(ctx context.Context, req *gen.CompactRequest, opts ...gen.Option) (*gen.CompactedResponse, error) {
	return c.client.CompactResponse(ctx, req, opts...)
}

// Remembers reports whether the next turn can continue from a response even if
// that was not stored: it is the last on the socket, no continuation of it has
// failed, and the socket is idle and not due to be replaced. The socket may yet
// break, so be ready for the code "previous_response_not_found" all the same.
func (c *Conn) Remembers(responseID string) bool {
	s := c.socket.Load()
	return s != nil && s.remembers(responseID)
}

// Close ends any turn and closes the socket, giving the server a second to agree.
// It may be called more than once, and from any goroutine. The error is always
// nil: a socket that does not close politely is closed all the same.
func (c *Conn) Close() error {
	if c.life == nil {
		return nil
	}
	c.end()
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	if s := c.socket.Swap(nil); s != nil {
		s.close(context.Background())
	}
	return nil
}

// acquire waits until no turn is running. It returns the context of the caller's
// turn, which Close cancels, and the function that lets the next one begin.
func (c *Conn) acquire(ctx context.Context) (context.Context, func(), error) {
	select {
	case c.busy <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, fmt.Errorf("waiting for the WebSocket, which runs one turn at a time: %w", ctx.Err())
	}
	if c.life.Err() != nil {
		<-c.busy
		return nil, nil, ErrClosed
	}
	ctx, cancel := context.WithCancelCause(ctx)
	unhook := context.AfterFunc(c.life, func() { cancel(ErrClosed) })
	return ctx, func() {
		unhook()
		cancel(nil)
		<-c.busy
	}, nil
}

// claim returns the socket for an attempt, and whether it was open already.
func (c *Conn) claim(ctx context.Context, attempt upgrade.Attempt) (s *socket, reused bool, err error) {
	if s = c.socket.Load(); s != nil {
		if s.usable() && attempt.Reuse(s.opener) {
			return s, true, nil
		}
		s.close(ctx)
	}
	s, err = dialSocket(ctx, attempt)
	c.socket.Store(s)
	return s, false, err
}

// dialTurn is what Dial runs: it opens a socket, and has no events.
type dialTurn struct{ conn *Conn }

func (d dialTurn) Start(ctx context.Context, attempt upgrade.Attempt) error {
	s, err := dialSocket(ctx, attempt)
	d.conn.socket.Store(s)
	return err
}

func (dialTurn) Next() ([]byte, error) { return nil, io.EOF }
func (dialTurn) End(upgrade.Ending)    {}
