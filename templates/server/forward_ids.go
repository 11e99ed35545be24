//go:build respgen

package server

import (
	"cmp"
	"maps"
	"slices"

	"github.com/respgen/respgen/gen"
)

// renames reports whether the forwarded response gets this server's id. The first
// thing that upstream sends settles it: its response, or nil for an event that names an item.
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
	return upstream != nil && valueOr(upstream.Store, false) && e.canStoreUnder(upstream.ID)
}

// canStoreUnder reports whether the response may have an id that the backend has given.
// A background response has been announced under its own.
func (e *Emitter) canStoreUnder(id string) bool {
	if e.job != nil || len(id) < minUniqueID {
		return false
	}
	taken, err := e.call.Store.Load(e.ctx, e.call.key(summaryKind, id))
	return err == nil && len(taken) == 0
}

// adopt makes a forwarded response say what this server remembers of it.
func (e *Emitter) adopt(r *gen.Response) (err error) {
	r.PreviousResponseID = cmp.Or(e.response.PreviousResponseID, r.PreviousResponseID)
	if e.renames(r) {
		r.ID, r.Store = e.response.ID, new(true)
	}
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
	return withID(item, e.alias(item.GetID()))
}

// adoptEvent returns an event that holds no response, or a copy with this server's ids.
func (e *Emitter) adoptEvent(event gen.Event) (gen.Event, error) {
	if e.talk.private {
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
	return e.adoptOtherEvent(event)
}

// adoptOtherEvent is adoptEvent for any Go type.
func (e *Emitter) adoptOtherEvent(event gen.Event) (gen.Event, error) {
	members, _ := gen.MembersOf(event) // sending it reports a failure
	changes := gen.Extra{}
	if id := stringIn(members["item_id"]); e.alias(id) != id {
		changes["item_id"] = jsonOf(e.alias(id))
	}
	if e.relay.renames && stringIn(members["response_id"]) != "" {
		changes["response_id"] = jsonOf(e.response.ID)
	}
	if len(changes) == 0 {
		return event, nil
	}
	return edit(event, gen.UnmarshalEvent, func(members gen.Extra) { maps.Copy(members, changes) })
}

// alias returns the id that the client gets for an upstream item. A short one is replaced
// even in a response that keeps its own.
func (e *Emitter) alias(id string) string {
	if id == "" || e.talk.private || !e.renames(nil) && len(id) >= minUniqueID {
		return id
	}
	r := &e.relay
	if id != r.lastID { // an event nearly always names the same item as the last
		r.lastID, r.lastAlias = id, aliasOf(id, e.response.ID)
	}
	return r.lastAlias
}
