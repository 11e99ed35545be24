package server_test

import (
	"context"
	"errors"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

func TestShutdownLetsTurnsFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, store := make(waiting), newMapStore()
		handler := newHandler(release, server.Options{WebSocket: true, Store: store})
		client := serveInMemory(t, handler)
		busy, idle := dialWith(t, client, memoryURL), dialWith(t, client, memoryURL)
		busy.create(`"input":"in flight"`)
		busy.create(`"input":"too late"`)
		background := responseOf(t, post(handler, `{"background":true}`))
		plain, down := make(chan *httptest.ResponseRecorder, 1), make(chan error, 1)
		go func() { plain <- post(handler, `{}`) }()
		synctest.Wait()

		go func() { down <- handler.Shutdown(t.Context()) }()
		idle.wantClosed(websocket.StatusGoingAway)
		const refused = "503 server_error server_shutting_down"
		if synctest.Wait(); refusalOf(t, post(handler, `{}`)) != refused || len(down) > 0 {
			t.Error("a new request was taken, or the shutdown did not wait")
		}
		close(release)
		onSocket, _ := fold(busy.events())
		if got := busy.refusal(); got != refused {
			t.Errorf("the waiting turn got %s", got)
		}
		busy.wantClosed(websocket.StatusGoingAway)
		if err := <-down; err != nil {
			t.Error(err)
		}
		successor := newHandler(hello, server.Options{Store: store})
		for _, r := range []*gen.Response{onSocket, responseOf(t, <-plain), get(t, successor, background.ID)} {
			if r.OutputText() != "one two" {
				t.Errorf("got %s", jsonOf(t, r))
			}
		}
	})
}

func TestShutdownThatRunsOutOfTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newMapStore()
		handler := newHandler(make(waiting), server.Options{Store: store})
		background := responseOf(t, post(handler, `{"background":true}`))
		streamed := make(chan *httptest.ResponseRecorder, 1)
		go func() { streamed <- post(handler, `{"stream":true}`) }()
		synctest.Wait()

		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		if err := handler.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		cut, _ := fold(eventsOf(t, <-streamed))
		for _, r := range []*gen.Response{cut, get(t, newHandler(hello, server.Options{Store: store}), background.ID)} {
			if r.Status != gen.ResponseStatusFailed || r.Error.Code != "server_shutting_down" {
				t.Errorf("got %s", jsonOf(t, r))
			}
		}
	})
}
