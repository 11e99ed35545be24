package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/replay"
	"github.com/respgen/respgen/session/internal/schema"
)

// Tool is something that a session runs for the model. [Func], [RawFunc] and [Handle]
// make one, and [New] reports any fault in it. Sessions may share one.
type Tool struct {
	// Definition is what the model is told of a function. It may be changed before [New].
	Definition gen.FunctionTool

	// made is the tool as it was made, or nil if that has a fault.
	made *handler
	// bindArguments reads a function's checked arguments.
	bindArguments func(call gen.ToolCall, args []byte) (job, error)
	err           error
}

// A handler is a tool that is ready for calls. It never changes.
type handler struct {
	definition gen.Tool
	key        gen.ToolKey
	// sample is an empty call of the kind that it takes.
	sample gen.ToolCall
	// bind checks a call, and returns the work that it asks for.
	bind func(gen.ToolCall) (job, error)
}

func (h *handler) takes(call gen.ToolCall) bool {
	return reflect.TypeOf(call) == reflect.TypeOf(h.sample)
}

// Func returns a tool whose parameters are the fields of the struct A, in order.
// A field's jsonschema tag describes it, tags such as enum and minimum constrain it,
// and omitempty or omitzero makes it optional. The tool is strict unless A has
// something that strict mode cannot express, such as an optional field or a map.
//
// Only arguments that follow the schema reach run. A result that is a string, a
// [gen.Content] such as an image, or a list of those contents goes to the model as it
// is, and any other as JSON. An error or a panic goes to the model as text.
func Func[A, R any](name, description string, run func(ctx context.Context, args A) (R, error)) Tool {
	parameters, err := schema.For[A]()
	return newFunction(name, description, parameters, err, run)
}

// RawFunc is [Func] with a JSON Schema of the caller's own, which is sent as it
// is, and with the arguments as bytes. The tool is not strict unless its
// definition is changed to say so.
func RawFunc[R any](
	name, description string, parameters json.RawMessage, run func(ctx context.Context, args json.RawMessage) (R, error),
) Tool {
	if len(parameters) == 0 {
		parameters = json.RawMessage(`{"type":"object","properties":{}}`)
	}
	parsed, err := schema.Parse(parameters)
	return newFunction(name, description, parsed, err, run)
}

func newFunction[A, R any](
	name, description string, parameters *schema.Schema, err error, run func(context.Context, A) (R, error),
) Tool {
	tool := Tool{Definition: gen.FunctionTool{Name: name, Description: description}, err: err}
	if err != nil || run == nil {
		return tool
	}
	tool.bindArguments = func(call gen.ToolCall, data []byte) (job, error) {
		var args A
		if err := json.Unmarshal(data, &args); err != nil {
			return nil, err
		}
		return func(ctx context.Context) (gen.ToolCallOutput, error) {
			result, err := run(ctx, args)
			if err != nil {
				return nil, err
			}
			return calls.OutputOf(call, result)
		}, nil
	}
	own := tool.Definition
	own.Parameters, own.Strict = parameters.JSON, new(parameters.Strict)
	tool.Definition.Parameters, tool.Definition.Strict = bytes.Clone(parameters.JSON), new(parameters.Strict)
	tool.made, _ = tool.newHandler(&own, parameters) // New reports a fault, unless the definition is mended first
	return tool
}

func (t *Tool) newHandler(definition *gen.FunctionTool, parameters *schema.Schema) (*handler, error) {
	if !replay.IsPortableName(definition.Name) {
		return nil, errors.New("a name is 1 to 64 letters, digits, underscores and hyphens")
	}
	if !parameters.IsObject() {
		return nil, errors.New("the parameters must be an object, such as a struct")
	}
	bindArguments := t.bindArguments
	bind := func(call gen.ToolCall) (job, error) {
		function, _ := call.(*gen.FunctionCall)
		var work job
		args, err := parameters.Check([]byte(function.Arguments))
		if err == nil {
			work, err = bindArguments(call, args)
		}
		if err != nil {
			return nil, fmt.Errorf("invalid arguments: %w", err)
		}
		return work, nil
	}
	return &handler{definition: definition, key: gen.ToolKeyOf(definition), sample: anyFunctionCall, bind: bind}, nil
}

var anyFunctionCall = new(gen.FunctionCall)

// Handle returns a tool that offers tool to the model and runs its calls of type C, which
// may be any kind that an overlay declares:
//
//	session.Handle(&gen.ShellTool{}, func(ctx context.Context, call *gen.ShellCall) (*gen.ShellCallOutput, error) { ... })
//
// The session fills in the output's call id. An error or a panic goes to the model as
// text. Tools of one kind are told apart by their name or their server_label.
func Handle[C gen.ToolCall, O gen.ToolCallOutput](tool gen.Tool, run func(ctx context.Context, call C) (O, error)) Tool {
	copied, err := copyTemplate(&gen.Request{Tools: gen.Tools{tool}})
	if err != nil || run == nil {
		return Tool{err: err}
	}
	h := &handler{definition: copied.Tools[0], key: gen.ToolKeyOf(copied.Tools[0])}
	result := Tool{Definition: gen.FunctionTool{Name: h.key.String()}}
	if kind := reflect.TypeFor[C](); kind.Kind() == reflect.Pointer {
		h.sample, _ = reflect.New(kind.Elem()).Interface().(gen.ToolCall)
	}
	if h.sample == nil || !h.sample.Calls(h.key.Type) {
		result.err = fmt.Errorf("its calls are not of the type %v", reflect.TypeFor[C]())
		return result
	}
	if _, ok := h.sample.NewOutput().(O); !ok {
		result.err = fmt.Errorf("a %T is answered by a %T, not by a %v", h.sample, h.sample.NewOutput(), reflect.TypeFor[O]())
		return result
	}
	h.bind = func(call gen.ToolCall) (job, error) {
		return func(ctx context.Context) (gen.ToolCallOutput, error) {
			own, _ := gen.CloneItem(call).(C)
			output, err := run(ctx, own)
			if err != nil {
				return nil, err
			}
			return calls.Sendable(call, output)
		}, nil
	}
	result.made = h
	return result
}

// ready returns the tool's handler. That of a function whose definition is as it was made
// is shared, so a session with many tools starts quickly.
func (t *Tool) ready() (*handler, error) {
	switch {
	case t.err != nil:
		return nil, t.err
	case t.made != nil && (t.bindArguments == nil || reflect.DeepEqual(t.made.definition, &t.Definition)):
		return t.made, nil
	case t.bindArguments == nil:
		return nil, errors.New("it has no function; make it with Func, RawFunc or Handle")
	}
	parameters, err := schema.Parse(t.Definition.Parameters)
	if err != nil {
		return nil, err
	}
	definition := new(gen.FunctionTool)
	data, err := t.Definition.MarshalJSON()
	if err == nil {
		err = definition.UnmarshalJSON(data)
	}
	if err != nil {
		return nil, err
	}
	return t.newHandler(definition, parameters)
}
