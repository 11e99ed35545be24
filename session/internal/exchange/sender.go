// Package exchange gets the next response to a conversation. It decides whether to chain,
// checks that the server has read the whole history, and puts a refused request in
// other forms.
package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/gauge"
	"github.com/respgen/respgen/session/internal/record"
	"github.com/respgen/respgen/session/internal/replay"
)

// Client sends requests.
type Client interface {
	CreateResponse(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Response, error)
	CreateResponseStream(ctx context.Context, req *gen.Request, opts ...gen.Option) (*gen.Stream, error)
}

// Query is what one step asks of the model, whatever form its request takes.
type Query struct {
	// Draft is the conversation, with the input that is to be answered.
	Draft record.State
	// Settings is the request without its input.
	Settings *gen.Request
	// Origin names the provider.
	Origin string
	// Show, if set, gets the response's events. It returns false to stop them.
	Show func(gen.Event) bool
	// IsMidTurn says that the turn has had a response or run a call. If not, any result
	// that the model has yet to read is left from a turn that failed.
	IsMidTurn bool
	// Rewrite, if set, returns the input that goes in place of the history.
	Rewrite func(history gen.Items) (gen.Items, error)
	// Spared, if set, returns the places of the items that recovery must leave as they are.
	Spared func(*record.Link) []record.Place
}

// scope returns all of the draft but what the caller has just sent.
func (q *Query) scope() record.Scope {
	scope := record.Scope{Blocks: q.Draft.Transcript.Len()}
	if q.Spared != nil {
		scope.Except = q.Spared(q.Draft.Transcript)
	}
	return scope
}

// Result is what came of a query.
type Result struct {
	// Request is the last that was sent.
	Request *gen.Request
	// Response is as much of its response as arrived, or nil.
	Response *gen.Response
	// Origin is that of the query.
	Origin string
	// Usage counts discarded responses too.
	Usage record.Usage
	// IsShown says that the caller has seen output.
	IsShown bool

	// The rest is set only on success.

	// Head and Lessons are to be committed with the response.
	Head    record.Head
	Lessons record.Lessons
	// Adapted says what was changed, and IsPortable whether that cost the history its reasoning.
	Adapted    []string
	IsPortable bool
}

// Sender sends the queries of one conversation, one at a time.
type Sender struct {
	client  Client
	history replay.History
	// ownTools are those that the session runs.
	ownTools []gen.ToolKey
}

// NewSender returns a sender. Edit, unless nil, has the last word on each item.
func NewSender(client Client, template *gen.Request, ownTools []gen.ToolKey, edit func(gen.Item) gen.Item) *Sender {
	return &Sender{client: client, ownTools: ownTools, history: replay.History{Template: template, Edit: edit}}
}

// Forget has to be called when the start of the transcript changes.
func (s *Sender) Forget() { s.history.Forget() }

// Items returns a conversation as a provider is sent it. Nobody may change the items.
func (s *Sender) Items(state record.State, origin string) (gen.Items, error) {
	err := s.history.Update(state.Transcript, replay.Target{Origin: origin, Changes: state.Learnt[origin].Changes})
	return s.history.Items(), err
}

// Respond gets the response to a query. While the caller has seen no output, it puts a
// refused request in other forms. The result is never nil.
func (s *Sender) Respond(ctx context.Context, q *Query) (*Result, error) {
	result := &Result{Origin: q.Origin}
	r := &recovery{form: form{Lessons: q.Draft.Learnt[q.Origin]}, history: &s.history, ownTools: s.ownTools, query: q}
	for {
		x, err := s.newExchange(q, r.form)
		if err != nil {
			return result, err
		}
		err = MarkOverflow(x.send(ctx, s.client))
		if x.resp != nil {
			result.Usage.Add(UsageOf(x.resp.Usage))
		}
		if err == nil && x.isTrusted {
			result.Head, err = s.headOf(q, r.form, x)
		}
		isGood := err == nil && x.isTrusted
		if !isGood && !x.isShown && r.adapt(x, err) {
			continue
		}

		x.finish(err)
		result.Request, result.Response, result.IsShown = x.req, x.resp, x.isShown
		if !isGood {
			return result, r.explain(err)
		}
		result.Lessons, result.Adapted = r.conclude(x)
		result.IsPortable = slices.Contains(result.Adapted, adaptedPortable)
		return result, nil
	}
}

// newExchange builds a request. It has either the previous id and the new items, or
// all items and no id.
func (s *Sender) newExchange(q *Query, f form) (_ *exchange, err error) {
	if err := s.history.Update(q.Draft.Transcript, replay.Target{Origin: q.Origin, Changes: f.Changes}); err != nil {
		return nil, err
	}
	req := *q.Settings
	req.Store = cmp.Or(req.Store, new(!f.NoStore))
	isUnstored := !*req.Store || q.Draft.Previous != "" && !q.Draft.Stored // as under zero retention
	if isUnstored && !f.NoInclude && !slices.Contains(req.Include, gen.IncludeReasoningEncryptedContent) {
		req.Include = append(slices.Clip(req.Include), gen.IncludeReasoningEncryptedContent)
	}
	if f.NoPatterns {
		req.Tools, _ = withoutPatterns(req.Tools, s.ownTools)
	}
	if q.Show == nil {
		req.StreamOptions = nil
	}

	input := s.history.Items()
	added, canChain := s.history.Added()
	switch {
	case q.Rewrite != nil:
		input, err = q.Rewrite(input)
	case canChain && !f.skipsChain && !f.NoChain && s.isRemembered(q.Draft.Head, *req.Store):
		input, req.PreviousResponseID = added, q.Draft.Previous
	}
	if input == nil {
		input = gen.Items{} // a response may ask for another with nothing in between
	}
	req.Input = input
	return &exchange{
		req: &req, added: added, isTrusted: req.PreviousResponseID == "",
		isStreamed: q.Show != nil || f.Streams, show: q.Show, holdsAll: q.Show != nil && s.mayHaveToCut(q, *req.Store),
	}, err
}

// isRemembered reports whether the server can be expected to know the last response.
func (s *Sender) isRemembered(last record.Head, stores bool) bool {
	if last.Previous == "" {
		return false
	}
	socket, ok := s.client.(interface{ Remembers(responseID string) bool })
	return last.Stored && stores || ok && socket.Remembers(last.Previous)
}

// headOf returns what is to be remembered of a response, or an error if its token counts
// show that the server did not read the whole history.
func (s *Sender) headOf(q *Query, f form, x *exchange) (record.Head, error) {
	last := q.Draft.Gauge
	response := q.Draft.Transcript.Back((*record.Block).IsResponse)
	if response == nil || response.Origin != q.Origin || q.Rewrite != nil || f.changesPast {
		last = gauge.Gauge{Size: last.Size} // this provider has not counted this history
	}
	if s.history.Edit != nil {
		last.Written = 0 // the answer may not have been sent back whole
	}
	next, err := last.Next(x.req, x.added, x.resp)
	switch {
	case err != nil:
		return record.Head{}, fmt.Errorf("%w: %w", ErrOverflow, err)
	case q.Rewrite != nil: // what the server holds is not the transcript
		return record.Head{Gauge: gauge.Gauge{Size: next.Size}}, nil
	}
	return record.Head{Previous: x.resp.ID, Stored: *x.req.Store && (x.resp.Store == nil || *x.resp.Store), Gauge: next}, nil
}

// UsageOf returns the counts that a server reported, which may be nil.
func UsageOf(reported *gen.Usage) record.Usage {
	if reported == nil {
		return record.Usage{}
	}
	return record.Usage{
		InputTokens:      reported.InputTokens,
		CachedTokens:     reported.InputTokensDetails.CachedTokens,
		OutputTokens:     reported.OutputTokens,
		ReasoningTokens:  reported.OutputTokensDetails.ReasoningTokens,
		TotalTokens:      cmp.Or(reported.TotalTokens, reported.InputTokens+reported.OutputTokens),
		CacheWriteTokens: gauge.CacheWrites(reported),
	}
}
