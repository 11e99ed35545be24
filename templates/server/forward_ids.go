//go:build respgen

package server

import (
	"cmp"
	"slices"

	"github.com/respgen/respgen/gen"
)

// renames reports whether the forwarded response gets this server's ids. The first
// thing that upstream sends settles it: its response, or nil for any other event.
func (e *Emitter) renames(upstream *gen.Response) bool {
	r := &e.relay
	if !r.decided {
		r.decided, r.renames = true, !e.talk.private && !e.canKeepIDs(upstream)
	}
	return r.renames
}

// canKeepIDs reports whether upstream's ids are safe to store things under. A server
// that stores nothing has no need of unique ids: Ollama's have six digits, and recur.
// One that stores must have them, and its users may want to look them up there.
func (e *Emitter) canKeepIDs(upstream *gen.Response) bool {
	if e.job != nil || upstream == nil || !valueOr(upstream.Store, false) || len(upstream.ID) < minUniqueID {
		return false
	}
	taken, err := e.call.Store.Load(e.ctx, e.call.key(summaryKind, upstream.ID))
	return err == nil && len(taken) == 0
}

// adopt makes a forwarded response say what this server remembers of it.
func (e *Emitter) adopt(r *gen.Response) (err error) {
	r.PreviousResponseID = cmp.Or(e.response.PreviousResponseID, r.PreviousResponseID)
	if !e.renames(r) {
		return nil
	}
	r.ID, r.Store = e.response.ID, new(true)
	if e.job != nil {
		r.Background = true
	}
	r.Output = slices.Clone(r.Output)
	for i, item := range r.Output {
		if r.Output[i], err = e.adoptItem(item); err != nil {
			return err
		}
	}
	return nil
}

func (e *Emitter) adoptItem(item gen.Item) (gen.Item, error) {
	if item == nil {
		return nil, nil
	}
	return withID(item, aliasOf(item.GetID(), e.response.ID))
}

// adoptEvent returns an event that holds no response, or a copy with this server's ids.
func (e *Emitter) adoptEvent(event gen.Event) (gen.Event, error) {
	if !e.relay.decided && !namesItem(event) {
		return event, nil // such as a notice of rate limits, ahead of the response
	}
	if !e.renames(nil) {
		return event, nil
	}
	// The commonest events are copied as structs, which is much quicker than edit.
	switch event := event.(type) {
	case *gen.OutputTextDeltaEvent:
		return changed(event, func(own *gen.OutputTextDeltaEvent) { own.ItemID = e.alias(own.ItemID) }), nil
	case *gen.ReasoningDeltaEvent:
		return changed(event, func(own *gen.ReasoningDeltaEvent) { own.ItemID = e.alias(own.ItemID) }), nil
	case *gen.ReasoningSummaryDeltaEvent:
		return changed(event, func(own *gen.ReasoningSummaryDeltaEvent) { own.ItemID = e.alias(own.ItemID) }), nil
	case *gen.FunctionCallArgumentsDeltaEvent:
		return changed(event, func(own *gen.FunctionCallArgumentsDeltaEvent) { own.ItemID = e.alias(own.ItemID) }), nil
	case *gen.OutputItemAddedEvent:
		item, err := e.adoptItem(event.Item)
		return changed(event, func(own *gen.OutputItemAddedEvent) { own.Item = item }), err
	case *gen.OutputItemDoneEvent:
		item, err := e.adoptItem(event.Item)
		return changed(event, func(own *gen.OutputItemDoneEvent) { own.Item = item }), err
	}
	return edit(event, gen.UnmarshalEvent, func(members gen.Extra) {
		if id := stringIn(members["item_id"]); id != "" {
			members["item_id"] = jsonOf(e.alias(id))
		}
		if stringIn(members["response_id"]) != "" {
			members["response_id"] = jsonOf(e.response.ID)
		}
	})
}

func namesItem(event gen.Event) bool {
	members, _ := gen.MembersOf(event) // sending it reports a failure
	return members["item_id"] != nil || members["item"] != nil
}

// alias is [aliasOf] for the id in an event, which is nearly always that in the last one.
func (e *Emitter) alias(id string) string {
	r := &e.relay
	if id != r.lastID {
		r.lastID, r.lastAlias = id, aliasOf(id, e.response.ID)
	}
	return r.lastAlias
}
