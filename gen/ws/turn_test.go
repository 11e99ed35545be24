package ws_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/ws"
)

// bubble runs a subtest with a fake clock, and fails it if a goroutine is left.
func bubble(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func TestMessage(t *testing.T) {
	var nulls gen.Request
	err := nulls.UnmarshalJSON([]byte(`{"model":"m","stream":null,"background":null,"stream_options":null,"store":null}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		req  gen.Request
		want string
	}{
		"empty": {gen.Request{}, ``},
		"nulls": {nulls, `,"model":"m","store":null`},
		"fields": {
			gen.Request{Stream: new(true), Background: new(false), StreamOptions: &gen.StreamOptions{}, Store: new(false)},
			`,"store":false`,
		},
		"extra": {
			gen.Request{
				Extra: gen.Extra{
					"type": json.RawMessage(`"x"`), "stream": json.RawMessage(`1`), `a"b`: json.RawMessage(`{"stream":true}`),
				},
			},
			`,"a\"b":{"stream":true}`,
		},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, nil)
			before, _ := test.req.MarshalJSON()
			if _, err := f.dial().CreateResponse(t.Context(), &test.req); err != nil {
				t.Fatal(err)
			}
			if want := `{"type":"response.create"` + test.want + `}`; f.messages[0] != want {
				t.Errorf("sent %s, want %s", f.messages[0], want)
			}
			if after, _ := test.req.MarshalJSON(); string(after) != string(before) {
				t.Errorf("the request became %s", after)
			}
		})
	}
}

func TestBadCallsSendNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		conn := f.dial()
		wantEcho(t, conn, "a")
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		for want, call := range map[string]func() (*gen.Response, error){
			"is nil": func() (*gen.Response, error) { return conn.CreateResponse(t.Context(), nil) },
			"background": func() (*gen.Response, error) {
				return conn.CreateResponse(t.Context(), &gen.Request{Background: new(true)})
			},
			"encoding": func() (*gen.Response, error) {
				return conn.CreateResponse(t.Context(), &gen.Request{Extra: gen.Extra{"x": json.RawMessage(`{`)}})
			},
			"WithMaxRetries": func() (*gen.Response, error) {
				return conn.CreateResponse(t.Context(), ask("b"), gen.WithMaxRetries(-1))
			},
			"context canceled": func() (*gen.Response, error) { return conn.CreateResponse(cancelled, ask("b")) },
			"ws.Dial":          func() (*gen.Response, error) { return new(ws.Conn).CreateResponse(t.Context(), ask("b")) },
		} {
			if _, err := call(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
		wantRemembered(t, conn, "a", true)
		f.want(1, 1)
	})
}

// TestEndings checks how a turn ends, and that the next one gets its own answer.
func TestEndings(t *testing.T) {
	const streamError = `{"type":"error","error":{"code":"broke","message":"It broke."}}`
	begun := []string{created("r"), delta("part")}
	for name, test := range map[string]struct {
		messages   []string
		events     int
		status     int // of the APIError, if there is one
		code       string
		remembered bool
		sockets    int
	}{
		"completed":   {append(begun, terminal("r", "completed")), 3, 0, "", true, 1},
		"incomplete":  {append(begun, terminal("r", "incomplete")), 3, 0, "", true, 1},
		"done marker": {append(begun, "", terminal("r", "completed"), "[DONE]\n"), 3, 0, "", true, 1},
		"notice after the end": {
			append(begun, terminal("r", "completed"), `{"type":"rate_limits.updated"}`), 3, 0, "", true, 1,
		},
		"output after the end":   {append(begun, terminal("r", "completed"), delta("late")), 3, 0, "", false, 2},
		"failed":                 {append(begun, terminal("r", "failed")), 3, 200, "", false, 1},
		"error, then failed":     {append(begun, streamError, terminal("r", "failed")), 4, 200, "broke", false, 1},
		"error first":            {[]string{streamError, terminal("r", "failed")}, 2, 200, "broke", false, 1},
		"error, then silence":    {append(begun, streamError), 3, 200, "broke", false, 2},
		"untagged error":         {append(begun, `{"error":{"code":"broke"}}`), 3, 200, "broke", false, 2},
		"error with status":      {append(begun, refusal(500, "broke")), 3, 500, "broke", false, 2},
		"status, then failed":    {append(begun, refusal(500, "broke"), terminal("r", "failed")), 4, 500, "broke", false, 1},
		"limit in a turn":        {append(begun, limitError), 3, 400, "websocket_connection_limit_reached", false, 2},
		"not JSON":               {append(begun, "<html>"), 2, 200, gen.CodeUnexpectedReply, false, 2},
		"refused":                {[]string{refusal(400, "bad")}, 0, 400, "bad", false, 1},
		"refused, then failed":   {[]string{refusal(400, "bad"), terminal("r", "failed")}, 0, 400, "bad", false, 2},
		"refused by a breakdown": {[]string{refusal(503, "down")}, 0, 503, "down", false, 2},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, answering(test.messages...))
			conn := f.dial()
			events := 0
			stream, err := conn.CreateResponseStream(t.Context(), ask("a"))
			if err == nil {
				for _, err := range stream.Events() {
					if err == nil {
						events++
					}
				}
				_, err = stream.Response()
			}
			if test.status != 0 {
				wantAPIError(t, err, test.status, test.code)
			} else if err != nil {
				t.Fatal(err)
			}
			if events != test.events {
				t.Errorf("%d events, want %d", events, test.events)
			}
			synctest.Wait()
			wantRemembered(t, conn, "r", test.remembered)
			wantEcho(t, conn, "b")
			f.want(test.sockets, 2)
		})
	}
}

func TestCutIsNotSentAgain(t *testing.T) {
	for name, cut := range map[string]func(*peer){
		"close frame":    func(p *peer) { _ = p.Close(websocket.StatusGoingAway, "restarting") },
		"hang-up":        func(p *peer) { _ = p.raw.Close() },
		"after a header": func(p *peer) { _, _ = p.raw.Write([]byte("\x81\x20")); _ = p.raw.Close() },
		"between frames": func(p *peer) { _, _ = p.raw.Write([]byte("\x01\x02{\"")); _ = p.raw.Close() },
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, onFirst(func(p *peer) {
				answering(created("r"), delta("part"))(p)
				cut(p)
			}))
			conn := f.dial(gen.WithMaxRetries(3))
			resp, err := conn.CreateResponse(t.Context(), ask("a"))
			if !errors.Is(err, gen.ErrTruncated) || resp.OutputText() != "part" {
				t.Fatalf("got %+v and %v", resp, err)
			}
			f.want(1, 1)
			wantEcho(t, conn, "b")
		})
	}
}

func TestAbandonedResponseNeverAnswersTheNextTurn(t *testing.T) {
	for name, abandon := range map[string]func(*gen.Stream, context.CancelFunc){
		"closed":               func(s *gen.Stream, _ context.CancelFunc) { _ = s.Close() },
		"cancelled and unread": func(_ *gen.Stream, cancel context.CancelFunc) { cancel() },
		"cancelled in a read": func(s *gen.Stream, cancel context.CancelFunc) {
			time.AfterFunc(time.Second, cancel)
			if _, err := s.Response(); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		},
		"closed in a read": func(s *gen.Stream, _ context.CancelFunc) {
			time.AfterFunc(time.Second, func() { _ = s.Close() })
			if _, err := s.Response(); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, onFirst(func(p *peer) {
				answering(created("a"))(p)
				<-p.turns
				p.send(delta("a"), terminal("a", "completed"))
			}))
			conn := f.dial()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			stream, err := conn.CreateResponseStream(ctx, ask("a"))
			if err != nil {
				t.Fatal(err)
			}
			abandon(stream, cancel)
			wantEcho(t, conn, "b")
			f.want(2, 2)
		})
	}
	bubble(t, "before the first event", func(t *testing.T) {
		f := serve(t, answering())
		conn := f.dial()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := conn.CreateResponse(ctx, ask("a")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		wantEcho(t, conn, "b")
		f.want(2, 2)
	})
}

func TestLateEndOfFailedTurnNeverAnswersTheNext(t *testing.T) {
	const ping = `{"type":"keepalive"}`
	failed := terminal("a", "failed")
	for name, test := range map[string]struct{ early, late []string }{
		"refused":            {[]string{refusal(400, "bad")}, []string{failed}},
		"behind a heartbeat": {[]string{refusal(400, "bad")}, []string{ping, failed}},
		"error after failed": {[]string{created("a"), failed}, []string{ping, refusal(400, "bad")}},
		"mid-stream":         {[]string{created("a"), refusal(429, "bad")}, []string{failed}},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, onFirst(func(p *peer) {
				answering(test.early...)(p)
				input := <-p.turns
				p.send(test.late...)
				p.echo(input)
			}))
			conn, start := f.dial(), time.Now()
			if _, err := conn.CreateResponse(t.Context(), ask("a")); err == nil || time.Since(start) > time.Second {
				t.Errorf("got %v after %v", err, time.Since(start))
			}
			wantEcho(t, conn, "b")
			wantEcho(t, conn, "c")
		})
	}
}

func TestEndlessTurn(t *testing.T) {
	for name, flood := range map[string]func(*peer) error{
		"message": func(p *peer) error {
			w, err := p.Writer(context.Background(), websocket.MessageText)
			for err == nil {
				_, err = w.Write(make([]byte, 1000))
			}
			return err
		},
		"deltas": func(p *peer) error {
			return p.Write(context.Background(), websocket.MessageText, []byte(delta(strings.Repeat("x", 1000))))
		},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, onFirst(func(p *peer) {
				answering(created("r"))(p)
				for err := error(nil); err == nil; {
					err = flood(p)
				}
			}))
			conn := f.dial(gen.WithSizeLimit(64 << 10))
			if _, err := conn.CreateResponse(t.Context(), ask("a")); !errors.Is(err, gen.ErrTooLarge) {
				t.Errorf("got %v", err)
			}
			wantEcho(t, conn, "b")
		})
	}
}

func TestRefusalInTheMiddleOfARequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		f.refuse = func(w http.ResponseWriter, r *http.Request) bool {
			conn, _ := websocket.Accept(w, r, nil)
			_, _, _ = conn.Reader(r.Context())
			(&peer{Conn: conn}).send(refusal(413, "too_big"))
			_ = conn.CloseNow()
			return true
		}
		_, err := f.dial().CreateResponse(t.Context(), ask(strings.Repeat("x", 1<<20)))
		wantAPIError(t, err, 413, "too_big")
	})
}

func TestFinishedContextKeepsTheSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		conn, err := ws.Dial(ctx, f.client())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		stream, err := conn.CreateResponseStream(ctx, ask("a"))
		if err != nil {
			t.Fatal(err)
		}
		for event, err := range stream.Events() {
			if err != nil {
				t.Fatal(err)
			}
			if _, done := event.(*gen.ResponseCompletedEvent); done {
				break
			}
		}
		cancel()
		_ = stream.Close()
		synctest.Wait()
		wantRemembered(t, conn, "a", true)
		wantEcho(t, conn, "b")
		f.want(1, 2)
	})
}

func TestRemembers(t *testing.T) {
	for previous, want := range map[string]bool{"a": false, "": true} {
		bubble(t, "refusal after "+previous, func(t *testing.T) {
			f := serve(t, func(p *peer) {
				p.echo(<-p.turns)
				<-p.turns
				p.send(refusal(400, "bad"))
			})
			conn := f.dial()
			wantRemembered(t, conn, "", false)
			wantEcho(t, conn, "a")
			wantRemembered(t, conn, "a", true)
			_, err := conn.CreateResponse(t.Context(), &gen.Request{PreviousResponseID: previous})
			wantAPIError(t, err, 400, "bad")
			wantRemembered(t, conn, "a", want)

			wantEcho(t, conn, "b")
			wantRemembered(t, conn, "a", false)
			wantRemembered(t, conn, "b", true)
			_ = conn.Close()
			wantRemembered(t, conn, "b", false)
			f.want(1, 3)
		})
	}
}

func TestOneTurnAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		conn := f.dial(gen.WithReceiveTimeout(time.Second))
		stream, err := conn.CreateResponseStream(t.Context(), ask("a"))
		if err != nil {
			t.Fatal(err)
		}
		var callers sync.WaitGroup
		for i := range 20 {
			callers.Go(func() { wantEcho(t, conn, fmt.Sprint(i)) })
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := conn.CreateResponse(ctx, ask("late")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		f.want(1, 1)
		if resp, err := stream.Response(); err != nil || resp.OutputText() != "a" {
			t.Errorf("got %+v and %v", resp, err)
		}
		callers.Wait()
		f.want(1, 21)
	})
}

func TestSizeLimit(t *testing.T) {
	bubble(t, "default", func(t *testing.T) { wantEcho(t, serve(t, nil).dial(), strings.Repeat("x", 2<<20)) })

	event := `{"type":"acme:blob","data":"` + strings.Repeat("x", 1000) + `"}`
	for name, messages := range map[string][]string{"first": {event}, "later": {created("r"), event}} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, func(p *peer) {
				for range p.turns {
					p.send(append(slices.Clone(messages), terminal("r", "completed"))...)
				}
			})
			conn := f.dial(gen.WithSizeLimit(len(event)-1), gen.WithMaxRetries(2))
			if _, err := conn.CreateResponse(t.Context(), ask("a"), gen.WithSizeLimit(len(event))); err != nil {
				t.Fatal(err)
			}
			_, err := conn.CreateResponse(t.Context(), ask("b"))
			if !errors.Is(err, gen.ErrTooLarge) || !strings.Contains(err.Error(), "WithSizeLimit") {
				t.Errorf("got %v", err)
			}
			f.want(1, 2)
		})
	}
}

func TestSlowCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pieces = 64
		piece := strings.Repeat("x", 64<<10)
		sent := make(chan struct{}, pieces)
		f := serve(t, func(p *peer) {
			answering(created("r"), delta(""), delta(""))(p)
			if err := p.Ping(t.Context()); err != nil {
				t.Error(err)
			}
			for range pieces {
				p.send(delta(piece))
				sent <- struct{}{}
			}
			p.send(terminal("r", "completed"))
		})
		stream, err := f.dial().CreateResponseStream(t.Context(), ask("a"))
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Hour)
		if n := len(sent); n == 0 || n > 17 {
			t.Errorf("%d pieces were read ahead, want the ping answered and about 1 MiB", n)
		}
		if resp, err := stream.Response(); err != nil || len(resp.OutputText()) != pieces*len(piece) {
			t.Errorf("got %d bytes and %v", len(resp.OutputText()), err)
		}
	})
}
