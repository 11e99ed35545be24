package session

import (
	"cmp"
	"context"
	"fmt"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/exchange"
)

// respond sends a query, and counts the tokens of all its responses.
func (t *turn) respond(ctx context.Context, q *exchange.Query) (*exchange.Result, error) {
	result, err := t.sender.Respond(ctx, q)
	t.spend(result.Usage)
	return result, err
}

// checkCompleted returns the reason that a response must not be committed, if any.
// Some servers call a response completed though it is not.
func checkCompleted(req *gen.Request, resp *gen.Response) error {
	limit := cmp.Or(req.MaxOutputTokens, resp.MaxOutputTokens)
	switch details := resp.IncompleteDetails; {
	case details != nil && details.Reason != "":
		return fmt.Errorf("%w: %s", ErrIncomplete, details.Reason)
	case resp.Status != gen.ResponseStatusCompleted && resp.Status != "":
		return fmt.Errorf("%w: its status is %s", ErrIncomplete, resp.Status)
	case calls.HasCutItem(resp.Output):
		return fmt.Errorf("%w: an item was cut short", ErrIncomplete)
	case limit != nil && *limit > 0 && resp.Usage != nil && resp.Usage.OutputTokens == *limit:
		// More than the limit is no cut, as some providers count reasoning beyond it.
		return fmt.Errorf("%w: it stopped at max_output_tokens, %d", ErrIncomplete, *limit)
	case resp.Refusal() != "":
		return fmt.Errorf("%w: %s", ErrRefused, resp.Refusal())
	}
	return nil
}
