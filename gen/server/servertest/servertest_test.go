package servertest_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func Example() {
	s := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: "get_weather", Arguments: `{"city":"Oslo"}`}}},
		servertest.Reply{Text: "It is 18 °C."},
	)
	defer s.Close()
	ctx, client := context.Background(), s.Client()

	resp, _ := client.CreateResponse(ctx, &gen.Request{Input: gen.Text("Weather in Oslo?")})
	call := resp.FunctionCalls()[0]
	resp, _ = client.CreateResponse(ctx, &gen.Request{
		PreviousResponseID: resp.ID,
		Input:              gen.Items{&gen.FunctionCallOutput{CallID: call.CallID, Output: gen.Text("18")}},
	})
	fmt.Println(resp.OutputText())
	for _, item := range s.Requests()[1].Input {
		fmt.Println(item.GetType())
	}
	// Output:
	// It is 18 °C.
	// message
	// function_call
	// function_call_output
}

// outcome sums up how a call ended.
func outcome(r *gen.Response, err error) string {
	if failure, ok := errors.AsType[*gen.APIError](err); ok {
		return fmt.Sprintf("%d %s %q", failure.StatusCode, failure.Code, r.OutputText())
	}
	if err != nil {
		return fmt.Sprintf("cut %q", r.OutputText())
	}
	words := []string{string(r.Status)}
	for _, item := range r.Output {
		words = append(words, item.GetType())
	}
	return fmt.Sprintf("%s %q %d", strings.Join(words, " "), r.OutputText()+r.Refusal(), r.Usage.TotalTokens)
}

func TestReplies(t *testing.T) {
	busy := &gen.APIError{StatusCode: 503, Code: "busy"}
	for _, test := range []struct {
		reply           servertest.Reply
		plain, streamed string // the latter, if it differs
	}{
		{servertest.Reply{}, `completed "" 1`, ""},
		{servertest.Reply{Refusal: "No.", Usage: &gen.Usage{InputTokens: 7}}, `completed message "No." 7`, ""},
		{
			servertest.Reply{
				Reasoning: "Hm.", Items: gen.Items{&gen.UnknownItem{Type: "acme:note"}}, Text: "a b",
				Calls: []servertest.Call{{Name: "f"}},
			},
			`completed reasoning acme:note message function_call "a b" 5`, "",
		},
		{servertest.Reply{Text: "a", Incomplete: "max_output_tokens"}, `incomplete message "a" 2`, ""},
		{servertest.Reply{Err: busy}, `503 busy ""`, ""},
		{servertest.Reply{Text: "a", Err: busy}, `503 busy ""`, `200 busy "a"`},
		{servertest.Reply{Cut: true}, `cut ""`, ""},
		{servertest.Reply{Text: "a b", Cut: true}, `cut ""`, `cut "a b"`},
	} {
		s := servertest.New(test.reply)
		s.Queue(test.reply)
		req := &gen.Request{Input: gen.Text("Hi")}
		if got := outcome(s.Client().CreateResponse(t.Context(), req)); got != test.plain {
			t.Errorf("got %s, want %s", got, test.plain)
		}
		var r *gen.Response
		stream, err := s.Client().CreateResponseStream(t.Context(), req)
		if err == nil {
			r, err = stream.Response()
		}
		if got := outcome(r, err); got != cmp.Or(test.streamed, test.plain) {
			t.Errorf("streamed, got %s, want %s", got, cmp.Or(test.streamed, test.plain))
		}
		s.Close()
	}
}

func TestScriptAndRecord(t *testing.T) {
	s := servertest.New(servertest.Reply{Text: "a"})
	defer s.Close()
	ctx, client := t.Context(), s.Client(gen.WithHeader("X-Test", "1"))
	first, err := client.CreateResponse(ctx, &gen.Request{Input: gen.Text("Hi")})
	if err != nil {
		t.Fatal(err)
	}
	next := &gen.Request{PreviousResponseID: first.ID}
	expect := func(want string) {
		t.Helper()
		if got := outcome(client.CreateResponse(ctx, next)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect(`410 script_ended ""`)
	s.SetDefault(servertest.Reply{Text: "b"})
	expect(`completed message "b" 3`)
	if _, err := client.CompactResponse(ctx, &gen.CompactRequest{Model: "m", PreviousResponseID: first.ID}); err != nil {
		t.Error(err)
	}
	s.Forget()
	expect(`400 previous_response_not_found ""`)

	var got []string
	for _, r := range s.Requests() {
		got = append(got, fmt.Sprint(r.Header.Get("X-Test"), " ", r.Body.PreviousResponseID == first.ID, len(r.Input),
			r.Compact, r.WebSocket))
	}
	want := "1 false 1 false false|1 true 2 false false|1 true 2 false false|1 true 2 true false|1 true 0 false false"
	if strings.Join(got, "|") != want {
		t.Errorf("recorded %q", got)
	}
}

func TestCallWithoutOutputIsRefused(t *testing.T) {
	call, output := &gen.FunctionCall{CallID: "c", Name: "f"}, &gen.FunctionCallOutput{CallID: "c", Output: gen.Text("18")}
	custom := &gen.CustomToolCall{CallID: "c", Name: "f"}
	s := servertest.New()
	defer s.Close()
	s.SetDefault(servertest.Reply{Calls: []servertest.Call{{Name: "f"}}})
	for name, test := range map[string]struct {
		input   gen.Items
		refused bool
	}{
		"answered":                {gen.Items{call, output}, false},
		"unanswered":              {gen.Items{call, gen.UserMessage("Hi")}, true},
		"an id that recurs":       {gen.Items{call, output, call}, true},
		"the output comes first":  {gen.Items{output, call}, true},
		"a declared call":         {gen.Items{custom}, true},
		"a declared call's reply": {gen.Items{custom, custom.Failure("No.")}, false},
	} {
		_, err := s.Client().CreateResponse(t.Context(), &gen.Request{Input: test.input})
		refused := err != nil && strings.Contains(err.Error(), "No tool output")
		if refused != test.refused || !refused && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
	first, err := s.Client().CreateResponse(t.Context(), &gen.Request{Input: gen.Text("Hi")})
	if err != nil {
		t.Fatal(err)
	}
	next := &gen.Request{PreviousResponseID: first.ID, Input: gen.Text("Never mind.")}
	if got := outcome(s.Client().CreateResponse(t.Context(), next)); got != `400 invalid_value ""` {
		t.Errorf("after a stored call, got %s", got)
	}
}

func TestSocketIsCutByScriptOrClose(t *testing.T) {
	for _, byClose := range []bool{false, true} {
		hold := func(ctx context.Context, _ *gen.Request, _ *server.Emitter) error {
			if byClose {
				<-ctx.Done()
			}
			return nil
		}
		s := servertest.New(servertest.Reply{Text: "a", Cut: true, Func: hold})
		conn, _, err := websocket.Dial(t.Context(), s.URL+"/responses", nil)
		if err != nil {
			t.Fatal(err)
		}
		err = conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"response.create","model":"m"}`))
		var last string
		for err == nil {
			var data []byte
			if _, data, err = conn.Read(t.Context()); err == nil {
				last = string(data)
			}
			if byClose && err == nil && strings.Contains(last, `"delta"`) {
				s.Close()
			}
		}
		requests := s.Requests()
		if !strings.Contains(last, `"delta":"a"`) || len(requests) != 1 || !requests[0].WebSocket ||
			requests[0].Body.Model != "m" {
			t.Errorf("the last event is %s, and the requests are %v", last, requests)
		}
		_ = conn.CloseNow()
		s.Close()
	}
}
