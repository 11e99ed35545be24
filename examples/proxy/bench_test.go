package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

func streamOf(deltas int) []byte {
	var stream bytes.Buffer
	stream.WriteString(`data: {"type":"response.created","response":{"id":"r","status":"in_progress","store":false}}` + "\n\n")
	for i := range deltas {
		fmt.Fprintf(&stream, "event: response.output_text.delta\n"+
			`data: {"type":"response.output_text.delta","sequence_number":%d,"item_id":"msg_%048d","output_index":0,`+
			`"content_index":0,"delta":" word","logprobs":[],"obfuscation":"0123456789a"}`+"\n\n", i, 1)
	}
	stream.WriteString(`data: {"type":"response.completed","response":{"id":"r","status":"completed","output":[]}}` + "\n\n")
	return stream.Bytes()
}

func startCopying(b *testing.B, upstream string) string {
	target, _ := url.Parse(upstream)
	reverse := httputil.NewSingleHostReverseProxy(target)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex() // or a quick reply closes the body that is being sent on
		reverse.ServeHTTP(w, r)
	}))
	b.Cleanup(s.Close)
	return s.URL
}

// BenchmarkProxy times an exchange from client to upstream and back, beside a proxy that
// only copies bytes. Both ends run in this process too. Upstream sends a stream all at
// once, which is the best case for copying.
func BenchmarkProxy(b *testing.B) {
	const answer = `{"id":"r","status":"completed","store":false,"output":[` +
		`{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Hello"}]}]}`
	item := `{"role":"user","content":"` + strings.Repeat(`A line of a file.\n`, 50) + `"}`
	for _, test := range []struct {
		name, request, mediaType string
		reply                    []byte
	}{
		{"small", `{"input":"Hi"}`, "application/json", []byte(answer)},
		{"200_items", `{"input":[` + strings.Repeat(item+",", 199) + item + `]}`, "application/json", []byte(answer)},
		{"2000_events", `{"stream":true}`, "text/event-stream", streamOf(2000)},
	} {
		upstream := replaying(b, 200, test.mediaType, test.reply)
		for _, through := range [][2]string{{"respgen", start(b, upstream)}, {"ReverseProxy", startCopying(b, upstream)}} {
			b.Run(test.name+"/"+through[0], func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if status, _ := post(b, through[1]+"/responses", test.request, io.Discard); status != 200 {
						b.Fatal(status)
					}
				}
			})
		}
	}
}
