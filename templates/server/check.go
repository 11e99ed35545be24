//go:build respgen

package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// minTokenLimit is the least of the limit on a request's JSON tokens, which rises
// with the size limit. A value takes far more memory than its shortest JSON.
const minTokenLimit = 4 << 20

func (c *call) decodeRequest(ctx context.Context, data []byte, share *claim) (*gen.Request, error) {
	const byteOrderMark = "\xef\xbb\xbf"
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil, problem(http.StatusBadRequest, "invalid_json", "", "The request must be a JSON object.")
	}
	if most := max(minTokenLimit, c.SizeLimit/16); hasMoreTokens(data, most) {
		return nil, problem(http.StatusRequestEntityTooLarge, "request_too_large", "",
			"The request has over %d JSON tokens.", most)
	}
	if err := share.addDecoding(ctx, data); err != nil {
		return nil, err
	}
	req := new(gen.Request)
	if err := req.UnmarshalJSON(data); err != nil {
		return nil, problem(http.StatusBadRequest, "invalid_json", "", "The request is not valid JSON: %v.", err)
	}
	return req, nil
}

func hasMoreTokens(data []byte, most int) bool {
	if len(data) <= most {
		return false
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), lenientJSON)
	for range most + 1 {
		if _, err := dec.ReadToken(); err != nil {
			return false // decoding reports a fault
		}
	}
	return true
}

// A request is the body of any operation.
type request interface {
	json.Marshaler
	json.Unmarshaler
	Validate() error
}

// check holds req to its schema, and overwrites spare, which is of the same type. A
// lenient handler only refuses to guess at the members that it acts on. Those are
// read from sent, which is the same request as a [gen.Request].
func (c *call) check(sent *gen.Request, req, spare request) error {
	if c.Lenient {
		for _, name := range []string{"input", "previous_response_id", "store", "stream", "background", "tool_choice"} {
			if sent.Extra[name] != nil {
				return wrongType(name)
			}
		}
		return nil
	}
	if req.Validate() == nil {
		return nil
	}
	err := cmp.Or(convertTolerantly(req, spare), spare.Validate())
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		return problem(http.StatusBadRequest, "invalid_value", fault.Path, "%s %s.", fault.Path, fault.Message)
	}
	return err
}

func wrongType(path string) error {
	return problem(http.StatusBadRequest, "invalid_value", path, "%s has the wrong JSON type.", path)
}

// convertTolerantly copies a request, and mends what real clients send though the
// schema forbids it.
func convertTolerantly(from, to request) error {
	data, err := from.MarshalJSON()
	if err != nil {
		return err
	}
	var mended gen.Request
	if err := mended.UnmarshalJSON(withoutHarmless(data)); err != nil {
		return err
	}
	for _, item := range InputItems(mended.Input) {
		if output, ok := item.(gen.ToolCallOutput); ok && standsAlone(output) {
			output.SetCallID("none")
		}
	}
	if same, ok := to.(*gen.Request); ok {
		*same = mended
		return nil
	}
	return convert(mended, to)
}

// standsAlone reports whether an output names its tool in place of a call. That is how
// Codex delivers a scheduled task.
func standsAlone(output gen.ToolCallOutput) bool {
	return output.GetCallID() == "" && has(output, "name")
}

// withoutHarmless takes out of a request what misleads no backend: null for a member
// that is not set, the annotations of an answer that is sent back, and other
// providers' include values.
func withoutHarmless(data []byte) []byte {
	var out bytes.Buffer
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), lenientJSON)
	enc := jsontext.NewEncoder(&out, lenientJSON)
	for {
		token, err := dec.ReadToken()
		if err != nil { // the end, as data is our own encoding
			return out.Bytes()
		}
		if kind, read := dec.StackIndex(dec.StackDepth()); kind == '{' && read%2 == 1 {
			name := token.String()
			if next := dec.PeekKind(); next == 'n' || next == '[' && (name == "annotations" || name == "include") {
				_ = dec.SkipValue()
				continue
			}
			token = jsontext.String(name)
		}
		_ = enc.WriteToken(token)
	}
}

// checkOutputs refuses a tool's output that answers no call. The last count items
// are those that the request itself has.
func checkOutputs(items gen.Items, count int) error {
	calls := map[string][]gen.ToolCall{}
	for _, item := range items {
		switch item := item.(type) {
		case gen.ToolCall:
			calls[item.GetCallID()] = append(calls[item.GetCallID()], item)
		case *gen.ItemReference, *gen.Compaction:
			return nil // it may stand for any call
		}
	}
	for i, item := range items[len(items)-count:] {
		output, ok := item.(gen.ToolCallOutput)
		if ok && !standsAlone(output) && !slices.ContainsFunc(calls[output.GetCallID()], output.Answers) {
			return problem(http.StatusBadRequest, "invalid_value", fmt.Sprintf("input[%d].call_id", i),
				"The %s answers no call: there is none with the id %.100q.", output.GetType(), output.GetCallID())
		}
	}
	return nil
}
