package record

import (
	"slices"

	"github.com/respgen/respgen/gen"
)

// StartOfTurn returns the transcript up to the input of the nth turn from its end. If there
// are fewer turns, found is their number.
func (l *Link) StartOfTurn(n int) (input *Link, found int) {
	for ; l.Len() > 1 && found < n; l = l.Before {
		// A turn starts with the input that a response follows.
		if l.IsResponse() && l.Before.Kind == Input {
			input, found = l.Before, found+1
		}
	}
	return input, found
}

// IsCompacted reports whether a transcript starts with what a compaction left.
func (l *Link) IsCompacted() bool {
	return l.Back(func(b *Block) bool { return b.Kind == Compacted }) != nil
}

// Compactable returns the start of a transcript that can be condensed, or nil. That is
// its finished turns, and of an unfinished one all but the last round of calls.
func (l *Link) Compactable() *Link {
	finished := l.Back((*Block).endsInAnswer)
	response := l.Back((*Block).IsResponse)
	for response.Len() > finished.Len() {
		// The server read all that came before a response, so that fits and has no open call.
		part := response.Before
		response = part.Back((*Block).IsResponse)
		if response.Len() > finished.Len() && !part.hasRunningProgram() {
			return part
		}
	}
	return finished
}

// HasHistory reports whether the model has said anything since the last compaction.
func (l *Link) HasHistory() bool {
	return l.Back(func(b *Block) bool { return b.Kind != Compacted && (b.Kind == Calls || b.endsInAnswer()) }) != nil
}

// FirstHalf returns about half of a transcript, with history in it and no open call, or nil.
func (l *Link) FirstHalf() *Link {
	var half *Link
	for part := l.Before; part != nil && (half == nil || part.Len() >= l.Len()/2); part = part.Before {
		if part.Kind != Compacted && part.endsInAnswer() || part.Kind == Outputs && !part.hasRunningProgram() {
			half = part
		}
	}
	return half
}

// endsInAnswer reports whether a block ends a turn, be that one that the caller brought from elsewhere.
func (b *Block) endsInAnswer() bool {
	if b.Kind != Input || len(b.Items) == 0 {
		return b.IsSettled()
	}
	last, ok := b.Items[len(b.Items)-1].(*gen.Message)
	return ok && last.Role == gen.RoleAssistant
}

// hasRunningProgram reports whether the last turn has a program without its output. The
// provider runs a program over several responses, whose calls refer to it.
func (l *Link) hasRunningProgram() bool {
	var running []string
	for _, item := range ItemsOf(l.After(l.Back((*Block).endsInAnswer).Len())) {
		if _, ok := item.(interface{ ContinuesTurn() bool }); !ok {
			continue
		}
		members, _ := gen.MembersOf(item) // it is on record, so it encodes
		id := string(members["call_id"])
		if i := slices.Index(running, id); i >= 0 {
			running = slices.Delete(running, i, i+1)
		} else if id != "" {
			running = append(running, id)
		}
	}
	return len(running) > 0
}
