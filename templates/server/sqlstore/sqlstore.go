//go:build respgen

// Package sqlstore keeps a server's responses in PostgreSQL or SQLite, through
// database/sql. It imports no driver: the program brings its own.
//
// Any number of processes may share one PostgreSQL database, and then each can continue,
// read or cancel what another began.
package sqlstore

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/respgen/respgen/gen/server"
)

const (
	defaultExpiry = 30 * 24 * time.Hour
	batchSize     = 256  // the most keys in one statement
	sweepSize     = 1000 // the most expired rows that one statement deletes
	sweepInterval = time.Minute
)

// The same statements serve both databases. Times are Unix milliseconds.
var schema = []string{
	`CREATE TABLE IF NOT EXISTS respgen_store (id TEXT PRIMARY KEY, expires_at BIGINT NOT NULL, value BYTEA NOT NULL)`,
	`CREATE INDEX IF NOT EXISTS respgen_store_expires_at ON respgen_store (expires_at)`,
}

// Options holds a store's settings. The zero value is ready for use.
type Options struct {
	// Expiry is how long a value is kept after it was last saved or loaded, so a
	// conversation lasts while it is in use. The default is 30 days.
	Expiry time.Duration
}

// New returns a store in the table respgen_store, which it creates if there is none.
// It puts a SQLite database into WAL mode. The caller closes db when it is done.
func New(ctx context.Context, db *sql.DB, opts Options) (server.Store, error) {
	s := &store{database: connect(ctx, db), expiry: opts.Expiry}
	if s.expiry <= 0 {
		s.expiry = defaultExpiry
	}
	if err := s.prepare(ctx); err != nil {
		return nil, fmt.Errorf("preparing the table respgen_store: %w", err)
	}
	s.sweep(ctx)
	return s, nil
}

type store struct {
	*database
	expiry    time.Duration
	nextSweep atomic.Int64
}

func (s *store) prepare(ctx context.Context) error {
	if s.isSQLite {
		// Readers then never wait for the writer.
		if _, err := s.exec(ctx, `PRAGMA journal_mode = WAL`); err != nil {
			return err
		}
	}
	if _, err := s.exec(ctx, `DELETE FROM respgen_store WHERE 1 = 0`); err == nil {
		s.hasTable = true
		return nil // so an account that may not create tables can use one that exists
	}
	for _, statement := range schema {
		if _, err := s.exec(ctx, statement); err != nil {
			// In PostgreSQL, the later of two processes that start together fails once.
			if _, err := s.exec(ctx, statement); err != nil {
				return err
			}
		}
		s.hasTable = true
	}
	return nil
}

func (s *store) Load(ctx context.Context, key string) ([]byte, error) {
	values, err := s.LoadAll(ctx, []string{key})
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

func (s *store) Save(ctx context.Context, key string, value []byte) error {
	return s.SaveAll(ctx, []server.Entry{{Key: key, Value: value}})
}

func (s *store) LoadAll(ctx context.Context, keys []string) ([][]byte, error) {
	found := make(map[string][]byte, len(keys))
	for batch := range slices.Chunk(keys, batchSize) {
		if err := s.loadBatch(ctx, batch, found); err != nil {
			return nil, err
		}
	}
	values := make([][]byte, len(keys))
	for i, key := range keys {
		values[i] = found[key]
	}
	return values, nil
}

// loadBatch adds values to found, and puts off their expiry. To spare a write on
// every load, it does that only once a part of their time has gone by.
func (s *store) loadBatch(ctx context.Context, keys []string, found map[string][]byte) error {
	now := time.Now()
	var ageing []string
	list, args := keyList(now.UnixMilli(), keys)
	err := s.query(ctx, `SELECT id, expires_at, value FROM respgen_store WHERE expires_at > $1 AND id IN `+list, args,
		func(rows *sql.Rows) error {
			var (
				key     string
				expires int64
				value   []byte
			)
			if err := rows.Scan(&key, &expires, &value); err != nil {
				return err
			}
			found[key] = value
			if expires < now.Add(s.expiry).UnixMilli() {
				ageing = append(ageing, key)
			}
			return nil
		})
	if err != nil || len(ageing) == 0 {
		return err
	}
	// The values are good whether or not this succeeds, and the next load tries again.
	list, args = keyList(s.expiresAt(now), ageing)
	_, _ = s.exec(ctx, `UPDATE respgen_store SET expires_at = $1 WHERE id IN `+list, args...)
	return nil
}

// expiresAt returns the expiry of a value that is used now. It has a sixteenth more than
// was asked for, which is the time during which loads need not write.
func (s *store) expiresAt(now time.Time) int64 {
	return now.Add(s.expiry).Add(s.expiry / 16).UnixMilli()
}

// keyList returns "($2, $3)" and so on for the keys, and all the arguments from $1.
func keyList(first int64, keys []string) (list string, args []any) {
	places := make([]string, len(keys))
	args = append(args, first)
	for i, key := range keys {
		args = append(args, key)
		places[i] = "$" + strconv.Itoa(len(args))
	}
	return "(" + strings.Join(places, ", ") + ")", args
}

func (s *store) SaveAll(ctx context.Context, entries []server.Entry) error {
	expires := s.expiresAt(time.Now())
	for batch := range slices.Chunk(entries, batchSize) {
		rows, args := make([]string, len(batch)), []any{expires}
		for i, entry := range batch {
			value := entry.Value
			if value == nil {
				value = []byte{} // which is not NULL
			}
			args = append(args, entry.Key, value)
			rows[i] = fmt.Sprintf("($1, $%d, $%d)", len(args)-1, len(args))
		}
		_, err := s.exec(ctx, `INSERT INTO respgen_store (expires_at, id, value) VALUES `+strings.Join(rows, ", ")+
			` ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at, value = excluded.value`, args...)
		if err != nil {
			return err
		}
	}
	s.sweep(ctx)
	return nil
}

// sweep deletes expired rows, if it is time to. It takes only so many that the request
// which pays for it hardly notices, and leaves the rest to the next. Loads pass over
// expired rows anyway, so a failure can wait too.
func (s *store) sweep(ctx context.Context) {
	now, due := time.Now(), s.nextSweep.Load()
	if now.UnixMilli() < due || !s.nextSweep.CompareAndSwap(due, now.Add(min(sweepInterval, s.expiry)).UnixMilli()) {
		return
	}
	deleted, _ := s.exec(ctx, `DELETE FROM respgen_store WHERE expires_at <= $1 AND id IN
		(SELECT id FROM respgen_store WHERE expires_at <= $1 LIMIT $2)`, now.UnixMilli(), sweepSize)
	if deleted == sweepSize {
		s.nextSweep.Store(0)
	}
}
