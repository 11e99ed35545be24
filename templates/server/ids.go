//go:build respgen

package server

import (
	"crypto/rand"
	"strings"

	"github.com/respgen/respgen/gen"
)

// A response's id is "resp_" and a random token. The id of each of its items ends
// in the same token, so the item is found through the response, and goes with it:
//
//	msg_0_<token>       the first item of a response that was written here
//	msg_u123_<token>    a forwarded item whose upstream id is msg_123
//	item_w123_<token>   a forwarded item whose whole upstream id is 123
//	msg_i3_<token>      the fourth input item in a list, which came without an id
const (
	responsePrefix = "resp_"
	aliasMark      = "u"
	wholeAliasMark = "w"
	inputMark      = "i"
	tokenLength    = 26
	tokenAlphabet  = "abcdefghijklmnopqrstuvwxyz234567"
)

// minUniqueID is the length from which an id that a backend gives is taken not to recur.
const minUniqueID = 20

// newID returns an id that cannot be guessed.
func newID(prefix string) string { return prefix + strings.ToLower(rand.Text()[:tokenLength]) }

func itemID(prefix, label, responseID string) string {
	return prefix + "_" + label + "_" + strings.TrimPrefix(responseID, responsePrefix)
}

// parseItemID is the inverse of itemID. It fails for an id that is not this server's.
func parseItemID(id string) (label, responseID string, ok bool) {
	_, rest, _ := strings.Cut(id, "_")
	label, token, found := strings.CutLast(rest, "_")
	if !found || label == "" || len(token) != tokenLength || strings.Trim(token, tokenAlphabet) != "" {
		return "", "", false
	}
	return label, responsePrefix + token, strings.ContainsAny(label[:1], aliasMark+wholeAliasMark+inputMark+"0123456789")
}

// prefixOf returns what the id of such an item usually begins with.
func prefixOf(item gen.Item) string {
	switch item.(type) {
	case *gen.Message:
		return "msg"
	case *gen.Reasoning:
		return "rs"
	case *gen.Compaction:
		return "cmp"
	case *gen.FunctionCall:
		return "fc"
	}
	return "item"
}

// aliasOf returns this server's id for an item that upstream calls id. It holds
// that id, which some providers need back to read their encrypted reasoning.
func aliasOf(id, responseID string) string {
	if prefix, rest, found := strings.Cut(id, "_"); found {
		return itemID(prefix, aliasMark+rest, responseID)
	}
	return itemID("item", wholeAliasMark+id, responseID)
}

// originalOf is the inverse of aliasOf. It returns any other id as it is.
func originalOf(id string) string {
	label, _, _ := parseItemID(id)
	if rest, isAlias := strings.CutPrefix(label, aliasMark); isAlias {
		prefix, _, _ := strings.Cut(id, "_")
		return prefix + "_" + rest
	}
	if whole, isAlias := strings.CutPrefix(label, wholeAliasMark); isAlias {
		return whole
	}
	return id
}

// withOriginalIDs returns an item as the upstream server knows it.
func withOriginalIDs(item gen.Item) (gen.Item, error) {
	if item == nil {
		return nil, nil
	}
	// Some outputs, such as an approval, name their call by its item id.
	if output, ok := item.(gen.ToolCallOutput); ok {
		if original := originalOf(output.GetCallID()); original != output.GetCallID() {
			output.SetCallID(original)
		}
	}
	return withID(item, originalOf(item.GetID()))
}

// withID returns item, or a copy of it, with the given id.
func withID(item gen.Item, id string) (gen.Item, error) {
	if item.GetID() == id {
		return item, nil
	}
	switch item := item.(type) {
	case *gen.Message:
		return changed(item, func(own *gen.Message) { own.ID = id }), nil
	case *gen.Reasoning:
		return changed(item, func(own *gen.Reasoning) { own.ID = id }), nil
	case *gen.FunctionCall:
		return changed(item, func(own *gen.FunctionCall) { own.ID = id }), nil
	}
	return edit(item, gen.UnmarshalItem, func(members gen.Extra) { members["id"] = jsonOf(id) })
}
