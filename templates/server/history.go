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

// errMissing says that the store lacks something that a history needs.
var errMissing = errors.New("not in the store")

// A reader loads stored items for one request, within that request's budget.
type reader struct {
	call    *call
	share   *claim
	outputs map[string]gen.Items // of the responses that references have led to
}

// turns returns the turns of the conversation that ends with a response, and the ids
// of their responses, the oldest first. The items that they refer to are filled in.
func (r *reader) turns(ctx context.Context, id string) (turns []storedTurn, ids []string, err error) {
	seen := map[string]bool{}
	for batch := []string{id}; len(batch) > 0; batch = turns[len(turns)-1].Earlier {
		if seen[batch[0]] {
			return nil, nil, fmt.Errorf("the stored response %s follows from itself", batch[0])
		}
		seen[batch[0]] = true
		keys := make([]string, len(batch))
		for i, id := range batch {
			keys[i] = r.call.key(turnKind, id)
		}
		values, err := r.call.loadAll(ctx, keys)
		if err != nil {
			return nil, nil, err
		}
		for i, value := range slices.Backward(values) {
			turn, err := r.decodeTurn(ctx, value)
			if err != nil {
				return nil, nil, err
			}
			turns, ids = append(turns, turn), append(ids, batch[i])
		}
	}
	slices.Reverse(turns)
	slices.Reverse(ids)
	return turns, ids, nil
}

func (r *reader) decodeTurn(ctx context.Context, value []byte) (turn storedTurn, err error) {
	if value == nil {
		return turn, errMissing
	}
	if err := r.share.addDecoding(ctx, value); err != nil {
		return turn, err
	}
	if err := decodeRecord(value, &turn); err != nil {
		return turn, err
	}
	for i, item := range turn.Input {
		if isOwnReference(item) {
			if turn.Input[i], err = r.item(ctx, item.GetID()); err != nil {
				return turn, err
			}
		}
	}
	return turn, nil
}

// itemsOf returns all the items of some turns, in order.
func itemsOf(turns []storedTurn) (items gen.Items) {
	for _, turn := range turns {
		items = append(append(items, turn.Input...), turn.Output...)
	}
	return items
}

// item returns the stored item that has an id, or errMissing.
func (r *reader) item(ctx context.Context, id string) (gen.Item, error) {
	if _, responseID, isOwn := parseItemID(id); isOwn {
		output, err := r.output(ctx, responseID)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(output, func(item gen.Item) bool { return item != nil && item.GetID() == id }); i >= 0 {
			return output[i], nil
		}
	}
	data, err := r.call.load(ctx, r.call.key(itemKind, id))
	switch {
	case err != nil:
		return nil, err
	case data == nil:
		return nil, errMissing
	}
	return gen.UnmarshalItem(data)
}

func (r *reader) output(ctx context.Context, responseID string) (gen.Items, error) {
	if output, known := r.outputs[responseID]; known {
		return output, nil
	}
	// The output comes with the rest of its turn, so there must be room for that first.
	head, err := r.call.loadSummary(ctx, responseID)
	if err != nil {
		return nil, err
	}
	turnSize := valueOr(head, summary{}).TurnSize
	if err := r.share.add(ctx, turnSize); err != nil {
		return nil, err
	}
	output, err := r.call.loadOutput(ctx, responseID)
	if err != nil {
		return nil, err
	}
	if r.outputs == nil {
		r.outputs = map[string]gen.Items{}
	}
	r.outputs[responseID] = output
	r.share.subtract(max(turnSize-sizeOf(output), 0))
	return output, nil
}

// checkForeign returns nil if a reference that the caller has no item for may go to the
// backend, and errMissing if not. The backend may reach a server that stores items too,
// under one key for all callers. That server would hand anybody's item to anybody.
func (c *call) checkForeign(ctx context.Context, reference gen.Item) error {
	if c.namesCallers || isOwnReference(reference) {
		return errMissing
	}
	owned, err := c.load(ctx, ownedKey(reference.GetID()))
	if owned != nil {
		return errMissing
	}
	return err
}

func isReference(item gen.Item) bool {
	reference, _ := item.(*gen.ItemReference)
	return reference != nil
}

// isOwnReference reports whether item refers to one that only this server can know.
func isOwnReference(item gen.Item) bool {
	if !isReference(item) {
		return false
	}
	_, _, isOwn := parseItemID(item.GetID())
	return isOwn
}

func previousNotFound(id string) error {
	return problem(http.StatusBadRequest, "previous_response_not_found", "previous_response_id",
		"There is no response %.100q to continue from.", id)
}
