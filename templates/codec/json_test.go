package codec

import (
	"encoding/json/jsontext"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestStringsAreQuotedAsJSONTextWouldAndComeBack(t *testing.T) {
	pieces := []string{
		"a", "plain text ", " ", "!", "#", "[", "]", `"`, `\`, "\n", "\t", "\x00", "\x1f", "\x7f",
		"é", "¢", "\u071c", "\u2028", "😀", "\xff", "\xc3",
		"\xdc", "\xa2", "\x80", "/", "\ufffd", strings.Repeat("long ", 250),
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		s := ""
		for range r.IntN(12) {
			s += pieces[min(r.IntN(len(pieces)), r.IntN(2*len(pieces)))]
		}
		w := walker{buf: []byte("[")}
		w.quote(s, ']')
		buf := w.buf[:len(w.buf)-1]
		if want, _ := jsontext.AppendQuote([]byte("["), s); string(buf) != string(want) {
			t.Fatalf("%q: got %s, want %s", s, buf, want)
		}
		if got, want := valueOf(buf[1:], decodeString[string]), string([]rune(s)); got != want {
			t.Fatalf("%s: got %q, want %q", buf[1:], got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	type result struct {
		whole   int64
		isWhole bool
		float   mark
	}
	for text, want := range map[string]result{
		"0":                      {0, true, plain},
		"-12":                    {-12, true, plain},
		"3.0":                    {3, true, plain},
		"15e2":                   {1500, true, plain},
		"2.5":                    {0, false, plain},
		"-1.9361264946837764e-7": {0, false, plain},
		"9007199254740993":       {9007199254740993, true, rounded},
		"3.0000000000000000001":  {0, false, rounded},
		"1e30":                   {0, false, plain},
		"1e999":                  {0, false, absent},
		"1e-999":                 {0, false, absent},
		`"1"`:                    {0, false, absent},
		"null":                   {0, false, null},
	} {
		var got result
		got.whole, got.isWhole = parseInt([]byte(text))
		got.float = decodeFloat(&decoder{next: []byte(text)}, new(float64))
		if got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAUint64HoldsItsWholeRange(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "-0": "0", "2.0": "2", "9223372036854775808": "9223372036854775808",
		"18446744073709551615": "18446744073709551615",
		"18446744073709551616": "", "-1": "", "0.5": "", `"1"`: "",
	} {
		var n uint64
		err := unmarshal([]byte(text), &n, "a number", decodeUint)
		if (err != nil) != (want == "") {
			t.Errorf("%s: got %d, %v", text, n, err)
		}
		if err != nil {
			continue
		}
		w := encoder()
		walkUint(w, &n)
		if got, err := w.json("a number"); string(got) != want {
			t.Errorf("%s is encoded as %s, %v", text, got, err)
		}
		w = &walker{task: taskOutline}
		if walkUint(w, &n); w.outline.root().kind&jsonInteger == 0 {
			t.Errorf("Validate does not take %s for an integer", text)
		}
	}
}

func TestTheCacheOfRawJSONIsBoundedAndKeepsNoError(t *testing.T) {
	var cache rawCache
	for i := range 2 * rawCacheSize / rawEntrySize {
		raw := fmt.Appendf(nil, "[ %d ]", i)
		for range 2 {
			if got, err := cache.appendTo([]byte("x"), raw); string(got) != fmt.Sprintf("x[%d]", i) {
				t.Fatalf("%s: got %s, %v", raw, got, err)
			}
		}
	}
	if len(cache.texts) > rawCacheSize/rawEntrySize {
		t.Errorf("it has %d entries", len(cache.texts))
	}
	for range 2 {
		if got, err := cache.appendTo(nil, []byte("[1")); err == nil {
			t.Errorf("got %s", got)
		}
	}
}

// A pair is an object of two members, written as the generator would.
type pair struct {
	Name  string
	Raw   []byte
	Extra Extra
	marks [2]mark
}

func (v *pair) walk(w *walker) {
	outer := w.begin(&v.Extra)
	w.text(`"na\"me":`, &v.Name, &v.marks[0], optional)
	if w.member(`"raw":`, len(v.Raw) > 0, &v.marks[1], optional) {
		walkRaw(w, &v.Raw)
	}
	w.end(outer)
}

func TestAppendingLeavesTheBufferToItsOwner(t *testing.T) {
	buf, err := appendJSON([]byte("x"), &pair{Name: "a"}, "pair")
	_, _ = marshal(&pair{Name: "other"}) // by the same pooled walker
	if string(buf) != `x{"na\"me":"a"}` || err != nil {
		t.Errorf("got %s, %v", buf, err)
	}
	buf, err = appendJSON([]byte("x"), &pair{Raw: []byte("{")}, "pair")
	if string(buf) != "x" || !strings.HasPrefix(fmt.Sprint(err), `encoding pair: member "raw"`) {
		t.Errorf("got %s, %v", buf, err)
	}
}

func TestANameThatNeedsEscapesIsFound(t *testing.T) {
	v := &pair{Name: "a", Extra: Extra{`na"me`: []byte("1")}}
	if got, err := marshal(v); string(got) != `{"na\"me":"a"}` || !has(v, `na"me`) {
		t.Errorf("got %s, %v", got, err)
	}
	if clearMember(v, `na"me`); v.Name != "" || v.Extra != nil {
		t.Errorf("after clearing: %+v", v)
	}
}

func TestAListWithAMisfitIsRejectedWhole(t *testing.T) {
	ints := func(d *decoder, p *[]int) mark { return decodeList(d, p, decodeInt) }
	for text, want := range map[string]int{`[1, 2]`: 2, `[1,"a",[2]]`: -1, `[null]`: -1, `[1,]`: -1, `[1}`: -1, `[]`: 0} {
		var list []int
		err := unmarshal([]byte(text), &list, "ints", ints)
		if (err != nil) != (want < 0) || err == nil && len(list) != want {
			t.Errorf("%s: got %v, %v", text, list, err)
		}
	}
}
