package session_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// The file is what users have on disk: never change it, and add one for each version.
func version1() []byte { return must(os.ReadFile("testdata/version1.json")) }

func TestVersion1OpensWhole(t *testing.T) {
	for name, data := range map[string][]byte{
		"clean":        version1(),
		"BOM and CRLF": append([]byte("\uFEFF"), bytes.ReplaceAll(version1(), []byte("\n"), []byte("\r\n"))...),
	} {
		sv := &server{}
		s := must(session.Load(data, sv.client(t), gen.Request{}))
		equalJSON(t, name, parse[any](string(must(s.Save()))), string(version1()))
		equal(t, "id", s.ID(), "QX3TRIP7OSLO2FIXTURE5V1AAA")
		equal(t, "usage", s.Usage(), session.Usage{
			InputTokens: 120, CachedTokens: 30, OutputTokens: 45, ReasoningTokens: 12, TotalTokens: 165,
		})

		must(s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: s.Calls()[0].CallID, Output: gen.Text("yes")}}))
		equal(t, "first try", sv.requests[0].previous()+": "+outline(sv.requests[0].input), "resp_3: a=booked | b=yes")
		equal(t, "replay", outline(sv.last().input),
			"compaction | Hei på deg | reasoning | acme:trace | Hei! | Book it | a? | b? | a=booked | b=yes")
		equal[any](t, "model", sv.last().body["model"], "tiny")
	}
}

// The first release kept the output of a provider's own kind of call in an input block, never
// cancelled such a call, and blanked the origin of what a server had refused.
func TestVersion1WithOtherKindsOfCallGoesOn(t *testing.T) {
	block := func(kind, origin string, items ...string) string {
		return `{"kind":"` + kind + `","origin":"` + origin + `","items":[` + list(items...) + `]}`
	}
	const output = `{"type":"custom_tool_call_output","call_id":"k","output":"rows"}`
	saved := `{"version":1,"id":"x","model":"m","transcript":[` + list(
		block("answer", "", encrypted, search, answer),
		block("calls", "m", "{"+customCall), block("input", "m", output), block("answer", "m", says("one")),
		block("calls", "m", shellCall("s")), block("input", "m", `{"role":"user","content":"never mind"}`),
		block("calls", "m", calls("c", "f", "{}")),
	) + `]}`
	var runs int
	sv := &server{}
	s := must(session.Load([]byte(saved), sv.client(t), gen.Request{}, session.WithTools(counter("f", &runs))))
	equal(t, "items", len(s.Transcript()), 9)
	must(s.Continue(t.Context()))
	contains(t, "input", outline(sv.last().input), `hi | custom_tool_call | custom_tool_call_output | one | [shell call: `)
	contains(t, "input", outline(sv.last().input), `never mind | c? | c=Error: the call was cancelled before any result`)
	equal(t, "runs of a call that may have started", runs, 0)
}

func TestALoadedConversationSendsWhatTheOriginalWould(t *testing.T) {
	for _, template := range []gen.Request{{}, {Store: new(false), Input: gen.Text("first")}} {
		sv := &server{script: []string{list(encrypted, withPhase, calls("c", "f", "{}")), list(bare, extension, answer)}}
		tools := session.WithTools(toolOf[struct{}]())
		s := sv.start(t, template, tools)
		must(session.Load(must(s.Save()), sv.client(t), template)) // an empty one loads too
		say(t, s, "a <&> \u2028")
		loaded := must(session.Load(must(s.Save()), sv.client(t), template, tools))
		say(t, s, "b")
		want := sv.last().raw
		say(t, loaded, "b")
		equal(t, "request", sv.last().raw, want)
	}
}

func TestASavedConversationHasNoCredentials(t *testing.T) {
	const mcp = `{"type":"mcp","server_label":"label","authorization":"SECRET","headers":{"X-Key":"SECRET"}}`
	const policy = `{"network_policy":{"type":"allowlist","domain_secrets":[{"domain":"d","name":"n","value":"SECRET"}]}}`
	const others = `{"type":"shell","environment":` + policy + `},{"type":"code_interpreter","container":` + policy + `},` +
		`{"type":"function","name":"f","parameters":{"headers":"label"}},"odd"`
	sv := &server{}
	s := must(session.New(sv.client(t, gen.WithAPIKey("SECRET"), gen.WithHeader("X-Key", "SECRET")),
		parse[gen.Request](`{"instructions":"SECRET","api_key":"SECRET","tools":[`+mcp+`]}`)))
	must(s.Send(t.Context(), parse[gen.Items](`[{"type":"additional_tools","role":"developer",`+
		`"tools":[`+mcp+`,`+others+`,{"type":"namespace","tools":[`+mcp+`]}]}]`)))
	must(s.Send(t.Context(), parse[gen.Items](`[{"type":"shell_call","call_id":"k","environment":`+policy+`}]`)))
	saved := string(must(s.Save()))
	equal(t, "secrets and tools", []int{strings.Count(saved, "SECRET"), strings.Count(saved, `"label"`)}, []int{0, 3})
	contains(t, "the live transcript", text(s.Transcript()), "SECRET")
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	with := func(blocks ...string) string { return `{"version":1,"id":"x","transcript":[` + list(blocks...) + `]}` }
	input, open := `{"kind":"input","items":[]}`, `{"kind":"calls","items":[`+calls("c", "f", "{}")+`]}`
	for data, want := range map[string]string{
		"":                                             "not a saved conversation",
		"{}":                                           "lacks a version",
		string(version1()[:400]):                       "not a saved conversation",
		strings.Repeat("[", 1<<20):                     "not a saved conversation",
		`{"version":2,"transcript":{}}`:                "has version 2",
		`{"version":1,"id":"x"}`:                       "lacks",
		with(input, `{"kind":"odd"}`):                  `transcript[1]: the kind "odd"`,
		with(`{"kind":"input"}`):                       "no list of items",
		with(open, input):                              "has no output",
		with(`{"kind":"outputs","items":[]}`):          "follow no calls",
		with(`{"kind":"input","items":[null]}`):        "transcript[0]",
		with(`{"kind":"input","items":[1]}`):           "transcript[0]",
		with(input, `{"kind":"compacted","items":[]}`): "not first",
	} {
		_, err := session.Load([]byte(data), (&server{}).client(t), gen.Request{})
		contains(t, "error", err, want)
	}
}

// Whatever loads must save to something that loads to the same, and take a turn.
func FuzzLoad(f *testing.F) {
	f.Add(version1())
	f.Add([]byte(`{"version":1,"id":"x","transcript":[{"kind":"calls","items":[{"type":"function_call"},{"role":"user",` +
		`"tools":[null]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		client := &instant{dictating([]string{"ok"})}
		s, err := session.Load(data, client, gen.Request{})
		if err != nil {
			return
		}
		saved := must(s.Save())
		equal(t, "saved again", string(must(must(session.Load(saved, client, gen.Request{})).Save())), string(saved))
		say(t, s, "a")
		must(session.Load(must(s.Save()), client, gen.Request{}))
	})
}
