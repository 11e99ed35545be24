//go:build respgen

package gen

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
)

// Stream is a response that arrives as events. One goroutine at a time may read
// it, and any may close it.
type Stream struct {
	events *EventStream[Event]
	folded Accumulator
	queued []Event // what is left of a reply that came as one JSON document
	result *Response
	// overload is why the request was sent again, until the new reply has an event.
	overload error
	err      error // how it ended; io.EOF if well
}

// NewStream returns a stream of the events that source supplies, for another
// transport or for a fake. The client, which may be nil, gives the size limit and
// the credentials to keep out of errors.
func NewStream(source EventSource, client *Client) *Stream {
	return streamOver(&EventStream[Event]{origin: replyOrigin{client: client}, source: source, parse: UnmarshalEvent})
}

// foldStream takes what callStream returns.
func foldStream(events *EventStream[Event], err error) (*Stream, error) {
	if err != nil {
		return nil, err
	}
	return streamOver(events), nil
}

func streamOver(events *EventStream[Event]) *Stream {
	s := &Stream{events: events}
	if client := events.origin.client; client != nil {
		s.folded.SizeLimit = client.settings().sizeLimit
	}
	return s
}

// Events yields the remaining events as they came, those that report a failure
// included. The caller may keep them but must not change them before it is done
// with the stream. If the response failed or was cut off, the error that
// [Stream.Response] returns is yielded last. Leaving the loop early leaves the
// stream open.
//
// An overload that comes as an event before any output is retried like a 503, and
// not yielded. The next attempt's events follow, from its own response.created.
func (s *Stream) Events() iter.Seq2[Event, error] { return yieldEvents(s.next) }

// Response reads what is left of the stream and returns the response. After a
// failure it returns the partial response, never nil, together with the error:
// an [*APIError], [ErrTruncated], or whatever stopped the reading. An incomplete
// response is not an error.
func (s *Stream) Response() (*Response, error) {
	for s.err == nil {
		_, _ = s.next() // the error is kept in s.err
	}
	if isEnd(s.err) {
		return s.response(), nil
	}
	return s.response(), s.err
}

// response returns the response of a stream that has ended.
func (s *Stream) response() *Response {
	if s.result == nil {
		s.result = s.folded.snapshot()
	}
	return s.result
}

// Close frees the connection. It may be called more than once, and while another
// goroutine is reading.
func (s *Stream) Close() error { return s.events.Close() }

// Header returns the headers of the HTTP reply, or nil if there was none.
func (s *Stream) Header() http.Header { return s.events.Header() }

func (s *Stream) next() (Event, error) {
	for s.err == nil {
		event, size, err := s.receive()
		if err == nil {
			err = s.folded.add(event, size)
		}
		if err != nil {
			s.end(err)
			break
		}
		s.overload = nil
		hasFailed := s.folded.failure != nil
		if (hasFailed || s.folded.finished) && s.retryOverload() {
			continue
		}
		if s.folded.finished || hasFailed && s.isLastError(event) {
			s.end(io.EOF) // so the connection is given back before the caller sees the event
		}
		return event, nil
	}
	return nil, s.err
}

// retryOverload sends the request again if the server has just said that it is too
// busy, before any output. It reports whether the event that said so is to be dropped.
func (s *Stream) retryOverload() bool {
	call, overload := s.events.call, s.folded.earlyOverload()
	// A call without a body follows a response that exists, and would only fail again.
	if call == nil || call.op.body == nil || overload == nil {
		return false
	}
	wait, allowed := call.retryDelay(overload)
	if !allowed {
		return false
	}
	s.overload = s.events.origin.annotate(overload)
	err := s.events.resend(wait, s.overload, s.folded.finished)
	s.folded = Accumulator{SizeLimit: s.folded.SizeLimit}
	if err != nil {
		s.end(err)
	}
	return true
}

// isLastError reports whether to stop at an event of a stream that has failed.
// The client's transports wait a moment for response.failed. Another source cannot
// be timed, so it is read on only after a stream's own error, which has no status.
func (s *Stream) isLastError(event Event) bool {
	return !s.events.expectEnd() && (s.folded.failure.StatusCode != 0 || event.GetType() == "")
}

// receive returns the next event and, if known, the size of its JSON.
func (s *Stream) receive() (Event, int, error) {
	if len(s.queued) == 0 {
		event, data, err := s.events.next()
		if err == nil {
			return event, len(data), nil
		}
		if s.queued = eventsOfDocument(s.events.takeDocument()); len(s.queued) == 0 {
			return nil, 0, err
		}
		s.events.err = io.EOF
	}
	event := s.queued[0]
	s.queued = s.queued[1:]
	return event, 0, nil
}

// end settles the outcome. What the server reported comes before what then
// happened to the connection.
func (s *Stream) end(cause error) {
	s.events.stop(cause, isEnd(cause))
	s.err = cause
	if isEnd(cause) || s.folded.failure != nil {
		s.err = s.events.origin.annotate(s.folded.outcome(s.response()))
	}
	if s.err == nil {
		s.err = io.EOF
	} else if _, explained := errors.AsType[*APIError](s.err); !explained && s.overload != nil {
		s.err = fmt.Errorf("%w, on a retry after: %w", s.err, s.overload)
	}
	if s.events.observation != nil {
		s.events.observation.finish(s.response(), s.err)
	}
}

// eventsOfDocument stands in for a server that answered a stream request with a
// whole response. It returns nil if the document is not one.
func eventsOfDocument(document []byte) []Event {
	var r Response
	if document == nil || r.UnmarshalJSON(document) != nil || r.isForeign() {
		return nil
	}
	var events []Event
	for i, item := range r.Output {
		if message, ok := item.(*Message); ok {
			for j, part := range message.parts() {
				if kind, text := textOfPart(part); kind == messageText && text != "" {
					events = append(events, &OutputTextDeltaEvent{
						SequenceNumber: len(events), ItemID: message.ID, OutputIndex: i, ContentIndex: j, Delta: text,
					})
				}
			}
		}
		events = append(events, &OutputItemDoneEvent{SequenceNumber: len(events), OutputIndex: i, Item: item})
	}
	switch n, status := len(events), r.finalStatus(); {
	case status == ResponseStatusFailed:
		return append(events, &ResponseFailedEvent{SequenceNumber: n, Response: r})
	case status == ResponseStatusIncomplete:
		return append(events, &ResponseIncompleteEvent{SequenceNumber: n, Response: r})
	case r.isRunning():
		return append(events, &ResponseInProgressEvent{SequenceNumber: n, Response: r})
	default:
		return append(events, &ResponseCompletedEvent{SequenceNumber: n, Response: r})
	}
}
