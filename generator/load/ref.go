package load

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// Resolve returns the node that a $ref names by a JSON pointer into this
// document. If that node is a reference too, it is not followed.
func (d *Document) Resolve(ref string) (*yaml.Node, error) {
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
	n := d.Root
	for token := range strings.SplitSeq(pointer[1:], "/") {
		if strings.Contains(token, "~") {
			token = pointerEscapes.Replace(token)
		}
		next := d.child(n, token)
		if next == nil {
			return nil, fmt.Errorf("$ref %q points to nothing, as there is no %q; %s",
				ref, token, d.suggest(n, token, "define it or correct the reference"))
		}
		n = next
	}
	return n, nil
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
