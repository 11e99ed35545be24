package gen_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// The routes are those that openai-go calls.
func TestStoredConversations(t *testing.T) {
	const (
		conversation = `{"id":"c","object":"conversation","created_at":7,"metadata":{"topic":"rain"}}`
		message      = `{"type":"message","id":"m","role":"user","content":[{"type":"input_text","text":"Hi"}]}`
		page         = `{"object":"list","data":[` + message + `],"has_more":false,"first_id":"m","last_id":"m"}`
	)
	client := routed(map[string]string{
		"POST /v1/conversations":                  conversation,
		"GET /v1/conversations/c":                 conversation,
		"POST /v1/conversations/c":                conversation,
		"DELETE /v1/conversations/c":              `{"id":"c","object":"conversation.deleted","deleted":true}`,
		"POST /v1/conversations/c/items":          page,
		"GET /v1/conversations/c/items?order=asc": page,
		"GET /v1/conversations/c/items/m":         message,
		"DELETE /v1/conversations/c/items/m":      conversation,
	}).client(t)
	ctx := t.Context()
	expect := func(want string) func(any, error) {
		return func(got any, err error) {
			t.Helper()
			if err != nil || !encodesAs(t, got, want) {
				t.Errorf("got %v, %v; want %s", got, err, want)
			}
		}
	}

	expect(conversation)(client.CreateConversation(ctx, &gen.ConversationRequest{}))
	expect(conversation)(client.GetConversation(ctx, "c"))
	expect(conversation)(client.UpdateConversation(ctx, "c", &gen.ConversationUpdate{}))
	expect(page)(client.CreateConversationItems(ctx, "c", &gen.ConversationItemsRequest{}, nil))
	expect(page)(client.ListConversationItems(ctx, "c", &gen.ListConversationItemsParams{Order: gen.SortOrderAsc}))
	expect(message)(client.GetConversationItem(ctx, "c", "m", nil))
	expect(conversation)(client.DeleteConversationItem(ctx, "c", "m"))
	if err := client.DeleteConversation(ctx, "c"); err != nil {
		t.Error(err)
	}
}

func TestCountInputTokens(t *testing.T) {
	client := memoryServer(func(r *http.Request) (int, io.Reader) {
		body, _ := io.ReadAll(r.Body)
		route := r.Method + " " + r.URL.Path
		if route != "POST /v1/responses/input_tokens" || string(body) != `{"model":"m","input":"Hi"}` {
			t.Errorf("got %s with %s", route, body)
		}
		return http.StatusOK, strings.NewReader(`{"object":"response.input_tokens","input_tokens":8}`)
	}).client(t)
	count, err := client.CountInputTokens(t.Context(), &gen.InputTokensRequest{Model: "m", Input: gen.Text("Hi")})
	if err != nil || count.InputTokens != 8 {
		t.Errorf("got %v, %v", count, err)
	}
}
