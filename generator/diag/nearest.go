package diag

import (
	"strconv"
	"strings"
)

// longestName is the length beyond which a name gets no suggestion.
const longestName = 200

// Nearest returns the candidate that name is most likely a slip for, or "" if
// none is near. Case is ignored, and the order of candidates does not matter.
func Nearest(name string, candidates []string) string {
	if name == "" || len(name) > longestName {
		return ""
	}
	lower := strings.ToLower(name)
	best, limit := "", (len(name)+1)/3
	for _, c := range candidates {
		if c == name || len(c) > len(name)+limit || len(c) < len(name)-limit {
			continue
		}
		d := distance(lower, strings.ToLower(c))
		if d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := last[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// Suggest returns the "what to do" half of a message about an unknown name:
// the nearest candidate as a question, or otherwise if none is near.
func Suggest(name string, candidates []string, otherwise string) string {
	if near := Nearest(name, candidates); near != "" {
		return "did you mean " + strconv.Quote(near) + "?"
	}
	return otherwise
}
