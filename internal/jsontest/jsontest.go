// Package jsontest compares JSON texts with the standard library, so that tests
// do not depend on the codecs that they check.
package jsontest

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"
)

// Text returns the JSON of value, or fails the test.
func Text(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Equal reports whether a and b are the same JSON value. Numbers compare
// exactly, however they are spelled.
func Equal(a, b []byte) bool {
	x, okX := parse(a)
	y, okY := parse(b)
	return okX && okY && equal(x, y)
}

func parse(data []byte) (v any, ok bool) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	ok = json.Valid(data) && d.Decode(&v) == nil
	return v, ok
}

func equal(a, b any) bool {
	switch x := a.(type) {
	case map[string]any:
		y, ok := b.(map[string]any)
		return ok && maps.EqualFunc(x, y, equal)
	case []any:
		y, ok := b.([]any)
		return ok && slices.EqualFunc(x, y, equal)
	case json.Number:
		y, ok := b.(json.Number)
		return ok && (x == y || canonical(x) == canonical(y))
	}
	return a == b
}

// canonical spells a number as digits and an exponent, without spare zeros.
func canonical(n json.Number) string {
	mantissa, power, _ := strings.Cut(strings.ToLower(string(n)), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	trimmed := strings.TrimRight(whole+fraction, "0")
	digits := strings.TrimLeft(trimmed, "0")
	if digits == "" {
		return "0"
	}
	exponent := big.NewInt(int64(len(whole) - len(trimmed)))
	if stated, ok := new(big.Int).SetString(power, 10); ok {
		exponent.Add(exponent, stated)
	}
	if negative {
		digits = "-" + digits
	}
	return digits + "e" + exponent.String()
}

// Events returns the data of each event of a stream that has one line for each.
func Events(stream []byte) [][]byte {
	var events [][]byte
	for line := range bytes.Lines(stream) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
			events = append(events, bytes.TrimSpace(data))
		}
	}
	return events
}
