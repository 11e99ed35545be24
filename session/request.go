package session

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// habits is what a session has learnt about its server. Like the rest of a draft,
// a lesson is kept only if the request that applies it succeeds.
type habits struct {
	noChain   bool // it cannot continue from a response
	noStore   bool // it refuses store: true
	noInclude bool // it refuses to encrypt reasoning
	hasChain  bool // it has continued from a response before
	misses    int  // chains that it has rejected in a row
}

// miss notes a rejected chain. A response can expire anywhere, so a loss takes
// more proof than a refusal, and most from a server that has chained before.
func (h *habits) miss(e *gen.APIError) {
	patience := 1
	switch {
	case h.hasChain:
		patience = 3
	case isLoss(e):
		patience = 2
	}
	h.misses++
	h.noChain = h.misses >= patience
}

// isLoss reports whether a chain was rejected because its response is gone.
func isLoss(e *gen.APIError) bool {
	return e.StatusCode == http.StatusNotFound || e.StatusCode == http.StatusGone || mentions(e, "not_found", "not found", "expired")
}

// respond gets the next response to the draft. While the caller has seen no
// output, it puts a rejected request in another form. Each form is tried once.
func (t *turn) respond(ctx context.Context) (*gen.Request, *gen.Response, error) {
	server := &t.draft.server
	for chain := t.canChain(); ; chain = false {
		req := t.request(chain)
		x := &exchange{previous: req.PreviousResponseID, trusted: !chain, show: t.show}
		resp, err := x.do(ctx, t.client, req)
		if resp != nil {
			t.reply.Usage.add(resp.Usage)
			t.spend(resp.Usage)
		}
		err = markOverflow(err)

		switch rejected := rejection(err); {
		case err == nil && !x.trusted:
			server.noChain = true
			continue
		case rejected == nil, x.shown:
		case chain:
			if t.draft.stored && *req.Store || !isLoss(rejected) { // a new socket is no fault of the server
				server.miss(rejected)
			}
			continue
		case t.adapt(req, rejected):
			continue
		}

		if chain && err == nil {
			server.hasChain, server.misses = true, 0
		}
		return req, x.finish(resp), err
	}
}

func (t *turn) stores() bool {
	if t.base.Store != nil {
		return *t.base.Store
	}
	return !t.draft.server.noStore
}

func (t *turn) canChain() bool {
	if t.draft.previous == "" || t.draft.server.noChain {
		return false
	}
	socket, ok := t.client.(interface{ Remembers(responseID string) bool })
	return t.draft.stored && t.stores() || ok && socket.Remembers(t.draft.previous)
}

// request has either the previous id and the new items, or all items and no id.
func (t *turn) request(chain bool) *gen.Request {
	req, blocks := *t.base, t.draft.blocks
	if req.ToolChoice != nil && t.draft.hasCalled(req.ToolChoice) {
		req.ToolChoice = unforced(req.ToolChoice)
	}
	if chain {
		req.PreviousResponseID, blocks = t.draft.previous, blocks[t.draft.after(block.isResponse):]
	}
	req.Input, req.Store = replayOf(blocks), new(t.stores())
	unstored := !*req.Store || t.draft.previous != "" && !t.draft.stored // as under zero retention
	if unstored && !t.draft.server.noInclude && !slices.Contains(req.Include, gen.IncludeReasoningEncryptedContent) {
		req.Include = append(slices.Clip(req.Include), gen.IncludeReasoningEncryptedContent)
	}
	if t.format != nil {
		text := *cmp.Or(req.Text, &gen.TextOptions{})
		text.Format, req.Text = t.format, &text
	}
	if t.show == nil {
		req.StreamOptions = nil
	}
	return &req
}

// adapt withdraws what the server rejected, if that was the session's choice and
// not the caller's. It reports whether the next request will differ.
func (t *turn) adapt(req *gen.Request, e *gen.APIError) bool {
	switch {
	case t.base.Store == nil && *req.Store && mentions(e, "store") && !mentions(e, "item", "vector"):
		t.draft.server.noStore = true
	case len(req.Include) > len(t.base.Include) && mentions(e, "include", "encrypted content is not supported"):
		t.draft.server.noInclude = true
	case mentions(e, "encrypted", "reasoning", "'rs_", "item with id", "].id", "call_id"):
		return t.disown()
	default:
		return false
	}
	return true
}

// disown treats all that is in the draft as refused by the server, and reports
// whether that changes what is sent.
func (t *turn) disown() bool {
	blocks := slices.Clone(t.draft.blocks)
	for i, b := range blocks {
		if b.Origin == "" {
			continue
		}
		var err error
		b.Origin = ""
		if blocks[i], err = t.prepare(b); err != nil {
			return false
		}
	}
	before, _ := replayOf(t.draft.blocks).MarshalJSON() // both were decoded, so they encode
	if after, _ := replayOf(blocks).MarshalJSON(); bytes.Equal(before, after) {
		return false
	}
	t.draft.blocks, t.disowned = blocks, true
	return true
}
