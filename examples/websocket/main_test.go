package main

import (
	"strings"
	"testing"
)

func TestRunsOffline(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	var out strings.Builder
	if err := run(t.Context(), nil, &out); err != nil {
		t.Fatal(err)
	}
	const want = `> What is Norway's capital?
Oslo.
(continuing from what the socket remembers)
> How many live there?
About 700,000.
`
	if out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
}
