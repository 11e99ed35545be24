package session_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/shared"
	"github.com/respgen/respgen/session"
)

const (
	saysHi     = `"role":"assistant","content":[{"type":"output_text","text":"hi","annotations":[]}]}`
	answer     = `{"type":"message","id":"msg_1","status":"completed",` + saysHi
	answerNoID = `{"type":"message","status":"completed",` + saysHi
	encrypted  = `{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"secret"}`
	bare       = `{"type":"reasoning","id":"rs_2","summary":[]}`
	summary    = `"summary":[{"type":"summary_text","text":"so"}]}`
	inFull     = `{"type":"reasoning","id":"rs_3","summary":[],"content":[{"type":"reasoning_text","text":"hmm"}]}`
	extension  = `{"type":"acme:trace","id":"tr_1","status":"done","deep":{"kept":null}}`
	withPhase  = `{"type":"message","role":"assistant","phase":"commentary","acme":[null],` +
		`"content":[{"type":"output_text","text":"a","annotations":[],"acme":1}]}`
	search      = `{"type":"web_search_call","id":"ws_1","status":"completed"}`
	unknownCall = `{"type":"x_search_call","id":"xs_1"}`
	customCall  = `"type":"custom_tool_call","call_id":"k","name":"sql","input":"select"}`
	requiredNil = `{"type":"image_generation_call","id":"ig_1","status":"failed","result":null}`
)

func TestStatelessReplay(t *testing.T) {
	for name, c := range map[string]struct{ output, replayed string }{
		"ids, status and ciphertext stay":    {output: list(encrypted, answer)},
		"reasoning in full stays":            {output: list(inFull, answer)},
		"order, phase and the unknown stay":  {output: list(encrypted, withPhase, extension, inFull, answer)},
		"an absent member is not made up":    {output: strings.Replace(answer, "[]", `[{"type":"url_citation","url":"u"}]`, 1)},
		"a required null stays":              {output: requiredNil},
		"a bare id goes, with siblings' ids": {list(bare, `{"id":"ctc_1",`+customCall, answer), list("{"+customCall, answerNoID)},
		"an id that may be required stays": {
			list(bare, search, unknownCall, extension, answer), list(search, unknownCall, extension, answerNoID),
		},
		"a summary stays without its id": {
			list(`{"type":"reasoning","id":"rs_2",`+summary, answer), list(`{"type":"reasoning",`+summary, answerNoID),
		},
		"trailing reasoning goes": {list(encrypted, answer, encrypted, bare), list(encrypted, answer)},
		"a reference goes":        {list(`{"type":"item_reference","id":"x"}`, answer), answer},
		"reasoning loses nulls and status": {
			list(`{"type":"reasoning","id":"rs_1","content":null,"status":"completed","encrypted_content":"secret"}`, answer),
			list(encrypted, answer),
		},
		"a message gains type and annotations": {
			`{"role":"assistant","id":null,"status":"completed","phase":null,"content":[{"type":"output_text",` +
				`"text":"hi","logprobs":null}]}`, answerNoID,
		},
	} {
		bothWays(t, name, func(t *testing.T, send sender) {
			if c.replayed == "" {
				c.replayed = c.output
			}
			sv := &server{script: []string{c.output}}
			s := sv.start(t, gen.Request{Store: new(false)})
			send.say(t, s, "a", "b")
			r := sv.last()
			equalJSON(t, "replayed", r.input[1:len(r.input)-1], "["+c.replayed+"]")
			equalJSON(t, "settings", []any{r.body["store"], r.body["include"], r.previous()},
				`[false,["reasoning.encrypted_content"],""]`)
			all := s.Transcript()
			equalJSON(t, "transcript", all[1:len(all)-2], "["+c.output+"]")
		})
	}
}

func TestEncryptedReasoningIsAskedForOnceTheServerStoresNothing(t *testing.T) {
	sv := &server{habit: ignores}
	say(t, sv.start(t, gen.Request{}), "a", "b")
	equalJSON(t, "include", []any{sv.requests[0].body["include"], sv.requests[1].body["include"]},
		`[null,["reasoning.encrypted_content"]]`)
}

func TestRecordedOutputIsKeptAndReplayed(t *testing.T) {
	for _, path := range shared.Glob(t, "corpus/*/*.response.json") {
		recorded := parse[object](string(shared.Read(t, path)))
		if recorded["status"] != "completed" {
			continue
		}
		output := parse[[]object](text(recorded["output"]))
		sv := &server{script: []string{strings.Trim(text(output), "[]")}}
		s := sv.start(t, gen.Request{Store: new(false)})
		_, err := s.Send(t.Context(), gen.Text("a"))
		if errors.Is(err, session.ErrRefused) || errors.Is(err, session.ErrIncomplete) {
			continue
		}
		s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{Store: new(false)}))
		say(t, s, "b")
		equal(t, path, parse[[]object](text(s.Transcript()[1:1+len(output)])), output)

		isReasoning := func(item object) bool { return item["type"] == "reasoning" }
		for _, item := range sv.last().input {
			hasContent := item["encrypted_content"] != nil || textOf(item) != fmt.Sprint(item["content"])
			if isReasoning(item) && item["id"] != nil && !hasContent {
				t.Errorf("%s: a bare reasoning id was sent: %v", path, item)
			}
		}
		replayed := slices.DeleteFunc(sv.last().input[1:], isReasoning)
		isLeftOut := func(item object) bool { return isReasoning(item) || item["type"] == "message" && textOf(item) == "" }
		for i, item := range slices.DeleteFunc(output, isLeftOut) {
			for name, value := range item {
				if name != "id" && !strings.Contains(text(value), "null") {
					equal(t, path+": "+name, replayed[i][name], value)
				}
			}
		}
	}
}

func TestInputIsTidiedToo(t *testing.T) {
	var input gen.Items
	must(0, input.UnmarshalJSON([]byte("["+list(`{"role":"user","content":"a","id":null}`, calls("c", "f", "{}"))+"]")))
	sv := &server{}
	must(sv.start(t, gen.Request{}).Send(t.Context(), input))
	equalJSON(t, "message", sv.last().input[0], `{"type":"message","role":"user","content":"a"}`)
	contains(t, "input", outline(sv.last().input), "c? | c=Error: the call was cancelled")
}

func TestTheReplayHookSeesEachItemOnce(t *testing.T) {
	var held []gen.Item
	sv := &server{script: []string{list(extension, answer)}}
	s := sv.start(t, gen.Request{Store: new(false)}, session.WithReplay(func(item gen.Item) gen.Item {
		held = append(held, item)
		if message, ok := item.(*gen.Message); ok {
			message.Status = ""
			return message
		}
		return nil
	}))
	say(t, s, "a", "b")
	must(held[0].(*gen.Message), nil).Content = gen.Text("changed")
	say(t, s, "c")
	equal(t, "items seen", len(held), 7)
	equal(t, "input", outline(sv.last().input), "a | hi | b | ok | c")
	equal(t, "status", sv.last().input[1]["status"], nil)
	equal(t, "transcript", transcriptOf(s), "a | acme:trace | hi | b | ok | c | ok")
}

func TestRefusedReasoningIsDroppedOnceAndReported(t *testing.T) {
	bothWays(t, "balancer", func(t *testing.T, send sender) {
		const compaction = `{"type":"compaction","id":"cmp_1","encrypted_content":"gist"}`
		sv := &server{script: []string{list(compaction, encrypted, answer), list(inFull, answer)}}
		s := sv.start(t, gen.Request{Store: new(false)})
		send.say(t, s, "a")
		sv.intercept = func(_ *http.Request, r seen) *http.Response {
			if strings.Contains(r.raw, "secret") {
				return errorReply(400, "", "The encrypted content could not be verified.")
			}
			return nil
		}
		equal(t, "told", send.say(t, s, "b").ReasoningDropped, true)
		s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{Store: new(false)}))
		equal(t, "told again", send.say(t, s, "c").ReasoningDropped, false)
		equal(t, "requests", len(sv.requests), 4)
		equal(t, "input", outline(sv.last().input), "a | compaction | hi | b | reasoning | hi | c")
		equalJSON(t, "compaction", sv.last().input[1], compaction)

		sv.intercept = func(*http.Request, seen) *http.Response { return errorReply(400, "invalid_encrypted_content", "cmp_1") }
		_, err := send(t.Context(), s, gen.Text("d"))
		contains(t, "error", failed(t, err, nil, false), "invalid_encrypted_content")
		equal(t, "requests", len(sv.requests), 7)
		contains(t, "error", err, "the history is held by another provider")
	})
}

func TestMovingProviderDropsWhatOnlyTheOldOneAccepts(t *testing.T) {
	long := strings.Repeat("x", 446)
	template := gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}}
	old := &server{script: []string{list(encrypted, answer, calls(long, "mine", "{}"), calls("short", "mine", "{}"))}}
	s := old.start(t, template, session.WithProvider("old"))
	say(t, s, "a")

	sv := &server{}
	s = must(session.Load(must(s.Save()), sv.client(t), template, session.WithProvider("new")))
	must(s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: long, Output: gen.Text("done")}}))
	input := sv.last().input
	equal(t, "chained requests", sv.chained(), "-")
	equalJSON(t, "message", input[1], answerNoID)
	equal(t, "length of the call id", len(text(input[2]["call_id"])), len(`"call_"`)+32)
	equal(t, "ids of the outputs", []any{input[4]["call_id"], input[5]["call_id"]}, []any{input[2]["call_id"], "short"})
}

func TestMovingProviderKeepsItsOwnKindOfCallPaired(t *testing.T) {
	long := strings.Repeat("x", 446)
	template := gen.Request{Tools: gen.Tools{&gen.CustomTool{Name: "sql"}}}
	old := &server{script: []string{`{"type":"custom_tool_call","call_id":"` + long + `","name":"sql","input":"select"}`}}
	s := old.start(t, template, session.WithProvider("old"))
	say(t, s, "a")

	sv := &server{}
	s = must(session.Load(must(s.Save()), sv.client(t), template, session.WithProvider("new")))
	must(s.Send(t.Context(), gen.Items{&gen.CustomToolCallOutput{CallID: long, Output: gen.Text("done")}}))
	input := sv.last().input
	equal(t, "length of the call id", len(text(input[1]["call_id"])), len(`"call_"`)+32)
	equal(t, "id of the output", input[2]["call_id"], input[1]["call_id"])
}

func TestTextComesFromTheAnswer(t *testing.T) {
	phased := func(phase, words string) string { return strings.Replace(says(words), "{", `{"phase":"`+phase+`",`, 1) }
	for output, want := range map[string]string{
		list(inFull, answer): "hi",
		list(phased("commentary", "wait"), phased("final_answer", "42")): "42",
		list(phased("commentary", "wait"), phased("final_answer", "")):   "wait",
		inFull: "",
	} {
		equal(t, "text", say(t, (&server{script: []string{output}}).start(t, gen.Request{}), "a").Text, want)
	}
}
