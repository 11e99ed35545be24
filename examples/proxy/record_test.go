package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestRecordsTrafficWithoutCredentials(t *testing.T) {
	const (
		request = `{"model":"m","tools":[{"type":"mcp","server_label":"files","server_url":"https://u:p@example.com/mcp?key=k",` +
			`"authorization":"the-tools-token","headers":{"X-Key":"k"}}]}`
		recorded = `{"model":"m","tools":[{"type":"mcp","server_label":"files","server_url":"https://example.com/mcp",` +
			`"authorization":"REDACTED","headers":{"X-Key":"REDACTED"}}]}`
		event = `data: {"type":"response.completed", "response":{"id":"r","status":"completed","output":[],"acme":1.50,"note":`
	)
	for _, test := range []struct {
		path, mediaType     string
		status              int
		reply, suffix, want string
	}{
		{"", "application/json", 200, `{"output":[], "x":"the-tools-token"}`, ".response.json", `{"output":[], "x":"REDACTED"}`},
		{"/compact", "application/json", 200, `{"id":"r","output":[]}`, ".compact.json", `{"id":"r","output":[]}`},
		{"", "application/json", 401, `{"error":"Bad: the\u002dcallers-key"}`, ".error.json", `{"error":"Bad: REDACTED"}`},
		{"", "text/plain", 500, `No the-callers-key here`, ".error.txt", `No REDACTED here`},
		{"", "text/event-stream", 200, ": hi\r\n" + event + `"the-callers-key"}}` + "\r\n\r\n", ".sse",
			": hi\r\n" + event + `"REDACTED"}}` + "\r\n\r\n"},
	} {
		dir := filepath.Join(t.TempDir(), "new")
		url := startRecording(t, replaying(t, test.status, test.mediaType, []byte(test.reply)), dir)
		post(t, url+"/responses"+test.path, request, io.Discard)
		for suffix, want := range map[string]string{".request.json": recorded, test.suffix: test.want} {
			names, _ := filepath.Glob(filepath.Join(dir, "*"+suffix))
			if len(names) != 1 {
				t.Fatalf("the files that end in %s are %q", suffix, names)
			}
			if got, err := os.ReadFile(names[0]); string(got) != want {
				t.Errorf("%s (%v):\ngot  %s\nwant %s", suffix, err, got, want)
			}
		}
	}
}

func TestRecordingLeavesSchemasAlone(t *testing.T) {
	const (
		request = `{"tools":[{"type":"function","name":"fetch","parameters":{"properties":{` +
			`"headers":{"type":"object","description":"Those to get in the response"}}}}]}`
		reply = `{"object":"response","output":[]}`
	)
	dir := t.TempDir()
	post(t, startRecording(t, replaying(t, 200, "application/json", []byte(reply)), dir)+"/responses", request, io.Discard)
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(names) != 2 {
		t.Fatalf("the files are %q", names)
	}
	for i, want := range []string{request, reply} {
		if got, err := os.ReadFile(names[i]); string(got) != want {
			t.Errorf("got  %s (%v)\nwant %s", got, err, want)
		}
	}
}
