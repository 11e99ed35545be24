//go:build respgen

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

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
	if c.Admit != nil {
		if err := guard(func() error { return c.Admit(c.r, sent) }); err != nil {
			return nil, err
		}
	}
	if err := c.check(sent, sent.Extra); err != nil {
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

	req := *sent
	req.Input, req.PreviousResponseID = talk.input, ""
	if c.onSocket {
		req.Stream = new(true)
	}
	backendCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	out := &Emitter{
		ctx: ctx, cancel: cancel, call: c, talk: talk, sink: send,
		policy: policyOf(sent), response: newResponse(sent, !talk.private),
		relay: relay{adopts: sent.PreviousResponseID != "" || sent.Store != nil && *sent.Store},
	}
	return out.finish(guard(func() error { return c.backend.Respond(backendCtx, &req, out) }))
}

func decodeRequest(data []byte, into json.Unmarshaler) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")))
	if !bytes.HasPrefix(data, []byte("{")) {
		return problem(http.StatusBadRequest, "invalid_json", "", "The request must be a JSON object.")
	}
	if err := into.UnmarshalJSON(data); err != nil {
		return problem(http.StatusBadRequest, "invalid_json", "", "The request is not valid JSON: %v.", err)
	}
	return nil
}

// check holds a request to its schema. If the handler is lenient, it still
// refuses to guess at the members that it acts on.
func (c *call) check(req interface{ Validate() error }, extra gen.Extra) error {
	if c.Lenient {
		for _, name := range []string{"input", "previous_response_id", "store", "stream", "tool_choice"} {
			if extra[name] != nil {
				return problem(http.StatusBadRequest, "invalid_value", name, "%s has the wrong JSON type.", name)
			}
		}
		return nil
	}
	err := req.Validate()
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		return problem(http.StatusBadRequest, "invalid_value", fault.Path, "%s %s.", fault.Path, fault.Message)
	}
	return err
}

// checkOutputs refuses a function's output that answers no call. The last count
// items are those that the request itself has.
func checkOutputs(items gen.Items, count int) error {
	calls := map[string]bool{}
	for _, item := range items {
		switch item := item.(type) {
		case *gen.FunctionCall:
			calls[item.CallID] = true
		case *gen.ItemReference, *gen.Compaction:
			return nil // it may stand for any call
		}
	}
	for i, item := range items[len(items)-count:] {
		if output, ok := item.(*gen.FunctionCallOutput); ok && !calls[output.CallID] {
			return problem(http.StatusBadRequest, "invalid_value", fmt.Sprintf("input[%d].call_id", i),
				"No function call has the call_id %.100q.", output.CallID)
		}
	}
	return nil
}
