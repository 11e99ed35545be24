package client

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// maxErrorDepth is how far an error's details may be wrapped in other objects.
const maxErrorDepth = 6

// parseAPIError reads an error in any of the shapes that servers use. The result
// refers to body until it has been annotated.
func parseAPIError(body []byte) *APIError {
	e := &APIError{Body: body}
	e.absorb(bytes.TrimPrefix(body, []byte(byteOrderMark)), 0)
	if e.RetryAfter == 0 {
		e.RetryAfter = waitInWords(e.Message)
	}
	return e
}

// absorb takes what e still lacks from a value, innermost details first.
func (e *APIError) absorb(value []byte, depth int) {
	if depth > maxErrorDepth {
		return
	}
	switch jsontext.Value(value).Kind() {
	case '"':
		e.Message = cmp.Or(e.Message, jsonText(value))
	case '[':
		e.absorb(firstElement(value), depth+1)
	case '{':
		members, _ := rawMembers(value) // the members before a fault still say something
		e.absorbMembers(members, depth)
		e.absorbWrapped(members["metadata"], depth)
	}
}

func (e *APIError) absorbMembers(members Extra, depth int) {
	// Beside a message, a string called "error" is only a label.
	label := jsonText(members["error"])
	if label == "" {
		e.absorb(members["error"], depth+1)
	}
	for _, name := range []string{"message", "Message", "error_description", "msg", "detail", "errors"} {
		e.absorb(members[name], depth+1)
	}
	if e.Message == "" {
		e.Message, label = cmp.Or(label, jsonText(members["title"])), ""
	}
	if kind := jsonText(members["type"]); kind != "error" {
		e.Type = cmp.Or(e.Type, kind)
	}
	e.Type = cmp.Or(e.Type, label)
	e.Code = cmp.Or(e.Code, jsonText(members["code"]))
	e.Param = cmp.Or(e.Param, jsonText(members["param"]))
	e.RequestID = cmp.Or(e.RequestID, jsonText(members["request_id"]))
	if status := failureStatus(jsonText(members["status"])); status != 0 {
		e.StatusCode = status
	}

	header := statedHeader(members["headers"])
	if wait, ok := askedWait(header); ok {
		e.RetryAfter = wait
	}
	e.RequestID = cmp.Or(e.RequestID, requestID(header))
}

// absorbWrapped adds the reason that a gateway got from the provider behind it. That
// is in the metadata's member raw, as JSON, as JSON in a string, or as plain text.
func (e *APIError) absorbWrapped(metadata []byte, depth int) {
	raw := rawMember(metadata, "raw")
	var inner APIError
	inner.absorb(raw, depth+1)
	if text := inner.Message; jsontext.Value(raw).Kind() == '"' {
		inner.Message = ""
		inner.absorb([]byte(text), depth+1)
		inner.Message = cmp.Or(inner.Message, strings.TrimSpace(text))
	}
	if !strings.Contains(e.Message, inner.Message) {
		e.Message = strings.TrimPrefix(e.Message+": "+inner.Message, ": ")
	}
	if status := failureStatus(e.Code); inner.Code != "" && (e.Code == "" || status != 0) {
		e.Code, e.codedStatus = inner.Code, status
	}
	e.Type, e.Param = cmp.Or(e.Type, inner.Type), cmp.Or(e.Param, inner.Param)
}

// failureStatus returns the HTTP status of a failure that text spells, or zero.
func failureStatus(text string) int {
	if status, err := strconv.Atoi(text); err == nil && status >= 400 && status < 600 {
		return status
	}
	return 0
}

// statedHeader reads the headers that an error event carries because it was too
// late to send them.
func statedHeader(object []byte) http.Header {
	header := http.Header{}
	members, _ := rawMembers(object) // most errors have none
	for name, value := range members {
		header.Set(name, jsonText(value))
	}
	return header
}

// isErrorJSON reports whether an event, or the body of a successful reply, is
// itself an error: one tagged as such, or an untagged one that holds an error.
func isErrorJSON(data []byte) bool {
	if !mentionsError(data) {
		return false
	}
	if tag := errorTagOf(data); tag != "" {
		// A class of error, such as server_error, may stand as the tag. An
		// extension's event, such as acme:tool_error, must be safe to ignore.
		return isErrorTag(tag) || strings.HasSuffix(tag, "_error") && !strings.ContainsAny(tag, ":.")
	}
	report := jsontext.Value(rawMember(data, "error"))
	details, _ := rawMembers(report) // it need not be an object
	return len(details) > 0 || report.Kind() == '"' && jsonText(report) != ""
}

// mentionsError is a quick test that spares most JSON a closer look.
func mentionsError(data []byte) bool { return bytes.Contains(data, []byte(`error"`)) }

func isErrorTag(tag string) bool { return tag == "error" || tag == "response.error" }

// errorTagOf returns the tag by which an object would say that it is an error, or "".
func errorTagOf(data []byte) string {
	if tag := memberText(data, "type"); tag != "" {
		return tag
	}
	return memberText(data, "object")
}

// lookalikes are the results or events that an operation declares, and that
// isErrorJSON would take for errors.
type lookalikes struct {
	untagged bool     // what has no tag, and a member called error
	errors   bool     // what is tagged or named "error" itself
	anyTag   bool     // whatever has another tag
	tags     []string // what has one of these
}

// include reports whether data, which looks like an error, is one of l.
func (l lookalikes) include(data []byte) bool {
	switch tag := errorTagOf(data); {
	case tag == "":
		return l.untagged
	case isErrorTag(tag):
		return l.errors
	default:
		return l.anyTag || slices.Contains(l.tags, tag)
	}
}

// isErrorReply is isErrorJSON for the body of a successful reply. What has an id
// and a state is a resource, which may well have an error to tell of.
func isErrorReply(data []byte) bool {
	if !isErrorJSON(data) {
		return false
	}
	state := jsontext.Value(rawMember(data, "status"))
	return rawMember(data, "id") == nil || state.Kind() != '"' || jsonText(state) == "error"
}

var lenientJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func isJSON(data []byte) bool { return jsontext.Value(data).IsValid(lenientJSON...) }

// firstElement returns that of a list, or nil.
func firstElement(list []byte) []byte {
	dec := jsontext.NewDecoder(bytes.NewBuffer(list), lenientJSON...)
	if _, err := dec.ReadToken(); err != nil {
		return nil
	}
	first, _ := dec.ReadValue() // nothing, if the list is empty
	return first
}

// memberText is jsonText for one member of an object.
func memberText(object []byte, name string) string { return jsonText(rawMember(object, name)) }

// jsonText returns a string's text or a number's digits, and otherwise "".
func jsonText(value []byte) string {
	switch jsontext.Value(value).Kind() {
	case '"':
		text, _ := jsontext.AppendUnquote(nil, bytes.TrimSpace(value)) // bad UTF-8 is replaced
		return string(text)
	case '0':
		return string(value)
	}
	return ""
}
