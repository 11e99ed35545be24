package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// waiting writes a word, and another once it is released.
type waiting chan struct{}

func (release waiting) Respond(ctx context.Context, req *gen.Request, out *server.Emitter) error {
	if req.Background != nil && *req.Background {
		return errors.New("the backend was asked to run in the background")
	}
	_ = out.Text("one ")
	select {
	case <-release:
		return out.Text("two")
	case <-ctx.Done():
		return ctx.Err()
	}
}

func streamAgain(t testing.TB, handler http.Handler, id, query string) []gen.Event {
	t.Helper()
	return eventsOf(t, send(handler, http.MethodGet, "/v1/responses/"+id+"?stream=true"+query, ""))
}

func cancel(t testing.TB, handler http.Handler, id string) *gen.Response {
	t.Helper()
	return responseOf(t, send(handler, http.MethodPost, "/v1/responses/"+id+"/cancel", ""))
}

// hereAndElsewhere runs a test on a fake clock: once with the handler that runs the
// response as the one that is asked about it, and once with another on the same store.
func hereAndElsewhere(t *testing.T, test func(t *testing.T, runner, asked http.Handler, release waiting, store *mapStore)) {
	for _, where := range []string{"here", "elsewhere"} {
		t.Run(where, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				release, store := make(waiting), newMapStore()
				runner := newHandler(release, server.Options{Store: store})
				asked := runner
				if where == "elsewhere" {
					asked = newHandler(release, server.Options{Store: store})
				}
				test(t, runner, asked, release, store)
			})
		})
	}
}

func TestBackgroundResponseIsPolledAndResumed(t *testing.T) {
	hereAndElsewhere(t, func(t *testing.T, runner, asked http.Handler, release waiting, _ *mapStore) {
		r := responseOf(t, post(runner, `{"input":"a","background":true}`))
		time.Sleep(10 * time.Minute)
		if got := get(t, asked, r.ID); got.Status != gen.ResponseStatusInProgress || !got.Background || r.Validate() != nil {
			t.Fatalf("got %s", jsonOf(t, got))
		}
		if got := refusalOf(t, post(asked, after(r, `"b"`))); got != notFound {
			t.Errorf("going on too early gave %s", got)
		}
		time.AfterFunc(time.Minute, func() { close(release) })
		live := streamAgain(t, asked, r.ID, "")
		checkLifecycle(t, live)
		for i := range len(live) - 1 {
			if got := streamAgain(t, asked, r.ID, fmt.Sprint("&starting_after=", i)); jsonOf(t, got) != jsonOf(t, live[i+1:]) {
				t.Errorf("after %d, got %s", i, tagsOf(got))
			}
		}
		asOpenAIGo := send(asked, http.MethodGet, "/v1/responses/"+r.ID, `{"stream":true}`, "Content-Type", "")
		if got := eventsOf(t, asOpenAIGo); len(got) != len(live) {
			t.Errorf("with the parameter in the body, got %s", tagsOf(got))
		}
		if got := cancel(t, asked, r.ID); got.Status != gen.ResponseStatusCompleted || got.OutputText() != "one two" {
			t.Errorf("got %s", jsonOf(t, got))
		}
		responseOf(t, post(asked, after(r, `"b"`)))
	})
}

func TestBackgroundResponseIsCancelled(t *testing.T) {
	hereAndElsewhere(t, func(t *testing.T, runner, asked http.Handler, _ waiting, _ *mapStore) {
		r := responseOf(t, post(runner, `{"background":true}`))
		synctest.Wait()
		answer := cancel(t, asked, r.ID)
		streamed, _ := fold(streamAgain(t, asked, r.ID, ""))
		for _, got := range []*gen.Response{answer, streamed, cancel(t, asked, r.ID), get(t, asked, r.ID)} {
			if got.Status != gen.ResponseStatusCancelled || got.OutputText() != "one " {
				t.Errorf("got %s", jsonOf(t, got))
			}
		}
	})
}

func TestCancellingDoesNotWaitForADeafBackend(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newHandler(thinking(true, nil), server.Options{BackgroundLimit: 1})
		r := responseOf(t, post(handler, `{"background":true}`))
		cancel(t, handler, r.ID)
		if w := post(handler, `{"background":true}`); w.Code != http.StatusServiceUnavailable {
			t.Errorf("while the backend runs on, got %s", w.Body)
		}
		if time.Sleep(time.Hour); get(t, handler, r.ID).Status != gen.ResponseStatusCancelled {
			t.Errorf("got %s", jsonOf(t, get(t, handler, r.ID)))
		}
	})
}

func TestDeletingARunningResponseLeavesNothing(t *testing.T) {
	hereAndElsewhere(t, func(t *testing.T, runner, asked http.Handler, _ waiting, store *mapStore) {
		r := responseOf(t, post(runner, `{"input":"secret","background":true}`))
		time.Sleep(time.Second)
		w := send(asked, http.MethodDelete, "/v1/responses/"+r.ID, "")
		if time.Sleep(time.Minute); w.Code != http.StatusOK || store.holds("secret") || store.holds("resp_") {
			t.Errorf("got %s, and the store has %s", w.Body, jsonOf(t, store.values))
		}
	})
}

func TestBackgroundResponseOutlivesItsStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(waiting)
		handler := newHandler(release, server.Options{})
		client, err := gen.NewClient(gen.WithBaseURL(memoryURL), gen.WithAPIKey(""),
			gen.WithHTTPClient(serveInMemory(t, handler)))
		if err != nil {
			t.Fatal(err)
		}
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		stream, err := client.CreateResponseStream(ctx, &gen.Request{Background: new(true)})
		if err != nil {
			t.Fatal(err)
		}
		var id string
		for event, err := range stream.Events() {
			if err != nil {
				t.Fatal(err)
			}
			id = event.(*gen.ResponseCreatedEvent).Response.ID
			leave()
			break
		}
		time.Sleep(time.Minute)
		close(release)
		if synctest.Wait(); get(t, handler, id).OutputText() != "one two" {
			t.Errorf("got %s", jsonOf(t, get(t, handler, id)))
		}
	})
}

func TestBackgroundEndings(t *testing.T) {
	refuse := script(func(*server.Emitter) error { return &gen.APIError{StatusCode: 429, Code: "slow_down"} })
	for name, test := range map[string]struct {
		backend script
		want    string
	}{
		"forwarded":       {forwarding(nil, upCreated, upDelta, upCompleted), "output_text.delta completed"},
		"forwarded done":  {forwarding(nil, upCreated, upDelta, upDone), "output_text.delta completed"},
		"forwarded error": {forwarding(nil, upCreated, upError), "error failed"},
		"broken off":      {forwarding(nil, upCreated, upDelta), "output_text.delta error failed"},
		"refused":         {refuse, "error failed"},
		"panic":           {func(*server.Emitter) error { panic("no") }, "error failed"},
		"aborted":         {func(*server.Emitter) error { return http.ErrAbortHandler }, "failed"},
	} {
		handler := newHandler(test.backend, server.Options{})
		events := eventsOf(t, post(handler, `{"background":true,"stream":true}`))
		for i, event := range events {
			if event.GetSequenceNumber() != i {
				t.Errorf("%s: event %d is %s", name, i, jsonOf(t, event))
			}
		}
		streamed, _ := fold(events)
		stored := get(t, handler, events[0].(*gen.ResponseCreatedEvent).Response.ID)
		if tagsOf(events) != "created in_progress "+test.want || stored.ID != streamed.ID || stored.Status != streamed.Status {
			t.Errorf("%s: got %s, and then %s", name, tagsOf(events), jsonOf(t, stored))
		}
	}
}

func TestBackgroundRefusals(t *testing.T) {
	release := make(waiting)
	handler := newHandler(release, server.Options{BackgroundLimit: 1})
	running := responseOf(t, post(handler, `{"background":true}`))
	w := post(handler, `{"background":true}`)
	if got := refusalOf(t, w); got != "503 server_error too_many_background_responses" || w.Header().Get("Retry-After") == "" {
		t.Errorf("past the limit, got %s with %v", got, w.Header())
	}
	close(release)
	streamAgain(t, handler, running.ID, "")
	checkLifecycle(t, eventsOf(t, post(handler, `{"background":true,"stream":true}`)))

	foreground := "/v1/responses/" + responseOf(t, post(handler, `{}`)).ID
	for _, test := range [][3]string{
		{"POST", foreground + "/cancel"},
		{"GET", foreground + "?stream=true"},
		{"GET", "/v1/responses/" + running.ID + "?stream=true&starting_after=x"},
	} {
		if w := send(handler, test[0], test[1], test[2]); w.Code != http.StatusBadRequest {
			t.Errorf("%v: got %d %s", test, w.Code, w.Body)
		}
	}
	broken := newHandler(hello, server.Options{Store: new(brokenStore)})
	if got := refusalOf(t, post(broken, `{"background":true}`)); got != "500 server_error server_error" {
		t.Errorf("with no store, got %s", got)
	}
}

// severedStore stands for a process that has been killed: its writes no longer arrive.
type severedStore struct {
	server.Store
	severed atomic.Bool
}

func (s *severedStore) Save(ctx context.Context, key string, value []byte) error {
	if s.severed.Load() {
		return nil
	}
	return s.Store.Save(ctx, key, value)
}

func TestResponseOfAKilledProcessFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, store := make(waiting), &severedStore{Store: newMapStore()}
		defer close(release)
		r := responseOf(t, post(newHandler(release, server.Options{Store: store}), `{"background":true}`))
		time.Sleep(time.Second)
		store.severed.Store(true)
		survivor := newHandler(hello, server.Options{Store: store.Store})
		events := streamAgain(t, survivor, r.ID, "&starting_after=3")
		if got := get(t, survivor, r.ID); tagsOf(events) != "output_text.delta failed" || got.Status != gen.ResponseStatusFailed {
			t.Errorf("got %s, and then %s", tagsOf(events), jsonOf(t, got))
		}
	})
}

func TestPollingShowsTheOutputSoFar(t *testing.T) {
	hereAndElsewhere(t, func(t *testing.T, runner, asked http.Handler, release waiting, _ *mapStore) {
		defer close(release)
		r := responseOf(t, post(runner, `{"background":true}`))
		time.Sleep(time.Second)
		got := get(t, asked, r.ID)
		if got.Status != gen.ResponseStatusInProgress || got.OutputText() != "one " || got.Validate() != nil {
			t.Errorf("got %s (%v)", jsonOf(t, got), got.Validate())
		}
	})
}

func TestManyPagesAreReadInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newMapStore()
		runner := newHandler(script(func(out *server.Emitter) error {
			for i := range 200 {
				_ = out.Text(fmt.Sprint(i))
				time.Sleep(time.Second)
			}
			return nil
		}), server.Options{Store: store})
		live := eventsOf(t, post(runner, `{"background":true,"stream":true}`))
		id := live[0].(*gen.ResponseCreatedEvent).Response.ID
		if got := streamAgain(t, newHandler(hello, server.Options{Store: store}), id, ""); jsonOf(t, got) != jsonOf(t, live) {
			t.Errorf("got %d events, want %d", len(got), len(live))
		}
	})
}

// A client's call does not return before the headers have come.
func TestResumedStreamBeginsThoughThereIsNoNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(waiting)
		defer close(release)
		handler := newHandler(release, server.Options{})
		r, start := responseOf(t, post(handler, `{"background":true}`)), time.Now()
		url := memoryURL + "/responses/" + r.ID + "?stream=true&starting_after=4"
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		reply, err := serveInMemory(t, handler).Do(req)
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		if reply.StatusCode != http.StatusOK || time.Since(start) > time.Second {
			t.Errorf("got %s after %v", reply.Status, time.Since(start))
		}
	})
}

func TestUnstoredResponseRunsInTheForeground(t *testing.T) {
	store := newMapStore()
	r := responseOf(t, post(newHandler(hello, server.Options{Store: store}), `{"background":true,"store":false}`))
	if r.Status != gen.ResponseStatusCompleted || r.Background || store.written > 0 {
		t.Errorf("got %s, and %d bytes were stored", jsonOf(t, r), store.written)
	}
}
