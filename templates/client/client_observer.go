package client

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"sync"
	"time"
)

// ObservedCall is what [WithObserver] tells of a call that is about to be made.
type ObservedCall struct {
	// Name is that of the client's method, without "Stream".
	Name string
	// Provider is the name in the provider's option, such as "OpenRouter", or ""
	// if the URL is not known to be a provider's.
	Provider string
	// URL is where the call goes, without credentials or a query.
	URL *url.URL
	// Request is the typed body, or nil. It must not be changed.
	Request any
	// Stream says whether the reply comes as events.
	Stream bool
}

// ObservedOutcome is what [WithObserver] tells of a call that is over.
type ObservedOutcome struct {
	// Result is the typed result, or nil. That of a stream is the response that
	// its events make up, if it was read to its end. It must not be changed.
	Result any
	// Err is the error that the caller gets.
	Err error
	// Attempts is how many requests were made.
	Attempts int
	// FirstEvent is when a stream's first event was read, or zero.
	FirstEvent time.Time
}

// callObserver is the argument of [WithObserver].
type callObserver = func(context.Context, ObservedCall) (context.Context, func(ObservedOutcome))

// WithObserver has observe called before each call, for tracing or metrics. The
// call and its retries run under the context that it returns. The function that it
// returns, unless nil, is called once: when the call returns, or when its stream
// ends, is closed or loses its context. That may be on another goroutine.
//
// Observers add up. They start in the order given, and finish in reverse.
func WithObserver(observe func(ctx context.Context, call ObservedCall) (context.Context, func(ObservedOutcome))) Option {
	return func(s *settings) error {
		if observe == nil {
			return errors.New("WithObserver: the function is nil")
		}
		s.observers = append(slices.Clip(s.observers), observe)
		return nil
	}
}

// callObservation is a call that has observers. A nil one ignores its methods.
type callObservation struct {
	mu        sync.Mutex
	outcome   ObservedOutcome
	finishers []func(ObservedOutcome) // nil once they have been called
	unhook    func() bool
}

// observe tells the observers, if there are any, that the call begins.
func (c *apiCall) observe() {
	s := c.client.settings()
	if len(s.observers) == 0 || c.op.name == "" {
		return
	}
	target, err := url.Parse(s.publicURL(c.op.path))
	if err != nil { // a credential was blanked out of the host
		target = &url.URL{Scheme: s.base.Scheme}
	}
	call := ObservedCall{Name: c.op.name, Provider: s.providerName(), URL: target, Request: c.op.body, Stream: c.streams}
	c.observation = &callObservation{}
	for _, observe := range s.observers {
		ctx, finish := observe(c.ctx, call)
		if ctx != nil {
			c.ctx = ctx
		}
		if finish != nil {
			c.observation.finishers = append(c.observation.finishers, finish)
		}
	}
}

func (o *callObservation) countAttempt() {
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.outcome.Attempts++
}

func (o *callObservation) noteEvent() {
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.outcome.FirstEvent.IsZero() {
		o.outcome.FirstEvent = time.Now()
	}
}

// finishWith makes sure of an outcome for a stream whose caller ends its context
// and never reads again.
func (o *callObservation) finishWith(ctx context.Context) {
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.unhook = context.AfterFunc(ctx, func() { o.finish(nil, contextError(ctx)) })
}

// finish reports the outcome. Only the first call has an effect.
func (o *callObservation) finish(result any, err error) {
	if o == nil {
		return
	}
	o.mu.Lock()
	outcome, finishers, unhook := o.outcome, o.finishers, o.unhook
	o.finishers = nil
	o.mu.Unlock()

	if unhook != nil {
		unhook()
	}
	outcome.Result = result
	if !isEnd(err) {
		outcome.Err = err
	}
	for _, finish := range slices.Backward(finishers) {
		finish(outcome)
	}
}
