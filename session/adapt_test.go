package session_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// forms spells out each request: C if chained, S if stored, I with an include, E with events.
func (sv *server) forms() string {
	var all []string
	for _, r := range sv.requests {
		form := ""
		traits := []bool{r.previous() != "", r.body["store"] == true, r.body["include"] != nil, r.body["stream"] == true}
		for i, has := range traits {
			if has {
				form += "CSIE"[i : i+1]
			}
		}
		all = append(all, cmp.Or(form, "-"))
	}
	return strings.Join(all, " ")
}

const pdf = `{"type":"input_file","filename":"bill.pdf","file_data":"data:application/pdf;base64,AAAA"}`

func TestOnlyTheNamedSettingChanges(t *testing.T) {
	for name, c := range map[string]struct {
		bad   func(seen) bool
		body  string
		forms string
	}{
		"OpenRouter": {
			has(`"store":true`),
			`{"error":{"code":"invalid_prompt","message":"Bad request"},` +
				`"metadata":{"raw":[{"code":"invalid_value","path":["store"],"message":"expected false"}]}}`,
			"S I I",
		},
		"Codex":   {func(r seen) bool { return r.body["stream"] != true }, `{"detail":"Stream must be set to true"}`, "S SE CSE"},
		"unnamed": {has(`"store":true`), `{"error":"no"}`, "S E E"},
	} {
		sv := &server{script: []string{says(`{"value":7}`)}, intercept: func(_ *http.Request, r seen) *http.Response {
			if c.bad(r) {
				return reply(400, "application/json", strings.NewReader(c.body))
			}
			return nil
		}}
		s := sv.start(t, gen.Request{})
		got, first, err := session.Ask[int](t.Context(), s, gen.Text("a"))
		equal(t, name, []any{got, len(first.Adapted) > 0, err}, []any{7, true, nil})
		s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{}))
		equal(t, "adapted again", say(t, s, "b").Adapted, nil)
		equal(t, name, sv.forms(), c.forms)
	}
}

func TestASettingGoesBackIfTheServerNamesIt(t *testing.T) {
	sv := &server{intercept: func(_ *http.Request, r seen) *http.Response {
		switch {
		case r.body["stream"] == true:
			return errorReply(400, "unsupported_value", "Your organization must be verified to stream this model.")
		case strings.Contains(r.raw, "acme:trace"):
			return errorReply(400, "", "no")
		}
		return nil
	}}
	say(t, moved(t, sv, stateless(), extension, answer), "b")
	equal(t, "forms", sv.forms(), "I E - -")
}

func TestLoadKeepsWhatWasLearntOfTheSameProviderOnly(t *testing.T) {
	sv := &server{habit: lies}
	s := sv.start(t, gen.Request{})
	for range 10 {
		say(t, s, "a")
		s = must(session.Load(must(s.Save()), sv.client(t), gen.Request{}))
	}
	equal(t, "generations", len(sv.requests), 11)

	other := &server{}
	s = must(session.Load(must(s.Save()), other.client(t), gen.Request{}, session.WithProvider("other")))
	equal(t, "the old provider's id", s.PreviousResponseID(), "")
	say(t, s, "a", "b")
	equal(t, "chained requests", other.chained(), "-+")
}

func TestThePortableHistorySaysWhatWasDone(t *testing.T) {
	sv := &server{intercept: func(_ *http.Request, r seen) *http.Response {
		if strings.Contains(r.raw, "cntr_1") {
			return errorReply(400, "", "Container is expired.")
		}
		return nil
	}}
	cited := strings.Replace(answer, "[]", `[{"type":"container_file_citation","container_id":"cntr_1"}]`, 1)
	sv.script = []string{list(encrypted, search,
		`{"type":"code_interpreter_call","id":"ci_1","status":"completed","container_id":"cntr_1","code":"6*7",`+
			`"outputs":[{"logs":"42"}]}`,
		`{"type":"image_generation_call","id":"ig_1","status":"failed","result":"`+strings.Repeat("QUJD", 500)+`"}`,
		`{"type":"additional_tools","role":"developer","tools":[{"type":"mcp","authorization":"SECRET"}]}`,
		cited,
	), list(inFull, search, says("new"))}
	s := sv.start(t, stateless())
	say(t, s, "a")
	before := text(s.Transcript())
	reply := say(t, s, "b")
	equal(t, "input", strings.Split(outline(sv.last().input), " | "), []string{
		"a",
		`[code interpreter call: {"code":"6*7","outputs":[{"logs":"42"}]}]`,
		`[image generation call: {"result":"(2000 bytes of data)","status":"failed"}]`,
		`[additional tools: {"role":"developer","tools":[{"type":"mcp"}]}]`,
		"hi", "b",
	})
	equal(t, "what is told", []any{len(reply.Adapted), reply.ReasoningDropped}, []any{1, true})
	equal(t, "the originals", text(s.Transcript()[:7]), before)

	say(t, must(session.Load(must(s.Save()), sv.client(t), stateless())), "c")
	contains(t, "new items", outline(sv.last().input), "hi | b | reasoning | web_search_call | new | c")
	equal(t, "forms", sv.forms(), "I I I I")
}

func TestAnAttachmentBecomesANoteButNotInNewInput(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}")}}
	sv.refuse("bad", has("application/pdf"))
	s := sv.start(t, gen.Request{}, returning(parse[gen.Contents]("["+pdf+"]")))
	photo := gen.ImageFromURL("https://example.com/cat.png")
	must(s.Send(t.Context(), gen.Items{gen.UserMessage("a", photo)}))
	contains(t, "the result", outline(sv.last().input), "c=[A file (bill.pdf) was here")
	contains(t, "the turn's input", sv.last().raw, text(photo))
	say(t, s, "b")
	contains(t, "the next request", sv.last().raw, text(photo))
	contains(t, "transcript", text(s.Transcript()), "application/pdf")

	_, err := s.Send(t.Context(), gen.Items{gen.UserMessage("c", parse[gen.Contents]("["+pdf+"]")...)})
	failed(t, err, nil, false)
}

func TestTheCallersOutputIsAlteredOnlyOnceItIsHistory(t *testing.T) {
	sv := &server{script: []string{calls("c", "mine", "{}")}}
	sv.refuse("bad", has("application/pdf"))
	s := sv.start(t, gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}})
	say(t, s, "a")
	_, err := s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: "c", Output: parse[gen.Contents]("[" + pdf + "]")}})
	failed(t, err, nil, true)
	must(s.Continue(t.Context()))
	contains(t, "input", outline(sv.last().input), "bill.pdf")
}

func TestAFailedRecoveryGivesTheFirstErrorAndTeachesNothing(t *testing.T) {
	for _, status := range []int{400, 404, 410, 413, 422} {
		sv := &server{script: []string{list(encrypted, answer)}}
		s := sv.start(t, gen.Request{})
		must(s.Send(t.Context(), gen.Items{gen.UserMessage("a", parse[gen.Contents]("["+pdf+"]")...)}))
		before := must(s.Save())
		sv.intercept = func(*http.Request, seen) *http.Response {
			return errorReply(status, "", fmt.Sprint("no ", len(sv.requests)))
		}
		_, err := s.Send(t.Context(), gen.Text("b"))
		contains(t, "error", failed(t, err, nil, false), "no 2")
		equal(t, "forms", sv.forms(), "S CS S E E E")
		equal(t, "saved", string(must(s.Save())), string(before))
	}
}

func TestRecoveryDoesNotStartOnTheKeyTheQuotaOrAPolicy(t *testing.T) {
	for code, status := range map[string]int{
		"invalid_api_key": 400, "insufficient_quota": 400, "content_policy_violation": 400, "content_filter": 400, "a": 401,
		"b": 403,
	} {
		sv := &server{}
		s := sv.start(t, gen.Request{})
		say(t, s, "a")
		sv.failNext(status, code, "no")
		_, err := s.Send(t.Context(), gen.Text("b"))
		contains(t, "error", failed(t, err, nil, false), code)
	}
}

func TestResultsThatAreTooLongAreCut(t *testing.T) {
	one, two := calls("c", "f", "{}"), list(calls("c", "f", "{}"), calls("d", "f", "{}"))
	for name, c := range map[string]struct {
		output, code string
		limit        int
	}{
		"an overflow":                  {one, "context_length_exceeded", 200_000},
		"a small context":              {one, "context_length_exceeded", 3_000},
		"too large a request":          {two, "bad", 200_000},
		"an overflow in unknown words": {one, "bad", 20_000},
		"two in a round":               {two, "context_length_exceeded", 200_000},
	} {
		sv := &server{script: []string{c.output}}
		sv.refuse(c.code, func(r seen) bool { return len(r.raw) > c.limit })
		s := sv.start(t, stateless(), returning("start"+strings.Repeat("é", 150_000)))
		say(t, s, "a")
		requests := len(sv.requests)
		say(t, must(session.Load(must(s.Save()), sv.client(t), stateless())), "b")
		equal(t, name+": requests for the next turn", len(sv.requests)-requests, 1)
		contains(t, name, outline(sv.last().input), "c=starté")
		contains(t, name, outline(sv.last().input), "é\n[This was cut")
		equal(t, name+": the transcript is whole", len(transcriptOf(s)) > 300_000, true)
	}
}

func TestResultsOfOneRoundAreCutToOneLength(t *testing.T) {
	sized := session.WithTools(session.Func("f", "", func(_ context.Context, args struct{ N int }) (string, error) {
		return words(args.N), nil
	}))
	bothWays(t, "of any size", func(t *testing.T, send sender) {
		round := list(calls("a", "f", `{"N":400000}`), calls("b", "f", `{"N":50000}`), calls("c", "f", `{"N":2}`))
		sv := &server{script: []string{round}}
		sv.refuse("context_length_exceeded", func(r seen) bool { return len(r.raw) > 50_000 })
		send.say(t, sv.start(t, gen.Request{}, sized), "go")
		equal(t, "notes", strings.Count(sv.last().raw, "only the first 16384"), 2)
		contains(t, "the short result", outline(sv.last().input), "c=word word ")
	})
}

func TestAGuessThatDidNotHelpIsNotRemembered(t *testing.T) {
	sv := &server{script: []string{list(encrypted, extension, answer)}}
	sv.refuse("", has("acme:trace"))
	s := sv.start(t, stateless())
	say(t, s, "a", "b", "c")
	equal(t, "forms", sv.forms(), "I I E E I") // with no include, all later reasoning would be lost
}

func TestTheChainIsNotBlamedForWhatTheTranscriptIsRefusedForToo(t *testing.T) {
	sv := &server{script: []string{calls("c", "f", "{}")}}
	sv.refuse("unsupported_file", has("application/pdf"))
	say(t, sv.start(t, gen.Request{}, returning(parse[gen.Contents]("["+pdf+"]"))), "a", "b")
	equal(t, "forms", sv.forms(), "S CS S S CS")
}

func TestAnIgnoredChainIsRememberedBesideOtherChanges(t *testing.T) {
	sv := &server{habit: lies, script: []string{list(extension, answer)}}
	sv.refuse("", has("acme:trace"))
	say(t, sv.start(t, gen.Request{}), "a", "b", "c", "d")
	equal(t, "chained requests", sv.chained(), "-+-----")
}

func TestWordsThatAnErrorQuotesDoNotCount(t *testing.T) {
	sv := &server{intercept: func(_ *http.Request, r seen) *http.Response {
		if strings.Contains(r.raw, "acme:trace") {
			return errorReply(400, "", "1 validation error: {'msg': 'Field required', 'input': "+text(r.input)+"}")
		}
		return nil
	}}
	equal(t, "text", say(t, moved(t, sv, stateless(), extension, says("My context window is large.")), "b").Text, "ok")
}

func TestAnErrorAfterARefusalTellsOfBoth(t *testing.T) {
	sv := &server{intercept: func(_ *http.Request, r seen) *http.Response {
		if r.body["stream"] == true {
			return errorReply(501, "", "Not implemented.")
		}
		return errorReply(400, "", "The temperature is too high.")
	}}
	_, err := sv.start(t, gen.Request{}).Send(t.Context(), gen.Text("a"))
	contains(t, "error", err, "Not implemented.")
	contains(t, "error", err, "The temperature is too high.")
}

func TestRefusedPatternsAreLeftOutAndStillChecked(t *testing.T) {
	const llama = "JSON schema conversion failed:\nPattern must start with '^' and end with '$'"
	tool := session.WithTools(toolOf[struct {
		V string `pattern:"[A-Z]"`
	}]())
	for message, forms := range map[string]string{llama: "I I I I", "No.": "I E E E E"} {
		sv := &server{script: []string{calls("c", "f", `{"V":"a"}`)}, intercept: func(_ *http.Request, r seen) *http.Response {
			if strings.Contains(r.raw, `"pattern"`) {
				return errorReply(400, "", message)
			}
			return nil
		}}
		s := sv.start(t, stateless(), tool)
		contains(t, "adapted", say(t, s, "a").Adapted, "patterns")
		contains(t, "the result", outline(sv.last().input), "c=Error: invalid arguments")
		say(t, must(session.Load(must(s.Save()), sv.client(t), stateless(), tool)), "b")
		equal(t, "forms", sv.forms(), forms)
	}
}

// A fussy provider refuses some kinds of item and some members, in words that name nothing.
func TestEveryConversationGetsItsAnswerFromAFussyProvider(t *testing.T) {
	dislikes := []string{
		`"reasoning","`, `"web_search_call"`, `"acme:trace"`, `"shell_call"`, `"shell_call_output"`, `"input_file"`,
		`"output_text"`,
		`"id":`, `"status":`, `"phase":`, `"annotations":`, `"acme":`, `"encrypted_content":`,
		`"store":true`, `"include":`, `"previous_response_id":`,
	}
	adapted := 0
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 2))
		f := newFussy(rng, slices.DeleteFunc(slices.Clone(dislikes), func(string) bool { return rng.IntN(4) > 0 }))
		template := gen.Request{Store: []*bool{nil, new(false)}[rng.IntN(2)]}
		s := f.sv.start(t, template, f.tools)
		for turn := range 4 {
			send := []sender{sendPlain, sendStreamed}[rng.IntN(2)]
			input := fmt.Sprint("turn", turn)
			f.said = append(f.said, input)
			adapted += len(send.say(t, s, input).Adapted)
			if rng.IntN(3) == 0 {
				s = must(session.Load(must(s.Save()), f.sv.client(t), template, f.tools))
			}
		}
		if f.verify(t, s); t.Failed() {
			t.Fatalf("with seed %d, on a server that refuses %s", seed, f.dislikes)
		}
	}
	if adapted < 400 {
		t.Errorf("the refusals are too rare: %d changes", adapted)
	}
}

type fussy struct {
	sv       *server
	rng      *rand.Rand
	dislikes []string
	tools    session.Option

	said                 []string // the inputs, answers and results, in order
	written              []string // the items of the responses
	inARow, mostRequests int
	runs                 map[string]int
}

func newFussy(rng *rand.Rand, dislikes []string) *fussy {
	f := &fussy{rng: rng, dislikes: dislikes, runs: map[string]int{}}
	f.sv = &server{model: f.model, intercept: func(_ *http.Request, r seen) *http.Response {
		f.inARow++
		f.mostRequests = max(f.mostRequests, f.inARow)
		if slices.ContainsFunc(dislikes, func(dislike string) bool { return strings.Contains(r.raw, dislike) }) {
			return errorReply([]int{400, 404, 410, 413, 422}[rng.IntN(5)], "", "No.")
		}
		return nil
	}}
	ran := func(ctx context.Context) string {
		id := session.CallFrom(ctx).GetCallID()
		f.runs[id]++
		f.said = append(f.said, "result of "+id)
		return "result of " + id
	}
	f.tools = session.Options(session.WithMaxParallel(1), session.WithTools(
		session.Func("f", "", func(ctx context.Context, _ struct{}) (gen.Contents, error) {
			return append(gen.Contents{&gen.InputText{Text: ran(ctx)}},
				parse[gen.Contents]("[" + pdf + "]")[:rng.IntN(2)]...), nil
		}),
		session.Handle(&gen.ShellTool{}, func(ctx context.Context, _ *gen.ShellCall) (*gen.ShellCallOutput, error) {
			return shellOutput(ran(ctx)), nil
		}),
	))
	return f
}

func (f *fussy) model([]object) string {
	f.inARow = 0
	n := len(f.sv.requests)
	items := []string{encrypted, search, extension, withPhase, says("")}
	items = slices.DeleteFunc(items, func(string) bool { return f.rng.IntN(2) == 0 })
	switch f.rng.IntN(4) {
	case 0:
		items = append(items, calls(fmt.Sprint("f", n), "f", "{}"))
	case 1:
		items = append(items, calls(fmt.Sprint("f", n), "f", "{}"), shellCall(fmt.Sprint("s", n)))
	default:
		f.said = append(f.said, fmt.Sprint("answer", n))
		items = append(items, says(fmt.Sprint("answer", n)))
	}
	f.written = append(f.written, items...)
	return list(items...)
}

func (f *fussy) verify(t *testing.T, s *session.Session) {
	t.Helper()
	if f.mostRequests > 5 {
		t.Errorf("a step took %d requests", f.mostRequests)
	}
	for id, runs := range f.runs {
		equal(t, "runs of "+id, runs, 1)
	}
	read := text(f.sv.last().context)
	for _, said := range f.said[:len(f.said)-1] {
		_, rest, found := strings.Cut(read, said)
		if read = rest; !found {
			t.Fatalf("the model did not read %q in its place, with %s refused", said, f.dislikes)
		}
	}
	isGiven := func(item object) bool { return item["role"] == "user" || item["output"] != nil }
	equalJSON(t, "the responses", slices.DeleteFunc(parse[[]object](text(s.Transcript())), isGiven), "["+list(f.written...)+"]")
}
