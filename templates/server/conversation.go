//go:build respgen

package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// A conversation is all that a response was made from, and then its output too.
type conversation struct {
	call    *call
	id      string    // of the response, once there is one
	input   gen.Input // for the backend
	items   []byte    // as a JSON array
	private bool      // some of it came with store: false
}

// recall returns the conversation that a request continues, with the request's
// input at its end. References to stored items are replaced by those.
func (c *call) recall(ctx context.Context, previousID string, input gen.Input) (*conversation, error) {
	talk := &conversation{call: c, input: input}
	items := InputItems(input)
	if previousID == "" && !slices.ContainsFunc(items, isReference) {
		return talk, nil
	}
	var (
		whole gen.Items
		size  int
	)
	if previousID != "" {
		data, private, err := c.previous(ctx, previousID)
		if err != nil {
			return nil, err
		}
		if size = len(data); size > c.SizeLimit {
			return nil, c.tooLong("previous_response_id")
		}
		if err := whole.UnmarshalJSON(data); err != nil {
			return nil, fmt.Errorf("reading a stored response: %w", err)
		}
		talk.private = private
	}
	for _, item := range items {
		if isReference(item) {
			data, err := c.load(ctx, "item", item.GetID())
			if size += len(data); size > c.SizeLimit {
				return nil, c.tooLong("input")
			}
			if err == nil && len(data) > 0 { // if not, the backend may know it
				item, err = gen.UnmarshalItem(data)
			}
			if err != nil {
				return nil, err
			}
		}
		whole = append(whole, item)
	}
	talk.input = whole
	return talk, nil
}

func isReference(item gen.Item) bool {
	reference, _ := item.(*gen.ItemReference)
	return reference != nil
}

// previous returns the items that a response's id stands for.
func (c *call) previous(ctx context.Context, id string) (items []byte, private bool, err error) {
	if c.last != nil && c.last.id == id {
		return c.last.items, c.last.private, nil
	}
	if items, err = c.load(ctx, "response", id); err == nil && len(items) == 0 {
		err = problem(http.StatusBadRequest, "previous_response_not_found", "previous_response_id",
			"There is no response %.100q to continue from.", id)
	}
	return items, false, err
}

func (c *call) tooLong(param string) error {
	return problem(http.StatusBadRequest, "context_length_exceeded", param, "The conversation is over %d bytes.", c.SizeLimit)
}

func (c *call) load(ctx context.Context, kind, id string) ([]byte, error) {
	data, err := c.Store.Load(ctx, c.key(kind, id))
	if err != nil {
		return nil, fmt.Errorf("loading from the store: %v", err) //nolint:errorlint // not even an APIError is the client's to see
	}
	return data, nil
}

// key returns a key for the store that no other caller can arrive at.
func (c *call) key(kind, id string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%x %s %s", c.caller, kind, id))
	return hex.EncodeToString(sum[:])
}

// isKept reports whether anything will remember the conversation.
func (t *conversation) isKept() bool { return !t.private || t.call.onSocket }

// freeze records the input, which the backend is then free to change.
func (t *conversation) freeze() (err error) {
	if t.isKept() {
		t.items, err = append(gen.Items{}, InputItems(t.input)...).MarshalJSON()
	}
	return err
}

// keep remembers a response that can be continued, and reports whether it went
// into the store. An answer is worth more than its record, so a failure is only
// logged.
func (t *conversation) keep(ctx context.Context, response *gen.Response) bool {
	if !t.isKept() || response.ID == "" {
		return false
	}
	err := t.save(ctx, response)
	if err != nil && ctx.Err() == nil {
		t.call.Logger.ErrorContext(ctx, "response not stored", "id", response.ID, "error", err)
	}
	return err == nil && !t.private
}

func (t *conversation) save(ctx context.Context, response *gen.Response) error {
	c := t.call
	items := t.items[:len(t.items)-1] // without the closing bracket
	output := map[string][]byte{}
	for _, item := range response.Output {
		if item == nil {
			continue
		}
		data, err := item.MarshalJSON()
		if err != nil {
			return err
		}
		if len(items) > 1 {
			items = append(items, ',')
		}
		items = append(items, data...)
		output[item.GetID()] = data
	}
	t.id, t.items, t.input = response.ID, slices.Concat(items, []byte("]")), nil
	if c.onSocket {
		c.last = t
	}
	if t.private {
		return nil
	}
	delete(output, "")
	for id, data := range output {
		if err := c.Store.Save(ctx, c.key("item", id), data); err != nil {
			return err
		}
	}
	return c.Store.Save(ctx, c.key("response", t.id), t.items)
}
