package session

import (
	"errors"
	"fmt"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// copyTemplate returns a deep copy of a request that a session can use.
func copyTemplate(template *gen.Request) (*gen.Request, error) {
	req := new(gen.Request)
	data, err := template.MarshalJSON()
	if err == nil {
		err = req.UnmarshalJSON(data)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the template: %w", err)
	case req.PreviousResponseID != "", req.Has("conversation"):
		return nil, errors.New("the template has previous_response_id or conversation, but the session keeps the history; " +
			"give earlier items as its input")
	case req.Tools == nil && req.Has("tools"):
		return nil, errors.New("the template has a tool that is nil or not an object")
	case req.Has("input"):
		return nil, errors.New("an edit, a hook or Extra sets the input; give that as the turn's input, or as Step.Input")
	case req.Background != nil && *req.Background:
		return nil, errors.New("the template asks for background mode, but a turn waits for its response")
	}
	return req, nil
}

// copyInput returns a deep copy of input, as items.
func copyInput(input gen.Input, template *gen.Request) (gen.Items, error) {
	var items gen.Items
	switch input := input.(type) {
	case gen.Text:
		return gen.Items{gen.UserMessage(string(input))}, nil
	case gen.Items:
		items = input
	default:
		data, err := input.MarshalJSON()
		if err != nil || items.UnmarshalJSON(data) != nil {
			return nil, fmt.Errorf("the input is a %T, and neither a text nor a list of items", input)
		}
	}
	items, err := record.Copy(items)
	if err != nil {
		return nil, fmt.Errorf("the input: %w", err)
	}
	for i, item := range items {
		if _, ok := item.(*gen.ItemReference); ok && template.Store != nil && !*template.Store {
			return nil, fmt.Errorf("input[%d] refers to a stored item, but store is false; send the item itself", i)
		}
	}
	return items, nil
}

// editTemplate returns the template of one turn. With no edits, that is template itself.
func editTemplate(template *gen.Request, edits []Edit) (*gen.Request, error) {
	if len(edits) == 0 {
		return template, nil
	}
	req, err := copyTemplate(template)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		edit(req)
	}
	return copyTemplate(req)
}
