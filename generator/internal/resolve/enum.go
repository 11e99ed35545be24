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

// A jsonScalar is a string, a number, a boolean or null.
type jsonScalar struct {
	kind kind
	text string // a string as it is, and the others as JSON
}

// A literal is a value of an enum.
type literal struct {
	jsonScalar
	doc, goName string
	deprecated  bool
	pos         diag.Pos
	added       bool // by an overlay, to a schema from an earlier file
}

// literals reads the values of an enum, each once.
func (r *resolver) literals(s *schema, nodes []*yaml.Node) []literal {
	names := r.constantNames(s, nodes)
	docs := map[string]string{}
	for value, doc := range members(load.Get(s.node, keyConstantDocs)) {
		docs[value.Value] = doc.Value
	}
	var literals []literal
	for _, n := range nodes {
		if n.Kind != yaml.ScalarNode {
			r.diags.Warnf(r.doc.Pos(n),
				"Validate will not check an enum that holds a list or an object; use scalars if it should")
			return nil
		}
		l := literal{jsonScalar: scalarOf(n, text(s.node, "type") == "string"), pos: r.doc.Pos(n)}
		l.doc, l.added = docs[l.text], overlayAt(l.pos) > overlayAt(s.pos)
		if name := names[n]; name != nil {
			l.goName = r.exportedName(name)
		}
		if len(nodes) == 1 && s.step == toOption { // a oneOf of documented constants
			l.doc = cmp.Or(l.doc, text(s.node, "description"))
			l.deprecated = isTrue(load.Get(s.node, "deprecated"))
		}
		literals = append(literals, l)
	}
	return withoutRepeats(literals)
}

// scalarOf returns the value of n. In a schema of strings, YAML's 1 or true is meant as text.
func scalarOf(n *yaml.Node, amongStrings bool) jsonScalar {
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return jsonScalar{kindNull, n.Value}
	case amongStrings:
	case tag == "!!bool":
		return jsonScalar{kindBoolean, strings.ToLower(n.Value)}
	case tag == "!!int" || tag == "!!float":
		var f float64
		_ = n.Decode(&f) // as its tag says that it is a number
		number := jsonScalar{kindInteger, strconv.FormatFloat(f, 'g', -1, 64)}
		if f != math.Trunc(f) {
			number.kind = kindNumber
		}
		return number
	}
	return jsonScalar{kindString, n.Value}
}

// withoutRepeats keeps the first of equal literals, and never returns nil. An overlay
// may list a value again in order to name it, unless an earlier overlay has.
func withoutRepeats(literals []literal) []literal {
	kept := make([]literal, 0, len(literals))
	index := make(map[jsonScalar]int, len(literals))
	for _, l := range literals {
		i, isRepeat := index[l.jsonScalar]
		if !isRepeat {
			index[l.jsonScalar] = len(kept)
			kept = append(kept, l)
			continue
		}
		first := &kept[i]
		isLater := overlayAt(l.pos) > overlayAt(first.pos)
		if isLater && l.goName != "" && (first.goName == "" || !first.added) {
			first.goName = l.goName
		}
	}
	return kept
}

// constantNames pairs the values of an enum with the entries of its x-enum-varnames.
// An overlay that gives no more names than it adds values names those values,
// whatever other overlays have added before. Other names start at the first value.
func (r *resolver) constantNames(s *schema, values []*yaml.Node) map[*yaml.Node]*yaml.Node {
	names := r.elements(load.Get(s.node, keyConstantNames), keyConstantNames)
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
	var values []literal
	var lists int
	var nullable bool
	for _, option := range s.anyOf[0] {
		switch {
		case option.impliedKinds() == kindNull:
			nullable = true
		case option.onlyListsStrings():
			values = append(values, option.enum...)
			lists++
		default:
			return
		}
	}
	if lists < 2 {
		return
	}
	if nullable {
		values = append(values, literal{jsonScalar: jsonScalar{kind: kindNull}})
	}
	s.enum, s.anyOf = withoutRepeats(values), nil
}

// onlyListsStrings reports whether s is an enum of strings, and says nothing else.
func (s *schema) onlyListsStrings() bool {
	isNamed := s.goName != "" || s.typeName != ""
	refers := s.ref != nil || s.twin != nil || s.allOf != nil || s.anyOf != nil
	limits := s.pattern != "" || s.limits != nil
	return s.enum != nil && s.impliedKinds() == kindString && !s.nullable && !isNamed && !refers && !limits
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

// enumType declares the string type that has the values of all of leaves.
func (r *resolver) enumType(n naming, leaves []*leaf) *model.Type {
	t := r.declare(model.String, n, homes(leaves)...)
	index := map[string]int{}
	for _, l := range leaves {
		for _, v := range l.enum() {
			if i, known := index[v.text]; known {
				t.Values[i].Doc = cmp.Or(t.Values[i].Doc, v.doc)
				t.Values[i].Deprecated = t.Values[i].Deprecated && v.deprecated
				continue
			}
			index[v.text] = len(t.Values)
			t.Values = append(t.Values, model.Value{
				Name: cmp.Or(v.goName, t.Name+camel(v.text)), Wire: v.text, Doc: v.doc, Deprecated: v.deprecated, Pos: v.pos,
			})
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
