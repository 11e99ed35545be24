// Package probe shows what generated types make of JSON.
package probe

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Plain decodes a type that is no union.
func Plain[T any](data []byte) (*T, error) {
	v := new(T)
	return v, json.Unmarshal(data, v)
}

// Show prints one line: the value that data decodes to, its encoding, and what
// Validate says. Without data it shows the zero value.
func Show[T any](decode func([]byte) (T, error), data string) {
	v, err := decode([]byte(data))
	if err != nil && data != "" {
		fmt.Printf("{}\terror: %v\n", err)
		return
	}
	encoded, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	text := show(reflect.ValueOf(v))
	if data == "" {
		text = string(encoded)
	} else if v, ok := any(v).(interface{ Validate() error }); ok && v.Validate() != nil {
		text += " invalid: " + v.Validate().Error()
	}
	if rv := reflect.ValueOf(v); data != "" && reflect.TypeFor[T]().Kind() == reflect.Interface {
		for method, call := range rv.Methods() {
			if strings.HasPrefix(method.Name, "Get") {
				text += fmt.Sprintf(" %s=%v", method.Name, call.Call(nil)[0])
			}
		}
	}
	fmt.Printf("%s\t%s\n", encoded, text)
}

func show(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		return show(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !value.IsZero() {
				parts = append(parts, field.Name+":"+show(value))
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, key.String()+":"+show(value))
		}
		slices.Sort(parts)
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return "raw(" + string(v.Bytes()) + ")"
		}
		for _, value := range v.Seq2() {
			parts = append(parts, show(value))
		}
	default:
		if v.Type().PkgPath() == "" {
			return fmt.Sprintf("%#v", v)
		}
		return fmt.Sprintf("%s(%#v)", v.Type().Name(), v)
	}
	return strings.TrimPrefix(v.Type().Name(), "Extra") + "{" + strings.Join(parts, " ") + "}"
}
