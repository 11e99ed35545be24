// Package replay turns a transcript into the items that a provider is sent. All that
// providers refuse is tidied here, and the transcript keeps the originals.
package replay

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// Target is the provider that items are sent to.
type Target struct {
	// Origin is its name, as blocks have it.
	Origin string
	// Changes is what it has been found to need, or nil.
	Changes *record.Changes
}

// History is a transcript as it is sent. It remembers the last one that it was given,
// so each item of a growing conversation is tidied once.
type History struct {
	// Template is that of the session's requests.
	Template *gen.Request
	// Edit, unless nil, has the last word on each item.
	Edit func(gen.Item) gen.Item

	target Target
	blocks []builtBlock
	items  gen.Items
	// results lists the items that stand for a tool's result.
	results []result
	// callIDs has the block in which each call id was first sent.
	callIDs map[string]int
}

type builtBlock struct {
	*record.Block
	// start is the number of items that are sent before those of the block.
	start int
	// chained is the items for a request that continues from the last response. They
	// answer its calls by the ids that the server gave them.
	chained gen.Items
	// isBroken says that a call of this response has no output, so no chain can go on from it.
	isBroken bool
}

type result struct {
	place record.Place
	index int // in History.items
}

// Forget drops what h remembers. It is needed when the start of a transcript changes.
func (h *History) Forget() { *h = History{Template: h.Template, Edit: h.Edit} }

// Update makes h the history of a transcript whose last round is complete.
func (h *History) Update(transcript *record.Link, target Target) error {
	if target != h.target || h.callIDs == nil {
		h.Forget()
		h.target, h.callIDs = target, map[string]int{}
	}
	known := transcript
	for known != nil && (known.Len() > len(h.blocks) || h.blocks[known.Len()-1].Block != known.Block) {
		known = known.Before
	}
	if known == transcript && known.Len() == len(h.blocks) {
		return nil
	}
	// How a call is sent depends on its output, so they are always built together.
	if response := known.Back((*record.Block).IsResponse); response != nil && response.Kind == record.Calls {
		if known != transcript && transcript.After(known.Len())[0].IsResponse() {
			response = nil // all that belongs to it is known
		}
		if response != nil {
			known = response.Before
		}
	}
	h.truncate(known.Len())

	for blocks := transcript.After(known.Len()); len(blocks) > 0; {
		n := 1
		for blocks[0].Kind == record.Calls && n < len(blocks) && !blocks[n].IsResponse() {
			n++
		}
		if err := h.build(blocks[:n]); err != nil {
			h.Forget()
			return err
		}
		blocks = blocks[n:]
	}
	return nil
}

func (h *History) truncate(blocks int) {
	if blocks == len(h.blocks) {
		return
	}
	h.items = slices.Clip(h.items[:h.blocks[blocks].start]) // a client may still hold the longer list
	h.blocks = h.blocks[:blocks]
	h.results = slices.DeleteFunc(h.results, func(r result) bool { return r.place.Block >= blocks })
	maps.DeleteFunc(h.callIDs, func(_ string, block int) bool { return block >= blocks })
}

// Items returns the whole history. Nobody may change it.
func (h *History) Items() gen.Items { return slices.Clip(h.items) }

// Added returns the items after the last response, as a request that continues from
// it has them, and whether such a request can succeed.
func (h *History) Added() (items gen.Items, canChain bool) {
	i := h.afterLastResponse()
	for _, b := range h.blocks[i:] {
		items = append(items, b.chained...)
	}
	return items, i > 0 && !h.blocks[i-1].isBroken && h.blocks[i-1].Origin == h.target.Origin
}

// Read returns the items up to the end of the last response.
func (h *History) Read() gen.Items {
	if i := h.afterLastResponse(); i < len(h.blocks) {
		return h.items[:h.blocks[i].start]
	}
	return h.items
}

func (h *History) afterLastResponse() int {
	i := len(h.blocks)
	for i > 0 && !h.blocks[i-1].IsResponse() {
		i--
	}
	return i
}

// Results returns the place and the size of each tool's result that is in scope.
func (h *History) Results(scope record.Scope) (results []record.Cut) {
	for _, r := range h.results {
		if scope.Covers(r.place) {
			results = append(results, record.Cut{Place: r.place, Bytes: Size(h.items[r.index])})
		}
	}
	return results
}

// Size returns the length of items' JSON.
func Size(items ...gen.Item) int {
	data, _ := gen.Items(items).MarshalJSON() // they are on record, so they encode
	return len(data)
}

// IsSame reports whether two lists have the same JSON.
func IsSame(a, b gen.Items) bool {
	if len(a) != len(b) || len(a) == 0 {
		return len(a) == len(b)
	}
	jsonOfA, errOfA := a.MarshalJSON()
	jsonOfB, errOfB := b.MarshalJSON()
	return errOfA == nil && errOfB == nil && bytes.Equal(jsonOfA, jsonOfB)
}

// An entry is one item of the transcript on its way to a provider.
type entry struct {
	original gen.Item
	place    record.Place
	partner  *entry // its call, or its output
	// isOrphan says that it is a call that wanted an output and never got one.
	isOrphan bool
	// callID is the id under which a call is sent.
	callID string
	// item is what is sent, or nil.
	item gen.Item
}

// build adds blocks that have no call or output whose partner is in another block.
func (h *History) build(blocks []*record.Block) error {
	entries := h.entriesOf(blocks)
	isBroken := slices.ContainsFunc(entries, func(e *entry) bool { return e.isOrphan })
	for _, b := range blocks {
		own := slices.Clone(entries[:len(b.Items)])
		entries = entries[len(b.Items):]
		built := builtBlock{Block: b, start: len(h.items), isBroken: isBroken}
		for _, e := range h.convert(b, own) {
			if err := h.add(e, &built); err != nil {
				return err
			}
		}
		h.blocks = append(h.blocks, built)
	}
	return nil
}

func (h *History) entriesOf(blocks []*record.Block) []*entry {
	var entries []*entry
	for i, b := range blocks {
		for j, item := range b.Items {
			entries = append(entries, &entry{original: item, place: record.Place{Block: len(h.blocks) + i, Item: j}})
		}
	}
	for i, partner := range record.Pair(record.ItemsOf(blocks)) {
		if partner >= 0 {
			entries[i].partner = entries[partner]
		}
	}
	if blocks[0].Kind == record.Calls {
		for _, i := range blocks[0].OpenCalls() {
			entries[i].isOrphan = entries[i].partner == nil
		}
	}
	return entries
}

// add gives an item its call id, has it edited, and appends it.
func (h *History) add(e *entry, b *builtBlock) error {
	renamed := h.setCallID(e, b.Origin)
	if h.Edit != nil {
		if e.item = h.Edit(e.item); e.item == nil {
			return nil
		}
		copied, err := record.Copy(gen.Items{e.item}) // as Edit may keep its result
		if err != nil {
			return fmt.Errorf("WithReplay: %w", err)
		}
		e.item = copied[0]
	}
	if _, ok := e.original.(gen.ToolCallOutput); ok {
		h.results = append(h.results, result{e.place, len(h.items)})
	}
	h.items = append(h.items, e.item)
	if b.IsResponse() {
		return nil
	}

	chained := e.item
	if call, ok := renamed.(gen.ToolCall); ok && e.partner.place.Block < e.place.Block {
		chained = gen.AsInput(e.item)
		if output, ok := chained.(gen.ToolCallOutput); ok {
			output.SetCallID(call.GetCallID())
		}
	}
	b.chained = append(b.chained, chained)
	return nil
}

// setCallID makes a call's id unique in the request, and acceptable where it comes from
// another provider. For an output whose id changes, it returns the original call.
func (h *History) setCallID(e *entry, origin string) (renamed gen.Item) {
	switch item := e.item.(type) {
	case gen.ToolCall:
		e.callID = item.GetCallID()
		_, recurs := h.callIDs[e.callID]
		isAbroad := origin != h.target.Origin || h.isPortable(e)
		if _, isFunction := item.(*gen.FunctionCall); e.callID == "" && !isFunction {
			return nil // the provider ran it, and pairs it by position
		}
		if e.partner != nil && (recurs || e.callID == "" || isAbroad && !IsPortableName(e.callID)) {
			sum := sha256.Sum256(fmt.Append(nil, e.callID, e.place))
			e.callID = fmt.Sprintf("call_%x", sum[:16])
			item.SetCallID(e.callID)
		}
		if _, taken := h.callIDs[e.callID]; !taken {
			h.callIDs[e.callID] = e.place.Block
		}
	case gen.ToolCallOutput:
		if e.partner != nil && e.partner.callID != "" && e.partner.callID != item.GetCallID() {
			item.SetCallID(e.partner.callID)
			return e.partner.original
		}
	}
	return nil
}
