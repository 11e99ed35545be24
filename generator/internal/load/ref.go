package load

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// Resolve returns the node that a $ref names by a JSON pointer into this
// document. If that node is a reference too, it is not followed. References and
// wrappers on the way to it are, where the pointer would otherwise lead nowhere.
func (d *Document) Resolve(ref string) (*yaml.Node, error) {
	hops := maxHops
	return d.resolve(ref, &hops)
}

// maxHops bounds the references that one pointer may lead through.
const maxHops = 64

func (d *Document) resolve(ref string, hops *int) (*yaml.Node, error) {
	if ref == "" {
		return nil, errors.New("$ref is empty; put its value in quotes, as YAML takes # to start a comment")
	}
	fragment, local := strings.CutPrefix(ref, "#")
	if !local {
		if _, pointer, _ := strings.Cut(ref, "#"); pointer == "" && d.schema(ref) != nil {
			return nil, fmt.Errorf("$ref %q is not a pointer; write %q", ref, schemaPrefix+ref)
		}
		return nil, fmt.Errorf("$ref %q points outside the document, and no other file is read; copy its target into components and refer to that", ref)
	}
	pointer, err := url.PathUnescape(fragment)
	if err != nil {
		pointer = fragment // a percent sign that escapes nothing stands for itself
	}
	if pointer == "" {
		return d.Root, nil
	}
	if pointer[0] != '/' {
		return nil, fmt.Errorf("$ref %q is not a JSON pointer; write it like %q", ref, schemaPrefix+"Name")
	}
	tokens := strings.Split(pointer[1:], "/")
	for i, token := range tokens {
		if strings.Contains(token, "~") {
			tokens[i] = pointerEscapes.Replace(token)
		}
	}
	n, left := d.descend(d.Root, tokens, hops)
	if len(left) > 0 {
		return nil, fmt.Errorf("$ref %q points to nothing, as there is no %q; %s",
			ref, left[0], d.suggest(n, left[0], "define it or correct the reference"))
	}
	return n, nil
}

// descend returns the furthest node that tokens lead to from n, and those left over.
func (d *Document) descend(n *yaml.Node, tokens []string, hops *int) (*yaml.Node, []string) {
	if len(tokens) == 0 {
		return n, nil
	}
	end, left := n, tokens
	if next := d.child(n, tokens[0]); next != nil {
		if end, left = d.descend(next, tokens[1:], hops); left == nil {
			return end, nil
		}
	}
	parts := d.wrapped(n)
	if ref := d.member(n, "$ref"); ref != nil && *hops > 0 {
		*hops--
		if target, err := d.resolve(ref.Value, hops); err == nil {
			parts = slices.Insert(parts, 0, target)
		}
	}
	for _, part := range slices.Backward(parts) {
		if e, l := d.descend(part, tokens, hops); len(l) < len(left) {
			end, left = e, l
		}
	}
	return end, left
}

const schemaPrefix = "#/components/schemas/"

func (d *Document) schema(name string) *yaml.Node {
	schemas := Get(Get(d.Root, "components"), "schemas")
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
