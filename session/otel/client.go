package otel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/respgen/respgen/gen"
)

// Client returns the option that reports each call of a client, with its retries, as one span.
func (t Tracing) Client() gen.Option {
	r := t.reporter()
	o := &observer{
		reporter:      r,
		chatDuration:  r.seconds("gen_ai.client.inference.duration", callSeconds),
		otherDuration: r.seconds("gen_ai.client.operation.duration", callSeconds),
		firstChunk:    r.seconds("gen_ai.client.inference.time_to_first_chunk", callSeconds),
		tokens:        map[string]metric.Int64Counter{},
		tokensPerCall: map[string]metric.Int64Histogram{},
	}
	unit, bounds := metric.WithUnit("{token}"), metric.WithExplicitBucketBoundaries(tokenCounts...)
	for kind := range tokensOf(&gen.Usage{}) {
		o.tokens[kind] = usable(r.meter.Int64Counter("gen_ai.client.inference.usage."+kind, unit))
	}
	for _, kind := range []string{"input_tokens", "output_tokens"} {
		o.tokensPerCall[kind] = usable(r.meter.Int64Histogram("gen_ai.client.inference.operation."+kind, unit, bounds))
	}
	return gen.WithObserver(o.observe)
}

type observer struct {
	*reporter
	chatDuration, otherDuration, firstChunk metric.Float64Histogram
	// These are by the kinds of token that tokensOf returns.
	tokens        map[string]metric.Int64Counter
	tokensPerCall map[string]metric.Int64Histogram
}

var (
	// providerNames holds the conventions' names for providers, where those are not ours in lower case.
	providerNames = map[string]string{"azure": "azure.ai.openai", "xai": "x_ai"}
	defaultPorts  = map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}
)

func (o *observer) observe(ctx context.Context, call gen.ObservedCall) (context.Context, func(gen.ObservedOutcome)) {
	// For an unknown server, the conventions want the name of the API's maker.
	provider := strings.ToLower(cmp.Or(call.Provider, "openai"))
	port, _ := strconv.Atoi(cmp.Or(call.URL.Port(), defaultPorts[call.URL.Scheme]))
	var labels attributes
	labels.text("gen_ai.provider.name", cmp.Or(providerNames[provider], provider))
	labels.text("server.address", call.URL.Hostname())
	labels.count("server.port", port)

	request, ok := call.Request.(*gen.Request)
	if !ok || call.Name != "CreateResponse" {
		return o.observeOther(ctx, call, labels)
	}
	labels.text("gen_ai.request.model", request.Model)
	ctx, op := o.start(ctx, trace.SpanKindClient, "chat", request.Model, labels)
	if op.span.IsRecording() {
		op.span.SetAttributes(describeRequest(request, call.Stream, op.content)...)
	}
	return ctx, func(outcome gen.ObservedOutcome) { o.endChat(ctx, op, outcome) }
}

// observeOther reports a call for which the conventions have no name, under its method's.
func (o *observer) observeOther(
	ctx context.Context, call gen.ObservedCall, labels attributes,
) (context.Context, func(gen.ObservedOutcome)) {
	model := ""
	if request, ok := call.Request.(*gen.CompactRequest); ok {
		model = request.Model
	}
	labels.text("gen_ai.request.model", model)
	ctx, op := o.start(ctx, trace.SpanKindClient, call.Name, model, labels)
	return ctx, func(outcome gen.ObservedOutcome) {
		if compacted, _ := outcome.Result.(*gen.CompactedResponse); compacted != nil {
			o.reportUsage(ctx, op, &compacted.Usage)
		}
		op.end(ctx, o.otherDuration, outcome.Err)
	}
}

func describeRequest(request *gen.Request, stream, content bool) attributes {
	var details attributes
	details.number("gen_ai.request.temperature", request.Temperature)
	details.number("gen_ai.request.top_p", request.TopP)
	details.number("gen_ai.request.frequency_penalty", request.FrequencyPenalty)
	details.number("gen_ai.request.presence_penalty", request.PresencePenalty)
	details.text("gen_ai.request.previous_response.id", request.PreviousResponseID)
	if request.MaxOutputTokens != nil {
		details.count("gen_ai.request.max_tokens", *request.MaxOutputTokens)
	}
	if request.Reasoning != nil {
		details.text("gen_ai.request.reasoning.level", string(request.Reasoning.Effort))
	}
	if request.Text != nil && request.Text.Format != nil {
		kind, _, _ := strings.Cut(request.Text.Format.GetType(), "_") // text, or json for json_schema and json_object
		details.text("gen_ai.output.type", kind)
	}
	if stream {
		details = append(details, attribute.Bool("gen_ai.request.stream", true))
	}
	if content {
		details.messages("gen_ai.system_instructions", partsOf(request.Instructions))
		details.messages("gen_ai.input.messages", inputMessages(request.Input))
	}
	return details
}

func (o *observer) endChat(ctx context.Context, op *operation, outcome gen.ObservedOutcome) {
	response, _ := outcome.Result.(*gen.Response)
	details := attributes{attribute.StringSlice("gen_ai.response.finish_reasons", []string{finishReason(response, outcome.Err)})}
	if response != nil {
		op.labels.text("gen_ai.response.model", response.Model)
		details.text("gen_ai.response.id", response.ID)
		o.reportUsage(ctx, op, response.Usage)
		if op.content {
			details.messages("gen_ai.output.messages", outputMessages(response, outcome.Err))
		}
	}
	if !outcome.FirstEvent.IsZero() {
		wait := outcome.FirstEvent.Sub(op.started).Seconds()
		details.number("gen_ai.response.time_to_first_chunk", &wait)
		o.firstChunk.Record(ctx, wait, metric.WithAttributes(op.labels...))
	}
	op.span.SetAttributes(details...)
	op.end(ctx, o.chatDuration, outcome.Err)
}

func (o *observer) reportUsage(ctx context.Context, op *operation, usage *gen.Usage) {
	if usage == nil {
		return
	}
	labels := metric.WithAttributes(op.labels...)
	modality := metric.WithAttributes(attribute.String("gen_ai.token.modality", "unknown"))
	for kind, count := range tokensOf(usage) {
		if count <= 0 {
			continue
		}
		op.span.SetAttributes(attribute.Int("gen_ai.usage."+kind, count))
		if kind == "reasoning.output_tokens" {
			o.tokens[kind].Add(ctx, int64(count), labels)
		} else {
			o.tokens[kind].Add(ctx, int64(count), labels, modality)
		}
		if histogram, ok := o.tokensPerCall[kind]; ok {
			histogram.Record(ctx, int64(count), labels)
		}
	}
}

// tokensOf returns the counts of a usage, by the end of their names in the conventions.
func tokensOf(usage *gen.Usage) map[string]int {
	// Only a provider's overlay gives this member a field.
	details, _ := gen.MembersOf(&usage.InputTokensDetails)
	written, _ := strconv.Atoi(string(details["cache_write_tokens"]))
	return map[string]int{
		"input_tokens":             usage.InputTokens,
		"output_tokens":            usage.OutputTokens,
		"cache_read.input_tokens":  usage.InputTokensDetails.CachedTokens,
		"cache_write.input_tokens": written,
		"reasoning.output_tokens":  usage.OutputTokensDetails.ReasoningTokens,
	}
}

func finishReason(response *gen.Response, err error) string {
	isCall := func(item gen.Item) bool {
		_, ok := item.(gen.ToolCall)
		return ok
	}
	switch {
	case response != nil && response.IncompleteDetails != nil && response.IncompleteDetails.Reason != "":
		return strings.Replace(response.IncompleteDetails.Reason, "max_output_tokens", "length", 1)
	case errors.Is(err, context.Canceled), err == nil && response == nil:
		return "interrupted"
	case err != nil:
		return "error"
	case slices.ContainsFunc(response.Output, isCall):
		return "tool_call"
	}
	return "stop"
}
