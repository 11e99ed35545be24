package journal_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/journal"
)

// fixtureRecords is what testdata/lines.jsonl holds. Users have such files, so it never changes.
var fixtureRecords = []string{`{}`, `{"text":"é\n"}`, `[1,{"record":2}]`}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func fixture(t testing.TB) []byte { return read(t, "testdata/lines.jsonl") }

func fileWith(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "chat.jsonl")
	check(t, os.WriteFile(path, data, 0o644))
	return path
}

// wantToGoOn checks that a file holds the records, and takes one more.
func wantToGoOn(t testing.TB, path string, records []string) {
	t.Helper()
	j := journal.File(path)
	wantRecords(t, j, records...)
	check(t, j.Append(t.Context(), len(records), []byte(`1`)))
	wantRecords(t, journal.File(path), append(records[:len(records):len(records)], `1`)...)
}

// wantRefusal checks that a file can be neither read nor added to, and stays as it is.
func wantRefusal(t testing.TB, data []byte, message string) {
	t.Helper()
	path := fileWith(t, data)
	_, readErr := journal.File(path).Records(t.Context())
	for _, err := range []error{readErr, journal.File(path).Append(t.Context(), 0, []byte(`1`))} {
		if err == nil || !strings.HasPrefix(err.Error(), path+message) {
			t.Fatalf("%q: got %v, want %s", data, err, message)
		}
	}
	if now := read(t, path); !bytes.Equal(now, data) {
		t.Fatalf("%q became %q", data, now)
	}
}

func TestFileFormat(t *testing.T) {
	path := fileWith(t, nil)
	fill(t, journal.File(path), fixtureRecords...)
	if got := read(t, path); !bytes.Equal(got, fixture(t)) {
		t.Errorf("the file holds\n%s", got)
	}
	info, err := os.Stat(path)
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestARecordThatIsNotALineOfJSON(t *testing.T) {
	const stored = `{"n":0,"crc":"73bebba8","base64":"ewp9"}` + "\n"
	path := fileWith(t, nil)
	fill(t, journal.File(path), "{\n}")
	if got := read(t, path); string(got) != stored {
		t.Errorf("the file holds %s", got)
	}
	wantToGoOn(t, fileWith(t, []byte(stored)), []string{"{\n}"})
	wantToGoOn(t, fileWith(t, []byte(stored[:len(stored)-4])), nil)
	wantRefusal(t, []byte(strings.Replace(stored, "ewp9", "ewp8", 1)), ":1: record 0 is damaged")
}

func TestOnlyARegularFileIsAJournal(t *testing.T) {
	j := journal.File(t.TempDir())
	_, readErr := j.Records(t.Context())
	for _, err := range []error{readErr, j.Append(t.Context(), 0, []byte(`1`))} {
		if err == nil || !strings.HasSuffix(err.Error(), "is not a regular file") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAJournalStaysWhereItIsWhenTheWorkingFolderChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	j := journal.File("chat.jsonl")
	fill(t, j, `0`)
	t.Chdir(t.TempDir())
	check(t, j.Append(t.Context(), 1, []byte(`1`)))
	wantRecords(t, j, `0`, `1`)
}

func TestFileAsAnEditorSavesIt(t *testing.T) {
	text := string(fixture(t))
	for _, saved := range []string{
		text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSpace(text), text + "\n\n  ",
	} {
		wantToGoOn(t, fileWith(t, []byte(saved)), fixtureRecords)
	}
}

func TestACutOffRecordIsDropped(t *testing.T) {
	data := fixture(t)
	for size := range data {
		whole := bytes.Count(data[:size+1], []byte("\n"))
		wantToGoOn(t, fileWith(t, data[:size]), fixtureRecords[:whole])
	}
	zeros := make([]byte, 4096)
	wantToGoOn(t, fileWith(t, slices.Concat(data, zeros)), fixtureRecords)
	wantToGoOn(t, fileWith(t, slices.Concat(data[:len(data)-1], zeros)), fixtureRecords)
	wantToGoOn(t, fileWith(t, slices.Concat(data[:10], zeros)), nil)
}

func TestDamageIsAnErrorThatNamesTheLine(t *testing.T) {
	for i := range fixture(t) {
		data := fixture(t)
		line := bytes.Count(data[:i], []byte("\n")) + 1
		data[i] ^= 0x40
		wantRefusal(t, data, fmt.Sprintf(":%d: ", line))
	}
	lines := strings.SplitAfter(string(fixture(t)), "\n")
	wantRefusal(t, []byte(lines[0]+lines[2]), ":2: record 1 is damaged or missing")
	wantRefusal(t, []byte(lines[0]+lines[0]), ":2: record 1 is damaged or missing")
	wantRefusal(t, bytes.ReplaceAll(fixture(t), []byte("\n"), []byte("\r")), ":1: record 0 is damaged or missing")
	wantRefusal(t, []byte("notes"), ":1: this is not a journal")
	wantRefusal(t, []byte(`{"version":1,"items":[]}`), ":1: this is not a journal; if it is a saved conversation")
}

func TestAFileThatWasReplaced(t *testing.T) {
	path := fileWith(t, fixture(t))
	j := journal.File(path)
	wantRecords(t, j, fixtureRecords...)
	check(t, os.Remove(path))
	if err := j.Append(t.Context(), 3, []byte(`1`)); !errors.Is(err, session.ErrConflict) {
		t.Errorf("got %v, want ErrConflict", err)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("the refused record made a file")
	}
	wantToGoOn(t, path, nil)
}
