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
				req := httptest.NewRequest(http.MethodPost, "/responses", strings.NewReader(`{"input":"Hi","stream":true,"store":false}`))
				req.Header.Set("Content-Type", "application/json")
				reply := &httptest.ResponseRecorder{} // which drops the body
				if handler.ServeHTTP(reply, req); reply.Code != http.StatusOK {
					b.Fatal(reply.Code)
				}
			}
		})
	}
}
