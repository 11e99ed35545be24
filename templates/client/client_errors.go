package client

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

// The failures to test for with [errors.Is].
var (
	// ErrTruncated means that a stream ended before its terminal event.
	ErrTruncated = errors.New("the stream ended before the response was finished")
	// ErrTimeout means that the connect, receive or progress timeout ran out.
	ErrTimeout = errors.New("timed out")
	// ErrTooLarge means that a reply passed the limit that [WithSizeLimit] sets.
	ErrTooLarge = errors.New("too large")
)

// CodeUnexpectedReply is the Code of an [APIError] that no server reported: the
// status was a success, but the reply or an event had the wrong format, as a login
// page has. The Message quotes the reply.
const CodeUnexpectedReply = "unexpected_reply"

const (
	maxErrorBody    = 64 << 10
	maxErrorMessage = 4 << 10
	maxErrorExcerpt = 300
)

func tooLarge(what string, sizeLimit int) error {
	return fmt.Errorf("%w: %s is over %d bytes; WithSizeLimit sets the limit", ErrTooLarge, what, sizeLimit)
}

// APIError is a failure that a server reported, by its HTTP status, an error
// event or a failed response. With [CodeUnexpectedReply] it stands for a reply in
// the wrong format. Credentials that the server echoed are blanked out in every
// field.
type APIError struct {
	// StatusCode is the status that an error event states, or else that of the
	// HTTP reply: 200 for a failure that came after the headers.
	StatusCode int
	// Type is the kind of error, such as "invalid_request_error".
	Type string
	// Code is the server's name or number for the error.
	Code string
	// Param is the part of the request that was at fault.
	Param string
	// Message is the server's explanation, or else the start of its reply.
	Message string
	// RequestID is the server's id for the request.
	RequestID string
	// RetryAfter is how long the server asked the caller to wait.
	RetryAfter time.Duration
	// Header holds the headers of the HTTP reply.
	Header http.Header
	// Body is the first 64 KiB of what the server sent.
	Body []byte

	// quotes asks annotate to add the start of Body to Message.
	quotes bool
	// codedStatus is the status that a gateway gave as its code, if Code is the
	// provider's instead.
	codedStatus int
}

// Error gives the status, code, message and request id.
func (e *APIError) Error() string {
	text := "API error"
	if e.StatusCode >= http.StatusMultipleChoices {
		text = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.StatusCode, http.StatusText(e.StatusCode)))
	}
	if code := cmp.Or(e.Code, e.Type); code != "" {
		text += " (" + code + ")"
	}
	if e.Message != "" {
		text += ": " + e.Message
	}
	var notes []string
	if e.Param != "" && !strings.Contains(e.Message, e.Param) {
		notes = append(notes, "param "+e.Param)
	}
	if e.RetryAfter > 0 {
		notes = append(notes, "retry after "+e.RetryAfter.String())
	}
	if e.RequestID != "" {
		notes = append(notes, "request "+e.RequestID)
	}
	if len(notes) > 0 {
		text += " [" + strings.Join(notes, ", ") + "]"
	}
	return text
}

// replyFault is how a check says that JSON is not the result asked for. It becomes
// an unexpectedReply.
type replyFault string

func (f replyFault) Error() string { return string(f) }

// unexpectedReply reports a reply that has the wrong format.
func unexpectedReply(fault string, body []byte) *APIError {
	if len(bytes.TrimSpace(body)) == 0 {
		return &APIError{Code: CodeUnexpectedReply, Message: "the reply is empty"}
	}
	return &APIError{Code: CodeUnexpectedReply, Message: "the reply " + fault, Body: body, quotes: true}
}

// replyOrigin is where a reply came from. Its zero value is nowhere known.
type replyOrigin struct {
	client *Client
	status int
	header http.Header
}

// annotate readies an error for the caller. It adds what the HTTP reply says,
// takes out credentials, and only then cuts long text, so that no part of one is
// left. The result does not refer to any read buffer.
func (o replyOrigin) annotate(err error) error {
	if err == nil {
		return nil
	}
	redact := func(text string) string { return text }
	if o.client != nil {
		redact = o.client.settings().redact
	}
	found, ok := err.(*APIError) //nolint:errorlint // a wrapper would be lost
	if !ok {
		if text := redact(err.Error()); text != err.Error() {
			return &redactedError{text, func(target error) bool { return errors.Is(err, target) }}
		}
		return err
	}

	body := redact(string(found.Body[:min(len(found.Body), errorBodyRead)]))
	e := &APIError{
		StatusCode: cmp.Or(found.StatusCode, o.status),
		Type:       shorten(redact(found.Type), maxErrorExcerpt),
		Code:       shorten(redact(found.Code), maxErrorExcerpt),
		Param:      shorten(redact(found.Param), maxErrorExcerpt),
		Message:    shorten(redact(found.Message), maxErrorMessage),
		RequestID:  shorten(redact(cmp.Or(requestID(o.header), found.RequestID)), maxErrorExcerpt),
		RetryAfter: found.RetryAfter,
		Header:     o.header.Clone(),
		Body:       []byte(body[:min(len(body), maxErrorBody)]),
	}
	if e.Message == "" {
		e.Message = excerpt(e.Body, redact(o.header.Get("Content-Encoding")))
	} else if found.quotes {
		e.Message += ": " + excerpt(e.Body, redact(o.header.Get("Content-Encoding")))
	}
	if wait, ok := askedWait(o.header); ok {
		e.RetryAfter = wait
	}
	if e.Header == nil {
		e.Header = found.Header.Clone()
	}
	for _, values := range e.Header {
		for i, value := range values {
			values[i] = redact(value)
		}
	}
	return e
}

// excerpt returns the start of a body, on one line. A transport that undoes an
// encoding removes its header, so one that is left explains unreadable bytes.
func excerpt(body []byte, encoding string) string {
	text := strings.Join(strings.Fields(string(body)), " ")
	if encoding != "" && !utf8.ValidString(text) {
		text = "the body has Content-Encoding " + encoding + ", which the HTTP client did not undo"
	}
	return shorten(text, maxErrorExcerpt)
}

func shorten(text string, size int) string {
	if len(text) > size {
		text = text[:size] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

func requestID(header http.Header) string {
	for _, name := range []string{"X-Request-Id", "Request-Id", "Apim-Request-Id", "X-Amzn-Requestid"} {
		if id := header.Get(name); id != "" {
			return id
		}
	}
	return ""
}
