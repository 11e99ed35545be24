package resolve

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
)

// A success is a response that is no failure. Its content is nil if it has no body.
type success struct{ status, content *yaml.Node }

// successes returns an operation's 2xx responses, or else a default one that a
// client can read. The first gives the result: it has the lowest status of those
// with a body.
func (r *resolver) successes(operation *yaml.Node) []success {
	var full, empty, fallback []success
	for status, response := range members(load.Get(operation, "responses")) {
		if status.Value != "default" && !strings.HasPrefix(status.Value, "2") {
			continue
		}
		switch content := load.Get(r.follow(response), "content"); {
		case status.Value == "default":
			if r.jsonMedia(content).key != nil || r.streamMedia(content).key != nil {
				fallback = []success{{status, content}}
			}
		case hasMembers(content):
			full = append(full, success{status, content})
		default:
			empty = append(empty, success{status, nil})
		}
	}
	if full == nil && empty == nil {
		return fallback
	}
	slices.SortFunc(full, func(a, b success) int { return cmp.Compare(a.status.Value, b.status.Value) })
	return append(full, empty...)
}

// readOtherReplies notes the successes that lack op's result, and warns of those
// that have another.
func (r *resolver) readOtherReplies(op *operation) {
	replies := op.replies
	if op.result == nil && op.event == nil {
		return
	}
	for _, other := range replies[1:] {
		code, err := strconv.Atoi(other.status.Value)
		switch {
		case other.content == nil && err == nil:
			if code != http.StatusNoContent && op.result != nil {
				op.Bodiless = append(op.Bodiless, code)
			}
		case !offers(replies[0].content, other.content):
			r.diags.Warnf(r.doc.Pos(other.status), "%s reads a %s reply as it does a %s, though their bodies differ; "+
				"give both one schema, with oneOf if need be", op.ID, other.status.Value, replies[0].status.Value)
		}
	}
	slices.Sort(op.Bodiless)
}

// offers reports whether content has one of other's media types, with the same schema.
func offers(content, other *yaml.Node) bool {
	for name, entry := range members(other) {
		own := load.Get(content, name.Value)
		if own != nil && alike(load.Get(own, "schema"), load.Get(entry, "schema")) {
			return true
		}
	}
	return false
}

// alike reports whether two nodes are written the same.
func alike(a, b *yaml.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, alike)
}
