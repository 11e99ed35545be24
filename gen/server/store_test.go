package server_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

const notFound = "400 invalid_request previous_response_not_found previous_response_id"

func after(r *gen.Response, input string) string {
	return fmt.Sprintf(`{"previous_response_id":%q,"input":%s}`, r.ID, input)
}

func TestChaining(t *testing.T) {
	handler := newHandler(echo{}, server.Options{})
	first := responseOf(t, post(handler, `{"input":"a","instructions":"once"}`))
	second := responseOf(t, post(handler, after(first, `"b"`)))
	if second.PreviousResponseID != first.ID || second.Instructions != "" || !*second.Store {
		t.Errorf("got %s", jsonOf(t, second))
	}
	references := fmt.Sprintf(`{"input":[{"type":"item_reference","id":%q},{"id":"other"}]}`, first.Output[0].GetID())
	for body, want := range map[string]string{
		after(second, `"c"`): "[a [a] b [a [a] b] c]",
		after(first, `"d"`):  "[a [a] d]",
		after(first, `null`): "[a [a]]",
		references:           "[[a] item_reference]",
	} {
		if got := responseOf(t, post(handler, body)).OutputText(); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestBackendCannotChangeTheRecord(t *testing.T) {
	handler := newHandler(server.BackendFunc(func(ctx context.Context, req *gen.Request, out *server.Emitter) error {
		defer clear(server.InputItems(req.Input))
		return echo{}.Respond(ctx, req, out)
	}), server.Options{})
	first := responseOf(t, post(handler, `{"input":[{"role":"user","content":"a"}]}`))
	if got := responseOf(t, post(handler, after(first, `"b"`))).OutputText(); got != "[a [a] b]" {
		t.Errorf("got %s", got)
	}
}

func TestCallersAreKeptApart(t *testing.T) {
	callers := [][]string{
		nil, {"Authorization", "Bearer a"}, {"Authorization", "Bearer b"}, {"Api-Key", "a"}, {"Api-Key", "b"}, {"X-Api-Key", "a"},
	}
	handler := newHandler(echo{}, server.Options{})
	for i, owner := range callers {
		r := responseOf(t, post(handler, `{"input":"secret"}`, owner...))
		for j, caller := range callers {
			for path, body := range map[string]string{
				"/responses":         after(r, `""`),
				"/responses/compact": fmt.Sprintf(`{"model":"m","previous_response_id":%q}`, r.ID),
				"/v1/responses":      fmt.Sprintf(`{"input":[{"id":%q}]}`, r.Output[0].GetID()),
			} {
				got := send(handler, "POST", path, body, caller...).Body.String()
				if strings.Contains(got, "secret") != (i == j) {
					t.Errorf("%v asked for what %v made, and got %s", caller, owner, got)
				}
			}
		}
	}
}

// brokenStore counts the attempts to save.
type brokenStore struct{ saves int }

func (*brokenStore) Load(context.Context, string) ([]byte, error) { return nil, errors.New("down") }

func (s *brokenStore) Save(context.Context, string, []byte) error {
	s.saves++
	return errors.New("down")
}

func TestStoreFalseIsNeverStored(t *testing.T) {
	store := new(brokenStore)
	handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		if *req.Store {
			t.Error("the backend was let store the conversation")
		}
		return hello(out)
	}), server.Options{Store: store, WebSocket: true})
	plain := responseOf(t, post(handler, `{"input":"a","store":false}`))
	socket := dial(t, listen(t, handler))
	first := socket.response(`"input":"a","store":false`)
	second := socket.response(`"input":"b","store":true,"previous_response_id":"` + first.ID + `"`) // it has the first in it
	if store.saves > 0 || *plain.Store || *first.Store || *second.Store {
		t.Errorf("%d saves; store is %v, %v, %v", store.saves, *plain.Store, *first.Store, *second.Store)
	}
}

func TestBrokenStore(t *testing.T) {
	handler := newHandler(echo{}, server.Options{Store: new(brokenStore)})
	r := responseOf(t, post(handler, `{"input":"a"}`))
	if *r.Store || r.OutputText() != "[a]" {
		t.Errorf("got %s, want the answer with store: false", jsonOf(t, r))
	}
	w := post(handler, after(r, `"b"`))
	if got := refusalOf(t, w); got != "500 server_error server_error" || !strings.Contains(w.Body.String(), "store") {
		t.Errorf("got %s", w.Body)
	}
}

func TestConversationsAreLimited(t *testing.T) {
	handler := newHandler(echo{}, server.Options{SizeLimit: 4000})
	r := responseOf(t, post(handler, `{"input":"`+strings.Repeat("a", 2500)+`"}`))
	reference := fmt.Sprintf(`{"id":%q}`, r.Output[0].GetID())
	for body, param := range map[string]string{
		after(r, `""`): "previous_response_id",
		`{"input":[` + reference + "," + reference + "]}": "input",
	} {
		if got := refusalOf(t, post(handler, body)); got != "400 invalid_request context_length_exceeded "+param {
			t.Errorf("%s: got %s", body, got)
		}
	}
}

func TestMemoryStoreDropsTheLeastUsed(t *testing.T) {
	store, ctx := server.NewMemoryStore(4000), t.Context()
	for _, key := range []string{"a", "b", "b", "c", "d"} {
		_, _ = store.Load(ctx, "a")
		if err := store.Save(ctx, key, make([]byte, 1000)); err != nil {
			t.Fatal(err)
		}
	}
	if store.Save(ctx, "e", make([]byte, 4000)) == nil {
		t.Error("saved more than fits")
	}
	for key, want := range map[string]int{"a": 1000, "b": 0, "c": 1000, "d": 1000, "e": 0} {
		if value, err := store.Load(ctx, key); len(value) != want || err != nil {
			t.Errorf("%s has %d bytes (%v), want %d", key, len(value), err, want)
		}
	}
}
