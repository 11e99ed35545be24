package session

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/respgen/respgen/gen"
)

// Stream is a turn that arrives as events. The turn runs while it is read, so
// there is nothing to close. One goroutine at a time may use it.
type Stream struct {
	take  func(yield func(gen.Event, error) bool) // nil once the turn has begun
	reply *Reply
	err   error
}

// SendStream is [Session.Send] with the events of every request in the turn.
func (s *Session) SendStream(ctx context.Context, input gen.Input, edits ...Edit) *Stream {
	t, stream := s.newTurn(input, edits), &Stream{reply: &Reply{}}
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

// An exchange is one request. It holds back the events of a response that may yet
// be discarded.
type exchange struct {
	previous string               // the id that the response has to echo
	show     func(gen.Event) bool // nil for a plain request
	trusted  bool                 // the server is known to have the whole conversation
	shown    bool                 // the caller has seen output
	held     []gen.Event
}

func (x *exchange) do(ctx context.Context, client Client, req *gen.Request) (*gen.Response, error) {
	if x.show == nil {
		resp, err := client.CreateResponse(ctx, req)
		x.inspect(resp)
		return resp, err
	}
	stream, err := client.CreateResponseStream(ctx, req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }() // Response has said how it ended
	for event, err := range stream.Events() {
		if err != nil {
			break
		}
		x.inspect(responseOf(event))
		if x.held = append(x.held, event); x.trusted && !isFailure(event) && !x.release() {
			_ = stream.Close() // Response then says so, unless this event was the last
			break
		}
	}
	resp, err := stream.Response()
	x.inspect(resp)
	return resp, err
}

func (x *exchange) inspect(resp *gen.Response) {
	x.trusted = x.trusted || resp != nil && resp.PreviousResponseID == x.previous
}

// release shows the held events, and reports whether the caller wants more.
func (x *exchange) release() bool {
	wanted := true
	for _, event := range x.held {
		// Output has tags with a dot or an extension's colon; heartbeats have neither.
		x.shown = x.shown || responseOf(event) == nil && strings.ContainsAny(event.GetType(), ".:")
		wanted = x.show(event)
	}
	x.held = x.held[:0]
	return wanted
}

// finish ends an exchange that will not be repeated, and returns what the caller
// may see of its response: no output that was written without the history.
func (x *exchange) finish(resp *gen.Response) *gen.Response {
	if !x.trusted {
		return nil
	}
	x.release()
	return resp
}

// responseOf returns the response in an event that reports its progress, or nil.
func responseOf(event gen.Event) *gen.Response {
	switch event := event.(type) {
	case *gen.ResponseCreatedEvent:
		return &event.Response
	case *gen.ResponseQueuedEvent:
		return &event.Response
	case *gen.ResponseInProgressEvent:
		return &event.Response
	}
	return nil
}

func isFailure(event gen.Event) bool {
	switch event.(type) {
	case *gen.ErrorEvent, *gen.ResponseFailedEvent:
		return true
	}
	return event.GetType() == "" // a bare {"error": ...}
}
