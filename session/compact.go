package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/respgen/respgen/gen"
)

// Compact has the server condense the finished turns, puts the result in their
// place, and starts a new chain. An unfinished turn stays as it is, so no call is
// parted from its output; if there is no other, the error is [ErrUnsettled].
// After any error the conversation is unchanged.
func (s *Session) Compact(ctx context.Context) error {
	if err := s.compact(ctx); err != nil {
		return fmt.Errorf("session: compacting: %w", err)
	}
	return nil
}

func (s *Session) compact(ctx context.Context) error {
	ctx, release, err := s.acquire(ctx)
	if err != nil {
		return err
	}
	defer release()
	current := s.current()
	settled := current.after(block.isSettled)
	switch {
	case len(current.blocks) == 0:
		return nil
	case settled == 0:
		return ErrUnsettled
	}

	// The reply has no echo to prove that a chain was followed, so none is used.
	result, err := s.client.CompactResponse(ctx, &gen.CompactRequest{
		Model:          s.template.Model,
		Instructions:   s.template.Instructions,
		PromptCacheKey: s.template.PromptCacheKey,
		Input:          replayOf(current.blocks[:settled]),
	})
	if result != nil {
		s.spend(&result.Usage)
	}
	if err != nil {
		return markOverflow(err)
	}
	next, err := s.add(state{server: current.server}, kindCompacted, s.origin, result.Output)
	if err != nil {
		return err
	}
	if len(next.blocks[0].replay) == 0 {
		return errors.New("the server returned nothing to stand for the conversation")
	}
	next.blocks = append(next.blocks, current.blocks[settled:]...)
	s.commit(next)
	return nil
}
