//go:build respgen

package server

import (
	"cmp"
	"context"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/respgen/respgen/gen"
)

// The sizes of a page of items, which are OpenAI's.
const (
	defaultPageSize = 20
	maxPageSize     = 100
)

type itemPage struct {
	Object  string    `json:"object"`
	Data    gen.Items `json:"data"`
	FirstID string    `json:"first_id,omitzero"`
	LastID  string    `json:"last_id,omitzero"`
	HasMore bool      `json:"has_more"`
}

// A listedItem is an item with an id that no other in its list has.
type listedItem struct {
	id   string
	item gen.Item
}

// listInputItems serves a page of the conversation that a stored response was made from.
func (c *call) listInputItems() error {
	query := c.r.URL.Query()
	limit, err := c.intParameter("limit", defaultPageSize, 1, maxPageSize)
	if err != nil {
		return err
	}
	order := cmp.Or(query.Get("order"), "desc")
	if order != "asc" && order != "desc" {
		return problem(http.StatusBadRequest, "invalid_value", "order", `order must be "asc" or "desc".`)
	}
	share := c.budget.newClaim()
	defer share.release()
	list, err := c.loadInput(c.r.Context(), c.responseID(), share)
	if err != nil {
		return err
	}
	if order == "desc" {
		slices.Reverse(list)
	}
	if after := query.Get("after"); after != "" {
		i := slices.IndexFunc(list, func(listed listedItem) bool { return listed.id == after })
		if i < 0 {
			return problem(http.StatusBadRequest, "invalid_value", "after", "The input has no item %.100q.", after)
		}
		list = list[i+1:]
	}
	page, err := encodePage(list, limit)
	if err != nil {
		return err
	}
	return c.reply(page)
}

func (c *call) loadInput(ctx context.Context, id string, share *claim) ([]listedItem, error) {
	head, err := c.loadHead(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := share.add(ctx, head.Size); err != nil {
		return nil, err
	}
	turns, _, err := (&reader{call: c, share: share}).turns(ctx, id)
	if errors.Is(err, errMissing) {
		return nil, responseNotFound(id)
	} else if err != nil {
		return nil, err
	}
	turns[len(turns)-1].Output = nil

	// Pages are told apart by ids, so an item that has none, or another's, gets one.
	var list []listedItem
	taken := map[string]bool{"": true}
	for i, item := range itemsOf(turns) {
		if item == nil {
			continue
		}
		listed := listedItem{item.GetID(), item}
		if taken[listed.id] {
			listed.id = itemID(prefixOf(item), inputMark+strconv.Itoa(i), id)
		}
		taken[listed.id] = true
		list = append(list, listed)
	}
	return list, nil
}

func encodePage(list []listedItem, limit int) (json.RawMessage, error) {
	page := itemPage{Object: "list", Data: gen.Items{}, HasMore: len(list) > limit}
	for _, listed := range list[:min(limit, len(list))] {
		item, err := asListed(listed)
		if err != nil {
			return nil, err
		}
		page.Data = append(page.Data, item)
		page.FirstID, page.LastID = cmp.Or(page.FirstID, listed.id), listed.id
	}
	return jsonv2.Marshal(page, lenientJSON)
}

// asListed returns an item in the shape that clients expect of a server: with an id,
// a tag and a status, and with a message's text as a list of parts.
func asListed(listed listedItem) (gen.Item, error) {
	item := listed.item
	if message, ok := item.(*gen.Message); ok {
		item = changed(message, func(own *gen.Message) { own.Content = append(gen.Contents{}, partsOf(message)...) })
	}
	return edit(item, gen.UnmarshalItem, func(members gen.Extra) {
		members["id"], members["type"] = jsonOf(listed.id), jsonOf(item.GetType())
		if item.GetStatus() == "" {
			members["status"] = jsonOf(gen.ItemStatusCompleted)
		}
	})
}
