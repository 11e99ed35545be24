package main

import (
	"strings"
	"testing"
)

func TestRunsOffline(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	const want = "launch: 90 minutes with design and sales\n"
	if out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
}
