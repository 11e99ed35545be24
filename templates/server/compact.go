//go:build respgen

package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/respgen/respgen/gen"
)

// Compactor is a [Backend] that can also condense a conversation.
type Compactor interface {
	// Compact returns the items that take the place of the input of req, which is
	// the whole conversation. If the result has no id, the handler fills in that
	// and whatever else only output requires; if it has one, it is sent as it is.
	// Errors are treated like those of Respond.
	Compact(ctx context.Context, req *gen.CompactRequest) (*gen.CompactedResponse, error)
}

// compactResponse serves a request for compaction.
func (c *call) compactResponse() error {
	compactor, ok := c.backend.(Compactor)
	if !ok {
		return problem(http.StatusNotFound, "unknown_url", "", "This server does not compact conversations.")
	}
	share := c.budget.newClaim()
	defer share.release()
	req, input, err := readOperation[gen.CompactRequest](c, share)
	if err != nil {
		return err
	}
	if !req.Has("model") {
		return problem(http.StatusBadRequest, "invalid_value", "model", "model is required.")
	}
	req.Input, req.PreviousResponseID = input, ""

	var result *gen.CompactedResponse
	err = guard(func() (err error) {
		if result, err = compactor.Compact(c.r.Context(), req); err == nil {
			result, err = completeCompaction(result)
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.reply(result)
}

func completeCompaction(given *gen.CompactedResponse) (*gen.CompactedResponse, error) {
	if given == nil {
		return nil, errors.New("the backend's Compact returned neither a result nor an error")
	}
	if given.ID != "" {
		return given, nil
	}
	result := *given
	result.ID, result.Object, result.CreatedAt = newID(responsePrefix), "response.compaction", cmp.Or(given.CreatedAt, now())
	result.Usage, result.Output = withTotal(given.Usage), nil

	// An emitter with no client gives each item the id, status and parts that output needs.
	e := Emitter{response: gen.Response{ID: result.ID}}
	for _, item := range given.Output {
		if err := cmp.Or(e.beginItem(item), e.endItem()); err != nil {
			return nil, err
		}
		e.response.IncompleteDetails = nil // in a history, more may follow such an item
	}
	result.Output = e.response.Output
	return &result, nil
}

func withTotal(usage gen.Usage) gen.Usage {
	usage.TotalTokens = cmp.Or(usage.TotalTokens, usage.InputTokens+usage.OutputTokens)
	return usage
}
