package server_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

func listen(t testing.TB, handler http.Handler) *httptest.Server {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s
}

type socket struct {
	*websocket.Conn
	t testing.TB
}

func dial(t testing.TB, s *httptest.Server) socket {
	t.Helper()
	return dialWith(t, s.Client(), s.URL)
}

func dialWith(t testing.TB, client *http.Client, url string) socket {
	t.Helper()
	opts := &websocket.DialOptions{HTTPClient: client}
	conn, _, err := websocket.Dial(t.Context(), url+"/v1/responses", opts) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return socket{conn, t}
}

func (s socket) send(message string) {
	s.t.Helper()
	if err := s.Write(s.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		s.t.Fatal(err)
	}
}

func (s socket) create(members string) { s.send(`{"type":"response.create",` + members + `}`) }

// events reads the events of one turn.
func (s socket) events() (events []gen.Event) {
	s.t.Helper()
	for {
		_, data, err := s.Read(s.t.Context())
		if err != nil {
			s.t.Fatalf("after %s: %v", tagsOf(events), err)
		}
		event, err := gen.UnmarshalEvent(data)
		if err != nil {
			s.t.Fatal(err)
		}
		events = append(events, event)
		switch event := event.(type) {
		case *gen.ResponseCompletedEvent, *gen.ResponseIncompleteEvent, *gen.ResponseFailedEvent:
			return events
		case *gen.UnknownEvent:
			if event.Type == "response.done" {
				return events
			}
		case *gen.ErrorEvent:
			if event.Status == nil || *event.Status < 400 || event.Error.Code == "" {
				s.t.Errorf("the error lacks a status or a code: %s", data)
			}
			if len(events) == 1 {
				return events
			}
		}
	}
}

func (s socket) turn(members string) []gen.Event {
	s.t.Helper()
	s.create(members)
	return s.events()
}

func (s socket) response(members string) *gen.Response {
	s.t.Helper()
	events := s.turn(members)
	r, err := fold(events)
	if err != nil {
		s.t.Fatal(err)
	}
	checkLifecycle(s.t, events)
	return r
}

// refusal reads an error, and gives it in the form of refusalOf.
func (s socket) refusal() string {
	s.t.Helper()
	events := s.events()
	e, ok := events[0].(*gen.ErrorEvent)
	if !ok {
		return tagsOf(events)
	}
	return strings.TrimSpace(fmt.Sprint(*e.Status, " ", e.Error.Type, " ", e.Error.Code, " ", e.Error.Param))
}

func (s socket) wantClosed(status websocket.StatusCode) {
	s.t.Helper()
	if _, _, err := s.Read(s.t.Context()); websocket.CloseStatus(err) != status {
		s.t.Errorf("got %v, want the connection closed with %v", err, status)
	}
}

func unstoredAfter(r *gen.Response) string {
	return fmt.Sprintf(`"store":false,"previous_response_id":%q`, r.ID)
}

func TestSocketMemory(t *testing.T) {
	s := listen(t, newHandler(echo{}, server.Options{WebSocket: true}))
	one, other := dial(t, s), dial(t, s)
	stored := one.response(`"input":"s"`)
	first := one.response(`"input":"a","store":false`)
	second := one.response(`"input":"b",` + unstoredAfter(first))
	if got := second.OutputText(); got != "[a [a] b]" {
		t.Errorf("got %s", got)
	}
	for conn, previous := range map[socket]*gen.Response{one: first, other: second} {
		if conn.create(unstoredAfter(previous)); conn.refusal() != notFound {
			t.Error("continued from a response that is not the connection's last")
		}
	}
	one.response(unstoredAfter(second)) // a failure that names another response evicts nothing
	if got := other.response(unstoredAfter(stored)).OutputText(); got != "[s [s]]" {
		t.Errorf("from the store, got %s", got)
	}
}

func TestFailedContinuationEvicts(t *testing.T) {
	conn := dial(t, listen(t, newHandler(echo{}, server.Options{WebSocket: true})))
	for _, fault := range []string{
		`"model":"failing"`, `"temperature":"hot"`, `"stream":false`,
		`"input":[{"type":"function_call_output","call_id":"c","output":""}]`,
	} {
		first := conn.response(`"input":"a","store":false`)
		if _, err := fold(conn.turn(fault + "," + unstoredAfter(first))); err == nil {
			t.Fatalf("%s did not fail", fault)
		}
		if conn.create(unstoredAfter(first)); conn.refusal() != notFound {
			t.Errorf("%s did not evict", fault)
		}
	}
}

func TestSocketRefusesBadTurnsAndGoesOn(t *testing.T) {
	conn := dial(t, listen(t, newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		return out.Text(jsonOf(t, req))
	}), server.Options{WebSocket: true, SizeLimit: 1000})))
	for message, want := range map[string]string{
		``:                           "invalid_json",
		`{}`:                         "invalid_value type",
		`{"type":"response.cancel"}`: "invalid_value type",
		`{"type":"response.create","stream":false}`:    "unsupported_parameter stream",
		`{"type":"response.create","generate":"no"}`:   "invalid_value generate",
		`{"type":"response.create","stream_id":7}`:     "invalid_stream_id stream_id",
		`{"type":"response.create","background":true}`: "unsupported_parameter background",
		`{"type":"response.create","input":1}`:         "invalid_value input",
	} {
		conn.send(message)
		if got := conn.refusal(); got != "400 invalid_request "+want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
	if got := conn.response(`"input":"a"`).OutputText(); got != `{"input":"a","stream":true}` {
		t.Errorf("the backend was given %s", got)
	}
	conn.create(`"input":"` + strings.Repeat("a", 1000) + `"`)
	if got := conn.refusal(); got != "413 invalid_request request_too_large" {
		t.Errorf("got %s", got)
	}
	conn.wantClosed(websocket.StatusMessageTooBig)
}

func TestSocketTurnsRunInOrder(t *testing.T) {
	conn := dial(t, listen(t, newHandler(echo{}, server.Options{WebSocket: true})))
	inputs := []string{"a", strings.Repeat("b", 100<<10), "c"}
	for _, input := range inputs {
		conn.create(`"input":"` + input + `"`)
	}
	for _, input := range inputs {
		events := conn.events()
		checkLifecycle(t, events)
		if r, _ := fold(events); r.OutputText() != "["+input+"]" {
			t.Errorf("got %.20s, want %.20s", r.OutputText(), input)
		}
	}
}

func TestSocketLimitsWaitingTurns(t *testing.T) {
	conn := dial(t, listen(t, newHandler(server.BackendFunc(func(ctx context.Context, _ *gen.Request, _ *server.Emitter) error {
		<-ctx.Done()
		return ctx.Err()
	}), server.Options{WebSocket: true, SizeLimit: 100})))
	for range 10 {
		conn.create(`"input":"a"`)
	}
	conn.wantClosed(websocket.StatusPolicyViolation)
}

func TestSocketOrigins(t *testing.T) {
	s := listen(t, newHandler(hello, server.Options{WebSocket: true, Origins: []string{"*.example.com"}}))
	byDefault := listen(t, newHandler(hello, server.Options{WebSocket: true}))
	for _, test := range []struct {
		server *httptest.Server
		origin string
		want   int
	}{
		{byDefault, byDefault.URL, 101},
		{byDefault, "https://app.example.com", 403},
		{byDefault, "null", 403},
		{s, "https://app.example.com", 101},
		{s, "https://example.org", 403},
	} {
		opts := &websocket.DialOptions{HTTPClient: test.server.Client(), HTTPHeader: http.Header{"Origin": {test.origin}}}
		conn, reply, err := websocket.Dial(t.Context(), test.server.URL+"/v1/responses", opts) //nolint:bodyclose // Dial does
		if err == nil {
			_ = conn.CloseNow()
		}
		if reply == nil || reply.StatusCode != test.want {
			t.Errorf("%s: got %v, want %d", test.origin, err, test.want)
		}
	}
}

func TestSocketLifetime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := serveInMemory(t, newHandler(script(func(out *server.Emitter) error {
			time.Sleep(10 * time.Second)
			return out.Text("Hello")
		}), server.Options{WebSocket: true}))
		busy, idle := dialWith(t, client, memoryURL), dialWith(t, client, memoryURL)
		time.Sleep(time.Hour - 5*time.Second)
		busy.create(`"input":"in flight at the limit"`)
		busy.create(`"input":"too late"`)
		const want = "400 invalid_request websocket_connection_limit_reached"
		if got := idle.refusal(); got != want {
			t.Errorf("when idle, got %s", got)
		}
		idle.wantClosed(websocket.StatusNormalClosure)
		checkLifecycle(t, busy.events())
		if got := busy.refusal(); got != want {
			t.Errorf("when busy, got %s", got)
		}
		busy.wantClosed(websocket.StatusNormalClosure)
	})
}
