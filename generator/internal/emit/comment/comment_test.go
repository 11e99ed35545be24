package comment

import (
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for description, want := range map[string]string{
		"":                                 "",
		"The X.":                           "",
		"x":                                "",
		"An X object.\n\nDeprecated: go.":  "// Deprecated: go.",
		"The X axis.":                      "// X is the X axis.",
		"The id.":                          "// X is the id.",
		"Whether to store.":                "// X says whether to store.",
		"Lists the items.":                 "// X lists the items.",
		"Options for text.":                "// X: Options for text.",
		"X marks the spot.":                "// X marks the spot.",
		"A b.\r\n\r\n\r\nC\x00\ufeff.":     "// X is a b.\n//\n// C.",
		"A b.\n\n+build ignore":            "// X is a b.\n//\n// \"+build\" ignore",
		"A ``b''.":                         "// X is a “b”.",
		"A b.\n//go:generate rm":           "// X is a b. //go:generate rm",
		"A " + strings.Repeat("long ", 15): "// X is a " + strings.Repeat("long ", 13) + "long\n// long",
	} {
		if got := strings.Join(Lines("X", description), "\n"); got != want {
			t.Errorf("Lines(%q) =\n%s\nwant\n%s", description, got, want)
		}
	}
}
