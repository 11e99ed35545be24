package client

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	// afterErrorWait is how long a server gets to follow an error event with more.
	afterErrorWait = 2 * time.Second
	// usualEndMarker ends any stream of JSON, as it cannot be one of its values.
	usualEndMarker = "[DONE]"
)

// httpEvents is the EventSource of an HTTP reply.
type httpEvents struct {
	exchange  *exchange
	op        *operation
	reader    sseReader
	endMarker string // the API's
	begun     bool
	frame     []byte // the latest event, if the operation's events are frames
	document  []byte // the body, if it turned out not to be a stream
}

func newHTTPEvents(x *exchange, op *operation) *httpEvents {
	s := x.client.settings()
	h := &httpEvents{exchange: x, op: op, endMarker: s.api.endMarker}
	h.reader = sseReader{source: x, sizeLimit: s.sizeLimit, lines: op.linesMedia != ""}
	if isSequence(op.linesMedia) {
		h.reader.source = &sequenceReader{source: x}
	}
	if op.frames != nil {
		h.reader.fields = &sseFields{}
	}
	return h
}

func (h *httpEvents) Next() ([]byte, error) {
	x := h.exchange
	for x.ctx.Err() == nil {
		event, err := h.reader.next()
		if err != nil {
			return nil, h.ending(err)
		}
		isText := h.op.textEvents || h.op.frames != nil && h.op.frames.hasText(h.reader.fields, event.data)
		data := bytes.TrimSpace(event.data)
		switch {
		case len(data) == 0 && !isText:
			continue
		case h.isEndMarker(data, isText):
			return nil, io.EOF
		case event.isError && h.failsAtOnce(data):
			return nil, parseAPIError(data)
		case event.cut && !isJSON(data):
			if isEnd(h.reader.err) {
				return nil, fmt.Errorf("%w: %w", ErrTruncated, io.ErrUnexpectedEOF)
			}
			continue // the reader has a better error to give
		}
		h.begun = true
		x.watch.saw(data)
		return h.content(event, data, isText)
	}
	return nil, x.interruption()
}

func (h *httpEvents) isEndMarker(data []byte, isText bool) bool {
	return !isText && string(data) == usualEndMarker || h.endMarker != "" && string(data) == h.endMarker
}

// failsAtOnce reports whether an event named "error" is a failure in place of an
// event. If its data says that it is an error, the caller gets it as both.
func (h *httpEvents) failsAtOnce(data []byte) bool {
	return !h.op.declared.errors && (h.op.frames != nil || !isErrorJSON(data))
}

// content returns what is to be decoded of an event, whose trimmed data is given.
func (h *httpEvents) content(event sseEvent, data []byte, isText bool) ([]byte, error) {
	switch {
	case h.op.frames == nil && isText:
		return event.data, nil
	case h.op.frames == nil:
		return data, nil
	case !isText && !isJSON(data):
		return nil, unexpectedReply("has an event whose data is not JSON", data)
	}
	h.frame = h.op.frames.appendFrame(h.frame[:0], h.reader.fields, event.data, isText)
	return h.frame, nil
}

// ending explains the error that ended the body.
func (h *httpEvents) ending(err error) error {
	if errors.Is(err, ErrTooLarge) || h.exchange.ctx.Err() != nil {
		return err
	}
	stray := h.reader.stray
	if !h.begun && isEnd(err) {
		h.document = stray
	}
	if report, ok := bytes.CutPrefix(stray, []byte("error:")); ok || isErrorJSON(stray) {
		return parseAPIError(report)
	}
	switch {
	case !isEnd(err):
		return fmt.Errorf("%w: %w", ErrTruncated, err)
	case len(bytes.TrimSpace(h.document)) > 0:
		return unexpectedReply("is not an event stream", stray)
	}
	return io.EOF
}

func (h *httpEvents) expectEnd() { h.exchange.watch.hurry(afterErrorWait) }

func (h *httpEvents) Close(finished bool) error {
	if finished && h.reader.err == nil {
		h.exchange.drain()
	}
	h.exchange.close()
	return nil
}

// isHeartbeat recognises the events that only keep a connection alive.
func isHeartbeat(data []byte) bool {
	const longest = 128
	if len(data) > longest {
		return false
	}
	switch memberText(data, "type") {
	case "keepalive", "keep_alive", "ping", "heartbeat":
		return true
	}
	return false
}
