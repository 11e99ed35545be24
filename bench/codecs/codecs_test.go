package codecs

import (
	"encoding/json"
	"testing"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	goopenai "github.com/sashabaranov/go-openai"

	"github.com/respgen/respgen/bench/internal/harness"
	"github.com/respgen/respgen/gen"
)

// safeSonic copies and checks strings, as respgen does.
var safeSonic = sonic.Config{CopyString: true, ValidateString: true}.Froze()

// On a release of Go that it does not know, sonic quietly becomes encoding/json.
func TestSonicRunsItsOwnCode(t *testing.T) { requireSonic(t) }

func requireSonic(tb testing.TB) {
	if sonic.APIKind != sonic.UseSonicJSON {
		tb.Fatal("sonic has fallen back to encoding/json; take a newer release of it")
	}
}

// Two of go-openai's structs have a JSON method that calls encoding/json, whichever
// library is in use. These types are the same structs without it.
type (
	bareEvent   goopenai.ResponseStreamEvent
	bareRequest goopenai.CreateResponseRequest
)

// A codec is one library's way with one sort of JSON text.
type codec struct {
	library string
	decode  func([]byte) (any, error)
	encode  func(any) ([]byte, error)
}

func ours(decode func([]byte) (any, error)) []codec {
	return []codec{{"respgen", decode, func(v any) ([]byte, error) { return v.(json.Marshaler).MarshalJSON() }}}
}

func decodeEvent(data []byte) (any, error) { return gen.UnmarshalEvent(data) }

func decodeResponse(data []byte) (any, error) {
	v := new(gen.Response)
	return v, v.UnmarshalJSON(data)
}

func decodeRequest(data []byte) (any, error) {
	v := new(gen.Request)
	return v, v.UnmarshalJSON(data)
}

// peers returns sonic and goccy on the struct T.
func peers[T any](suffix string) []codec {
	into := func(unmarshal func([]byte, any) error) func([]byte) (any, error) {
		return func(data []byte) (any, error) {
			v := new(T)
			return v, unmarshal(data, v)
		}
	}
	return []codec{
		{"sonic" + suffix, into(safeSonic.Unmarshal), safeSonic.Marshal},
		{"goccy" + suffix, into(goccy.Unmarshal), goccy.Marshal},
	}
}

// eachSort runs a benchmark for each sort of text, half of the recordings and library.
func eachSort(b *testing.B, run func(*testing.B, codec, [][]byte)) {
	requireSonic(b)
	compare := func(b *testing.B, texts [][]byte, groups ...[]codec) {
		for _, group := range groups {
			for _, c := range group {
				b.Run(c.library, func(b *testing.B) { run(b, c, texts) })
			}
		}
	}
	b.Run("events", func(b *testing.B) {
		harness.Halves(b, harness.Streams(b), func(b *testing.B, streams [][]byte) {
			texts := harness.Events(streams)
			compare(b, texts, ours(decodeEvent), peers[goopenai.ResponseStreamEvent](""), peers[bareEvent]("-bare"))
		})
	})
	b.Run("responses", func(b *testing.B) {
		harness.Halves(b, harness.Responses(b), func(b *testing.B, texts [][]byte) {
			compare(b, texts, ours(decodeResponse), peers[goopenai.CreateResponseResponse](""))
		})
	})
	b.Run("requests", func(b *testing.B) {
		harness.Halves(b, harness.Requests(b), func(b *testing.B, texts [][]byte) {
			compare(b, texts, ours(decodeRequest), peers[goopenai.CreateResponseRequest](""), peers[bareRequest]("-bare"))
		})
	})
}

// decodeAll returns what c makes of each text. A peer that gives up on one is
// timed for the less that it did.
func decodeAll(b *testing.B, c codec, texts [][]byte, use func(any)) {
	for _, text := range texts {
		v, err := c.decode(text)
		if err != nil && c.library == "respgen" {
			b.Fatal(err)
		}
		use(v)
	}
}

func BenchmarkDecode(b *testing.B) {
	eachSort(b, func(b *testing.B, c codec, texts [][]byte) {
		harness.Time(b, func() { decodeAll(b, c, texts, func(any) {}) })
	})
}

// Each library encodes what it has decoded, so the peers write less: "wrote-B/op".
func BenchmarkEncode(b *testing.B) {
	eachSort(b, func(b *testing.B, c codec, texts [][]byte) {
		var values []any
		decodeAll(b, c, texts, func(v any) { values = append(values, v) })
		written := 0
		harness.Time(b, func() {
			written = 0
			for _, v := range values {
				data, err := c.encode(v)
				if err != nil {
					b.Fatal(err)
				}
				written += len(data)
			}
		})
		b.ReportMetric(float64(written), "wrote-B/op")
	})
}

// Validate stops at the first fault, so only values without one are timed.
func BenchmarkValidate(b *testing.B) {
	type validator interface{ Validate() error }
	compare := func(b *testing.B, decode func([]byte) (any, error), all [][]byte) {
		var texts [][]byte
		var values []validator
		for _, text := range all {
			decoded, err := decode(text)
			if v, ok := decoded.(validator); ok && err == nil && v.Validate() == nil {
				texts, values = append(texts, text), append(values, v)
			}
		}
		b.Run("respgen", func(b *testing.B) {
			harness.Time(b, func() {
				for _, v := range values {
					if err := v.Validate(); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
		b.Run("decoding", func(b *testing.B) {
			harness.Time(b, func() { decodeAll(b, ours(decode)[0], texts, func(any) {}) })
		})
	}
	b.Run("requests", func(b *testing.B) {
		harness.Halves(b, harness.Requests(b), func(b *testing.B, texts [][]byte) { compare(b, decodeRequest, texts) })
	})
	b.Run("responses", func(b *testing.B) {
		harness.Halves(b, harness.Responses(b), func(b *testing.B, texts [][]byte) { compare(b, decodeResponse, texts) })
	})
	b.Run("events", func(b *testing.B) {
		harness.Halves(b, harness.Streams(b), func(b *testing.B, streams [][]byte) {
			compare(b, decodeEvent, harness.Events(streams))
		})
	})
}
