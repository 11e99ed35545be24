package server_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// slow takes a second for each response, and counts how many it has made at once.
type slow struct{ running, most atomic.Int64 }

func (b *slow) Respond(_ context.Context, _ *gen.Request, out *server.Emitter) error {
	n := b.running.Add(1)
	defer b.running.Add(-1)
	for seen := b.most.Load(); n > seen && !b.most.CompareAndSwap(seen, n); {
		seen = b.most.Load()
	}
	time.Sleep(time.Second)
	return hello(out)
}

func TestRequestsWaitForTheBytesInFlight(t *testing.T) {
	large := `"` + strings.Repeat("x", 300<<10) + `"`
	for name, test := range map[string]struct {
		first, next string
		most        int64
	}{
		"bodies":    {`""`, large, 5},
		"histories": {large, `""`, 5},
		"both":      {large, large, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			backend := new(slow)
			handler := newHandler(backend, server.Options{InFlightLimit: 1 << 20})
			body := after(responseOf(t, post(handler, `{"input":`+test.first+`}`)), test.next)
			var clients sync.WaitGroup
			for range 20 {
				clients.Go(func() {
					if w := post(handler, body); w.Code != http.StatusOK {
						t.Errorf("%s: got %s", name, w.Body)
					}
				})
			}
			if clients.Wait(); backend.most.Load() > test.most {
				t.Errorf("%s: %d ran at once", name, backend.most.Load())
			}
		})
	}
}

func TestReferenceHoldsOnlyItsItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := new(slow)
		handler := newHandler(backend, server.Options{InFlightLimit: 1})
		first := responseOf(t, post(handler, `{"input":"`+strings.Repeat("x", 300<<10)+`"}`))
		var clients sync.WaitGroup
		for range 5 {
			clients.Go(func() { post(handler, referring(first.Output[0])) })
		}
		if clients.Wait(); backend.most.Load() != 5 {
			t.Errorf("%d ran at once", backend.most.Load())
		}
	})
}

func TestRequestThatWaitsTooLongGets503(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, large := make(waiting), `"input":"`+strings.Repeat("x", 300<<10)+`"`
		handler := newHandler(release, server.Options{InFlightLimit: 1})
		responseOf(t, post(handler, `{"background":true,`+large+`}`)) // one may be of any size
		w := post(handler, "{"+large+"}")
		if got := refusalOf(t, w); got != "503 server_error server_busy" || w.Header().Get("Retry-After") != "1" {
			t.Errorf("got %s with %v", got, w.Header())
		}
		responseOf(t, post(handler, `{"background":true,"input":"small"}`))
		close(release)
		responseOf(t, post(handler, "{"+large+"}"))
	})
}

// An encoder that streams asks for a window of megabytes, however short the request is.
func TestDecompressingHoldsNothingAfterwards(t *testing.T) {
	for _, coding := range []string{"zstd", "gzip"} {
		body := compress(t, coding, `{"input":"`+strings.Repeat("x", 300<<10)+`"}`)
		synctest.Test(t, func(t *testing.T) {
			backend := new(slow)
			handler := newHandler(backend, server.Options{InFlightLimit: 5 << 20})
			var clients sync.WaitGroup
			for range 20 {
				clients.Go(func() { post(handler, body, "Content-Encoding", coding) })
			}
			if clients.Wait(); backend.most.Load() != 20 {
				t.Errorf("%s: %d ran at once", coding, backend.most.Load())
			}
		})
	}
}
