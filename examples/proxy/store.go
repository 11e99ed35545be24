package main

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "modernc.org/sqlite"             // the driver "sqlite"

	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/sqlstore"
)

// openStore returns the store at a URL, or nil for an empty one.
func openStore(ctx context.Context, url string) (_ server.Store, closeStore func(), err error) {
	if url == "" {
		return nil, func() {}, nil
	}
	driver, source, err := parseStoreURL(url)
	if err != nil {
		return nil, nil, err
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, nil, fmt.Errorf("-store: %w", err)
	}
	db.SetMaxIdleConns(16) // as many as the store uses; the default of 2 has it reconnect under load
	store, err := sqlstore.New(ctx, db, sqlstore.Options{})
	if err != nil {
		_ = db.Close()
		return nil, nil, fmt.Errorf("-store: %w", err)
	}
	return store, func() { _ = db.Close() }, nil
}

// parseStoreURL returns the arguments of [sql.Open]. What has no scheme is a SQLite file.
func parseStoreURL(url string) (driver, source string, err error) {
	scheme, rest, _ := strings.Cut(url, ":")
	switch {
	case scheme == "postgres" || scheme == "postgresql":
		return "pgx", url, nil
	case scheme == "sqlite":
		source = strings.TrimPrefix(rest, "//")
	case scheme == "file" || !strings.HasPrefix(rest, "//"):
		source = url
	}
	// Each connection would have a database of its own if it had no file.
	if source == "" || strings.Contains(source, ":memory:") {
		// The URL is left out, as it may hold a password.
		return "", "", fmt.Errorf("-store: this %s URL is neither postgres://... nor sqlite:PATH with a file", scheme)
	}
	return "sqlite", source, nil
}
