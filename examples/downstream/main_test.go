package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
)

// The items have members that acme.yaml lacks, and one of them is of a type that it lacks.
const (
	items = `{"type":"acme:custom_document_search","id":"ds_1","status":"completed","query":["rainfall"],` +
		`"results":[{"document_id":"doc_1","chunk":"Rain fell on 12 days.","score":0.9}],"cursor":null},` +
		`{"type":"acme:telemetry_chunk","id":"tm_1","status":"completed","latency_ms":41,"cache_hit":false},` +
		`{"type":"acme:receipt","id":"rc_1","status":"completed","cents":3}`
	settings = `"model":"acme-1","acme_region":"eu",` +
		`"tools":[{"type":"acme:custom_document_search","documents":[{"type":"external_file","url":"https://example.com/report.pdf"}]}]`
	question = `{"type":"message","role":"user","content":"What does the report say about rainfall?"}`
	followUp = `{"type":"message","role":"user","content":"Sum that up."}`
)

func TestRun(t *testing.T) {
	turns := make(chan [3]string, 2) // the request wanted, and the type and body of the reply
	turns <- [3]string{
		`{` + settings + `,"stream":true,"input":[` + question + `]}`, "text/event-stream",
		`data: {"type":"acme:trace_event","sequence_number":0,"phase":"fetch","details":"Read 4 pages."}` + "\n\n" +
			`data: {"type":"response.completed","sequence_number":1,"response":{"id":"r1","status":"completed","output":[` + items + `]}}` + "\n\n",
	}
	turns <- [3]string{
		`{` + settings + `,"input":[` + question + `,` + items + `,` + followUp + `]}`, "application/json",
		`{"id":"r2","status":"completed","output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":"It was wet."}]}]}`,
	}
	close(turns)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		turn := <-turns
		var got, want any
		if json.NewDecoder(r.Body).Decode(&got) != nil || json.Unmarshal([]byte(turn[0]), &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the server got\n%v\nwant\n%v", got, want)
		}
		w.Header().Set("Content-Type", turn[1])
		fmt.Fprint(w, turn[2])
	}))
	defer server.Close()

	var out strings.Builder
	if err := run(t.Context(), server.URL, "https://example.com/report.pdf", &out); err != nil {
		t.Fatal(err)
	}
	const want = "trace: fetch: Read 4 pages.\nfound in doc_1: Rain fell on 12 days.\ntook 41 ms\nIt was wet.\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
