package resolve

import (
	"cmp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
)

const plainJSON = "application/json"

// A mediaEntry is one media type of a body. Its zero value is none.
type mediaEntry struct {
	key  *yaml.Node // the media type, as written
	node *yaml.Node
}

func isJSON(mediaType string) bool {
	return mediaType == plainJSON || mediaType == "text/json" || strings.HasSuffix(mediaType, "+json") && !isJSONLines(mediaType)
}

// coversJSON recognises the ranges of media types that JSON is in.
func coversJSON(mediaType string) bool { return mediaType == "*/*" || mediaType == "application/*" }

func isEventStream(mediaType string) bool { return mediaType == "text/event-stream" }

// isJSONLines recognises the many names of a stream with a JSON value on each line.
func isJSONLines(mediaType string) bool {
	_, subtype, _ := strings.Cut(mediaType, "/")
	names := []string{"jsonl", "jsonlines", "json-lines", "ndjson", "json-seq", "json-stream", "stream+json"}
	return slices.Contains(names, strings.TrimPrefix(subtype, "x-")) || strings.HasSuffix(subtype, "+json-seq")
}

// essence returns a media type without its parameters.
func essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// media returns the first entry of content that the first test accepts, or else the next.
func (r *resolver) media(content *yaml.Node, tests ...func(string) bool) mediaEntry {
	for _, wanted := range tests {
		for key, node := range members(content) {
			if wanted(essence(key.Value)) {
				return mediaEntry{key, r.follow(node)}
			}
		}
	}
	return mediaEntry{}
}

// jsonMedia returns the entry of content that is for JSON. A range counts unless its schema
// may be that of plain text or a file, as some frameworks write */* for every reply.
func (r *resolver) jsonMedia(content *yaml.Node) mediaEntry {
	if entry := r.media(content, func(mediaType string) bool { return mediaType == plainJSON }, isJSON); entry.key != nil {
		return entry
	}
	entry := r.media(content, coversJSON)
	if isText, known := r.dataIsText([]*yaml.Node{load.Get(entry.node, "schema")}); isText || !known {
		return mediaEntry{}
	}
	return entry
}

func (r *resolver) streamMedia(content *yaml.Node) mediaEntry {
	return r.media(content, isEventStream, isJSONLines)
}

// unusualType returns the entry's media type, or "" if the client's usual one will
// do. So it does for a range, which names no type to send.
func (m mediaEntry) unusualType() string {
	if m.key == nil {
		return ""
	}
	if name := essence(m.key.Value); name == plainJSON || isEventStream(name) || strings.Contains(name, "*") {
		return ""
	}
	return m.key.Value
}

// mediaSchema parses the schema of a media type or a parameter, which is called
// name if it is written in place.
func (r *resolver) mediaSchema(holder *yaml.Node, name string) *schema {
	return r.heldSchema(holder, cmp.Or(load.Get(holder, "itemSchema"), load.Get(holder, "schema")), name)
}

// heldSchema is mediaSchema for a node that has been found in holder, or for none.
func (r *resolver) heldSchema(holder, node *yaml.Node, name string) *schema {
	if holder == nil {
		return nil
	}
	if node == nil {
		s := r.newSchema(&yaml.Node{Kind: yaml.MappingNode}) // with no keywords, so any value
		s.name, s.pos = name, r.doc.Pos(holder)
		return s
	}
	return r.parseAt(node, place{name: cmp.Or(r.shared[holder], name)})
}

// warnOfUnusedMedia names the media types of a body that no method sends or asks for.
// Another name for the same JSON is no loss.
func (r *resolver) warnOfUnusedMedia(op *operation, content *yaml.Node, asJSON, asStream mediaEntry) {
	var unused []string
	var first *yaml.Node
	for key, node := range members(content) {
		mayBeJSON := isJSON(essence(key.Value)) || coversJSON(essence(key.Value)) && asJSON.key != nil
		sameJSON := mayBeJSON && alike(load.Get(r.follow(node), "schema"), load.Get(asJSON.node, "schema"))
		if key != asJSON.key && key != asStream.key && !sameJSON {
			unused, first = append(unused, key.Value), cmp.Or(first, key)
		}
	}
	if unused != nil {
		r.diags.Warnf(r.doc.Pos(first), "%s has no method for %q, only for %q; remove the one that you do not want in an overlay",
			op.ID, strings.Join(unused, ", "), cmp.Or(asJSON.key, asStream.key).Value)
	}
}

// isEmptyBody reports whether a request body has nothing that a caller could send, and
// may be left out. Some documents give one to every operation.
func (r *resolver) isEmptyBody(body *yaml.Node) bool {
	if isTrue(load.Get(body, "required")) {
		return false
	}
	for _, entry := range members(load.Get(body, "content")) {
		node := r.follow(load.Get(r.follow(entry), "schema"))
		for key, value := range members(node) {
			switch key.Value {
			case "title", "description":
			case "type":
				if value.Value != "object" {
					return false
				}
			default: // such as properties: {} and additionalProperties: false
				if hasMembers(value) || isTrue(value) || key.Value == "additionalProperties" && value.Kind == yaml.MappingNode {
					return false
				}
			}
		}
		if load.Get(node, "properties") == nil && load.Get(node, "additionalProperties") == nil {
			return false // it takes anything
		}
	}
	return true
}
