//go:build respgen

package gen

import (
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"maps"
	"slices"
)

// check returns the error of a response that failed or whose answer cannot be
// read. It first puts arguments that came as an object where callers look for them.
func (r *Response) check() error {
	r.Output = withArgumentsAsText(r.Output)
	if failure := r.failure(); failure != nil {
		return failure
	}
	if r.isForeign() {
		return replyFault("is not a response")
	}
	return checkAnswer(r.Output, r.Extra)
}

// isForeign reports whether r was decoded from some other JSON than a response.
func (r *Response) isForeign() bool {
	return r.Status == "" && r.Output == nil && r.Extra["output"] == nil
}

func (r *Response) isRunning() bool {
	return r.Status == ResponseStatusQueued || r.Status == ResponseStatusInProgress
}

func (r *Response) hasSucceeded() bool {
	return r.Status == ResponseStatusCompleted || r.Status == ResponseStatusIncomplete
}

// finalStatus returns how a response ended, if nothing but the response says so.
func (r *Response) finalStatus() ResponseStatus {
	switch {
	case r.failure() != nil:
		return ResponseStatusFailed
	case r.Status == ResponseStatusIncomplete, r.Status == "" && r.IncompleteDetails != nil:
		return ResponseStatusIncomplete
	}
	return ResponseStatusCompleted
}

// failure returns what a failed response says about itself, or nil.
func (r *Response) failure() *APIError {
	if r.hasSucceeded() {
		return nil
	}
	report := []byte(r.Extra["error"])
	if r.Error != nil {
		report, _ = r.Error.MarshalJSON() // without it, the error says less
	}
	failure := parseAPIError(report)
	if r.Status != ResponseStatusFailed && failure.Message == "" && failure.Code == "" {
		return nil
	}
	failure.Message = cmp.Or(failure.Message, "the response failed")
	return failure
}

// checkOutput is the check of a result that is nothing without its output.
func checkOutput(output Items, extra Extra) error {
	if output == nil && extra["output"] == nil {
		return replyFault("has no output")
	}
	return checkAnswer(output, extra)
}

// checkAnswer refuses output in which a member that carries the answer has the
// wrong JSON type, as the answer would otherwise seem empty. The Extra is that
// of the output's owner.
func checkAnswer(output Items, extra Extra) error {
	if extra["output"] != nil {
		return unreadableAnswer("output")
	}
	for i, item := range output {
		if path := misfitInItem(item); path != "" {
			return unreadableAnswer(fmt.Sprintf("output[%d].%s", i, path))
		}
	}
	return nil
}

func misfitInItem(item Item) string {
	switch item := item.(type) {
	case *FunctionCall:
		return misfitMember(item.Extra, "arguments", item.Arguments == "" && objectText(item.Extra["arguments"]) == "")
	case *Message:
		for i, part := range item.parts() {
			if name := misfitInPart(part); name != "" {
				return fmt.Sprintf("content[%d].%s", i, name)
			}
		}
		return misfitMember(item.Extra, "content", item.Content == nil)
	}
	return ""
}

func misfitInPart(part Content) string {
	switch part := part.(type) {
	case *OutputText:
		return misfitMember(part.Extra, "text", part.Text == "")
	case *PlainText:
		return misfitMember(part.Extra, "text", part.Text == "")
	case *Refusal:
		return misfitMember(part.Extra, "refusal", part.Refusal == "")
	}
	return ""
}

// misfitMember returns name if that member went to Extra and its field is unset.
func misfitMember(extra Extra, name string, unset bool) string {
	if unset && extra[name] != nil {
		return name
	}
	return ""
}

func unreadableAnswer(path string) error {
	return fmt.Errorf("the answer cannot be read: %w", &ValidationError{Path: path, Message: "has the wrong JSON type"})
}

// withArgumentsAsText applies argumentsAsText to each item. It changes no item and
// no list that it is given.
func withArgumentsAsText(output Items) Items {
	shared := true
	for i, item := range output {
		if mended, changed := argumentsAsText(item); changed {
			if shared {
				output, shared = slices.Clone(output), false
			}
			output[i] = mended
		}
	}
	return output
}

// argumentsAsText returns a copy of a function call whose arguments came as an
// object, with the JSON text that the protocol asks for. Any other item stays as it is.
func argumentsAsText(item Item) (_ Item, changed bool) {
	call, ok := item.(*FunctionCall)
	if !ok || call.Arguments != "" || objectText(call.Extra["arguments"]) == "" {
		return item, false
	}
	mended := *call
	mended.Extra = maps.Clone(call.Extra)
	delete(mended.Extra, "arguments")
	mended.Arguments = objectText(call.Extra["arguments"])
	return &mended, true
}

// objectText returns the JSON of a value that is an object, and otherwise "".
func objectText(value []byte) string {
	if len(value) == 0 || jsontext.Value(value).Kind() != '{' {
		return ""
	}
	return string(value)
}
