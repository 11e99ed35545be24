package server_test

import (
	"context"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// unending writes one whole message and half of another, unless it is asked to echo.
func unending(forwards bool) server.BackendFunc {
	return func(ctx context.Context, req *gen.Request, out *server.Emitter) error {
		whole := &gen.Message{ID: "msg_1", Role: gen.RoleAssistant, Content: gen.Contents{&gen.OutputText{Text: "whole"}}}
		switch {
		case req.Model == "echo":
			return echo{}.Respond(ctx, req, out)
		case forwards:
			_ = out.Forward(&gen.ResponseCreatedEvent{Response: gen.Response{ID: "resp_1", Status: gen.ResponseStatusInProgress}})
			_ = out.Forward(&gen.OutputItemDoneEvent{Item: whole})
			_ = out.Forward(&gen.OutputItemAddedEvent{OutputIndex: 1, Item: &gen.Message{ID: "msg_2"}})
			_ = out.Forward(&gen.OutputTextDeltaEvent{OutputIndex: 1, ItemID: "msg_2", Delta: "half"})
		default:
			_ = out.Item(whole)
			_ = out.Text("half")
		}
		<-ctx.Done()
		return ctx.Err()
	}
}

// readUntilText returns the id of the response, once it has written text.
func (s socket) readUntilText(text string) (id string) {
	s.t.Helper()
	for {
		_, data, err := s.Read(s.t.Context())
		if err != nil {
			s.t.Fatal(err)
		}
		switch event, _ := gen.UnmarshalEvent(data); event := event.(type) {
		case *gen.ResponseCreatedEvent:
			id = event.Response.ID
		case *gen.OutputTextDeltaEvent:
			if event.Delta == text {
				return id
			}
		}
	}
}

func (s socket) interrupt(id string) {
	s.send(`{"type":"response.interrupt","response_id":"` + id + `","mode":"discard_partial_items"}`)
}

func TestInterruptedTurnCanBeContinued(t *testing.T) {
	for _, forwards := range []bool{false, true} {
		conn := dial(t, listen(t, newHandler(unending(forwards), server.Options{WebSocket: true})))
		for _, store := range []string{"false", "true"} {
			conn.create(`"input":"a","store":` + store)
			id := conn.readUntilText("half")
			conn.interrupt(id)
			r, _ := fold(conn.events())
			if r.ID != id || r.Status != gen.ResponseStatusIncomplete || r.IncompleteDetails.Reason != "interrupted" {
				t.Fatalf("got %s", jsonOf(t, r))
			}
			conn.interrupt(id) // too late, so it has no answer
			if got := conn.response(`"model":"echo","input":"b",` + unstoredAfter(r)).OutputText(); got != "[a whole b]" {
				t.Errorf("forwarding %v, store %s: the model read %s", forwards, store, got)
			}
		}
	}
}

func TestInterruptLeavesOtherResponsesAlone(t *testing.T) {
	release := make(waiting)
	conn := dial(t, listen(t, newHandler(release, server.Options{WebSocket: true})))
	conn.create(`"input":"response.interrupt"`)
	conn.readUntilText("one ")
	conn.interrupt("resp_another")
	pinged := make(chan error, 1)
	go func() {
		pinged <- conn.Ping(t.Context()) // whose answer shows that the message has been read
		close(release)
	}()
	if r, _ := fold(conn.events()); r.Status != gen.ResponseStatusCompleted || <-pinged != nil {
		t.Errorf("got %s", jsonOf(t, r))
	}
}
