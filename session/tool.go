package session

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/respgen/respgen/gen"
)

// Tool is a function that a session runs for the model. [Func] and [RawFunc] make
// one, and [New] reports any fault in it.
type Tool struct {
	// Definition is what the model is told. It may be changed before [New].
	Definition gen.FunctionTool

	// bind reads a call's arguments and returns the work that they ask for.
	bind   func(args json.RawMessage) (job, error)
	schema *jsonschema.Resolved // set by compile
	err    error
}

type job func(context.Context) (gen.ToolOutput, error)

// Func returns a tool whose parameters are the fields of the struct A, in order.
// A field's jsonschema tag describes it, and omitempty or omitzero makes it
// optional. The tool is strict unless A has an optional field, a map or an any,
// which strict mode cannot express. A type that contains itself has no schema.
//
// Only arguments that follow the schema reach run. A result that is a string or a
// [gen.ToolOutput] goes to the model as it is, and any other as JSON. An error or
// a panic goes to the model as text.
func Func[A, R any](name, description string, run func(ctx context.Context, args A) (R, error)) Tool {
	schema, strict, err := inferSchema[A]()
	tool := newTool(name, description, schema, run)
	tool.Definition.Strict, tool.err = &strict, cmp.Or(tool.err, err)
	return tool
}

// RawFunc is [Func] with a JSON Schema of the caller's own, which is sent as it
// is, and with the arguments as bytes. The tool is not strict unless its
// definition is changed to say so.
func RawFunc[R any](name, description string, schema json.RawMessage, run func(ctx context.Context, args json.RawMessage) (R, error)) Tool {
	if len(schema) == 0 {
		schema = json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return newTool(name, description, bytes.Clone(bytes.TrimPrefix(schema, []byte(byteOrderMark))), run)
}

func newTool[A, R any](name, description string, schema json.RawMessage, run func(context.Context, A) (R, error)) Tool {
	tool := Tool{Definition: gen.FunctionTool{Name: name, Description: description, Parameters: schema, Strict: new(false)}}
	if run == nil {
		return tool
	}
	tool.bind = func(data json.RawMessage) (job, error) {
		var args A
		if err := json.Unmarshal(data, &args); err != nil {
			return nil, err
		}
		return func(ctx context.Context) (gen.ToolOutput, error) {
			result, err := run(ctx, args)
			if err != nil {
				return nil, err
			}
			return outputOf(result)
		}, nil
	}
	return tool
}

// outputOf returns a tool's result as it is to be sent. One that the schema forbids
// is not committed, as a server would refuse every later turn for it.
func outputOf(result any) (gen.ToolOutput, error) {
	output := gen.FunctionCallOutput{CallID: "call"}
	var err error
	switch result := result.(type) {
	case string:
		output.Output = gen.Text(result)
	case gen.ToolOutput:
		output.Output = result
		output, err = copyAs[gen.FunctionCallOutput](output) // the tool may reuse its result while others are still running
	default:
		var data []byte
		data, err = marshal(result)
		output.Output = gen.Text(data)
	}
	if err == nil {
		err = validateInput(&output)
	}
	if fault, ok := errors.AsType[*gen.ValidationError](err); ok {
		err = &gen.ValidationError{Path: strings.TrimPrefix(fault.Path, "input[0]."), Message: fault.Message}
	}
	if err != nil {
		return nil, fmt.Errorf("the tool ran, but its result cannot be sent: %w", err)
	}
	return output.Output, nil
}

// compile makes a tool ready for calls.
func (t *Tool) compile() (err error) {
	switch {
	case t.err != nil:
		return t.err
	case t.bind == nil:
		return errors.New("it has no function; make it with Func or RawFunc")
	case !portableID.MatchString(t.Definition.Name):
		return errors.New("a name is 1 to 64 letters, digits, underscores and hyphens")
	}
	if t.schema, err = compileSchema(t.Definition.Parameters); err != nil {
		return err
	}
	if root := t.schema.Schema(); root.Type != "object" && (root.Type != "" || len(root.Types) > 0) {
		return errors.New("the parameters must be an object, such as a struct")
	}
	return nil
}

// argumentsOf returns a call's arguments. Some servers send nothing for none.
func argumentsOf(call *gen.FunctionCall) (json.RawMessage, error) {
	args := strings.TrimSpace(call.Arguments)
	if args == "" && call.Status != gen.ItemStatusInProgress {
		args = "{}"
	}
	if !json.Valid([]byte(args)) {
		return nil, errors.New("they are cut short or not JSON")
	}
	return json.RawMessage(args), nil
}
