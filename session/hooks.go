package session

import (
	"context"

	"github.com/respgen/respgen/gen"
)

// WithApproval has approve decide on each valid call of type C before it runs, one at
// a time and in order. An error refuses the call, and the model reads its text; but
// [ErrDefer] leaves the call pending, and so does the error of a turn's context that has
// ended. Use [gen.ToolCall] for calls of every kind.
//
// Approvals add up, and a call needs the consent of all that take its type. [New] fails
// if a tool's calls would pass them all unseen.
func WithApproval[C gen.ToolCall](approve func(ctx context.Context, call C) error) Option {
	return func(c *config) {
		if approve == nil {
			return
		}
		c.approvals = append(c.approvals, approval{sees: isA[C], decide: func(ctx context.Context, call gen.ToolCall) error {
			if call, ok := call.(C); ok {
				return approve(ctx, call)
			}
			return nil
		}})
	}
}

type approval struct {
	sees   func(gen.ToolCall) bool
	decide func(context.Context, gen.ToolCall) error
}

func isA[C gen.ToolCall](call gen.ToolCall) bool {
	_, ok := call.(C)
	return ok
}

// WithToolHook wraps each approved call, for a timeout, a log, a cache or a guard.
// Next runs the tool. The hook may return another output, whose call id the session
// fills in, or an error for the model to read. Hooks add up, and the first is outermost.
func WithToolHook(hook func(
	ctx context.Context, call gen.ToolCall, next func(context.Context) (gen.ToolCallOutput, error),
) (gen.ToolCallOutput, error),
) Option {
	return func(c *config) {
		if hook != nil {
			c.toolHooks = append(c.toolHooks, hook)
		}
	}
}

// A job runs one call.
type job = func(context.Context) (gen.ToolCallOutput, error)

type toolHook = func(context.Context, gen.ToolCall, job) (gen.ToolCallOutput, error)

// Step is one request of a turn, as a step hook sees it. Request and Input are
// copies, and changes to them hold for this step only.
type Step struct {
	// Number counts the turn's steps from 1.
	Number int
	// Usage is the tokens of the turn so far. [Session.Usage] has the conversation's.
	Usage Usage
	// Request is the settings that will go out. It has no input.
	Request *gen.Request
	// Input is all that the model will read, even if a chain spares sending it. A step
	// whose input is changed is sent whole, and so is the next.
	Input gen.Items
}

// WithStepHook has hook run before each step's request. An error ends the turn, as
// for a budget. Hooks add up, and run in order. If they change the input and that
// request is refused, they run again for each other form of it.
func WithStepHook(hook func(ctx context.Context, step *Step) error) Option {
	return func(c *config) {
		if hook != nil {
			c.stepHooks = append(c.stepHooks, hook)
		}
	}
}

type stepHook = func(context.Context, *Step) error

// Turn is what a turn hook is told.
type Turn struct {
	// SessionID is what [Session.ID] returns.
	SessionID string
	// Model is the template's, after the turn's edits.
	Model string
	// Input is a copy of the turn's input, or nil if it continues an earlier one.
	Input gen.Items
}

// WithTurnHook wraps each turn, for a trace or a deadline. Next takes the turn, once:
// its requests, approvals and tools run in the context that it is given. The turn
// fails with next's error, or else with the hook's. Hooks add up, and the first is
// outermost.
func WithTurnHook(hook func(ctx context.Context, turn Turn, next func(context.Context) (*Reply, error)) error) Option {
	return func(c *config) {
		if hook != nil {
			c.turnHooks = append(c.turnHooks, hook)
		}
	}
}

type turnHook = func(context.Context, Turn, func(context.Context) (*Reply, error)) error

type callKey struct{}

// CallFrom returns a copy of the call that a tool or a tool hook serves, or nil in another
// context.
func CallFrom(ctx context.Context) gen.ToolCall {
	if call, ok := ctx.Value(callKey{}).(gen.ToolCall); ok {
		return gen.CloneItem(call)
	}
	return nil
}
