package load

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/pb33f/go-yaml"
)

// YAML returns the document as block-style YAML without comments, however its
// parts were written.
func (d *Document) YAML() ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(unstyled(d.Root, false)); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// ambiguous matches the strings that the encoder would leave unquoted, although
// a reader of YAML 1.1 takes them for something else.
var ambiguous = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|<<|=|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)

func unstyled(n *yaml.Node, isKey bool) *yaml.Node {
	c := &yaml.Node{Kind: n.Kind, Tag: n.ShortTag(), Value: n.Value}
	switch {
	case isKey || c.Tag == "!!str":
		c.Tag = "!!str"
		// A block scalar can lose white space that it starts with.
		if ambiguous.MatchString(n.Value) || strings.TrimLeftFunc(n.Value, unicode.IsSpace) != n.Value {
			c.Style = yaml.DoubleQuotedStyle
		}
	case c.Tag == "!!null":
		c.Value = "null"
	}
	for i, child := range n.Content {
		c.Content = append(c.Content, unstyled(child, n.Kind == yaml.MappingNode && i%2 == 0))
	}
	return c
}
