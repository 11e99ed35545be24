package exchange

import (
	"context"
	"errors"
	"strings"

	"github.com/respgen/respgen/gen"
)

// An exchange is one request and its response. It holds back the events of a response
// that may yet be discarded.
type exchange struct {
	req        *gen.Request
	added      gen.Items // since the last response
	isStreamed bool
	show       func(gen.Event) bool // or nil
	holdsAll   bool                 // no event is shown before the last

	resp      *gen.Response
	isTrusted bool // the server is known to have the whole conversation
	isShown   bool // the caller has seen output
	held      []gen.Event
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
	case !x.holdsAll || !errors.Is(err, ErrOverflow):
		x.release()
	}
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
