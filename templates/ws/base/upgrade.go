//go:build respgen

package gen

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/respgen/respgen/gen/internal/upgrade"
)

const (
	upgradePath = "/responses"
	// failedWait is how long a server gets to follow an error with response.failed.
	// Some never do, and no end of a body says so, hence it is short.
	failedWait = 500 * time.Millisecond
)

// OpenTurn makes a call for package ws, which reaches it through upgrade.Base.
func (*settings) OpenTurn(ctx context.Context, client *Client, call upgrade.Call, opts []Option) (*Stream, error) {
	client, err := client.with(opts)
	if err != nil {
		return nil, err
	}
	// An HTTP client with a Timeout cannot upgrade, so the carrier times the attempts.
	carrier := &upgradeCarrier{Call: call, timeout: client.settings().httpClient.Timeout}
	var untimed []Option
	if carrier.timeout > 0 {
		untimed = append(untimed, func(s *settings) error {
			s.httpClient.Timeout = 0
			return nil
		})
	}
	op := &operation{name: call.Name, method: http.MethodGet, path: upgradePath, body: call.Request, carrier: carrier}
	carrier.stream, err = foldStream(callStream(ctx, client, op, untimed, UnmarshalEvent))
	return carrier.stream, err
}

// upgradeCarrier is the streamCarrier of one call on an upgraded connection.
type upgradeCarrier struct {
	upgrade.Call
	timeout time.Duration // of each attempt
	turn    upgrade.Turn  // the latest
	stream  *Stream
}

func (c *upgradeCarrier) open(call *apiCall) (*exchange, error) {
	turnCtx, turn, err := c.Begin(call.ctx)
	if err != nil {
		return nil, err
	}
	callCtx := call.ctx
	c.turn, call.ctx = turn, turnCtx
	x, err := call.send()
	call.ctx = callCtx // which outlives the turn
	if err != nil {
		turn.End(upgrade.Ending{})
		return nil, err
	}
	events := &upgradedEvents{exchange: x, turn: turn, carrier: c}
	x.events = events
	context.AfterFunc(x.ctx, func() { events.end(upgrade.Ending{}) })
	return x, nil
}

func (c *upgradeCarrier) attempt(x *exchange) error {
	if c.timeout > 0 {
		timer := time.AfterFunc(c.timeout, func() {
			x.abort(&timeoutError{"no complete reply", c.timeout, "http.Client.Timeout"})
		})
		context.AfterFunc(x.ctx, func() { timer.Stop() })
	}
	return (&upgradeAttempt{exchange: x}).run(c.turn)
}

// upgradedEvents is the EventSource of a turn, read under the client's timeouts.
type upgradedEvents struct {
	exchange *exchange
	turn     upgrade.Turn
	carrier  *upgradeCarrier
	ended    sync.Once
}

func (u *upgradedEvents) Next() ([]byte, error) {
	x := u.exchange
	if x.ctx.Err() != nil {
		return nil, x.interruption()
	}
	x.watch.beginWait()
	data, err := u.turn.Next()
	x.watch.endWait()
	if err != nil {
		return nil, upgradeFailure(x, err)
	}
	x.watch.saw(data)
	return data, nil
}

func (u *upgradedEvents) expectEnd() { u.exchange.watch.hurry(failedWait) }

func (u *upgradedEvents) Close(finished bool) error {
	var ending upgrade.Ending
	if finished && u.carrier.stream.folded.finished {
		final := u.carrier.stream.folded.latest
		ending = upgrade.Ending{Finished: true, Succeeded: final.hasSucceeded(), ResponseID: final.ID}
	}
	u.end(ending)
	u.exchange.close()
	return nil
}

func (u *upgradedEvents) end(ending upgrade.Ending) { u.ended.Do(func() { u.turn.End(ending) }) }
