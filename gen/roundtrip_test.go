package gen_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// A codec decodes one sort of JSON text.
type codec func(data []byte) (json.Marshaler, error)

func unionCodec[U json.Marshaler](unmarshal func([]byte) (U, error)) codec {
	return func(data []byte) (json.Marshaler, error) { return unmarshal(data) }
}

func structCodec[T json.Marshaler, P interface {
	*T
	json.Unmarshaler
}](data []byte) (json.Marshaler, error) {
	var v T
	err := P(&v).UnmarshalJSON(data)
	return v, err
}

var codecs = map[string]codec{
	"request":    structCodec[gen.Request],
	"response":   structCodec[gen.Response],
	"compact":    structCodec[gen.CompactedResponse],
	"event":      unionCodec(gen.UnmarshalEvent),
	"item":       unionCodec(gen.UnmarshalItem),
	"content":    unionCodec(gen.UnmarshalContent),
	"tool":       unionCodec(gen.UnmarshalTool),
	"annotation": unionCodec(gen.UnmarshalAnnotation),
	"choice":     unionCodec(gen.UnmarshalToolChoice),
	"format":     unionCodec(gen.UnmarshalFormat),
	"filter":     unionCodec(gen.UnmarshalFileFilter),
	"input":      unionCodec(gen.UnmarshalInput),
}

// samples holds valid JSON that uses most kinds of field, by codec.
var samples = map[string][]string{
	"request": {
		`{"model":"m","input":[{"role":"user","content":"Hi"},{"id":"msg_0"},
		{"type":"function_call_output","call_id":"c","output":[{"type":"input_image","image_url":"u","detail":"low"}]}],
		"tools":[{"type":"function","name":"f","parameters":{"z":1,"a":2},"strict":false},
		{"type":"web_search","user_location":{"type":"approximate","city":"Oslo"}}],
		"tool_choice":{"type":"allowed_tools","mode":"auto","tools":[{"type":"function","name":"f"}]},
		"metadata":{"k":"v"},"temperature":0,"store":false,
		"text":{"format":{"type":"json_schema","name":"n","schema":{}}},
		"include":["reasoning.encrypted_content"],"max_output_tokens":64}`,
	},
	"response": {
		`{"id":"r","object":"response","created_at":1,"status":"completed","model":"m","error":null,
		"tool_choice":"auto","top_p":0.95,"background":false,"text":{"format":{"type":"text"}},
		"output":[{"type":"reasoning","id":"rs","summary":[{"type":"summary_text","text":"hm"}]},
		{"type":"message","id":"m","role":"assistant","status":"completed","phase":"final_answer",
		"content":[{"type":"output_text","text":"a\n\u00e9\"",
		"annotations":[{"type":"url_citation","url":"u","title":"t","start_index":0,"end_index":1}],
		"logprobs":[{"token":"a","logprob":-1e-7,"bytes":[97],"top_logprobs":[]}]}]}],
		"usage":{"input_tokens":1,"output_tokens":2,"total_tokens":3,
		"input_tokens_details":{"cached_tokens":0},"output_tokens_details":{"reasoning_tokens":1}}}`,
	},
	"event": {
		`{"type":"response.output_text.delta","sequence_number":3,"item_id":"m",
		"output_index":0,"content_index":0,"delta":"Hi","logprobs":[]}`,
		`{"type":"response.reasoning_text.delta","item_id":"m","delta":""}`,
		`{"type":"response.created","sequence_number":0,"response":{"id":"r","output":[],"text":{"verbosity":"low"}}}`,
		`{"type":"response.output_item.done","output_index":1,
		"item":{"type":"web_search_call","id":"w","status":"completed","action":{"type":"search","queries":["q"]}}}`,
		`{"type":"error","error":{"type":"t","code":null,"message":"m","param":null,"headers":{"a":"b"}}}`,
	},
	"item": {
		`{"type":"function_call","call_id":"c","name":"f","arguments":"{}"}`,
		`{"type":"acme:thing","id":"t","deep":[{"a":null}]}`,
	},
	"content":    {`{"type":"refusal","refusal":"no"}`},
	"tool":       {`{"type":"mcp","server_label":"s","allowed_tools":["a"],"require_approval":{"never":{"tool_names":["a"]}}}`},
	"annotation": {`{"type":"file_citation","file_id":"f","filename":"n","index":1}`},
	"choice":     {`"required"`, `{"type":"function","name":"f"}`},
	"format":     {`{"type":"json_object"}`},
	"filter": {`{"type":"and","filters":[{"type":"eq","key":"k","value":1.5},
		{"type":"or","filters":[{"type":"in","key":"k","value":["a",2]}]}]}`},
	"input": {`"Hi"`, `[{"role":"user","content":[{"type":"input_text","text":"Hi"}]}]`},
}

func roundTrip(t *testing.T, decode codec, data []byte) json.Marshaler {
	t.Helper()
	input := bytes.Clone(data)
	v, err := decode(input)
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, data)
	}
	clear(input) // nothing may point into it
	got, err := v.MarshalJSON()
	if err != nil || !jsontest.Equal(got, data) || !utf8.Valid(got) || bytes.ContainsAny(got, "\r\n") {
		t.Fatalf("round trip (%v)\n got %.2000q\nwant %.2000q", err, got, data)
	}
	return v
}

func TestCorpusRoundTripsAndIsTyped(t *testing.T) {
	var items, unknownItems, events, unknownEvents int
	count := func(list gen.Items) {
		for _, item := range list {
			if _, unknown := item.(*gen.UnknownItem); unknown {
				unknownItems++
			}
			items++
		}
	}
	for _, sort := range []string{"request", "response", "compact"} {
		for _, path := range shared.Glob(t, "corpus/*/*."+sort+".json") {
			switch v := roundTrip(t, codecs[sort], shared.Read(t, path)).(type) {
			case gen.Request:
				list, _ := v.Input.(gen.Items)
				count(list)
			case gen.Response:
				count(v.Output)
			case gen.CompactedResponse:
				count(v.Output)
			}
		}
	}
	for _, path := range shared.Glob(t, "corpus/*/*.sse") {
		for _, data := range jsontest.Events(shared.Read(t, path)) {
			events++
			switch event := roundTrip(t, codecs["event"], data).(type) {
			case *gen.UnknownEvent:
				unknownEvents++
			case *gen.OutputItemDoneEvent:
				count(gen.Items{event.Item})
			}
		}
	}
	t.Logf("unknown: %d of %d items, %d of %d events", unknownItems, items, unknownEvents, events)
	if unknownItems*100 > items || unknownEvents*100 > events || events == 0 {
		t.Error("more than 1% is unknown")
	}
}

// strangers are values that a server might put anywhere.
var strangers = []string{
	`null`, `""`, `"x"`, `"\u0000\ud83d\ude00<"`, `0`, `-0`, `3.0`, `1e2`, `2.5`,
	`0.1000000000000000055511`, `9007199254740993`, `1e999`, `1e-999`,
	`12345678901234567890123`, `true`, `false`,
	`[]`, `[null]`, `[1,"a"]`, `[{}]`, `{}`, `{"type":7}`, `{"type":"message"}`, `{"a":{"b":[null]}}`,
}

// mutate writes v with shuffled keys, stray space, and members added, dropped,
// repeated or replaced.
func mutate(r *rand.Rand, b *strings.Builder, v any) {
	stranger := func() string { return strangers[r.IntN(len(strangers))] }
	b.WriteString([]string{"", "", " ", "\n\t"}[r.IntN(4)])
	var parts []string
	part := func(prefix string, v any) {
		var b strings.Builder
		if r.IntN(15) == 0 {
			b.WriteString(stranger())
		} else {
			mutate(r, &b, v)
		}
		parts = append(parts, prefix+b.String())
	}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			for range []int{0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}[r.IntN(12)] {
				part([]string{`"` + key + `":`, `"` + strings.Replace(key, "t", `\u0074`, 1) + `" : `}[r.IntN(10)/9], v[key])
			}
		}
		if r.IntN(3) == 0 {
			parts = append(parts, []string{`"x_new":`, `"status":`, `"":`, `"\"é":`}[r.IntN(4)]+stranger())
		}
		r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		b.WriteString("{" + strings.Join(parts, ",") + "}")
	case []any:
		for _, element := range v {
			part("", element)
		}
		b.WriteString("[" + strings.Join(parts, ",") + "]")
	default:
		text, _ := json.Marshal(v)
		b.Write(text)
	}
}

func TestMutatedValuesRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, sort := range slices.Sorted(maps.Keys(samples)) {
		for _, sample := range samples[sort] {
			roundTrip(t, codecs[sort], []byte(sample))
			var v any
			if err := json.Unmarshal([]byte(sample), &v); err != nil || sample[0] != '{' {
				continue // a stranger in a list at the top is an error, not a round trip
			}
			for range 400 {
				var b strings.Builder
				mutate(r, &b, v)
				roundTrip(t, codecs[sort], []byte(b.String()))
			}
		}
	}
}

func FuzzCodecs(f *testing.F) {
	for _, sort := range slices.Sorted(maps.Keys(samples)) {
		for _, sample := range samples[sort] {
			f.Add([]byte(sample))
		}
	}
	f.Add([]byte("{\"type\":\"refusal\",\"refusal\":\"\xff\\ud800\",\"\xfe\":[\"\xc3\"],\"type\":\"text\"}"))
	f.Add([]byte(",{"))
	f.Fuzz(func(t *testing.T, data []byte) {
		isObject := json.Valid(data) && bytes.TrimSpace(data)[0] == '{'
		for sort, decode := range codecs {
			v, err := decode(data)
			switch {
			case err != nil && isObject && sort != "input" && !strings.Contains(err.Error(), "deep"):
				t.Fatalf("%s refuses an object: %v", sort, err)
			case err == nil && !json.Valid(data):
				t.Fatalf("%s takes what is not JSON", sort)
			case err == nil && string(bytes.TrimSpace(data)) != "null":
				roundTrip(t, decode, data)
				if v, ok := v.(interface{ Validate() error }); ok {
					_ = v.Validate() // must not panic
				}
			}
		}
	})
}
