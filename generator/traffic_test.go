package generator

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/respgen/respgen/generator/internal/traffic"
	"github.com/respgen/respgen/internal/gentest"
)

const (
	aRequest  = `{"model":"m","input":"Hi"}`
	aResponse = `{"id":"r","object":"response","output":[]}`
	anEvent   = `{"type":"response.output_text.delta","delta":"Hi"}`
	anError   = `{"error":{"message":"No."}}`
)

// harOf returns an archive with one line for each of entries, from line 2 on.
func harOf(entries ...string) string {
	return `{"log": {"version": "1.2", "pages": [{"id": "p"}], "entries": [` + "\n" + strings.Join(entries, ",\n") + "\n]}}\n"
}

func harEntry(request string, status int, response, encoding string) string {
	content := fmt.Sprintf(`{"text": %q, "encoding": %q}`, response, encoding)
	return fmt.Sprintf(`{"request": {"postData": {"text": %q}}, "response": {"status": %d, "content": %s}}`,
		request, status, content)
}

// readCases gives for each file the bodies that it holds, as "line type", then what is
// passed over, then the faults.
var readCases = []struct{ name, text, want string }{
	{"request", "\n\n" + aRequest, "3 Request"},
	{"request with no input", `{"model":"m","previous_response_id":"r"}`, "1 Request"},
	{"request that is mostly new", `{"input":[],"a":1,"b":2,"c":[{}]}`, "1 Request"},
	{"request over a WebSocket", `{"type":"response.create","model":"m","input":[]}`, "1 Request"},
	{"response", "{\n \"object\": \"response\"\n}\n", "1 Response"},
	{"response with no object", `{"id":"r","model":"m","output":[]}`, "1 Response"},
	{"response with another object", `{"object":"answer","output":[]}`, "1 Response"},
	{"failed response", `{"object":"response","error":{"code":"x"}}`, "1 Response"},
	{"compaction", `{"id":"r","object":"response.compaction","output":[]}`, "1 CompactedResponse"},
	{"error", anError, "errors 1"},
	{"chat request", `{"model":"m","messages":[{"role":"user"}],"temperature":1,"stream":true}`, "others 1"},
	{"chat completion", `{"id":"c","object":"chat.completion","model":"m","usage":{}}`, "others 1"},
	{"package.json", `{"name":"app","type":"module"}`, "others 1"},
	{"empty.json", "", "others 1"},
	{"notes.md", "[A link](x)\n", "others 1"},
	{"manifest.tsv", "file\tlicence\n", "others 1"},

	{"stream", ": hello\n\nevent: x\ndata: " + anEvent + "\n\ndata:" + anEvent + "\n\ndata: [DONE]\n\n", "4 Event, 6 Event"},
	{"data on two lines", "data: {\"type\":\ndata: \"response.created\"}\n\n", "1 Event"},
	{"no blank lines", "data: " + anEvent + "\ndata: " + anEvent + "\ndata: [DONE]", "1 Event, 2 Event"},
	{"new event first", "data: {\"type\":\"ping\"}\n\ndata: " + anEvent + "\n\ndata: " + anError, "1 Event, 3 Event, errors 1"},
	{"only new events", `data: {"type":"acme:tick"}`, "1 Event"},
	{"another API's stream", "data: {\"type\":\"message_start\"}\n\ndata: {\"choices\":[]}\n\n", "others 1"},

	{"lines", strings.Join([]string{aRequest, "", anEvent, `{"type":"ping"}`, anError, `{"a":1}`, aResponse}, "\n"),
		"1 Request, 3 Event, 4 Event, 7 Response, errors 1, others 1"},
	{"log", `{"at":1,"request":` + aRequest + `,"response":` + aResponse + "}", "1 Request, 1 Response"},
	{"batch", `{"body":` + aRequest + "}\n" + `{"response":{"body":` + aResponse + `},"error":null}`, "1 Request, 2 Response"},
	{"log of another API", `{"request":{"model":"m","messages":[{}]},"response":"ok"}`, "others 1"},
	{"array", "[\n" + aRequest + ",\n" + aResponse + "\n]", "2 Request, 3 Response"},
	{"archive", harOf(
		harEntry(aRequest, 200, "data: "+anEvent+"\n\n", ""),
		harEntry("", 200, base64.StdEncoding.EncodeToString([]byte(aResponse)), "base64"),
		harEntry(aRequest, 502, "<html>", ""),
		harEntry("a=b", 200, ":root { color: red }", ""),
		fmt.Sprintf(`{"_webSocketMessages": [{"data": %q}, {"data": "pong"}]}`, anEvent),
	), "2 Request, 2 Event, 3 Response, 4 Request, 6 Event, errors 1, others 2"},

	{"cut.json", "\n" + aResponse[:20], "2: the JSON that starts here is cut off"},
	{"page.json", "<html>\n<body>\n", "1: this is not JSON (invalid character '<' at start of value)"},
	{"bad value", "{\n \"a\": 1,\n \"b\": NaN\n}", "1: this is not JSON (on line 3, invalid character 'N' at start of value)"},
	{"bad line", aRequest + "\n{\"a\": oops}\n" + aResponse[:25] + "\n" + aResponse + "\n" + anEvent[:9],
		"1 Request, 4 Response, 2: this is not JSON (invalid character 'o' at start of value), " +
			"3: this is not JSON (invalid character '\\n' in string (expecting non-control character)), " +
			"5: the JSON that starts here is cut off"},
	{"cut stream", "data: " + anEvent + "\n\ndata: " + anEvent[:20], "1 Event, 3: the JSON that starts here is cut off"},
	{"cut array", "[" + aRequest + ",\n" + aRequest[:9], "1 Request, 2: the JSON that starts here is cut off"},
	{"cut archive", strings.TrimSuffix(harOf(harEntry(aRequest, 0, "", ""), `{"request": {`), "\n]}}\n"),
		"2 Request, 3: the JSON that starts here is cut off"},
	{"cut body in an archive", harOf(harEntry(aRequest[:12], 200, aResponse, "")),
		"2 Response, 2: the JSON that starts here is cut off"},
}

// readOne describes what a folder with one file holds, as readCases does.
func readOne(t *testing.T, base *typed, name, text string) string {
	t.Helper()
	var got []string
	tally, problems := traffic.Read(base.API, []string{filepath.Dir(writeTemp(t, name, text))}, func(body traffic.Body) error {
		got = append(got, fmt.Sprint(body.Pos.Line, " ", body.Type.Name))
		return nil
	})
	if tally.Errors > 0 {
		got = append(got, fmt.Sprint("errors ", tally.Errors))
	}
	if tally.Others > 0 {
		got = append(got, fmt.Sprint("others ", tally.Others))
	}
	for _, p := range problems {
		cause, _, _ := strings.Cut(p.Message, "; ")
		got = append(got, fmt.Sprint(p.Pos.Line, ": ", cause))
	}
	return strings.Join(got, ", ")
}

func TestTrafficIsToldApartByContent(t *testing.T) {
	base := mustType(t, Input{})
	for _, c := range readCases {
		if got := readOne(t, base, c.name, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTrafficReadsTheSameHoweverItIsSaved(t *testing.T) {
	base := mustType(t, Input{})
	for _, c := range readCases {
		if c.name == "bad line" { // whose message quotes the line's end
			continue
		}
		crlf := strings.ReplaceAll(c.text, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		for way, text := range map[string]string{"CRLF": crlf, "a byte order mark": "\uFEFF" + c.text, "UTF-16": utf16} {
			if got := readOne(t, base, c.name, text); got != c.want {
				t.Errorf("%s with %s:\n got %s\nwant %s", c.name, way, got, c.want)
			}
		}
	}
	if got := readOne(t, base, "CR", "data: "+anEvent+"\r\rdata: "+anEvent+"\r\r"); got != "1 Event, 3 Event" {
		t.Error("a stream with CR:", got)
	}
}

func TestTrafficPastALimit(t *testing.T) {
	base := mustType(t, Input{})
	huge := `{"input":"` + strings.Repeat("x", traffic.MaxSize+1<<20) + `"}`
	const tooLarge = "this value is over the limit of 64 MiB"
	for _, c := range []struct{ text, want string }{
		{aRequest + "\n" + huge + "\n" + aResponse, "1 Request, 3 Response, 2: " + tooLarge},
		{"data: " + anEvent + "\n\ndata: " + huge, "1 Event, 3: " + tooLarge},
		{`{"input":` + strings.Repeat("[", 20_000), "1: values nest deeper than the limit of 10000"},
	} {
		if got := readOne(t, base, "big", c.text); got != c.want {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
	if got := readOne(t, base, "bad", strings.Repeat("{\"a\"}\n", 1000)); strings.Count(got, "not JSON") != 10 {
		t.Errorf("want 10 faults, got %s", got)
	}
}

func TestAuditReadsOnAfterABadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	gentest.Write(t, "in/a.json", aResponse[:9])
	gentest.Write(t, "in/deeper/b.json", `{"object":"response","cost":1}`)
	gentest.Write(t, "notes.txt", "Hello")
	report, err := Audit(Input{}, []string{"notes.txt", "gone", "in", "./in/deeper/b.json"})
	if err != nil {
		t.Fatal(err)
	}
	var places []string
	for _, p := range report.Problems {
		places = append(places, filepath.ToSlash(p.Pos.String()))
	}
	want := []string{"gone", "in/a.json:1", "notes.txt:1"}
	if !slices.Equal(places, want) || len(report.Findings) != 1 || report.Responses != 1 {
		t.Errorf("%+v", report)
	}
}

func TestAuditStopsCountingNamesAtItsLimit(t *testing.T) {
	var members strings.Builder
	for i := range 10_050 {
		fmt.Fprintf(&members, `,"m%d":1`, i)
	}
	report, err := Audit(Input{}, []string{writeTemp(t, "wide.json", `{"object":"response"`+members.String()+"}")})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Findings) != 10_000 || !strings.Contains(report.Problems.Error(), "more than the limit of 10000 names") {
		t.Error(len(report.Findings), report.Problems)
	}
}
