package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
)

const (
	savedVersion  = 1
	byteOrderMark = "\uFEFF"
)

// saved is the form of a conversation on disk.
type saved struct {
	Version  int     `json:"version"`
	ID       string  `json:"id"`
	Model    string  `json:"model"`
	Previous string  `json:"previous_response_id,omitzero"`
	Stored   bool    `json:"stored,omitzero"`
	Usage    Usage   `json:"usage"`
	Blocks   []block `json:"transcript"`
}

// Save returns the committed conversation as JSON, for [Load]. It holds nothing of
// the client, only the model's name and the input from the template, and no
// credentials of tools that items define.
//
// It may be called during a turn, but the outputs of a response's calls are
// committed together, when the last has ended. The example saves after each step.
func (s *Session) Save() ([]byte, error) {
	current := s.current()
	file := saved{
		Version: savedVersion, ID: s.id, Model: s.template.Model,
		Previous: current.previous, Stored: current.stored, Usage: current.usage,
		Blocks: append([]block{}, current.blocks...),
	}
	for i := range file.Blocks {
		file.Blocks[i].Items = withoutCredentials(file.Blocks[i].Items, false)
	}
	data, err := marshal(file)
	if err != nil {
		return nil, fmt.Errorf("session: saving: %w", err)
	}
	return append(data, '\n'), nil
}

// withoutCredentials takes a list of items, or of tools, and removes the members
// in which a tool's definition carries a token.
func withoutCredentials(list json.RawMessage, ofTools bool) json.RawMessage {
	var objects []members
	if !ofTools && !bytes.Contains(list, []byte(`"tools"`)) || json.Unmarshal(list, &objects) != nil {
		return list
	}
	for _, m := range objects {
		if ofTools {
			delete(m, "authorization")
			delete(m, "headers")
		}
		if tools, ok := m["tools"]; ok {
			m["tools"] = withoutCredentials(tools, true)
		}
	}
	data, _ := marshal(objects) // they were decoded, so they encode
	return data
}

// Load carries on from what [Session.Save] returned. The other arguments are those
// of [New], but the model defaults to the saved one, and the template's input is
// used only after a reset.
func Load(data []byte, client Client, template gen.Request, opts ...Option) (*Session, error) {
	s, err := load(data, client, template, opts)
	if err != nil {
		return nil, fmt.Errorf("session: loading: %w", err)
	}
	return s, nil
}

func load(data []byte, client Client, template gen.Request, opts []Option) (*Session, error) {
	var file saved
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte(byteOrderMark)), &file)
	switch {
	case file.Version > savedVersion: // whatever else has changed
		return nil, fmt.Errorf("the conversation has version %d, and this program reads up to %d", file.Version, savedVersion)
	case err != nil:
		return nil, fmt.Errorf("this is not a saved conversation: %w", err)
	case file.Version < 1, file.ID == "", file.Blocks == nil:
		return nil, errors.New("this is not a saved conversation: it lacks a version, an id or a transcript")
	}
	template.Model = cmp.Or(template.Model, file.Model, defaultModel)
	c, err := newConfig(client, template, opts)
	if err != nil {
		return nil, err
	}

	loaded := state{usage: file.Usage}
	for i, b := range file.Blocks {
		if err = loaded.admits(b); err == nil {
			b, err = c.prepare(b)
		}
		if err != nil {
			return nil, fmt.Errorf("transcript[%d]: %w", i, err)
		}
		loaded.blocks = append(loaded.blocks, b)
	}
	if i := loaded.after(block.isResponse); i > 0 && loaded.blocks[i-1].Origin == c.origin {
		loaded.previous, loaded.stored = file.Previous, file.Stored
	}
	return c.start(file.ID, loaded), nil
}

// admits returns the reason that a saved block cannot come next, if any.
func (st state) admits(b block) error {
	var last kind
	if n := len(st.blocks); n > 0 {
		last = st.blocks[n-1].Kind
	}
	switch {
	case !slices.Contains([]kind{kindInput, kindCalls, kindOutputs, kindAnswer, kindCompacted}, b.Kind):
		return fmt.Errorf("the kind %q is unknown", b.Kind)
	case !bytes.HasPrefix(b.Items, []byte("[")):
		return errors.New("it has no list of items")
	case b.Kind == kindOutputs && last != kindCalls:
		return errors.New("outputs follow no calls")
	case b.Kind == kindCompacted && last != "":
		return errors.New("a compacted part is not first")
	case b.Kind != kindOutputs && (last == kindCalls || last == kindOutputs) && len(st.openCalls()) > 0:
		return errors.New("a call before it has no output")
	}
	return nil
}
