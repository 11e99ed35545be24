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
const maxErrorDepth = 4

// parseAPIError reads an error in any of the shapes that servers use. The result
// refers to body until it has been annotated.
func parseAPIError(body []byte) *APIError {
	e := &APIError{Body: body}
	e.absorb(bytes.TrimPrefix(body, []byte(byteOrderMark)), 0)
	return e
}

// absorb takes what e still lacks from a value, innermost details first.
func (e *APIError) absorb(value jsontext.Value, depth int) {
	if depth > maxErrorDepth {
		return
	}
	switch value.Kind() {
	case '"':
		e.Message = cmp.Or(e.Message, jsonText(value))
	case '[':
		dec := lenientDecoder(value)
		if _, err := dec.ReadToken(); err == nil {
			first, _ := dec.ReadValue() // nothing, if the list is empty
			e.absorb(first, depth+1)
		}
	case '{':
		e.absorbMembers(jsonMembers(value), depth)
	}
}

func (e *APIError) absorbMembers(members map[string]jsontext.Value, depth int) {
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
	if status, err := strconv.Atoi(jsonText(members["status"])); err == nil && status >= 400 && status < 600 {
		e.StatusCode = status
	}

	header := statedHeader(members)
	if wait, ok := askedWait(header); ok {
		e.RetryAfter = wait
	}
	e.RequestID = cmp.Or(e.RequestID, requestID(header))
}

// statedHeader returns the headers that an error event carries because it was
// too late to send them.
func statedHeader(members map[string]jsontext.Value) http.Header {
	header := http.Header{}
	for name, value := range jsonMembers(members["headers"]) {
		header.Set(name, jsonText(value))
	}
	return header
}

// isErrorJSON reports whether an event, or the body of a successful reply, is
// itself an error: one tagged as such, or an untagged one that holds an error.
func isErrorJSON(data []byte) bool {
	if !bytes.Contains(data, []byte(`error"`)) {
		return false
	}
	members := jsonMembers(data)
	if tag := tagOfMembers(members); tag != "" {
		// A class of error, such as server_error, may stand as the tag. An
		// extension's event, such as acme:tool_error, must be safe to ignore.
		return tag == "error" || tag == "response.error" || strings.HasSuffix(tag, "_error") && !strings.ContainsAny(tag, ":.")
	}
	report := members["error"]
	return len(jsonMembers(report)) > 0 || report.Kind() == '"' && jsonText(report) != ""
}

func tagOfMembers(members map[string]jsontext.Value) string {
	return cmp.Or(jsonText(members["type"]), jsonText(members["object"]))
}

// lookalikes are the results or events that an operation declares, and that
// isErrorJSON would take for errors. What is tagged "error" is never among them.
type lookalikes struct {
	untagged bool     // what has no tag, and a member called error
	anyTag   bool     // whatever has a tag
	tags     []string // what has one of these
}

// include reports whether data, which looks like an error, is one of l.
func (l lookalikes) include(data []byte) bool {
	tag := tagOfMembers(jsonMembers(data))
	if tag == "" {
		return l.untagged
	}
	return strings.HasSuffix(tag, "_error") && (l.anyTag || slices.Contains(l.tags, tag))
}

// isErrorReply is isErrorJSON for the body of a successful reply. What has an id
// and a state is a resource, which may well have an error to tell of.
func isErrorReply(data []byte) bool {
	if !isErrorJSON(data) {
		return false
	}
	members := jsonMembers(data)
	state := members["status"]
	return members["id"] == nil || state.Kind() != '"' || jsonText(state) == "error"
}

func lenientDecoder(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func isJSON(data []byte) bool {
	return jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// jsonMembers returns the members of an object, as far as it is well formed.
func jsonMembers(value jsontext.Value) map[string]jsontext.Value {
	if value.Kind() != '{' {
		return nil
	}
	members := map[string]jsontext.Value{}
	dec := lenientDecoder(value)
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() == '"' {
		var raw jsontext.Value
		if raw, err = dec.ReadValue(); err != nil {
			break
		}
		name := jsonText(raw)
		if raw, err = dec.ReadValue(); err == nil {
			end := int(dec.InputOffset())
			members[name] = value[end-len(raw) : end]
		}
	}
	return members
}

// jsonText returns a string's text or a number's digits, and otherwise "".
func jsonText(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		text, _ := jsontext.AppendUnquote(nil, bytes.TrimSpace(value)) // bad UTF-8 is replaced
		return string(text)
	case '0':
		return string(value)
	}
	return ""
}
