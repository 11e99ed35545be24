package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/respgen/respgen/internal/jsontest"
)

var greeting = []entry{{role: "user", text: "Hi"}}

const (
	smallResponse = `{"id":"resp_1","object":"response","created_at":1,"status":"completed","model":"m","output":[]}`
	textDelta     = `{"type":"response.output_text.delta","sequence_number":%d,` +
		`"item_id":"msg_0f3c9a71d2b84e65a0c7193b5d8e2f4617c0b9a3e5d7f81204",` +
		`"output_index":0,"content_index":0,"delta":%q,"logprobs":[],"obfuscation":"%x"}`
)

func each(bodies [][]byte, change func([]byte) []byte) [][]byte {
	changed := make([][]byte, len(bodies))
	for i, body := range bodies {
		changed[i] = change(body)
	}
	return changed
}

// typeLast moves the tag of every object to its end.
func typeLast(data []byte) []byte {
	var list []json.RawMessage
	var object map[string]json.RawMessage
	var parts [][]byte
	switch {
	case data[0] == '[' && json.Unmarshal(data, &list) == nil:
		for _, element := range list {
			parts = append(parts, typeLast(element))
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte(",")))
	case json.Unmarshal(data, &object) == nil && object != nil:
		for _, last := range []bool{false, true} {
			for _, name := range slices.Sorted(maps.Keys(object)) {
				if (name == "type") == last {
					quoted, _ := json.Marshal(name)
					parts = append(parts, fmt.Appendf(nil, "%s:%s", quoted, typeLast(object[name])))
				}
			}
		}
		return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
	}
	return data
}

func indented(data []byte) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, data, "", "  ") // recordings are valid
	return out.Bytes()
}

func asStream(events [][]byte) []byte {
	var out []byte
	for _, event := range events {
		out = fmt.Appendf(out, "data: %s\n\n", event)
	}
	return out
}

func streamTypeLast(stream []byte) []byte {
	return asStream(each(jsontest.Events(stream), typeLast))
}

func completed(events [][]byte) []byte {
	last := `{"type":"response.completed","sequence_number":0,"response":` + smallResponse + `}`
	return asStream(append(events, []byte(last)))
}

var (
	plainWords = strings.Fields(`the of and to in is that for with as on rain forecast tomorrow`)
	allWords   = append(strings.Fields(`"station" measured pressure café 18°C (roughly) it's northern`), plainWords...)
)

// prose returns about n bytes of text, with some quotes, accents and line breaks.
func prose(r *rand.Rand, n int) string {
	var b strings.Builder
	for b.Len() < n {
		words := plainWords
		if r.IntN(4) == 0 {
			words = allWords
		}
		b.WriteString(words[r.IntN(len(words))])
		if r.IntN(25) == 0 {
			b.WriteString(".\n")
		} else {
			b.WriteString(" ")
		}
	}
	return b.String()
}

func deltas(n int) [][]byte {
	r := rand.New(rand.NewPCG(1, 1))
	events := make([][]byte, n)
	for i := range events {
		events[i] = fmt.Appendf(nil, textDelta, i, prose(r, 1), r.Uint64()>>16)
	}
	return events
}

func imageStream(size int) []byte {
	const event = `{"type":"response.image_generation_call.partial_image","sequence_number":0,` +
		`"item_id":"ig","output_index":0,"partial_image_index":0,"partial_image_b64":"%s"}`
	return completed([][]byte{fmt.Appendf(nil, event, bytes.Repeat([]byte("iVBORw0K+/"), size/10))})
}

// nestedFilters returns a response that echoes a tool with unions in unions.
func nestedFilters(depth int) []byte {
	filter := `{"type":"eq","key":"region","value":"north"}`
	for range depth {
		filter = `{"type":"and","filters":[` + filter + "," + filter + `]}`
	}
	tool := `{"type":"file_search","vector_store_ids":["v"],"filters":` + filter + `}`
	return []byte(strings.TrimSuffix(smallResponse, "}") + `,"tools":[` + tool + `]}`)
}

// conversation returns n items: questions, calls, their outputs and answers.
func conversation(n int) []entry {
	r := rand.New(rand.NewPCG(2, 2))
	var history []entry
	for i := 0; len(history) < n; i++ {
		call := fmt.Sprintf("call_%024x", r.Uint64())
		history = append(history,
			entry{role: "user", text: prose(r, 160)},
			entry{call: call, name: "get_weather", text: fmt.Sprintf(`{"city":"Oslo","day":%d}`, i)},
			entry{role: "tool", call: call, text: prose(r, 360)},
			entry{role: "assistant", text: prose(r, 560)})
	}
	return history[:n]
}
