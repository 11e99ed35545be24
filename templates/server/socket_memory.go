//go:build respgen

package server

import (
	"context"
	"slices"

	"github.com/respgen/respgen/gen"
)

// maxLanes is how many lanes of a connection remember a response: OpenAI's 32 named
// ones, and the one for requests without a stream_id.
const maxLanes = 33

// A connectionMemory holds the last response of each lane of a WebSocket, if that is
// not in the Store. A lane is the turns that share a stream_id.
//
// The items lie in a store of limited size that all connections share, so many long
// conversations cannot use up the process's memory. A client whose conversation has
// been dropped is told that it was not found, and sends it again.
type connectionMemory struct {
	store *memoryStore
	lanes []lane // the most recently used last

	current  string // the lane of the turn that is being served
	answered bool   // whether that turn has had a response
}

type lane struct {
	name       string
	responseID string
	key        string // of the items in the store
	private    bool
}

// enter begins a turn.
func (m *connectionMemory) enter(name string) { m.current, m.answered = name, false }

// recall returns the items that a response's id stands for, or nil. Any lane may go on
// from another's response. A nil memory has none.
func (m *connectionMemory) recall(ctx context.Context, id string) (items []byte, private bool) {
	if m == nil {
		return nil, false
	}
	// Ids that a stateless upstream server gave may recur, so this lane's comes first.
	i := slices.IndexFunc(m.lanes, func(l lane) bool { return l.responseID == id && l.name == m.current })
	if i < 0 {
		i = slices.IndexFunc(m.lanes, func(l lane) bool { return l.responseID == id })
	}
	if i < 0 {
		return nil, false
	}
	items, _ = m.store.Load(ctx, m.lanes[i].key) // it cannot fail
	return items, m.lanes[i].private
}

// remember makes a response the last of the current lane.
func (m *connectionMemory) remember(ctx context.Context, talk *conversation, response *gen.Response, stored bool) {
	m.answered = true
	m.forget(func(l lane) bool { return l.name == m.current })
	if stored {
		return
	}
	output, err := encodeOutput(response)
	if err != nil {
		return // sending it reports the failure
	}
	if len(m.lanes) == maxLanes {
		oldest := m.lanes[0]
		m.forget(func(l lane) bool { return l == oldest })
	}
	last := lane{name: m.current, responseID: response.ID, key: newID(""), private: talk.private}
	if m.store.Save(ctx, last.key, joinArrays(talk.itemsJSON, output)) == nil {
		m.lanes = append(m.lanes, last)
	}
}

// leave ends a turn. One that has failed evicts the response that it went on from, if
// that is its own lane's, as the protocol requires.
func (m *connectionMemory) leave(previousID string) {
	if !m.answered {
		m.forget(func(l lane) bool { return l.name == m.current && l.responseID == previousID })
	}
}

func (m *connectionMemory) clear() { m.forget(func(lane) bool { return true }) }

func (m *connectionMemory) forget(matches func(lane) bool) {
	for _, l := range m.lanes {
		if matches(l) {
			m.store.forget(l.key)
		}
	}
	m.lanes = slices.DeleteFunc(m.lanes, matches)
}

// joinArrays returns the elements of two compact JSON arrays as one.
func joinArrays(first, second []byte) []byte {
	const empty = "[]"
	switch {
	case string(first) == empty:
		return second
	case string(second) == empty:
		return first
	}
	return slices.Concat(first[:len(first)-1], []byte(","), second[1:])
}
