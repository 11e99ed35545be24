package gen_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

const (
	rainMessage = `{"type":"message","id":"m","role":"assistant",` +
		`"content":[{"type":"output_text","text":"Rain.","annotations":[]}]}`
	rainResponse = `{"id":"r","status":"completed","output":[` + rainMessage + `]}`
)

func TestCallsSendOnlyWhatWasSetAndTheStreamFlag(t *testing.T) {
	var sent []string
	client := memoryServer(func(r *http.Request) (int, io.Reader) {
		body, _ := io.ReadAll(r.Body)
		sent = append(sent, r.URL.Path+" "+string(body))
		return 200, strings.NewReader(rainResponse)
	}).client(t)

	cold := &gen.Request{Temperature: new(0.0)}
	for _, req := range []*gen.Request{cold, {Stream: new(true)}, {Extra: gen.Extra{"stream": json.RawMessage("true")}}} {
		before := encoded(t, req)
		if _, err := client.CreateResponse(t.Context(), req); err != nil || encoded(t, req) != before {
			t.Errorf("%s became %s: %v", before, encoded(t, req), err)
		}
	}
	stream, err := client.CreateResponseStream(t.Context(), cold)
	if err != nil || cold.Stream != nil || stream.Close() != nil {
		t.Fatal(err, cold.Stream)
	}
	if _, err := client.CompactResponse(t.Context(), &gen.CompactRequest{Model: "m"}); err != nil {
		t.Error(err)
	}
	if _, err := client.CreateResponse(t.Context(), nil); err == nil {
		t.Error("a nil request was accepted")
	}
	want := []string{
		`/v1/responses {"temperature":0}`, `/v1/responses {"stream":false}`, `/v1/responses {"stream":false}`,
		`/v1/responses {"temperature":0,"stream":true}`, `/v1/responses/compact {"model":"m"}`,
	}
	if !slices.Equal(sent, want) {
		t.Errorf("sent %q", sent)
	}
}

func TestWholeResponseGivesTheSameOutcomeHoweverItComes(t *testing.T) {
	withOutput := func(item string) string { return `{"id":"r","status":"completed","output":[` + item + `]}` }
	const rain = `"output":[` + rainMessage + `]}`
	for _, want := range []struct{ body, text, err string }{
		{rainResponse, "Rain.", ""},
		{`{"id":"r","status":"incomplete",` + rain, "Rain.", ""},
		{`{"id":"r","created_at":1.0,"error":{"code":"","message":""},` + rain, "Rain.", ""},
		{`{"id":"r","status":"completed","output":null,"usage":"none"}`, "", ""},
		{`{"id":"r","status":"failed","error":{"code":500,"message":"Down."},` + rain, "Rain.", "(500): Down. [request req_1]"},
		{`{"id":"r","status":"failed","error":"Down."}`, "", "Down."},
		{`{"id":"r","status":"failed"}`, "", "the response failed"},
		{`{"id":"r","status":"completed","output":"Rain."}`, "", "output: has the wrong JSON type"},
		{withOutput(`{"type":"message","content":{"text":"Rain."}}`), "", "output[0].content: has"},
		{withOutput(`{"type":"message","content":[{"type":"output_text","text":7}]}`), "", "output[0].content[0].text: has"},
		{withOutput(`{"type":"function_call","arguments":["day",3]}`), "", "output[0].arguments: has"},
	} {
		body := want.body
		client := replying(200, body).client(t)
		for how, call := range map[string]func() (*gen.Response, error){
			"create":   func() (*gen.Response, error) { return client.CreateResponse(t.Context(), &gen.Request{}) },
			"get":      func() (*gen.Response, error) { return client.GetResponse(t.Context(), "r", nil) },
			"cancel":   func() (*gen.Response, error) { return client.CancelResponse(t.Context(), "r") },
			"event":    streamOf(t, strings.NewReader(framed(`{"type":"response.completed","response":`+body+`}`))).Response,
			"document": streamOf(t, strings.NewReader(body)).Response,
		} {
			resp, err := call()
			if resp == nil || resp.ID != "r" || resp.OutputText() != want.text ||
				(err == nil) != (want.err == "") || !strings.Contains(fmt.Sprint(err), want.err) {
				t.Errorf("%s of %s: got %q, %v", how, body, resp.OutputText(), err)
			}
		}
	}
}

func TestReplyThatIsNoResponseIsAnError(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"message":"No credit."}}`:           "No credit.",
		`{"id":"c","choices":[]}`:                      "choices",
		`{"detail":"Not here."}`:                       "Not here.",
		"<!doctype html>\n<title>Sign in</title>\n\n ": "Sign in",
	} {
		_, plainErr := replying(200, body).client(t).CreateResponse(t.Context(), &gen.Request{})
		_, streamErr := streamOf(t, strings.NewReader(body)).Response()
		for _, err := range []error{plainErr, streamErr} {
			e, ok := errors.AsType[*gen.APIError](err)
			if !ok || e.StatusCode != http.StatusOK || !strings.Contains(e.Message, want) {
				t.Errorf("%s: got %v", body, err)
			}
		}
	}
}

func TestUnreadableCompactionIsAnError(t *testing.T) {
	_, err := replying(200, `{"id":"c","output":{}}`).client(t).CompactResponse(t.Context(), &gen.CompactRequest{})
	if e, ok := errors.AsType[*gen.ValidationError](err); !ok || e.Path != "output" {
		t.Errorf("got %v", err)
	}
}

func TestRecordedErrorsKeepTheirMessage(t *testing.T) {
	for name, body := range recorded(t, "*.error.json") {
		var want struct {
			Error struct{ Message, Type string }
		}
		if err := json.Unmarshal([]byte(body), &want); err != nil {
			t.Fatal(err)
		}
		_, err := replying(400, body).client(t).CreateResponse(t.Context(), &gen.Request{})
		e, ok := errors.AsType[*gen.APIError](err)
		if !ok || e.StatusCode != http.StatusBadRequest || e.Message != want.Error.Message || e.Type != want.Error.Type ||
			string(e.Body) != body {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRecordedResponsesArriveWhole(t *testing.T) {
	for name, body := range recorded(t, "*.response.json") {
		resp, err := replying(200, body).client(t).CreateResponse(t.Context(), &gen.Request{})
		if err != nil || !encodesAs(t, resp, body) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOutputTextPrefersTheAnswer(t *testing.T) {
	say := func(phase gen.Phase, text string) gen.Item {
		return &gen.Message{Phase: phase, Content: gen.Contents{&gen.OutputText{Text: text}}}
	}
	thought := &gen.Reasoning{Content: gen.Contents{&gen.OutputText{Text: "hm"}}}
	for want, output := range map[string]gen.Items{
		"ab":  {thought, say("", "a"), nil, gen.AssistantMessage("b")},
		"b":   {say(gen.PhaseCommentary, "a"), say(gen.PhaseFinalAnswer, "b")},
		"a":   {say(gen.PhaseCommentary, "a"), say(gen.PhaseFinalAnswer, "")},
		"cde": {say(gen.PhaseCommentary, "c"), say(gen.PhaseCommentary, "de")},
	} {
		if got := (&gen.Response{Output: output}).OutputText(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefusalAndCallsAreNotText(t *testing.T) {
	call := &gen.FunctionCall{Name: "f"}
	resp := &gen.Response{Output: gen.Items{&gen.Message{Content: gen.Contents{&gen.Refusal{Refusal: "No."}}}, call}}
	if resp.OutputText() != "" || resp.Refusal() != "No." || !slices.Equal(resp.FunctionCalls(), []*gen.FunctionCall{call}) {
		t.Errorf("got %q, %q, %v", resp.OutputText(), resp.Refusal(), resp.FunctionCalls())
	}
	if resp = nil; resp.OutputText()+resp.Refusal() != "" || resp.FunctionCalls() != nil {
		t.Error("a nil response has output")
	}
}

func TestConstructors(t *testing.T) {
	input := gen.Items{
		gen.SystemMessage("s"), gen.DeveloperMessage("d"), gen.AssistantMessage("a"), gen.UserMessage(""),
		gen.UserMessage("u", gen.ImageFromURL("u:1"), gen.ImageFromBytes("image/png", []byte("hi"))),
		gen.UserMessage("", gen.FileFromURL("u:2"), gen.FileFromBytes("a.pdf", "application/pdf", []byte("hi"))),
	}
	want := `[
		{"type":"message","role":"system","content":"s"},
		{"type":"message","role":"developer","content":"d"},
		{"type":"message","role":"assistant","content":"a"},
		{"type":"message","role":"user","content":""},
		{"type":"message","role":"user","content":[{"type":"input_text","text":"u"},
			{"type":"input_image","image_url":"u:1"},{"type":"input_image","image_url":"data:image/png;base64,aGk="}]},
		{"type":"message","role":"user","content":[{"type":"input_file","file_url":"u:2"},
			{"type":"input_file","filename":"a.pdf","file_data":"data:application/pdf;base64,aGk="}]}]`
	if err := (&gen.Request{Input: input}).Validate(); err != nil || !encodesAs(t, input, want) {
		t.Errorf("got %s, %v", encoded(t, input), err)
	}
}
