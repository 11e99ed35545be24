package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/exchange"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// step gets one response, commits it and runs its calls. It reports whether the turn is over.
func (t *turn) step(ctx context.Context, number int) (isDone bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	result, err := t.respondWithRoom(ctx, number)
	t.reply.Response, t.reply.Text = result.Response, result.Response.OutputText()
	if err != nil {
		return false, err
	}
	if err := checkCompleted(result.Request, result.Response); err != nil {
		return false, err
	}
	response := calls.BlockOf(result.Request, result.Response, result.Origin)
	if response.Kind == record.Answer && t.answer != nil {
		if t.reply.Text, err = t.answer.read(result.Response); err != nil {
			return false, err
		}
	}

	plan := t.planCalls(result.Request, response)
	if err := t.commitResponse(ctx, result, response, plan); err != nil {
		return false, err
	}
	if response.Kind == record.Answer {
		// Tidying the answer now spares the next request the wait. That one reports any fault.
		_, _ = t.sender.Items(t.current().State, result.Origin)
		return true, nil
	}
	err = t.runCalls(ctx, result.Request, plan)
	return len(t.current().Round.Open()) > 0, err
}

// respondWithRoom gets a step's response, and compacts before it or after an overflow
// if the session is to do so.
func (t *turn) respondWithRoom(ctx context.Context, number int) (*exchange.Result, error) {
	if t.isDueForCompaction() {
		// The conversation may well fit all the same, so the turn goes on after a failure.
		err := t.compact(ctx)
		if errors.Is(err, errJournal) {
			return &exchange.Result{}, err
		}
		if err != nil {
			t.reply.Adapted = append(t.reply.Adapted, "could not compact the conversation: "+err.Error())
		}
	}
	for {
		q, err := t.prepare(ctx, number)
		if err != nil {
			return &exchange.Result{}, err
		}
		result, err := t.respond(ctx, q)
		if !errors.Is(err, ErrContextOverflow) || !t.canCompact() {
			return result, err
		}
		if failure := t.compact(ctx); failure != nil {
			return result, fmt.Errorf("%w; and compacting: %w", err, failure)
		}
		if result.IsShown {
			return result, fmt.Errorf("%w; the conversation has been compacted, so try again", err)
		}
	}
}

// prepare returns a step's query, after the hooks.
func (t *turn) prepare(ctx context.Context, number int) (*exchange.Query, error) {
	draft := t.current().State
	if err := draft.Apply(record.Record{Blocks: t.unsent}); err != nil {
		return nil, err
	}
	settings := *t.base
	if settings.ToolChoice != nil && calls.HasCalled(draft.Transcript, settings.ToolChoice) {
		settings.ToolChoice = calls.Unforced(settings.ToolChoice)
	}
	if t.answer != nil {
		text := *cmp.Or(settings.Text, &gen.TextOptions{})
		text.Format, settings.Text = t.answer.format, &text
	}
	q := &exchange.Query{Draft: draft, Settings: &settings, Origin: t.originOf(&settings), Show: t.show, Spared: t.places}
	q.IsMidTurn = len(t.reply.Items) > 0
	if len(t.stepHooks) == 0 {
		return q, nil
	}

	seen, err := t.sender.Items(draft, q.Origin)
	if err != nil {
		return nil, err
	}
	step, err := t.runStepHooks(ctx, number, &settings, seen)
	if err != nil {
		return nil, err
	}
	if q.Settings, err = copyTemplate(step.Request); err != nil {
		return nil, err
	}
	if q.Origin = t.originOf(q.Settings); replay.IsSame(step.Input, seen) {
		return q, nil
	}
	// What the hooks took out must stay out in each form that recovery gives the history.
	q.Rewrite = func(history gen.Items) (gen.Items, error) {
		input := step.Input
		if !replay.IsSame(history, seen) {
			again, err := t.runStepHooks(ctx, number, &settings, history)
			if err != nil {
				return nil, err
			}
			input = again.Input
		}
		input, err := record.Copy(input)
		if err != nil {
			return nil, fmt.Errorf("the input that a step hook left: %w", err)
		}
		return input, nil
	}
	return q, nil
}

func (t *turn) runStepHooks(ctx context.Context, number int, settings *gen.Request, history gen.Items) (step Step, err error) {
	step = Step{Number: number, Usage: t.reply.Usage, Input: record.Clone(history)}
	if step.Request, err = copyTemplate(settings); err != nil {
		return step, err
	}
	for _, hook := range t.stepHooks {
		if err := hook(ctx, &step); err != nil {
			return step, err
		}
		if step.Request == nil {
			return step, errors.New("a step hook set the request to nil")
		}
	}
	return step, nil
}

// places returns where in a transcript the items are that the caller gave for this turn.
func (t *turn) places(transcript *record.Link) (places []record.Place) {
	for link := transcript; link != nil; link = link.Before {
		switch {
		case slices.Contains(t.given.Rest, link.Block):
			places = append(places, record.Place{Block: link.Len() - 1, Item: record.WholeBlock})
		case link.Block == t.round:
			for _, call := range t.given.Outputs[0].Answers {
				places = append(places, record.Place{Block: link.Len(), Item: call})
			}
		}
	}
	return places
}
