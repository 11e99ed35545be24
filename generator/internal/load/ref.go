package load

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

const (
	// maxHops bounds the references that one pointer may lead through.
	maxHops      = 64
	schemaPrefix = "#/components/schemas/"
)

var unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")

// Follow returns the node that the value of a $ref names. That is what [Document.Resolve]
// finds, or else what JSON Schema lets a reference name: a schema with that $id or
// $anchor, or one of the $defs of a schema around it.
func (d *Document) Follow(ref *yaml.Node) (*yaml.Node, diag.List) {
	n, err := d.Resolve(ref.Value)
	if err == nil {
		return n, nil
	}
	if n := d.followInSchemas(ref); n != nil {
		return n, nil
	}
	if problems := d.unfollowed[refKey{d.fileOf(ref), ref.Value}]; problems != nil && d.schema(ref.Value) == nil {
		return nil, problems
	}
	return nil, diag.List{{Pos: d.Pos(ref), Message: err.Error()}}
}

// followInSchemas returns what ref names within or among the schemas around it, or nil.
func (d *Document) followInSchemas(ref *yaml.Node) *yaml.Node {
	id, fragment, _ := strings.Cut(ref.Value, "#")
	holder := d.mappingAt(d.Pos(ref))
	if holder == nil || ref.Value == "" {
		return nil
	}
	if fragment != "" && fragment[0] != '/' {
		return d.identified("#" + fragment)
	}
	around := []*yaml.Node{holder}
	for _, l := range slices.Backward(d.linksTo(holder)) {
		around = append(around, l.parent)
	}
	for _, n := range around {
		root := n
		if id != "" {
			root = d.identified(relativeTo(Get(n, "$id"), id))
		}
		if root == nil {
			continue
		}
		if target, left := d.descend(root, tokensOf(fragment), new(maxHops)); left == nil {
			return target
		}
	}
	return nil
}

// relativeTo returns uri as seen from base, the value of an $id, which may be nil.
func relativeTo(base *yaml.Node, uri string) string {
	if base == nil {
		return uri
	}
	from, err := url.Parse(base.Value)
	if err == nil {
		from, err = from.Parse(uri)
	}
	if err != nil {
		return uri
	}
	return from.String()
}

// identified returns the schema with an $id, or with an $anchor that follows "#", or nil.
func (d *Document) identified(name string) *yaml.Node {
	if d.identities == nil {
		d.identities = map[string]*yaml.Node{}
		d.indexIdentities(d.Root)
	}
	return d.identities[name]
}

func (d *Document) indexIdentities(n *yaml.Node) {
	if id := Get(n, "$id"); id != nil {
		d.identities[id.Value] = n
	}
	if anchor := Get(n, "$anchor"); anchor != nil {
		d.identities["#"+anchor.Value] = n
	}
	for _, child := range n.Content {
		d.indexIdentities(child)
	}
}

// Resolve returns the node that a $ref names by a JSON pointer into this
// document. If that node is a reference too, it is not followed. References and
// wrappers on the way to it are, where the pointer would otherwise lead nowhere.
func (d *Document) Resolve(ref string) (*yaml.Node, error) {
	if ref == "" {
		return nil, errors.New("$ref is empty; put its value in quotes, as YAML takes # to start a comment")
	}
	fragment, isLocal := strings.CutPrefix(ref, "#")
	if !isLocal && d.schema(ref) != nil {
		return nil, fmt.Errorf("$ref %q is not a pointer; write %q", ref, schemaPrefix+ref)
	}
	if !isLocal {
		return nil, fmt.Errorf("$ref %q points outside the document from a place where no other file is read; "+
			"make its target a component, and refer to that", ref)
	}
	n, err := d.pointedTo(d.Root, fragment)
	if err != nil {
		return nil, fmt.Errorf("$ref %q %w", ref, err)
	}
	return n, nil
}

// pointedTo returns the node under root that a JSON pointer names. Its error
// completes a sentence about the reference.
func (d *Document) pointedTo(root *yaml.Node, fragment string) (*yaml.Node, error) {
	if fragment != "" && unescape(fragment)[0] != '/' {
		return nil, fmt.Errorf("is not a JSON pointer; write it like %q", schemaPrefix+"Name")
	}
	n, left := d.descend(root, tokensOf(fragment), new(maxHops))
	if left != nil {
		return nil, fmt.Errorf("points to nothing, as there is no %q; %s",
			left[0], d.suggest(n, left[0], "define it or correct the reference"))
	}
	return n, nil
}

// unescape undoes the percent signs of a URL. One that escapes nothing stands for itself.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// tokensOf returns the keys and indexes that make up a JSON pointer.
func tokensOf(fragment string) []string {
	tokens := strings.Split(unescape(fragment), "/")[1:]
	for i, token := range tokens {
		if strings.Contains(token, "~") {
			tokens[i] = unescapeToken.Replace(token)
		}
	}
	return tokens
}

// lastToken returns the end of a JSON pointer, or "" for that of a whole file.
func lastToken(fragment string) string {
	if tokens := tokensOf(fragment); len(tokens) > 0 {
		return tokens[len(tokens)-1]
	}
	return ""
}

// descend returns the furthest node that tokens lead to from n, and those left over.
// It counts down hops for each reference that it goes through.
func (d *Document) descend(n *yaml.Node, tokens []string, hops *int) (end *yaml.Node, left []string) {
	if len(tokens) == 0 {
		return n, nil
	}
	end, left = n, tokens
	if next := d.child(n, tokens[0]); next != nil {
		if end, left = d.descend(next, tokens[1:], hops); left == nil {
			return end, nil
		}
	}
	parts := d.wrapped(n)
	if ref := d.member(n, "$ref"); ref != nil && strings.HasPrefix(ref.Value, "#/") && *hops > 0 {
		*hops--
		if target, missing := d.descend(d.Root, tokensOf(ref.Value), hops); missing == nil {
			parts = slices.Insert(parts, 0, target)
		}
	}
	for _, part := range slices.Backward(parts) {
		if partEnd, partLeft := d.descend(part, tokens, hops); len(partLeft) < len(left) {
			end, left = partEnd, partLeft
		}
	}
	return end, left
}

// schema returns the one that the document has under name among its components, or nil.
func (d *Document) schema(name string) *yaml.Node { return d.schemaIn(d.Root, name) }

func (d *Document) schemaIn(root *yaml.Node, name string) *yaml.Node {
	schemas := Get(Get(root, "components"), "schemas")
	if schemas == nil {
		return nil
	}
	return d.member(schemas, name)
}

// child returns what one token of a pointer selects in n, or nil.
func (d *Document) child(n *yaml.Node, token string) *yaml.Node {
	if n.Kind != yaml.SequenceNode {
		return d.member(n, token)
	}
	i, err := strconv.Atoi(token)
	if err != nil || i < 0 || i >= len(n.Content) || strconv.Itoa(i) != token {
		return nil
	}
	return n.Content[i]
}
