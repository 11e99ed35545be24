package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/internal/schematest"
)

const (
	textPart = "content_part.added output_text.delta output_text.done content_part.done "
	textItem = "output_item.added " + textPart + "output_item.done "
)

var citation = &gen.URLCitation{URL: "https://example.com", Title: "Example", EndIndex: 2}

var emitterCases = map[string]struct {
	backend script
	tags    string // after created and in_progress
	has     string // in the response
}{
	"nothing": {func(*server.Emitter) error { return nil }, "completed", `"output":[]`},
	"text":    {hello, textItem + "completed", `"status":"completed","role":"assistant"`},
	"two messages": {func(out *server.Emitter) error {
		return cmp.Or(out.Begin(&gen.Message{Phase: gen.PhaseCommentary}), out.Text("a"), out.End(), out.Text("b"))
	}, textItem + textItem + "completed", `"phase":"commentary"`},
	"text then refusal": {
		func(out *server.Emitter) error { return cmp.Or(out.Text("a"), out.Refusal("no")) },
		"output_item.added " + textPart + "content_part.added refusal.delta refusal.done " +
			"content_part.done output_item.done completed",
		`"refusal":"no"`,
	},
	"reasoning with a late member": {
		func(out *server.Emitter) error {
			item := &gen.Reasoning{}
			err := cmp.Or(out.Begin(item), out.Reasoning("hm"), out.Summary("so"))
			item.EncryptedContent = "sealed"
			return err
		},
		"output_item.added content_part.added reasoning.delta reasoning.done content_part.done reasoning_summary_part.added " +
			"reasoning_summary_text.delta reasoning_summary_text.done reasoning_summary_part.done output_item.done completed",
		`"encrypted_content":"sealed"`,
	},
	"call": {
		func(out *server.Emitter) error { return cmp.Or(out.Call("f", `{"a":`), out.Arguments("1}")) },
		"output_item.added function_call_arguments.delta function_call_arguments.delta " +
			"function_call_arguments.done output_item.done completed",
		`"arguments":"{\"a\":1}"`,
	},
	"whole message": {
		func(out *server.Emitter) error {
			return out.Item(&gen.Message{ID: "m", Content: gen.Contents{&gen.OutputText{
				Text: "Hi", Annotations: gen.Annotations{citation}, Logprobs: []gen.LogProb{{Token: "Hi"}},
			}}})
		},
		"output_item.added content_part.added output_text.delta output_text.annotation.added " +
			"output_text.done content_part.done output_item.done completed",
		`"token":"Hi"`,
	},
	"message decoded without its tag": {func(out *server.Emitter) error {
		item, err := gen.UnmarshalItem([]byte(`{"role":"assistant","content":"Hi","x":1}`))
		return cmp.Or(err, out.Item(item))
	}, textItem + "completed", `"x":1`},
	"character split between deltas": {
		func(out *server.Emitter) error {
			return cmp.Or(out.Text("€"[:1]), out.Text("€"[1:2]), out.Text("€"[2:]))
		},
		textItem + "completed", `"text":"€"`,
	},
	"extension": {func(out *server.Emitter) error {
		return cmp.Or(out.Text("a"),
			out.Begin(&gen.UnknownItem{Type: "acme:search", Raw: json.RawMessage(`{"hits":2}`)}),
			out.Event(&gen.UnknownEvent{Type: "acme:searching", Raw: json.RawMessage(`{"item_id":"","output_index":0}`)}))
	}, textItem + "output_item.added acme:searching output_item.done completed", `"status":"completed","type":"acme:search"`},
	"incomplete": {func(out *server.Emitter) error {
		return cmp.Or(out.Text("a"), out.Incomplete("max_output_tokens"), out.Usage(gen.Usage{InputTokens: 2, OutputTokens: 1}))
	}, textItem + "incomplete", `"total_tokens":3`},
	"update": {func(out *server.Emitter) error {
		return out.Update(func(r *gen.Response) { r.Model, r.Status = "m-2026", "other" })
	}, "completed", `"model":"m-2026"`},
}

// settings has every member that is optional in a request and required in its echo.
const settings = `"tools":[{"type":"function","name":"f"}],"reasoning":{},` +
	`"text":{"format":{"type":"json_schema","name":"n","schema":{}}},` +
	`"tool_choice":{"type":"allowed_tools","tools":[{"type":"function","name":"f"}]},"metadata":null`

func TestEmitter(t *testing.T) {
	for name, test := range emitterCases {
		t.Run(name, func(t *testing.T) {
			handler := newHandler(test.backend, server.Options{})
			events := eventsOf(t, post(handler, `{"stream":true,`+settings+`}`))
			if got, want := tagsOf(events), "created in_progress "+test.tags; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			checkLifecycle(t, events)
			streamed, _ := fold(events)
			plain := responseOf(t, post(handler, `{`+settings+`}`))
			if stable(t, plain) != stable(t, streamed) || !strings.Contains(jsonOf(t, plain), test.has) {
				t.Errorf("plain    %s\nstreamed %s\nwant both to have %s", jsonOf(t, plain), jsonOf(t, streamed), test.has)
			}
		})
	}
}

func TestOutputMatchesThePublishedSchema(t *testing.T) {
	schemas := schematest.Published(t)
	check := func(name, schema string, data []byte) {
		t.Helper()
		if err := schemas.Validate(schema, data); err != nil {
			t.Errorf("%s: %s: %v", name, data, err)
		}
	}
	backends := map[string]script{}
	for name, test := range emitterCases {
		backends[name] = test.backend
		backends[name+", failing"] = func(out *server.Emitter) error {
			return cmp.Or(out.Start(), test.backend(out), errors.New("broken"))
		}
	}
	for name, backend := range backends {
		if strings.HasPrefix(name, "extension") { // the published unions are closed
			continue
		}
		for _, body := range []string{`{"stream":true}`, `{"stream":true,` + settings + `}`} {
			for _, event := range eventsOf(t, post(newHandler(backend, server.Options{}), body)) {
				check(name, "Event", []byte(jsonOf(t, event)))
			}
		}
	}
	handler := newHandler(echo{}, server.Options{WebSocket: true})
	check("plain", "ResponseResource", post(handler, `{"input":"Hi"}`).Body.Bytes())
	check("compact", "CompactResource", send(handler, "POST", "/v1/responses/compact", `{"model":"m","input":"Hi"}`).Body.Bytes())
	check("refused turn", "WebSocketErrorEvent",
		[]byte(jsonOf(t, dial(t, listen(t, handler)).turn(`"previous_response_id":"x"`)[0])))
}

func TestAnyCallsGiveAValidStream(t *testing.T) {
	steps := []script{
		hello,
		func(out *server.Emitter) error { return out.Text("") },
		func(out *server.Emitter) error { return out.Refusal("no") },
		func(out *server.Emitter) error { return out.Reasoning("hm") },
		func(out *server.Emitter) error { return out.Summary("so") },
		func(out *server.Emitter) error { return out.Annotate(citation) },
		func(out *server.Emitter) error { return out.Call("f", "") },
		func(out *server.Emitter) error { return out.Arguments("{}") },
		func(out *server.Emitter) error { return out.Item(&gen.Compaction{EncryptedContent: "x"}) },
		func(out *server.Emitter) error { return out.Begin(gen.AssistantMessage("a")) },
		func(out *server.Emitter) error { return out.Event(&gen.UnknownEvent{Type: "acme:tick"}) },
		func(out *server.Emitter) error {
			return out.Begin(&gen.Reasoning{
				Summary: gen.Contents{&gen.SummaryText{Text: "a"}}, Content: gen.Contents{&gen.OutputText{Text: "b"}},
			})
		},
		func(out *server.Emitter) error { return out.Incomplete("content_filter") },
		(*server.Emitter).End,
	}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		events := eventsOf(t, post(newHandler(script(func(out *server.Emitter) error {
			for range 1 + random.IntN(8) {
				_ = steps[random.IntN(len(steps))](out)
			}
			return nil
		}), server.Options{}), `{"stream":true}`))
		if checkLifecycle(t, events); t.Failed() {
			t.Fatalf("seed %d: %s", seed, tagsOf(events))
		}
	}
}

func TestEmitterIsSafeToShare(t *testing.T) {
	var kept *server.Emitter
	checkLifecycle(t, eventsOf(t, post(newHandler(script(func(out *server.Emitter) error {
		var writers sync.WaitGroup
		for range 8 {
			writers.Go(func() { _ = cmp.Or(out.Text("a"), out.Reasoning("b"), out.Call("f", "{}")) })
		}
		writers.Wait()
		kept = out
		return nil
	}), server.Options{}), `{"stream":true}`)))
	if kept.Text("late") == nil {
		t.Error("a write after the end succeeded")
	}
}

func TestBackendFailures(t *testing.T) {
	const internal = "500 server_error server_error"
	for name, test := range map[string]struct {
		fail   script
		want   string
		logged string
	}{
		"error": {func(*server.Emitter) error { return errors.New("secret") }, internal, "secret"},
		"panic": {func(*server.Emitter) error { panic("secret") }, internal, "emitter_test.go"},
		"panic within the emitter": {
			func(out *server.Emitter) error { return out.Update(func(*gen.Response) { panic("secret") }) }, internal, "secret",
		},
		"API error": {func(*server.Emitter) error {
			return errors.Join(errors.New("secret"), &gen.APIError{
				StatusCode: 429, Code: "slow_down", Param: "model", Message: "Wait.",
			})
		}, "429 too_many_requests slow_down model", ""},
		"API error by type": {
			func(*server.Emitter) error { return &gen.APIError{StatusCode: 200, Type: "not_found"} },
			"404 not_found not_found", "",
		},
		"ignored misuse": {
			func(out *server.Emitter) error { _ = out.Arguments("{}"); return nil }, internal, "no function call was open",
		},
		"item that is not JSON": {
			func(out *server.Emitter) error {
				return out.Item(&gen.UnknownItem{Type: "a:b", Raw: []byte("{secret")})
			}, internal, "encoding",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			opts := server.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}
			late := newHandler(script(func(out *server.Emitter) error { return cmp.Or(out.Text("Hel"), test.fail(out)) }), opts)
			plain, stream := post(late, `{}`), post(late, `{"stream":true}`)
			if got := refusalOf(t, plain); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			events := eventsOf(t, stream)
			checkLifecycle(t, events)
			partial, err := fold(events)
			failure, _ := errors.AsType[*gen.APIError](err)
			if !strings.HasSuffix(tagsOf(events), " error failed") || failure == nil ||
				!strings.Contains(test.want, failure.Code) ||
				partial.Error.Code != failure.Code || partial.OutputText() != "Hel" {
				t.Errorf("got %s and %v", stream.Body, err)
			}
			if strings.Contains(plain.Body.String()+stream.Body.String(), "secret") {
				t.Errorf("details reached the client: %s %s", plain.Body, stream.Body)
			}
			if !strings.Contains(log.String(), test.logged) {
				t.Errorf("logged %q, want %q", &log, test.logged)
			}
			got := refusalOf(t, post(late, `{"previous_response_id":"`+partial.ID+`"}`))
			if !strings.Contains(got, "previous_response_not_found") {
				t.Errorf("continuing a failed response gave %s", got)
			}
		})
	}
}

func TestFailureBeforeOutputIsAnHTTPError(t *testing.T) {
	w := post(newHandler(script(func(*server.Emitter) error {
		return &gen.APIError{StatusCode: 429, RetryAfter: 1500e6}
	}), server.Options{}), `{"stream":true}`)
	if got := refusalOf(t, w); got != "429 too_many_requests too_many_requests" || w.Header().Get("Retry-After") != "2" {
		t.Errorf("got %s with %v", got, w.Header())
	}
}

func TestToolChoiceIsEnforced(t *testing.T) {
	const (
		tools = `"tools":[{"type":"function","name":"f"},{"type":"function","name":"g"},{"type":"web_search_preview"},` +
			`{"type":"custom","name":"c"},{"type":"acme:search"}]`
		onlyF         = `{"type":"allowed_tools","tools":[{"type":"function","name":"f"}]}`
		onlyNamespace = `{"type":"allowed_tools","tools":[{"type":"namespace","name":"n"}]}`
		f, g          = `{"type":"function_call","name":"f"}`, `{"type":"function_call","name":"g"}`
	)
	for _, test := range []struct {
		choice, item string
		allowed      bool
	}{
		{`"auto"`, g, true},
		{`"none"`, f, false},
		{`{"type":"function","name":"f"}`, f, true},
		{`{"type":"function","name":"f"}`, g, false},
		{onlyF, f, true},
		{onlyF, g, false},
		{onlyF, `{"type":"function_call","name":"undeclared"}`, false},
		{onlyF, `{"type":"web_search_call"}`, false},
		{onlyF, `{"type":"openai:web_search_call"}`, false},
		{onlyF, `{"type":"custom_tool_call","name":"c"}`, false},
		{onlyF, `{"type":"acme:search"}`, false},
		{onlyF, `{"type":"acme:search_call"}`, true}, // no overlay declares it a call
		{`"none"`, `{"type":"shell_call"}`, false},
		{`{"type":"function","name":"f"}`, `{"type":"custom_tool_call","name":"f"}`, false},
		{`{"type":"custom","name":"c"}`, `{"type":"custom_tool_call","name":"c"}`, true},
		{`{"type":"custom","name":"c"}`, f, false},
		{onlyNamespace, `{"type":"function_call","namespace":"n","name":"g"}`, true},
		{onlyNamespace, g, false},
		{onlyF, `{"type":"acme:telemetry"}`, true},
		{onlyF, `{"type":"reasoning"}`, true},
		{`{"type":"allowed_tools","mode":"none","tools":[{"type":"function","name":"f"}]}`, f, false},
		{`{"type":"allowed_tools","tools":[{"type":"web_search_preview"}]}`, `{"type":"web_search_call"}`, true},
		{`{"type":"allowed_tools","tools":[{"type":"custom","name":"c"}]}`, `{"type":"custom_tool_call","name":"c"}`, true},
	} {
		item, err := gen.UnmarshalItem([]byte(test.item))
		if err != nil {
			t.Fatal(err)
		}
		whole := gen.Response{ID: "r", Status: gen.ResponseStatusCompleted, Output: gen.Items{item}}
		for way, write := range map[string]script{
			"written": func(out *server.Emitter) error { return out.Item(item) },
			"added":   func(out *server.Emitter) error { return out.Forward(&gen.OutputItemAddedEvent{Item: item}) },
			"done":    func(out *server.Emitter) error { return out.Forward(&gen.OutputItemDoneEvent{Item: item}) },
			"whole":   func(out *server.Emitter) error { return out.ForwardResponse(&whole) },
		} {
			handler := newHandler(server.BackendFunc(func(ctx context.Context, _ *gen.Request, out *server.Emitter) error {
				if (write(out) == nil) != test.allowed || (ctx.Err() == nil) != test.allowed {
					t.Errorf("%s under %s, %s: the backend was told otherwise", test.item, test.choice, way)
				}
				return nil
			}), server.Options{})
			for _, stream := range []string{"true", "false"} {
				body := post(handler, `{"stream":`+stream+`,`+tools+`,"tool_choice":`+test.choice+`}`).Body.String()
				if strings.Contains(body, "tool_not_allowed") == test.allowed ||
					!test.allowed && strings.Contains(body, "output_item") {
					t.Errorf("%s under %s, %s: got %s", test.item, test.choice, way, body)
				}
			}
		}
	}
}
