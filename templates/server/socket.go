//go:build respgen

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// maxWaitingTurns is how many requests a client may send ahead of their turn.
const maxWaitingTurns = 128

// A socket is a WebSocket connection, which serves one turn at a time.
//
// The library is never given a context that can end for a message, as it would watch
// that anew for every frame. Dropping the wire interrupts it just as well.
type socket struct {
	*call
	conn   *websocket.Conn
	wire   *wire
	cancel context.CancelCauseFunc // stops the backend and closes the connection

	waiting      chan message
	waitingBytes atomic.Int64
	running      atomic.Pointer[Emitter] // of the turn that is being served, if any
}

// A message is what a client has sent, or the reason why that could not be read.
type message struct {
	data  []byte
	share *claim

	err    error
	closes websocket.StatusCode // if not zero, the error ends the connection
}

func (c *call) openSocket() error {
	if !c.WebSocket {
		// This status sends Codex straight to HTTP. After any other, it tries again.
		return problem(http.StatusUpgradeRequired, "websocket_not_supported", "",
			"This server takes no WebSocket connections. Use HTTP.")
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
	conn.SetReadLimit(-1) // readAll has the limit, so that the client can be told
	c.memory = &connectionMemory{store: c.socketMemory}
	defer c.memory.clear()

	s := &socket{call: c, conn: conn, wire: upgrade.wire, cancel: cancel, waiting: make(chan message, maxWaitingTurns)}
	var reader sync.WaitGroup
	reader.Go(func() {
		defer close(s.waiting)
		if err := s.read(ctx); err != nil {
			cancel(fmt.Errorf("%w: %w", errClientGone, err))
		}
	})
	defer func() {
		_ = conn.CloseNow() // it may be closed already
		cancel(nil)
		reader.Wait()
		for unserved := range s.waiting {
			unserved.share.release()
		}
	}()
	s.serve(ctx)
	return nil
}

// read queues the client's messages. It goes on during a turn, which is how pings
// are answered and a client's leaving is noticed.
func (s *socket) read(ctx context.Context) error {
	for {
		m := message{share: s.budget.newClaim()}
		if err := s.readMessage(ctx, &m); err != nil {
			m.share.release()
			return err
		}
		if id, interrupts := parseInterrupt(m.data); interrupts {
			// One that comes too late gets no error, which would be taken for the next turn's.
			if out := s.running.Load(); out != nil {
				out.interrupt(id)
			}
			m.share.release()
			continue
		}
		if s.waitingBytes.Add(int64(len(m.data))) > 2*int64(s.SizeLimit) || len(s.waiting) == cap(s.waiting) {
			const reason = "too many requests are waiting"
			m.share.release()
			return errors.Join(errors.New(reason), s.conn.Close(websocket.StatusPolicyViolation, reason))
		}
		s.waiting <- m
		if m.closes != 0 {
			return nil
		}
	}
}

// readMessage waits for a message for as long as it takes, but not for the rest of one
// that has begun. It returns an error if the connection is lost.
func (s *socket) readMessage(ctx context.Context, m *message) error {
	_, frames, err := s.conn.Reader(context.Background())
	if err != nil {
		return err
	}
	body := s.paced(frames, s.wire.SetReadDeadline)
	if m.data, err = s.readAll(ctx, body, -1, m.share); err == nil {
		return nil
	}
	m.share.release()
	failure := s.explainRead(err)
	switch m.err = failure; failure.StatusCode {
	case http.StatusRequestTimeout:
		m.closes = websocket.StatusPolicyViolation
	case http.StatusRequestEntityTooLarge:
		m.closes = websocket.StatusMessageTooBig
	case http.StatusServiceUnavailable:
		m.closes = websocket.StatusTryAgainLater
	default:
		return err
	}
	return nil
}

func (s *socket) serve(ctx context.Context) {
	end := time.Now().Add(s.SocketLifetime)
	expired := time.After(s.SocketLifetime)
	for ctx.Err() == nil {
		switch {
		case s.work.isClosing():
			s.goAway(ctx)
			return
		case !time.Now().Before(end):
			s.closeWith(ctx, websocket.StatusNormalClosure, problem(http.StatusBadRequest, "websocket_connection_limit_reached",
				"", "This connection has been open for %v. Open a new one.", s.SocketLifetime))
			return
		}
		select {
		case <-ctx.Done():
		case <-s.work.closing:
		case <-expired:
		case m, open := <-s.waiting:
			if !open || !s.serveMessage(ctx, m) {
				return
			}
		}
	}
}

// serveMessage reports whether the connection goes on.
func (s *socket) serveMessage(ctx context.Context, m message) bool {
	defer m.share.release()
	if m.err != nil {
		s.closeWith(ctx, m.closes, m.err)
		return false
	}
	s.waitingBytes.Add(-int64(len(m.data)))
	t := &socketTurn{socket: s}
	t.heartbeat.start(s.ping)
	defer t.heartbeat.stop()
	err := t.serve(ctx, m)
	if errors.Is(err, http.ErrAbortHandler) {
		return false
	}
	if err != nil {
		_ = t.send("", s.refusal(ctx, err)) // a failure ends the connection
	}
	return true
}

// ping is the heartbeat of a WebSocket. It needs no answer.
func (s *socket) ping() {
	if !s.wire.out.isEmpty() {
		return // the library would close the connection if the ping had to wait
	}
	ctx, cancel := context.WithTimeout(context.Background(), heartbeatInterval)
	defer cancel()
	_ = s.conn.Ping(ctx)
}

// write sends a message, for as long as the client keeps taking it.
func (s *socket) write(data []byte) error {
	err := s.writeFrames(data)
	if err != nil {
		err = fmt.Errorf("%w: %w", errClientGone, err)
		s.cancel(err)
	}
	return err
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

// refusal returns the message that refuses a turn.
func (s *socket) refusal(ctx context.Context, err error) []byte {
	data, _ := errorEvent(s.disclose(ctx, err), 0, true).MarshalJSON() // it holds only text
	return data
}

// goAway closes the connection for a shutdown. A turn that waits is refused, so that
// the client knows that it has not run.
func (s *socket) goAway(ctx context.Context) {
	if len(s.waiting) > 0 {
		_ = s.write(s.refusal(ctx, errShuttingDown))
	}
	s.close(websocket.StatusGoingAway)
}

func (s *socket) closeWith(ctx context.Context, status websocket.StatusCode, err error) {
	_ = s.write(s.refusal(ctx, err))
	s.close(status)
}

func (s *socket) close(status websocket.StatusCode) {
	_ = s.conn.Close(status, "") // the client need not answer
}
