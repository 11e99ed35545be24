//go:build respgen

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// A conversation is all that a response is made from.
type conversation struct {
	reader
	sizeLimit int

	items   gen.Items // all of them, under the ids that the client knows
	chain   []string  // the ids of the stored responses that it follows from
	added   gen.Items // those that no turn of the chain holds
	private bool      // some of it came with store: false

	recalled   int // the bytes that the request refers to by id
	spelledOut int // how many of those are in added

	// These are encoded before the backend runs, which may change the items.
	addedJSON []byte
	itemsJSON []byte // only on a WebSocket
}

// recall returns the conversation that a request continues, with the request's
// input at its end. References to stored items are replaced by those.
func (c *call) recall(ctx context.Context, req *gen.Request, share *claim, sizeLimit int) (*conversation, error) {
	talk := &conversation{reader: reader{call: c, share: share}, sizeLimit: sizeLimit}
	if id := req.PreviousResponseID; id != "" {
		if err := talk.addHistory(ctx, id); errors.Is(err, errMissing) {
			return nil, previousNotFound(id)
		} else if err != nil {
			return nil, err
		}
	}
	for i, item := range InputItems(req.Input) {
		if !isReference(item) {
			talk.items, talk.added = append(talk.items, item), append(talk.added, item)
		} else if err := talk.addReference(ctx, item); errors.Is(err, errMissing) {
			return nil, problem(http.StatusNotFound, "item_not_found", fmt.Sprintf("input[%d].id", i),
				"There is no item %.100q.", item.GetID())
		} else if err != nil {
			return nil, err
		}
	}
	talk.private = talk.private || !valueOr(req.Store, true)
	return talk, nil
}

// overgrownLimit is the size of the largest conversation that can come about: one
// at the limit, with one more request and its output. Compaction must take it.
func (c *call) overgrownLimit() int { return 2*c.SizeLimit + c.OutputLimit }

func (t *conversation) addHistory(ctx context.Context, id string) error {
	if whole, private := t.call.memory.recall(ctx, id); whole != nil {
		t.private = private
		return t.addWhole(ctx, whole)
	}
	previous, err := t.call.loadPrevious(ctx, id)
	switch {
	case err != nil:
		return err
	case previous == nil:
		return errMissing
	case previous.whole != nil:
		return t.addWhole(ctx, previous.whole)
	case !canBeContinued(previous.Status):
		return problem(http.StatusBadRequest, "previous_response_not_found", "previous_response_id",
			"The response %.100q cannot be continued, as its status is %s.", id, previous.Status)
	}
	if err := t.grow(ctx, previous.Size, "previous_response_id"); err != nil {
		return err
	}
	turns, chain, err := t.turns(ctx, id)
	t.items, t.chain = itemsOf(turns), chain
	return err
}

func canBeContinued(status gen.ResponseStatus) bool {
	return status == gen.ResponseStatusCompleted || status == gen.ResponseStatusIncomplete
}

// addWhole adds a history that is one array of items. It has no turns in the store,
// so it becomes part of this one.
func (t *conversation) addWhole(ctx context.Context, whole []byte) error {
	if err := t.grow(ctx, len(whole), "previous_response_id"); err != nil {
		return err
	}
	if err := t.share.addDecoding(ctx, whole); err != nil {
		return err
	}
	if err := t.items.UnmarshalJSON(whole); err != nil {
		return fmt.Errorf("reading a stored conversation: %w", err)
	}
	t.added, t.spelledOut = slices.Clone(t.items), len(whole)
	return nil
}

// addReference adds the item that a reference stands for. One of this server's own
// is stored as the reference, or a client that refers to all of its history in each
// request would have that written again each time.
func (t *conversation) addReference(ctx context.Context, reference gen.Item) error {
	item, err := t.item(ctx, reference.GetID())
	if errors.Is(err, errMissing) {
		item, err = reference, t.call.checkForeign(ctx, reference)
	}
	if err != nil {
		return err
	}
	size := sizeOf(item)
	t.items = append(t.items, item)
	if isOwnReference(reference) {
		t.added = append(t.added, reference)
	} else {
		t.added = append(t.added, item)
		t.spelledOut += size
	}
	return t.grow(ctx, size, "input")
}

// grow counts bytes that the request refers to by id, and waits for the budget.
func (t *conversation) grow(ctx context.Context, size int, param string) error {
	if t.recalled += size; t.recalled > t.sizeLimit {
		return problem(http.StatusBadRequest, "context_length_exceeded", param, "The conversation is over %d bytes.", t.sizeLimit)
	}
	return t.share.add(ctx, size)
}

// freeze encodes what will be remembered.
func (t *conversation) freeze() (err error) {
	if !t.private {
		if t.addedJSON, err = encodeItems(t.added); err != nil {
			return err
		}
	}
	if t.call.onSocket() {
		t.itemsJSON, err = encodeItems(t.items)
	}
	return err
}

// encodeItems returns a JSON array, also for a nil list.
func encodeItems(items gen.Items) ([]byte, error) {
	if len(items) == 0 {
		return []byte("[]"), nil
	}
	return items.MarshalJSON()
}

// takeInput returns the backend's input, for a request that came with sent. The
// conversation lets go of the items, so that they last no longer than the backend needs.
func (t *conversation) takeInput(sent *gen.Request) (_ gen.Input, err error) {
	items := t.items
	t.items, t.added, t.outputs = nil, nil, nil
	if _, isList := sent.Input.(gen.Items); len(items) == 0 || !isList && sent.PreviousResponseID == "" {
		return sent.Input, nil
	}
	for i, item := range items {
		if items[i], err = withOriginalIDs(item); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// keep remembers a response that can be continued, and reports whether it went
// into the store. An answer is worth more than its record, so a failure is only
// logged.
func (t *conversation) keep(ctx context.Context, response *gen.Response) (stored bool) {
	stored = !t.private && t.save(ctx, response, nil) == nil
	if t.call.onSocket() {
		t.call.memory.remember(ctx, t, response, stored)
	}
	return stored
}

// save writes a response to the store. The summary goes last, so that it is found
// only if the rest is there.
func (t *conversation) save(ctx context.Context, response *gen.Response, job *jobState) error {
	entries, err := t.entries(response, job)
	if err != nil {
		return t.call.storeFailure(ctx, err)
	}
	return t.call.save(ctx, entries...)
}

func (t *conversation) entries(response *gen.Response, job *jobState) ([]Entry, error) {
	c := t.call
	output, err := encodeOutput(response)
	if err != nil {
		return nil, err
	}
	head, continuedSize := t.summary(len(output), job), 0
	if canBeContinued(response.Status) {
		continuedSize = head.Size
	}
	entries := []Entry{{c.key(turnKind, response.ID), encodeTurn(continuedSize, earlierOf(t.chain), t.addedJSON, output)}}
	for _, item := range itemsApart(response) {
		data, _ := item.MarshalJSON() // it has just been encoded with the rest
		entries = append(entries, Entry{c.key(itemKind, item.GetID()), data})
	}
	for _, id := range ownedIDs(response) {
		entries = append(entries, Entry{ownedKey(id), flag})
	}
	data, err := encodeSummary(head, *response)
	return append(entries, Entry{c.key(summaryKind, response.ID), data}), err
}

func (t *conversation) summary(outputSize int, job *jobState) summary {
	turnSize := len(t.addedJSON) + outputSize
	return summary{Size: t.recalled - t.spelledOut + turnSize, TurnSize: turnSize, Job: job}
}

func encodeOutput(response *gen.Response) ([]byte, error) {
	return encodeItems(slices.DeleteFunc(slices.Clone(response.Output), func(item gen.Item) bool { return item == nil }))
}
