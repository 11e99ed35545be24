package gen_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// scripted expands lines of the form "kind id index[.part] value" into events. A
// dash leaves the id or the index out, and a line of JSON is taken as it is.
func scripted(tb testing.TB, script string) (events []gen.Event) {
	tb.Helper()
	const message = `"item":{"type":"message","id":"ID","role":"assistant","status":"STATUS","content":[PARTS]}`
	const call = `"item":{"type":"function_call","id":"ID","call_id":"c-ID","name":"f","status":"STATUS","arguments":VALUE}`
	const part = `{"type":"output_text","text":VALUE,"annotations":[]}`
	forms := map[string][2]string{
		"message": {"output_item.added", message}, "message!": {"output_item.done", message},
		"call": {"output_item.added", call}, "call!": {"output_item.done", call},
		"part": {"content_part.added", `"part":` + part}, "part!": {"content_part.done", `"part":` + part},
		"text": {"output_text.delta", `"delta":VALUE`}, "text!": {"output_text.done", `"text":VALUE`},
		"args": {"function_call_arguments.delta", `"delta":VALUE`}, "args!": {
			"function_call_arguments.done", `"arguments":VALUE`,
		},
		"refuse": {"refusal.delta", `"delta":VALUE`}, "refuse!": {"refusal.done", `"refusal":VALUE`},
		"think": {"reasoning_text.delta", `"delta":VALUE`}, "think!": {"reasoning.done", `"text":VALUE`},
		"sum": {"reasoning_summary_text.delta", `"delta":VALUE`}, "sum!": {"reasoning_summary_text.done", `"text":VALUE`},
		"cite": {"output_text.annotation.added", `"annotation":{"type":"url_citation","url":VALUE}`},
	}
	for line := range strings.SplitSeq(script, ";") {
		data := strings.TrimSpace(line)
		if words := append(strings.Fields(line), "", "", "", ""); forms[words[0]][0] != "" {
			id, value, parts, status := strings.Trim(words[1], "-"), encoded(tb, words[3]), "", "in_progress"
			if words[3] != "" {
				parts = strings.Replace(part, "VALUE", value, 1)
			}
			if strings.HasSuffix(words[0], "!") {
				status = "completed"
			}
			data = fmt.Sprintf(`{"type":"response.%s","item_id":%q,`, forms[words[0]][0], id)
			itemIndex, partIndex, hasPart := strings.Cut(words[2], ".")
			if itemIndex != "-" {
				data += `"output_index":` + itemIndex + ","
			}
			if hasPart {
				data += `"content_index":` + partIndex + `,"summary_index":` + partIndex + ","
			}
			data += strings.NewReplacer("ID", id, "STATUS", status, "VALUE", value, "PARTS",
				parts).Replace(forms[words[0]][1]) + "}"
		}
		if event, err := gen.UnmarshalEvent([]byte(data)); err == nil {
			events = append(events, event)
		}
	}
	return events
}

// sketch shows output as m(parts) for a message, r(content/summary) for reasoning
// and f(arguments) for a call.
func sketch(output gen.Items) string {
	parts := func(contents gen.Contents) string {
		var texts []string
		for _, content := range contents {
			switch content := content.(type) {
			case *gen.OutputText:
				texts = append(texts,
					content.Text+strings.Repeat("*", len(content.Annotations))+strings.Repeat("%", len(content.Logprobs)))
			case *gen.Refusal:
				texts = append(texts, "no:"+content.Refusal)
			case *gen.ReasoningText:
				texts = append(texts, content.Text)
			case *gen.SummaryText:
				texts = append(texts, content.Text)
			}
		}
		return strings.Join(texts, ",")
	}
	var items []string
	for _, item := range output {
		switch item := item.(type) {
		case *gen.Message:
			contents, _ := item.Content.(gen.Contents)
			items = append(items, "m("+parts(contents)+")")
		case *gen.Reasoning:
			items = append(items, "r("+parts(item.Content)+"/"+parts(item.Summary)+")")
		case *gen.FunctionCall:
			items = append(items, "f("+item.Arguments+")")
		default:
			items = append(items, item.GetType())
		}
	}
	return strings.Join(items, " ")
}

func completedWith(items string) string {
	return `{"type":"response.completed","response":{"status":"completed","output":[` + items + `]}}`
}

var foldings = map[string]struct{ script, want string }{
	"items and parts open on first use": {
		"think r 0.0 hm; sum r 0.0 s; text m 1.0 a; refuse m 1.1 x; args c 2 {}", "r(hm/s) m(a,no:x) f({})",
	},
	"done events stand alone": {
		"think! r 0.0 hm; sum! r 0.0 s; text! m 1.0 a; refuse! m 1.1 x; args! c 2 {}", "r(hm/s) m(a,no:x) f({})",
	},
	"items overlap":          {"call a 0; call b 1; args b 1 B; args a 0 A; args b 1 B", "f(A) f(BB)"},
	"items are put in order": {"call! b 1 B; call! a 0 A", "f(A) f(B)"},
	"ids change": {
		"message 1 0; part 2 0.0; text 3 0.0 a; text 4 0.0 b; text! 5 0.0 ab; message! 6 0 ab", "m(ab)",
	},
	"ids change without indexes":        {"message 1 -; text 2 - a; text 3 - b; message! 4 -", "m(ab)"},
	"one id for several items":          {"message m 0; text m 0 a; message m 1; text m 1 b; text m 0 a", "m(aa) m(b)"},
	"no index falls back to the id":     {"call a -; call b -; args a - A; args b - B; args a - A", "f(AA) f(B)"},
	"unannounced calls differ by id":    {"args a - A; args b - B; args a - A", "f(AA) f(B)"},
	"no id falls back to the open item": {"call a 0; args - - A; call b 1; args - - B", "f(A) f(B)"},
	"one index for several items": {
		"call a 0; call b 0; args a 0 A; args b 0 B; message m 0; text m 0 t", "f(A) f(B) m(t)",
	},
	"one index for several done items": {"call! a 0 A; call! b 0 B", "f(A) f(B)"},
	"an added event opens an item":     {"message - 0; text - 0 a; message - 0; text - 0 b", "m(a) m(b)"},
	"repeated events do not":           {"call a 0; call a 0; args a 0 A; call! a 0 A; call! a 0 A", "f(A)"},
	"an added event comes late":        {"text m 0.0 a; message m 0; part m 0.0; text m 0.0 b", "m(ab)"},
	"the content index rises": {
		"message m 0; part m 0.0; text m 0.0 a; text m 0.1 b; text m 0.2 c; text! m 0.3 abc; part! m 0.4 abc", "m(abc)",
	},
	"the output index rises":         {"text m 0 a; text m 1 b; text m 2 c", "m(abc)"},
	"indexes are wild":               {"text m 2000000000.2000000000 a; text m -5.-5 b", "m(ab)"},
	"parts overlap":                  {"part m 0.0; part m 0.1; text m 0.1 b; text m 0.0 a; cite m 0.0 u", "m(a*,b)"},
	"parts follow each other":        {"text m 0.0 a; text! m 0.0 a; text m 0.1 b", "m(a,b)"},
	"parts have no index":            {"part m -; text m - a; part! m - a; part m -; text m - b", "m(a,b)"},
	"summaries stay apart":           {"sum r 0.0 a; sum r 0.1 b; sum r 0.0 a", "r(/aa,b)"},
	"arguments come only at the end": {"call a 0; args a 0; args! a 0 A", "f(A)"},
	"empty final values erase nothing": {
		"args a 0 A; args! a 0; call! a 0; text m 1.0 t; text! m 1.0; part! m 1.0; message! m 1", "f(A) m(t)",
	},
	"final values beat deltas":           {"text m 0.0 a; text! m 0.0 abc; text n 1.0 x; message! n 1 xyz", "m(abc) m(xyz)"},
	"deltas go on after done":            {"text m 0.0 a; text! m 0.0 a; text m 0.0 b; message! m 0 ab; text m 0.0 c", "m(abc)"},
	"an added event has the first piece": {"part m 0.0 a; text m 0.0 b", "m(ab)"},
	"deltas repeat an added event":       {"call a 0 AB; args a 0 A; args a 0 B; call b 1 {}; args b 1 B", "f(AB) f(B)"},
	"a stream starts in the middle":      {"text m 4.1 il; text! m 4.1 tail; call a 5; args a 5 A", "m(tail) f(A)"},
	"a resumed stream opens with output": {
		`{"type":"response.in_progress","response":{"id":"r","output":[` + rainMessage + `]}}; text m 0.0 Wet.`,
		"m(Rain.Wet.)",
	},
	"unknown items are kept": {
		`{"type":"response.output_item.done","item":{"type":"acme:x"}}; {"type":"response.output_item.done","item":null}`,
		"acme:x",
	},
	"log probabilities are kept": {
		`{"type":"response.output_text.delta","delta":"a","logprobs":[{},{}]}; text! - - a; message! - - a`, "m(a%%)",
	},
	"the terminal output wins": {
		"call! a 0 A; text m 1.0 x;" + completedWith(`{"type":"function_call","call_id":"other","arguments":"B"}`),
		"f(B)",
	},
	"but its empty values erase nothing": {
		"call a 0; args a 0 A; text m 1.0 t;" + completedWith(`{"type":"function_call","name":"f"},{"type":"message"}`),
		"f(A) m(t)",
	},
	"nor are they filled in by guesswork": {
		"args a 0 A; args b 1 B;" + completedWith(`{"type":"function_call","name":"f"}`), "f()",
	},
	"null terminal output": {`text m 0.0 a; {"type":"response.completed","response":{"output":null}}; text m 0.0 b`, "m(a)"},
}

// foldAll also checks that no event, and no earlier snapshot, is changed.
func foldAll(t *testing.T, events []gen.Event) (*gen.Response, error) {
	t.Helper()
	var folded gen.Accumulator
	before := encoded(t, events)
	var snapshots []*gen.Response
	var texts []string
	for _, event := range events {
		if err := folded.Add(event); err != nil {
			t.Fatal(err)
		}
		snapshot, _ := folded.Response()
		snapshots, texts = append(snapshots, snapshot), append(texts, encoded(t, snapshot))
	}
	for i, snapshot := range snapshots {
		if encoded(t, snapshot) != texts[i] {
			t.Errorf("snapshot %d changed", i)
		}
	}
	if encoded(t, events) != before {
		t.Error("an event changed")
	}
	return folded.Response()
}

func TestFolding(t *testing.T) {
	for name, tc := range foldings {
		t.Run(name, func(t *testing.T) {
			events := scripted(t, tc.script+";"+bareCompleted)
			if len(events) != strings.Count(tc.script, ";")+2 {
				t.Fatal("the script is not valid")
			}
			if resp, err := foldAll(t, events); err != nil || sketch(resp.Output) != tc.want {
				t.Errorf("got %s, %v; want %s", sketch(resp.Output), err, tc.want)
			}
		})
	}
}

func TestFoldedOutcome(t *testing.T) {
	const created = `{"type":"response.created","response":{"id":"r","status":"queued"}}; call a 0; args a 0 A;`
	for _, tc := range []struct{ last, want string }{
		{"", "r queued in_progress the stream ended"},
		{`{"type":"response.completed"}`, "r completed completed <nil>"},
		{`{"type":"response.incomplete"}`, "r incomplete incomplete <nil>"},
		{`{"type":"response.incomplete","response":{"status":"completed"}}`, "r incomplete incomplete <nil>"},
		{`{"type":"response.completed","response":{"status":"incomplete"}}`, "r incomplete incomplete <nil>"},
		{`{"type":"response.failed","error":{"message":"No."}}`, "r failed in_progress API error: No."},
		{`{"type":"response.failed"}`, "r failed in_progress API error: the response failed"},
		{
			`{"type":"error"}; {"type":"response.failed","response":{"error":{"message":"No."}}}`,
			"r failed in_progress API error: No.",
		},
		{`{"type":"error","message":"No."};` + bareCompleted, "r completed completed API error: No."},
		{
			`{"type":"response.function_call_arguments.delta","delta":[]};` + bareCompleted,
			"r completed completed the answer cannot be read",
		},
		{
			`{"type":"response.output_item.done","item":{"type":"message","content":1}};` + bareCompleted,
			"r completed completed the answer cannot be read",
		},
	} {
		resp, err := foldAll(t, scripted(t, created+tc.last))
		if got := fmt.Sprintln(resp.ID, resp.Status, resp.FunctionCalls()[0].Status, err); !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s: got %s", tc.last, got)
		}
	}
}

func TestEndlessOutputMeetsTheSizeLimit(t *testing.T) {
	for _, line := range []string{
		"text m 0.0 abc", "text N N.0", "message N N", "part m 0.N", "sum r 0.N", "cite m 0.0 u", "args! N N A",
	} {
		folded := gen.Accumulator{SizeLimit: 2000}
		var body strings.Builder
		var err error
		for i := range 1000 {
			event := scripted(t, strings.ReplaceAll(line, "N", fmt.Sprint(i)))[0]
			err = folded.Add(event)
			body.WriteString(framed(encoded(t, event)))
		}
		resp, streamErr := streamOf(t, strings.NewReader(body.String()), gen.WithSizeLimit(2000)).Response()
		if !errors.Is(err, gen.ErrTooLarge) || !errors.Is(streamErr, gen.ErrTooLarge) || len(resp.Output) == 0 {
			t.Errorf("%s: got %v and %v", line, err, streamErr)
		}
	}
}

func TestOutputBelowTheLimitMayBeRepeated(t *testing.T) {
	folded := gen.Accumulator{SizeLimit: 2000}
	script := strings.ReplaceAll("message m 0; part m 0.0; text m 0.0 X; text! m 0.0 X; part! m 0.0 X; message! m 0 X", "X",
		strings.Repeat("x", 1500))
	for _, event := range scripted(t, script) {
		if err := folded.Add(event); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDeltasAreFoldedWithoutAllocation(t *testing.T) {
	var folded gen.Accumulator
	event := &gen.OutputTextDeltaEvent{ItemID: "m", Delta: "word "}
	if n := testing.AllocsPerRun(10_000, func() { _ = folded.Add(event) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNoDeltaIsLostInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string {
		list := strings.Fields(words)
		return list[random.IntN(len(list))]
	}
	for range 300 {
		script, deltas := "", 0
		for range 12 {
			kind, value := pick("message message! call call! part part! text text! args args! refuse think sum"), ""
			if slices.Contains([]string{"text", "args", "refuse", "think", "sum"}, kind) {
				value, deltas = "x", deltas+1
			}
			script += fmt.Sprintf("%s %s %s%s %s;", kind, pick("a b -"), pick("0 1 -"), pick(".0 .1 .7 .-1"), value)
		}
		resp, err := foldAll(t, scripted(t, script+bareCompleted))
		if err != nil || strings.Count(sketch(resp.Output), "x") != deltas {
			t.Fatalf("%s\ngot %s, %v", script, sketch(resp.Output), err)
		}
	}
}

func FuzzAccumulator(f *testing.F) {
	for _, tc := range foldings {
		f.Add(tc.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		events := scripted(t, script)
		events = events[:min(len(events), 50)]
		want, wantErr := foldAll(t, events)
		var body strings.Builder
		for _, event := range events {
			body.WriteString(framed(encoded(t, event)))
		}
		got, err := streamOf(t, strings.NewReader(body.String())).Response()
		if (err == nil) != (wantErr == nil) || !encodesAs(t, got, encoded(t, want)) {
			t.Errorf("the stream gives %s, %v; the accumulator %s, %v", encoded(t, got), err, encoded(t, want), wantErr)
		}
	})
}

func TestExtensionsFoldMembersWithUnderscores(t *testing.T) {
	var folded gen.Accumulator
	for _, event := range scripted(t, `
		{"type":"response.output_item.added","output_index":0,"item":{"type":"acme:search","id":"a","call_id":""}};
		{"type":"response.output_item.added","output_index":1,"item":{"type":"acme:search_call","id":"b","query_text":""}};
		{"type":"response.output_item.added","output_index":2,"item":{"type":"acme:search_call","id":"c","the_last_word":null}};
		{"type":"acme:response.search_call_id.delta","item_id":"a","output_index":0,"delta":"one"};
		{"type":"acme:response.search_call_query_text.delta","item_id":"b","output_index":1,"delta":"tw"};
		{"type":"acme:response.search_call_query_text.delta","item_id":"b","output_index":1,"delta":"o"};
		{"type":"acme:response.search_call_the_last_word.done","item_id":"c","the_last_word":"three"}`) {
		if err := folded.Add(event); err != nil {
			t.Fatal(err)
		}
	}
	resp, _ := folded.Response()
	for _, want := range []string{`"call_id":"one"`, `"query_text":"two"`, `"the_last_word":"three"`} {
		if got := encoded(t, resp.Output); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
