//go:build respgen

package server

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"

	"github.com/respgen/respgen/gen"
)

// admit passes a request by [Options.Admit], and refuses one that has hidden a member
// from it. Admit is called even then, since it may be counting or recording requests.
func (c *call) admit(req *gen.Request) error {
	if c.Admit == nil {
		return nil
	}
	hidden := findHidden(reflect.ValueOf(req))
	if err := guard(func() error { return c.Admit(c.r, req) }); err != nil {
		return err
	}
	if hidden == nil {
		return nil
	}
	path := strings.TrimPrefix(hidden.path, ".")
	if hidden.meant == "" {
		return wrongType(path)
	}
	return problem(http.StatusBadRequest, "invalid_value", path, "%s must be spelled %q.", path, hidden.meant)
}

// A hiddenMember is in Extra though its struct has a field for it. Either it is a
// misfit, or its name differs from the field's only in case, which many servers ignore.
type hiddenMember struct {
	path  string
	meant string // the right name, if it has another
}

// findHidden returns the first hidden member in a generated value, or nil. It goes by
// reflection so as to reach the structs that overlays add.
func findHidden(v reflect.Value) *hiddenMember {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return findHidden(v.Elem())
	case reflect.Struct:
		return findHiddenInStruct(v)
	case reflect.Map:
		for key, value := range v.Seq2() {
			if found := findHidden(value); found != nil {
				return found.under("." + key.String())
			}
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 { // raw JSON
			return nil
		}
		for i := range v.Len() {
			if found := findHidden(v.Index(i)); found != nil {
				return found.under(fmt.Sprintf("[%d]", i))
			}
		}
	default:
	}
	return nil
}

func findHiddenInStruct(v reflect.Value) *hiddenMember {
	var extra gen.Extra
	for i := range v.NumField() {
		field := v.Field(i)
		if !field.CanInterface() {
			continue
		}
		if members, isExtra := reflect.TypeAssert[gen.Extra](field); isExtra {
			extra = members
		} else if found := findHidden(field); found != nil {
			return found.under("." + memberName(v.Type().Field(i)))
		}
	}
	for name := range extra {
		if name != "type" && strings.EqualFold(name, "type") { // a tag has no field
			return &hiddenMember{path: "." + name, meant: "type"}
		}
		for field, value := range v.Fields() {
			switch declared := memberName(field); {
			case declared == "" || !strings.EqualFold(name, declared):
			case name != declared:
				return &hiddenMember{path: "." + name, meant: declared}
			case value.IsZero():
				return &hiddenMember{path: "." + name}
			default:
				// A number has more digits than its field. The field alone is to count.
				delete(extra, name)
			}
		}
	}
	return nil
}

// memberName returns the JSON name of a field, or "" if it has none.
func memberName(field reflect.StructField) string {
	tag := field.Tag.Get("json")
	if tag == "-" {
		return ""
	}
	name, _, _ := strings.Cut(tag, ",")
	return name
}

func (h *hiddenMember) under(step string) *hiddenMember {
	h.path = step + h.path
	return h
}
