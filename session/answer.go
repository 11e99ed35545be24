package session

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/schema"
)

// An answerCheck is what a turn's answer has to pass before it is committed.
type answerCheck struct {
	format *gen.JSONSchemaFormat
	schema *schema.Schema
	decode func(data []byte) error // or nil
}

// checkOf returns the check for a turn that an earlier [Ask] left unfinished.
func checkOf(format *gen.JSONSchemaFormat) (*answerCheck, error) {
	wanted, err := schema.Parse(format.Schema)
	return &answerCheck{format: format, schema: wanted}, err
}

// read returns the text of the answer in a response. That is all of its messages, if they
// make up one JSON value, or else the last that is one: models repeat themselves, start
// again and add remarks.
func (c *answerCheck) read(resp *gen.Response) (string, error) {
	all := resp.OutputText()
	text := all
	if !json.Valid([]byte(all)) {
		for _, item := range resp.Output {
			// The joined text has commentary only if there is nothing else.
			message, ok := item.(*gen.Message)
			if ok && json.Valid([]byte(message.Text())) && strings.Contains(all, message.Text()) {
				text = message.Text()
			}
		}
	}
	data, err := c.schema.Check([]byte(text))
	if err == nil && c.decode != nil {
		err = c.decode(data)
	}
	if err != nil {
		return all, fmt.Errorf("%w: %w", ErrSchema, err)
	}
	return text, nil
}
