//go:build respgen

package gen

import (
	"context"
	"errors"
	"iter"
)

// InputItems yields all the items that a stored response took as input, calling
// [Client.ListInputItems] for each page as it is needed. The params, which may be
// nil, say where to start, in what order, and how large a page is. An error is
// yielded last.
func (c *Client) InputItems(
	ctx context.Context, responseID string, params *ListInputItemsParams, opts ...Option,
) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		next := orZero(params)
		// A page that leads to no id, or to one that was used before, would go round for ever.
		for seen := map[string]bool{}; !seen[next.After]; {
			seen[next.After], seen[""] = true, true
			page, err := c.ListInputItems(ctx, responseID, &next, opts...)
			if err == nil && page.Extra["data"] != nil {
				err = unreadableAnswer("data")
			}
			if err != nil {
				yield(nil, err)
				return
			}
			next.After = page.LastID
			for _, item := range page.Data {
				if !yield(item, nil) {
					return
				}
				if page.LastID == "" && item != nil {
					next.After = item.GetID()
				}
			}
			if !page.HasMore {
				return
			}
		}
		yield(nil, errors.New("the server has more input items, but gives no new id to go on from"))
	}
}
