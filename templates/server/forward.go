//go:build respgen

package server

import (
	"cmp"
	"errors"

	"github.com/respgen/respgen/gen"
)

// A relay is the state of a response that comes from another server.
type relay struct {
	adopts  bool // the request relies on this server's memory
	checked bool // whether upstream's id has been looked up
	renamed bool // that id is taken

	folded   gen.Accumulator
	latest   gen.Event
	reported bool          // upstream has sent an error event
	over     bool          // the client has been sent the last that it expects
	result   *gen.Response // once that is known
}

// Forward passes on an event from another server, in place of writing a response.
// The handler still enforces tool_choice, and stores the response under its id.
//
// The event goes out unchanged, with three exceptions. If the request has
// previous_response_id, or says store: true, the response within the event is made
// to tell the truth about those, as this server is the one that remembers. If the
// other server stores nothing and repeats an id, that is replaced. And on a
// WebSocket, an error gets the status and code that the protocol requires.
func (e *Emitter) Forward(event gen.Event) error {
	return e.forward(func() error { return e.forwardEvent(event) })
}

// ForwardResponse is [Emitter.Forward] for a response that came whole. A client
// that wants events gets only the terminal one.
func (e *Emitter) ForwardResponse(response *gen.Response) error {
	return e.forward(func() error {
		if e.sink != nil {
			return e.forwardEvent(eventFor(response, e.sent))
		}
		if err := e.policy.check(response.Output...); err != nil {
			return err
		}
		result := *response
		e.adopt(&result, e.keepForwarded(result))
		e.relay.result, e.relay.over = &result, true
		return nil
	})
}

func (e *Emitter) forward(step func() error) error {
	return e.do(func() error {
		if e.mode == writing {
			return errMixed
		}
		if e.mode = forwarding; e.relay.over {
			return nil
		}
		return step()
	})
}

func (e *Emitter) forwardEvent(event gen.Event) error {
	event, response, terminal := withOwnResponse(event)
	if err := e.checkEvent(event, response); err != nil {
		return err
	}
	if response != nil && !terminal {
		e.adopt(response, !e.talk.private)
	}
	r := &e.relay
	if r.folded.Add(event) != nil {
		if partial, _ := r.folded.Response(); partial.ID != "" {
			e.response = *partial
		}
		return e.overflow()
	}
	switch {
	case terminal:
		r.result, _ = r.folded.Response() // a failure is in the response too
		stored := e.keepForwarded(*r.result)
		e.adopt(response, stored)
		e.adopt(r.result, stored)
		r.over = true
	case !r.reported && r.folded.Done():
		if r.reported = true; e.call.onSocket {
			r.latest = event
			return e.forwardToSocket(event)
		}
	}
	r.latest = event
	return e.emit(event)
}

// forwardToSocket passes on an error event. One that comes first refuses the turn,
// so nothing may follow it.
func (e *Emitter) forwardToSocket(event gen.Event) error {
	_, outcome := e.relay.folded.Response()
	event, err := envelope(event, e.call.disclose(e.ctx, outcome))
	if err != nil {
		return err
	}
	e.relay.over = e.sent == 0
	return e.emit(event)
}

// withOwnResponse copies an event that holds a response, so that this may be
// changed. It returns other events as they are.
func withOwnResponse(event gen.Event) (_ gen.Event, _ *gen.Response, terminal bool) {
	switch event := event.(type) {
	case *gen.ResponseCreatedEvent:
		own := *event
		return &own, &own.Response, false
	case *gen.ResponseQueuedEvent:
		own := *event
		return &own, &own.Response, false
	case *gen.ResponseInProgressEvent:
		own := *event
		return &own, &own.Response, false
	case *gen.ResponseCompletedEvent:
		own := *event
		return &own, &own.Response, true
	case *gen.ResponseIncompleteEvent:
		own := *event
		return &own, &own.Response, true
	case *gen.ResponseFailedEvent:
		own := *event
		return &own, &own.Response, true
	}
	return event, nil, false
}

func (e *Emitter) checkEvent(event gen.Event, response *gen.Response) error {
	switch event := event.(type) {
	case nil:
		return errors.New("the backend forwarded a nil event")
	case *gen.OutputItemAddedEvent:
		return e.policy.check(event.Item)
	case *gen.OutputItemDoneEvent:
		return e.policy.check(event.Item)
	}
	if response == nil {
		return nil
	}
	return e.policy.check(response.Output...)
}

// keepForwarded stores a response that can be continued.
func (e *Emitter) keepForwarded(r gen.Response) bool {
	if r.Status != gen.ResponseStatusCompleted && r.Status != gen.ResponseStatusIncomplete {
		return false
	}
	e.adopt(&r, false) // for its id
	return e.talk.keep(e.ctx, &r)
}

// adopt makes a forwarded response say what this server remembers.
func (e *Emitter) adopt(r *gen.Response, stored bool) {
	// A server that stores nothing has no need of unique ids, and Ollama's have six
	// digits. Two conversations must not share one.
	unstored := r.Store != nil && !*r.Store
	if unstored && !e.relay.checked && (e.relay.adopts || !e.talk.private) {
		known, _ := e.call.load(e.ctx, "response", r.ID) // a broken store shows when saving
		e.relay.checked, e.relay.renamed = true, len(known) > 0
	}
	if e.relay.adopts {
		r.PreviousResponseID = cmp.Or(e.response.PreviousResponseID, r.PreviousResponseID)
		if unstored {
			r.Store = &stored
		}
	}
	if e.relay.renamed {
		r.ID = e.response.ID
	}
}

// finishRelay is [Emitter.finish] for a forwarded response. It adds events only if
// the client would otherwise not know how the response ended.
func (e *Emitter) finishRelay(err error) (*gen.Response, error) {
	r := &e.relay
	if r.over {
		return r.result, nil
	}
	partial, outcome := r.folded.Response()
	if partial.ID == "" {
		e.response.Output = partial.Output
		partial = &e.response
	}
	sequence := e.sent
	if r.latest != nil {
		sequence = max(sequence, r.latest.GetSequenceNumber()+1)
	}
	switch {
	case !r.reported:
		return nil, e.fail(cmp.Or(err, outcome), *partial, sequence)
	case e.sink == nil:
		return nil, outcome
	case e.call.onSocket: // where no end of a body says that nothing follows
		return nil, e.sendFailed(e.call.disclose(e.ctx, outcome), *partial, sequence)
	}
	return nil, nil
}
