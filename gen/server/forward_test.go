package server_test

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/internal/jsontest"
)

// These come from a server that stores nothing, and always has the same id.
const (
	upCreated = `{"type":"response.created","sequence_number":5,"response":{"id":"r",` +
		`"status":"in_progress","store":false,"x":1}}`
	upDelta     = `{"type":"response.output_text.delta","sequence_number":6,"delta":"Hi"}`
	upCompleted = `{"type":"response.completed","response":{"id":"r","status":"completed","store":false,"output":[]}}`
	upDone      = `{"type":"response.done","response":{"id":"r","status":"completed","store":false,"output":[]}}`
	upError     = `{"type":"error","code":"busy","message":"Busy."}`
	upRefusal   = `{"type":"error","status":429,"error":{"code":"busy","message":"Busy."}}`
	upFailed    = `{"type":"response.failed","response":{"id":"r","status":"failed"}}`
)

func forwarding(result error, events ...string) script {
	return func(out *server.Emitter) error {
		for _, data := range events {
			event, err := gen.UnmarshalEvent([]byte(data))
			if err := cmp.Or(err, out.Forward(event)); err != nil {
				return err
			}
		}
		return result
	}
}

func TestForwardedEndings(t *testing.T) {
	broken := errors.New("broken")
	for name, test := range map[string]struct {
		events       []string
		result       error
		http, socket string // after the delta
		plain        int
	}{
		"completed":           {[]string{upCompleted, upDelta}, broken, "completed", "completed", 200},
		"done":                {[]string{upDone, upDelta}, broken, "done", "done", 200},
		"failed":              {[]string{upError, upFailed}, broken, "error failed", "error failed", 200},
		"only an error":       {[]string{upError}, broken, "error", "error failed", 500},
		"error with a status": {[]string{upRefusal, upFailed}, nil, "error failed", "error failed", 200},
		"broken off":          {nil, broken, "error failed", "error failed", 500},
		"unfinished":          {nil, nil, "error failed", "error failed", 500},
	} {
		t.Run(name, func(t *testing.T) {
			const start = "created output_text.delta "
			sent := append([]string{upCreated, upDelta}, test.events...)
			handler := newHandler(forwarding(test.result, sent...), server.Options{WebSocket: true})
			events := eventsOf(t, post(handler, `{"stream":true,"store":false}`))
			if got := tagsOf(events); got != start+test.http {
				t.Fatalf("got %s", got)
			}
			for i, event := range events {
				isChanged := i < len(sent) && !jsontest.Equal([]byte(sent[i]), []byte(jsonOf(t, event)))
				isMisnumbered := i >= len(sent) && event.GetSequenceNumber() != 5+i
				if isChanged || isMisnumbered {
					t.Errorf("event %d is %s", i, jsonOf(t, event))
				}
			}
			if r, _ := fold(events); r.ID != "r" || r.OutputText() != "Hi" {
				t.Errorf("got %s", jsonOf(t, r))
			}
			socket := dial(t, listen(t, handler))
			for range 2 { // the first turn must leave nothing behind
				if got := tagsOf(socket.turn(`"input":"a"`)); got != start+test.socket {
					t.Errorf("on a socket, got %s", got)
				}
			}
			if w := post(handler, `{}`); w.Code != test.plain {
				t.Errorf("as plain JSON, got %d %s", w.Code, w.Body)
			}
		})
	}
}

func TestForwardedResponsesChain(t *testing.T) {
	for _, c := range []struct {
		stream bool
		store  *bool
	}{{true, new(true)}, {false, new(true)}, {true, nil}, {false, nil}} {
		var seen string
		stream := c.stream
		handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
			if seen = outline(req.Input); stream {
				return forwarding(nil, upCreated, upDelta, upCompleted)(out)
			}
			return out.ForwardResponse(&gen.Response{
				ID: "r", Status: gen.ResponseStatusCompleted, Store: new(false), Output: gen.Items{gen.AssistantMessage("Hi")},
			})
		}), server.Options{})
		ask := func(input, previous string) *gen.Response {
			req := gen.Request{Input: gen.Text(input), PreviousResponseID: previous, Store: c.store, Stream: &stream}
			w := post(handler, jsonOf(t, req))
			if !stream {
				return responseOf(t, w)
			}
			r, _ := fold(eventsOf(t, w))
			if strings.Count(w.Body.String(), `"id":"`+r.ID+`"`) != 2 {
				t.Errorf("the id changes within %s", w.Body)
			}
			return r
		}
		a, b := ask("a", ""), ask("b", "")
		if a.ID == "r" || a.ID == b.ID || !*a.Store || !*b.Store {
			t.Errorf("got %s and %s", jsonOf(t, a), jsonOf(t, b))
		}
		for id, want := range map[string]string{a.ID: "a Hi c", b.ID: "b Hi c"} {
			if next := ask("c", id); seen != want || next.PreviousResponseID != id {
				t.Errorf("upstream saw %q, want %q; the reply is %s", seen, want, jsonOf(t, next))
			}
		}
	}
}

func TestForwardedTagStaysOnItsLine(t *testing.T) {
	handler := newHandler(forwarding(nil, `{"type":"a\ndata: b"}`, upCompleted), server.Options{})
	body := post(handler, `{"stream":true}`).Body.String()
	if !strings.HasPrefix(body, `data: {"type":"a\ndata: b"}`+"\n\n") {
		t.Errorf("got %s", body)
	}
}

func TestWritingAndForwardingDoNotMix(t *testing.T) {
	for _, steps := range [][2]script{{hello, forwarding(nil, upCreated)}, {forwarding(nil, upCreated), hello}} {
		both := script(func(out *server.Emitter) error { return cmp.Or(steps[0](out), steps[1](out)) })
		handler := newHandler(both, server.Options{})
		if got := tagsOf(eventsOf(t, post(handler, `{"stream":true}`))); !strings.HasSuffix(got, " error failed") {
			t.Errorf("got %s", got)
		}
	}
}
