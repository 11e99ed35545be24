package session

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// prepare returns b with its items as they are to be sent. All that providers
// refuse on replay is tidied from here, once for each block.
func (c *config) prepare(b block) (block, error) {
	var items gen.Items
	if err := items.UnmarshalJSON(b.Items); err != nil {
		return b, err
	}
	for len(items) > 0 && isReasoning(items[len(items)-1]) {
		items = items[:len(items)-1] // reasoning is refused without the item that it led to
	}
	foreign := b.Origin != c.origin
	// A server pairs reasoning with its siblings by their ids, so all go or none.
	anonymous := foreign || slices.ContainsFunc(items, needsStorage)

	b.replay = nil
	for _, item := range items {
		if !c.keeps(item, foreign) || b.Origin == "" && isHostedCall(item) {
			continue
		}
		item, err := c.tidy(item, anonymous, foreign)
		if err == nil && c.edit != nil {
			if item = c.edit(item); item == nil {
				continue
			}
			item, err = rewrite(item, func(members) {}) // a copy, as edit may keep its result
		}
		if err != nil {
			return b, err
		}
		b.replay = append(b.replay, item)
	}
	return b, nil
}

func isReasoning(item gen.Item) bool { return item.GetType() == "reasoning" }

// needsStorage reports whether item is reasoning that only its id can bring back.
// A replay cannot count on that: it happens when the server has nothing stored.
func needsStorage(item gen.Item) bool {
	r, ok := item.(*gen.Reasoning)
	return ok && r.EncryptedContent == "" && len(r.Content) == 0
}

// isHostedCall reports whether item is the record of a tool that the provider ran.
// It cannot go without its id, so it is left out once ids have been refused.
func isHostedCall(item gen.Item) bool {
	tag := item.GetType()
	if !strings.HasSuffix(tag, "_call") || strings.Contains(tag, ":") {
		return false
	}
	m, _ := copyAs[members](item) // it was decoded, so it encodes
	return m.text("call_id") == ""
}

// needsID reports whether item may be invalid without its id.
func needsID(item gen.Item) bool {
	switch item.(type) {
	case *gen.Message, *gen.Reasoning, *gen.FunctionCall, *gen.FunctionCallOutput:
		return false
	case *gen.UnknownItem:
		return true
	}
	without, err := rewrite(item, func(m members) { delete(m, "id") })
	return err != nil || validateInput(without) != nil
}

func validateInput(item gen.Item) error { return (&gen.Request{Input: gen.Items{item}}).Validate() }

// keeps reports whether there is anything in item that the server can use.
func (c *config) keeps(item gen.Item, foreign bool) bool {
	switch item := item.(type) {
	case *gen.Reasoning:
		return !foreign && (!needsStorage(item) || len(item.Summary) > 0)
	case *gen.ItemReference:
		return !isStateless(c.template)
	}
	return true
}

// portableID matches the call ids and function names that every provider accepts.
var portableID = regexp.MustCompile(`^[\w-]{1,64}$`)

func (c *config) tidy(item gen.Item, anonymous, foreign bool) (gen.Item, error) {
	rebuild(reflect.ValueOf(item))
	switch item := item.(type) {
	case *gen.Reasoning:
		delete(item.Extra, "status")
	case *gen.FunctionCall:
		if !json.Valid([]byte(item.Arguments)) {
			item.Arguments = "{}" // servers that parse them would refuse every later turn
		}
		if !portableID.MatchString(item.Name) && !item.Has("namespace") && !declares(c.template, item.Name) {
			item.Name = "invalid_name" // likewise; the output tells the model what it wrote
		}
	case *gen.Compaction, *gen.ItemReference:
		return item, nil
	}
	if !anonymous {
		return item, nil
	}
	return rewrite(item, func(m members) {
		if !needsID(item) {
			delete(m, "id")
		}
		if id := m.text("call_id"); foreign && id != "" && !portableID.MatchString(id) {
			sum := sha256.Sum256([]byte(id))
			m["call_id"] = fmt.Appendf(nil, `"call_%x"`, sum[:16])
		}
	})
}

// replayOf returns the items to send for blocks.
func replayOf(blocks []block) gen.Items {
	items := make(gen.Items, 0, len(blocks))
	for _, b := range blocks {
		items = append(items, b.replay...)
	}
	return items
}
