//go:build respgen

package server

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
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
	return problem(http.StatusBadRequest, "invalid_value", path, "%s %s.", path, hidden.fault)
}

// A hiddenMember is one that a backend may read though no field shows it. Either it is a
// misfit, or its name differs from the field's only in case, which many servers ignore,
// or it is a second tag.
type hiddenMember struct{ path, fault string }

func misspelled(name, meant string) *hiddenMember {
	return &hiddenMember{"." + name, fmt.Sprintf("must be spelled %q", meant)}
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
		} else if raw, isRaw := reflect.TypeAssert[json.RawMessage](field); isRaw && isWholeObject(v.Type().Field(i)) {
			return findHiddenTag(raw)
		} else if found := findHidden(field); found != nil {
			return found.under("." + memberName(v.Type().Field(i)))
		}
	}
	return findHiddenInExtra(v, extra)
}

// isWholeObject reports whether a field is the JSON of an unknown variant, such as [gen.UnknownTool].
func isWholeObject(field reflect.StructField) bool {
	return field.Name == "Raw" && memberName(field) == ""
}

// findHiddenTag looks for a tag by which a backend would take an unknown variant for a known one.
func findHiddenTag(object []byte) *hiddenMember {
	dec := jsontext.NewDecoder(bytes.NewBuffer(object), lenientJSON)
	if start, _ := dec.ReadToken(); start.Kind() != '{' {
		return nil
	}
	for tagged := false; dec.PeekKind() == '"'; {
		token, _ := dec.ReadToken() // the object has been through a codec
		switch name := token.String(); {
		case !strings.EqualFold(name, "type"):
		case name != "type":
			return misspelled(name, "type")
		case tagged:
			return &hiddenMember{".type", "is there twice"}
		default:
			tagged = true
		}
		_ = dec.SkipValue()
	}
	return nil
}

// findHiddenInExtra looks in the Extra of the struct v for a member that has a field.
func findHiddenInExtra(v reflect.Value, extra gen.Extra) *hiddenMember {
	for name := range extra {
		if name != "type" && strings.EqualFold(name, "type") { // a tag has no field
			return misspelled(name, "type")
		}
		for field, value := range v.Fields() {
			switch declared := memberName(field); {
			case declared == "" || !strings.EqualFold(name, declared):
			case name != declared:
				return misspelled(name, declared)
			case value.IsZero():
				return &hiddenMember{"." + name, hasWrongType}
			default:
				// Extra has the exact number that the field has rounded. Admit judges the
				// field, so that is what the backend gets.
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
