package record

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/respgen/respgen/gen"
)

// State is a conversation at one moment. What it refers to never changes, so a copy
// of the struct is a snapshot.
type State struct {
	ID, Model string
	Head
	Usage      Usage
	Learnt     map[string]Lessons // by provider
	Transcript *Link
	Round      Round
}

// Round is the calls of the last response, while nothing but their outputs follows it.
type Round struct {
	// Response is the transcript up to that response, or nil if there is no round.
	Response *Link
	// Calls are those that the response left open, in order.
	Calls []gen.ToolCall
	// Outputs has an entry for each call, which is nil until it is answered. It is a
	// message where the call failed and its kind of output cannot say so.
	Outputs gen.Items
}

// Open returns the numbers of the calls that have no output.
func (r Round) Open() []int {
	var open []int
	for i, output := range r.Outputs {
		if output == nil {
			open = append(open, i)
		}
	}
	return open
}

// Block returns a block of the outputs that are not nil, given one entry for each call.
func (r Round) Block(outputs gen.Items) *Block {
	b := &Block{Kind: Outputs, Origin: r.Response.Origin}
	for i, output := range outputs {
		if output != nil {
			b.Items, b.Answers = append(b.Items, output), append(b.Answers, i)
		}
	}
	return b
}

// Match returns, for each item, the number of the call that it answers, or -1. A call may be nil.
func Match(calls []gen.ToolCall, items gen.Items) []int {
	all := make(gen.Items, 0, len(calls)+len(items))
	for _, call := range calls {
		all = append(all, call)
	}
	numbers := Pair(append(all, items...))[len(calls):]
	for i, number := range numbers {
		if number >= len(calls) {
			numbers[i] = -1
		}
	}
	return numbers
}

// IsUnfinished reports whether the transcript ends in the middle of a turn.
func (s *State) IsUnfinished() bool { return s.Transcript != nil && !s.Transcript.IsSettled() }

// Whole returns the record that leads from nothing to s.
func (s *State) Whole() Record {
	return Record{ID: s.ID, Model: s.Model, Head: s.Head, Usage: s.Usage, Learnt: s.Learnt, Blocks: s.Transcript.After(0)}
}

// Apply makes a change, or returns the reason that it cannot come next. After an
// error, s is of no more use.
func (s *State) Apply(r Record) error {
	if r.ID != "" {
		*s = State{ID: r.ID, Model: r.Model}
	}
	if len(r.Learnt) > 0 {
		learnt := map[string]Lessons{}
		maps.Copy(learnt, s.Learnt)
		maps.Copy(learnt, r.Learnt)
		s.Learnt = learnt
	}
	if r.Keep != nil {
		if err := s.keep(*r.Keep); err != nil {
			return err
		}
	}
	if r.ID != "" || r.Keep != nil || slices.ContainsFunc(r.Blocks, (*Block).IsResponse) {
		s.Head = r.Head
	} else if r.Format != nil {
		s.Format = r.Format
	}
	for i, b := range r.Blocks {
		if err := s.add(b); err != nil {
			return fmt.Errorf("transcript[%d]: %w", i, err)
		}
	}
	s.Usage.Add(r.Usage)
	s.Unstarted = slices.DeleteFunc(slices.Clone(s.Unstarted), func(call int) bool {
		isOpen := call >= 0 && call < len(s.Round.Outputs) && s.Round.Outputs[call] == nil
		return !isOpen || slices.Contains(r.Started, call)
	})
	return nil
}

// keep cuts the transcript down to its first n blocks.
func (s *State) keep(n int) error {
	if n < 0 || n > s.Transcript.Len() {
		return fmt.Errorf("it keeps %d blocks of %d", n, s.Transcript.Len())
	}
	for s.Transcript.Len() > n {
		s.Transcript = s.Transcript.Before
	}
	s.Learnt = maps.Clone(s.Learnt)
	for provider, lessons := range s.Learnt {
		lessons.Changes = lessons.Changes.within(n)
		s.Learnt[provider] = lessons
	}

	// Adding the last response again rebuilds its round, if the transcript now ends with one.
	s.Round = Round{}
	if response := s.Transcript.Back((*Block).IsResponse); response != nil {
		again := s.Transcript.After(response.Len() - 1)
		s.Transcript = response.Before
		for _, b := range again {
			if err := s.add(b); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *State) add(b *Block) error {
	// The first release paired only function calls, so only they are sure to have outputs.
	isOpenFunctionCall := func(call int) bool {
		_, ok := s.Round.Calls[call].(*gen.FunctionCall)
		return ok
	}
	switch {
	case b.Kind == Outputs:
		return s.addOutputs(b)
	case b.Kind == Compacted && s.Transcript != nil:
		return errors.New("a compacted part is not first")
	case slices.ContainsFunc(s.Round.Open(), isOpenFunctionCall):
		return errors.New("a call before it has no output")
	}
	s.Transcript, s.Round = s.Transcript.add(b), Round{}
	if b.Kind == Calls {
		s.Round = roundOf(s.Transcript)
	}
	return nil
}

func roundOf(response *Link) Round {
	round := Round{Response: response}
	for _, place := range response.OpenCalls() {
		if call, ok := response.Items[place].(gen.ToolCall); ok {
			round.Calls = append(round.Calls, call)
		}
	}
	round.Outputs = make(gen.Items, len(round.Calls))
	return round
}

// addOutputs keeps one block of outputs after the round's response, in the order of
// the calls. A new output for a call replaces the one that it had.
func (s *State) addOutputs(b *Block) error {
	if s.Round.Response == nil {
		return errors.New("outputs follow no calls")
	}
	numbers := b.Answers
	if numbers == nil {
		numbers = Match(s.Round.Calls, b.Items)
	}
	isStray := func(call int) bool { return call < 0 || call >= len(s.Round.Calls) }
	if len(numbers) != len(b.Items) || slices.ContainsFunc(numbers, isStray) {
		return errors.New("an output answers no call")
	}
	s.Round.Outputs = slices.Clone(s.Round.Outputs)
	for i, call := range numbers {
		s.Round.Outputs[call] = b.Items[i]
	}
	if s.Transcript != s.Round.Response {
		b = s.Round.Block(s.Round.Outputs)
	}
	s.Transcript = s.Round.Response.add(b)
	return nil
}
