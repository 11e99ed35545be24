package gen_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// routed answers the requests that it has a body for, and refuses the rest.
func routed(bodies map[string]string) memoryServer {
	return func(r *http.Request) (int, io.Reader) {
		route := r.Method + " " + r.URL.RequestURI()
		if body, ok := bodies[route]; ok {
			return http.StatusOK, strings.NewReader(body)
		}
		return http.StatusNotFound, strings.NewReader(route)
	}
}

func TestStoredResponses(t *testing.T) {
	client := routed(map[string]string{
		"GET /v1/responses/a%2Fb":     rainResponse,
		"POST /v1/responses/r/cancel": `{"id":"r","status":"cancelled","output":[]}`,
		"DELETE /v1/responses/r":      `{"id":"r","deleted":true}`,
		"GET /v1/responses/r?stream=true&starting_after=0": framed(
			`{"type":"response.output_text.delta","item_id":"m","output_index":3,"content_index":1,"delta":"in."}`,
			`{"type":"response.output_item.done","output_index":3,"item":`+rainMessage+`}`,
			`{"type":"response.completed","response":{"id":"r","output":[]}}`),
	}).client(t)
	ctx := t.Context()

	if resp, err := client.GetResponse(ctx, "a/b", nil); err != nil || resp.OutputText() != "Rain." {
		t.Errorf("get: %v", err)
	}
	if resp, err := client.CancelResponse(ctx, "r"); err != nil || resp.Status != "cancelled" {
		t.Errorf("cancel: %v", err)
	}
	if err := client.DeleteResponse(ctx, "r"); err != nil {
		t.Errorf("delete: %v", err)
	}
	for id, want := range map[string]string{"gone": "HTTP 404", "": "response_id", "..": "response_id"} {
		if err := client.DeleteResponse(ctx, id); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("delete %q: %v", id, err)
		}
	}
	stream, err := client.GetResponseStream(ctx, "r", &gen.GetResponseParams{StartingAfter: new(0)})
	if err != nil {
		t.Fatal(err)
	}
	if resp, err := stream.Response(); err != nil || resp.OutputText() != "Rain." {
		t.Errorf("resume: %q, %v", resp.OutputText(), err)
	}
}

func TestInputItemsFollowsPages(t *testing.T) {
	const first, second = "GET /v1/responses/r/input_items?limit=2", "GET /v1/responses/r/input_items?after=b&limit=2"
	const ab = `{"has_more":true,"data":[{"id":"a"},{"id":"b"}]`
	for want, pages := range map[string]map[string]string{
		"a b c":           {first: ab + `,"last_id":"b"}`, second: `{"data":[{"id":"c"}]}`},
		"a b":             {first: ab + `}`, second: `{"data":[],"has_more":false}`},
		"a b HTTP 404":    {first: ab + `}`},
		"a b a b the ser": {first: ab + `}`, second: ab + `}`},
		"the server has":  {first: `{"data":[],"has_more":true}`},
		"the answer cann": {first: `{"data":"none"}`},
	} {
		params := &gen.ListInputItemsParams{Limit: new(2)}
		var got []string
		for item, err := range routed(pages).client(t).InputItems(t.Context(), "r", params) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, item.GetID())
			}
		}
		if text := strings.Join(got, " "); !strings.HasPrefix(text, want) || len(want) < 6 && text != want || params.After != "" {
			t.Errorf("got %q, want %q", text, want)
		}
	}
}
