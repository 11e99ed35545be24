//go:build respgen

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/respgen/respgen/gen"
)

// maxStreamID is the longest stream_id, which is repeated in every event.
const maxStreamID = 256

// A socketTurn is one message on a WebSocket, and the sink for the events that answer it.
type socketTurn struct {
	*socket
	heartbeat heartbeat
	streamID  []byte // as JSON, if the client gave one
}

// serve answers a message. Like [turn.run], it returns the error that the client has
// yet to be told.
func (t *socketTurn) serve(ctx context.Context, m message) error {
	req, err := t.decodeRequest(ctx, m.data, m.share)
	if err != nil {
		return err
	}
	if err := t.takeStreamID(req); err != nil {
		return err
	}
	defer t.memory.leave(req.PreviousResponseID)

	generates, err := t.takeEnvelope(req)
	if err != nil {
		return err
	}
	accepted, err := t.prepare(ctx, req, m.share)
	if err != nil {
		return err
	}
	if !generates {
		accepted.backend = BackendFunc(warmUp)
	}
	out, respond := accepted.begin(ctx, t)
	t.running.Store(out)
	defer t.running.Store(nil)
	_, err = out.finish(respond())
	return err
}

// warmUp stands in for the backend when a client only wants an id to go on from.
func warmUp(_ context.Context, _ *gen.Request, out *Emitter) error { return out.Usage(gen.Usage{}) }

// takeStreamID removes the stream_id from a request, and moves to that lane.
func (t *socketTurn) takeStreamID(req *gen.Request) error {
	name := req.StreamID
	if req.Has("stream_id") {
		if name == "" || len(name) > maxStreamID {
			return problem(http.StatusBadRequest, "invalid_stream_id", "stream_id",
				"stream_id must be a string of 1 to %d bytes.", maxStreamID)
		}
		t.streamID = jsonOf(name)
	}
	req.Clear("stream_id")
	t.memory.enter(name)
	return nil
}

// takeEnvelope removes from a request the members that only a WebSocket has or that
// mean nothing on one, and reports whether the model is to run.
func (t *socketTurn) takeEnvelope(req *gen.Request) (generates bool, err error) {
	if stringIn(req.Extra["type"]) != "response.create" {
		return false, problem(http.StatusBadRequest, "invalid_value", "type", `type must be "response.create".`)
	}
	if req.Has("generate") && req.Generate == nil {
		return false, wrongType("generate")
	}
	generates = valueOr(req.Generate, true)
	if !t.Lenient {
		if req.Has("stream") && !valueOr(req.Stream, false) {
			return false, notOnSocket("stream", "true")
		}
		if req.Has("background") && valueOr(req.Background, true) {
			return false, notOnSocket("background", "false")
		}
	}
	for _, name := range []string{"type", "generate", "stream", "background"} {
		req.Clear(name)
	}
	return generates, nil
}

func notOnSocket(name, allowed string) error {
	return problem(http.StatusBadRequest, "unsupported_parameter", name, "On a WebSocket, %s can only be %s.", name, allowed)
}

func (t *socketTurn) send(_ string, data []byte) error {
	data, err := t.withStreamID(data)
	if err != nil {
		return err
	}
	t.heartbeat.delay()
	return t.write(data)
}

// withStreamID puts the turn's stream_id, if it has one, into the JSON of an event.
func (t *socketTurn) withStreamID(event []byte) ([]byte, error) {
	const member = `"stream_id":`
	switch {
	case t.streamID == nil:
		return event, nil
	case string(event) != "{}" && !bytes.Contains(event, []byte(member)):
		return slices.Concat(event[:len(event)-1], []byte(","+member), t.streamID, []byte("}")), nil
	}
	// A forwarded event may have one already.
	asIs := func(data []byte) (json.RawMessage, error) { return data, nil }
	return edit(json.RawMessage(event), asIs, func(members gen.Extra) { members["stream_id"] = t.streamID })
}

func (*socketTurn) withdraw() bool { return true }
