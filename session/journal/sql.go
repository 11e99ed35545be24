package journal

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/respgen/respgen/session"
)

// These statements suit both SQLite and PostgreSQL.
const (
	createTable = `CREATE TABLE IF NOT EXISTS respgen_journal (
		conversation TEXT NOT NULL,
		n BIGINT NOT NULL,
		record BYTEA NOT NULL,
		PRIMARY KEY (conversation, n))`

	selectRecords = `SELECT n, record FROM respgen_journal WHERE conversation = $1 ORDER BY n`

	// Of two writers that both find n records, the primary key lets one through.
	insertRecord = `INSERT INTO respgen_journal (conversation, n, record)
		SELECT CAST($1 AS TEXT), CAST($2 AS BIGINT), $3
		WHERE $2 = COALESCE((SELECT n + 1 FROM respgen_journal WHERE conversation = $1 ORDER BY n DESC LIMIT 1), 0)
		ON CONFLICT DO NOTHING`
)

// busyLimit is how long a statement waits for others to be done with a SQLite database.
const busyLimit = time.Minute

// SQL returns the journal of one conversation in a SQLite or PostgreSQL database,
// which may hold any number of them. Its records are rows of the table
// respgen_journal, which is created if it is missing.
func SQL(db *sql.DB, conversation string) session.Journal {
	return &table{db: db, conversation: conversation}
}

type table struct {
	db           *sql.DB
	conversation string
}

func (t *table) Records(ctx context.Context) (records [][]byte, err error) {
	err = t.run(ctx, func() error {
		records, err = t.query(ctx)
		return err
	})
	return records, err
}

func (t *table) query(ctx context.Context) ([][]byte, error) {
	rows, err := t.db.QueryContext(ctx, selectRecords, t.conversation)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records [][]byte
	for rows.Next() {
		var n int
		var record []byte
		if err := rows.Scan(&n, &record); err != nil {
			return nil, err
		}
		if n != len(records) {
			return nil, fmt.Errorf("record %d is missing", len(records))
		}
		records = append(records, record)
	}
	return records, rows.Err()
}

func (t *table) Append(ctx context.Context, n int, record []byte) error {
	var added int64
	err := t.run(ctx, func() error {
		result, err := t.db.ExecContext(ctx, insertRecord, t.conversation, n, record)
		if err == nil {
			added, err = result.RowsAffected()
		}
		return err
	})
	if err == nil && added == 0 {
		return session.ErrConflict
	}
	return err
}

// run runs a statement, and if that fails, creates the table and runs it again. So a
// role that may not create tables can use one that is there.
func (t *table) run(ctx context.Context, statement func() error) error {
	if t.conversation == "" { // most likely a missing id, under which strangers would share a conversation
		return errors.New("journal.SQL: the conversation's name is empty")
	}
	err := repeatWhile(ctx, isBusy, statement)
	if err != nil && ctx.Err() == nil && !isBusy(err) {
		// This may fail because another process is creating the table too.
		createErr := repeatWhile(ctx, isBusy, func() error {
			_, err := t.db.ExecContext(ctx, createTable)
			return err
		})
		// While SQLite is locked, a connection that has not yet seen the table says that there is none.
		isEarly := func(err error) bool {
			return isBusy(err) || createErr == nil && strings.Contains(err.Error(), "no such table")
		}
		if err = repeatWhile(ctx, isEarly, statement); err != nil {
			err = errors.Join(err, createErr)
		}
	}
	if err != nil {
		return fmt.Errorf("the journal of %q: %w", t.conversation, err)
	}
	return nil
}

// repeatWhile repeats a statement while its error is one that passes. SQLite does not
// wait for a lock by itself, unless the connection was opened with a busy timeout.
func repeatWhile(ctx context.Context, passes func(error) bool, statement func() error) error {
	deadline := time.Now().Add(busyLimit)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if err := statement(); err == nil || !passes(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(pause)):
		}
	}
}

// isBusy knows SQLITE_BUSY and SQLITE_LOCKED by SQLite's own words for them, as each driver has its own type of error.
func isBusy(err error) bool {
	return strings.Contains(err.Error(), "database") && strings.Contains(err.Error(), " is locked")
}
