package load

import (
	"bytes"

	"github.com/pb33f/go-yaml"
)

// YAML returns the document as block-style YAML without comments, however its
// parts were written.
func (d *Document) YAML() ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(unstyled(d.Root)); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func unstyled(n *yaml.Node) *yaml.Node {
	c := &yaml.Node{Kind: n.Kind, Tag: n.ShortTag(), Value: n.Value}
	switch {
	case c.Tag == "!!null":
		c.Value = "null"
	case c.Tag == "!!str":
		// Encoding the string, unlike a node, also quotes what YAML 1.1 readers
		// take for a boolean or a number.
		if err := c.Encode(n.Value); err != nil {
			c.SetString(n.Value)
		}
	}
	for _, child := range n.Content {
		c.Content = append(c.Content, unstyled(child))
	}
	return c
}
