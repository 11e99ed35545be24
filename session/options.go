package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/record"
)

// Option is a setting of a session. What a request can say belongs in the
// template, and what concerns HTTP belongs to the client.
type Option func(*config)

// Options bundles options into one.
func Options(opts ...Option) Option {
	return func(c *config) {
		for _, opt := range opts {
			opt(c)
		}
	}
}

// WithTools offers tools to the model, and runs them when it calls them. A tool
// that is only in the template is left to the caller: see [Reply.Pending].
func WithTools(tools ...Tool) Option {
	return func(c *config) { c.tools = append(c.tools, tools...) }
}

// WithMaxSteps sets the most responses in one turn. The default is 20.
func WithMaxSteps(n int) Option { return func(c *config) { c.maxSteps = n } }

// WithMaxParallel sets the most tools that run at once. The default is 8. With 1, or
// if the request has parallel_tool_calls: false, they run in the order of the calls.
func WithMaxParallel(n int) Option { return func(c *config) { c.maxParallel = n } }

// WithProvider names the provider, in words of the caller's choice. A conversation
// that is loaded under another name is sent without the reasoning and ids that
// only their maker accepts, and without what was learnt about the old provider.
// The default is the name of the model.
func WithProvider(name string) Option { return func(c *config) { c.provider = name } }

// WithReplay has edit fit each item to a provider, after the session's own
// tidying. It gets a copy, and returns what to send, or nil to leave the item out.
// The result is used for later requests; the transcript keeps the original.
func WithReplay(edit func(gen.Item) gen.Item) Option { return func(c *config) { c.editItem = edit } }

// WithCompaction has the session call [Session.Compact] before a request whose input
// would pass a number of tokens, and when one overflows. Where the server has no
// endpoint for that, the model writes a summary.
func WithCompaction(tokens int) Option { return func(c *config) { c.compactAbove = &tokens } }

// config is the part of a session that never changes. Forks share it.
type config struct {
	client   Client
	template *gen.Request
	opening  []*record.Block // the template's input

	tools     []Tool
	handlers  []*handler    // of the tools
	ownTools  []gen.ToolKey // of the handlers
	approvals []approval
	toolHooks []toolHook
	stepHooks []stepHook
	turnHooks []turnHook

	editItem     func(gen.Item) gen.Item
	provider     string
	maxSteps     int
	maxParallel  int
	compactAbove *int
}

func newConfig(client Client, template gen.Request, opts []Option) (*config, error) {
	c := &config{client: client, maxSteps: 20, maxParallel: 8}
	Options(opts...)(c)
	switch concrete, ok := client.(*gen.Client); {
	case client == nil, ok && concrete == nil:
		return nil, errors.New("the client is nil")
	case c.maxSteps < 1:
		return nil, fmt.Errorf("WithMaxSteps: %d is not positive", c.maxSteps)
	case c.maxParallel < 1:
		return nil, fmt.Errorf("WithMaxParallel: %d is not positive", c.maxParallel)
	case c.compactAbove != nil && *c.compactAbove < 1:
		return nil, fmt.Errorf("WithCompaction: %d is not positive", *c.compactAbove)
	}

	input := template.Input
	template.Model, template.Input = cmp.Or(template.Model, DefaultModel), nil
	var err error
	if c.template, err = copyTemplate(&template); err != nil {
		return nil, err
	}
	if err := c.addTools(); err != nil {
		return nil, err
	}
	if input == nil {
		return c, nil
	}
	items, err := copyInput(input, c.template)
	if err != nil {
		return nil, err
	}
	opening, err := calls.SortInput(record.Round{}, items, c.originOf(c.template))
	c.opening = opening.Rest
	return c, err
}

// addTools readies the tools, and adds them to the template.
func (c *config) addTools() error {
	taken := make(map[gen.ToolKey]bool, len(c.tools))
	for _, tool := range c.template.Tools {
		taken[gen.ToolKeyOf(tool)] = true
	}
	c.handlers, c.ownTools = make([]*handler, len(c.tools)), make([]gen.ToolKey, len(c.tools))
	c.template.Tools = slices.Grow(c.template.Tools, len(c.tools))
	for i := range c.tools {
		tool := &c.tools[i]
		h, err := tool.ready()
		if err != nil {
			return fmt.Errorf("tool %q: %w", tool.Definition.Name, err)
		}
		if taken[h.key] {
			return fmt.Errorf("two tools are called %q", h.key)
		}
		seesIt := func(a approval) bool { return a.sees(h.sample) }
		if len(c.approvals) > 0 && !slices.ContainsFunc(c.approvals, seesIt) {
			const format = "tool %q: no approval takes a %T, so its calls would run unseen; approve a gen.ToolCall"
			return fmt.Errorf(format, h.key, h.sample)
		}
		taken[h.key] = true
		c.handlers[i], c.ownTools[i] = h, h.key
		c.template.Tools = append(c.template.Tools, h.definition)
	}
	return nil
}

// originOf returns the name of whoever answers req. Another model than the
// template's cannot read its reasoning, so it counts as another provider.
func (c *config) originOf(req *gen.Request) string {
	switch {
	case c.provider == "":
		return cmp.Or(req.Model, c.template.Model)
	case req.Model == c.template.Model:
		return c.provider
	}
	return c.provider + "/" + req.Model
}
