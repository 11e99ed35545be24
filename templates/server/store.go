//go:build respgen

package server

import (
	"container/list"
	"context"
	"fmt"
	"sync"
)

// Store keeps responses, and so what previous_response_id and item references stand
// for. It must be safe for concurrent use.
//
// A key is 64 hexadecimal digits: a hash of the caller and an id, so a store need
// not keep callers apart, and never sees credentials. A value is JSON. Neither side
// changes a value once it has been passed.
//
// A store may forget anything at any time. Each turn of a conversation is a value,
// and continuing it loads them all, so a store that forgets should count a Load as
// a use. A conversation that has lost a turn is not found.
type Store interface {
	// Load returns the value of a key, or nil and no error if there is none.
	Load(ctx context.Context, key string) ([]byte, error)
	// Save sets the value of a key, in place of any that it had.
	Save(ctx context.Context, key string, value []byte) error
}

// BatchStore is a [Store] that can move many values in one round trip. A store across
// a network should be one, since a long conversation has thousands of values.
type BatchStore interface {
	Store
	// LoadAll returns a new list with the value of each key, nil where there is none.
	LoadAll(ctx context.Context, keys []string) ([][]byte, error)
	// SaveAll saves entries whose keys all differ: in order, or all at once.
	SaveAll(ctx context.Context, entries []Entry) error
}

// Entry is a key and its value.
type Entry struct {
	Key   string
	Value []byte
}

func inBatches(store Store) BatchStore {
	if batches, ok := store.(BatchStore); ok {
		return batches
	}
	return oneByOne{store}
}

// oneByOne makes a [BatchStore] of any store.
type oneByOne struct{ Store }

func (s oneByOne) LoadAll(ctx context.Context, keys []string) (values [][]byte, err error) {
	values = make([][]byte, len(keys))
	for i, key := range keys {
		if values[i], err = s.Load(ctx, key); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (s oneByOne) SaveAll(ctx context.Context, entries []Entry) error {
	for _, entry := range entries {
		if err := s.Save(ctx, entry.Key, entry.Value); err != nil {
			return err
		}
	}
	return nil
}

// NewMemoryStore returns a store that holds up to sizeLimit bytes, and makes room
// by dropping what has gone unused the longest.
func NewMemoryStore(sizeLimit int) Store { return newMemoryStore(sizeLimit) }

func newMemoryStore(sizeLimit int) *memoryStore {
	return &memoryStore{sizeLimit: sizeLimit, index: map[string]*list.Element{}}
}

type memoryStore struct {
	sizeLimit int

	mu     sync.Mutex
	size   int
	index  map[string]*list.Element
	recent list.List // of entries, the last used first
}

func (e Entry) size() int {
	const bookkeeping = 160
	return len(e.Key) + cap(e.Value) + bookkeeping
}

func (s *memoryStore) Load(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.index[key]
	if element == nil {
		return nil, nil
	}
	s.recent.MoveToFront(element)
	found, _ := element.Value.(Entry)
	return found.Value, nil
}

func (s *memoryStore) Save(_ context.Context, key string, value []byte) error {
	added := Entry{key, value}
	if added.size() > s.sizeLimit {
		return fmt.Errorf("%d bytes do not fit in a store of %d", added.size(), s.sizeLimit)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(s.index[key])
	for s.size+added.size() > s.sizeLimit {
		s.drop(s.recent.Back())
	}
	s.index[key] = s.recent.PushFront(added)
	s.size += added.size()
	return nil
}

func (s *memoryStore) forget(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(s.index[key])
}

func (s *memoryStore) drop(element *list.Element) {
	if element == nil {
		return
	}
	dropped, _ := s.recent.Remove(element).(Entry)
	delete(s.index, dropped.Key)
	s.size -= dropped.size()
}
