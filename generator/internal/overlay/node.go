package overlay

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
)

var (
	// plainText matches what needs no quotes anywhere in YAML, unless it is a keyword.
	plainText = regexp.MustCompile(`^[A-Za-z_$]([\w$ .'()/-]*[\w.)])?$`)
	keyword   = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// text returns a string that every reader of YAML takes for one, whatever it holds.
func text(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	if !plainText.MatchString(s) || keyword.MatchString(s) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func number(n float64) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(n, 'f', -1, 64)}
}

func yes() *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: "true"} }

func list(elements ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: elements}
}

// texts returns a list of strings.
func texts(values []string) *yaml.Node {
	n := list()
	for _, v := range values {
		n.Content = append(n.Content, text(v))
	}
	return compact(n)
}

// A mapping is one that is being built.
type mapping struct{ *yaml.Node }

func newMapping() mapping { return mapping{&yaml.Node{Kind: yaml.MappingNode}} }

func (m mapping) set(key string, value *yaml.Node) mapping {
	m.Content = append(m.Content, text(key), value)
	return m
}

// describe adds a description, unless it is empty.
func (m mapping) describe(doc string) mapping {
	if doc = strings.TrimSpace(doc); doc != "" {
		m.set("description", text(doc))
	}
	return m
}

// lineRoom is about how much text fits on a line after its indentation and key.
const lineRoom = 100

// compact puts n on one line if it is short.
func compact(n *yaml.Node) *yaml.Node {
	if width(n) <= lineRoom {
		n.Style = yaml.FlowStyle
	}
	return n
}

func width(n *yaml.Node) int {
	total := len(n.Value) + len(", ")
	for _, child := range n.Content {
		total += width(child)
	}
	return total
}
