package session

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/exchange"
	"github.com/respgen/respgen/session/internal/record"
)

// DefaultModel is the model of a template that names none.
const DefaultModel = "gpt-5.6-sol"

// Client is what a session needs of a [*gen.Client]. It must not change the
// requests that it is given.
//
// A client that can continue from responses that the server does not store, as a
// WebSocket can, says so with one more method:
//
//	Remembers(responseID string) bool
type Client interface {
	CreateResponse(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Response, error)
	CreateResponseStream(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Stream, error)
	CompactResponse(ctx context.Context, req *gen.CompactRequest, opts ...gen.Option) (*gen.CompactedResponse, error)
}

// Session is one conversation. It is safe for concurrent use: turns wait for each
// other, and the methods that take no context read what was last committed. It
// keeps copies of what it is given, and hands out copies.
type Session struct {
	*config
	state atomic.Pointer[snapshot]

	// busy holds a token while the conversation is being changed. Only its holder
	// stores the state, or uses the fields below.
	busy    chan struct{}
	journal Journal // or nil
	records int     // in the journal
	// unrecorded has the outputs that the journal failed to take, until it does.
	unrecorded []*record.Block
	sender     *exchange.Sender
}

// A snapshot is the committed conversation, with what only this process knows of it.
type snapshot struct {
	record.State
	// edited is the template after the edits of the last turn, or nil.
	edited *gen.Request
	// inTurn says that a turn is seeing to the open calls.
	inTurn bool
}

// New starts a conversation. The template is the basis of every request. Its
// model defaults to [DefaultModel] and its store to true, and its input, if any,
// opens the transcript. It may not have a previous response, a conversation or
// background mode.
func New(client Client, template gen.Request, opts ...Option) (*Session, error) {
	c, err := newConfig(client, template, opts)
	if err != nil {
		return nil, fmt.Errorf("session: %w", err)
	}
	var state record.State
	if err := state.Apply(record.Record{ID: rand.Text(), Model: c.template.Model, Blocks: c.opening}); err != nil {
		return nil, fmt.Errorf("session: %w", err)
	}
	return c.start(snapshot{State: state}), nil
}

func (c *config) start(from snapshot) *Session {
	s := &Session{config: c, busy: make(chan struct{}, 1)}
	s.sender = exchange.NewSender(c.client, c.template, c.ownTools, c.editItem)
	s.state.Store(&from)
	return s
}

// ID returns the conversation's own id, which no server is told. Saving and
// loading keep it.
func (s *Session) ID() string { return s.current().ID }

// PreviousResponseID returns the id of the last committed response, or "" at the
// start of a chain.
func (s *Session) PreviousResponseID() string { return s.current().Previous }

// Usage returns the tokens of every response so far, discarded ones included.
func (s *Session) Usage() Usage { return Usage(s.current().Usage) }

// Transcript returns the committed items in order, as they were given or received.
func (s *Session) Transcript() gen.Items {
	return record.Clone(record.ItemsOf(s.current().Transcript.After(0)))
}

// Pending returns the calls of any kind that have no output yet. Send their outputs
// as the next input. Those left out are reported to the model as cancelled, but for
// any that the session has yet to run: see [Session.Continue].
func (s *Session) Pending() []gen.ToolCall {
	round := s.current().Round
	var pending []gen.ToolCall
	for _, i := range round.Open() {
		pending = append(pending, gen.CloneItem(round.Calls[i]))
	}
	return pending
}

// Calls returns the function calls among [Session.Pending].
func (s *Session) Calls() []*gen.FunctionCall { return functionCalls(s.Pending()) }

// Fork returns an independent copy of the conversation, with an id of its own and no
// journal. If calls are running, the copy's model is told so, and they stay this
// session's to finish.
func (s *Session) Fork() *Session {
	fork := s.current()
	if fork.inTurn {
		stillRunning := func(int) string { return "This call is still running, and its result is not known here." }
		_ = fork.Apply(calls.Close(fork.Round, stillRunning)) // outputs for open calls can always follow
	}
	fork.ID, fork.inTurn = rand.Text(), false
	return s.start(fork)
}

func (s *Session) current() snapshot { return *s.state.Load() }

// commit makes a change, once the journal has it.
func (s *Session) commit(ctx context.Context, change record.Record) error {
	next := s.current()
	if err := next.Apply(change); err != nil {
		return err
	}
	if s.journal != nil {
		if err := appendRecord(ctx, s.journal, s.records, change); err != nil {
			return err
		}
		s.records++
	}
	if change.ID != "" || change.Keep != nil {
		s.sender.Forget()
	}
	if !next.IsUnfinished() {
		next.edited = nil
	}
	s.state.Store(&next)
	return nil
}

var errJournal = errors.New("writing the journal")

func appendRecord(ctx context.Context, journal Journal, n int, change record.Record) error {
	data, err := record.Encode(change, n)
	if err == nil {
		err = journal.Append(ctx, n, data)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errJournal, err)
	}
	return nil
}

// note changes the members of the snapshot that no record has.
func (s *Session) note(change func(*snapshot)) {
	next := s.current()
	change(&next)
	s.state.Store(&next)
}

// holder is the key under which a turn's context names the session that it holds.
type holder struct{ *Session }

// exclusively runs work that changes the conversation, once that is free and all on record.
func (s *Session) exclusively(ctx context.Context, work func(context.Context) error) error {
	return s.hold(ctx, func(ctx context.Context) error {
		if err := s.catchUp(ctx); err != nil {
			return err
		}
		return work(ctx)
	})
}

// catchUp commits the outputs that the journal failed to take.
func (s *Session) catchUp(ctx context.Context) error {
	if len(s.unrecorded) == 0 {
		return nil
	}
	err := s.commit(ctx, record.Record{Blocks: s.unrecorded})
	if err == nil {
		s.unrecorded = nil
	}
	return err
}

// hold waits until the conversation is free, and holds it during work.
func (s *Session) hold(ctx context.Context, work func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if ended, ok := ctx.Value(holder{s}).(*atomic.Bool); ok && !ended.Load() {
		return errors.New("a tool or a hook cannot wait for the conversation that called it; use Fork")
	}
	select {
	case s.busy <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithCancel(ctx)
	var ended atomic.Bool // not the context's end, as a turn that is cancelled still waits for its tools
	defer func() {
		ended.Store(true)
		cancel()
		<-s.busy
	}()
	return work(context.WithValue(ctx, holder{s}, &ended))
}
