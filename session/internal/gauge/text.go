package gauge

import (
	"slices"
	"unicode"

	"github.com/respgen/respgen/gen"
)

const (
	// bytesPerToken is the usual size of a token in English and in code.
	bytesPerToken = 4
	// longestToken is the most letters that tokens have on average, in any text.
	longestToken = 12
)

// Estimate returns about how many tokens the text in items has.
func Estimate(items gen.Items) int {
	size := 0
	for _, item := range items {
		switch item.(type) {
		case *gen.Message, *gen.FunctionCallOutput, *gen.Reasoning:
			size += len(textOf(item))
		default:
			data, _ := item.MarshalJSON() // it is on record, so it encodes
			size += min(len(data), largestOpaque)
		}
	}
	return size / bytesPerToken
}

// largestOpaque bounds what one item of another kind counts for, as most of it may be an image.
const largestOpaque = 32 << 10

// leastTokens returns a number of tokens that no tokenizer gets items under, for comparing
// with a count.
func leastTokens(items gen.Items, count int) int {
	least := 0
	for _, item := range items {
		if _, ok := item.(*gen.Compaction); ok {
			least = 0 // a server may skip what comes before it
		}
		if isMessage(item) || count >= smallestForResults {
			least += leastInText(textOf(item))
		}
	}
	return least
}

// leastInText counts words, and long ones as several. It takes off a third for those
// that share a token, as the two in "don't" may.
func leastInText(text string) int {
	words, letters := 0, 0
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			letters = 0
			continue
		}
		if letters%longestToken == 0 {
			words++
		}
		letters++
	}
	return words * 2 / 3
}

// textOf returns the text of an item that every server gives its model.
func textOf(item gen.Item) string {
	switch item := item.(type) {
	case *gen.Message:
		if item.Phase != gen.PhaseCommentary {
			return item.Text()
		}
	case *gen.FunctionCallOutput:
		if content, ok := item.Output.(gen.MessageContent); ok {
			return (&gen.Message{Content: content}).Text()
		}
	}
	return ""
}

// isOpaque reports whether an item's share of a count may come and go.
func isOpaque(item gen.Item) bool {
	switch item.(type) {
	case *gen.Message, gen.ToolCall, gen.ToolCallOutput:
		return false
	}
	return true
}

func isMessage(item gen.Item) bool {
	_, ok := item.(*gen.Message)
	return ok
}

func isReasoning(item gen.Item) bool {
	_, ok := item.(*gen.Reasoning)
	return ok
}

// hasCitations reports whether a message shows a search that no tool asked for.
func hasCitations(message *gen.Message) bool {
	parts, _ := message.Content.(gen.Contents)
	return slices.ContainsFunc(parts, func(part gen.Content) bool {
		text, ok := part.(*gen.OutputText)
		return ok && len(text.Annotations) > 0
	})
}
