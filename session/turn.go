package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
)

// Edit changes a copy of the template, for one turn. It cannot set the input.
type Edit func(*gen.Request)

// Send takes a turn: it sends input, and runs the tools that the model calls until
// the model answers or a call is left to the caller. A nil input continues, as
// [Session.Continue] does.
//
// The reply is never nil, and the error is a [*TurnError].
func (s *Session) Send(ctx context.Context, input gen.Input, edits ...Edit) (*Reply, error) {
	return s.newTurn(input, edits).run(ctx)
}

// Continue finishes a turn that failed after its input was kept, or that was saved
// before its end. It sends the outputs on record, and reports any of
// [Session.Calls] to the model as cancelled: it never runs an earlier call. With no
// such turn, the cause of its error is [ErrSettled].
//
// The turn's edits still hold, unless others are given. They are not saved, so give
// them again after [Load].
func (s *Session) Continue(ctx context.Context, edits ...Edit) (*Reply, error) {
	return s.Send(ctx, nil, edits...)
}

// A turn is one input and all the requests that follow from it.
type turn struct {
	*Session
	base    *gen.Request          // the template, after this turn's edits
	format  *gen.JSONSchemaFormat // if set, replaces that of base
	input   gen.Items             // nil to continue
	invalid error                 // why the turn cannot begin

	// show, if set, makes the turn streamed. It returns false to stop it.
	show func(gen.Event) bool
	// check, if set, must pass the answer's text before it is committed.
	check func(string) error

	draft    state
	kept     bool
	disowned bool // whether the draft leaves out what the server refused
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

func editTemplate(template *gen.Request, edits []Edit) (*gen.Request, error) {
	if len(edits) == 0 {
		return template, nil
	}
	req, err := copyTemplate(template)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		edit(req)
	}
	return copyTemplate(req)
}

func (t *turn) run(ctx context.Context) (*Reply, error) {
	if err := t.loop(ctx); err != nil {
		return t.reply, &TurnError{Err: err, Reply: t.reply, Kept: t.kept}
	}
	return t.reply, nil
}

func (t *turn) loop(ctx context.Context) error {
	if t.invalid != nil {
		return t.invalid
	}
	t.kept = t.input == nil && t.current().isUnfinished() // even if the wait is given up
	ctx, release, err := t.acquire(ctx)
	if err != nil {
		return err
	}
	defer release()
	if err := t.begin(); err != nil {
		return err
	}
	for range t.maxSteps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if done, err := t.step(ctx); done || err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: the model was still calling tools after %d responses; WithMaxSteps sets the limit", ErrStepLimit, t.maxSteps)
}

// begin puts the input in the draft.
func (t *turn) begin() (err error) {
	current := t.current()
	if t.kept = t.input == nil && current.isUnfinished(); t.input == nil && !t.kept {
		return ErrSettled
	}
	if t.input == nil && t.base == t.template {
		t.base = cmp.Or(current.base, t.base)
	}
	current.base = t.base
	var answered bool
	if t.draft, answered, err = t.accept(current, t.input); err != nil || !answered {
		return err
	}
	// The caller's tools have run. What came with their outputs may yet be refused.
	known := t.draft
	known.blocks = slices.Clip(known.blocks[:known.after(func(b block) bool { return b.Kind == kindOutputs })])
	t.commit(known)
	t.kept = len(known.blocks) == len(t.draft.blocks)
	return nil
}

// step gets one response, commits it and answers its calls.
func (t *turn) step(ctx context.Context) (done bool, err error) {
	req, resp, err := t.respond(ctx)
	t.reply.Response, t.reply.Text = resp, resp.OutputText()
	if err == nil {
		err = checkCompleted(resp)
	}
	if err != nil {
		return false, err
	}

	calls, others := unanswered(resp.Output), hasOtherCalls(req, resp)
	k := kindAnswer
	if len(calls) > 0 || others {
		k = kindCalls
	} else if t.check != nil {
		if err := t.check(t.reply.Text); err != nil {
			return false, err
		}
	}
	t.draft.previous, t.draft.stored = resp.ID, *req.Store && (resp.Store == nil || *resp.Store)
	if err := t.record(k, resp.Output); err != nil {
		return false, err
	}

	outputs, left := t.answer(ctx, req, calls)
	if t.reply.Calls = left; len(outputs) > 0 {
		err = t.record(kindOutputs, outputs)
	}
	if waits := len(left) > 0 || others; err == nil && waits && t.check != nil {
		err = fmt.Errorf("%w: calls wait for their outputs", ErrUnsettled)
	}
	return len(calls) == 0 || len(left) > 0 || others, err
}

// record commits one more block.
func (t *turn) record(k kind, items gen.Items) (err error) {
	if t.draft, err = t.add(t.draft, k, t.origin, items); err == nil {
		t.reply.Items = append(t.reply.Items, items...)
		t.reply.ReasoningDropped = t.disowned
		t.commit(t.draft)
		t.kept = true
	}
	return err
}

// checkCompleted returns the reason that a response must not be committed, if any.
// Some servers call a response completed though one of its items is not.
func checkCompleted(resp *gen.Response) error {
	isCut := func(item gen.Item) bool {
		switch item.(type) {
		case *gen.Message, *gen.FunctionCall:
			return item.GetStatus() == string(gen.ItemStatusIncomplete)
		}
		return false
	}
	switch details := resp.IncompleteDetails; {
	case details != nil && details.Reason != "":
		return fmt.Errorf("%w: %s", ErrIncomplete, details.Reason)
	case resp.Status != gen.ResponseStatusCompleted && resp.Status != "":
		return fmt.Errorf("%w: its status is %s", ErrIncomplete, resp.Status)
	case slices.ContainsFunc(resp.Output, isCut):
		return fmt.Errorf("%w: an item was cut short", ErrIncomplete)
	case resp.Refusal() != "":
		return fmt.Errorf("%w: %s", ErrRefused, resp.Refusal())
	}
	return nil
}
