//go:build respgen

package server

import (
	"context"
	"errors"

	"github.com/respgen/respgen/gen"
)

// TokenCounter is a [Backend] that can also say how large a request is.
type TokenCounter interface {
	// CountInputTokens counts the tokens that the model would read for req, whose input
	// is the whole conversation. Errors are treated like those of Respond.
	CountInputTokens(ctx context.Context, req *gen.InputTokensRequest) (*gen.InputTokenCount, error)
}

// countInputTokens serves a request for that count.
func (c *call) countInputTokens() error {
	counter, ok := c.backend.(TokenCounter)
	if !ok {
		return errUnsupported
	}
	share := c.budget.newClaim()
	defer share.release()
	req, input, err := readOperation[gen.InputTokensRequest](c, share)
	if err != nil {
		return err
	}
	req.Input, req.PreviousResponseID = input, ""

	var count *gen.InputTokenCount
	err = guard(func() (err error) {
		count, err = counter.CountInputTokens(c.r.Context(), req)
		return err
	})
	switch {
	case err != nil:
		return err
	case count == nil:
		return errors.New("the backend's CountInputTokens returned neither a result nor an error")
	}
	return c.reply(count)
}
