package sqlstore_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/internal/sqltest"
)

// eachStore runs a benchmark on the default store and on both databases.
func eachStore(b *testing.B, run func(*testing.B, server.Store)) {
	b.Run("memory", func(b *testing.B) { run(b, server.NewMemoryStore(128<<20)) })
	b.Run("SQLite", func(b *testing.B) { run(b, open(b, sqltest.SQLite(b))) })
	b.Run("PostgreSQL", func(b *testing.B) { run(b, open(b, sqltest.PostgreSQL(b))) })
}

func newHandler(store server.Store) http.Handler {
	return server.New(server.BackendFunc(func(_ context.Context, _ *gen.Request, out *server.Emitter) error {
		return out.Text("Hello")
	}), server.Options{Store: store})
}

// turn adds size bytes to a conversation, and returns the id to go on from.
func turn(b *testing.B, handler http.Handler, previous string, size int) string {
	body := fmt.Sprintf(`{"previous_response_id":%q,"input":"%s"}`, previous, strings.Repeat("x", size))
	req, reply := httptest.NewRequest(http.MethodPost, "/responses", strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(reply, req)
	var r gen.Response
	if err := r.UnmarshalJSON(reply.Body.Bytes()); err != nil || r.Store == nil || !*r.Store {
		b.Errorf("got %s", reply.Body)
	}
	return r.ID
}

// BenchmarkTurns runs conversations of ten turns of 1 KB, eight for each core.
func BenchmarkTurns(b *testing.B) {
	eachStore(b, func(b *testing.B, store server.Store) {
		handler := newHandler(store)
		b.SetParallelism(8)
		b.ResetTimer()
		b.RunParallel(func(pb *testing.PB) {
			for i, previous := 0, ""; pb.Next(); i++ {
				if i%10 == 0 {
					previous = ""
				}
				previous = turn(b, handler, previous, 1000)
			}
		})
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "turns/s")
	})
}

// A loggingStore lists what it is given.
type loggingStore struct {
	server.Store
	entries []server.Entry
	written int
}

func (s *loggingStore) Save(ctx context.Context, key string, value []byte) error {
	s.entries = append(s.entries, server.Entry{Key: key, Value: value})
	s.written += len(value)
	return s.Store.Save(ctx, key, value)
}

// BenchmarkLastTurn times the last turn of a conversation whose turns have 10 KB each, and
// reports how many bytes the earlier ones wrote for each byte of their input. Leading up to
// 2,000 turns gives the backend 20 GB, so that size needs RESPGEN_SLOW.
func BenchmarkLastTurn(b *testing.B) {
	const size = 10_000
	lengths := []int{200}
	if os.Getenv("RESPGEN_SLOW") != "" {
		lengths = append(lengths, 2000)
	}
	for _, turns := range lengths {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			earlier := &loggingStore{Store: server.NewMemoryStore(128 << 20)}
			builder, previous := newHandler(earlier), ""
			for range turns - 1 {
				previous = turn(b, builder, previous, size)
			}
			eachStore(b, func(b *testing.B, store server.Store) {
				for _, entry := range earlier.entries {
					if err := store.Save(b.Context(), entry.Key, entry.Value); err != nil {
						b.Fatal(err)
					}
				}
				handler := newHandler(store)
				for b.Loop() {
					turn(b, handler, previous, size)
				}
				b.ReportMetric(float64(earlier.written)/float64((turns-1)*size), "written/input")
			})
		})
	}
}
