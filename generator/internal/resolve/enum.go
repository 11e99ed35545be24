package resolve

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// A literal is a value of an enum.
type literal struct {
	kind        kind
	text        string
	doc, goName string
	pos         diag.Pos
	added       bool // by an overlay, to a schema from an earlier file
}

// literals reads the values of an enum, each once.
func (r *resolver) literals(s *schema, nodes []*yaml.Node) []literal {
	names := r.constantNames(s, nodes)
	docs := map[string]string{}
	for value, doc := range members(load.Get(s.node, "x-enumDescriptions")) {
		docs[value.Value] = doc.Value
	}
	onlyStrings := text(s.node, "type") == "string" // so YAML's 1 or true is meant as text
	literals := []literal{}
	seen := map[literal]bool{}
	for _, n := range nodes {
		l := literal{kind: kindString, text: n.Value}
		switch tag := n.ShortTag(); {
		case n.Kind != yaml.ScalarNode:
			r.diags.Warnf(r.doc.Pos(n), "Validate will not check an enum that holds a list or an object; use scalars if it should")
			return nil
		case tag == "!!null":
			l.kind = kindNull
		case onlyStrings:
		case tag == "!!bool":
			l = literal{kind: kindBoolean, text: strings.ToLower(n.Value)}
		case tag == "!!int" || tag == "!!float":
			var f float64
			_ = n.Decode(&f) // as its tag says that it is a number
			l = literal{kind: kindInteger, text: strconv.FormatFloat(f, 'g', -1, 64)}
			if f != math.Trunc(f) {
				l.kind = kindNumber
			}
		}
		if seen[l] {
			continue
		}
		seen[l] = true
		l.doc, l.pos = docs[l.text], r.doc.Pos(n)
		if name := names[n]; name != nil {
			l.goName = r.exportedName(name)
		}
		l.added = l.pos.Layer > s.pos.Layer
		if len(nodes) == 1 && s.step == toOption { // a oneOf of documented constants
			l.doc = cmp.Or(l.doc, text(s.node, "description"))
		}
		literals = append(literals, l)
	}
	return literals
}

// constantNames pairs the values of an enum with the entries of its x-enum-varnames.
// An overlay that gives no more names than it adds values names those values,
// whatever other overlays have added before. Other names start at the first value.
func (r *resolver) constantNames(s *schema, values []*yaml.Node) map[*yaml.Node]*yaml.Node {
	names := r.elements(load.Get(s.node, "x-enum-varnames"), "x-enum-varnames")
	if names == nil {
		return nil
	}
	byOverlay := func(nodes []*yaml.Node) map[int][]*yaml.Node {
		grouped := map[int][]*yaml.Node{}
		for _, n := range nodes {
			grouped[r.overlayOf(n)] = append(grouped[r.overlayOf(n)], n)
		}
		return grouped
	}
	namesIn, valuesIn := byOverlay(names), byOverlay(values)
	paired, position := map[*yaml.Node]*yaml.Node{}, map[int]int{}
	for i, name := range names {
		overlay := r.overlayOf(name)
		if own := valuesIn[overlay]; len(namesIn[overlay]) <= len(own) {
			paired[own[position[overlay]]] = name
			position[overlay]++
		} else if i < len(values) {
			paired[values[i]] = name
		}
	}
	return paired
}

// foldConstants makes s an enum if it is a choice of strings that are listed in place.
func (s *schema) foldConstants() {
	if len(s.anyOf) != 1 || s.enum != nil || s.extensible || s.shapes != nil {
		return
	}
	options := slices.DeleteFunc(slices.Clone(s.anyOf[0]), func(o *schema) bool { return o.impliedKinds() == kindNull })
	if len(options) < 2 || slices.ContainsFunc(options, func(o *schema) bool { return !o.onlyListsStrings() }) {
		return
	}
	seen := map[string]bool{}
	for _, o := range options {
		for _, v := range o.enum {
			if !seen[v.text] {
				s.enum, seen[v.text] = append(s.enum, v), true
			}
		}
	}
	if len(options) < len(s.anyOf[0]) {
		s.enum = append(s.enum, literal{kind: kindNull})
	}
	s.anyOf = nil
}

func (s *schema) onlyListsStrings() bool {
	return s.enum != nil && s.impliedKinds() == kindString && !s.nullable && s.goName+s.typeName+s.pattern == "" &&
		s.ref == nil && s.twin == nil && s.allOf == nil && s.anyOf == nil && s.limits == nil
}

// enum returns the values that every atom allows. Where they have none in
// common, the last atom overrides the others.
func (l *leaf) enum() []literal {
	var values []literal
	for _, atom := range l.atoms {
		allowed := make(map[string]bool, len(values))
		for _, v := range values {
			allowed[v.text] = true
		}
		var own, common []literal
		for _, v := range atom.enum {
			if v.kind.onWire()&l.kind == 0 {
				continue
			}
			own = append(own, v)
			if allowed[v.text] {
				common = append(common, v)
			}
		}
		if common != nil {
			values = common
		} else if own != nil {
			values = own
		}
	}
	return values
}

func (r *resolver) enumType(n naming, leaves []*leaf) *model.Type {
	t := r.declare(model.String, n, homes(leaves)...)
	index := map[string]int{}
	for _, l := range leaves {
		for _, v := range l.enum() {
			i, ok := index[v.text]
			if !ok {
				i, index[v.text] = len(t.Values), len(t.Values)
				t.Values = append(t.Values, model.Value{Name: cmp.Or(v.goName, t.Name+camel(v.text)), Wire: v.text, Pos: v.pos})
			}
			t.Values[i].Doc = cmp.Or(t.Values[i].Doc, v.doc)
		}
	}
	return t
}

// stringsType returns the type of the strings of a union, which is called n if
// it is a new one.
func (r *resolver) stringsType(leaves []*leaf, n naming) *model.Type {
	enums := filter(leaves, (*leaf).isEnum)
	if enums == nil {
		return stringType
	}
	c := r.classOf(enums[0])
	oneClass := !slices.ContainsFunc(enums, func(l *leaf) bool { return r.classOf(l) != c })
	if oneClass && r.nameOfClass(c).source != byPlace {
		return r.typeOfLeaves(enums)
	}
	return r.enumType(n, enums)
}
