package session

import (
	"context"
	"errors"

	"github.com/respgen/respgen/gen"
)

// Journal is durable storage for one conversation: a list of records that only
// grows. Each record is one line of JSON, with no line break in it. Package journal
// has one for a file and one for a database, which take any bytes.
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

// Open starts a conversation on an empty journal, and otherwise resumes the one in it.
// The other arguments are those of [Load].
//
// Each change is appended before it takes effect, and so is the start of each call.
// If that fails, nothing more runs. After a crash, [Session.Continue] finishes the turn.
func Open(ctx context.Context, journal Journal, client Client, template gen.Request, opts ...Option) (*Session, error) {
	if journal == nil {
		return nil, errors.New("session: the journal is nil")
	}
	records, err := journal.Records(ctx)
	if err == nil && len(records) == 0 {
		var s *Session
		if s, err = New(client, template, opts...); err != nil {
			return nil, err
		}
		if err = s.moveTo(ctx, journal); err == nil {
			return s, nil
		}
		if errors.Is(err, ErrConflict) { // another process has just started it
			records, err = journal.Records(ctx)
		}
	}
	if err != nil {
		return nil, whileDoing("opening the journal", err)
	}
	s, err := resume(records, client, template, opts)
	if err != nil {
		return nil, whileDoing("opening the journal", err)
	}
	s.journal, s.records = journal, len(records)
	return s, nil
}

// MoveTo writes the conversation to an empty journal, and keeps it there from now on,
// as if [Open] had made it. It is for a session from [Load] or [Session.Fork], or one
// whose journal has failed. If the new one has any record, the error is [ErrConflict].
func (s *Session) MoveTo(ctx context.Context, journal Journal) error {
	if journal == nil {
		return errors.New("session: the journal is nil")
	}
	return whileDoing("moving to a journal", s.hold(ctx, func(ctx context.Context) error {
		if err := s.moveTo(ctx, journal); err != nil {
			return err
		}
		return s.catchUp(ctx)
	}))
}

func (s *Session) moveTo(ctx context.Context, journal Journal) error {
	if err := appendRecord(ctx, journal, 0, s.whole()); err != nil {
		return err
	}
	s.journal, s.records = journal, 1
	return nil
}
