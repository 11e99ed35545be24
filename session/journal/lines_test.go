package journal

import (
	"bytes"
	"os"
	"slices"
	"testing"
)

// FuzzParse checks that any file is either refused, or read so that a record can be
// added, and that no record is damaged unseen or loses its place.
func FuzzParse(f *testing.F) {
	fixture, err := os.ReadFile("testdata/lines.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	for _, data := range [][]byte{fixture, fixture[:50], bytes.TrimSpace(fixture), []byte("\uFEFF\r\n\x00")} {
		f.Add(data, []byte(`{"record":{}}`))
		f.Add(data, []byte("\x00\n"))
	}
	f.Fuzz(func(t *testing.T, data, record []byte) {
		before, err := parse(data, position{})
		if err != nil {
			return
		}
		line := formatLine(before.end.number, record)
		kept := slices.Clone(data[:before.end.offset])
		if before.unterminated {
			kept = append(kept, '\n')
		}
		after, err := parse(slices.Concat(kept, line), position{})
		want := append(slices.Clone(before.records), record)
		if err != nil || !slices.EqualFunc(after.records, want, bytes.Equal) {
			t.Fatalf("got %q, %v; want %q", after.records, err, want)
		}
		if len(record) > 0 {
			line[len(line)-len("x}\n")] ^= 1
			if _, err := parse(slices.Concat(kept, line), position{}); err == nil {
				t.Fatalf("the damage in %q went unseen", line)
			}
		}
	})
}
