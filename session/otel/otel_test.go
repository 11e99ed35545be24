package otel_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/otel"
)

// rig is a traced session on a scripted server. Everything that it says has "secret" in it.
type rig struct {
	*session.Session
	client  *gen.Client
	spans   *tracetest.InMemoryExporter
	metrics *sdkmetric.ManualReader
}

func start(t *testing.T, tracing otel.Tracing, replies ...servertest.Reply) rig {
	r := rig{spans: tracetest.NewInMemoryExporter(), metrics: sdkmetric.NewManualReader()}
	tracing.TracerProvider = sdktrace.NewTracerProvider(sdktrace.WithSyncer(r.spans))
	tracing.MeterProvider = sdkmetric.NewMeterProvider(sdkmetric.WithReader(r.metrics))
	server := servertest.New(replies...)
	t.Cleanup(server.Close)
	r.client = server.Client(tracing.Client())

	lookUp := session.Func("look_up", "", func(ctx context.Context, args struct{ Word string }) (string, error) {
		_, span := tracing.TracerProvider.Tracer("test").Start(ctx, "database")
		defer span.End()
		if args.Word == "" {
			return "", errors.New("a secret failure")
		}
		return "a secret result", nil
	})
	template := gen.Request{Model: "m", Instructions: "Keep secrets.", Temperature: new(0.5)}
	var err error
	if r.Session, err = session.New(r.client, template, session.WithTools(lookUp), tracing.Session()); err != nil {
		t.Fatal(err)
	}
	return r
}

func toolTurn(arguments string) []servertest.Reply {
	usage := &gen.Usage{InputTokens: 10, OutputTokens: 5, TotalTokens: 15}
	usage.InputTokensDetails = gen.InputTokensDetails{CachedTokens: 4, CacheWriteTokens: new(3)}
	usage.OutputTokensDetails.ReasoningTokens = 2
	return []servertest.Reply{
		{Reasoning: "A secret plan.", Calls: []servertest.Call{{ID: "c", Name: "look_up", Arguments: arguments}}, Usage: usage},
		{Text: "A secret answer.", Usage: usage},
	}
}

func (r rig) streamTurn(t *testing.T) tracetest.SpanStubs {
	if _, err := r.SendStream(t.Context(), gen.Text("A secret question.")).Reply(); err != nil {
		t.Fatal(err)
	}
	return r.spans.GetSpans()
}

func wantAttributes(t *testing.T, span tracetest.SpanStub, want map[attribute.Key]string) {
	t.Helper()
	set := attribute.NewSet(span.Attributes...)
	for key, text := range want {
		if value, _ := set.Value(key); value.String() != text {
			t.Errorf("%s: %s is %s, want %s", span.Name, key, value.String(), text)
		}
	}
}

func TestSpansOfATurn(t *testing.T) {
	r := start(t, otel.Tracing{AgentName: "clerk"}, toolTurn(`{"Word":"secret"}`)...)
	spans := r.streamTurn(t)
	var tree []string
	for _, span := range spans {
		parent := slices.IndexFunc(spans, func(s tracetest.SpanStub) bool { return s.SpanContext.Equal(span.Parent) })
		tree = append(tree, fmt.Sprint(span.Name, " (", span.SpanKind, ") in ", parent))
	}
	want := []string{
		"chat m (client) in 4", "database (internal) in 2", "execute_tool look_up (internal) in 4",
		"chat m (client) in 4", "invoke_agent clerk (internal) in -1",
	}
	if !slices.Equal(tree, want) {
		t.Fatalf("got %q, want %q", tree, want)
	}
	wantAttributes(t, spans[0], map[attribute.Key]string{
		"gen_ai.operation.name": "chat", "gen_ai.provider.name": "openai", "server.address": "127.0.0.1",
		"gen_ai.request.model": "m", "gen_ai.response.model": "m", "gen_ai.conversation.id": r.ID(),
		"gen_ai.request.temperature": "0.5", "gen_ai.request.stream": "true", "gen_ai.response.finish_reasons": `["tool_call"]`,
		"gen_ai.usage.input_tokens": "10", "gen_ai.usage.output_tokens": "5", "gen_ai.usage.reasoning.output_tokens": "2",
		"gen_ai.usage.cache_read.input_tokens": "4", "gen_ai.usage.cache_write.input_tokens": "3",
	})
	wantAttributes(t, spans[2], map[attribute.Key]string{
		"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "look_up", "gen_ai.tool.call.id": "c",
	})
	wantAttributes(t, spans[4], map[attribute.Key]string{
		"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "clerk", "gen_ai.usage.input_tokens": "20",
	})
}

func TestMetricsOfATurn(t *testing.T) {
	r := start(t, otel.Tracing{}, toolTurn(`{"Word":"secret"}`)...)
	r.streamTurn(t)
	var collected metricdata.ResourceMetrics
	if err := r.metrics.Collect(t.Context(), &collected); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, m := range collected.ScopeMetrics[0].Metrics {
		switch data := m.Data.(type) {
		case metricdata.Sum[int64]:
			got[m.Name] = fmt.Sprint(data.DataPoints[0].Value, " ", m.Unit)
		case metricdata.Histogram[int64]:
			got[m.Name] = fmt.Sprint(data.DataPoints[0].Count, " in ", m.Unit)
		case metricdata.Histogram[float64]:
			got[m.Name] = fmt.Sprint(data.DataPoints[0].Count, " in ", m.Unit)
		}
	}
	want := map[string]string{
		"gen_ai.invoke_agent.duration":                           "1 in s",
		"gen_ai.execute_tool.duration":                           "1 in s",
		"gen_ai.client.inference.duration":                       "2 in s",
		"gen_ai.client.inference.time_to_first_chunk":            "2 in s",
		"gen_ai.client.inference.operation.input_tokens":         "2 in {token}",
		"gen_ai.client.inference.operation.output_tokens":        "2 in {token}",
		"gen_ai.client.inference.usage.input_tokens":             "20 {token}",
		"gen_ai.client.inference.usage.output_tokens":            "10 {token}",
		"gen_ai.client.inference.usage.cache_read.input_tokens":  "8 {token}",
		"gen_ai.client.inference.usage.cache_write.input_tokens": "6 {token}",
		"gen_ai.client.inference.usage.reasoning.output_tokens":  "4 {token}",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestFailuresAreMarkedAndQuoteNothing(t *testing.T) {
	replies := toolTurn(`{"Word":""}`)
	replies[1] = servertest.Reply{Err: &gen.APIError{StatusCode: 429, Code: "insufficient_quota", Message: "A secret reason."}}
	r := start(t, otel.Tracing{}, replies...)
	if _, err := r.Send(t.Context(), gen.Text("A secret question.")); err == nil {
		t.Fatal("the turn did not fail")
	}
	spans := r.spans.GetSpans()
	for i, want := range map[int]string{2: "*errors.errorString", 3: "insufficient_quota", 4: "insufficient_quota"} {
		wantAttributes(t, spans[i], map[attribute.Key]string{"error.type": want})
		if spans[i].Status.Code != codes.Error {
			t.Errorf("%s has the status %v", spans[i].Name, spans[i].Status)
		}
	}
	for _, span := range append(spans, start(t, otel.Tracing{}, toolTurn(`{"Word":"secret"}`)...).streamTurn(t)...) {
		set := attribute.NewSet(span.Attributes...)
		text := fmt.Sprint(set.Encoded(attribute.DefaultEncoder()), span.Status, span.Events)
		if strings.Contains(text, "secret") {
			t.Errorf("%s holds content: %s", span.Name, text)
		}
	}
}

func TestContentOnRequest(t *testing.T) {
	spans := start(t, otel.Tracing{RecordContent: true}, toolTurn(`{"Word":"secret"}`)...).streamTurn(t)
	const (
		question = `[{"parts":[{"content":"A secret question.","type":"text"}],"role":"user"}]`
		result   = `{"parts":[{"content":"a secret result","type":"text"}]}`
	)
	wantAttributes(t, spans[0], map[attribute.Key]string{
		"gen_ai.system_instructions": `[{"content":"Keep secrets.","type":"text"}]`,
		"gen_ai.input.messages":      question,
		"gen_ai.output.messages": `[{"finish_reason":"tool_call","parts":[{"content":"A secret plan.","type":"reasoning"},` +
			`{"arguments":{"Word":"secret"},"id":"c","name":"look_up","type":"tool_call"}],"role":"assistant"}]`,
	})
	wantAttributes(t, spans[2], map[attribute.Key]string{
		"gen_ai.tool.call.arguments": `{"Word":"secret"}`, "gen_ai.tool.call.result": result,
	})
	wantAttributes(t, spans[3], map[attribute.Key]string{
		"gen_ai.input.messages": `[{"parts":[{"id":"c","response":` + result + `,"type":"tool_call_response"}],"role":"tool"}]`,
	})
	wantAttributes(t, spans[4], map[attribute.Key]string{"gen_ai.input.messages": question})
}

func TestCallsOutsideASession(t *testing.T) {
	r := start(t, otel.Tracing{}, servertest.Reply{Text: "One two three."}, servertest.Reply{Text: "A summary."})
	stream, err := r.client.CreateResponseStream(t.Context(), &gen.Request{Model: "m", Input: gen.Text("Count.")})
	if err != nil {
		t.Fatal(err)
	}
	_ = stream.Close()
	if _, err := r.client.CompactResponse(t.Context(), &gen.CompactRequest{Model: "m", Input: gen.Text("Count.")}); err != nil {
		t.Fatal(err)
	}
	spans := r.spans.GetSpans()
	if len(spans) != 2 || spans[1].Name != "CompactResponse m" || spans[1].SpanKind != trace.SpanKindClient {
		t.Fatalf("got %v", spans)
	}
	wantAttributes(t, spans[0], map[attribute.Key]string{"gen_ai.response.finish_reasons": `["interrupted"]`})
	wantAttributes(t, spans[1], map[attribute.Key]string{"gen_ai.usage.input_tokens": "1"})
}

func TestRecordedContentHasNoCredentialsOfTools(t *testing.T) {
	r := start(t, otel.Tracing{RecordContent: true}, servertest.Reply{Text: "ok"})
	tool := &gen.MCPTool{ServerLabel: "crm", Authorization: "TOKEN", Headers: map[string]string{"X-Key": "TOKEN"}}
	input := gen.Items{&gen.ToolSearchCall{CallID: "c"}, &gen.ToolSearchOutput{CallID: "c", Tools: gen.Tools{tool}}}
	if _, err := r.Send(t.Context(), input); err != nil {
		t.Fatal(err)
	}
	for _, span := range r.spans.GetSpans() {
		set := attribute.NewSet(span.Attributes...)
		messages, _ := set.Value("gen_ai.input.messages")
		if text := messages.String(); strings.Contains(text, "TOKEN") || !strings.Contains(text, "crm") {
			t.Errorf("%s has %s", span.Name, text)
		}
	}
}
