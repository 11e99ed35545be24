package journal_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/respgen/respgen/internal/sqltest"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/journal"
)

// place is where a journal is kept, in a form that can be handed to another process.
type place struct {
	Path     string
	Database sqltest.Database
}

// places makes a new place of each kind.
var places = map[string]func(testing.TB) place{
	"file":       func(t testing.TB) place { return place{Path: filepath.Join(t.TempDir(), "chat.jsonl")} },
	"SQLite":     func(t testing.TB) place { return place{Database: sqltest.SQLite(t)} },
	"PostgreSQL": func(t testing.TB) place { return place{Database: sqltest.PostgreSQL(t)} },
}

func (p place) open(t testing.TB) session.Journal {
	if p.Path != "" {
		return journal.File(p.Path)
	}
	return journal.SQL(p.Database.Open(t), "chat")
}

func everywhere(t *testing.T, test func(*testing.T, place)) {
	for name, newPlace := range places {
		t.Run(name, func(t *testing.T) { test(t, newPlace(t)) })
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func recordsOf(t testing.TB, j session.Journal) (texts []string) {
	t.Helper()
	records, err := j.Records(t.Context())
	check(t, err)
	for _, record := range records {
		texts = append(texts, string(record))
	}
	return texts
}

func wantRecords(t testing.TB, j session.Journal, want ...string) {
	t.Helper()
	if got := recordsOf(t, j); !slices.Equal(got, want) {
		t.Fatalf("the records are %.80q, want %.80q", got, want)
	}
}

func fill(t testing.TB, j session.Journal, records ...string) {
	t.Helper()
	for n, record := range records {
		check(t, j.Append(t.Context(), n, []byte(record)))
	}
}

func TestRecordsComeBackAsTheyWent(t *testing.T) {
	records := []string{`{"a":"é\u0000"}`, `12`, "\"\xff\"", `"` + strings.Repeat("long ", 1<<18) + `"`, `{"b":1,"record":{}}`}
	records = append(records, "{}\n", "\x00\r\n\xfe", " 1 ", "") // as from a journal that wraps this one, to encrypt
	everywhere(t, func(t *testing.T, p place) {
		wantRecords(t, p.open(t))
		fill(t, p.open(t), records...)
		wantRecords(t, p.open(t), records...)
	})
}

func TestOnlyTheNextRecordIsTaken(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		first, second := p.open(t), p.open(t)
		fill(t, first, `0`)
		check(t, second.Append(t.Context(), 1, []byte(`1`)))
		for _, n := range []int{-1, 0, 1, 3} {
			if err := first.Append(t.Context(), n, []byte(`9`)); !errors.Is(err, session.ErrConflict) {
				t.Errorf("record %d: got %v, want ErrConflict", n, err)
			}
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if err := first.Append(ended, 2, []byte(`9`)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
		check(t, first.Append(t.Context(), 2, []byte(`2`)))
		wantRecords(t, second, `0`, `1`, `2`)
	})
}

func TestOneOfManyWritersGetsEachRecord(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		journals := []session.Journal{p.open(t), p.open(t)}
		winners := make([]string, 15)
		var writers sync.WaitGroup
		for writer := range 8 {
			writers.Go(func() {
				for n := range winners {
					record := fmt.Sprint(writer)
					if err := journals[writer%2].Append(t.Context(), n, []byte(record)); err == nil {
						winners[n] += record
					} else if !errors.Is(err, session.ErrConflict) {
						t.Error(err)
					}
					if records, err := journals[writer%2].Records(t.Context()); err != nil || len(records) <= n {
						t.Errorf("after record %d there are %d: %v", n, len(records), err)
					}
				}
			})
		}
		writers.Wait()
		wantRecords(t, p.open(t), winners...)
	})
}

func TestSQLKeepsConversationsApart(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		db := database.Open(t)
		names := []string{"1", "01", "a", "A", "a' OR '1'='1"}
		for i, name := range names {
			fill(t, journal.SQL(db, name), `{}`, fmt.Sprint(i))
		}
		for i, name := range names {
			wantRecords(t, journal.SQL(db, name), `{}`, fmt.Sprint(i))
		}
		if _, err := journal.SQL(db, "").Records(t.Context()); err == nil {
			t.Error("a conversation with no name was accepted")
		}
		_, err := db.ExecContext(t.Context(), `DELETE FROM respgen_journal WHERE n = 0`)
		check(t, err)
		const want = `the journal of "a": record 0 is missing`
		if _, err := journal.SQL(db, "a").Records(t.Context()); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	})
}

// Users have tables such as the files in testdata make, so those never change.
func TestSQLFormat(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		db := database.Open(t)
		_, err := db.ExecContext(t.Context(), string(read(t, "testdata/"+database.Driver+".sql")))
		check(t, err)
		check(t, journal.SQL(db, "chat").Append(t.Context(), len(fixtureRecords), []byte(`1`)))
		wantRecords(t, journal.SQL(db, "chat"), append(slices.Clip(fixtureRecords), `1`)...)
		wantRecords(t, journal.SQL(db, "other"), `{}`)
	})
}
