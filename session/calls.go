package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/respgen/respgen/gen"
)

var errNotRun = errors.New("the call was cancelled before it ran")

// failure returns the output that tells the model of an error.
func failure(call *gen.FunctionCall, err error) *gen.FunctionCallOutput {
	return &gen.FunctionCallOutput{CallID: call.CallID, Output: gen.Text("Error: " + err.Error())}
}

// answer runs calls and returns their outputs in order, and the calls that are the
// caller's to answer. It waits for every tool that it starts, so that no result is
// lost to a cancellation.
func (t *turn) answer(ctx context.Context, req *gen.Request, calls []*gen.FunctionCall) (outputs gen.Items, left []*gen.FunctionCall) {
	var jobs []func()
	for _, call := range calls {
		var work job
		err := guard(func() (err error) { work, err = t.plan(ctx, req, call); return err })
		switch {
		case err != nil:
			outputs = append(outputs, failure(call, err))
		case work == nil:
			left = append(left, call)
		default:
			output := failure(call, errNotRun)
			outputs = append(outputs, output)
			jobs = append(jobs, func() {
				*output = *failure(call, errNoResult) // which stands if the tool ends its goroutine
				if err := guard(func() (err error) { output.Output, err = work(ctx); return err }); err != nil {
					*output = *failure(call, err)
				}
			})
		}
	}

	var running sync.WaitGroup
	slots := make(chan struct{}, t.maxParallel)
	for _, run := range jobs {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			defer func() { <-slots }()
			run()
		})
	}
	running.Wait()
	return outputs, left
}

// guard runs the caller's code, and turns a panic into an error.
func guard(run func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	if err := run(); err != nil {
		return errors.New(err.Error()) // Error is the caller's code too
	}
	return nil
}

// plan returns the work for a call, or the error that answers it, or neither if
// it is left to the caller.
func (t *turn) plan(ctx context.Context, req *gen.Request, call *gen.FunctionCall) (job, error) {
	switch {
	case !allows(req.ToolChoice, call.Name):
		return nil, fmt.Errorf("the tool %q is not allowed now", call.Name)
	case isInNamespace(req, call):
		return nil, nil
	case !declares(req, call.Name):
		return nil, fmt.Errorf("there is no tool called %q", call.Name)
	}
	var work job
	args, err := argumentsOf(call)
	if h, ok := t.handlers[call.Name]; ok && err == nil {
		if err = validate(h.schema, args); err == nil {
			work, err = h.bind(args)
		}
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("invalid arguments: %w", err)
	case work == nil, t.approve == nil:
		return work, nil
	case ctx.Err() != nil:
		return nil, errNotRun
	}
	if err := t.approve(ctx, new(*call)); err != nil {
		return nil, fmt.Errorf("the call was refused: %w", err)
	}
	return work, nil
}

func declares(req *gen.Request, name string) bool {
	return slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool {
		function, ok := tool.(*gen.FunctionTool)
		return ok && function != nil && function.Name == name
	})
}

// isInNamespace reports whether call is for a namespace's function. Having a
// namespace is no proof: a provider gives one to a deferred function too.
func isInNamespace(req *gen.Request, call *gen.FunctionCall) bool {
	return call.Has("namespace") && (!declares(req, call.Name) || slices.ContainsFunc(req.Tools, func(tool gen.Tool) bool {
		ofCall, _ := copyAs[members](call) // both were decoded, so they encode
		ofTool, _ := copyAs[members](tool)
		return tool.GetType() == "namespace" && ofTool.text("name") == ofCall.text("namespace")
	}))
}

// allows reports whether choice lets the model call a function. Not every server
// enforces that.
func allows(choice gen.ToolChoice, name string) bool {
	switch choice := choice.(type) {
	case gen.ToolMode:
		return choice != gen.ToolModeNone
	case *gen.FunctionChoice:
		return choice.Name == name || choice.Name == "" // a provider may have the name elsewhere
	case *gen.AllowedTools:
		for _, tool := range choice.Tools {
			if function, ok := tool.(*gen.FunctionChoice); ok && function.Name == name {
				return choice.Mode != gen.ToolModeNone
			}
		}
		return false
	}
	return true
}

// unforced returns what is left of choice once the model has made a call under it.
// To force another would never let the model answer.
func unforced(choice gen.ToolChoice) gen.ToolChoice {
	if allowed, ok := choice.(*gen.AllowedTools); ok {
		relaxed := *allowed
		if relaxed.Mode == gen.ToolModeRequired {
			relaxed.Mode = gen.ToolModeAuto
		}
		return &relaxed
	}
	if choice == gen.ToolChoice(gen.ToolModeNone) {
		return choice
	}
	return gen.ToolModeAuto
}

// hasOtherCalls reports whether resp waits for the caller to act for a provider's
// own kind of tool. Such an item is named after one of the request's tools, and is
// either a request or a call whose call_id no other item answers.
func hasOtherCalls(req *gen.Request, resp *gen.Response) bool {
	family := func(tag string) string { first, _, _ := strings.Cut(tag, "_"); return first }
	open := map[string]bool{}
	for _, item := range resp.Output {
		tag := item.GetType()
		isNamesake := func(tool gen.Tool) bool { return family(tool.GetType()) == family(tag) }
		if family(tag) == "function" || !slices.ContainsFunc(req.Tools, isNamesake) {
			continue
		}
		m, _ := copyAs[members](item) // it was decoded, so it encodes
		switch id := m.text("call_id"); {
		case strings.HasSuffix(tag, "_request"):
			return true
		case id != "" && strings.HasSuffix(tag, "_call"):
			open[id] = true
		default:
			delete(open, id)
		}
	}
	return len(open) > 0
}
