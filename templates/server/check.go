//go:build respgen

package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"net/http"

	"github.com/respgen/respgen/gen"
)

// minTokenLimit is the least of the limit on a request's JSON tokens, which rises
// with the size limit. A value takes far more memory than its shortest JSON.
const minTokenLimit = 4 << 20

func (c *call) decodeRequest(data []byte, into json.Unmarshaler) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")))
	if !bytes.HasPrefix(data, []byte("{")) {
		return problem(http.StatusBadRequest, "invalid_json", "", "The request must be a JSON object.")
	}
	if most := max(minTokenLimit, c.SizeLimit/16); hasMoreTokens(data, most) {
		return problem(http.StatusRequestEntityTooLarge, "request_too_large", "", "The request has over %d JSON tokens.", most)
	}
	if err := into.UnmarshalJSON(data); err != nil {
		return problem(http.StatusBadRequest, "invalid_json", "", "The request is not valid JSON: %v.", err)
	}
	return nil
}

func hasMoreTokens(data []byte, most int) bool {
	if len(data) <= most {
		return false
	}
	dec := lenientDecoder(data)
	for range most + 1 {
		if _, err := dec.ReadToken(); err != nil {
			return false // decoding reports a fault
		}
	}
	return true
}

func lenientDecoder(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// A request is the body of any operation.
type request interface {
	json.Marshaler
	json.Unmarshaler
	Validate() error
}

// check holds a request to its schema, using spare, another of its type. A lenient
// handler only refuses to guess at the members that it acts on.
func (c *call) check(req, spare request, extra gen.Extra) error {
	if c.Lenient {
		for _, name := range []string{"input", "previous_response_id", "store", "stream", "tool_choice"} {
			if extra[name] != nil {
				return problem(http.StatusBadRequest, "invalid_value", name, "%s has the wrong JSON type.", name)
			}
		}
		return nil
	}
	if req.Validate() == nil {
		return nil
	}
	data, err := req.MarshalJSON()
	if err == nil {
		err = cmp.Or(spare.UnmarshalJSON(withoutHarmless(data)), spare.Validate())
	}
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		return problem(http.StatusBadRequest, "invalid_value", fault.Path, "%s %s.", fault.Path, fault.Message)
	}
	return err
}

// withoutHarmless takes out of a request what real clients send though the schema
// forbids it, and no backend is misled by: null for a member that is not set, the
// annotations of an answer that is sent back, and other providers' include values.
func withoutHarmless(data []byte) []byte {
	var out bytes.Buffer
	dec := lenientDecoder(data)
	enc := jsontext.NewEncoder(&out, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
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

// checkOutputs refuses a function's output that answers no call. The last count
// items are those that the request itself has.
func checkOutputs(items gen.Items, count int) error {
	calls := map[string]bool{}
	for _, item := range items {
		switch item := item.(type) {
		case *gen.FunctionCall:
			calls[item.CallID] = true
		case *gen.ItemReference, *gen.Compaction:
			return nil // it may stand for any call
		}
	}
	for i, item := range items[len(items)-count:] {
		if output, ok := item.(*gen.FunctionCallOutput); ok && !calls[output.CallID] {
			return problem(http.StatusBadRequest, "invalid_value", fmt.Sprintf("input[%d].call_id", i),
				"No function call has the call_id %.100q.", output.CallID)
		}
	}
	return nil
}
