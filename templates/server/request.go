//go:build respgen

package server

import (
	"context"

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

// A sink sends the JSON of an event to the client.
type sink func(tag string, data []byte) error

// respond makes a response, whatever the transport, and sends its events unless
// send is nil. It returns an error only if that has not gone out as events.
func (c *call) respond(ctx context.Context, sent *gen.Request, send sink) (*gen.Response, error) {
	if err := c.admit(sent); err != nil {
		return nil, err
	}
	if err := c.check(sent, new(gen.Request), sent.Extra); err != nil {
		return nil, err
	}
	talk, err := c.recall(ctx, sent.PreviousResponseID, sent.Input)
	if err != nil {
		return nil, err
	}
	// A server that has the conversation under another name may have the calls too.
	if !sent.Has("conversation") && (sent.PreviousResponseID != "" || !c.Lenient) {
		if err := checkOutputs(InputItems(talk.input), len(InputItems(sent.Input))); err != nil {
			return nil, err
		}
	}
	talk.private = talk.private || sent.Store != nil && !*sent.Store
	if err := talk.freeze(); err != nil {
		return nil, err
	}

	// What the backend changes in its request must not show in the response.
	req, settings := *sent, new(gen.Request)
	req.Input = nil
	if err := convert(&req, settings); err != nil {
		return nil, err
	}
	req.Input, req.PreviousResponseID = talk.input, ""
	if valueOr(req.Background, false) { // nothing here could fetch the result later
		req.Background = new(false)
	}
	if c.onSocket {
		req.Stream = new(true)
	}
	if talk.private {
		req.Store = new(false)
	}
	backendCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	out := &Emitter{
		ctx: ctx, cancel: cancel, call: c, talk: talk, sink: send,
		policy: policyOf(settings), response: newResponse(settings, !talk.private),
		relay: relay{adopts: sent.PreviousResponseID != "" || sent.Store != nil && *sent.Store},
	}
	out.relay.folded.SizeLimit = c.OutputLimit
	return out.finish(guard(func() error { return c.backend.Respond(backendCtx, &req, out) }))
}

func (c *call) admit(req *gen.Request) error {
	if c.Admit == nil {
		return nil
	}
	return guard(func() error { return c.Admit(c.r, req) })
}
