package codec

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const flatObject = `{"type":"t","n":12,"s":"a\"b","list":[],"ok":true, "none" : null ,"x":1.5}`

// checkLayout holds what l makes of data, after other inputs, to a reading with no memory.
func checkLayout(t *testing.T, l *layout, data []byte) {
	t.Helper()
	var fresh layout
	before := string(l.text)
	got, want := l.take(data), fresh.take(data)
	if got != want || !slices.Equal(l.spans, fresh.spans) {
		t.Fatalf("%s after %s: got %v %v, want %v %v", data, before, got, l.spans, want, fresh.spans)
	}
	if got && (!json.Valid(data) || !utf8.Valid(data)) {
		t.Fatalf("%s after %s: taken, though not JSON", data, before)
	}
}

func TestALayoutIsFollowedWhileOnlyValuesChange(t *testing.T) {
	for change, want := range map[[2]string]bool{
		{"12", "12"}: true, {"12", "1"}: true, {"12", "123"}: true, {"1.5", "1.5e3"}: true, {"12", `"x"`}: true,
		{`"t"`, `"t\",\"n\":12"`}: true, {"[]", "[1, 2]"}: true, {"true", "null"}: true,
		{"12", "012"}: false, {"12", " 12"}: false, {"12", ""}: false, {"true", "truer"}: false, {`"t"`, "\"\xff\""}: false,
		{"12", "1 2"}: false, {"12", "12 "}: false, {`"t"`, `"t`}: false, {"[]", `[,"ok":true]`}: false,
		{`"n"`, `"m"`}: false, {"1.5", `1.5,"y":2`}: false, {`,"x":1.5`, ""}: false, {"}", ""}: false, {"}", "}}"}: false,
	} {
		var l layout
		if !l.take([]byte(flatObject)) {
			t.Fatal("the first object was not taken")
		}
		if data := strings.Replace(flatObject, change[0], change[1], 1); l.follow([]byte(data)) != want {
			t.Errorf("%s: followed is %v, want %v", data, !want, want)
		}
	}
}

func TestEarlierInputsChangeNoResult(t *testing.T) {
	pieces := []string{"", "", "1", "0", "e", "-", " ", `"`, `\`, ",", ":", "}", "[", "]", "null", `"n":`, "é", "\xff"}
	r := rand.New(rand.NewPCG(1, 1))
	var l layout
	for range 20000 {
		data := []byte(flatObject)
		for range r.IntN(3) {
			at := r.IntN(len(data))
			data = slices.Replace(data, at, at+r.IntN(2), []byte(pieces[r.IntN(len(pieces))])...)
		}
		checkLayout(t, &l, data)
	}
}

func FuzzLayout(f *testing.F) {
	f.Add([]byte(flatObject), []byte(strings.Replace(flatObject, "12", "3", 1)))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		if slices.Contains(second[min(1, len(second)):], '{') {
			t.Skip("only flat objects get a layout")
		}
		var l layout
		l.take(first)
		checkLayout(t, &l, second)
	})
}
