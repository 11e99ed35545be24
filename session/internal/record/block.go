package record

import (
	"errors"
	"slices"

	"github.com/respgen/respgen/gen"
)

// Kind says what part a block plays in its turn. Stored records spell it so.
type Kind string

// The kinds of block.
const (
	Input     Kind = "input"     // from the caller
	Calls     Kind = "calls"     // a response that does not end its turn
	Outputs   Kind = "outputs"   // for the calls in the block before
	Answer    Kind = "answer"    // a response that ends its turn
	Compacted Kind = "compacted" // what stands for earlier turns
)

// Block is items that came together. It never changes, so states share it.
type Block struct {
	Kind Kind `json:"kind"`
	// Origin is the provider whose reasoning and ids the items hold. The first
	// release wrote "" once a server had refused them.
	Origin string `json:"origin"`
	// Items are as they were given or received.
	Items gen.Items `json:"-"`
	// Hosted lists the items that are calls and yet want no output, because the
	// provider ran them.
	Hosted []int `json:"hosted,omitempty"`
	// Answers gives, for each item of an outputs block, the number of its call in the
	// [Round]. Without it, they are paired by their ids.
	Answers []int `json:"answers,omitempty"`
}

// IsResponse reports whether the model wrote the block.
func (b *Block) IsResponse() bool { return b.Kind == Calls || b.Kind == Answer }

// IsSettled reports whether no turn is under way after the block.
func (b *Block) IsSettled() bool { return b.Kind == Answer || b.Kind == Compacted }

// OpenCalls returns the places of the block's calls that want an output from outside it.
func (b *Block) OpenCalls() []int {
	var open []int
	for i, partner := range Pair(b.Items) {
		if _, isCall := b.Items[i].(gen.ToolCall); isCall && partner < 0 && !slices.Contains(b.Hosted, i) {
			open = append(open, i)
		}
	}
	return open
}

// Pair returns, for each item, the place of its call or of its output, or -1. Some
// providers use a call id twice, so an output answers the first call that is still open.
func Pair(items gen.Items) []int {
	partners := make([]int, len(items))
	open := map[string][]int{}
	for i, item := range items {
		partners[i] = -1
		switch item := item.(type) {
		case gen.ToolCall:
			open[item.GetCallID()] = append(open[item.GetCallID()], i)
		case gen.ToolCallOutput:
			waiting := open[item.GetCallID()]
			isItsCall := func(place int) bool {
				call, ok := items[place].(gen.ToolCall)
				return ok && item.Answers(call)
			}
			if n := slices.IndexFunc(waiting, isItsCall); n >= 0 {
				partners[i], partners[waiting[n]] = waiting[n], i
				open[item.GetCallID()] = slices.Delete(waiting, n, n+1)
			}
		}
	}
	return partners
}

// Clone returns a deep copy of items that were decoded, or are on record.
func Clone(items gen.Items) gen.Items {
	clones := slices.Clone(items)
	for i, item := range clones {
		clones[i] = gen.CloneItem(item)
	}
	return clones
}

// Copy is [Clone] for items that the caller built. It refuses those that are not fit for JSON.
func Copy(items gen.Items) (gen.Items, error) {
	if len(items) == 0 {
		return nil, nil
	}
	data, err := items.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return decodeItems(data)
}

func decodeItems(data []byte) (gen.Items, error) {
	var items gen.Items
	if items.UnmarshalJSON(data) != nil {
		return nil, errors.New("an item is nil or not an object")
	}
	return items, nil
}

// Link is the end of a transcript: one block, and through Before all the earlier
// ones. Links never change, so forks and drafts share their past at no cost. A nil
// link is the empty transcript.
type Link struct {
	*Block
	// Before is the transcript without this block.
	Before *Link
	length int
}

// Len returns the number of blocks.
func (l *Link) Len() int {
	if l == nil {
		return 0
	}
	return l.length
}

// Back returns the transcript up to the last block that matches.
func (l *Link) Back(matches func(*Block) bool) *Link {
	for l != nil && !matches(l.Block) {
		l = l.Before
	}
	return l
}

// After returns the blocks that follow the first n, in order.
func (l *Link) After(n int) []*Block {
	blocks := make([]*Block, l.Len()-n)
	for ; l.Len() > n; l = l.Before {
		blocks[l.length-n-1] = l.Block
	}
	return blocks
}

func (l *Link) add(b *Block) *Link { return &Link{Block: b, Before: l, length: l.Len() + 1} }

// ItemsOf returns the items of blocks in one list. They are not copies.
func ItemsOf(blocks []*Block) gen.Items {
	var items gen.Items
	for _, b := range blocks {
		items = append(items, b.Items...)
	}
	return items
}
