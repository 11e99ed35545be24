package schema

import (
	"net/url"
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

// An index has the schemas of a document that have an id or an anchor, by their URLs.
type index map[string]located

// indexOf returns a document's root, and its index.
func indexOf(document any) (located, index) {
	root := located{base: &url.URL{Scheme: "schema", Path: "/"}}.enter(document)
	names := index{withFragment(root.base, ""): root}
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
		if name := l.base.String(); x[name].value == nil {
			x[name] = l
		}
		for keyword, member := range value {
			if anchor, ok := member.(string); ok && (keyword == "$anchor" || keyword == "$dynamicAnchor") {
				x[withFragment(l.base, anchor)] = l
			}
			x.add(l.enter(member))
		}
	}
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// lookUp returns what a URL points to. The value is nil if that is not in the document.
func (x index) lookUp(address *url.URL) located {
	pointer, isPointer := strings.CutPrefix(address.Fragment, "/")
	if !isPointer {
		return x[address.String()]
	}
	found := x[withFragment(address, "")]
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
