package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/record"
)

// Edit changes a copy of the template, for one turn. It cannot set the input.
type Edit func(*gen.Request)

// Send takes a turn: it sends input, and runs the tools that the model calls until
// the model answers or a call is left pending. A nil input continues, as
// [Session.Continue] does.
//
// The reply is never nil, and the error is a [*TurnError].
func (s *Session) Send(ctx context.Context, input gen.Input, edits ...Edit) (*Reply, error) {
	return s.newTurn(input, edits).run(ctx)
}

// Continue finishes a turn that failed after its input was kept, was deferred, or was
// cut off by a crash. It runs the calls that are known not to have started, once they
// are approved, and reports the rest of [Session.Pending] to the model as cancelled: no
// call runs twice. With no such turn, the cause of its error is [ErrSettled].
//
// The schema of an [Ask] still holds. So do the turn's edits, unless others are given;
// they are not stored, so give them again after [Load] or [Open].
func (s *Session) Continue(ctx context.Context, edits ...Edit) (*Reply, error) {
	return s.Send(ctx, nil, edits...)
}

// A turn is one input and all the requests that follow from it.
type turn struct {
	*Session
	base    *gen.Request // the template, after this turn's edits
	input   gen.Items    // nil to continue
	answer  *answerCheck // what the answer has to follow, or nil
	invalid error        // why the turn cannot begin

	// show, if set, makes the turn streamed. It returns false to stop it.
	show func(gen.Event) bool
	// showOutput, if set, is told of each output that the session makes.
	showOutput func(gen.ToolCall, gen.Item)

	// unsent is what follows the committed transcript, and is committed with the next response.
	unsent []*record.Block
	// given is the turn's input, which recovery leaves as it is.
	given calls.SortedInput
	// round is the response whose calls the given outputs answer.
	round *record.Block
	// unbilled is the part of the reply's usage that is not committed.
	unbilled record.Usage
	kept     bool
	reply    *Reply
}

// newTurn copies what the caller gave, so that the caller may change it at once.
func (s *Session) newTurn(input gen.Input, edits []Edit) *turn {
	t := &turn{Session: s, reply: &Reply{}}
	if t.base, t.invalid = editTemplate(s.template, edits); t.invalid != nil || input == nil {
		return t
	}
	if t.input, t.invalid = copyInput(input, t.base); t.invalid == nil && len(t.input) == 0 {
		t.invalid = errors.New("the input has no items")
	}
	return t
}

// run takes the turn, and gives any failure the form of a [TurnError].
func (t *turn) run(ctx context.Context) (*Reply, error) {
	isIdle, current := len(t.busy) == 0, t.current()
	t.kept = t.invalid == nil && t.input == nil && current.IsUnfinished() // even if the wait is given up
	var err error
	switch {
	case t.invalid != nil:
		err = t.invalid
	case t.input == nil && !t.kept && isIdle:
		err = ErrSettled // which is no turn, so the hooks are not told
	default:
		err = t.within(ctx, t.turnHooks)
	}
	if err != nil {
		return t.reply, &TurnError{Err: err, Reply: t.reply, Kept: t.kept}
	}
	return t.reply, nil
}

// within takes the turn inside hooks.
func (t *turn) within(ctx context.Context, hooks []turnHook) error {
	if len(hooks) == 0 {
		return t.exclusively(ctx, t.take)
	}
	told := Turn{SessionID: t.ID(), Model: t.base.Model, Input: record.Clone(t.input)}
	var isTaken bool
	var turnErr error
	hookErr := hooks[0](ctx, told, func(ctx context.Context) (*Reply, error) {
		if !isTaken {
			isTaken = true
			turnErr = t.within(ctx, hooks[1:])
		}
		return t.reply, turnErr
	})
	if !isTaken && hookErr == nil {
		return errors.New("a turn hook neither took the turn nor gave an error")
	}
	return cmp.Or(turnErr, hookErr)
}

// take is the turn itself, once it has the conversation.
func (t *turn) take(ctx context.Context) error {
	t.note(func(now *snapshot) { now.inTurn = true })
	defer t.note(func(now *snapshot) { now.inTurn = false })

	isWaiting, err := t.begin(ctx)
	if err == nil && !isWaiting {
		err = t.takeSteps(ctx)
	}
	t.reply.Pending = t.Pending()
	t.reply.Calls = functionCalls(t.reply.Pending)
	return cmp.Or(err, t.billRest(ctx))
}

func (t *turn) takeSteps(ctx context.Context) error {
	for i := range t.maxSteps {
		if isDone, err := t.step(ctx, i+1); isDone || err != nil {
			return err
		}
	}
	const format = "%w: the model was still calling tools after %d responses; WithMaxSteps sets the limit"
	return fmt.Errorf(format, ErrStepLimit, t.maxSteps)
}

// begin puts the caller's outputs on record, sees to the calls that are still open, and
// readies the rest of the input. It reports whether a call is deferred once more.
func (t *turn) begin(ctx context.Context) (isWaiting bool, err error) {
	current := t.current()
	if t.input == nil {
		if t.kept = current.IsUnfinished(); !t.kept {
			return false, ErrSettled
		}
		if hasOwnEdits := t.base != t.template; !hasOwnEdits {
			t.base = cmp.Or(current.edited, t.base)
		}
	}
	if t.given, err = calls.SortInput(current.Round, t.input, t.originOf(t.base)); err != nil {
		return false, err
	}
	// With nothing but outputs, or no input at all, this goes on with the earlier turn.
	goesOn := len(t.given.Rest) == 0
	if goesOn && t.answer == nil && current.Format != nil {
		if t.answer, err = checkOf(current.Format); err != nil {
			return false, err
		}
	}

	// The caller's tools have run, whatever becomes of the request. Even with no
	// outputs, the record shows a conflict before anything is asked or paid for.
	start := record.Record{Blocks: t.given.Outputs}
	if goesOn && t.answer != nil {
		start.Format = t.answer.format
	}
	if err := t.commit(ctx, start); err != nil {
		return false, err
	}
	if len(t.given.Outputs) > 0 {
		t.round = current.Round.Response.Block
	}
	if goesOn {
		t.keep()
		if err := t.resumeCalls(ctx); err != nil || len(t.current().Unstarted) > 0 {
			return true, err
		}
	}

	cancellations := calls.Cancel(t.current().State)
	if len(t.given.Outputs) > 0 && len(cancellations.Blocks) > 0 {
		t.unsent = t.given.Rest
		// With no call left open, the caller can send any of the outputs again if the request fails.
		return false, t.commitDone(ctx, cancellations)
	}
	t.unsent = slices.Concat(cancellations.Blocks, t.given.Rest)
	return false, nil
}
