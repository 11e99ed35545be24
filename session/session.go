package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/respgen/respgen/gen"
)

const defaultModel = "gpt-5"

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
	id   string
	busy chan struct{} // holds a token during a turn

	state atomic.Pointer[state] // stored only by the holder of busy
}

// New starts a conversation. The template is the basis of every request. Its
// model defaults to gpt-5 and its store to true, and its input, if any, opens the
// transcript. It may not have a previous response, a conversation or background
// mode.
func New(client Client, template gen.Request, opts ...Option) (*Session, error) {
	template.Model = cmp.Or(template.Model, defaultModel)
	c, err := newConfig(client, template, opts)
	if err != nil {
		return nil, fmt.Errorf("session: %w", err)
	}
	return c.start(rand.Text(), state{blocks: c.opening}), nil
}

func (c *config) start(id string, from state) *Session {
	from.blocks = slices.Clip(from.blocks) // so that no two sessions append to one array
	s := &Session{config: c, id: id, busy: make(chan struct{}, 1)}
	s.state.Store(&from)
	return s
}

// ID returns the conversation's own id, which no server is told. Saving and
// loading keep it.
func (s *Session) ID() string { return s.id }

// PreviousResponseID returns the id of the last committed response, or "" at the
// start of a chain.
func (s *Session) PreviousResponseID() string { return s.current().previous }

// Usage returns the tokens of every response so far, discarded ones included.
func (s *Session) Usage() Usage { return s.current().usage }

// Transcript returns the committed items in order, as they were given or received.
func (s *Session) Transcript() gen.Items { return itemsOf(s.current().blocks) }

// Calls returns the function calls that have no output yet. Send their outputs as
// the next input; those left out are reported to the model as cancelled.
func (s *Session) Calls() []*gen.FunctionCall { return s.current().openCalls() }

// Fork returns an independent copy of the conversation, with an id of its own.
func (s *Session) Fork() *Session { return s.start(rand.Text(), s.current()) }

// Reset takes the conversation and its usage back to their start, once any turn
// has ended. It keeps the id, and deletes nothing from the server.
func (s *Session) Reset(ctx context.Context) error {
	_, release, err := s.acquire(ctx)
	if err != nil {
		return fmt.Errorf("session: %w", err)
	}
	defer release()
	s.state.Store(&state{blocks: slices.Clip(s.opening), server: s.current().server})
	return nil
}

func (s *Session) current() state { return *s.state.Load() }

func (s *Session) commit(next state) {
	next.usage = s.Usage()
	s.state.Store(&next)
}

func (s *Session) spend(usage *gen.Usage) {
	next := s.current()
	next.usage.add(usage)
	s.state.Store(&next)
}

// holder is the key under which a turn's context names the session that it holds.
type holder struct{ *Session }

// acquire waits until the conversation is free. It returns the context to work
// in, and the function that frees the conversation again.
func (s *Session) acquire(ctx context.Context) (context.Context, func(), error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	if ended, ok := ctx.Value(holder{s}).(*atomic.Bool); ok && !ended.Load() {
		return nil, nil, errors.New("a tool cannot wait for the conversation that called it; use Fork")
	}
	select {
	case s.busy <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	ctx, cancel := context.WithCancel(ctx)
	var ended atomic.Bool // a turn that is cancelled still waits for its tools
	return context.WithValue(ctx, holder{s}, &ended), func() { ended.Store(true); cancel(); <-s.busy }, nil
}
