package session

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/gauge"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// An exchange is one request and its response. It holds back the events of a response
// that may yet be discarded.
type exchange struct {
	req         *gen.Request
	target      replay.Target
	added       gen.Items // since the last response
	isRewritten bool      // a hook changed the input
	isStreamed  bool
	holdsAll    bool                 // no event is shown before the last
	show        func(gen.Event) bool // or nil

	resp      *gen.Response
	isTrusted bool // the server is known to have the whole conversation
	isShown   bool // the caller has seen output
	held      []gen.Event

	// These are set if it succeeds.
	gauge   gauge.Gauge
	lessons record.Lessons
	adapted []string
}

func (x *exchange) send(ctx context.Context, client Client) (err error) {
	if !x.isStreamed {
		x.resp, err = client.CreateResponse(ctx, x.req)
		x.inspect(x.resp)
		return err
	}
	stream, err := client.CreateResponseStream(ctx, x.req)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }() // Response has said how it ended
	for event, err := range stream.Events() {
		if err != nil || x.show == nil {
			break
		}
		x.inspect(responseOf(event))
		x.held = append(x.held, event)
		if x.isTrusted && !x.holdsAll && !isFailure(event) && !x.release() {
			_ = stream.Close() // Response then says so, unless this event was the last
			break
		}
	}
	x.resp, err = stream.Response()
	x.inspect(x.resp)
	return err
}

// inspect trusts a response that echoes the id that it was to continue from.
func (x *exchange) inspect(resp *gen.Response) {
	x.isTrusted = x.isTrusted || resp != nil && resp.PreviousResponseID == x.req.PreviousResponseID
}

// release shows the held events, and reports whether the caller wants more.
func (x *exchange) release() bool {
	wanted := true
	for _, event := range x.held {
		x.isShown = x.isShown || isOutput(event)
		wanted = x.show(event)
	}
	x.held = x.held[:0]
	return wanted
}

// finish shows what is left of an exchange that ended with err, and will not be repeated
// in another form. Output that was written without the history is not shown.
func (x *exchange) finish(err error) {
	switch {
	case !x.isTrusted:
		x.resp = nil
	case !x.holdsAll || !errors.Is(err, ErrContextOverflow):
		x.release()
	}
}

// measure fails a response for which the server did not read the whole history.
func (x *exchange) measure(last gauge.Gauge) (err error) {
	if x.gauge, err = last.Next(x.req, x.added, x.resp); err != nil {
		return fmt.Errorf("%w: %w", ErrContextOverflow, err)
	}
	return nil
}

// head returns what is to be remembered of the response.
func (x *exchange) head() record.Head {
	if x.isRewritten { // what the server holds is not the transcript
		return record.Head{Gauge: gauge.Gauge{Size: x.gauge.Size}}
	}
	return record.Head{Previous: x.resp.ID, Stored: *x.req.Store && (x.resp.Store == nil || *x.resp.Store), Gauge: x.gauge}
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

// isOutput reports whether an event has to do with the response's items. Those have
// tags with a dot or an extension's colon; heartbeats have neither.
func isOutput(event gen.Event) bool {
	return responseOf(event) == nil && strings.ContainsAny(event.GetType(), ".:")
}
