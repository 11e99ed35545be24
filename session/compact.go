package session

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/exchange"
	"github.com/respgen/respgen/session/internal/gauge"
	"github.com/respgen/respgen/session/internal/record"
)

const (
	summaryPrompt = "Write a summary of this conversation, to replace it. Keep all that is needed to go on: " +
		"the goals, the decisions, the facts and names, what was done and what came of it, and what is left to do."
	summaryHeading = "A summary of the conversation so far:\n\n"
)

// canCompact reports whether the session is to compact, and there is something to condense.
func (t *turn) canCompact() bool {
	return t.compactAbove != nil && t.current().Transcript.Compactable().HasHistory()
}

func (t *turn) isDueForCompaction() bool {
	if t.compactAbove == nil {
		return false
	}
	// The server has counted the tokens up to its last response, and the rest is an estimate.
	current := t.current()
	counted := 0
	if current.Gauge.Size > 0 {
		counted = current.Transcript.Back((*record.Block).IsResponse).Len()
	}
	uncounted := record.ItemsOf(append(current.Transcript.After(counted), t.unsent...))
	return current.Gauge.Size+gauge.Estimate(uncounted) > *t.compactAbove && t.canCompact()
}

func (t *turn) compact(ctx context.Context) error {
	current := t.current()
	part := current.Transcript.Compactable()
	if part == nil {
		return ErrUnsettled
	}
	items, err := t.condense(ctx, part)
	for errors.Is(err, ErrContextOverflow) { // as after a move to a smaller model
		if part = part.FirstHalf(); part == nil {
			return err
		}
		items, err = t.condense(ctx, part)
	}
	if err != nil {
		return err
	}

	compacted := &record.Block{Kind: record.Compacted, Origin: t.originOf(t.base), Items: items}
	err = t.bill(ctx, record.Record{
		Keep:   new(0),
		Head:   record.Head{Unstarted: current.Unstarted, Format: current.Format},
		Blocks: append([]*record.Block{compacted}, current.Transcript.After(part.Len())...),
	})
	if err == nil {
		t.reply.Adapted = append(t.reply.Adapted, "compacted the conversation")
	}
	return err
}

// condense returns the items that are to stand for part of the transcript.
func (t *turn) condense(ctx context.Context, part *record.Link) (gen.Items, error) {
	items, err := t.sender.Items(record.State{Transcript: part, Learnt: t.current().Learnt}, t.originOf(t.base))
	if err != nil {
		return nil, err
	}
	// The endpoint takes the settings that it has fields for.
	var req gen.CompactRequest
	settings, err := t.base.MarshalJSON()
	if err == nil {
		err = req.UnmarshalJSON(settings)
	}
	if err != nil {
		return nil, err
	}
	// The reply has no echo to prove that a chain was followed, so none is used.
	req.Extra, req.Input = nil, items

	result, err := t.client.CompactResponse(ctx, &req)
	if result != nil {
		t.spend(exchange.UsageOf(&result.Usage))
	}
	switch {
	case t.compactAbove != nil && exchange.IsUnserved(err):
		return t.summarize(ctx, part)
	case err != nil:
		return nil, exchange.MarkOverflow(err)
	case len(result.Output) == 0:
		return nil, errors.New("the server returned nothing to stand for the conversation")
	}
	return record.Clone(result.Output), nil
}

// summarize has the model write a summary. The messages that instruct it stay as they are.
func (t *turn) summarize(ctx context.Context, part *record.Link) (gen.Items, error) {
	settings := *t.base
	for _, name := range []string{"tools", "tool_choice", "parallel_tool_calls", "max_tool_calls", "text", "max_output_tokens"} {
		settings.Clear(name)
	}
	prompt := &record.Block{Kind: record.Input, Origin: t.originOf(t.base), Items: gen.Items{gen.UserMessage(summaryPrompt)}}
	draft := t.current().State
	if err := draft.Apply(record.Record{Keep: new(part.Len()), Blocks: []*record.Block{prompt}}); err != nil {
		return nil, err
	}
	result, err := t.respond(ctx, &exchange.Query{Draft: draft, Settings: &settings, Origin: prompt.Origin})
	if err == nil {
		err = checkCompleted(result.Request, result.Response)
	}
	if err != nil {
		return nil, err
	}
	summary := strings.TrimSpace(result.Response.OutputText())
	if summary == "" {
		return nil, errors.New("the model wrote no summary")
	}
	instructions := slices.DeleteFunc(record.ItemsOf(part.After(0)), func(item gen.Item) bool {
		message, ok := item.(*gen.Message)
		return !ok || message.Role != gen.RoleSystem && message.Role != gen.RoleDeveloper
	})
	return append(instructions, gen.UserMessage(summaryHeading+summary)), nil
}
