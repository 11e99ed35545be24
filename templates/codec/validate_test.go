package codec

import (
	"strings"
	"testing"
)

// Without a memory of results, this depth would take 2^60 steps.
func TestOptionsThatShareAMemberCheckItOnce(t *testing.T) {
	const depth = 60
	option := func(own string) *rule {
		return &rule{kind: "object", members: []memberRule{{"next", false, &rule{ref: "node"}}, {own, true, &rule{}}}}
	}
	rules := ruleSet{"node": {anyOf: []*rule{option("a"), option("b")}}}
	rules.linkAll()
	for innermost, want := range map[string]string{
		`{"b":1}`: "",
		`7`:       strings.Repeat("next.", depth-1) + "next: is number, want object",
	} {
		text := strings.Repeat(`{"b":1,"next":`, depth) + innermost + strings.Repeat(`}`, depth)
		got := ""
		if err := new(validation).check(rules["node"], &node{kind: jsonObject, unread: []byte(text)}); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("around %s: got %q, want %q", innermost, got, want)
		}
	}
}
