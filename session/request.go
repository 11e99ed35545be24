package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/gauge"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// A query is what one step asks of the model, whatever form its request takes.
type query struct {
	draft    record.State
	settings *gen.Request
	// show, if set, gets the response's events.
	show func(gen.Event) bool
	// rewrite, if set, returns the input that goes in place of the history.
	rewrite func(history gen.Items) (gen.Items, error)
}

// prepare returns a step's query, after the hooks.
func (t *turn) prepare(ctx context.Context, number int) (*query, error) {
	draft, err := t.draft()
	if err != nil {
		return nil, err
	}
	settings := *t.base
	if settings.ToolChoice != nil && hasCalled(draft.Transcript, settings.ToolChoice) {
		settings.ToolChoice = unforced(settings.ToolChoice)
	}
	if t.answer != nil {
		text := *cmp.Or(settings.Text, &gen.TextOptions{})
		text.Format, settings.Text = t.answer.format, &text
	}
	q := &query{draft: draft, settings: &settings, show: t.show}
	if len(t.stepHooks) == 0 {
		return q, nil
	}

	origin := t.originOf(q.settings)
	if err := t.history.Update(draft.Transcript, replay.Target{Origin: origin, Changes: draft.Learnt[origin].Changes}); err != nil {
		return nil, err
	}
	seen := t.history.Items()
	step, err := t.runStepHooks(ctx, number, &settings, seen)
	if err != nil {
		return nil, err
	}
	if q.settings, err = copyTemplate(step.Request); err != nil || isSame(step.Input, seen) {
		return q, err
	}
	// What the hooks took out must stay out in each form that recovery gives the history.
	q.rewrite = func(history gen.Items) (gen.Items, error) {
		if isSame(history, seen) {
			return step.Input, nil
		}
		again, err := t.runStepHooks(ctx, number, &settings, history)
		return again.Input, err
	}
	return q, nil
}

func (t *turn) runStepHooks(ctx context.Context, number int, settings *gen.Request, history gen.Items) (step Step, err error) {
	step = Step{Number: number, Usage: t.reply.Usage}
	if step.Input, err = record.Copy(history); err != nil {
		return step, err
	}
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

func isSame(a, b gen.Items) bool {
	if len(a) != len(b) || len(a) == 0 {
		return len(a) == len(b)
	}
	jsonOfA, errOfA := a.MarshalJSON()
	jsonOfB, errOfB := b.MarshalJSON()
	return errOfA == nil && errOfB == nil && bytes.Equal(jsonOfA, jsonOfB)
}

// respond gets the response to a query. While the caller has seen no output, it puts a
// refused request in other forms. It always returns the last exchange.
func (t *turn) respond(ctx context.Context, q *query) (*exchange, error) {
	r := t.newRecovery(q)
	for {
		x, err := t.newExchange(q, r.form)
		if err != nil {
			return x, err
		}
		err = markOverflow(x.send(ctx, t.client))
		if x.resp != nil {
			t.spend(x.resp.Usage)
		}
		if err == nil && x.isTrusted {
			err = x.measure(t.gaugeFor(q, x))
		}
		if err == nil && x.isTrusted {
			x.lessons, x.adapted = r.conclude(x)
			x.finish(nil)
			return x, nil
		}
		if x.isShown || !r.adapt(x, err) {
			x.finish(err)
			return x, r.explain(err)
		}
	}
}

// newExchange builds a request. It has either the previous id and the new items, or
// all items and no id.
func (t *turn) newExchange(q *query, f form) (*exchange, error) {
	req := *q.settings
	x := &exchange{req: &req, show: q.show, isStreamed: q.show != nil || f.Streams, isRewritten: q.rewrite != nil}
	x.target = replay.Target{Origin: t.originOf(&req), Changes: f.Changes}
	x.holdsAll = t.holdsEvents
	if err := t.history.Update(q.draft.Transcript, x.target); err != nil {
		return x, err
	}

	req.Store = cmp.Or(req.Store, new(!f.NoStore))
	isUnstored := !*req.Store || q.draft.Previous != "" && !q.draft.Stored // as under zero retention
	if isUnstored && !f.NoInclude && !slices.Contains(req.Include, gen.IncludeReasoningEncryptedContent) {
		req.Include = append(slices.Clip(req.Include), gen.IncludeReasoningEncryptedContent)
	}
	if q.show == nil {
		req.StreamOptions = nil
	}

	added, isWhole := t.history.Added()
	x.added = added
	switch {
	case q.rewrite != nil:
		input, err := q.rewrite(t.history.Items())
		req.Input, x.isTrusted = input, true
		return x, err
	case isWhole && !f.skipsChain && !f.NoChain && t.isRemembered(q.draft.Head, *req.Store):
		req.Input, req.PreviousResponseID = added, q.draft.Previous
	default:
		req.Input, x.isTrusted = t.history.Items(), true
	}
	if items, _ := req.Input.(gen.Items); items == nil {
		req.Input = gen.Items{} // a response may ask for another with nothing in between
	}
	return x, nil
}

// gaugeFor returns the gauge that an exchange's token counts can be compared with.
func (t *turn) gaugeFor(q *query, x *exchange) gauge.Gauge {
	last := q.draft.Gauge
	if x.isRewritten || x.target.Changes != q.draft.Learnt[x.target.Origin].Changes {
		return gauge.Gauge{Size: last.Size} // the history is not the one that was counted
	}
	if t.editItem != nil {
		last.Written = 0 // the answer may not have been sent back whole
	}
	return last
}

// isRemembered reports whether the server can be expected to know the last response.
func (t *turn) isRemembered(last record.Head, stores bool) bool {
	if last.Previous == "" {
		return false
	}
	socket, ok := t.client.(interface{ Remembers(responseID string) bool })
	return last.Stored && stores || ok && socket.Remembers(last.Previous)
}
