package session

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/record"
)

// Append adds items to the conversation without a request; the model reads them with
// the next. Outputs answer pending calls. Any other item cancels the calls that are
// still pending, as it does in [Session.Send].
func (s *Session) Append(ctx context.Context, items ...gen.Item) error {
	return whileDoing("appending", s.exclusively(ctx, func(ctx context.Context) error {
		items, err := copyInput(gen.Items(items), s.template)
		if err != nil || len(items) == 0 {
			return err
		}
		draft := s.current()
		input, err := calls.SortInput(draft.Round, items, s.originOf(s.template))
		if err != nil {
			return err
		}
		change := record.Record{Blocks: input.Outputs}
		if len(input.Rest) > 0 {
			if err := draft.Apply(change); err != nil {
				return err
			}
			change.Blocks = append(change.Blocks, calls.Cancel(draft.State).Blocks...)
			change.Blocks = append(change.Blocks, input.Rest...)
		}
		return s.commit(ctx, change)
	}))
}

// Rewind takes back the last turns, finished or not, and what was appended after their
// start. What their tools did is not undone, and their tokens stay in [Session.Usage].
// It cannot go back past a compaction; after an error the conversation is unchanged.
func (s *Session) Rewind(ctx context.Context, turns int) error {
	return whileDoing("rewinding", s.exclusively(ctx, func(ctx context.Context) error {
		if turns < 0 {
			return fmt.Errorf("%d is not a number of turns", turns)
		}
		if turns == 0 {
			return nil
		}
		transcript := s.current().Transcript
		input, found := transcript.StartOfTurn(turns)
		if found < turns {
			where := "in the conversation"
			if transcript.IsCompacted() {
				where = "after the last compaction"
			}
			return fmt.Errorf("only %d of %d turns are %s", found, turns, where)
		}
		keep := input.Len() - 1
		if keep == 0 && len(s.opening) > 0 && reflect.DeepEqual(s.opening[0].Items, input.Items) {
			keep = 1 // the template's input stays
		}
		return s.goBack(ctx, record.Record{Keep: &keep})
	}))
}

// Reset takes the conversation and its usage back to their start, once any turn
// has ended. It keeps the id, and deletes nothing from the server or from a journal.
func (s *Session) Reset(ctx context.Context) error {
	return whileDoing("resetting", s.exclusively(ctx, func(ctx context.Context) error {
		// The lessons stay, but for those about the old transcript, which Keep drops.
		current := s.current()
		start := record.Record{ID: current.ID, Model: current.Model, Learnt: current.Learnt, Keep: new(0), Blocks: s.opening}
		return s.goBack(ctx, start)
	}))
}

// goBack commits a change that takes back the last turn, and with it that turn's edits.
func (s *Session) goBack(ctx context.Context, change record.Record) error {
	err := s.commit(ctx, change)
	if err == nil {
		s.note(func(now *snapshot) { now.edited = nil })
	}
	return err
}

// Compact has the server condense the conversation, puts the result in its place,
// and starts a new chain. With [WithCompaction], the model writes a summary where
// the server cannot.
//
// Of an unfinished turn the last round of calls stays as it is, so no call is parted
// from its output and the turn can go on; if there is nothing else, the error is
// [ErrUnsettled]. After any error the conversation is unchanged.
func (s *Session) Compact(ctx context.Context) error {
	return whileDoing("compacting", s.exclusively(ctx, func(ctx context.Context) error {
		if s.current().Transcript == nil {
			return nil
		}
		t := s.newTurn(nil, nil)
		return cmp.Or(t.compact(ctx), t.billRest(ctx))
	}))
}
