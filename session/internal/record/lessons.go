package record

import "slices"

// Lessons is what a session has learnt about one provider. A lesson is kept only if
// the request that applied it succeeded.
type Lessons struct {
	NoChain    bool `json:"no_chain,omitzero"`    // it cannot continue from a response
	HasChained bool `json:"has_chained,omitzero"` // it has continued from one before
	Misses     int  `json:"misses,omitzero"`      // the chains that it has refused in a row
	NoStore    bool `json:"no_store,omitzero"`    // it refuses to store responses
	NoInclude  bool `json:"no_include,omitzero"`  // it refuses to encrypt reasoning
	Streams    bool `json:"streams,omitzero"`     // it refuses requests that are not streamed
	NoPatterns bool `json:"no_patterns,omitzero"` // it refuses a pattern in a tool's parameters
	// Changes is nil if it takes the history as it is.
	Changes *Changes `json:"changes,omitzero"`
}

// Changes says which parts of the history a provider gets in another form. They
// name places and not kinds of item, so new items are always tried as they are.
type Changes struct {
	// Portable covers what goes as plain messages and function calls.
	Portable Scope `json:"portable,omitzero"`
	// Detached covers what goes without its attachments.
	Detached Scope `json:"detached,omitzero"`
	// Cuts lists the tools' results of which only the beginning goes.
	Cuts []Cut `json:"cuts,omitempty"`
}

// Place names an item by the number of its block and its number in that.
type Place struct {
	Block int `json:"block"`
	Item  int `json:"item"`
}

// WholeBlock is the Item of a [Place] that stands for all the items of its block.
const WholeBlock = -1

// Scope is the first blocks of a transcript, but for some of their items.
type Scope struct {
	Blocks int     `json:"blocks"`
	Except []Place `json:"except,omitempty"`
}

// Covers reports whether an item is in the scope.
func (s Scope) Covers(p Place) bool {
	return p.Block < s.Blocks && !slices.Contains(s.Except, p) && !slices.Contains(s.Except, Place{p.Block, WholeBlock})
}

// Cut shortens the result in one place to a number of bytes.
type Cut struct {
	Place
	Bytes int `json:"bytes"`
}

// within returns the changes that concern the first n blocks.
func (c *Changes) within(n int) *Changes {
	if c == nil || n == 0 {
		return nil
	}
	kept := *c
	kept.Portable.Blocks = min(c.Portable.Blocks, n)
	kept.Detached.Blocks = min(c.Detached.Blocks, n)
	kept.Cuts = slices.DeleteFunc(slices.Clone(c.Cuts), func(cut Cut) bool { return cut.Block >= n })
	return &kept
}
