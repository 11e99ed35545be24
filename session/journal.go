package session

import (
	"context"
	"errors"
)

// Journal is durable storage for one conversation: a list of records that only
// grows. Each record is one line of JSON, with no line break in it. Package journal
// has one for a file and one for a database.
type Journal interface {
	// Records returns every record, in order.
	Records(ctx context.Context) ([][]byte, error)
	// Append adds record n, counting from 0, durably. It returns [ErrConflict] unless
	// there are exactly n records.
	Append(ctx context.Context, n int, record []byte) error
}

// ErrConflict means that another session has added to the journal since this one
// read it. Open the journal again to see what it added.
var ErrConflict = errors.New("another session has changed the journal")
