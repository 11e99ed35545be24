package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
)

// Compact has the server condense the conversation, puts the result in its place,
// and starts a new chain. Of an unfinished turn the last round of calls stays as it
// is, so no call is parted from its output and the turn can go on; if there is
// nothing else, the error is [ErrUnsettled]. After any error the conversation is
// unchanged.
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
	cut := current.after(block.isSettled)
	if last := current.after(block.isResponse) - 1; last > cut && slices.ContainsFunc(current.blocks[cut:last], block.isResponse) {
		cut = last // the server read all before it, so that fits and has no open call
	}
	switch {
	case len(current.blocks) == 0:
		return nil
	case cut == 0:
		return ErrUnsettled
	}

	// The reply has no echo to prove that a chain was followed, so none is used.
	result, err := s.client.CompactResponse(ctx, &gen.CompactRequest{
		Model:          s.template.Model,
		Instructions:   s.template.Instructions,
		PromptCacheKey: s.template.PromptCacheKey,
		Input:          replayOf(current.blocks[:cut]),
	})
	if result != nil {
		s.spend(&result.Usage)
	}
	if err != nil {
		return markOverflow(err)
	}
	next, err := s.add(state{base: current.base, server: current.server}, kindCompacted, s.origin, result.Output)
	if err != nil {
		return err
	}
	if len(next.blocks[0].replay) == 0 {
		return errors.New("the server returned nothing to stand for the conversation")
	}
	next.blocks = append(next.blocks, current.blocks[cut:]...)
	s.commit(next)
	return nil
}
