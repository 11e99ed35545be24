package schema

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A located value is part of a document, with the URL that its references are relative to.
type located struct {
	value any
	base  *url.URL
}

// enter returns a value that lies within l. An id of its own gives it a new base.
func (l located) enter(value any) located {
	members, _ := value.(object)
	id, ok := members["$id"].(string)
	if !ok {
		id, _ = members["id"].(string) // as draft 4 has it
	}
	base, err := l.base.Parse(id)
	if err != nil || id == "" {
		return located{value, l.base}
	}
	return located{value, base}
}

// An index has the schemas of a document that have an id or an anchor.
type index struct {
	byURL map[string]located
	// dynamicAnchors lists their names by the URL of the schema with an id that they are in.
	dynamicAnchors map[string][]string
}

// indexOf returns a document's root, and its index.
func indexOf(document any) (located, index) {
	root := located{base: &url.URL{Scheme: "schema", Path: "/"}}.enter(document)
	names := index{byURL: map[string]located{withFragment(root.base, ""): root}, dynamicAnchors: map[string][]string{}}
	names.add(root)
	return root, names
}

func (x index) add(l located) {
	switch value := l.value.(type) {
	case []any:
		for _, element := range value {
			x.add(l.enter(element))
		}
	case object:
		if name := l.base.String(); x.byURL[name].value == nil {
			x.byURL[name] = l
		}
		if anchor, ok := value["$anchor"].(string); ok {
			x.byURL[withFragment(l.base, anchor)] = l
		}
		if anchor, ok := value["$dynamicAnchor"].(string); ok {
			owner := withFragment(l.base, "")
			x.byURL[withFragment(l.base, anchor)], x.dynamicAnchors[owner] = l, append(x.dynamicAnchors[owner], anchor)
		}
		for _, member := range value {
			x.add(l.enter(member))
		}
	}
}

// A dynamicScope gives, for the name of each dynamic anchor, the URL of the first one on the
// way from the root. That is what a $dynamicRef means.
type dynamicScope map[string]string

// with returns the scope inside a schema, given the base URL of that.
func (s dynamicScope) with(x index, base *url.URL) dynamicScope {
	inner := dynamicScope{}
	for _, anchor := range x.dynamicAnchors[withFragment(base, "")] {
		inner[anchor] = withFragment(base, anchor)
	}
	maps.Copy(inner, s)
	return inner
}

// resolve returns the URL that a $dynamicRef means. It is like a $ref unless it names a dynamic anchor.
func (s dynamicScope) resolve(x index, base *url.URL, reference string) string {
	address, err := base.Parse(reference)
	if err != nil || !slices.Contains(x.dynamicAnchors[withFragment(address, "")], address.Fragment) {
		return reference
	}
	return cmp.Or(s[address.Fragment], reference)
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// lookUp returns what a URL points to. The value is nil if that is not in the document.
func (x index) lookUp(address *url.URL) located {
	pointer, isPointer := strings.CutPrefix(address.Fragment, "/")
	if !isPointer {
		return x.byURL[address.String()]
	}
	found := x.byURL[withFragment(address, "")]
	for step := range strings.SplitSeq(pointer, "/") {
		switch value := found.value.(type) {
		case object:
			found = found.enter(value[unescapePointer.Replace(step)])
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(value) {
				return located{}
			}
			found = found.enter(value[i])
		default:
			return located{}
		}
	}
	return found
}

func withFragment(address *url.URL, fragment string) string {
	changed := *address
	changed.Fragment, changed.RawFragment = fragment, ""
	return changed.String()
}
