package fantasy

import (
	"fmt"
	"slices"
	"strings"
)

// answer is what the model says after its last call.
var answer = strings.Repeat("It will rain in Oslo until noon, and then clear. ", 4)

// script returns the streams of a model that calls a tool in each of steps, and
// then answers. Each response has tools, the JSON of a list, as its "tools".
func script(steps int, tools string) [][]byte {
	var streams [][]byte
	for step := range steps {
		streams = append(streams, stream(step, tools, callEvents))
	}
	return append(streams, stream(steps, tools, answerEvents))
}

// An eventWriter makes an event stream in the style of OpenAI's.
type eventWriter struct {
	text     []byte
	sequence int
}

func (w *eventWriter) event(kind, members string, args ...any) {
	const frame = "event: response.%[1]s\ndata: {\"type\":\"response.%[1]s\",\"sequence_number\":%d,%s}\n\n"
	w.text = fmt.Appendf(w.text, frame, kind, w.sequence, fmt.Sprintf(members, args...))
	w.sequence++
}

func stream(step int, tools string, writeItem func(w *eventWriter, step int) (item string)) []byte {
	const response = `"response":{"id":"resp_%048d","object":"response","created_at":1,"status":%q,"model":"gpt-5",` +
		`"store":false,"output":[%s],"tool_choice":"auto","tools":%s,"usage":%s}`
	const usage = `{"input_tokens":900,"input_tokens_details":{"cached_tokens":0},` +
		`"output_tokens":40,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":940}`
	var w eventWriter
	w.event("created", response, step, "in_progress", "", tools, "null")
	w.event("in_progress", response, step, "in_progress", "", tools, "null")
	item := writeItem(&w, step)
	w.event("output_item.done", `"output_index":0,"item":%s`, item)
	w.event("completed", response, step, "completed", item, tools, usage)
	return w.text
}

func callEvents(w *eventWriter, step int) string {
	id := fmt.Sprintf("fc_%048d", step)
	item := func(status, arguments string) string {
		const call = `{"id":%q,"type":"function_call","status":%q,"arguments":%q,"call_id":"call_%024d","name":%q}`
		return fmt.Sprintf(call, id, status, arguments, step, toolName(step%toolCount))
	}
	arguments := fmt.Sprintf(`{"city":"Oslo","country":"Norway","days":%d,"fields":["rain","wind"]}`, step+1)
	w.event("output_item.added", `"output_index":0,"item":%s`, item("in_progress", ""))
	for piece := range slices.Chunk([]byte(arguments), 6) {
		w.event("function_call_arguments.delta", `"item_id":%q,"output_index":0,"delta":%q`, id, piece)
	}
	w.event("function_call_arguments.done", `"item_id":%q,"output_index":0,"arguments":%q`, id, arguments)
	return item("completed", arguments)
}

func answerEvents(w *eventWriter, step int) string {
	const message = `{"id":%q,"type":"message","status":%q,"role":"assistant","content":[%s]}`
	const part = `{"type":"output_text","annotations":[],"text":%q}`
	id := fmt.Sprintf("msg_%048d", step)
	place := fmt.Sprintf(`"item_id":%q,"output_index":0,"content_index":0`, id)
	w.event("output_item.added", `"output_index":0,"item":`+message, id, "in_progress", "")
	w.event("content_part.added", `%s,"part":`+part, place, "")
	for word := range strings.SplitAfterSeq(answer, " ") {
		w.event("output_text.delta", `%s,"delta":%q`, place, word)
	}
	w.event("output_text.done", `%s,"text":%q`, place, answer)
	w.event("content_part.done", `%s,"part":`+part, place, answer)
	return fmt.Sprintf(message, id, "completed", fmt.Sprintf(part, answer))
}
