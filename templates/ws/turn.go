//go:build respgen

package ws

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/internal/upgrade"
)

// limitReached is the code of the error that ends a socket's hour.
const limitReached = "websocket_connection_limit_reached"

// turn is one request and its events. It holds the Conn until it ends.
type turn struct {
	conn      *Conn
	message   []byte
	continues bool // whether the request names a previous response
	release   func()

	socket *socket
	first  []byte // the event that Start read, until Next returns it

	previous, latest []byte // the last two events that Next returned
}

// Start makes one attempt. A socket that was idle may have been closed without
// the news having arrived, so a second one is tried at no cost in retries.
func (t *turn) Start(ctx context.Context, attempt upgrade.Attempt) error {
	for ctx.Err() == nil {
		s, reused, err := t.conn.claim(ctx, attempt)
		if err != nil {
			return err
		}
		stale, err := t.send(ctx, attempt, s)
		if err == nil {
			t.socket = s
			return nil
		}
		if !stale || !reused {
			return err
		}
	}
	return ctx.Err()
}

// send sends the request and waits for the first event. After a failure, stale
// says that the socket was at fault and has been dropped.
func (t *turn) send(ctx context.Context, attempt upgrade.Attempt, s *socket) (stale bool, err error) {
	defer context.AfterFunc(ctx, s.drop)()
	s.begin(t.message, attempt.SizeLimit())
	if t.first, err = s.first(); err != nil {
		return !errors.Is(err, gen.ErrTooLarge), fmt.Errorf("the WebSocket closed before the server answered: %w", err)
	}
	if s.straggler != "" && tagOf(t.first) == s.straggler {
		s.drop() // that may be the end of the last turn, with this turn's answer behind it
		return true, errors.New("the server is still answering the last turn")
	}
	s.straggler = ""
	switch refusal, refused := errors.AsType[*gen.APIError](attempt.Refusal(t.first)); {
	case !refused:
		return false, nil
	case refusal.Code == limitReached:
		s.drop()
		return true, refusal
	case refusal.StatusCode == 0:
		return false, nil // a stream's own error, which response.failed follows
	case refusal.StatusCode >= http.StatusInternalServerError:
		s.drop() // a response may have begun, and its end must not answer the next turn
		return false, refusal
	default:
		s.refused(t.continues)
		return false, refusal
	}
}

// Next returns the next event.
func (t *turn) Next() (event []byte, err error) {
	if event, t.first = t.first, nil; event == nil {
		if event, err = t.socket.next(); err != nil {
			return nil, fmt.Errorf("%w: %w", gen.ErrTruncated, err)
		}
	}
	t.previous, t.latest = t.latest, event
	return event, nil
}

// End keeps the socket only if the terminal event was read. Otherwise the rest of
// this response would answer the next request.
func (t *turn) End(ending upgrade.Ending) {
	switch {
	case t.socket == nil: // no attempt succeeded, and send has seen to their sockets
	case !ending.Finished:
		t.socket.drop()
	case ending.Succeeded:
		t.socket.finish(ending.ResponseID)
	default:
		if tagOf(t.previous) != errorTag {
			t.socket.straggler = errorTag
		}
		t.socket.finish("")
	}
	t.release()
}
