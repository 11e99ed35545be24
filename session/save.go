package session

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// Save returns the committed conversation as JSON, for [Load], with what was learnt
// about its providers. It holds nothing of the client, only the model's name and the
// input from the template, and no credentials of tools that items define.
//
// It may be called during a turn. The calls that are open then stay that turn's to
// run, and a loaded copy never runs them. To survive a crash, use [Open].
func (s *Session) Save() ([]byte, error) {
	data, err := record.Encode(s.whole(), 0)
	if err != nil {
		return nil, whileDoing("saving", err)
	}
	return append(data, '\n'), nil
}

// whole returns the conversation as one record.
func (s *Session) whole() record.Record {
	current := s.current()
	whole := current.Whole()
	whole.Model = s.template.Model
	if current.inTurn {
		whole.Unstarted = nil
	}
	return whole
}

// Load carries on from what [Session.Save] returned. The other arguments are those
// of [New], but the model defaults to the saved one, and the template's input is
// used only after a reset.
func Load(data []byte, client Client, template gen.Request, opts ...Option) (*Session, error) {
	s, err := resume([][]byte{data}, client, template, opts)
	return s, whileDoing("loading", err)
}

// resume returns the session that records add up to.
func resume(records [][]byte, client Client, template gen.Request, opts []Option) (*Session, error) {
	var state record.State
	for n, data := range records {
		change, err := record.Decode(data, n)
		if err == nil {
			err = state.Apply(change)
		}
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", n, err)
		}
	}
	if state.ID == "" {
		return nil, errors.New("there is no record")
	}
	template.Model = cmp.Or(template.Model, state.Model)
	c, err := newConfig(client, template, opts)
	if err != nil {
		return nil, err
	}
	if last := state.Transcript.Back((*record.Block).IsResponse); last == nil || last.Origin != c.originOf(c.template) {
		state.Previous = "" // only its maker can continue from a response
	}
	return c.start(snapshot{State: state}), nil
}
