package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/respgen/respgen/gen"
)

// Option is a setting of a session. What a request can say belongs in the
// template, and what concerns HTTP belongs to the client.
type Option func(*config)

// WithTools offers tools to the model, and runs them when it calls them. A
// function that is only in the template's tools is left to the caller: see
// [Reply.Calls].
func WithTools(tools ...Tool) Option {
	return func(c *config) { c.tools = append(c.tools, tools...) }
}

// WithApproval has approve decide on each valid call before it runs, one at a
// time and in order. An error refuses the call, and the model reads its text.
func WithApproval(approve func(ctx context.Context, call *gen.FunctionCall) error) Option {
	return func(c *config) { c.approve = approve }
}

// WithMaxSteps sets the most responses in one turn. The default is 20.
func WithMaxSteps(n int) Option { return func(c *config) { c.maxSteps = n } }

// WithMaxParallel sets the most tools that run at once. The default is 8; with 1,
// they run in the order of the calls.
func WithMaxParallel(n int) Option { return func(c *config) { c.maxParallel = n } }

// WithProvider names the provider, in words of the caller's choice. A conversation
// that is loaded under another name is sent without the reasoning and ids that
// only their maker accepts. The default is the name of the model.
func WithProvider(name string) Option { return func(c *config) { c.origin = name } }

// WithReplay has edit fit each item to a provider, after the session's own
// tidying. It gets a copy, and returns what to send, or nil to leave the item out.
// The result is used for all later requests; the transcript keeps the original.
func WithReplay(edit func(gen.Item) gen.Item) Option { return func(c *config) { c.edit = edit } }

// config is the part of a session that never changes. Forks share it.
type config struct {
	client      Client
	template    *gen.Request
	opening     []block // the template's input
	tools       []Tool
	handlers    map[string]Tool // by name, and compiled
	approve     func(context.Context, *gen.FunctionCall) error
	edit        func(gen.Item) gen.Item
	origin      string
	maxSteps    int
	maxParallel int
}

func newConfig(client Client, template gen.Request, opts []Option) (*config, error) {
	c := &config{client: client, handlers: map[string]Tool{}, maxSteps: 20, maxParallel: 8}
	for _, opt := range opts {
		opt(c)
	}
	c.origin = cmp.Or(c.origin, template.Model)
	switch concrete, ok := client.(*gen.Client); {
	case client == nil, ok && concrete == nil:
		return nil, errors.New("the client is nil")
	case c.maxSteps < 1:
		return nil, fmt.Errorf("WithMaxSteps: %d is not positive", c.maxSteps)
	case c.maxParallel < 1:
		return nil, fmt.Errorf("WithMaxParallel: %d is not positive", c.maxParallel)
	}

	template.Tools = append(gen.Tools(nil), template.Tools...)
	for _, tool := range c.tools {
		name := tool.Definition.Name
		if declares(&template, name) {
			return nil, fmt.Errorf("two tools are called %q", name)
		}
		if err := tool.compile(); err != nil {
			return nil, fmt.Errorf("tool %q: %w", name, err)
		}
		c.handlers[name], template.Tools = tool, append(template.Tools, &tool.Definition)
	}
	input := template.Input
	template.Input = nil
	var err error
	if c.template, err = copyTemplate(&template); err != nil || input == nil {
		return c, err
	}
	items, err := copyInput(input, c.template)
	if err != nil {
		return nil, err
	}
	opening, _, err := c.accept(state{}, items)
	c.opening = opening.blocks
	return c, err
}

// copyTemplate returns a deep copy of a request that a session can use.
func copyTemplate(template *gen.Request) (*gen.Request, error) {
	req, err := copyAs[gen.Request](template)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the template: %w", err)
	case req.PreviousResponseID != "", req.Has("conversation"):
		return nil, errors.New("the template has previous_response_id or conversation, but the session keeps the history; give earlier items as its input")
	case req.Tools == nil && req.Has("tools"):
		return nil, errors.New("the template has a tool that is nil or not an object")
	case req.Has("input"):
		return nil, errors.New("an edit or Extra sets the input; give that as the turn's input")
	case req.Background != nil && *req.Background:
		return nil, errors.New("the template asks for background mode, but a turn waits for its response")
	}
	return &req, nil
}

func isStateless(req *gen.Request) bool { return req.Store != nil && !*req.Store }
