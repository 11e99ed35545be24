// The report generates the rest of this package with ogen.
package api

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

const delta = `{"type":"response.output_text.delta","sequence_number":%d,` +
	`"item_id":"msg_0f3c9a71d2b84e65a0c7193b5d8e2f4617c0b9a3e5d7f81204",` +
	`"output_index":0,"content_index":0,"delta":" %s","logprobs":[],"obfuscation":"%x"}`

var kept any

// BenchmarkDecodeDelta goes through deltas that differ as those of a stream do.
func BenchmarkDecodeDelta(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("the rain of tomorrow is forecast at a northern station")
	var deltas [1024][]byte
	for i := range deltas {
		deltas[i] = fmt.Appendf(nil, delta, i, words[r.IntN(len(words))], r.Uint64()>>16)
	}
	for name, decode := range map[string]func([]byte) (any, error){
		"respgen": func(data []byte) (any, error) { return gen.UnmarshalEvent(data) },
		"ogen": func(data []byte) (any, error) {
			event := new(StreamEvent)
			return event, event.UnmarshalJSON(data)
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				var err error
				if kept, err = decode(deltas[i%len(deltas)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
