// Package sqltest gives tests empty databases: SQLite always, and PostgreSQL if
// $RESPGEN_POSTGRES_URL names a server.
package sqltest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "modernc.org/sqlite"             // the driver "sqlite"
)

// Database holds the arguments of [sql.Open], so that another process can open it too.
type Database struct {
	Driver, Source string
}

// Each runs test on a new database of each kind.
func Each(t *testing.T, test func(*testing.T, Database)) {
	t.Run("SQLite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, PostgreSQL(t)) })
}

// SQLite returns a new database in a file.
func SQLite(t testing.TB) Database {
	return Database{Driver: "sqlite", Source: filepath.Join(t.TempDir(), "test.db")}
}

// PostgreSQL returns a new schema, which is dropped after the test. It skips the
// test if there is no server.
func PostgreSQL(t testing.TB) Database {
	t.Helper()
	server := Database{Driver: "pgx", Source: os.Getenv("RESPGEN_POSTGRES_URL")}
	if server.Source == "" {
		t.Skip("RESPGEN_POSTGRES_URL is not set")
	}
	address, err := url.Parse(server.Source)
	if err != nil {
		t.Fatal(err)
	}
	db, schema := server.Open(t), "test_"+strings.ToLower(rand.Text())
	if _, err := db.Exec("CREATE SCHEMA " + schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := db.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return Database{Driver: server.Driver, Source: address.String()}
}

// Open returns a handle that is closed after the test.
func (d Database) Open(t testing.TB) *sql.DB {
	t.Helper()
	db, err := sql.Open(d.Driver, d.Source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}
