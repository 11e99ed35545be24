//go:build respgen

package server

import (
	"bytes"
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

// A request points to the body of any operation.
type request[T any] interface {
	*T
	json.Unmarshaler
	Validate() error
}

// check holds req to its schema. A lenient handler only refuses to guess at the members
// that it acts on. Those are read from sent, which is the same request as a [gen.Request].
func check[T any, R request[T]](c *call, sent *gen.Request, req R) error {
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
	mended, err := mend(sent)
	if err != nil {
		return err
	}
	if req, err = as[T, R](mended); err == nil {
		err = req.Validate()
	}
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		return problem(http.StatusBadRequest, "invalid_value", fault.Path, "%s %s.", fault.Path, fault.Message)
	}
	return err
}

// as returns a request as the body of some operation.
func as[T any, R request[T]](sent *gen.Request) (R, error) {
	if same, ok := any(sent).(R); ok {
		return same, nil
	}
	req := R(new(T))
	return req, convert(sent, req)
}

const hasWrongType = "has the wrong JSON type"

func wrongType(path string) error {
	return problem(http.StatusBadRequest, "invalid_value", path, "%s %s.", path, hasWrongType)
}

// mend returns a copy of a request, without what real clients send though the schema
// forbids it. The copy is only for validating, and shares the items that are valid.
func mend(sent *gen.Request) (*gen.Request, error) {
	settings := *sent
	items, isList := sent.Input.(gen.Items)
	if isList {
		settings.Input = nil
	}
	data, err := settings.MarshalJSON()
	if err != nil {
		return nil, err
	}
	mended := new(gen.Request)
	if err := mended.UnmarshalJSON(withoutHarmless(data)); err != nil || !isList {
		return mended, err
	}
	items = slices.Clone(items)
	for i, item := range items {
		if alone := (gen.Request{Input: items[i : i+1]}); item != nil && alone.Validate() != nil {
			if items[i], err = mendItem(item); err != nil {
				return nil, err
			}
		}
	}
	mended.Input = items
	return mended, nil
}

func mendItem(item gen.Item) (gen.Item, error) {
	data, err := item.MarshalJSON()
	if err != nil {
		return nil, err
	}
	item, err = gen.UnmarshalItem(withoutHarmless(data))
	if output, ok := item.(gen.ToolCallOutput); ok && standsAlone(output) {
		output.SetCallID("none")
	}
	return item, err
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
