package client

import (
	"cmp"
	"encoding/json/jsontext"
	"strconv"
)

// frameFormat describes a stream whose schema is that of the whole event, with its
// name and id, and not only of its data.
type frameFormat struct {
	// isText says by an event's name whether its data is text or JSON. The name ""
	// stands for all that are not listed.
	isText map[string]bool
	// defaultName is the name of an event that has none.
	defaultName string
}

// hasText reports whether the data of an event is text. That of an event which the
// schema does not cover is whichever it looks like.
func (f *frameFormat) hasText(event sseEvent) bool {
	if isText, ok := f.isText[cmp.Or(string(event.name), f.defaultName)]; ok {
		return isText
	}
	if isText, ok := f.isText[""]; ok {
		return isText
	}
	return !isJSON(event.data) && string(event.data) != usualEndMarker
}

// appendFrame writes an event as the JSON object that its schema describes.
func (f *frameFormat) appendFrame(frame []byte, event sseEvent, isText bool) []byte {
	frame = append(frame, '{')
	frame = appendFrameText(frame, `"event":`, cmp.Or(string(event.name), f.defaultName))
	frame = appendFrameText(frame, `"id":`, string(event.id))
	if retry, err := strconv.ParseUint(string(event.retry), 10, 63); err == nil {
		frame = append(strconv.AppendUint(append(frame, `"retry":`...), retry, 10), ',')
	}
	frame = append(frame, `"data":`...)
	if isText {
		frame, _ = jsontext.AppendQuote(frame, event.data) // bad UTF-8 is replaced
	} else {
		frame = append(frame, event.data...)
	}
	return append(frame, '}')
}

// appendFrameText writes a member and a comma, unless its text is empty.
func appendFrameText(frame []byte, member, text string) []byte {
	if text == "" {
		return frame
	}
	frame, _ = jsontext.AppendQuote(append(frame, member...), text) // bad UTF-8 is replaced
	return append(frame, ',')
}
