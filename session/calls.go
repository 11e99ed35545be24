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

// resumeCalls runs the calls that an earlier turn left unstarted.
func (t *turn) resumeCalls(ctx context.Context) error {
	current := t.current()
	req := *t.base
	req.ToolChoice = nil // it allowed them when they were made
	var plan callPlan
	for _, number := range current.Unstarted {
		plan = t.planCall(plan, &req, number, current.Round.Calls[number])
	}
	if len(plan) == 0 {
		return nil
	}
	if failures := plan.failures(current.Round.Response.Block); len(failures) > 0 {
		if err := t.commitDone(ctx, record.Record{Blocks: failures}); err != nil {
			return err
		}
	}
	return t.runCalls(ctx, &req, plan)
}

// runCalls has the valid calls approved, and runs them. The outputs of the others are on record.
func (t *turn) runCalls(ctx context.Context, req *gen.Request, plan callPlan) error {
	defer func() {
		for _, w := range plan {
			if w.output != nil {
				t.reply.Items = append(t.reply.Items, gen.CloneItem(w.output))
			}
		}
	}()
	limit := t.maxParallel
	if req.ParallelToolCalls != nil && !*req.ParallelToolCalls {
		limit = 1
	}

	var approved callPlan
	for _, w := range plan {
		if w.output != nil {
			t.report(w)
			continue
		}
		err := t.approve(ctx, w.call)
		switch {
		case err == nil:
			approved = append(approved, w)
		case errors.Is(err, ErrDefer):
			if limit == 1 { // the later calls must not overtake it
				return t.runApproved(ctx, approved, limit)
			}
		case errors.Is(err, ctx.Err()):
			return err // which is no decision, so the calls wait for Continue
		default:
			w.fail(fmt.Errorf("the call was refused: %w", err))
			if err := t.finish(ctx, w); err != nil {
				return err
			}
		}
	}
	return t.runApproved(ctx, approved, limit)
}

// approve returns the objection of the first approval that has one.
func (t *turn) approve(ctx context.Context, call gen.ToolCall) error {
	for _, a := range t.approvals {
		if ctx.Err() != nil {
			return nil // it is not going to run
		}
		if err := guard(func() error { return a.decide(ctx, gen.CloneItem(call)) }); err != nil {
			return err
		}
	}
	return nil
}

// runApproved runs calls, no more than limit at once, and commits each output as soon as
// there is one. It waits for every tool that it starts, so that no result is lost.
func (t *turn) runApproved(ctx context.Context, waiting callPlan, limit int) (err error) {
	done := make(chan *task, len(waiting))
	running := 0
	for {
		if free := min(len(waiting), limit-running); free > 0 && err == nil && ctx.Err() == nil {
			if err = t.launch(ctx, waiting[:free], done); err == nil {
				waiting, running = waiting[free:], running+free
			}
		}
		if running == 0 {
			break
		}
		err = cmp.Or(err, t.finish(ctx, <-done))
		running--
	}

	// What still waits was cancelled. If the journal failed instead, Continue runs it.
	for i := 0; i < len(waiting) && err == nil; i++ {
		waiting[i].output = calls.Failure(waiting[i].call, calls.NotRun)
		err = t.finish(ctx, waiting[i])
	}
	return err
}

// launch puts the start of calls on record, and only then starts them.
func (t *turn) launch(ctx context.Context, tasks callPlan, done chan<- *task) error {
	if err := t.commitDone(ctx, record.Record{Started: tasks.runnable()}); err != nil {
		return err
	}
	for _, w := range tasks {
		go t.work(ctx, w, done)
	}
	return nil
}

// work runs a call inside the hooks.
func (t *turn) work(ctx context.Context, w *task, done chan<- *task) {
	defer func() {
		if w.output == nil { // the tool called runtime.Goexit
			w.output = calls.Failure(w.call, calls.NoResult)
		}
		done <- w
	}()
	run := guarded(w.run)
	for _, hook := range slices.Backward(t.toolHooks) {
		next := run
		run = guarded(func(ctx context.Context) (gen.ToolCallOutput, error) { return hook(ctx, gen.CloneItem(w.call), next) })
	}
	output, err := run(context.WithValue(ctx, callKey{}, w.call))
	if err == nil && len(t.toolHooks) > 0 {
		output, err = calls.Sendable(w.call, output)
	}
	if err != nil {
		w.fail(err)
		return
	}
	w.output = output
}

// finish commits a task's output.
func (t *turn) finish(ctx context.Context, w *task) error {
	outputs := outputsOf(t.current().Round.Response.Block, []*task{w})
	if err := t.commitDone(ctx, record.Record{Blocks: outputs}); err != nil {
		t.unrecorded = append(t.unrecorded, outputs...)
		return err
	}
	t.report(w)
	return nil
}

func (t *turn) report(w *task) {
	if t.showOutput != nil {
		t.showOutput(gen.CloneItem(w.call), gen.CloneItem(w.output))
	}
}
