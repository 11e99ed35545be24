package ws_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/gen/ws"
	"github.com/respgen/respgen/session"
)

var _ session.Client = (*ws.Conn)(nil)

func scripted(tb testing.TB, replies ...servertest.Reply) (*servertest.Server, *ws.Conn) {
	s := servertest.New(replies...)
	tb.Cleanup(s.Close)
	return s, dial(tb, s.Client())
}

// story lists the events of a turn and how it ended.
func story(ctx context.Context, client session.Client) []string {
	stream, err := client.CreateResponseStream(ctx, ask("Hi"))
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for event, err := range stream.Events() {
		if err == nil {
			lines = append(lines, fmt.Sprintf("%T %d", event, event.GetSequenceNumber()))
		}
	}
	resp, err := stream.Response()
	if errors.Is(err, gen.ErrTruncated) {
		err = gen.ErrTruncated // the cause depends on the transport
	}
	if apiErr, ok := errors.AsType[*gen.APIError](err); ok {
		apiErr.StatusCode = 0 // mid-stream, only a WebSocket states it
	}
	return append(lines, fmt.Sprintln(resp.Status, len(resp.Output), resp.OutputText(), err))
}

func TestSameAsHTTP(t *testing.T) {
	failure := &gen.APIError{StatusCode: 429, Code: "busy", Message: "Too busy."}
	for name, reply := range map[string]servertest.Reply{
		"answer":     {Reasoning: "Let me see.", Text: "Rain at noon.", Calls: []servertest.Call{{Name: "f", Arguments: "{}"}}},
		"incomplete": {Text: "Rain at", Incomplete: "max_output_tokens"},
		"refused":    {Err: failure},
		"failed":     {Text: "Rain at", Err: failure},
		"cut":        {Text: "Rain at", Cut: true},
	} {
		t.Run(name, func(t *testing.T) {
			s, conn := scripted(t, reply, reply)
			if got, want := story(t.Context(), conn), story(t.Context(), s.Client()); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestServerForgetsWhatRemembersDenies(t *testing.T) {
	_, conn := scripted(t, servertest.Reply{Text: "One."}, servertest.Reply{Err: &gen.APIError{StatusCode: 400, Code: "bad"}})
	req := &gen.Request{Model: "m", Input: gen.Text("Hi"), Store: new(false)}
	first, err := conn.CreateResponse(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	wantRemembered(t, conn, first.ID, true)
	req.PreviousResponseID = first.ID
	for _, code := range []string{"bad", "previous_response_not_found"} {
		_, err = conn.CreateResponse(t.Context(), req)
		if apiErr, ok := errors.AsType[*gen.APIError](err); !ok || apiErr.Code != code {
			t.Errorf("got %v, want %s", err, code)
		}
		wantRemembered(t, conn, first.ID, false)
	}
}

func TestSessionChainsOnOneSocketAndReplaysOnAnother(t *testing.T) {
	ok := servertest.Reply{Text: "OK."}
	s, conn := scripted(t)
	chat, err := session.New(conn, gen.Request{Model: "m", Store: new(false)})
	if err != nil {
		t.Fatal(err)
	}
	// send runs a turn, and checks the requests that it took.
	send := func(want string, replies ...servertest.Reply) {
		t.Helper()
		before := len(s.Requests())
		s.Queue(replies...)
		if reply, err := chat.Send(t.Context(), gen.Text("Hi")); err != nil || reply.Text != ok.Text {
			t.Fatalf("got %+v and %v", reply, err)
		}
		var got []string
		for _, r := range s.Requests()[before:] {
			if !r.WebSocket || *r.Body.Store {
				t.Errorf("sent %+v", r)
			}
			got = append(got, fmt.Sprintf("%d of %d", len(server.InputItems(r.Body.Input)), len(r.Input)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("sent %q items, want %s", got, want)
		}
	}
	send("1 of 1", ok)
	send("1 of 3", ok)

	// The socket is lost, and the connection knows it.
	s.Queue(servertest.Reply{Text: "Rain at", Cut: true})
	if _, err := chat.Send(t.Context(), gen.Text("Hi")); !errors.Is(err, gen.ErrTruncated) {
		t.Fatalf("got %v", err)
	}
	send("5 of 5", ok)
	send("1 of 7", ok)

	// The socket is lost as a turn goes out, so the new one is asked in vain.
	send("1 of 9, 1 of 0, 9 of 9", servertest.Reply{Cut: true}, ok)
	send("1 of 11", ok)
}

func TestCompactionGoesOverHTTP(t *testing.T) {
	s, conn := scripted(t, servertest.Reply{Text: "One."}, servertest.Reply{Text: "Summary."})
	first, err := conn.CreateResponse(t.Context(), ask("Hi"))
	if err != nil {
		t.Fatal(err)
	}
	compacted, err := conn.CompactResponse(t.Context(), &gen.CompactRequest{Model: "m", Input: gen.Text("Hi")},
		gen.WithHeader("X-Team", "red"))
	if err != nil || len(compacted.Output) == 0 {
		t.Fatalf("got %+v and %v", compacted, err)
	}
	if r := s.Requests()[1]; !r.Compact || r.WebSocket || r.Header.Get("X-Team") != "red" {
		t.Errorf("sent %+v", r)
	}
	wantRemembered(t, conn, first.ID, true)
}

// BenchmarkTurn times whole turns on loopback, the server's work included.
func BenchmarkTurn(b *testing.B) {
	for _, words := range []int{1, 200} {
		for _, transport := range []string{"websocket", "http"} {
			b.Run(fmt.Sprintf("words=%d/%s", words, transport), func(b *testing.B) {
				s, conn := scripted(b)
				s.SetDefault(servertest.Reply{Text: strings.Repeat("word ", words)})
				client := map[string]session.Client{"websocket": conn, "http": s.Client()}[transport]
				req := &gen.Request{Model: "m", Input: gen.Text("Hi"), Store: new(false)}
				b.ReportAllocs()
				for b.Loop() {
					stream, err := client.CreateResponseStream(b.Context(), req)
					if err == nil {
						_, err = stream.Response()
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
