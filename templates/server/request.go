//go:build respgen

package server

import (
	"context"
	"slices"

	"github.com/respgen/respgen/gen"
)

// InputItems returns a request's input as a list: text is one message from the
// user.
func InputItems(input gen.Input) gen.Items {
	if text, ok := input.(gen.Text); ok {
		return gen.Items{gen.UserMessage(string(text))}
	}
	items, _ := input.(gen.Items)
	return items
}

// A sink takes the events of a response.
type sink interface {
	// send passes on the JSON of an event.
	send(tag string, data []byte) error
	// withdraw is called when a response fails before its first event. It reports
	// whether the client can still be refused outright, and if so sends no more.
	withdraw() bool
}

// A turn is a request for a response that has been accepted, whatever the transport.
type turn struct {
	call     *call
	backend  Backend
	talk     *conversation
	request  *gen.Request // for the backend
	settings *gen.Request // a copy without the input, which the backend cannot change
}

// prepare checks a request and gathers its conversation.
func (c *call) prepare(ctx context.Context, sent *gen.Request, share *claim) (*turn, error) {
	if err := c.admit(sent); err != nil {
		return nil, err
	}
	if err := check(c, sent, sent); err != nil {
		return nil, err
	}
	input, sizeLimit := InputItems(sent.Input), c.SizeLimit
	if slices.ContainsFunc(input, asksForCompaction) {
		sizeLimit = c.overgrownLimit()
	}
	talk, err := c.recall(ctx, sent, share, sizeLimit)
	if err != nil {
		return nil, err
	}
	// Calls may be elsewhere: in a conversation that the backend keeps, or, behind a
	// gateway, in whatever the upstream server remembers.
	knowsEveryCall := !sent.Has("conversation") && (sent.PreviousResponseID != "" || !c.Lenient)
	if knowsEveryCall {
		if err := checkOutputs(talk.items, len(input)); err != nil {
			return nil, err
		}
	}
	if err := talk.freeze(); err != nil {
		return nil, err
	}

	t := &turn{call: c, backend: c.backend, talk: talk, request: new(*sent), settings: new(gen.Request)}
	t.request.Input = nil
	if err := convert(t.request, t.settings); err != nil {
		return nil, err
	}
	t.adaptRequest()
	t.request.Input, err = talk.takeInput(sent)
	return t, err
}

func asksForCompaction(item gen.Item) bool {
	return item != nil && item.GetType() == "compaction_trigger"
}

// adaptRequest takes out of the backend's request what the handler has seen to.
func (t *turn) adaptRequest() {
	req := t.request
	req.PreviousResponseID = ""
	if valueOr(req.Background, false) {
		req.Background = new(false)
	}
	if t.call.onSocket() {
		req.Stream = new(true)
	}
	if t.talk.private {
		req.Store = new(false)
	}
}

// run makes the response, and sends its events unless events is nil. It returns an
// error only if that has not gone out as events.
func (t *turn) run(ctx context.Context, events sink) (*gen.Response, error) {
	out, respond := t.begin(ctx, events)
	return out.finish(respond())
}

// begin returns the turn's emitter, and the function that runs the backend on it.
func (t *turn) begin(ctx context.Context, events sink) (out *Emitter, respond func() error) {
	backendCtx, cancel := context.WithCancelCause(ctx)
	out = &Emitter{
		ctx: ctx, cancel: cancel, call: t.call, talk: t.talk, sink: events,
		policy: policyOf(t.settings), response: newResponse(t.settings, !t.talk.private),
	}
	out.relay.folded.SizeLimit, out.relay.ended = t.call.OutputLimit, map[string]bool{}
	return out, func() error {
		defer cancel(nil)
		return guard(func() error { return t.backend.Respond(backendCtx, t.request, out) })
	}
}

// readOperation returns the body of an operation that takes a conversation and makes no
// response, and that whole conversation.
func readOperation[T any, R request[T]](c *call, share *claim) (R, gen.Input, error) {
	sent, err := c.readRequest(share)
	if err != nil {
		return nil, nil, err
	}
	if err := c.admit(sent); err != nil {
		return nil, nil, err
	}
	req, err := as[T, R](sent)
	if err != nil {
		return nil, nil, err
	}
	if err := check(c, sent, req); err != nil {
		return nil, nil, err
	}
	talk, err := c.recall(c.r.Context(), sent, share, c.overgrownLimit())
	if err != nil {
		return nil, nil, err
	}
	input, err := talk.takeInput(sent)
	return req, input, err
}
