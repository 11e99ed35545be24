package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// mapStore forgets only when it is told to, and counts what it is given.
type mapStore struct {
	mu      sync.Mutex
	values  map[string]json.RawMessage
	written int
}

func newMapStore() *mapStore { return &mapStore{values: map[string]json.RawMessage{}} }

func (s *mapStore) Load(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.values[key], nil
}

func (s *mapStore) Save(_ context.Context, key string, value []byte) error {
	if !json.Valid(value) || len(key) != 64 {
		panic(fmt.Sprintf("the store was given %s for %s", value, key))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[key] = value
	s.written += len(value)
	return nil
}

func (s *mapStore) holds(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(slices.Collect(maps.Values(s.values)), func(value json.RawMessage) bool {
		return strings.Contains(string(value), text)
	})
}

// listening answers "ok", and keeps an outline of the last conversation.
type listening struct{ heard *string }

func (b listening) Respond(_ context.Context, req *gen.Request, out *server.Emitter) error {
	*b.heard = outline(req.Input)
	return out.Text("ok")
}

func TestLongConversationIsWholeAndLinear(t *testing.T) {
	var (
		heard string
		said  []string
	)
	store, padding := newMapStore(), strings.Repeat("x", 1000)
	handler, r := newHandler(listening{&heard}, server.Options{Store: store}), new(gen.Response)
	for i := range 70 {
		said = append(said, fmt.Sprint(i, padding))
		r = responseOf(t, post(handler, after(r, `"`+said[i]+`"`)))
		if heard != strings.Join(said, " ok ") {
			t.Fatalf("in turn %d, the model read %s", i, strings.ReplaceAll(heard, padding, ""))
		}
	}
	if store.written > 4*70*len(padding) {
		t.Errorf("70 KB of input made %d bytes of writes", store.written)
	}
}

// Vercel's AI SDK sends all of the assistant's earlier items as references.
func TestReferencesAreNotStoredAgain(t *testing.T) {
	store, answer := newMapStore(), strings.Repeat("x", 10_000)
	handler := newHandler(script(func(out *server.Emitter) error { return out.Text(answer) }), server.Options{Store: store})
	input, r := gen.Items{}, new(gen.Response)
	for range 20 {
		r = responseOf(t, post(handler, jsonOf(t, gen.Request{Input: input})))
		input = append(input, &gen.ItemReference{ID: r.Output[0].GetID()})
	}
	if store.written > 2*20*len(answer) {
		t.Errorf("200 KB of output made %d bytes of writes", store.written)
	}
	reader := newHandler(echo{}, server.Options{Store: store})
	if got := responseOf(t, post(reader, after(r, "null"))).OutputText(); strings.Count(got, answer) != 20 {
		t.Errorf("the model read %s", strings.ReplaceAll(got, answer, "x"))
	}
}

func TestModelNeverReadsAPartialHistory(t *testing.T) {
	var heard string
	store := newMapStore()
	handler := newHandler(listening{&heard}, server.Options{Store: store})
	aside := responseOf(t, post(handler, `{"input":"aside"}`))
	r := responseOf(t, post(handler, referring(aside.Output[0])))
	for _, word := range strings.Fields("a b c d e") {
		r = responseOf(t, post(handler, after(r, `"`+word+`"`)))
	}
	whole, refused := maps.Clone(store.values), 0
	for forgotten := range whole {
		store.values = maps.Clone(whole)
		delete(store.values, forgotten)
		switch w := post(handler, after(r, `"f"`)); {
		case w.Code != http.StatusOK:
			if refused++; refusalOf(t, w) != notFound {
				t.Errorf("got %s", w.Body)
			}
		case heard != "ok ok a ok b ok c ok d ok e ok f":
			t.Errorf("the model read %s", heard)
		}
	}
	if refused != 7 { // the turns
		t.Errorf("%d of %d values were needed", refused, len(whole))
	}
}

func TestConversationInUseOutlastsOthers(t *testing.T) {
	var heard string
	handler := newHandler(listening{&heard}, server.Options{Store: server.NewMemoryStore(100 << 10)})
	r := new(gen.Response)
	for range 30 {
		responseOf(t, post(handler, `{"input":"`+strings.Repeat("x", 20<<10)+`"}`))
		r = responseOf(t, post(handler, after(r, `"a"`)))
	}
	if strings.Count(heard, "a") != 30 {
		t.Errorf("the model read %s", heard)
	}
}

// The fixture has the values of two turns, as the server of the first release stored them.
func TestVersion1StillLoads(t *testing.T) {
	store := newMapStore()
	data, err := os.ReadFile("testdata/store_version1.json")
	if err != nil || json.Unmarshal(data, &store.values) != nil {
		t.Fatal("the fixture cannot be read: ", err)
	}
	var heard string
	handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		heard = jsonOf(t, req.Input)
		return out.Text("ok")
	}), server.Options{Store: store})
	caller := []string{"Authorization", "Bearer fixture"}
	stored := string(store.values["8529fa52f43ba18b51234d7ae5a5f5de4c4ec7bd54d6357c1c365165b2f074cf"])

	r := &gen.Response{ID: "resp_2"}
	for range 3 {
		r = responseOf(t, post(handler, after(r, `"more"`), caller...))
		if !strings.HasPrefix(heard, stored[:len(stored)-1]+",") {
			t.Fatalf("the model read %s, want it to start as %s", heard, stored)
		}
	}
	if responseOf(t, post(handler, `{"input":[{"id":"msg_2"}]}`, caller...)); !strings.Contains(heard, "Rain.") {
		t.Errorf("for a reference, the model read %s", heard)
	}
	if w := send(handler, http.MethodDelete, "/v1/responses/resp_2", "", caller...); w.Code != http.StatusOK {
		t.Errorf("deleting gave %s", w.Body)
	}
	if got := refusalOf(t, post(handler, `{"previous_response_id":"resp_2"}`, caller...)); got != notFound {
		t.Errorf("after its deletion, got %s", got)
	}
	if post(handler, `{"input":[{"id":"msg_2"}]}`, caller...); strings.Contains(heard, "Rain.") {
		t.Errorf("after its deletion, a reference gave %s", heard)
	}
}

func TestOvergrownConversationCanBeCompacted(t *testing.T) {
	handler := newHandler(echo{}, server.Options{SizeLimit: 4000})
	r := responseOf(t, post(handler, `{"input":"`+strings.Repeat("a", 3900)+`"}`))
	w := send(handler, http.MethodPost, "/v1/responses/compact", fmt.Sprintf(`{"model":"m","previous_response_id":%q}`, r.ID))
	if w.Code != http.StatusOK || w.Body.Len() < 2*3900 {
		t.Errorf("got %d %.200s", w.Code, w.Body)
	}
	responseOf(t, post(handler, after(r, `[{"type":"compaction_trigger"}]`)))
}

func TestToolCredentialsAreNotStored(t *testing.T) {
	const policy = `"network_policy":{"type":"allowlist","allowed_domains":["files"],` +
		`"domain_secrets":[{"domain":"files","name":"KEY","value":"hush"}]}`
	for _, tool := range []string{
		`{"type":"mcp","server_label":"files","authorization":"hush","headers":{"X-Key":"hush"}}`,
		`{"type":"mcp","server_label":"s","server_url":"https://me:hush@files/mcp?key=hush"}`,
		`{"type":"shell","environment":{"type":"container_auto",` + policy + `}}`,
		`{"type":"code_interpreter","container":{"type":"auto",` + policy + `}}`,
		`{"type":"acme:files","authorization":"hush"}`,
		`{"type":"function","name":"f","parameters":{"properties":{"headers":{"title":"files"}}}}`,
	} {
		offered := `"tools":[` + tool + `]`
		inItem := `"input":[{"type":"acme:more_tools",` + offered + `}]`
		for _, members := range []string{offered, offered + `,"background":true`, inItem, inItem + `,"background":true`} {
			store := newMapStore()
			eventsOf(t, post(newHandler(hello, server.Options{Store: store}), `{"stream":true,`+members+`}`))
			if store.holds("hush") || !store.holds("files") {
				t.Errorf("%s: the store has %s", members, jsonOf(t, store.values))
			}
		}
	}
}

func TestEveryTurnOfAConversationInUseCanBeBranchedFrom(t *testing.T) {
	var heard string
	handler := newHandler(listening{&heard}, server.Options{Store: server.NewMemoryStore(100 << 10)})
	first := responseOf(t, post(handler, `{"input":"first"}`))
	for r, i := first, 0; i < 30; i++ {
		responseOf(t, post(handler, `{"input":"`+strings.Repeat("x", 20<<10)+`"}`))
		r = responseOf(t, post(handler, after(r, `"a"`)))
	}
	if responseOf(t, post(handler, after(first, `"branch"`))); heard != "first ok branch" {
		t.Errorf("the model read %s", heard)
	}
}

func TestUnfinishedResponseIsNotContinuedWhateverIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newMapStore()
		handler := newHandler(make(waiting), server.Options{Store: store})
		r := responseOf(t, post(handler, `{"input":"a","background":true}`))
		cancel(t, handler, r.ID)
		synctest.Wait()
		whole := maps.Clone(store.values)
		for forgotten := range whole {
			store.values = maps.Clone(whole)
			delete(store.values, forgotten)
			if got := refusalOf(t, post(newHandler(hello, server.Options{Store: store}), after(r, `"b"`))); got != notFound {
				t.Errorf("got %s", got)
			}
		}
	})
}
