package partial_test

import (
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/session/internal/partial"
)

type Author struct {
	By   string `json:"by,omitzero"`
	Year int    `json:"year,omitzero"`
}

type recipe struct {
	*Author
	Title string            `json:"title,omitzero"`
	Steps []*recipe         `json:"steps,omitzero"`
	Notes map[string]string `json:"notes,omitzero"`
	Pair  [2]int            `json:"pair,omitzero"`
	When  time.Time         `json:"when,omitzero"`
	Raw   json.RawMessage   `json:"raw,omitzero"`
	Any   any               `json:"any,omitzero"`
}

var encode = jsontest.Text

// valuesOf returns each value that a decoder hands out, and fails if one changes afterwards.
func valuesOf[T any](t *testing.T, pieces []string) (values []T, texts []string) {
	d := partial.New[T]()
	for _, piece := range pieces {
		if value, ok := d.Add(piece); ok {
			values, texts = append(values, value), append(texts, encode(t, value))
		}
	}
	for i, value := range values {
		if now := encode(t, value); now != texts[i] {
			t.Fatalf("value %d was %s, and is now %s", i, texts[i], now)
		}
	}
	return values, texts
}

func split(text string, size int) (pieces []string) {
	for piece := range slices.Chunk([]byte(text), size) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}

func TestValuesSoFar(t *testing.T) {
	for _, c := range []struct{ pieces, want string }{
		{`{"ti|tle":"T|e|a"|}`, `{"title":"T"} {"title":"Te"} {"title":"Tea"} {"title":"Tea"}`},
		{`{"title":"a\|u00|e9\ud83d|\ude00\|"`, `{"title":"a"} {"title":"aé"} {"title":"aé😀"} {"title":"aé😀\""}`},
		{`{"year":19|99|,"by":"A|`, `{"by":"A","year":1999}`},
		{`{"steps":[{"title":"a|"},{"title":"b`, `{"steps":[{"title":"a"}]} {"steps":[{"title":"a"},{"title":"b"}]}`},
		{`{"notes":{"a":"x|y`, `{"notes":{"a":"x"}} {"notes":{"a":"xy"}}`},
		{`{"any":[true,{"a":"x`, `{"any":[true,{"a":"x"}]}`},
		{`{"when":"2026-01|-02T03:04:05Z"`, `{"when":"2026-01-02T03:04:05Z"}`},
		{`{"raw":{"a":["b|"]|}`, `{"raw":{"a":["b"]}}`},
		{`{"other":{"title":"a|"},"year":"x|","pair":[1,2,3]`, `{"pair":[1,2]}`},
		{`{"title":"a"|!|,"by":"b"}`, `{"title":"a"}`},
		{`Sorry, |{"title":"a"}`, ``},
	} {
		if _, got := valuesOf[recipe](t, strings.Split(c.pieces, "|")); strings.Join(got, " ") != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.pieces, got, c.want)
		}
	}
}

// FuzzDecoder checks that, however a text is cut, no value changes and the last is what encoding/json reads.
func FuzzDecoder(f *testing.F) {
	for size := range uint8(5) {
		f.Add(`{"by":"é\n\ud83d\ude00\ud83d","year":1,"steps":[null,{"notes":{"a":"b"},"any":[-1.5e3,{},[]]}],"raw":[1]}`, size)
		f.Add(" [ \"a\\\\\" , 12 , false, \"\xff\" ] ", size)
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		pieces := split(text, int(size)+1)
		values, _ := valuesOf[any](t, pieces)
		recipes, _ := valuesOf[recipe](t, pieces)
		var want any
		if json.Unmarshal([]byte(text), &want) != nil || jsontext.Value(text).Kind() == '0' { // a lone number never ends
			return
		}
		if len(values) == 0 || !reflect.DeepEqual(values[len(values)-1], want) {
			t.Fatalf("got %v, want %v last", values, want)
		}
		// encoding/json also takes a name in another case, and merges a repeated member. The schema allows neither.
		var whole recipe
		if json.Unmarshal([]byte(text), &whole) == nil && encode(t, whole) == text {
			if got := recipes[len(recipes)-1]; !reflect.DeepEqual(got, whole) {
				t.Fatalf("got %s, want %s", encode(t, got), text)
			}
		}
	})
}

// shapes makes texts that grow in each way that a text can.
var shapes = map[string]func(n int) string{
	"string": func(n int) string { return `{"title":"` + strings.Repeat(`a \"word\" `, n) + `"}` },
	"list":   func(n int) string { return `{"steps":[` + strings.Repeat(`{"title":"Boil the water."},`, n) + `{}]}` },
	"opaque": func(n int) string { return `{"raw":[` + strings.Repeat(`{"a":"b"},`, n) + `{}]}` },
	"map": func(n int) string {
		var members strings.Builder
		for i := range n {
			fmt.Fprintf(&members, `"%06d":"note",`, i)
		}
		return `{"notes":{` + members.String() + `"":""}}`
	},
}

func decodeAll(pieces []string) {
	d := partial.New[recipe]()
	for _, piece := range pieces {
		d.Add(piece)
	}
}

func TestWorkGrowsLinearly(t *testing.T) {
	allocated := func(text string) uint64 {
		pieces := split(text, 4)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		decodeAll(pieces)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for name, shape := range shapes {
		if small, large := allocated(shape(500)), allocated(shape(4000)); large > 12*small {
			t.Errorf("%s: 8 times the text allocates %d bytes, against %d", name, large, small)
		}
	}
}

func BenchmarkDecoder(b *testing.B) {
	for name, shape := range shapes {
		for _, n := range []int{100, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				pieces := split(shape(n), 4)
				b.SetBytes(int64(len(shape(n))))
				for b.Loop() {
					decodeAll(pieces)
				}
			})
		}
	}
}
