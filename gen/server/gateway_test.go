package server_test

// These tests are of a gateway whose callers all reach the upstream server under one key.

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// remembering forwards the answers of a server that stores, and so resolves references itself.
type remembering struct {
	responseID, itemID string // each with a verb for a number
	texts              map[string]string
}

func (b remembering) Respond(_ context.Context, req *gen.Request, out *server.Emitter) error {
	text := outline(req.Input)
	for _, item := range server.InputItems(req.Input) {
		if reference, ok := item.(*gen.ItemReference); ok {
			text += " upstream has " + b.texts[reference.ID]
		}
	}
	n := len(b.texts)
	message := &gen.Message{
		ID: fmt.Sprintf(b.itemID, n), Role: gen.RoleAssistant, Content: gen.Contents{&gen.OutputText{Text: text}},
	}
	b.texts[message.ID] = text
	return out.ForwardResponse(&gen.Response{
		ID: fmt.Sprintf(b.responseID, n), Store: new(true), Status: gen.ResponseStatusCompleted, Output: gen.Items{message},
	})
}

const itemNotFound = "404 not_found item_not_found input[0].id"

var ann, bob = []string{"Authorization", "Bearer ann"}, []string{"Authorization", "Bearer bob"}

func TestUpstreamResolvesNoStrangersReference(t *testing.T) {
	for _, ids := range [][2]string{{"resp_%032d", "msg_%032d"}, {"resp_%d", "msg_%d"}, {"resp_%032d", "msg_%d"}} {
		handler := newHandler(remembering{ids[0], ids[1], map[string]string{}}, server.Options{Lenient: true})
		r := responseOf(t, post(handler, `{"input":"secret"}`, ann...))
		mine, upstreams := referring(r.Output[0]), referring(&gen.Message{ID: fmt.Sprintf(ids[1], 0)})
		if got := responseOf(t, post(handler, mine, ann...)).OutputText(); got != "secret" {
			t.Errorf("%s: for its owner, the model read %s", ids, got)
		}
		refuses := func(who string, caller []string) {
			for _, body := range []string{mine, upstreams} {
				if w := post(handler, body, caller...); w.Code == http.StatusOK || refusalOf(t, w) != itemNotFound {
					t.Errorf("%s: %s got %s", ids, who, w.Body)
				}
			}
		}
		refuses("another caller", bob)
		refuses("a caller with no name", nil)
		send(handler, http.MethodDelete, "/v1/responses/"+r.ID, "", ann...)
		refuses("after deleting it, its owner", ann)
	}
}

func TestReferenceToAnItemThatNeverPassedHere(t *testing.T) {
	upstream := remembering{"resp_%032d", "msg_%032d", map[string]string{"msg_elsewhere": "it"}}
	body := referring(&gen.Message{ID: "msg_elsewhere"})
	w := post(newHandler(upstream, server.Options{}), body, bob...)
	if got := responseOf(t, w).OutputText(); got != "item_reference upstream has it" {
		t.Errorf("the model read %s", got)
	}
	byCookie := func(r *http.Request) (string, error) { return r.Header.Get("Cookie"), nil }
	w = post(newHandler(upstream, server.Options{Authenticate: byCookie}), body, "Cookie", "bob")
	if got := refusalOf(t, w); got != itemNotFound {
		t.Errorf("with callers that only this server knows, got %s", got)
	}
}

func TestShortItemIDsAreReplacedInAStreamThatKeepsItsID(t *testing.T) {
	const id = "resp_68c35098e6fc819e80fb94b2"
	w := post(newHandler(repetitive{id, new(true)}, server.Options{}), `{"input":"a","stream":true}`)
	r, err := fold(eventsOf(t, w))
	body := w.Body.String()
	if err != nil || r.ID != id || strings.Contains(body, "_123456") || strings.Count(body, r.Output[0].GetID()) != 6 {
		t.Errorf("got %s (%v)", body, err)
	}
}

func TestItemsComeBackUnderAnyUpstreamID(t *testing.T) {
	hex := strings.Repeat("0a", 16)
	for _, id := range []string{"1", "_", "rs_", "rs_tmp_1", "id with spaces", "msg_" + hex, "rs_" + hex + hex + hex} {
		output := gen.Items{
			&gen.Reasoning{ID: id, Summary: gen.Contents{}},
			&gen.Message{ID: id, Role: gen.RoleAssistant, Content: gen.Contents{&gen.OutputText{Text: "a"}}},
			&gen.FunctionCall{ID: id, CallID: "c", Name: "f", Arguments: "{}"},
			&gen.Compaction{ID: id, EncryptedContent: "a"},
		}
		var got gen.Input
		strict := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
			got = req.Input
			return out.ForwardResponse(&gen.Response{ID: "resp_1", Status: gen.ResponseStatusCompleted, Output: output})
		}), server.Options{})
		again := gen.Request{Input: responseOf(t, post(strict, `{}`)).Output}
		alias := server.InputItems(again.Input)[0].GetID()
		if err := again.Validate(); err != nil || alias == id || len(id) <= 36 && len(alias) > 64 {
			t.Errorf("%q became %q (%v)", id, alias, err)
		}
		if responseOf(t, post(strict, jsonOf(t, again))); jsonOf(t, got) != jsonOf(t, output) {
			t.Errorf("upstream got %s, want %s", jsonOf(t, got), jsonOf(t, output))
		}
	}
}
