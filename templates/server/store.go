//go:build respgen

package server

import (
	"container/list"
	"context"
	"fmt"
	"sync"
)

// Store keeps what previous_response_id and item references stand for. It may
// forget anything at any time, and must be safe for concurrent use.
//
// A key is 64 hexadecimal digits: a hash of the caller and an id, so a store need
// not keep callers apart, and never sees credentials. A value is JSON that stands
// alone. Neither side changes a value once it has been passed.
type Store interface {
	// Load returns the value of a key, or nil and no error if there is none.
	Load(ctx context.Context, key string) ([]byte, error)
	// Save sets the value of a key.
	Save(ctx context.Context, key string, value []byte) error
}

// NewMemoryStore returns a store that holds up to sizeLimit bytes, and makes room
// by dropping what has gone unused the longest.
func NewMemoryStore(sizeLimit int) Store {
	return &memoryStore{sizeLimit: sizeLimit, index: map[string]*list.Element{}}
}

type memoryStore struct {
	sizeLimit int

	mu     sync.Mutex
	size   int
	index  map[string]*list.Element
	recent list.List // of entries, the last used first
}

type entry struct {
	key   string
	value []byte
}

func (e entry) size() int {
	const bookkeeping = 160
	return len(e.key) + cap(e.value) + bookkeeping
}

func (s *memoryStore) Load(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.index[key]
	if element == nil {
		return nil, nil
	}
	s.recent.MoveToFront(element)
	found, _ := element.Value.(entry)
	return found.value, nil
}

func (s *memoryStore) Save(_ context.Context, key string, value []byte) error {
	added := entry{key, value}
	if added.size() > s.sizeLimit {
		return fmt.Errorf("%d bytes do not fit in a store of %d", added.size(), s.sizeLimit)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.index[key]; old != nil {
		s.drop(old)
	}
	for s.size+added.size() > s.sizeLimit {
		s.drop(s.recent.Back())
	}
	s.index[key] = s.recent.PushFront(added)
	s.size += added.size()
	return nil
}

func (s *memoryStore) drop(element *list.Element) {
	dropped, _ := s.recent.Remove(element).(entry)
	delete(s.index, dropped.key)
	s.size -= dropped.size()
}
