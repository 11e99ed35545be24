package gen_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// decodeAlone decodes an event that is in no run, as it follows one of another kind.
func decodeAlone(t *testing.T, data string) (gen.Event, error) {
	t.Helper()
	if _, err := gen.UnmarshalEvent([]byte(`{"type":"response.created"}`)); err != nil {
		t.Fatal(err)
	}
	return gen.UnmarshalEvent([]byte(data))
}

// randomRun returns events that have the same members, with values that now and then are odd.
func randomRun(random *rand.Rand) (run []string) {
	members := [][2]string{
		{"type", `"response.output_text.delta"`}, {"sequence_number", "12"}, {"item_id", `"msg_1"`}, {"output_index", "0"},
		{"delta", `"Hi"`}, {"logprobs", "[]"}, {"obfuscation", `"x"`},
	}
	values := []string{
		"1", "123", "-0", "3.0", "1.5", "01", "12x", "1e99", "", " 7", "7 ", "null", "true", "nul",
		`""`, `"a"`, `"a\"b"`, `"\u00e9"`,
		"\"\xff\"", `"a`, `"a","b":"c"`, `"a"}`, "[]", "[1]", `[{"token":"a","token":"b"}]`, "{}", `"response.refusal.delta"`,
		`"response.reasoning_text.delta"`,
	}
	pick := func() string { return values[random.IntN(len(values))] }
	if extra := []string{"delta", "type", "other", `d\u0065lta`}; random.IntN(3) == 0 {
		members = append(members, [2]string{extra[random.IntN(len(extra))], pick()})
	}
	if random.IntN(3) == 0 {
		members[random.IntN(len(members))][1] = pick()
	}
	random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	for range 8 {
		var parts []string
		for _, m := range members {
			if random.IntN(8) == 0 {
				m[1] = pick()
			}
			parts = append(parts, fmt.Sprintf(`"%s":%s`, m[0], m[1]))
		}
		run = append(run, "{"+strings.Join(parts, ",")+"}")
	}
	return run
}

func TestAnEventDecodesInARunAsItDoesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		run := randomRun(random)
		var got []gen.Event
		var errs []error
		for _, data := range run {
			event, err := gen.UnmarshalEvent([]byte(data))
			got, errs = append(got, event), append(errs, err)
		}
		for i, data := range run {
			if want, err := decodeAlone(t, data); !reflect.DeepEqual(got[i], want) || fmt.Sprint(err) != fmt.Sprint(errs[i]) {
				t.Fatalf("after %q,\n%q gives %+v, %v; want %+v, %v", run[:i], data, got[i], errs[i], want, err)
			}
		}
	}
}

func TestChangingAnEventLeavesTheRestOfItsRunAlone(t *testing.T) {
	for _, rest := range []string{`"logprobs":[]`, `"logprobs":[{"token":"a"}]`, `"logprobs":[],"tone":1`} {
		for i := range 5 {
			data := fmt.Sprintf(`{"type":"response.output_text.delta","sequence_number":%d,"item_id":"m",%s}`, i, rest)
			event, err := gen.UnmarshalEvent([]byte(data))
			delta, ok := event.(*gen.OutputTextDeltaEvent)
			if !ok || encoded(t, delta) != data {
				t.Fatalf("%s gives %+v, %v", data, event, err)
			}
			delta.ItemID = "changed"
			clear(delta.Logprobs)
			clear(delta.Extra)
		}
	}
}
