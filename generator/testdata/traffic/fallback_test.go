package gen_test

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/app/gen"
)

func decode[T any](t *testing.T, text string) *T {
	t.Helper()
	v := new(T)
	if err := json.Unmarshal([]byte(text), v); err != nil {
		t.Fatal(err)
	}
	return v
}

func want(t *testing.T, v any, text string) {
	t.Helper()
	if got, err := json.Marshal(v); err != nil || string(got) != text {
		t.Errorf("got %s, %v; want %s", got, err, text)
	}
}

func TestEachValueGoesToTheFirstFieldThatItFits(t *testing.T) {
	for text, holds := range map[string]func(*gen.Response) bool{
		`{"created_at":7}`:       func(r *gen.Response) bool { return r.CreatedAt == 7 && r.CreatedAtAsNumber == nil },
		`{"created_at":7.5}`:     func(r *gen.Response) bool { return r.CreatedAt == 0 && *r.CreatedAtAsNumber == 7.5 },
		`{"created_at":"noon"}`:  func(r *gen.Response) bool { return r.CreatedAtAsString == "noon" && r.Has("created_at") },
		`{"created_at":""}`:      func(r *gen.Response) bool { return r.Has("created_at") },
		`{"created_at":null}`:    func(r *gen.Response) bool { return !r.Has("created_at") },
		`{"instructions":["a"]}`: func(r *gen.Response) bool { return r.InstructionsAsArray[0] == "a" },
		`{"text":"plain"}`:       func(r *gen.Response) bool { return r.TextAsString == "plain" },
	} {
		r := decode[gen.Response](t, text)
		if want(t, r, text); !holds(r) || len(r.Extra) > 0 {
			t.Errorf("%s: %+v", text, r)
		}
	}
	for _, text := range []string{`{"created_at":true}`, `{"instructions":["a",1]}`} {
		r := decode[gen.Response](t, text)
		if want(t, r, text); len(r.Extra) != 1 || r.InstructionsAsArray != nil {
			t.Errorf("%s: %+v", text, r)
		}
	}
	want(t, decode[gen.Response](t, `{"created_at":"noon","created_at":0}`), `{"created_at":0}`)
	want(t, decode[gen.Response](t, `{"created_at":true,"created_at":"noon"}`), `{"created_at":"noon"}`)
}

func TestEditing(t *testing.T) {
	r := decode[gen.Response](t, `{"created_at":"noon"}`)
	r.CreatedAt = 7
	want(t, r, `{"created_at":7}`)
	r.Clear("created_at")
	want(t, r, `{}`)

	built, _ := json.Marshal(&gen.Response{CreatedAtAsString: "noon", TextAsString: "plain"})
	if text := string(built); strings.Count(text, `"created_at"`) != 1 || !strings.Contains(text, `"text":"plain"`) {
		t.Error(text)
	}

	item := &gen.FunctionCallOutput{CallID: "c", OutputAsObject: map[string]int{"rows": 1}}
	gen.CloneItem(item).OutputAsObject["rows"] = 2
	want(t, gen.AsInput(item), `{"type":"function_call_output","call_id":"c","output":{"rows":1}}`)
}

func TestValidate(t *testing.T) {
	for temperature, valid := range map[string]bool{`1`: true, `null`: true, `"hot"`: true, `"tepid"`: false, `true`: false} {
		if err := decode[gen.Request](t, `{"temperature":`+temperature+`}`).Validate(); (err == nil) != valid {
			t.Errorf("%s: %v", temperature, err)
		}
	}
	want(t, &gen.Request{UserAsNumber: new(7)}, `{"user":7}`) // which only OpenAI's overlay declares
}
