//go:build respgen

package server

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/respgen/respgen/gen"
)

// A textKind says which events carry a text.
type textKind uint8

const (
	noText textKind = iota // a part that has no deltas
	messageText
	refusalText
	reasoningText
	summaryText
	argumentText
)

// A draftPart is the open part of an item.
type draftPart struct {
	kind      textKind
	source    gen.Content // the backend's, if it gave one
	inSummary bool
	index     int

	text        strings.Builder
	streamed    int // how much of text has gone out as deltas
	annotations gen.Annotations
	logprobs    []gen.LogProb
}

// content returns the part as it stands.
func (p *draftPart) content() gen.Content {
	text := p.text.String()
	switch p.kind {
	case messageText:
		part := copyOf[gen.OutputText](p.source)
		part.Text, part.Annotations = text, append(gen.Annotations{}, p.annotations...)
		part.Logprobs = append([]gen.LogProb{}, p.logprobs...)
		return part
	case refusalText:
		part := copyOf[gen.Refusal](p.source)
		part.Refusal = text
		return part
	case reasoningText:
		part := copyOf[gen.ReasoningText](p.source)
		part.Text = text
		return part
	case summaryText:
		part := copyOf[gen.SummaryText](p.source)
		part.Text = text
		return part
	}
	if image, ok := p.source.(*gen.InputImage); ok {
		part := *image
		part.Detail, part.Extra = cmp.Or(part.Detail, gen.ImageDetailAuto), withNulls(part.Extra, "image_url")
		return &part
	}
	return p.source
}

// copyOf returns a copy of source if that is a *T, and otherwise a new T.
func copyOf[T any](source any) *T {
	original, _ := source.(*T)
	return new(valueOr(original, *new(T)))
}

// replay streams parts that are whole already. The last stays open.
func (e *Emitter) replay(parts gen.Contents, inSummary bool) error {
	for _, source := range parts {
		var (
			kind textKind
			text string
		)
		switch source := source.(type) {
		case nil:
			return errors.New("the backend wrote a nil part")
		case *gen.OutputText:
			kind, text = messageText, source.Text
		case *gen.Refusal:
			kind, text = refusalText, source.Refusal
		case *gen.ReasoningText:
			kind, text = reasoningText, source.Text
		case *gen.SummaryText:
			kind, text = summaryText, source.Text
		}
		if !e.open.takes(kind) || inSummary != (kind == summaryText) {
			kind, text = noText, ""
		}
		p := &draftPart{kind: kind, source: source, inSummary: inSummary}
		if err := e.beginPart(p); err != nil {
			return err
		}
		if err := e.addText(text); err != nil {
			return err
		}
		if whole, ok := source.(*gen.OutputText); ok && kind == messageText {
			p.logprobs = whole.Logprobs
			for _, annotation := range whole.Annotations {
				if err := e.annotate(annotation); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// beginPart ends the open part and opens another.
func (e *Emitter) beginPart(p *draftPart) error {
	if err := e.endPart(); err != nil {
		return err
	}
	d := e.open
	d.part = p
	e.size += entryCost
	if p.kind == noText {
		e.size += sizeOf(p.source)
	}
	if p.inSummary {
		p.index = len(d.summary)
		return e.emit(&gen.ReasoningSummaryPartAddedEvent{
			SequenceNumber: e.sent, ItemID: d.id, OutputIndex: d.index, SummaryIndex: p.index, Part: p.content(),
		})
	}
	p.index = len(d.content)
	return e.emit(&gen.ContentPartAddedEvent{
		SequenceNumber: e.sent, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Part: p.content(),
	})
}

// addText adds to the open part. A model's token may end within a character, and
// JSON cannot carry half of one, so that waits for its rest.
func (e *Emitter) addText(delta string) error {
	p := e.open.part
	p.text.WriteString(delta)
	e.size += len(delta)
	text := p.text.String()
	for i := len(text) - 1; i >= max(p.streamed, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRuneInString(text[i:]) {
				return e.streamTo(i)
			}
			break
		}
	}
	return e.streamTo(len(text))
}

// streamTo sends the open part's text up to end.
func (e *Emitter) streamTo(end int) error {
	d, p, n := e.open, e.open.part, e.sent
	delta := p.text.String()[p.streamed:end]
	if p.streamed = end; delta == "" || e.sink == nil {
		return nil
	}
	switch p.kind {
	case messageText:
		return e.emit(&gen.OutputTextDeltaEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Delta: delta,
			Logprobs: []gen.LogProb{},
		})
	case refusalText:
		return e.emit(&gen.RefusalDeltaEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Delta: delta,
		})
	case reasoningText:
		return e.emit(&gen.ReasoningDeltaEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Delta: delta,
		})
	case summaryText:
		return e.emit(&gen.ReasoningSummaryDeltaEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, SummaryIndex: p.index, Delta: delta,
		})
	default:
		return e.emit(&gen.FunctionCallArgumentsDeltaEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, Delta: delta,
		})
	}
}

func (e *Emitter) annotate(annotation gen.Annotation) error {
	if annotation == nil {
		return errors.New("the backend wrote a nil annotation")
	}
	d, p := e.open, e.open.part
	p.annotations = append(p.annotations, annotation)
	e.size += entryCost + sizeOf(annotation)
	return e.emit(&gen.AnnotationAddedEvent{
		SequenceNumber: e.sent, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index,
		AnnotationIndex: len(p.annotations) - 1, Annotation: annotation,
	})
}

func (e *Emitter) endPart() error {
	d, p := e.open, e.open.part
	if p == nil {
		return nil
	}
	if err := e.streamTo(p.text.Len()); err != nil {
		return err
	}
	if err := e.endText(); err != nil || p.kind == argumentText {
		return err
	}
	part := p.content()
	d.part = nil
	if p.inSummary {
		d.summary = append(d.summary, part)
		return e.emit(&gen.ReasoningSummaryPartDoneEvent{
			SequenceNumber: e.sent, ItemID: d.id, OutputIndex: d.index, SummaryIndex: p.index, Part: part,
		})
	}
	d.content = append(d.content, part)
	return e.emit(&gen.ContentPartDoneEvent{
		SequenceNumber: e.sent, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Part: part,
	})
}

func (e *Emitter) endText() error {
	d, p, n := e.open, e.open.part, e.sent
	switch text := p.text.String(); p.kind {
	case messageText:
		return e.emit(&gen.OutputTextDoneEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Text: text,
			Logprobs: append([]gen.LogProb{}, p.logprobs...),
		})
	case refusalText:
		return e.emit(&gen.RefusalDoneEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Refusal: text,
		})
	case reasoningText:
		return e.emit(&gen.ReasoningDoneEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, ContentIndex: p.index, Text: text,
		})
	case summaryText:
		return e.emit(&gen.ReasoningSummaryDoneEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, SummaryIndex: p.index, Text: text,
		})
	case argumentText:
		return e.emit(&gen.FunctionCallArgumentsDoneEvent{
			SequenceNumber: n, ItemID: d.id, OutputIndex: d.index, Arguments: text,
		})
	default:
		return nil
	}
}
