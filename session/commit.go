package session

import (
	"context"
	"slices"
	"time"

	"github.com/respgen/respgen/session/internal/exchange"
	"github.com/respgen/respgen/session/internal/record"
)

// commitResponse records a response, with the input that led to it and what it taught.
func (t *turn) commitResponse(ctx context.Context, result *exchange.Result, response *record.Block, plan callPlan) error {
	change := record.Record{Head: result.Head, Blocks: append(slices.Clip(t.unsent), response)}
	change.Blocks = append(change.Blocks, plan.failures(response)...)
	change.Unstarted = plan.runnable()
	if t.answer != nil && response.Kind == record.Calls {
		change.Format = t.answer.format
	}
	if result.Lessons != t.current().Learnt[response.Origin] {
		change.Learnt = map[string]record.Lessons{response.Origin: result.Lessons}
	}
	if err := t.bill(ctx, change); err != nil {
		return err
	}
	t.unsent = nil
	t.keep()
	t.reply.Items = append(t.reply.Items, result.Response.Output...)
	t.reply.Adapted = append(t.reply.Adapted, result.Adapted...)
	t.reply.ReasoningDropped = t.reply.ReasoningDropped || result.IsPortable
	return nil
}

// keep notes that the turn's input is on record, so that Continue can finish it.
func (t *turn) keep() {
	if current := t.current(); current.IsUnfinished() && current.edited != t.base {
		t.note(func(now *snapshot) { now.edited = t.base })
	}
	t.kept = true
}

// spend counts the tokens of a response, whatever becomes of it.
func (t *turn) spend(usage record.Usage) {
	t.unbilled.Add(usage)
	(*record.Usage)(&t.reply.Usage).Add(usage)
}

// bill commits a change together with the tokens that were spent since the last.
func (t *turn) bill(ctx context.Context, change record.Record) error {
	change.Usage = t.unbilled
	err := t.commitDone(ctx, change)
	if err == nil {
		t.unbilled = record.Usage{}
	}
	return err
}

// billRest commits the tokens of responses that led to no change.
func (t *turn) billRest(ctx context.Context) error {
	if t.unbilled == (record.Usage{}) {
		return nil
	}
	return t.bill(ctx, record.Record{})
}

// commitDone commits work that is done or decided, which a cancellation must not lose.
func (t *turn) commitDone(ctx context.Context, change record.Record) error {
	if t.journal == nil {
		return t.commit(ctx, change)
	}
	ctx, release := withGrace(ctx)
	defer release()
	return t.commit(ctx, change)
}

// grace is how long a cancelled turn waits for the journal to take a change.
const grace = 10 * time.Second

// withGrace returns a context that ends some time after ctx, so that a journal that hangs
// cannot hold a cancelled turn for good.
func withGrace(ctx context.Context) (_ context.Context, release func()) {
	extended, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(grace):
			cancel()
		case <-extended.Done():
		}
	})
	return extended, func() {
		stop()
		cancel()
	}
}
