package codec

import (
	"bytes"
	"encoding/json/jsontext"
	"math"
	"strconv"
)

// float64Digits is how many decimal digits always survive a float64.
const float64Digits = 15

// parseInt reads a JSON value that is a whole number, however it is spelled.
func parseInt(raw []byte) (int64, bool) {
	if n, ok := parseDigits(raw); ok || !isNumber(raw) {
		return n, ok
	}
	if n, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		return n, true
	}
	f, exact, ok := parseFloat(raw)
	if !ok || !exact || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return 0, false
	}
	return int64(f), true
}

// parseUint is parseInt for the range of a uint64.
func parseUint(raw []byte) (uint64, bool) {
	if n, ok := parseInt(raw); ok {
		return uint64(max(n, 0)), n >= 0
	}
	if n, err := strconv.ParseUint(string(raw), 10, 64); err == nil {
		return n, true
	}
	return 0, false
}

// parseDigits reads the commonest number: a few digits and nothing else.
func parseDigits(raw []byte) (int64, bool) {
	if len(raw) > float64Digits {
		return 0, false
	}
	var n int64
	for _, c := range raw {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, true
}

// parseFloat reads a JSON value that is a number in the range of a float64.
// It is exact if encoding f gives the same number.
func parseFloat(raw []byte) (f float64, exact, ok bool) {
	if n, ok := parseDigits(raw); ok || !isNumber(raw) {
		return float64(n), ok, ok
	}
	f, err := strconv.ParseFloat(string(raw), 64)
	if err != nil {
		return 0, false, false
	}
	if len(raw) <= float64Digits && !bytes.ContainsAny(raw, "eE") {
		return f, true, true
	}
	var written, want, got [32]byte
	shortest := strconv.AppendFloat(written[:0], f, 'e', -1, 64)
	exact = bytes.Equal(significant(want[:0], raw), significant(got[:0], shortest))
	return f, exact, exact || f != 0
}

// isRounded reports whether raw is a number with more digits than a float64.
func isRounded(raw []byte) bool {
	if len(raw) == 0 {
		return false
	}
	_, exact, ok := parseFloat(raw)
	return ok && !exact
}

// significant appends the digits of a number, without zeros at either end.
func significant(dst, number []byte) []byte {
	for _, c := range number {
		if c == 'e' || c == 'E' {
			break
		}
		if c >= '0' && c <= '9' {
			dst = append(dst, c)
		}
	}
	return bytes.Trim(dst, "0")
}

func isNumber(raw []byte) bool { return startsNumber(raw[0]) }

func startsNumber(c byte) bool { return c == '-' || c >= '0' && c <= '9' }

// appendFloat writes a finite f as jsontext would.
func appendFloat(buf []byte, f float64) []byte {
	if n := int32(f); float64(n) == f && n != 0 { // such as a temperature of 1
		return strconv.AppendInt(buf, int64(n), 10)
	}
	return jsontext.AppendFloat(buf, f, 64)
}
