// Package record holds a conversation's state, the records that change it, and
// their stored form.
//
// A state is the sum of its records. A journal has one record for each change. A
// saved conversation is a single record that leads from nothing to the whole state.
package record

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/gauge"
)

// version is that of the stored form. A member that an older reader can do without
// needs no new version.
const version = 1

// Record is one change to a conversation.
type Record struct {
	// ID, if set, makes the record a whole conversation, which replaces all before it.
	ID string `json:"id,omitzero"`
	// Model is the template's, in a whole conversation.
	Model string `json:"model,omitzero"`
	// Keep, if set, is how many blocks of the transcript stay.
	Keep *int `json:"keep,omitzero"`
	// Head replaces the state's, if the record has an ID, a Keep or a response. Any other
	// record may set its Format.
	Head
	// Usage is added to the state's.
	Usage Usage `json:"usage,omitzero"`
	// Learnt replaces the lessons about the providers that it names.
	Learnt map[string]Lessons `json:"learnt,omitempty"`
	// Started lists the calls of the [Round] that are about to run.
	Started []int `json:"started,omitempty"`
	// Blocks are added to the transcript. Outputs join those that the round has.
	Blocks []*Block `json:"-"`
}

// Head is what is known about the last response.
type Head struct {
	// Previous is its id, if a chain can start from it.
	Previous string `json:"previous_response_id,omitzero"`
	// Stored says whether the server claims to keep it.
	Stored bool `json:"stored,omitzero"`
	// Unstarted lists the calls of its [Round] that the session is to run, and that
	// are known not to have begun.
	Unstarted []int `json:"unstarted,omitempty"`
	// Format is the one that the answer of its unfinished turn has to follow.
	Format *gen.JSONSchemaFormat `json:"format,omitzero"`
	// Gauge is what its token counts showed.
	Gauge gauge.Gauge `json:"gauge,omitzero"`
}

// Usage is a sum of tokens.
type Usage struct {
	InputTokens      int `json:"input_tokens"`
	CachedTokens     int `json:"cached_tokens"`
	OutputTokens     int `json:"output_tokens"`
	ReasoningTokens  int `json:"reasoning_tokens"`
	TotalTokens      int `json:"total_tokens"`
	CacheWriteTokens int `json:"cache_write_tokens,omitzero"`
}

// Add adds more to u.
func (u *Usage) Add(more Usage) {
	u.InputTokens += more.InputTokens
	u.CachedTokens += more.CachedTokens
	u.OutputTokens += more.OutputTokens
	u.ReasoningTokens += more.ReasoningTokens
	u.TotalTokens += more.TotalTokens
	u.CacheWriteTokens += more.CacheWriteTokens
}

type storedRecord struct {
	Version int `json:"version"`
	// Number is the record's place in its journal, which shows one that is lost or doubled.
	Number int `json:"n,omitzero"`
	Record
	Transcript []storedBlock `json:"transcript,omitzero"`
}

type storedBlock struct {
	Block
	JSON jsontext.Value `json:"items"`
}

// asReceived lets through all that the codec of items does.
var asReceived = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// Encode returns the stored form of record number n: one line of JSON, with no credentials.
func Encode(r Record, n int) ([]byte, error) {
	stored := storedRecord{Version: version, Number: n, Record: r}
	if r.ID != "" {
		stored.Transcript = make([]storedBlock, 0, len(r.Blocks)) // a whole conversation always has a list
	}
	for _, b := range r.Blocks {
		items := jsontext.Value("[]")
		if len(b.Items) > 0 {
			var err error
			if items, err = b.Items.MarshalJSON(); err != nil {
				return nil, err
			}
		}
		stored.Transcript = append(stored.Transcript, storedBlock{*b, gen.WithoutCredentials(items)})
	}
	return json.Marshal(&stored, asReceived)
}

// Decode reads record number n. The first has to be a whole conversation.
func Decode(data []byte, n int) (Record, error) {
	var stored storedRecord
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &stored, asReceived)
	switch {
	case stored.Version > version: // whatever else has changed
		return Record{}, fmt.Errorf("the conversation has version %d, and this program reads up to %d", stored.Version, version)
	case err != nil:
		return Record{}, fmt.Errorf("this is not a saved conversation: %w", err)
	case stored.Version < 1, n == 0 && (stored.ID == "" || stored.Transcript == nil):
		return Record{}, errors.New("this is not a saved conversation: it lacks a version, an id or a transcript")
	case stored.Number != n:
		return Record{}, fmt.Errorf("it was written as record %d, so one is lost or out of place", stored.Number)
	}
	for i, b := range stored.Transcript {
		block, err := b.decode()
		if err != nil {
			return Record{}, fmt.Errorf("transcript[%d]: %w", i, err)
		}
		stored.Blocks = append(stored.Blocks, block)
	}
	return stored.Record, nil
}

func (b storedBlock) decode() (_ *Block, err error) {
	switch b.Kind {
	case Input, Calls, Outputs, Answer, Compacted:
	default:
		return nil, fmt.Errorf("the kind %q is unknown", b.Kind)
	}
	if b.JSON.Kind() != '[' {
		return nil, errors.New("it has no list of items")
	}
	b.Items, err = decodeItems(b.JSON)
	return new(b.Block), err
}
