package schema

import (
	"reflect"
	"slices"
	"strings"
)

// Field is a field of a struct that encoding/json reads. Its Index leads through embedded structs.
type Field struct {
	reflect.StructField
	// Member is the field's name in JSON.
	Member string

	options []string
	tagged  bool // the json tag gives the name
}

// Fields returns the fields of a struct that encoding/json reads, in order.
func Fields(t reflect.Type) []Field {
	all := candidates(t, nil, nil)
	return slices.DeleteFunc(slices.Clone(all), func(field Field) bool {
		return slices.ContainsFunc(all, func(other Field) bool { return hides(other, field) })
	})
}

// candidates returns the fields of t and of the structs that it embeds, which may share names.
func candidates(t reflect.Type, index []int, outer []reflect.Type) []Field {
	if slices.Contains(outer, t) {
		return nil
	}
	var fields []Field
	for field := range t.Fields() {
		field.Index = slices.Concat(index, field.Index)
		tag := field.Tag.Get("json")
		options := strings.Split(tag, ",")
		name := options[0]
		embedsStruct := field.Anonymous && indirect(field.Type).Kind() == reflect.Struct
		switch {
		case tag == "-", !field.IsExported() && !embedsStruct:
		case embedsStruct && name == "":
			fields = append(fields, candidates(indirect(field.Type), field.Index, append(outer, t))...)
		case name == "":
			fields = append(fields, Field{StructField: field, Member: field.Name, options: options[1:]})
		default:
			fields = append(fields, Field{StructField: field, Member: name, options: options[1:], tagged: true})
		}
	}
	return fields
}

// hides reports whether b loses its name to a, or shares it so that neither is read.
func hides(a, b Field) bool {
	if a.Member != b.Member || slices.Equal(a.Index, b.Index) {
		return false
	}
	return len(a.Index) < len(b.Index) || len(a.Index) == len(b.Index) && (a.tagged || !b.tagged)
}

func indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}
