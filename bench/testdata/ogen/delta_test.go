// The report generates the rest of this package with ogen.
package api

import (
	"testing"

	"github.com/respgen/respgen/gen"
)

var delta = []byte(`{"type":"response.output_text.delta","sequence_number":41,"item_id":"msg_0f3c9a71d2b84e65a0c7193b5d8e2f4617c0b9a3e5d7f81204","output_index":0,"content_index":0,"delta":" rain","logprobs":[],"obfuscation":"c0ffee15900d"}`)

var kept any

func BenchmarkDecodeDelta(b *testing.B) {
	for name, decode := range map[string]func() (any, error){
		"respgen": func() (any, error) { return gen.UnmarshalEvent(delta) },
		"ogen": func() (any, error) {
			event := new(StreamEvent)
			return event, event.UnmarshalJSON(delta)
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var err error
				if kept, err = decode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
