// Package otel reports requests, turns and tool calls to OpenTelemetry, as spans and
// metrics. It follows version 0.1.0 of the semantic conventions for generative AI.
package otel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	global "go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// Tracing says where telemetry goes, and what it holds. The zero value uses
// OpenTelemetry's global providers, and records no prompts or results.
type Tracing struct {
	// TracerProvider takes the spans, in place of the global provider.
	TracerProvider trace.TracerProvider
	// MeterProvider takes the metrics, in place of the global provider.
	MeterProvider metric.MeterProvider
	// AgentName names the agent in the spans and metrics of its turns and tools.
	AgentName string
	// RecordContent adds instructions, messages, tools' arguments and results to spans,
	// and the text of errors, which may quote any of those.
	RecordContent bool
}

const scope = "respgen"

// The bounds that the conventions advise for each kind of histogram.
var (
	callSeconds = []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60}
	turnSeconds = []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 43200, 86400}
	tokenCounts = []float64{1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 4194304, 16777216, 67108864}
)

// reporter is a Tracing that is ready for use.
type reporter struct {
	Tracing
	tracer trace.Tracer
	meter  metric.Meter
}

func (t Tracing) reporter() *reporter {
	if t.TracerProvider == nil {
		t.TracerProvider = global.GetTracerProvider()
	}
	if t.MeterProvider == nil {
		t.MeterProvider = global.GetMeterProvider()
	}
	return &reporter{Tracing: t, tracer: t.TracerProvider.Tracer(scope), meter: t.MeterProvider.Meter(scope)}
}

func (r *reporter) seconds(name string, bounds []float64) metric.Float64Histogram {
	return usable(r.meter.Float64Histogram(name, metric.WithUnit("s"), metric.WithExplicitBucketBoundaries(bounds...)))
}

// usable returns an instrument, which works even if there was an error in making it.
func usable[T any](instrument T, err error) T {
	if err != nil {
		global.Handle(err)
	}
	return instrument
}

// conversationKey is the key, in the context of a turn, of its session's id.
type conversationKey struct{}

// operation is a span that has started.
type operation struct {
	span    trace.Span
	started time.Time
	// labels are the attributes that metrics have too. They have few values.
	labels attributes
	// content says whether prompts and results are to be recorded.
	content bool
}

// start starts the span of an operation on a subject, such as a model or a tool.
func (r *reporter) start(
	ctx context.Context, kind trace.SpanKind, name, subject string, labels attributes,
) (context.Context, *operation) {
	labels.text("gen_ai.operation.name", name)
	all := slices.Clone(labels)
	conversation, _ := ctx.Value(conversationKey{}).(string)
	all.text("gen_ai.conversation.id", conversation)
	if subject != "" {
		name += " " + subject
	}
	ctx, span := r.tracer.Start(ctx, name, trace.WithSpanKind(kind), trace.WithAttributes(all...))
	return ctx, &operation{span: span, started: time.Now(), labels: labels, content: r.RecordContent && span.IsRecording()}
}

// end ends the span, and records how long it took.
func (o *operation) end(ctx context.Context, duration metric.Float64Histogram, err error) {
	labels := slices.Clone(o.labels)
	if err != nil {
		labels.text("error.type", errorType(err))
		description := ""
		if o.content {
			description = err.Error()
		}
		o.span.SetStatus(codes.Error, description)
	}
	o.span.SetAttributes(labels...)
	o.span.End()
	duration.Record(ctx, time.Since(o.started).Seconds(), metric.WithAttributes(labels...))
}

// errorTypes names the failures that have no type of their own.
var errorTypes = []struct {
	err  error
	name string
}{
	{context.Canceled, "cancelled"},
	{context.DeadlineExceeded, "timeout"},
	{gen.ErrTruncated, "truncated"},
	{session.ErrContextOverflow, "context_overflow"},
	{session.ErrIncomplete, "incomplete"},
	{session.ErrRefused, "refused"},
	{session.ErrSchema, "schema"},
	{session.ErrStepLimit, "step_limit"},
	{session.ErrConflict, "conflict"},
}

// errorType returns a short name for a failure, which quotes nothing of the conversation.
func errorType(err error) string {
	for _, known := range errorTypes {
		if errors.Is(err, known.err) {
			return known.name
		}
	}
	if e, ok := errors.AsType[*gen.APIError](err); ok {
		return cmp.Or(e.Code, e.Type, strconv.Itoa(e.StatusCode))
	}
	if e, ok := errors.AsType[*session.TurnError](err); ok {
		err = e.Err
	}
	return fmt.Sprintf("%T", err)
}

// attributes is a list to which only values that are known get added.
type attributes []attribute.KeyValue

func (a *attributes) text(key, value string) {
	if value != "" {
		*a = append(*a, attribute.String(key, value))
	}
}

func (a *attributes) count(key string, value int) {
	if value > 0 {
		*a = append(*a, attribute.Int(key, value))
	}
}

func (a *attributes) number(key string, value *float64) {
	if value != nil {
		*a = append(*a, attribute.Float64(key, *value))
	}
}
