//go:build respgen

package server

import (
	"cmp"
	"errors"

	"github.com/respgen/respgen/gen"
)

// A relay is the state of a response that comes from another server.
type relay struct {
	decided bool // whether renames has been settled
	renames bool // the response and all its items get this server's ids

	lastID, lastAlias string // of the item that the last event named

	folded   gen.Accumulator
	latest   gen.Event
	ended    map[string]bool // the ids of the items that are done, which are all that an interrupt leaves
	reported bool            // upstream has sent an error event
	over     bool            // the client has been sent the last that it expects
	result   *gen.Response   // once that is known
}

// Forward passes on an event from another server, in place of writing a response.
// The handler still enforces tool_choice, and stores the response.
//
// The event goes out unchanged, with three exceptions. A response that is stored here,
// and not by the other server, gets ids of this server's for itself and its items.
// Its previous_response_id and store say what this server remembers. And on a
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
		result := new(*response)
		if err := e.adopt(result); err != nil {
			return err
		}
		e.keepForwarded(result)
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

func (e *Emitter) forwardEvent(original gen.Event) (err error) {
	event, response, terminal := withOwnResponse(original)
	if err := e.checkEvent(event, response); err != nil {
		return err
	}
	if response != nil {
		err = e.adopt(response)
	} else {
		event, err = e.adoptEvent(event)
	}
	if err != nil {
		return err
	}
	r := &e.relay
	if r.folded.Add(event) != nil {
		if partial, _ := r.folded.Response(); partial.ID != "" {
			e.response = *partial
		}
		return e.overflow()
	}
	r.latest = event
	if done, ok := event.(*gen.OutputItemDoneEvent); ok && done.Item != nil {
		r.ended[done.Item.GetID()] = true
	}
	switch {
	case terminal:
		result, _ := r.folded.Response() // a failure is in the response too
		e.keepForwarded(result)
		response.Store = result.Store
		if original.GetType() == doneTag && e.job == nil {
			return e.forwardDone(original, response)
		}
	case response != nil && e.job != nil:
		return nil // the job has sent its own opening events
	case !r.reported && r.folded.Done():
		if r.reported = true; e.call.onSocket() {
			return e.forwardErrorToSocket(event)
		}
	}
	return e.emit(event)
}

// doneTag is that of the one terminal event which some servers send for every ending.
const doneTag = "response.done"

// forwardDone passes on such an event, with response in place of its own.
func (e *Emitter) forwardDone(event gen.Event, response *gen.Response) error {
	data, err := response.MarshalJSON()
	if err != nil {
		return err
	}
	if event, err = edit(event, gen.UnmarshalEvent, func(members gen.Extra) { members["response"] = data }); err != nil {
		return err
	}
	return e.emit(event)
}

// forwardErrorToSocket passes on an error event. One that comes first refuses the
// turn, so nothing may follow it.
func (e *Emitter) forwardErrorToSocket(event gen.Event) error {
	_, outcome := e.relay.folded.Response()
	event, err := envelope(event, e.call.disclose(e.ctx, outcome))
	if err != nil {
		return err
	}
	e.relay.over = e.sent == 0
	return e.emit(event)
}

// withOwnResponse copies an event that holds a response, so that this may be
// changed. It returns other events as they are, but for response.done, which it
// translates into the protocol's event for that ending.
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
	if event != nil && event.GetType() == doneTag {
		var response gen.Response
		members, _ := gen.MembersOf(event) // without a response, it is like any unknown event
		if response.UnmarshalJSON(members["response"]) == nil && !isRunning(response.Status) {
			return withOwnResponse(eventFor(&response, event.GetSequenceNumber()))
		}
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

// keepForwarded takes result as the end of the response, and stores it if it can be
// continued. If that was promised and has not happened, result says so.
func (e *Emitter) keepForwarded(result *gen.Response) {
	e.relay.result, e.relay.over = result, true
	continues := canBeContinued(result.Status) && result.ID != ""
	stored := continues && e.keep(result)
	if !stored && !e.talk.private && (continues || e.relay.renames) {
		result.Store = new(false)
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
	sequence := e.nextRelayedNumber()
	switch {
	case !r.reported:
		return nil, e.fail(cmp.Or(err, outcome), *partial, sequence)
	case e.sink == nil:
		return nil, outcome
	case e.call.onSocket() || e.job != nil: // where no end of a body says that nothing follows
		return nil, e.sendFailed(e.call.disclose(e.ctx, outcome), *partial, sequence)
	}
	return nil, nil
}

// nextRelayedNumber returns the sequence number for an event that follows the forwarded ones.
func (e *Emitter) nextRelayedNumber() int {
	if e.relay.latest == nil {
		return e.sent
	}
	return max(e.sent, e.relay.latest.GetSequenceNumber()+1)
}
