package gen_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

func jsonOf(t *testing.T, v any) []byte { return []byte(jsontest.Text(t, v)) }

// plainMembers reads the members of v with the standard library.
func plainMembers(t *testing.T, v any) map[string]json.RawMessage {
	t.Helper()
	return *mustDecode[map[string]json.RawMessage](t, string(jsonOf(t, v)))
}

func TestClearMakesAMemberAbsent(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{`{"id":"r","model":"m"}`, "model", `{"id":"r"}`},
		{`{"id":"r","model":null}`, "model", `{"id":"r"}`},
		{`{"id":"r","model":""}`, "model", `{"id":"r"}`},
		{`{"id":"r","model":7}`, "model", `{"id":"r"}`},
		{`{"id":"r","x":1,"y":2}`, "x", `{"id":"r","y":2}`},
		{`{"id":"r","top_p":0.1000000000000000055511}`, "top_p", `{"id":"r"}`},
		{`{"id":"r","text":{"verbosity":"low"}}`, "text", `{"id":"r"}`},
		{`{"id":"r","output":[{"id":"m"}]}`, "id", `{"output":[{"id":"m"}]}`},
		{`{"id":"r"}`, "model", `{"id":"r"}`},
		{`{"id":"r"}`, "other", `{"id":"r"}`},
	} {
		resp := mustDecode[gen.Response](t, c.text)
		resp.Clear(c.name)
		wantJSON(t, resp, c.want)
	}
}

func TestAClearedMemberCanBeSetAgain(t *testing.T) {
	message := &gen.Message{Role: gen.RoleUser, Content: gen.Text("Hi")}
	message.Clear("type")
	message.Clear("content")
	wantJSON(t, message, `{"role":"user"}`)
	message.Content = gen.Text("Bye")
	wantJSON(t, message, `{"role":"user","content":"Bye"}`)
}

// An editable is a pointer to a generated struct.
type editable interface {
	json.Marshaler
	Has(name string) bool
	Clear(name string)
}

// checkClear clears each member in a copy of v, which must lose that alone and leave v as it was.
func checkClear(t *testing.T, v editable) {
	t.Helper()
	before := plainMembers(t, v)
	for name := range before {
		shallow := reflect.New(reflect.TypeOf(v).Elem())
		shallow.Elem().Set(reflect.ValueOf(v).Elem())
		cleared := shallow.Interface().(editable)
		cleared.Clear(name)
		want := maps.Clone(before)
		delete(want, name)
		if got := jsonOf(t, cleared); cleared.Has(name) || !jsontest.Equal(got, jsonOf(t, want)) {
			t.Fatalf("without %q: %.1000s", name, got)
		}
	}
	if after := plainMembers(t, v); !reflect.DeepEqual(after, before) {
		t.Fatalf("the original became %.1000s", jsonOf(t, v))
	}
}

func TestACloneKeepsItsGoType(t *testing.T) {
	call := &gen.FunctionCall{CallID: "c", Extra: gen.Extra{"x": []byte("1")}}
	clone := gen.CloneItem(call)
	clone.CallID, clone.Extra["x"][0] = "d", '2'
	wantJSON(t, call, `{"type":"function_call","call_id":"c","name":"","arguments":"","x":1}`)
	if got := gen.CloneItem[gen.ToolCall](clone).GetCallID(); got != "d" {
		t.Errorf("got %q", got)
	}
}

func TestAsInput(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a tag is added", `{"role":"user","content":"Hi"}`, `{"type":"message","role":"user","content":"Hi"}`},
		{"a required list is added", `{"type":"reasoning"}`, `{"type":"reasoning","summary":[]}`},
		{
			"at any depth",
			`{"role":"assistant","content":[{"type":"output_text","text":"","annotations":null,"logprobs":null}]}`,
			`{"type":"message","role":"assistant","content":[{"type":"output_text","text":"","annotations":[]}]}`,
		},
		{
			"optional members that say nothing go",
			`{"type":"reasoning","id":"","content":null,"summary":[],"encrypted_content":null}`,
			`{"type":"reasoning","summary":[]}`,
		},
		{"other required members are not made up", `{"type":"function_call","name":"f"}`, `{"type":"function_call","name":"f"}`},
		{"what only a server sends goes", `{"type":"compaction","created_by":"x"}`, `{"type":"compaction"}`},
		{"whatever its type", `{"type":"compaction","created_by":{"x":1}}`, `{"type":"compaction"}`},
		{"members with no field stay", `{"type":"compaction","x":null,"id":7}`, `{"type":"compaction","id":7,"x":null}`},
		{"the spelling of the tag stays", `{"type":"openai:web_search_call"}`, `{"type":"openai:web_search_call"}`},
		{"an unknown item stays", `{"id":null,"type":"acme:x","created_by":"x"}`, `{"id":null,"type":"acme:x","created_by":"x"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			item := roundTrip(t, codecs["item"], []byte(c.text)).(gen.Item)
			wantJSON(t, gen.AsInput(item), c.want)
			checkCopies(t, item)
		})
	}
	if gen.AsInput(nil) != nil || gen.AsInput((*gen.Message)(nil)) != gen.Item((*gen.Message)(nil)) {
		t.Error("a nil item has a copy")
	}
}

// checkCopies checks that the copies of item share nothing with it, and that AsInput has no more to do.
func checkCopies(t *testing.T, item gen.Item) {
	t.Helper()
	before := string(jsonOf(t, item))
	input := gen.AsInput(item)
	if again := gen.AsInput(input); !reflect.DeepEqual(again, input) || reflect.TypeOf(input) != reflect.TypeOf(item) {
		t.Fatalf("first %.1000s\n then %.1000s", jsonOf(t, input), jsonOf(t, again))
	}
	clone := gen.CloneItem(item)
	if !reflect.DeepEqual(clone, item) {
		t.Fatalf("the clone of %.1000s\nis %.1000s", before, jsonOf(t, clone))
	}
	wipe(reflect.ValueOf(input))
	wipe(reflect.ValueOf(clone))
	if after := string(jsonOf(t, item)); after != before {
		t.Fatalf("the original was %.1000s\nand is %.1000s", before, after)
	}
}

// wipe zeroes all that can be reached from v.
func wipe(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		wipe(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			wipe(field)
		}
	case reflect.Slice:
		for _, element := range v.Seq2() {
			wipe(element)
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			wipe(value)
		}
		v.Clear()
	}
	if v.CanSet() {
		v.SetZero()
	}
}

func checkEdits(t *testing.T, resp *gen.Response) {
	t.Helper()
	checkClear(t, resp)
	for _, item := range resp.Output {
		checkCopies(t, item)
		if item, ok := item.(editable); ok {
			checkClear(t, item)
		}
	}
}

func TestEditsOfMutatedResponses(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	sample := *mustDecode[any](t, samples["response"][0])
	for range 100 {
		var text strings.Builder
		mutate(r, &text, sample)
		checkEdits(t, mustDecode[gen.Response](t, text.String()))
	}
}

func TestEditsOfRecordedResponses(t *testing.T) {
	for _, path := range shared.Glob(t, "corpus/*/*.response.json") {
		data := shared.Read(t, path)
		if len(data) > 50_000 {
			continue // images, which only take time
		}
		resp := mustDecode[gen.Response](t, string(data))
		checkEdits(t, resp)
		members, err := gen.MembersOf(json.RawMessage(data))
		if err != nil || !jsontest.Equal(jsonOf(t, members), data) {
			t.Errorf("%s has the members %.1000s, %v", path, members, err)
		}
	}
}

func TestMembersOf(t *testing.T) {
	for _, c := range []struct {
		value json.Marshaler
		want  string
	}{
		{&gen.FunctionTool{Name: "f", Extra: gen.Extra{"x": []byte("[1]")}}, `map[name:"f" type:"function" x:[1]]`},
		{gen.ItemReference{ID: "i"}, `map[id:"i" type:"item_reference"]`},
		{&gen.UnknownItem{Type: "acme:x"}, `map[type:"acme:x"]`},
		{json.RawMessage(` { "a" : 1, "\u0061" : { "b": 2 }, "": null } `), `map[:null a:{ "b": 2 }]`},
		{json.RawMessage(`{}`), `map[]`},
		{json.RawMessage(`[{"a":1}]`), "this JSON array does not fit"},
		{gen.Text("Hi"), "this JSON string does not fit"},
		{(*gen.Message)(nil), "this JSON null does not fit"},
		{nil, "this JSON null does not fit"},
		{json.RawMessage(`{"a":1`), "unexpected EOF"},
		{json.RawMessage(`{"a":1} 2`), "more data after the value"},
		{gen.FunctionTool{Parameters: []byte("{")}, `member "parameters"`},
	} {
		members, err := gen.MembersOf(c.value)
		got := fmt.Sprintf("%s", members)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (err != nil) != (members == nil) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestMembersShareNothing(t *testing.T) {
	raw := json.RawMessage(`{"a":1,"b":2}`)
	members, err := gen.MembersOf(raw)
	clear(raw)
	members["a"] = append(members["a"], "000000"...)
	if got := fmt.Sprintf("%s", members); got != "map[a:1000000 b:2]" {
		t.Errorf("got %s, %v", got, err)
	}
}
