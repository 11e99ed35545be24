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
	// numericID says that the schema takes an id for a number.
	numericID bool
}

// hasText reports whether the data of an event is text. That of an event which the
// schema does not cover is whichever it looks like.
func (f *frameFormat) hasText(fields *sseFields, data []byte) bool {
	if isText, ok := f.isText[cmp.Or(string(fields.name), f.defaultName)]; ok {
		return isText
	}
	if isText, ok := f.isText[""]; ok {
		return isText
	}
	return !isJSON(data) && string(data) != usualEndMarker
}

// appendFrame writes an event as the JSON object that its schema describes.
func (f *frameFormat) appendFrame(frame []byte, fields *sseFields, data []byte, isText bool) []byte {
	frame = append(frame, '{')
	frame = appendFrameText(frame, `"event":`, cmp.Or(string(fields.name), f.defaultName))
	if f.numericID && jsontext.Value(fields.id).Kind() == '0' && isJSON(fields.id) {
		frame = append(append(append(frame, `"id":`...), fields.id...), ',')
	} else {
		frame = appendFrameText(frame, `"id":`, string(fields.id))
	}
	if retry, err := strconv.ParseUint(string(fields.retry), 10, 63); err == nil {
		frame = append(strconv.AppendUint(append(frame, `"retry":`...), retry, 10), ',')
	}
	frame = append(frame, `"data":`...)
	if isText {
		frame, _ = jsontext.AppendQuote(frame, data) // bad UTF-8 is replaced
	} else {
		frame = append(frame, data...)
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
