package client

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// askedWait reads Retry-After-Ms, or else Retry-After in either of its forms.
func askedWait(header http.Header) (time.Duration, bool) {
	if wait, ok := parseWait(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait, true
	}
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0), true
	}
	return parseWait(value, time.Second)
}

func parseWait(text string, unit time.Duration) (time.Duration, bool) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 0 || math.IsNaN(n) {
		return 0, false
	}
	return time.Duration(min(n*float64(unit), float64(forever))), true
}

// waitPhrases are the words after which a message says how long to wait.
var waitPhrases = []string{"again in ", "again after ", "retry in ", "retry after ", "wait for ", "wait ", "resets in "}

// waitInWords finds a wait in a message such as "Please try again in 1m30s" or
// "Retry after 20 seconds". It returns zero if there is none.
func waitInWords(message string) time.Duration {
	message = strings.ToLower(message[:min(len(message), maxErrorMessage)])
	for _, phrase := range waitPhrases {
		for _, rest := range strings.Split(message, phrase)[1:] {
			if wait := leadingWait(strings.Fields(rest)); wait > 0 {
				return wait
			}
		}
	}
	return 0
}

// leadingWait adds up the amounts of time that words start with.
func leadingWait(words []string) (total time.Duration) {
	var number string // which awaits its unit
	for _, word := range words {
		word = strings.Trim(word, `.,;!()"'~`)
		amount, err := time.ParseDuration(word)
		switch unit := timeUnit(word); {
		case err == nil:
		case word == "about", word == "approximately", word == "and":
		case unit != 0:
			amount, _ = parseWait(number, unit) // zero, if there was no number
		case word != "" && '0' <= word[0] && word[0] <= '9':
		default:
			return total
		}
		total, number = min(total+min(max(amount, 0), forever), forever), word
	}
	return total
}

func timeUnit(word string) time.Duration {
	switch strings.TrimSuffix(strings.TrimSuffix(word, "(s"), "s") {
	case "millisecond":
		return time.Millisecond
	case "second", "sec":
		return time.Second
	case "minute", "min":
		return time.Minute
	case "hour", "hr":
		return time.Hour
	case "day":
		return 24 * time.Hour
	}
	return map[string]time.Duration{"ms": time.Millisecond, "s": time.Second}[word]
}
