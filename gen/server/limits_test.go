package server_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

func TestEndlessOutput(t *testing.T) {
	text := strings.Repeat("x", 100)
	for name, write := range map[string]func(*server.Emitter) error{
		"deltas":      func(out *server.Emitter) error { return out.Text(text) },
		"items":       func(out *server.Emitter) error { return out.Call("f", "") },
		"annotations": func(out *server.Emitter) error { return out.Annotate(&gen.URLCitation{}) },
		"forwarded":   func(out *server.Emitter) error { return out.Forward(&gen.OutputTextDeltaEvent{Delta: text}) },
	} {
		handler := newHandler(script(func(out *server.Emitter) (err error) {
			for i := 0; i < 10000 && err == nil; i++ {
				err = write(out)
			}
			return err
		}), server.Options{OutputLimit: 8 << 10})
		if got := refusalOf(t, post(handler, `{}`)); got != "500 server_error output_too_large" {
			t.Errorf("%s: got %s", name, got)
		}
		events := eventsOf(t, post(handler, `{"stream":true}`))
		failed, ok := events[len(events)-1].(*gen.ResponseFailedEvent)
		if !ok || failed.Response.Error.Code != "output_too_large" || len(failed.Response.Output) > 0 {
			t.Errorf("%s: got %s", name, jsonOf(t, events[len(events)-1]))
		}
	}
}

func TestRequestsTooIntricate(t *testing.T) {
	for body, want := range map[string]string{
		`{"x":` + strings.Repeat("[", 1<<20):                 "400 invalid_request invalid_json",
		`{"input":[` + strings.Repeat("{},", 2<<20) + `{}]}`: "413 invalid_request request_too_large",
	} {
		if got := refusalOf(t, post(newHandler(hello, server.Options{}), body)); got != want {
			t.Errorf("%.20s: got %s, want %s", body, got, want)
		}
	}
}

func TestIncompleteItemEndsTheResponse(t *testing.T) {
	for _, item := range []gen.Item{
		&gen.Message{Status: gen.ItemStatusIncomplete, Content: gen.Text("Rain at")},
		&gen.FunctionCall{Status: gen.ItemStatusIncomplete, Name: "f", Arguments: "{"},
		&gen.UnknownItem{Type: "acme:search", Raw: json.RawMessage(`{"status":"incomplete"}`)},
	} {
		alone := script(func(out *server.Emitter) error { return out.Item(item) })
		r := responseOf(t, post(newHandler(alone, server.Options{}), `{}`))
		if r.Status != gen.ResponseStatusIncomplete || !strings.Contains(jsonOf(t, r.Output), `"status":"incomplete"`) {
			t.Errorf("got %s with %s", r.Status, jsonOf(t, r.Output))
		}
		followed := post(newHandler(script(func(out *server.Emitter) error {
			_ = out.Begin(item)
			return out.Call("g", "{}")
		}), server.Options{}), `{}`)
		if got := refusalOf(t, followed); got != "500 server_error server_error" {
			t.Errorf("with an item after it, got %s", got)
		}
	}
}

func TestRawJSONStaysOnOneLine(t *testing.T) {
	raw := json.RawMessage("{\r\n  \"a\": 1\n}")
	handler := newHandler(script(func(out *server.Emitter) error {
		_ = out.Item(&gen.UnknownItem{Type: "acme:item", Raw: raw})
		return out.Event(&gen.UnknownEvent{Type: "acme:event", Raw: raw})
	}), server.Options{})
	forwarder := newHandler(script(func(out *server.Emitter) error {
		event, _ := gen.UnmarshalEvent([]byte("{\"type\":\"acme:event\",\n\"a\":{\r\n}}"))
		return out.Forward(event)
	}), server.Options{})
	for _, h := range []http.Handler{handler, forwarder} {
		body := post(h, `{"stream":true,"tools":[{"type":"function","name":"f","parameters":`+string(raw)+`}]}`).Body.String()
		for line := range strings.Lines(body) {
			if line != "\n" && !strings.HasPrefix(line, "event: ") && !strings.HasPrefix(line, "data: ") ||
				strings.Contains(line, "\r") {
				t.Fatalf("got the line %q", line)
			}
		}
	}
}

func TestRefusedUpgradeIsJSON(t *testing.T) {
	handler := newHandler(hello, server.Options{WebSocket: true})
	header := []string{
		"Upgrade", "websocket", "Connection", "Upgrade", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key",
		"AAAAAAAAAAAAAAAAAAAAAA==",
	}
	for want, more := range map[string][]string{
		"403 invalid_request upgrade_refused": {"Origin", "https://example.org"},
		"400 invalid_request upgrade_refused": {"Sec-WebSocket-Version", "8"},
		"500 server_error server_error":       nil, // a recorder cannot be hijacked
	} {
		w := send(handler, http.MethodGet, "/v1/responses", "", append(header, more...)...)
		if got := refusalOf(t, w); got != want || w.Header().Get("Content-Type") != "application/json" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestForwardedErrorsGetTheEnvelope(t *testing.T) {
	for upstream, want := range map[string]string{
		`{"type":"error","code":"busy","message":"No."}`: "500 server_error busy",
		`{"error":"No."}`: "500 server_error server_error",
		`{"type":"error","error":{"type":"not_found","code":null,"message":"No."}}`: "404 not_found not_found",
		`{"type":"error","status":429,"error":{"code":7,"message":"No."}}`:          "429 too_many_requests 7",
	} {
		conn := dial(t, listen(t, newHandler(script(func(out *server.Emitter) error {
			event, _ := gen.UnmarshalEvent([]byte(upstream))
			return out.Forward(event)
		}), server.Options{WebSocket: true})))
		for range 2 { // nothing of the first turn is left for the second
			if conn.create(`"input":"a"`); conn.refusal() != want {
				t.Errorf("%s: want %s", upstream, want)
			}
		}
	}
}
