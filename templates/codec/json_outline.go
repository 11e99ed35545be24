package codec

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"math"
	"strconv"
)

// A node is a JSON value as Validate sees it: what would be encoded, without the
// work of writing it and reading it back.
type node struct {
	name     string   // of a member
	kind     jsonType // a whole number is both jsonNumber and jsonInteger
	text     string   // a string's text, or "true" or "false"
	number   float64
	children []node // the members or elements
	unread   []byte // raw JSON, which is only split into children if a rule looks inside
}

// An outline builds the nodes of one value from a walk. It has a list of nodes for
// each depth, in which the children of one array or object lie side by side.
type outline struct {
	levels []outlineLevel
	depth  int

	// The name of the member that comes next: a key as the generator wrote it, or else plain.
	key, name string
}

type outlineLevel struct {
	nodes []node
	first int // the first child of the array or object that is open on the level above
}

// maxPooledNodes is the most nodes that a pooled walker keeps room for.
const maxPooledNodes = 16 << 10

var errInvalidRaw = errors.New("raw JSON is not valid")

// root returns the value as a whole.
func (o *outline) root() *node { return &o.levels[0].nodes[0] }

// reset empties o, so that it pins nothing of the value.
func (o *outline) reset() {
	room := 0
	for i := range o.levels {
		level := &o.levels[i]
		room += cap(level.nodes)
		if len(level.nodes) > 0 {
			clear(level.nodes)
			level.nodes = level.nodes[:0]
		}
	}
	o.key, o.name = "", ""
	if room > maxPooledNodes {
		o.levels = nil
	}
}

func (o *outline) level() *outlineLevel {
	if o.depth == len(o.levels) {
		o.levels = append(o.levels, outlineLevel{})
	}
	return &o.levels[o.depth]
}

// add returns a new node for the caller to fill in.
func (o *outline) add(kind jsonType) *node {
	level := o.level()
	if len(level.nodes) < cap(level.nodes) {
		level.nodes = level.nodes[:len(level.nodes)+1] // reset has cleared it
	} else {
		level.nodes = append(level.nodes, node{})
	}
	n := &level.nodes[len(level.nodes)-1]
	n.kind = kind
	if o.key != "" {
		n.name, o.key = nameOfKey(o.key), ""
	} else {
		n.name = o.name
	}
	return n
}

func (o *outline) open(kind jsonType) {
	o.add(kind)
	o.depth++
	level := o.level()
	level.first = len(level.nodes)
}

func (o *outline) close() {
	level := o.level()
	o.depth--
	parents := o.level().nodes
	parents[len(parents)-1].children = level.nodes[level.first:]
}

func (o *outline) addFloat(f float64) {
	kind := jsonNumber
	if f == math.Trunc(f) && f >= math.MinInt64 && f < math.MaxUint64 {
		kind |= jsonInteger
	}
	o.add(kind).number = f
}

// addLiteral adds valid JSON with no space around it.
func (o *outline) addLiteral(text string) {
	switch kind := typeOf(text[0]); {
	case kind == jsonString:
		o.add(kind).text = unquoteLiteral(text)
	case kind == jsonBoolean || kind == jsonNull:
		o.add(kind).text = text
	case text == "[]" || text == "{}":
		o.add(kind)
	case kind == jsonNumber:
		o.addNumber([]byte(text))
	default:
		o.add(kind).unread = []byte(text)
	}
}

func (o *outline) addNumber(raw []byte) {
	if whole, ok := parseInt(raw); ok {
		o.add(jsonNumber | jsonInteger).number = float64(whole)
		return
	}
	n := o.add(jsonNumber)
	n.number, _ = strconv.ParseFloat(string(raw), 64) // infinite if out of range
	if _, ok := parseUint(raw); ok {
		n.kind |= jsonInteger
	}
}

// addRaw checks raw and adds it.
func (o *outline) addRaw(raw []byte) error {
	if !jsontext.Value(raw).IsValid(lenientText...) {
		return errInvalidRaw
	}
	if raw = bytes.TrimSpace(raw); isNumber(raw) {
		o.addNumber(raw) // which shows whether it is whole
	} else {
		o.add(typeOf(raw[0])).unread = raw
	}
	return nil
}

// read fills in n if it is raw JSON, with all that is inside it.
func (n *node) read() {
	if n.unread == nil {
		return
	}
	var o outline
	var in cursor
	in.reset(n.unread, lenientText)
	for {
		token, err := in.tokens.ReadToken()
		if err != nil {
			break // at the end, as addRaw has checked it
		}
		container, length := in.tokens.StackIndex(in.tokens.StackDepth())
		switch kind := byte(token.Kind()); {
		case kind == '{' || kind == '[':
			o.open(typeOf(kind))
		case kind == '}' || kind == ']':
			o.close()
		case container == '{' && length%2 == 1:
			o.name = token.String()
		case kind == '"':
			o.add(jsonString).text = token.String()
		default:
			o.addLiteral(token.String())
		}
	}
	o.root().name = n.name
	*n = *o.root()
}

// member returns the last member called name, or nil.
func (n *node) member(name string) *node {
	for i := len(n.children) - 1; i >= 0; i-- {
		if m := &n.children[i]; m.name == name {
			return m
		}
	}
	return nil
}

// String returns the text of a string, or the JSON of another scalar.
func (n *node) String() string {
	n.read()
	if n.kind&jsonNumber != 0 {
		return strconv.FormatFloat(n.number, 'g', -1, 64)
	}
	return n.text
}
