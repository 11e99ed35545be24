package codec

import (
	"encoding/json/jsontext"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestStringsAreQuotedAsJSONTextWouldAndComeBack(t *testing.T) {
	pieces := []string{
		"a", "plain text ", " ", "!", "#", "[", "]", `"`, `\`, "\n", "\t", "\x00", "\x1f", "\x7f", "é", "¢", "\u071c", "\u2028", "😀", "\xff", "\xc3",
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
