package server_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

const noResponse = "404 not_found response_not_found"

func get(t testing.TB, handler http.Handler, id string) *gen.Response {
	t.Helper()
	return responseOf(t, send(handler, http.MethodGet, "/v1/responses/"+id, ""))
}

func TestStoredResponseCanBeReadAndDeleted(t *testing.T) {
	for _, backend := range []server.Backend{echo{}, repetitive{"resp_123456", new(false)}} {
		store := newMapStore()
		handler := newHandler(backend, server.Options{Store: store})
		first := responseOf(t, post(handler, `{"input":"secret","metadata":{"a":"b"}}`))
		if got := get(t, handler, first.ID); jsonOf(t, got) != jsonOf(t, first) {
			t.Errorf("got  %s\nwant %s", jsonOf(t, got), jsonOf(t, first))
		}
		second := responseOf(t, post(newHandler(hello, server.Options{Store: store}), after(first, `"b"`)))

		path := "/v1/responses/" + first.ID
		want := fmt.Sprintf(`{"id":%q,"object":"response","deleted":true}`, first.ID)
		if got := send(handler, http.MethodDelete, path, "").Body.String(); got != want || store.holds("secret") {
			t.Errorf("got %s, and the store has %s", got, jsonOf(t, store.values))
		}
		for _, test := range []struct{ method, path, body, want string }{
			{"GET", path, "", noResponse},
			{"DELETE", path, "", noResponse},
			{"GET", "/v1/responses/" + second.ID + "/input_items", "", noResponse},
			{"POST", "/v1/responses", after(first, `"c"`), notFound},
			{"POST", "/v1/responses", after(second, `"c"`), notFound},
			{"POST", "/v1/responses", referring(first.Output[0]), "404 not_found item_not_found input[0].id"},
		} {
			if got := refusalOf(t, send(handler, test.method, test.path, test.body)); got != test.want {
				t.Errorf("%v: got %s", test, got)
			}
		}
	}
}

func TestStoredOperationsAreKeptApartByCaller(t *testing.T) {
	release := make(chan struct{})
	handler := newHandler(waiting(release), server.Options{})
	r := responseOf(t, post(handler, `{"background":true}`))
	for _, operation := range []string{"GET ", "GET ?stream=true", "GET /input_items", "POST /cancel", "DELETE "} {
		method, suffix, _ := strings.Cut(operation, " ")
		if got := refusalOf(t, send(handler, method, "/v1/responses/"+r.ID+suffix, "", "Api-Key", "other")); got != noResponse {
			t.Errorf("%s: got %s", operation, got)
		}
	}
	close(release)
	if got, _ := fold(streamAgain(t, handler, r.ID, "")); got.Status != gen.ResponseStatusCompleted {
		t.Errorf("the owner got %s", jsonOf(t, got))
	}
}

func TestInputItemsComeInPages(t *testing.T) {
	handler := newHandler(script(func(out *server.Emitter) error { return out.Text("ok") }), server.Options{})
	first := responseOf(t, post(handler, `{"input":"a"}`))
	r := responseOf(t, post(handler, after(first,
		`[{"id":"m","role":"user","content":"b"},{"id":"m","role":"user","content":"c"},{"type":"acme:note"}]`)))
	client := connect(t, handler)
	for order, want := range map[gen.SortOrder]string{"asc": "a ok b c acme:note", "": "acme:note c b ok a"} {
		var items gen.Items
		params := &gen.ListInputItemsParams{Order: order, Limit: new(2)}
		for more := true; more && len(items) < 10; {
			page, err := client.ListInputItems(t.Context(), r.ID, params)
			if err != nil || page.Validate() != nil {
				t.Fatalf("got %s, %v, %v", jsonOf(t, page), err, page.Validate())
			}
			items, params.After, more = slices.Concat(items, page.Data), page.LastID, page.HasMore
		}
		if got := outline(items); got != want {
			t.Errorf("in the order %q, got %s", order, got)
		}
	}
	for _, query := range []string{"limit=0", "limit=101", "limit=a", "order=up", "after=msg_none"} {
		param, _, _ := strings.Cut(query, "=")
		got := refusalOf(t, send(handler, http.MethodGet, "/v1/responses/"+r.ID+"/input_items?"+query, ""))
		if got != "400 invalid_request invalid_value "+param {
			t.Errorf("%s: got %s", query, got)
		}
	}
}

func connect(t testing.TB, handler http.Handler) *gen.Client {
	s := listen(t, handler)
	client, err := gen.NewClient(gen.WithBaseURL(s.URL+"/v1"), gen.WithAPIKey(""), gen.WithHTTPClient(s.Client()))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

type counting struct{ echo }

func (counting) CountInputTokens(_ context.Context, req *gen.InputTokensRequest) (*gen.InputTokenCount, error) {
	return &gen.InputTokenCount{InputTokens: len(server.InputItems(req.Input))}, nil
}

func TestCountingInputTokens(t *testing.T) {
	handler := newHandler(counting{}, server.Options{})
	body := after(responseOf(t, post(handler, `{"input":"a"}`)), `"b"`)
	const path, want = "/v1/responses/input_tokens", `{"object":"response.input_tokens","input_tokens":3}`
	if got := send(handler, http.MethodPost, path, body).Body.String(); got != want {
		t.Errorf("got %s", got)
	}
	if got := refusalOf(t, send(handler, http.MethodPost, path, body, "Api-Key", "other")); got != notFound {
		t.Errorf("another caller got %s", got)
	}
}
