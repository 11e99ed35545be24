package otel

import (
	"cmp"
	"context"
	"errors"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// Session returns the option that reports a session's turns and tool calls. Its
// requests are reported by its client: see [Tracing.Client].
func (t Tracing) Session() session.Option {
	r := t.reporter()
	hooks := sessionHooks{
		reporter:     r,
		turnDuration: r.seconds("gen_ai.invoke_agent.duration", turnSeconds),
		toolDuration: r.seconds("gen_ai.execute_tool.duration", callSeconds),
	}
	return session.Options(session.WithTurnHook(hooks.turn), session.WithToolHook(hooks.tool))
}

type sessionHooks struct {
	*reporter
	turnDuration, toolDuration metric.Float64Histogram
}

// errPanicked is the outcome of what neither returned a result nor an error.
var errPanicked = errors.New("it panicked")

func (h sessionHooks) turn(ctx context.Context, turn session.Turn, next func(context.Context) (*session.Reply, error)) error {
	var labels attributes
	labels.text("gen_ai.agent.name", h.AgentName)
	labels.text("gen_ai.request.model", turn.Model)
	ctx = context.WithValue(ctx, conversationKey{}, turn.SessionID)
	ctx, op := h.start(ctx, trace.SpanKindInternal, "invoke_agent", h.AgentName, labels)
	err := errPanicked
	defer func() { op.end(ctx, h.turnDuration, err) }()

	reply, err := next(ctx)
	var details attributes
	if reply != nil {
		details.count("gen_ai.usage.input_tokens", reply.Usage.InputTokens)
		details.count("gen_ai.usage.output_tokens", reply.Usage.OutputTokens)
	}
	if op.content {
		details.messages("gen_ai.input.messages", inputMessages(turn.Input))
	}
	if op.content && reply != nil && reply.Response != nil {
		details.messages("gen_ai.output.messages", outputMessages(reply.Response, err))
	}
	op.span.SetAttributes(details...)
	return err
}

func (h sessionHooks) tool(
	ctx context.Context, call gen.ToolCall, next func(context.Context) (gen.ToolCallOutput, error),
) (gen.ToolCallOutput, error) {
	name := toolName(call)
	var labels attributes
	labels.text("gen_ai.agent.name", h.AgentName)
	labels.text("gen_ai.tool.name", name)
	labels.text("gen_ai.tool.type", "function") // the conventions' word for any tool that the client runs
	ctx, op := h.start(ctx, trace.SpanKindInternal, "execute_tool", name, labels)
	err := errPanicked
	defer func() { op.end(ctx, h.toolDuration, err) }()

	op.span.SetAttributes(attribute.String("gen_ai.tool.call.id", call.GetCallID()))
	if op.content {
		op.span.SetAttributes(attribute.KeyValue{Key: "gen_ai.tool.call.arguments", Value: valueOf(argumentsOf(call))})
	}
	output, err := next(ctx)
	if op.content && err == nil && output != nil {
		op.span.SetAttributes(attribute.KeyValue{Key: "gen_ai.tool.call.result", Value: valueOf(resultOf(output))})
	}
	return output, err
}

// toolName returns the name that a call gives, or else its type, such as shell_call.
func toolName(call gen.ToolUse) string {
	if function, ok := call.(*gen.FunctionCall); ok {
		return function.Name
	}
	name, _ := objectOf(call)["name"].(string)
	return cmp.Or(name, call.GetType())
}
