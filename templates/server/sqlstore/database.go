//go:build respgen

package sqlstore

import (
	"context"
	"database/sql"
	"strings"
	"time"
)

const (
	// statementTimeout keeps a database that has gone silent from holding up requests.
	statementTimeout = 10 * time.Second
	// maxStatements keeps a burst of requests from opening more connections than a
	// database takes, as a plain sql.Open sets no limit.
	maxStatements = 16
)

// A database runs statements, and makes up for what a plain sql.Open leaves unset.
type database struct {
	db       *sql.DB
	isSQLite bool
	hasTable bool

	readers, writers chan struct{} // each holds a token for every statement that is running
}

func connect(ctx context.Context, db *sql.DB) *database {
	slots := make(chan struct{}, maxStatements)
	d := &database{db: db, readers: slots, writers: slots}
	// If the database cannot be reached, the next statement says so.
	d.isSQLite = d.query(ctx, `SELECT sqlite_version()`, nil, func(*sql.Rows) error { return nil }) == nil
	if d.isSQLite {
		d.writers = make(chan struct{}, 1) // it has one writer at a time, and refuses others
	}
	return d
}

// exec returns how many rows a statement has changed.
func (d *database) exec(ctx context.Context, statement string, args ...any) (changed int64, err error) {
	err = d.run(ctx, d.writers, func(ctx context.Context) error {
		result, err := d.db.ExecContext(ctx, statement, args...)
		if err == nil {
			changed, _ = result.RowsAffected() // not every statement has such a count
		}
		return err
	})
	return changed, err
}

// query calls scan for each row. It may start again from the first.
func (d *database) query(ctx context.Context, statement string, args []any, scan func(*sql.Rows) error) error {
	return d.run(ctx, d.readers, func(ctx context.Context) error {
		rows, err := d.db.QueryContext(ctx, statement, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			if err := scan(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
}

// run waits for a slot, and repeats a statement for as long as another process has
// SQLite's lock. All of the store's statements are safe to repeat.
func (d *database) run(ctx context.Context, slots chan struct{}, statement func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for wait := time.Millisecond; ; wait = min(2*wait, 32*time.Millisecond) {
		err := statement(ctx)
		if err == nil || !d.isBusy(err) {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return err
		}
	}
}

// isBusy reports whether SQLite was locked. Each driver has its own type of error, but all
// repeat SQLite's words. A connection that last read the schema before the table was made,
// and is locked out of reading it again, says that there is no such table.
func (d *database) isBusy(err error) bool {
	return strings.Contains(err.Error(), "is locked") || d.hasTable && strings.Contains(err.Error(), "no such table")
}
