package server_test

// These tests are of what real clients send and expect beyond the protocol.

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/klauspost/compress/zstd"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

func compress(t *testing.T, coding, text string) string {
	var out bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&out)
	if coding == "zstd" {
		w, _ = zstd.NewWriter(&out, zstd.WithEncoderConcurrency(1))
	}
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("compressing failed: ", err)
	}
	return out.String()
}

func TestCompressedRequests(t *testing.T) {
	handler := newHandler(echo{}, server.Options{SizeLimit: 1 << 20})
	for _, coding := range []string{"gzip", "zstd"} {
		for _, size := range []int{1, 300 << 10} {
			text := strings.Repeat("a", size)
			w := post(handler, compress(t, coding, `{"input":"`+text+`"}`), "Content-Encoding", coding)
			if got := responseOf(t, w).OutputText(); got != "["+text+"]" {
				t.Errorf("%s: got %.40s", coding, got)
			}
		}
		whole := compress(t, coding, `{"input":"a"}`)
		for body, want := range map[string]string{
			compress(t, coding, `{"input":"`+strings.Repeat("a", 2<<20)+`"}`): "413 invalid_request request_too_large",
			whole[:len(whole)-2]: "400 invalid_request invalid_body",
			`{"input":"plain"}`:  "400 invalid_request invalid_body",
			"":                   "400 invalid_request invalid_body",
		} {
			if got := refusalOf(t, post(handler, body, "Content-Encoding", coding)); got != want {
				t.Errorf("%s, %.20q: got %s, want %s", coding, body, got, want)
			}
		}
	}
}

// Codex delivers a scheduled task so.
func TestOutputWithANameAndNoCall(t *testing.T) {
	const input = `[{"type":"function_call_output","name":"reminder","namespace":"app","output":"Water the plants."}]`
	for _, lenient := range []bool{false, true} {
		handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
			return out.Text(jsonOf(t, req.Input))
		}), server.Options{Lenient: lenient})
		first := responseOf(t, post(handler, `{"input":`+input+`}`))
		got := responseOf(t, post(handler, after(first, input))).OutputText()
		if strings.Count(got, `"name":"reminder"`) != 2 || strings.Contains(got, "call_id") {
			t.Errorf("the model read %s", got)
		}
	}
}

func TestWarmUpRunsNoModel(t *testing.T) {
	var requests []string
	conn := dial(t, listen(t, newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		requests = append(requests, outline(req.Input)+fmt.Sprint(" ", req.Has("generate"), req.Has("stream_id")))
		return hello(out)
	}), server.Options{WebSocket: true})))
	for _, store := range []string{"false", "true"} {
		warm := conn.response(`"input":"a","generate":false,"stream":true,"store":` + store)
		conn.send(`{"type":"response.interrupt","response_id":"` + warm.ID + `"}`)
		if conn.response(`"input":"b","generate":true,"stream_id":"s",` + unstoredAfter(warm)); len(warm.Output) > 0 {
			t.Errorf("the warm-up gave %s", jsonOf(t, warm))
		}
	}
	if got := strings.Join(requests, "|"); got != "a b false false|a b false false" {
		t.Errorf("the backend got %s", got)
	}
}

func TestLanes(t *testing.T) {
	conn := dial(t, listen(t, newHandler(echo{}, server.Options{WebSocket: true})))
	turn := func(lane, members string) (*gen.Response, error) {
		events := conn.turn(`"stream_id":"` + lane + `",` + members)
		for _, event := range events {
			if !strings.Contains(jsonOf(t, event), `"stream_id":"`+lane+`"`) {
				t.Errorf("on the lane %s, got %s", lane, jsonOf(t, event))
			}
		}
		return fold(events)
	}
	a, _ := turn("a", `"input":"a","store":false`)
	b, _ := turn("b", `"input":"b","store":false`)
	for _, fault := range []string{`"model":"failing",`, `"input":1,`} {
		if _, err := turn("fork", fault+unstoredAfter(a)); err == nil {
			t.Errorf("%s did not fail", fault)
		}
	}
	for lane, previous := range map[string]*gen.Response{"a": a, "b": b} {
		if r, err := turn(lane, unstoredAfter(previous)); r.OutputText() != fmt.Sprintf("[%s [%[1]s]]", lane) {
			t.Errorf("the lane %s went on with %s (%v)", lane, r.OutputText(), err)
		}
	}
}

func TestForwardedStreamIDIsReplaced(t *testing.T) {
	handler := newHandler(forwarding(nil, `{"type":"acme:note","stream_id":"up"}`, upCompleted), server.Options{WebSocket: true})
	conn := dial(t, listen(t, handler))
	conn.create(`"stream_id":"a"`)
	if _, got, err := conn.Read(t.Context()); string(got) != `{"stream_id":"a","type":"acme:note"}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestSocketRemembersWhatTheStoreCannot(t *testing.T) {
	conn := dial(t, listen(t, newHandler(echo{}, server.Options{WebSocket: true, Store: new(brokenStore)})))
	first := conn.response(`"input":"a"`)
	if got := conn.response(`"previous_response_id":"` + first.ID + `"`).OutputText(); got != "[a [a]]" || *first.Store {
		t.Errorf("got %s after %s", got, jsonOf(t, first))
	}
}

func TestSocketMessageThatStallsTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn := dialWith(t, serveInMemory(t, newHandler(hello, server.Options{WebSocket: true})), memoryURL)
		conn.response(`"input":"a"`)
		time.Sleep(10 * time.Minute) // idleness is no stall
		writer, err := conn.Writer(t.Context(), websocket.MessageText)
		if err != nil {
			t.Fatal(err)
		}
		begun := time.Now()
		if _, err := io.WriteString(writer, `{"input":"`+strings.Repeat("a", 10_000)); err != nil {
			t.Fatal(err)
		}
		if got := conn.refusal(); got != "408 invalid_request request_timeout" || time.Since(begun) != 30*time.Second {
			t.Errorf("got %s after %v", got, time.Since(begun))
		}
	})
}

func thinking(announces bool, result error) script {
	return func(out *server.Emitter) error {
		if announces {
			_ = out.Start()
		}
		time.Sleep(time.Minute)
		return result
	}
}

func TestSilentStreamGetsHeartbeats(t *testing.T) {
	for _, announces := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			last, client := time.Now(), serveInMemory(t, newHandler(thinking(announces, nil), server.Options{}))
			reply, err := open(t.Context(), client, memoryURL, strings.NewReader(`{"stream":true}`))
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close()
			for lines := bufio.NewScanner(reply.Body); lines.Scan(); last = time.Now() {
				if time.Since(last) > 15*time.Second {
					t.Errorf("%v passed before %q", time.Since(last), lines.Text())
				}
			}
		})
	}
}

func TestRefusalAfterAHeartbeatKeepsItsStatus(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newHandler(thinking(false, &gen.APIError{StatusCode: http.StatusTooManyRequests}), server.Options{})
		events := eventsOf(t, post(handler, `{"stream":true}`))
		checkLifecycle(t, events)
		if tagsOf(events) != "created in_progress error failed" || !strings.Contains(jsonOf(t, events[2]), `"status":429`) {
			t.Errorf("got %s", jsonOf(t, events))
		}
	})
}

func TestSilentSocketGetsPings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pings atomic.Int64
		opts := &websocket.DialOptions{
			HTTPClient:     serveInMemory(t, newHandler(thinking(false, nil), server.Options{WebSocket: true})),
			OnPingReceived: func(context.Context, []byte) bool { return pings.Add(1) == 1 }, // the rest go unanswered
		}
		conn, _, err := websocket.Dial(t.Context(), memoryURL+"/responses", opts) //nolint:bodyclose // Dial does
		if err != nil {
			t.Fatal(err)
		}
		defer conn.CloseNow() //nolint:errcheck // the test is over
		if (socket{conn, t}).response(`"input":"a"`); pings.Load() != 4 {
			t.Errorf("got %d pings in a minute", pings.Load())
		}
	})
}
