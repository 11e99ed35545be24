package ws_test

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/ws"
)

// TestLostSocket loses a socket while it is idle, and as the next turn goes out.
// Neither needs a retry.
func TestLostSocket(t *testing.T) {
	for name, lose := range map[string]func(*peer){
		"close frame":          func(p *peer) { _ = p.Close(websocket.StatusGoingAway, "idle") },
		"hang-up":              func(p *peer) { _ = p.raw.Close() },
		"limit":                func(p *peer) { p.send(limitError) },
		"limit without status": func(p *peer) { p.send(`{"type":"error","code":"websocket_connection_limit_reached"}`) },
	} {
		bubble(t, name+" when idle", func(t *testing.T) {
			f := serve(t, nil)
			conn := f.dial()
			wantEcho(t, conn, "a")
			lose(f.peer(1))
			synctest.Wait()
			wantRemembered(t, conn, "a", false)
			wantEcho(t, conn, "b")
			f.want(2, 2)
		})
		bubble(t, name+" as the answer", func(t *testing.T) {
			f := serve(t, onFirst(func(p *peer) {
				p.echo(<-p.turns)
				<-p.turns
				lose(p)
			}))
			conn := f.dial()
			wantEcho(t, conn, "a")
			wantEcho(t, conn, "b")
			wantRemembered(t, conn, "b", true)
			f.want(2, 3)
		})
		bubble(t, name+" every time", func(t *testing.T) {
			f := serve(t, func(p *peer) {
				<-p.turns
				lose(p)
			})
			if _, err := f.dial().CreateResponse(t.Context(), ask("a")); err == nil {
				t.Error("no error")
			}
			f.want(2, 2)
		})
	}
}

func TestIdleSocketAnswersPings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		conn := f.dial()
		wantEcho(t, conn, "a")
		for range 4 {
			time.Sleep(11 * time.Minute)
			f.peer(1).send(`{"type":"keepalive"}`)
			if err := f.peer(1).Ping(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		wantRemembered(t, conn, "a", true)
		wantEcho(t, conn, "b")
		f.want(1, 2)
	})
}

func TestOldSocketIsReplacedBetweenTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, onFirst(func(p *peer) {
			input := <-p.turns
			time.Sleep(2 * time.Minute)
			p.echo(input)
		}))
		conn := f.dial()
		time.Sleep(49 * time.Minute)
		wantEcho(t, conn, "a")
		f.want(1, 1)
		wantRemembered(t, conn, "a", false)
		wantEcho(t, conn, "b")
		wantRemembered(t, conn, "b", true)
		f.want(2, 2)
		wantClosedPolitely(t, f.peer(1))
	})
}

func wantClosedPolitely(t *testing.T, p *peer) {
	t.Helper()
	synctest.Wait()
	if websocket.CloseStatus(p.ended) != websocket.StatusNormalClosure {
		t.Errorf("the server saw %v", p.ended)
	}
}

func TestFailedRedialIsTriedAgainByTheNextTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		handshakes := 0
		f.refuse = func(w http.ResponseWriter, _ *http.Request) bool {
			if handshakes++; handshakes == 2 {
				w.WriteHeader(http.StatusBadGateway)
			}
			return handshakes == 2
		}
		conn := f.dial()
		time.Sleep(time.Hour)
		_, err := conn.CreateResponse(t.Context(), ask("a"))
		wantAPIError(t, err, 502, "")
		wantEcho(t, conn, "b")
	})
}

func TestClose(t *testing.T) {
	bubble(t, "idle", func(t *testing.T) {
		f := serve(t, nil)
		conn := f.dial()
		if err := errors.Join(conn.Close(), conn.Close(), new(ws.Conn).Close()); err != nil {
			t.Error(err)
		}
		wantClosedPolitely(t, f.peer(1))
		if _, err := conn.CreateResponse(t.Context(), ask("a")); !errors.Is(err, ws.ErrClosed) {
			t.Errorf("got %v", err)
		}
		f.want(1, 0)
	})
	bubble(t, "deaf server", func(t *testing.T) {
		f := serve(t, nil)
		f.refuse = func(w http.ResponseWriter, r *http.Request) bool {
			deaf, _ := websocket.Accept(w, r, nil)
			<-t.Context().Done()
			_ = deaf.CloseNow()
			return true
		}
		conn, start := f.dial(), time.Now()
		_ = conn.Close()
		if took := time.Since(start); took != time.Second {
			t.Errorf("took %v", took)
		}
	})
	for name, messages := range map[string][]string{"before the first event": nil, "in a turn": {created("r")}} {
		bubble(t, name, func(t *testing.T) {
			conn := serve(t, answering(messages...)).dial()
			errs := make(chan error)
			for range 2 { // the second waits for the first
				go func() {
					_, err := conn.CreateResponse(t.Context(), ask("a"))
					errs <- err
				}()
			}
			synctest.Wait()
			_ = conn.Close()
			for range 2 {
				if err := <-errs; !errors.Is(err, ws.ErrClosed) {
					t.Errorf("got %v", err)
				}
			}
		})
	}
	bubble(t, "with a stream that nobody reads", func(t *testing.T) {
		conn := serve(t, nil).dial()
		stream, err := conn.CreateResponseStream(t.Context(), ask("a"), gen.WithReceiveTimeout(0))
		if err != nil {
			t.Fatal(err)
		}
		_ = conn.Close()
		if _, err := stream.Response(); !errors.Is(err, ws.ErrClosed) {
			t.Errorf("got %v", err)
		}
	})
}
