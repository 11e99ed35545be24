//go:build respgen

package ws

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/respgen/respgen/gen"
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
	first  []byte // the event that start read, until Next returns it

	previous, latest []byte // the last two events that Next returned
}

// start makes one attempt. A socket that was idle may have been closed without
// the news having arrived, so a second one is tried at no cost in retries.
func (t *turn) start(ctx context.Context, attempt *gen.UpgradeAttempt) (gen.UpgradedTurn, error) {
	for ctx.Err() == nil {
		s, reused, err := t.conn.claim(ctx, attempt)
		if err != nil {
			return nil, err
		}
		stale, err := t.send(ctx, attempt, s)
		if err == nil {
			t.socket, t.message = s, nil
			return t, nil
		}
		if !stale || !reused {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// send sends the request and waits for the first event. After a failure, stale
// says that the socket was at fault and has been dropped.
func (t *turn) send(ctx context.Context, attempt *gen.UpgradeAttempt, s *socket) (stale bool, err error) {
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
	switch refusal := attempt.Refusal(t.first); {
	case refusal == nil:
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
func (t *turn) End(final *gen.Response) {
	switch {
	case final == nil:
		t.socket.drop()
	case final.Status == gen.ResponseStatusCompleted, final.Status == gen.ResponseStatusIncomplete:
		t.socket.finish(final.ID)
	default:
		if tagOf(t.previous) != errorTag {
			t.socket.straggler = errorTag
		}
		t.socket.finish("")
	}
	t.release()
}
