package ws_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/ws"
)

func TestMain(m *testing.M) {
	_ = os.Unsetenv("OPENAI_API_KEY")
	_ = os.Unsetenv("OPENAI_BASE_URL")
	goleak.VerifyTestMain(m)
}

const (
	key        = "sk-very-secret-key"
	limitError = `{"type":"error","status":400,"error":{"code":"websocket_connection_limit_reached","message":"An hour is up."}}`
)

func created(id string) string {
	return fmt.Sprintf(`{"type":"response.created","response":{"id":%q,"status":"in_progress","output":[]}}`, id)
}

func delta(text string) string {
	return fmt.Sprintf(`{"type":"response.output_text.delta","item_id":"m","output_index":0,"content_index":0,"delta":%q}`, text)
}

func terminal(id, status string) string {
	return fmt.Sprintf(`{"type":"response.%s","response":{"id":%q,"status":%[1]q,"output":[]}}`, status, id)
}

func refusal(status int, code string) string {
	return fmt.Sprintf(`{"type":"error","status":%d,"error":{"code":%q,"message":"No."}}`, status, code)
}

func ask(text string) *gen.Request { return &gen.Request{Model: "m", Input: gen.Text(text)} }

// fake is an in-memory server, for use under synctest, that does what a test says.
type fake struct {
	// refuse, if set, sees each handshake and reports whether it has answered it.
	refuse func(http.ResponseWriter, *http.Request) bool

	t        *testing.T
	http     *http.Client
	accepted chan net.Conn
	closed   chan struct{}

	mu       sync.Mutex
	peers    []*peer
	messages []string
}

// peer is the server's end of a socket.
type peer struct {
	*websocket.Conn
	fake      *fake
	number    int // counted from 1
	handshake *http.Request
	raw       net.Conn
	turns     chan string // the input of each request
	ended     error       // set before turns is closed
}

type rawKey struct{}

// serve runs script for each socket. Once that returns, turns are echoed.
func serve(t *testing.T, script func(*peer)) *fake {
	f := &fake{t: t, accepted: make(chan net.Conn), closed: make(chan struct{})}
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		f.accepted <- far
		return near, nil
	}}
	f.http = &http.Client{Transport: transport}
	server := &http.Server{
		ConnContext: func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, rawKey{}, c) },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if f.refuse == nil || !f.refuse(w, r) {
				f.run(w, r, script)
			}
		}),
	}
	go server.Serve(f) //nolint:errcheck // it ends with the test
	t.Cleanup(func() {
		_ = server.Close()
		transport.CloseIdleConnections()
	})
	return f
}

func (f *fake) run(w http.ResponseWriter, r *http.Request, script func(*peer)) {
	w.Header().Set("X-Served-By", "fake")
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		f.t.Error(err)
		return
	}
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	conn.SetReadLimit(-1)
	f.mu.Lock()
	p := &peer{
		Conn: conn, fake: f, number: len(f.peers) + 1, handshake: r,
		raw: r.Context().Value(rawKey{}).(net.Conn), turns: make(chan string, 16),
	}
	f.peers = append(f.peers, p)
	f.mu.Unlock()
	go p.read()
	if script != nil {
		script(p)
	}
	for input := range p.turns {
		p.echo(input)
	}
}

func (f *fake) Accept() (net.Conn, error) {
	select {
	case conn := <-f.accepted:
		return conn, nil
	case <-f.closed:
		return nil, net.ErrClosed
	}
}

func (f *fake) Close() error   { close(f.closed); return nil }
func (f *fake) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

func (f *fake) client(opts ...gen.Option) *gen.Client {
	f.t.Helper()
	base := []gen.Option{
		gen.WithBaseURL("http://127.0.0.1:1/v1"), gen.WithHTTPClient(f.http), gen.WithAPIKey(key), gen.WithMaxRetries(0),
	}
	client, err := gen.NewClient(append(base, opts...)...)
	if err != nil {
		f.t.Fatal(err)
	}
	return client
}

func (f *fake) dial(opts ...gen.Option) *ws.Conn { return dial(f.t, f.client(opts...)) }

func (f *fake) peer(number int) *peer {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.peers[number-1]
}

// want checks how many sockets were opened and how many requests came over them.
func (f *fake) want(sockets, requests int) {
	f.t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.peers) != sockets || len(f.messages) != requests {
		f.t.Errorf("%d sockets and %d requests, want %d and %d", len(f.peers), len(f.messages), sockets, requests)
	}
}

func (p *peer) read() {
	defer close(p.turns)
	for {
		_, message, err := p.Read(context.Background())
		var req gen.Request
		if p.ended = errors.Join(err, req.UnmarshalJSON(message)); p.ended != nil {
			return
		}
		p.fake.mu.Lock()
		p.fake.messages = append(p.fake.messages, string(message))
		p.fake.mu.Unlock()
		text, _ := req.Input.(gen.Text)
		p.turns <- string(text)
	}
}

func (p *peer) send(messages ...string) {
	for _, message := range messages {
		_ = p.Write(context.Background(), websocket.MessageText, []byte(message)) // the client may have left
	}
}

// echo answers with a response whose id and text are both input.
func (p *peer) echo(input string) {
	p.send(created(input), delta(input), terminal(input, "completed"))
}

// onFirst runs a script on the first socket only.
func onFirst(script func(*peer)) func(*peer) {
	return func(p *peer) {
		if p.number == 1 {
			script(p)
		}
	}
}

// answering answers the very first request with the given messages.
func answering(messages ...string) func(*peer) {
	return onFirst(func(p *peer) {
		<-p.turns
		p.send(messages...)
	})
}

func dial(tb testing.TB, client *gen.Client) *ws.Conn {
	tb.Helper()
	conn, err := ws.Dial(tb.Context(), client)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close() })
	return conn
}

// wantEcho runs a turn and checks that the answer is that turn's.
func wantEcho(t *testing.T, conn *ws.Conn, text string, opts ...gen.Option) {
	t.Helper()
	resp, err := conn.CreateResponse(t.Context(), ask(text), opts...)
	if err != nil || resp.OutputText() != text {
		t.Errorf("asked %.40q, got %+v and %v", text, resp, err)
	}
}

func wantAPIError(t *testing.T, err error, status int, code string) {
	t.Helper()
	apiErr, ok := errors.AsType[*gen.APIError](err)
	if !ok || apiErr.StatusCode != status || apiErr.Code != code {
		t.Fatalf("got %#v (%[1]v), want an APIError with status %d and code %q", err, status, code)
	}
}

func wantRemembered(t *testing.T, conn *ws.Conn, id string, want bool) {
	t.Helper()
	if got := conn.Remembers(id); got != want {
		t.Errorf("Remembers(%q) = %v", id, got)
	}
}
