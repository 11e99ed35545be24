//go:build respgen

package ws

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/internal/upgrade"
)

const (
	// maxAge is the age from which a socket starts no turn. It leaves the last turn
	// ten minutes of the hour that servers allow.
	maxAge = 50 * time.Minute
	// readAhead is how many bytes of events may wait for a slow caller before the
	// server has to wait too. Until then its pings are answered.
	readAhead = 1 << 20
	// closeWait is how long a server gets to answer a close frame.
	closeWait = time.Second
)

// socket is one WebSocket. A goroutine reads it for as long as it is open, in turns
// and between them, since only a read answers a ping or notices a close.
//
// The library is never given a context that can end, as it would watch that anew for
// every frame. Closing the wire interrupts it just as well.
type socket struct {
	conn    *websocket.Conn
	wire    *wire
	opener  upgrade.Attempt
	opened  time.Time
	stopped chan struct{} // closed when the reader has returned

	// A server reports a failure with an error event, with response.failed, or with
	// both in either order. When a turn has ended on one of them, straggler is the tag
	// of the other, which may still come and must not be taken for the next answer.
	straggler string

	mu      sync.Mutex
	changed sync.Cond // the queue, inTurn or err did
	inTurn  bool
	queue   [][]byte // the events that the turn has yet to take
	queued  int      // their bytes
	last    string   // the response that the server remembers
	err     error    // why the socket is of no more use
}

func dialSocket(ctx context.Context, attempt upgrade.Attempt) (*socket, error) {
	s := &socket{wire: &wire{handshake: attempt}, opener: attempt, opened: time.Now(), stopped: make(chan struct{})}
	s.changed.L = &s.mu
	conn, err := handshake(ctx, s.wire)
	if err != nil {
		return nil, err
	}
	s.conn = conn
	conn.SetReadLimit(int64(attempt.SizeLimit()))
	go s.read()
	return s, nil
}

func (s *socket) read() {
	defer close(s.stopped)
	defer s.conn.CloseNow() //nolint:errcheck // it has failed already
	for {
		_, message, err := s.conn.Read(context.Background())
		if errors.Is(err, websocket.ErrMessageTooBig) {
			err = gen.ErrTooLarge
		}
		if err != nil {
			s.fail(err)
			return
		}
		if !isFiller(message) && !s.deliver(message) {
			s.drop()
		}
	}
}

// deliver passes a message to the turn. It reports whether the server and the
// client still agree on whose turn it is.
func (s *socket) deliver(message []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.inTurn {
		return isAside(message)
	}
	s.queue, s.queued = append(s.queue, message), s.queued+len(message)
	s.changed.Broadcast()
	for s.queued > readAhead && s.err == nil {
		s.changed.Wait()
	}
	return true
}

// usable reports whether a turn may begin.
func (s *socket) usable() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.isReady()
}

func (s *socket) remembers(responseID string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return responseID != "" && responseID == s.last && s.isReady()
}

func (s *socket) isReady() bool { return s.err == nil && !s.inTurn && time.Since(s.opened) < maxAge }

// begin starts a turn. If that fails, next says so.
func (s *socket) begin(message []byte, sizeLimit int) {
	s.mu.Lock()
	s.inTurn = true
	s.mu.Unlock()
	s.conn.SetReadLimit(int64(sizeLimit))
	if err := s.conn.Write(context.Background(), websocket.MessageText, message); err != nil {
		// The server may have said why before it hung up, so the reader gets a moment.
		select {
		case <-s.stopped:
		case <-time.After(closeWait):
		}
		s.fail(err)
	}
}

// first returns the turn's first event. While a straggler may come, asides are
// passed over as they are between turns, since it could be behind them.
func (s *socket) first() ([]byte, error) {
	for {
		if event, err := s.next(); err != nil || s.straggler == "" || !isAside(event) {
			return event, err
		}
	}
}

// next returns the turn's next event. Those that came before a failure come first.
func (s *socket) next() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) == 0 {
		if s.err != nil {
			return nil, s.err
		}
		s.changed.Wait()
	}
	event := s.queue[0]
	s.queue[0] = nil
	s.queue, s.queued = s.queue[1:], s.queued-len(event)
	s.changed.Broadcast()
	return event, nil
}

// refused ends a turn that the server turned down. If it was a continuation, the
// server has forgotten the response that it named.
func (s *socket) refused(continues bool) {
	var last string
	if !continues {
		last = s.last // only the turn writes it
	}
	s.straggler = failedTag
	s.finish(last)
}

// finish ends a turn after which the server remembers last.
func (s *socket) finish(last string) {
	s.mu.Lock()
	unread := s.queue
	s.inTurn, s.last, s.queue, s.queued = false, last, nil, 0
	s.changed.Broadcast()
	s.mu.Unlock()
	if slices.ContainsFunc(unread, func(message []byte) bool { return !isAside(message) }) {
		s.drop()
	}
}

// drop closes the socket at once. Any goroutine may call it.
func (s *socket) drop() { s.fail(net.ErrClosed) }

func (s *socket) fail(err error) {
	s.mu.Lock()
	if s.err == nil {
		s.err = err
	}
	s.changed.Broadcast()
	s.mu.Unlock()
	_ = s.wire.Close() // it may be closed already
}

// close closes a socket that has no turn, politely if it still works, and waits for
// its reader.
func (s *socket) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, closeWait)
	defer cancel()
	defer context.AfterFunc(ctx, s.drop)()
	s.mu.Lock()
	works := s.err == nil
	s.mu.Unlock()
	if works {
		_ = s.conn.Close(websocket.StatusNormalClosure, "") // nothing depends on the answer
	}
	s.drop()
	<-s.stopped
}

// wire is the connection under a socket. It is the transport of the handshake, so
// that it can stand between the library and the connection that results.
type wire struct {
	handshake http.RoundTripper
	io.ReadWriteCloser
}

func (w *wire) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := w.handshake.RoundTrip(req)
	if err == nil {
		w.ReadWriteCloser, resp.Body = resp.Body.(io.ReadWriteCloser), w
	}
	return resp, err
}

// Read never returns io.EOF, which the library would take for the end of a message
// that was in fact cut off. A WebSocket's proper end is a close frame.
func (w *wire) Read(p []byte) (int, error) {
	n, err := w.ReadWriteCloser.Read(p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
