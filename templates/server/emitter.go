//go:build respgen

package server

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/respgen/respgen/gen"
)

// Emitter is where a backend writes one response. It gives out the ids, indexes
// and sequence numbers, and opens and closes items and their parts, so the events
// are in the protocol's order whatever the backend does. For a client that wants
// plain JSON, the same calls only build the response.
//
// One item is open at a time, and writing something of another kind ends it.
// An error from the backend is an HTTP error until something has been sent: the
// first write, or a heartbeat after 14 seconds without one. A write waits while the
// client is behind.
//
// The first error of any method fails the response, cancels the backend's context
// and is returned by all later calls, so a backend need check only as often as it
// wants to stop early. An Emitter is safe for concurrent use.
type Emitter struct {
	ctx    context.Context         // the client's
	cancel context.CancelCauseFunc // of the backend's context
	call   *call
	talk   *conversation
	sink   sink // nil for plain JSON
	policy *policy
	job    *job // nil unless the response runs in the background

	mu       sync.Mutex
	mode     mode
	err      error
	response gen.Response // with the items that have ended
	open     *draft
	sent     int // how many events have gone out
	size     int // roughly, the bytes of output
	relay    relay
}

// A mode is the way in which a backend has chosen to answer.
type mode uint8

const (
	undecided mode = iota
	writing
	forwarding
)

var (
	errEnded = errors.New("the response has ended")
	errMixed = errors.New("a response is either written or forwarded, and the backend did both")
)

// Start announces the response, as the first write otherwise does. A backend that
// will be silent for long calls it once it has accepted the request.
func (e *Emitter) Start() error { return e.write(func() error { return nil }) }

// Text adds to the text of the assistant's message.
func (e *Emitter) Text(delta string) error { return e.add(messageText, delta) }

// Refusal adds to the assistant's reason for refusing.
func (e *Emitter) Refusal(delta string) error { return e.add(refusalText, delta) }

// Reasoning adds to the model's raw reasoning.
func (e *Emitter) Reasoning(delta string) error { return e.add(reasoningText, delta) }

// Summary adds to the summary of the model's reasoning.
func (e *Emitter) Summary(delta string) error { return e.add(summaryText, delta) }

// Annotate attaches an annotation, such as a citation, to the message's text.
func (e *Emitter) Annotate(annotation gen.Annotation) error {
	return e.write(func() error {
		if err := e.extend(messageText, ""); err != nil {
			return err
		}
		return e.annotate(annotation)
	})
}

// Call begins a call of a function, with its JSON arguments or the start of them.
// A call that the request's tool_choice does not allow is never sent: it fails the
// response as a model error.
func (e *Emitter) Call(name, arguments string) error {
	return e.Begin(&gen.FunctionCall{Name: name, Arguments: arguments})
}

// Arguments adds to the arguments of the open function call.
func (e *Emitter) Arguments(delta string) error { return e.add(argumentText, delta) }

// Item writes a whole item of any type: it is [Emitter.Begin], then [Emitter.End].
func (e *Emitter) Item(item gen.Item) error {
	return e.write(func() error {
		if err := e.beginItem(item); err != nil {
			return err
		}
		return e.endItem()
	})
}

// Begin opens an item of any type, and streams the content that it has so far. It
// is how to choose an id or a message's phase.
//
// The emitter never changes the item: a copy gets the status and any missing ids.
// It reads the item again at its end, so the backend can set what comes late, such
// as encrypted reasoning or the results of a hosted tool. Ids, content, summary
// and arguments have been streamed by then, so they are read only here.
func (e *Emitter) Begin(item gen.Item) error {
	return e.write(func() error { return e.beginItem(item) })
}

// End ends the open item, if there is one.
func (e *Emitter) End() error {
	return e.write(e.endItem)
}

// Event sends an extension's event with the next sequence number. If its JSON has
// an item_id or an output_index, as it does when its schema requires them, those
// are set to the open item's.
func (e *Emitter) Event(event gen.Event) error {
	return e.write(func() error {
		if event == nil || event.GetType() == "" {
			return errors.New("the backend wrote an event that has no type")
		}
		numbered, err := edit(event, gen.UnmarshalEvent, func(members gen.Extra) {
			members["sequence_number"] = jsonOf(e.sent)
			if e.open != nil && members["item_id"] != nil {
				members["item_id"] = jsonOf(e.open.id)
			}
			if e.open != nil && members["output_index"] != nil {
				members["output_index"] = jsonOf(e.open.index)
			}
		})
		if err != nil {
			return err
		}
		return e.emit(numbered)
	})
}

// Incomplete says that the output was cut short, for a reason such as
// "max_output_tokens". The open item ends as incomplete, and no more may follow.
// An item that ends with that status of its own has the same effect.
func (e *Emitter) Incomplete(reason string) error {
	return e.do(func() error {
		if err := e.start(); err != nil {
			return err
		}
		e.response.IncompleteDetails = &gen.IncompleteDetails{Reason: reason}
		return e.endItem()
	})
}

// Usage reports the tokens used. A total of zero is worked out from the rest.
func (e *Emitter) Usage(usage gen.Usage) error {
	return e.Update(func(r *gen.Response) { r.Usage = new(withTotal(usage)) })
}

// Update lets change set members of the response that is being written, such as
// the exact model or an extension's. The status and the output are the emitter's. A
// response that is stored takes a new id only if that has 20 characters or more and is
// not in use. The function must not call the emitter.
func (e *Emitter) Update(change func(*gen.Response)) error {
	return e.do(func() error {
		id, status, output := e.response.ID, e.response.Status, e.response.Output
		change(&e.response)
		e.response.Status, e.response.Output = status, output
		if e.response.ID != id && !e.talk.private && !e.canStoreUnder(e.response.ID) {
			e.response.ID = id
		}
		return nil
	})
}

// do runs a step unless an earlier one has failed.
func (e *Emitter) do(step func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err == nil {
		if e.err = context.Cause(e.ctx); e.err == nil {
			e.err = step()
		}
		if e.err != nil {
			e.cancel(e.err)
		}
	}
	return e.err
}

// write runs a step that adds to the output.
func (e *Emitter) write(step func() error) error {
	return e.do(func() error {
		if e.response.IncompleteDetails != nil {
			return errEnded
		}
		if err := e.start(); err != nil {
			return err
		}
		if err := step(); err != nil {
			return err
		}
		if e.size > e.call.OutputLimit {
			return e.overflow()
		}
		return nil
	})
}

// overflow gives up output that is too large to send.
func (e *Emitter) overflow() error {
	e.response.Output, e.open, e.relay.folded = nil, nil, gen.Accumulator{}
	return problem(http.StatusInternalServerError, "output_too_large", "", "The output is over %d bytes.", e.call.OutputLimit)
}

func (e *Emitter) add(kind textKind, delta string) error {
	return e.write(func() error { return e.extend(kind, delta) })
}

func (e *Emitter) start() error {
	switch e.mode {
	case writing:
		return nil
	case forwarding:
		return errMixed
	}
	e.mode = writing
	return e.announce()
}

// announce sends the opening events, unless a stream has had them.
func (e *Emitter) announce() error {
	if e.sent > 0 {
		return nil
	}
	if err := e.emit(&gen.ResponseCreatedEvent{SequenceNumber: e.sent, Response: e.response}); err != nil {
		return err
	}
	return e.emit(&gen.ResponseInProgressEvent{SequenceNumber: e.sent, Response: e.response})
}

// emit sends an event, if the client wants events.
func (e *Emitter) emit(event gen.Event) error {
	if e.sink == nil {
		return nil
	}
	if e.job != nil {
		return e.emitToJob(event)
	}
	return e.send(event)
}

func (e *Emitter) send(event gen.Event) error {
	data, err := event.MarshalJSON()
	if err != nil {
		return err
	}
	if err := e.sink.send(event.GetType(), data); err != nil {
		return err
	}
	e.sent++
	return nil
}
