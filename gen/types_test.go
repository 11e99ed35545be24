package gen_test

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	jsonv2 "encoding/json/v2"

	"github.com/respgen/respgen/gen"
)

func mustDecode[T any](t *testing.T, text string) *T {
	t.Helper()
	v := new(T)
	if err := json.Unmarshal([]byte(text), v); err != nil {
		t.Fatal(err)
	}
	return v
}

func wantJSON(t *testing.T, v json.Marshaler, want string) {
	t.Helper()
	if got, err := v.MarshalJSON(); err != nil || string(got) != want {
		t.Errorf("%T encodes as (%v)\n     %s\nwant %s", v, err, got, want)
	}
}

func TestBuiltValuesSendWhatIsSetOrRequired(t *testing.T) {
	for _, c := range []struct {
		want  string
		value json.Marshaler
	}{
		{`{}`, gen.Request{}},
		{
			`{"tools":[],"temperature":0,"store":false}`,
			gen.Request{Temperature: new(0.0), Store: new(false), Tools: gen.Tools{}},
		},
		{`{"type":"function_call_output","call_id":"c","output":""}`, gen.FunctionCallOutput{CallID: "c"}},
		{`{"type":"reasoning","summary":[]}`, gen.Reasoning{}},
		{`{"type":"message","role":"user","content":[]}`, gen.Message{Role: gen.RoleUser}},
		{`{"type":"output_text","text":"","annotations":[]}`, gen.OutputText{}},
		{`{"type":"item_reference","id":"i"}`, gen.ItemReference{ID: "i"}},
		{`{"type":"web_search"}`, gen.WebSearchTool{}},
		{`{"type":"openai:web_search"}`, gen.WebSearchTool{Type: "openai:web_search"}},
		{`{"type":"function","name":"f","strict":false}`, gen.FunctionTool{Name: "f", Strict: new(false)}},
		{
			`{"type":"function","name":"f","parameters":{"z":1.50,"a":2}}`,
			gen.FunctionTool{Name: "f", Parameters: []byte("{\"z\": 1.50,\n\"a\": 2}")},
		},
		{`{"type":"","code":null,"message":"","param":null}`, gen.ErrorPayload{}},
		{
			`{"model":"m","a":1,"user":null}`,
			gen.Request{Model: "m", Extra: gen.Extra{"model": []byte(`"x"`), "user": []byte("null"), "a": []byte("1")}},
		},
		{
			`{"type":"refusal","refusal":"\"\\\n\u0001<é` + "\ufffd\"}",
			gen.Refusal{Refusal: "\"\\\n\x01<é\xff", Extra: gen.Extra{"type": []byte("1")}},
		},
		{`[null,null,{"type":"acme:x"}]`, gen.Items{nil, (*gen.Message)(nil), &gen.UnknownItem{Type: "acme:x"}}},
	} {
		wantJSON(t, c.value, c.want)
	}
}

func TestEditsReachTheWire(t *testing.T) {
	r := mustDecode[gen.Request](t, `{"model":7,"instructions":null,"user":"",
		"top_p":0.1000000000000000055511,"temperature":0.2000000000000000111022,"store":true,"old":1}`)
	r.Model, r.Instructions, r.User, r.TopP, r.Temperature, r.Store = "m", "i", "u", new(0.5), nil, nil
	delete(r.Extra, "old")
	wantJSON(t, r, `{"model":"m","top_p":0.5,"instructions":"i","user":"u"}`)

	usage := mustDecode[gen.Usage](t, `{"output_tokens_details":null}`)
	usage.InputTokensDetails.CachedTokens = 4
	wantJSON(t, usage, `{"input_tokens_details":{"cached_tokens":4},"output_tokens_details":null}`)

	wantJSON(t, mustDecode[gen.LogProb](t, `{"logprob":-0.0}`), `{"logprob":-0}`)

	unknown := mustDecode[gen.UnknownItem](t, `{"id":"i","type":"acme:a"}`)
	unknown.Type += "b"
	wantJSON(t, unknown, `{"type":"acme:ab","id":"i"}`)
}

func TestAnExactSpellingStaysWithItsField(t *testing.T) {
	const exact = `0.1000000000000000055511`
	for _, c := range []struct {
		field       *float64
		extra, want string
	}{
		{new(0.1), exact, `{"top_p":` + exact + `}`},
		{nil, exact, `{}`},
		{nil, `null`, `{"top_p":null}`},
		{nil, ``, `{"top_p":null}`},
		{nil, `0.5`, `{"top_p":0.5}`},
		{new(0.0), `null`, `{"top_p":0}`},
		{new(0.0), `"x"`, `{"top_p":0}`},
	} {
		r := mustDecode[gen.Request](t, `{"top_p":`+exact+`}`)
		r.TopP, r.Extra["top_p"] = c.field, []byte(c.extra)
		wantJSON(t, r, c.want)
		if want := c.want != `{}` && c.want != `{"top_p":null}`; r.Has("top_p") != want {
			t.Errorf("%s: Has is %v", c.want, !want)
		}
	}

	failing := mustDecode[gen.Request](t, `{"top_p":`+exact+`}`)
	failing.Temperature = new(math.NaN())
	if _, err := failing.MarshalJSON(); err == nil {
		t.Error("NaN was encoded")
	}
	wantJSON(t, gen.Request{TopP: new(0.1)}, `{"top_p":0.1}`) // by the same pooled encoder
}

func TestHasSeesNullInASetField(t *testing.T) {
	beaten := gen.Extra{"parameters": []byte(`{}`), "tool_choice": []byte(`"auto"`)}
	for _, extra := range []gen.Extra{nil, beaten} {
		for raw, want := range map[string]bool{`{}`: true, `null`: false, "\nnull": false, ``: extra != nil} {
			if tool := (gen.FunctionTool{Parameters: []byte(raw), Extra: extra}); tool.Has("parameters") != want {
				t.Errorf("parameters %q, Extra %s: Has is %v", raw, extra, !want)
			}
		}
		for choice, want := range map[gen.ToolChoice]bool{
			gen.ToolModeAuto: true, &gen.FunctionChoice{}: true, (*gen.FunctionChoice)(nil): false, nil: extra != nil,
		} {
			if r := (gen.Request{ToolChoice: choice, Extra: extra}); r.Has("tool_choice") != want {
				t.Errorf("tool_choice %#v, Extra %s: Has is %v", choice, extra, !want)
			}
		}
	}
}

func TestVariantsAreChosenByTagThenByShape(t *testing.T) {
	for text, want := range map[string]string{
		`{"role":"user","content":"Hi"}`:                     "*gen.Message message",
		`{"role":"user","x":1,"y":2,"id":"m"}`:               "*gen.Message message",
		`{"id":"m"}`:                                         "*gen.ItemReference item_reference",
		`{"id":"m","type":null}`:                             "*gen.ItemReference item_reference",
		`{"id":"m","summary":[]}`:                            "*gen.UnknownItem ",
		`{"call_id":"c","name":"f","arguments":""}`:          "*gen.UnknownItem ",
		`{"role":"user","content":"Hi","type":"acme:note"}`:  "*gen.UnknownItem acme:note",
		`{"role":"user","content":"Hi","type":7}`:            "*gen.UnknownItem ",
		`{"type":"message","summary":[],"type":"reasoning"}`: "*gen.Reasoning reasoning",
		`{"\u0074ype":"compac\u0074ion"}`:                    "*gen.Compaction compaction",
		`{"type":"web_search_call"}`:                         "*gen.WebSearchCall web_search_call",
		`{"type":"openai:web_search_call"}`:                  "*gen.WebSearchCall openai:web_search_call",
	} {
		item, _ := roundTrip(t, codecs["item"], []byte(text)).(gen.Item)
		if got := fmt.Sprintf("%T %s", item, item.GetType()); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

// An array or object before the tag makes the decoder guess the variant.
func TestAWrongGuessChangesNothing(t *testing.T) {
	const parts = `[{"annotations":[{"type":"x"}],"text":"a","type":"output_text"}]`
	const strangeParts = `[{"annotations":[{"type":"x"}],"type":"acme:part"}]`
	deep := strings.Repeat(`{"type":"or","filters":[`, 150) + strings.Repeat(`]}`, 150)
	for text, want := range map[string]string{
		`{"content":` + parts + `,"role":"user"}`:                       "*gen.Message",
		`{"content":` + parts + `,"type":"message"}`:                    "*gen.Message",
		`{"content":` + parts + `,"type":"reasoning"}`:                  "*gen.Reasoning",
		`{"content":` + strangeParts + `,"type":"reasoning"}`:           "*gen.Reasoning",
		`{"content":` + parts + `,"type":"message","type":"reasoning"}`: "*gen.Reasoning",
		`{"content":` + parts + `,"\u0074ype":"reasoning"}`:             "*gen.Reasoning",
		`{"type":7,"content":` + parts + `}`:                            "*gen.UnknownItem",
		`{"output":` + parts + `,"call_id":"c"}`:                        "*gen.UnknownItem",
		`{"output":` + parts + `,"role":"user","content":""}`:           "*gen.Message",
		`{"output":` + parts + `,"type":"custom_tool_call_output"}`:     "*gen.CustomToolCallOutput",
	} {
		if got := fmt.Sprintf("%T", roundTrip(t, codecs["item"], []byte(text))); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	// Only typed values are held to 200 levels.
	roundTrip(t, codecs["filter"], []byte(`{"filters":[`+deep+`],"type":"acme:all"}`))
}

func TestRawJSONIsReadAnewAfterAnEdit(t *testing.T) {
	tool := gen.FunctionTool{Name: "f", Parameters: []byte(`{"a": 1}`)}
	wantJSON(t, tool, `{"type":"function","name":"f","parameters":{"a":1}}`)
	tool.Parameters[2] = 'b'
	wantJSON(t, tool, `{"type":"function","name":"f","parameters":{"b":1}}`)
}

func TestAccessorsReachEveryVariant(t *testing.T) {
	items := *mustDecode[gen.Items](t, `[{"type":"message","id":"a","status":"stop"},
		{"type":"reasoning","id":"b","status":"completed"},{"type":"x","status":"s","id":"c"},{"type":"x","id":1}]`)
	var got []string
	for _, item := range items {
		got = append(got, item.GetID()+"/"+item.GetStatus())
	}
	if want := "a/stop b/completed c/s /"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	event, err := gen.UnmarshalEvent([]byte(`{"type":"keepalive","sequence_number":3}`))
	if err != nil || event.GetSequenceNumber() != 3 {
		t.Errorf("got %#v, %v", event, err)
	}
}

func TestDecodingIsLenient(t *testing.T) {
	r := mustDecode[gen.Response](t, `{"created_at":1748441202.0,"completed_at":1.5,"model":"a`+"\xff"+`\ud800",
		"id":1,"id":"r","status":"x","status":[],"top_logprobs":0,"top_p":null}`)
	want := gen.Extra{"completed_at": []byte("1.5"), "status": []byte("[]")}
	if r.CreatedAt != 1748441202 || r.CompletedAt != nil || r.Model != "a\ufffd\ufffd" || r.ID != "r" ||
		r.Status != "" || !reflect.DeepEqual(r.Extra, want) {
		t.Errorf("got %+v", r)
	}
	for name, want := range map[string]bool{
		"top_logprobs": true, "temperature": false, "top_p": false, "status": true, "store": false, "other": false,
	} {
		if r.Has(name) != want {
			t.Errorf("Has(%q) = %v", name, !want)
		}
	}
}

func TestDecodedValuesEqualBuiltOnes(t *testing.T) {
	got := mustDecode[gen.OutputTextDeltaEvent](t, `{"type":"response.output_text.delta","sequence_number":0,
		"item_id":"m","output_index":0,"content_index":0,"delta":"Hi"}`)
	if want := (&gen.OutputTextDeltaEvent{ItemID: "m", Delta: "Hi"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestBothJSONPackagesUseTheCodecs(t *testing.T) {
	type saved struct {
		Value   gen.Message
		Pointer *gen.Message
		Items   gen.Items
	}
	const message = `{"role":"user","content":"Hi","x":null}`
	const text = `{"Value":` + message + `,"Pointer":` + message + `,"Items":[` + message + `]}`
	var second saved
	if err := jsonv2.Unmarshal([]byte(text), &second); err != nil {
		t.Fatal(err)
	}
	a, errA := json.Marshal(*mustDecode[saved](t, text))
	b, errB := jsonv2.Marshal(second)
	if string(a) != text || string(b) != text {
		t.Errorf("got %s (%v) and %s (%v)", a, errA, b, errB)
	}
}

func TestCodecErrorsNameTheCause(t *testing.T) {
	decode := func(sort, text string) error { _, err := codecs[sort]([]byte(text)); return err }
	encode := func(v json.Marshaler) error { _, err := v.MarshalJSON(); return err }
	loop := &gen.CompoundFilter{}
	loop.Filters = gen.FileFilters{loop, loop}
	for _, c := range []struct {
		err  error
		want string
	}{
		{decode("event", ``), "decoding Event: unexpected EOF"},
		{decode("event", `{"type":"error"`), "unexpected EOF"},
		{decode("event", `{} {}`), "more data after the value"},
		{decode("event", `null`), "this JSON null does not fit"},
		{decode("response", `[]`), "decoding Response: this JSON array does not fit"},
		{decode("filter", strings.Repeat(`{"type":"or","filters":[`, 500)), "nest more than 200 deep"},
		{decode("item", `{"x":`+strings.Repeat(`[`, 20000)), "max depth"},
		{encode(gen.Request{TopP: new(math.NaN())}), `member "top_p": JSON has no number NaN`},
		{encode(gen.Request{Extra: gen.Extra{"x": []byte(`1,"y":2`)}}), `member "x"`},
		{encode(gen.FunctionTool{Parameters: []byte(`{`)}), "parameters"},
		{new(gen.UnknownItem).UnmarshalJSON([]byte(`[1]`)), "this JSON array does not fit"},
		{encode(gen.UnknownItem{Type: "acme:x", Raw: []byte(`[1]`)}), `the JSON of a "acme:x" is not an object`},
		{encode(loop), "nest more than 200 deep"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || len(c.err.Error()) > 300 {
			t.Errorf("got %.400v, want %q", c.err, c.want)
		}
	}
}
