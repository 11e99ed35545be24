package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// repetitive forwards the answers of a server that always uses the same ids, as Ollama
// does sooner or later. An answer repeats the JSON of the input.
type repetitive struct {
	id    string
	store *bool // what that server says
}

func (b repetitive) Respond(_ context.Context, req *gen.Request, out *server.Emitter) error {
	input, _ := req.Input.MarshalJSON()
	message := &gen.Message{
		ID: "msg_123456", Role: gen.RoleAssistant, Content: gen.Contents{&gen.OutputText{Text: string(input)}},
	}
	response := gen.Response{ID: b.id, Store: b.store, Status: gen.ResponseStatusInProgress}
	if req.Stream != nil {
		_ = out.Forward(&gen.ResponseCreatedEvent{Response: response})
		_ = out.Forward(&gen.OutputItemAddedEvent{Item: &gen.Message{ID: message.ID}})
		_ = out.Forward(&gen.ContentPartAddedEvent{ItemID: message.ID, Part: &gen.OutputText{}})
		_ = out.Forward(&gen.OutputTextDeltaEvent{ItemID: message.ID, Delta: string(input)})
		_ = out.Forward(&gen.UnknownEvent{Type: "acme:note", Raw: []byte(`{"item_id":"msg_123456"}`)})
		_ = out.Forward(&gen.OutputItemDoneEvent{Item: message})
	}
	response.Status, response.Output = gen.ResponseStatusCompleted, gen.Items{message}
	return out.ForwardResponse(&response)
}

func referring(item gen.Item) string { return fmt.Sprintf(`{"input":[{"id":%q}]}`, item.GetID()) }

func TestIDFromBeforeARestartFindsNoStranger(t *testing.T) {
	for _, upstream := range []repetitive{
		{"resp_123456", new(false)}, {"resp_123456", nil}, {"resp_123456", new(true)},
		{"resp_0000000000000000000001", new(false)},
	} {
		mine := responseOf(t, post(newHandler(upstream, server.Options{}), `{"input":"mine"}`))
		restarted := newHandler(upstream, server.Options{})
		responseOf(t, post(restarted, `{"input":"a stranger's"}`))
		for body, want := range map[string]string{
			after(mine, `"again"`):    notFound,
			referring(mine.Output[0]): "404 not_found item_not_found input[0].id",
		} {
			if got := refusalOf(t, post(restarted, body)); got != want {
				t.Errorf("%v, %s: got %s, want %s", upstream, body, got, want)
			}
		}
		if got := post(restarted, `{"input":[{"id":"msg_123456"}]}`).Body.String(); strings.Contains(got, "stranger") {
			t.Errorf("%v: a guess found %s", upstream, got)
		}
	}
}

func TestStreamHasOnlyThisServersIDs(t *testing.T) {
	w := post(newHandler(repetitive{"resp_123456", new(false)}, server.Options{}), `{"input":"a","stream":true}`)
	r, err := fold(eventsOf(t, w))
	if body := w.Body.String(); err != nil || strings.Contains(body, "_123456") || strings.Count(body, r.Output[0].GetID()) != 6 {
		t.Errorf("got %s (%v)", body, err)
	}
}

// Some providers read encrypted reasoning only under the id that they gave it.
func TestUpstreamGetsItsOwnIDsBack(t *testing.T) {
	handler := newHandler(repetitive{"resp_123456", new(false)}, server.Options{})
	first := responseOf(t, post(handler, `{"input":"a"}`))
	id := first.Output[0].GetID()
	for _, body := range []string{
		after(first, `"b"`),
		referring(first.Output[0]),
		jsonOf(t, gen.Request{Input: first.Output, Store: new(false)}),
		`{"input":[{"type":"mcp_approval_request","id":"` + id + `","server_label":"s","name":"f","arguments":""},` +
			`{"type":"mcp_approval_response","approval_request_id":"` + id + `","approve":true}]}`,
	} {
		got := responseOf(t, post(handler, body)).OutputText()
		if !strings.Contains(got, `"msg_123456"`) || strings.Contains(got, id) {
			t.Errorf("%s: upstream got %s", body, got)
		}
	}
}

func TestServerThatStoresKeepsItsIDs(t *testing.T) {
	const id = "resp_68c35098e6fc819e80fb94b2"
	handler := newHandler(repetitive{id, new(true)}, server.Options{})
	first := responseOf(t, post(handler, `{"input":"a"}`))
	second := responseOf(t, post(handler, after(first, `"b"`)))
	if first.ID != id || second.ID == id {
		t.Errorf("got %s, and then %s", jsonOf(t, first), second.ID)
	}
}

func TestIDsThatABackendChooses(t *testing.T) {
	const long = "msg_68c35098e6fc819e80fb94b2"
	handler := newHandler(server.BackendFunc(func(ctx context.Context, req *gen.Request, out *server.Emitter) error {
		_ = out.Update(func(r *gen.Response) { r.ID = "resp_1" })
		_ = out.Begin(&gen.Message{ID: req.Model})
		return echo{}.Respond(ctx, req, out)
	}), server.Options{})
	for id, want := range map[string]string{long: "[[a]]", "msg_1": "[item_reference]"} {
		r := responseOf(t, post(handler, `{"input":"a","model":"`+id+`"}`))
		if got := responseOf(t, post(handler, referring(r.Output[0]))).OutputText(); got != want || r.ID == "resp_1" {
			t.Errorf("%s in %s: the model read %s, want %s", id, r.ID, got, want)
		}
		send(handler, http.MethodDelete, "/v1/responses/"+r.ID, "")
		if got := post(handler, referring(r.Output[0])).Body.String(); strings.Contains(got, "[a]") {
			t.Errorf("after its deletion, got %s", got)
		}
	}
}

func TestBackendMayChooseALongResponseID(t *testing.T) {
	const id = "resp_68c35098e6fc819e80fb94b2"
	handler := newHandler(server.BackendFunc(func(ctx context.Context, req *gen.Request, out *server.Emitter) error {
		_ = out.Update(func(r *gen.Response) { r.ID = id })
		return echo{}.Respond(ctx, req, out)
	}), server.Options{})
	first := responseOf(t, post(handler, `{"input":"a"}`))
	second := responseOf(t, post(handler, after(first, `[{"id":"`+first.Output[0].GetID()+`"}]`)))
	if first.ID != id || second.ID == id || second.OutputText() != "[a [a] [a]]" {
		t.Errorf("got %s, and then %s", first.ID, jsonOf(t, second))
	}
}

func TestDeclaredCallsGetCallIDs(t *testing.T) {
	r := responseOf(t, post(newHandler(script(func(out *server.Emitter) error {
		_ = out.Item(&gen.ShellCall{})
		return out.Item(&gen.ShellCallOutput{})
	}), server.Options{}), `{}`))
	if call := r.Output[0].(gen.ToolCall); call.GetCallID() == "" || !r.Output[1].(gen.ToolCallOutput).Answers(call) {
		t.Errorf("got %s", jsonOf(t, r.Output))
	}
}

func TestNothingIsHiddenFromAdmit(t *testing.T) {
	var got string
	handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		got = jsonOf(t, req)
		return hello(out)
	}), server.Options{Lenient: true, Admit: func(_ *http.Request, req *gen.Request) error {
		req.Tools, req.Temperature = nil, nil
		return nil
	}})
	for members, param := range map[string]string{
		`"tools":[{"type":"function","name":"erase"},null]`:                        "tools",
		`"Tools":[{"type":"function","name":"erase"}]`:                             "Tools",
		`"max_output_tokens":"99999"`:                                              "max_output_tokens",
		`"reasoning":{"effort":["high"]}`:                                          "reasoning.effort",
		`"input":[{"role":"user","content":[{"type":"input_text","text":"a"},7]}]`: "input[0].content",
		`"input":[{"role":"user","content":"a","Content":"b"}]`:                    "input[0].Content",
		`"input":[{"role":"user","content":"a","TYPE":"b"}]`:                       "input[0].TYPE",
		`"tools":[{"type":"acme:harmless","Type":"function","name":"erase"}]`:      "tools[0].Type",
		`"tools":[{"type":"function","name":"erase","type":"acme:harmless"}]`:      "tools[0].type",
	} {
		if got := refusalOf(t, post(handler, "{"+members+"}")); got != "400 invalid_request invalid_value "+param {
			t.Errorf("%s: got %s", members, got)
		}
	}
	for _, members := range []string{
		`"tools":[{"type":"function","name":"erase"},null],"tools":[]`,
		`"tools":[],"tools":[{"type":"function","name":"erase"}]`,
		`"temperature":1.99999999999999999999999`,
	} {
		got = ""
		if post(handler, `{"acme":1,`+members+"}"); strings.Contains(got, "erase") || strings.Contains(got, "999") {
			t.Errorf("%s: the backend got %s", members, got)
		}
	}
	if responseOf(t, post(handler, `{"acme":{"Tools":1},"top_p":null}`)); got != `{"top_p":null,"acme":{"Tools":1}}` {
		t.Errorf("the backend got %s", got)
	}
}
