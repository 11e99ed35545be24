package sqlstore_test

import (
	"bytes"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/sqlstore"
	"github.com/respgen/respgen/internal/sqltest"
)

func open(t testing.TB, database sqltest.Database) server.BatchStore {
	t.Helper()
	store, err := sqlstore.New(t.Context(), database.Open(t), sqlstore.Options{Expiry: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return store.(server.BatchStore)
}

func TestValuesComeBackAsTheyWent(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		store := open(t, database)
		entries := []server.Entry{{Key: "'; --", Value: []byte("\x00\xff")}, {Key: "007", Value: []byte("1.50")}}
		for i := range 300 {
			entries = append(entries, server.Entry{Key: fmt.Sprint(i), Value: fmt.Append(nil, i)})
		}
		if err := store.Save(t.Context(), "7", []byte("replaced")); err != nil {
			t.Fatal(err)
		}
		if err := store.SaveAll(t.Context(), entries); err != nil {
			t.Fatal(err)
		}
		keys := []string{"absent"}
		for _, entry := range entries {
			keys = append(keys, entry.Key)
		}
		values, err := open(t, database).LoadAll(t.Context(), keys)
		if err != nil || values[0] != nil {
			t.Fatalf("got %q, %v", values, err)
		}
		for i, entry := range entries {
			if !bytes.Equal(values[i+1], entry.Value) {
				t.Errorf("%s has %q, want %q", entry.Key, values[i+1], entry.Value)
			}
		}
	})
}

func TestWhatGoesUnusedExpires(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		store, db, ctx := open(t, database), database.Open(t), t.Context()
		pass := func(d time.Duration) {
			_, err := db.ExecContext(ctx, `UPDATE respgen_store SET expires_at = expires_at - $1`, d.Milliseconds())
			if err != nil {
				t.Fatal(err)
			}
		}
		err := store.SaveAll(ctx, []server.Entry{{Key: "used", Value: []byte("1")}, {Key: "idle", Value: []byte("2")}})
		if err != nil {
			t.Fatal(err)
		}
		for range 3 {
			pass(59 * time.Minute)
			if value, err := store.Load(ctx, "used"); string(value) != "1" {
				t.Fatalf("a value in use became %q, %v", value, err)
			}
		}
		if value, err := store.Load(ctx, "idle"); value != nil || err != nil {
			t.Errorf("an expired value is %q, %v", value, err)
		}
		open(t, database) // which sweeps
		var rows int
		if err := db.QueryRowContext(ctx, `SELECT count(*) FROM respgen_store`).Scan(&rows); err != nil || rows != 1 {
			t.Errorf("%d rows are left (%v)", rows, err)
		}
	})
}

// Each handle stands for a process. They start together, on a database that is new.
func TestManyUsersAtOnce(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		var users sync.WaitGroup
		for process := range 3 {
			db := database.Open(t)
			users.Go(func() {
				store, err := sqlstore.New(t.Context(), db, sqlstore.Options{})
				if err != nil {
					t.Error(err)
					return
				}
				for i := range 30 {
					users.Go(func() {
						key := fmt.Sprint(process, "-", i)
						saveErr := store.Save(t.Context(), key, []byte(key))
						if value, err := store.Load(t.Context(), key); string(value) != key {
							t.Errorf("%s has %q: %v, %v", key, value, saveErr, err)
						}
					})
				}
			})
		}
		users.Wait()
	})
}

func TestDatabaseThatIsGoneIsAnError(t *testing.T) {
	db := sqltest.SQLite(t).Open(t)
	store, err := sqlstore.New(t.Context(), db, sqlstore.Options{})
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	if _, err := store.Load(t.Context(), "a"); err == nil || store.Save(t.Context(), "a", []byte("1")) == nil {
		t.Error("a closed database passed for an empty one")
	}
}
