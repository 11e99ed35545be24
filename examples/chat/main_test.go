package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSavesAndResumesOffline(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	file := filepath.Join(t.TempDir(), "chat.json")
	for _, c := range []struct{ typed, start string }{
		{"Hello\r\n\n/quit\nunread\n", "> This is a scripted reply."},
		{"Again", "Resumed 2 items; 1 tokens in"},
		{"/reset\n", "Resumed 4 items"},
		{"", "> \n"},
	} {
		var out strings.Builder
		if err := run(t.Context(), file, strings.NewReader(c.typed), &out); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(out.String(), c.start) {
			t.Errorf("after %q it printed %q, which does not start with %q", c.typed, out.String(), c.start)
		}
	}
}

func TestLeavesAnotherFileAlone(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	file := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(file, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := run(t.Context(), file, strings.NewReader("Hello\n"), &strings.Builder{})
	if data, _ := os.ReadFile(file); err == nil || string(data) != "notes" {
		t.Errorf("the error is %v and the file holds %q", err, data)
	}
}
