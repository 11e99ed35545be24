package session

import (
	"context"
	"errors"
	"iter"

	"github.com/respgen/respgen/gen"
)

// Stream is a turn that arrives as events. The turn runs while it is read, so
// there is nothing to close. One goroutine at a time may use it.
type Stream struct {
	turn  *turn
	take  func(yield func(gen.Event, error) bool) // nil once the turn has begun
	reply *Reply
	err   error
}

// SendStream is [Session.Send] with the events of every request in the turn.
func (s *Session) SendStream(ctx context.Context, input gen.Input, edits ...Edit) *Stream {
	return newStream(ctx, s.newTurn(input, edits))
}

func newStream(ctx context.Context, t *turn) *Stream {
	stream := &Stream{turn: t, reply: &Reply{}}
	stream.err = &TurnError{Err: errors.New("the loop over the events has not ended"), Reply: stream.reply}
	stream.take = func(yield func(gen.Event, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		wanted := true
		t.show = func(event gen.Event) bool {
			if wanted = wanted && yield(event, nil); !wanted {
				cancel()
			}
			return wanted
		}
		if stream.reply, stream.err = t.run(ctx); wanted && stream.err != nil {
			yield(nil, stream.err)
		}
	}
	return stream
}

// OnOutput has show called with each output that the session makes for a call, as soon
// as it is on record. That is on the goroutine that reads the events, between them.
// The output is a [gen.ToolCallOutput], or a message if the call failed and its kind of
// output cannot say so. Call OnOutput before the turn is taken.
func (s *Stream) OnOutput(show func(call gen.ToolCall, output gen.Item)) { s.turn.showOutput = show }

// Events takes the turn and yields its events, and then its error if it fails.
// The output of a discarded response is never among them. The caller may keep the
// events but must not change them before the loop ends. Leaving the loop early
// cancels what is left of the turn.
func (s *Stream) Events() iter.Seq2[gen.Event, error] {
	return func(yield func(gen.Event, error) bool) {
		if take := s.take; take != nil {
			s.take = nil
			take(yield)
		} else if s.err != nil {
			yield(nil, s.err)
		}
	}
}

// Reply returns what [Session.Send] would. If the events were not read, it takes
// the turn first.
func (s *Stream) Reply() (*Reply, error) {
	s.Events()(func(gen.Event, error) bool { return true })
	return s.reply, s.err
}
