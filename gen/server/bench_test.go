package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// BenchmarkEmitter times a streamed response of so many deltas, with no network.
func BenchmarkEmitter(b *testing.B) {
	for _, deltas := range []int{10_000, 100_000} {
		handler := server.New(server.BackendFunc(func(_ context.Context, _ *gen.Request, out *server.Emitter) (err error) {
			for range deltas {
				err = out.Text(" word")
			}
			return err
		}), server.Options{})
		b.Run(fmt.Sprint(deltas), func(b *testing.B) {
			for b.Loop() {
				req := httptest.NewRequest(http.MethodPost, "/responses",
					strings.NewReader(`{"input":"Hi","stream":true,"store":false}`))
				req.Header.Set("Content-Type", "application/json")
				reply := &httptest.ResponseRecorder{} // which drops the body
				if handler.ServeHTTP(reply, req); reply.Code != http.StatusOK {
					b.Fatal(reply.Code)
				}
			}
		})
	}
}

// BenchmarkTurn times a turn with a short answer, with no network. The large request is
// an agent's, with 20 tools and 200 items.
func BenchmarkTurn(b *testing.B) {
	tool := `{"type":"function","name":"f","description":"` + strings.Repeat("Does a thing. ", 20) + `",` +
		`"parameters":{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}}`
	step := `{"type":"function_call","call_id":"c","name":"f","arguments":"{\"path\":\"main.go\"}"},` +
		`{"type":"function_call_output","call_id":"c","output":"` + strings.Repeat(`A line of a file.\n`, 50) + `"}`
	large := `"tools":[` + strings.Repeat(tool+",", 19) + tool + `],"input":[` + strings.Repeat(step+",", 99) + step + `]`
	for _, test := range []struct{ name, members string }{
		{"small", `"input":"Hi"`},
		{"small_streamed", `"input":"Hi","stream":true`},
		{"large", large},
		{"large_streamed", large + `,"stream":true`},
		{"large_with_nulls", large + `,"stream":null`},
	} {
		b.Run(test.name, func(b *testing.B) {
			handler, body := newHandler(hello, server.Options{}), `{"model":"m",`+test.members+`}`
			b.ReportAllocs()
			for b.Loop() {
				if w := post(handler, body); w.Code != http.StatusOK {
					b.Fatal(w.Body)
				}
			}
		})
	}
}
