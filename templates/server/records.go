//go:build respgen

package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/respgen/respgen/gen"
)

// The kinds of value in the store. A response has a summary and a turn. They are
// apart so that a conversation's size is known before it is loaded, and so that
// loading it does not bring each earlier response's tools and instructions along.
const (
	summaryKind = "response" // by the response's id
	turnKind    = "turn"     // by the response's id
	itemKind    = "item"     // by the item's id, for one whose id does not name its response
	ownedKind   = "owned"    // by the backend's id for an item, for all callers: that one of them has it
	stopKind    = "stop"     // by the response's id: a request to cancel it
	eventsKind  = "events"   // by the response's id and a page number
)

// erased takes the place of a deleted value, as a [Store] has no method to delete.
var erased = []byte("null")

// flag is the value of a key that says all by being there.
var flag = []byte("true")

const recordVersion = 2

// A summary is the stored response, less its items.
type summary struct {
	Version  int                `json:"version"`
	Status   gen.ResponseStatus `json:"status"`
	Size     int                `json:"size"`      // of the conversation, with this response's output
	TurnSize int                `json:"turn_size"` // of this response's turn
	Job      *jobState          `json:"job,omitzero"`
	Response jsontext.Value     `json:"response"`

	// whole is all that version 1 stored: the conversation as an array of items.
	whole []byte
}

// A jobState is what other processes know of a background response.
type jobState struct {
	AliveUntil time.Time `json:"alive_until,omitzero"` // while it runs
	Pages      int       `json:"pages"`                // of events, once it has ended
}

// A storedTurn is what one response added to its conversation.
type storedTurn struct {
	// Size is that in the summary, or zero if the response cannot be continued.
	Size int `json:"size"`
	// Earlier holds the ids of the responses just before this one, the oldest first.
	// The turn of the first names those before it, and so on.
	Earlier []string  `json:"earlier"`
	Input   gen.Items `json:"input"`
	Output  gen.Items `json:"output"`
}

// maxEarlier is the most ids in a turn, and so the most values in one load.
const maxEarlier = 256

// earlierOf returns the ids for a turn that follows all those in chain. It takes as
// many as the largest power of two that divides their number. A turn then has five
// on average, and yet 2,000 turns are loaded in about 12 batches.
func earlierOf(chain []string) []string {
	lowestBit := len(chain) & -len(chain)
	return chain[len(chain)-min(lowestBit, maxEarlier):]
}

// encodeTurn returns the JSON of a [storedTurn], from lists that are encoded already.
func encodeTurn(size int, earlier []string, input, output []byte) []byte {
	ids, _ := jsonv2.Marshal(earlier, lenientJSON) // text always encodes
	start := fmt.Appendf(nil, `{"size":%d,"earlier":%s,"input":`, size, ids)
	return slices.Concat(start, input, []byte(`,"output":`), output, []byte(`}`))
}

func encodeSummary(s summary, response gen.Response) ([]byte, error) {
	response.Output = gen.Items{}
	data, err := response.MarshalJSON()
	if err != nil {
		return nil, err
	}
	s.Version, s.Status, s.Response = recordVersion, response.Status, data
	return jsonv2.Marshal(s, lenientJSON)
}

func decodeRecord(data []byte, into any) error {
	if err := jsonv2.Unmarshal(data, into, lenientJSON); err != nil {
		return fmt.Errorf("reading a stored value: %w", err)
	}
	return nil
}

// loadSummary returns nil if the caller has no such response.
func (c *call) loadSummary(ctx context.Context, id string) (*summary, error) {
	data, err := c.load(ctx, c.key(summaryKind, id))
	switch {
	case data == nil:
		return nil, err
	case jsontext.Value(data).Kind() == '[':
		return &summary{Version: 1, Status: gen.ResponseStatusCompleted, Size: len(data), whole: data}, nil
	}
	s := new(summary)
	if err := decodeRecord(data, s); err != nil {
		return nil, err
	}
	if s.Version != recordVersion {
		return nil, fmt.Errorf("a stored response has version %d, and this server reads up to %d", s.Version, recordVersion)
	}
	return s, nil
}

// loadPrevious is loadSummary for a response that is to be continued. A conversation uses
// all its turns but only its last summary, so an earlier turn may have outlived its own.
func (c *call) loadPrevious(ctx context.Context, id string) (*summary, error) {
	if head, err := c.loadSummary(ctx, id); head != nil || err != nil {
		return head, err
	}
	data, err := c.load(ctx, c.key(turnKind, id))
	if data == nil {
		return nil, err
	}
	var turn struct {
		Size int `json:"size"`
	}
	if err := decodeRecord(data, &turn); err != nil || turn.Size == 0 {
		return nil, err
	}
	return &summary{Status: gen.ResponseStatusCompleted, Size: turn.Size}, nil
}

// loadOutput returns the output of a stored response, or nil if its turn is gone.
func (c *call) loadOutput(ctx context.Context, id string) (gen.Items, error) {
	data, err := c.load(ctx, c.key(turnKind, id))
	if data == nil {
		return nil, err
	}
	var turn struct {
		Output gen.Items `json:"output"`
	}
	err = decodeRecord(data, &turn)
	return append(gen.Items{}, turn.Output...), err
}

// itemsApart returns the output items that need a value of their own to be found by
// id. One whose id is short gets none, since that id may be a stranger's tomorrow.
func itemsApart(response *gen.Response) (apart gen.Items) {
	seen := map[string]bool{}
	for _, item := range response.Output {
		if item == nil || len(item.GetID()) < minUniqueID || seen[item.GetID()] {
			continue
		}
		seen[item.GetID()] = true
		if _, owner, _ := parseItemID(item.GetID()); owner != response.ID {
			apart = append(apart, item)
		}
	}
	return apart
}

// ownedIDs returns the ids by which a backend knows the stored items of a response,
// if it has given them any.
func ownedIDs(response *gen.Response) (ids []string) {
	for _, item := range response.Output {
		if item == nil {
			continue
		}
		id, original := item.GetID(), originalOf(item.GetID())
		if _, _, isOwn := parseItemID(id); original != id || !isOwn && len(id) >= minUniqueID {
			ids = append(ids, original)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// key returns a key for the store that no other caller can arrive at.
func (c *call) key(kind, id string) string { return keyOf(c.caller[:], kind, id) }

// ownedKey is the one key that all callers share. It holds nothing of theirs.
func ownedKey(itemID string) string { return keyOf(nil, ownedKind, itemID) }

func keyOf(caller []byte, kind, id string) string {
	text := hex.AppendEncode(make([]byte, 0, 160), caller)
	sum := sha256.Sum256(append(text, " "+kind+" "+id...))
	return hex.EncodeToString(sum[:])
}

func (c *call) pageKey(id string, page int) string {
	return c.key(eventsKind, strconv.Itoa(page)+" "+id)
}

// load returns nil for a value that is forgotten or deleted.
func (c *call) load(ctx context.Context, key string) ([]byte, error) {
	values, err := c.loadAll(ctx, []string{key})
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

func (c *call) loadAll(ctx context.Context, keys []string) ([][]byte, error) {
	values, err := inBatches(c.Store).LoadAll(ctx, keys)
	if err != nil {
		return nil, c.storeFailure(ctx, err)
	}
	for i, value := range values {
		if len(value) == 0 || string(value) == string(erased) {
			values[i] = nil
		}
	}
	return values, nil
}

func (c *call) save(ctx context.Context, entries ...Entry) error {
	for i := range entries {
		entries[i].Value = gen.WithoutCredentials(entries[i].Value)
	}
	if err := inBatches(c.Store).SaveAll(ctx, entries); err != nil {
		return c.storeFailure(ctx, err)
	}
	return nil
}

// storeFailure logs a store's error, which may name hosts and accounts, and returns
// what the client may know of it.
func (c *call) storeFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	c.Logger.ErrorContext(ctx, "the store failed", "error", err)
	return problem(http.StatusInternalServerError, "server_error", "",
		"The server's store of responses is unavailable. Try again later.")
}
