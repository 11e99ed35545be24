package ws_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/ws"
)

func TestHandshake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, nil)
		conn := f.dial(gen.WithBaseURL("http://127.0.0.1:1/a%2Fb/?v=1"), gen.WithHeader("X-Team", "red"),
			gen.WithHeader("Host", "localhost"))
		var header http.Header
		wantEcho(t, conn, "a", gen.WithResponseHeader(&header))
		r := f.peer(1).handshake
		got := fmt.Sprintln(r.Host, r.RequestURI, r.Header.Get("Authorization"), r.Header.Get("X-Team"),
			header.Get("X-Served-By"))
		if want := "localhost /a%2Fb/responses?v=1 Bearer " + key + " red fake\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestTLSServerThatPrefersHTTP2(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			_, _, _ = conn.Read(r.Context())
			(&peer{Conn: conn}).echo("a")
			<-conn.CloseRead(r.Context()).Done()
		}
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	client, err := gen.NewClient(gen.WithBaseURL(server.URL), gen.WithHTTPClient(server.Client()))
	if err != nil {
		t.Fatal(err)
	}
	wantEcho(t, dial(t, client), "a")
}

func TestRefusedUpgrade(t *testing.T) {
	long := fmt.Sprintf(`{"padding":%q,"error":{"code":"bad_key","message":"%s is wrong"}}`, strings.Repeat("x", 5000), key)
	for _, test := range []struct {
		status           int
		body, code, want string
		handshakes       int
	}{
		{401, long, "bad_key", "[redacted] is wrong", 1},
		{405, "method not allowed", "", "opening a WebSocket: HTTP 405", 1},
		{307, "", "", "redirects are not followed", 1},
		{200, "<html>", gen.CodeUnexpectedReply, "does not switch protocols: <html>", 1},
		{503, "", "", "HTTP 503", 3},
	} {
		bubble(t, fmt.Sprint(test.status), func(t *testing.T) {
			f, handshakes := serve(t, nil), 0
			f.refuse = func(w http.ResponseWriter, _ *http.Request) bool {
				handshakes++
				w.Header().Set("Location", "http://127.0.0.1:2/")
				w.Header().Set("X-Request-Id", "req_1")
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
				return true
			}
			_, err := ws.Dial(t.Context(), f.client(gen.WithMaxRetries(2)))
			wantAPIError(t, err, test.status, test.code)
			text := err.Error()
			if !strings.Contains(text, test.want) || !strings.Contains(text, "request req_1") || handshakes != test.handshakes {
				t.Errorf("got %v after %d handshakes", err, handshakes)
			}
		})
	}
}

func TestRefusedTurnIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const report = `{"message":"Slow down, ` + key + `."}`
		f := serve(t, answering(`{"type":"error","status":429,"error":`+report+`,"headers":{"retry-after":"20"}}`))
		var log strings.Builder
		conn := f.dial(gen.WithLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		start := time.Now()
		wantEcho(t, conn, "a", gen.WithMaxRetries(1))
		if waited := time.Since(start); waited < 20*time.Second || waited > 23*time.Second {
			t.Errorf("waited %v", waited)
		}
		f.want(1, 2)
		text := log.String()
		if strings.Count(text, "msg=request") != 3 || !strings.Contains(text, "Slow down") || strings.Contains(text, key) {
			t.Errorf("logged %s", text)
		}
	})
}

func TestKeyStaysHidden(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, func(p *peer) {
			<-p.turns
			p.send(created("r"))
			_ = p.Close(websocket.StatusPolicyViolation, "revoked: "+key)
		})
		conn := f.dial()
		stream, err := conn.CreateResponseStream(t.Context(), ask("a"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err = stream.Response(); !errors.Is(err, gen.ErrTruncated) || !strings.Contains(err.Error(), "revoked") {
			t.Errorf("got %v", err)
		}
		synctest.Wait()
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
			for _, value := range []any{conn, err} {
				if text := fmt.Sprintf(verb, value); strings.Contains(text, key) {
					t.Errorf("%s shows the key: %s", verb, text)
				}
			}
		}
	})
}

func TestOptionsOfOneCall(t *testing.T) {
	for name, test := range map[string]struct {
		option  func(*fake) gen.Option
		sockets int
		shows   string // in the second handshake
	}{
		"header":      {func(*fake) gen.Option { return gen.WithHeader("X-Team", "blue") }, 3, "X-Team:[blue]"},
		"key":         {func(*fake) gen.Option { return gen.WithAPIKey("other") }, 3, "Bearer other"},
		"URL":         {func(*fake) gen.Option { return gen.WithBaseURL("http://127.0.0.1:1/v2") }, 3, "/v2/responses"},
		"HTTP client": {func(f *fake) gen.Option { return gen.WithHTTPClient(new(*f.http)) }, 3, ""},
		"same key":    {func(*fake) gen.Option { return gen.WithAPIKey(key) }, 1, ""},
		"same client": {func(f *fake) gen.Option { return gen.WithHTTPClient(f.http) }, 1, ""},
		"timeout":     {func(*fake) gen.Option { return gen.WithReceiveTimeout(time.Second) }, 1, ""},
	} {
		bubble(t, name, func(t *testing.T) {
			f := serve(t, nil)
			conn, option := f.dial(), test.option(f)
			wantEcho(t, conn, "a", option)
			wantEcho(t, conn, "b", option)
			wantEcho(t, conn, "c")
			f.want(test.sockets, 3)
			if test.shows != "" {
				if r := f.peer(2).handshake; !strings.Contains(fmt.Sprint(r.URL, r.Header), test.shows) {
					t.Errorf("the handshake was %v %v", r.URL, r.Header)
				}
			}
		})
	}
}

func TestTimeouts(t *testing.T) {
	ping := func(p *peer) { _ = p.Ping(context.Background()) }
	heartbeat := func(p *peer) { p.send(`{"type":"keepalive"}`) }
	progress := func(p *peer) { p.send(delta("x")) }
	receive := func(*fake) gen.Option { return gen.WithReceiveTimeout(time.Minute) }
	stall := func(*fake) gen.Option { return gen.WithProgressTimeout(time.Minute) }
	whole := func(f *fake) gen.Option {
		return gen.WithHTTPClient(&http.Client{Transport: f.http.Transport, Timeout: time.Minute})
	}
	for name, test := range map[string]struct {
		option func(*fake) gen.Option
		beat   func(*peer) // done every 25 seconds, 4 times
		want   string
	}{
		"silence":                {receive, func(*peer) {}, "WithReceiveTimeout"},
		"pings are not silence":  {receive, ping, ""},
		"pings are no progress":  {stall, ping, "WithProgressTimeout"},
		"nor are heartbeats":     {stall, heartbeat, "WithProgressTimeout"},
		"deltas are":             {stall, progress, ""},
		"the HTTP client's time": {whole, progress, "http.Client.Timeout"},
	} {
		for when, opening := range map[string][]string{" at first": nil, " later": {created("r")}} {
			bubble(t, name+when, func(t *testing.T) {
				f := serve(t, onFirst(func(p *peer) {
					answering(opening...)(p)
					for range 4 {
						time.Sleep(25 * time.Second)
						test.beat(p)
					}
					p.send(terminal("r", "completed"))
				}))
				conn := f.dial(test.option(f), gen.WithMaxRetries(2))
				time.Sleep(5 * time.Minute) // an idle socket has no timeout
				start := time.Now()
				_, err := conn.CreateResponse(t.Context(), ask("a"))
				if test.want == "" && err != nil || test.want != "" &&
					(!errors.Is(err, gen.ErrTimeout) || !strings.Contains(err.Error(), test.want) ||
						time.Since(start) != time.Minute) {
					t.Errorf("got %v after %v", err, time.Since(start))
				}
				f.want(1, 1)
				wantEcho(t, conn, "b")
				time.Sleep(time.Minute) // for the script to end
			})
		}
	}
}

func TestDialTimeouts(t *testing.T) {
	bubble(t, "connect", func(t *testing.T) {
		f := serve(t, nil)
		f.http.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			<-t.Context().Done()
			return nil, net.ErrClosed
		}}
		_, err := ws.Dial(t.Context(), f.client(gen.WithConnectTimeout(time.Second)))
		if !errors.Is(err, gen.ErrTimeout) || !strings.Contains(err.Error(), "WithConnectTimeout") {
			t.Errorf("got %v", err)
		}
	})
	bubble(t, "receive", func(t *testing.T) {
		f := serve(t, nil)
		f.refuse = func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true }
		if _, err := ws.Dial(t.Context(), f.client()); !errors.Is(err, gen.ErrTimeout) {
			t.Errorf("got %v", err)
		}
	})
}
