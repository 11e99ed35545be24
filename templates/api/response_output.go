//go:build respgen

package gen

import "strings"

// OutputText joins the text of the response's messages. Commentary is left out
// when there is an answer besides it.
func (r *Response) OutputText() string {
	var all, answer []string
	for _, message := range itemsOfType[*Message](r) {
		text := message.Text()
		all = append(all, text)
		if message.Phase != PhaseCommentary {
			answer = append(answer, text)
		}
	}
	if text := strings.Join(answer, ""); strings.TrimSpace(text) != "" {
		return text
	}
	return strings.Join(all, "")
}

// Refusal returns the model's reason for refusing, or "" if it did not refuse.
func (r *Response) Refusal() string {
	var texts []string
	for _, message := range itemsOfType[*Message](r) {
		for _, part := range message.parts() {
			if refusal, ok := part.(*Refusal); ok {
				texts = append(texts, refusal.Refusal)
			}
		}
	}
	return strings.Join(texts, "")
}

// FunctionCalls returns the function calls in the response's output, in order.
func (r *Response) FunctionCalls() []*FunctionCall { return itemsOfType[*FunctionCall](r) }

func itemsOfType[T Item](r *Response) []T {
	if r == nil {
		return nil
	}
	var items []T
	for _, item := range r.Output {
		if item, ok := item.(T); ok {
			items = append(items, item)
		}
	}
	return items
}

// Text joins the text in a message. Refusals and reasoning are not part of it.
func (m *Message) Text() string {
	parts := m.parts()
	texts := make([]string, 0, 1)
	for _, part := range parts {
		if kind, text := textOfPart(part); kind == messageText {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "")
}

// parts returns the message's content as a list, whichever form it has.
func (m *Message) parts() Contents {
	switch content := m.Content.(type) {
	case Contents:
		return content
	case Text:
		if content != "" {
			return Contents{&OutputText{Text: string(content)}}
		}
	}
	return nil
}

// textKind says what sort of text a content part holds.
type textKind uint8

const (
	noText textKind = iota
	messageText
	refusalText
	reasoningText
	summaryText
)

func textOfPart(part Content) (textKind, string) {
	switch part := part.(type) {
	case *OutputText:
		return messageText, part.Text
	case *PlainText:
		return messageText, part.Text
	case *InputText:
		return messageText, part.Text
	case *Refusal:
		return refusalText, part.Refusal
	case *ReasoningText:
		return reasoningText, part.Text
	case *SummaryText:
		return summaryText, part.Text
	}
	return noText, ""
}
