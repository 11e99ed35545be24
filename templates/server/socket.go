//go:build respgen

package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
)

// maxWaitingTurns is how many requests a client may send ahead of their turn.
const maxWaitingTurns = 128

// A socket is a WebSocket connection, which serves one turn at a time.
//
// The library is never given a context that can end, as it would watch that anew for
// every frame. Dropping the wire interrupts it just as well.
type socket struct {
	*call
	conn   *websocket.Conn
	cancel context.CancelCauseFunc // stops the backend and closes the connection

	waiting      chan []byte // a nil message is one over the size limit
	waitingBytes atomic.Int64
}

func (c *call) openSocket() error {
	if !c.WebSocket {
		return problem(http.StatusNotFound, "unknown_url", "", "This server takes no WebSocket connections.")
	}
	ctx, cancel := context.WithCancelCause(c.r.Context())
	defer cancel(nil)
	upgrade := &handshake{call: c, cancel: cancel}
	conn, err := websocket.Accept(upgrade, c.r, &websocket.AcceptOptions{OriginPatterns: c.Origins})
	switch {
	case err == nil:
	case upgrade.status >= http.StatusInternalServerError:
		return err
	default:
		return problem(upgrade.status, "upgrade_refused", "", "%v.", err)
	}
	context.AfterFunc(ctx, upgrade.wire.drop)
	conn.SetReadLimit(-1) // read has the limit, so that the client can be told
	c.onSocket = true

	s := &socket{call: c, conn: conn, cancel: cancel, waiting: make(chan []byte, maxWaitingTurns)}
	var reader sync.WaitGroup
	defer func() {
		_ = conn.CloseNow() // it may be closed already
		cancel(nil)
		reader.Wait()
	}()
	reader.Go(func() {
		if err := s.read(); err != nil {
			cancel(fmt.Errorf("%w: %w", errClientGone, err))
		}
	})
	s.serve(ctx)
	return nil
}

// read queues the client's messages. It goes on during a turn, which is how pings
// are answered and a client's leaving is noticed.
func (s *socket) read() error {
	for {
		_, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return err
		}
		message, err := io.ReadAll(io.LimitReader(reader, int64(s.SizeLimit)+1))
		if err != nil {
			return err
		}
		if len(message) > s.SizeLimit {
			message = nil
		}
		if s.waitingBytes.Add(int64(len(message))) > 2*int64(s.SizeLimit) || len(s.waiting) == cap(s.waiting) {
			const reason = "too many requests are waiting"
			return errors.Join(errors.New(reason), s.conn.Close(websocket.StatusPolicyViolation, reason))
		}
		s.waiting <- message
		if message == nil {
			return nil
		}
	}
}

func (s *socket) serve(ctx context.Context) {
	end := time.Now().Add(s.SocketLifetime)
	expired := time.After(s.SocketLifetime)
	for ctx.Err() == nil && time.Now().Before(end) {
		select {
		case <-ctx.Done():
		case <-expired:
		case message := <-s.waiting:
			if message == nil {
				s.closeWith(ctx, websocket.StatusMessageTooBig, s.tooLarge())
				return
			}
			s.waitingBytes.Add(-int64(len(message)))
			if err := s.turn(ctx, message); errors.Is(err, http.ErrAbortHandler) {
				return
			} else if err != nil {
				s.sendError(ctx, err)
			}
		}
	}
	if ctx.Err() == nil {
		s.closeWith(ctx, websocket.StatusNormalClosure, problem(http.StatusBadRequest, "websocket_connection_limit_reached", "",
			"This connection has been open for %v. Open a new one.", s.SocketLifetime))
	}
}

// turn serves one message. Like [call.respond], it returns the error that the
// client has yet to be told.
func (s *socket) turn(ctx context.Context, message []byte) error {
	req := new(gen.Request)
	if err := s.decodeRequest(message, req); err != nil {
		return err
	}
	// A continuation that succeeds replaces the connection's memory. One that
	// fails must clear it.
	if before := s.last; before != nil && before.id == req.PreviousResponseID {
		defer func() {
			if s.last == before {
				s.last = nil
			}
		}()
	}
	if textOf(req.Extra["type"]) != "response.create" {
		return problem(http.StatusBadRequest, "invalid_value", "type", `type must be "response.create".`)
	}
	delete(req.Extra, "type")
	for _, name := range []string{"stream", "stream_options", "background"} {
		if req.Has(name) && !s.Lenient {
			return problem(http.StatusBadRequest, "unsupported_parameter", name, "%s must not be sent on a WebSocket.", name)
		}
	}
	req.Stream, req.StreamOptions, req.Background = nil, nil, nil
	_, err := s.respond(ctx, req, func(_ string, data []byte) error { return s.send(ctx, data) })
	return err
}

// send writes a message, for as long as the client keeps taking it.
func (s *socket) send(ctx context.Context, data []byte) error {
	if err := s.writeFrames(data); err != nil {
		s.cancel(fmt.Errorf("%w: %w", errClientGone, err))
		return context.Cause(ctx)
	}
	return nil
}

// writeFrames splits a long message, so that pongs can pass between its frames.
func (s *socket) writeFrames(data []byte) error {
	ctx := context.Background()
	if len(data) <= chunkSize {
		return s.conn.Write(ctx, websocket.MessageText, data)
	}
	writer, err := s.conn.Writer(ctx, websocket.MessageText)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(data, chunkSize) {
		if _, err := writer.Write(chunk); err != nil {
			return err
		}
	}
	return writer.Close()
}

// sendError refuses a turn.
func (s *socket) sendError(ctx context.Context, err error) {
	data, _ := s.errorEvent(s.disclose(ctx, err), 0).MarshalJSON() // it holds only text
	_ = s.send(ctx, data)                                          // a failure ends the connection
}

func (s *socket) closeWith(ctx context.Context, status websocket.StatusCode, err error) {
	s.sendError(ctx, err)
	_ = s.conn.Close(status, "") // the client need not answer
}
