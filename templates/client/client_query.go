package client

import (
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// spreadQuery adds a query parameter for each scalar in a value, as in name[key]=1 and
// name[list][]=2. Without a name, those are key=1 and list=2.
func (op *operation) spreadQuery(name string, value any) {
	data, err := json.Marshal(value)
	if err == nil {
		err = op.spreadJSON(name, data, name != "")
	}
	if err != nil && op.err == nil {
		op.err = fmt.Errorf("the query parameter %s cannot be written: %w", cmp.Or(name, "with members"), err)
	}
}

func (op *operation) spreadJSON(name string, value jsontext.Value, nested bool) error {
	switch value.Kind() {
	case '{':
		return op.spreadMembers(name, value, nested)
	case '[':
		return op.spreadElements(name, value, nested)
	case '"':
		op.addQuery(name, jsonText(value))
	case 't', 'f', '0':
		op.addQuery(name, string(value))
	}
	return nil
}

func (op *operation) spreadMembers(name string, object []byte, nested bool) error {
	members, err := rawMembers(object)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		inner := key
		if name != "" {
			inner = name + "[" + key + "]"
		}
		if err := op.spreadJSON(inner, members[key], nested || name != ""); err != nil {
			return err
		}
	}
	return nil
}

// spreadElements follows Rack, PHP and Stripe, as OpenAPI does not say how a list nests.
func (op *operation) spreadElements(name string, list []byte, nested bool) error {
	var elements []jsontext.Value
	if err := json.Unmarshal(list, &elements); err != nil {
		return err
	}
	for i, element := range elements {
		inner := name
		if kind := element.Kind(); kind == '{' || kind == '[' {
			inner += "[" + strconv.Itoa(i) + "]" // which keeps an element's members together
		} else if nested {
			inner += "[]"
		}
		if err := op.spreadJSON(inner, element, nested); err != nil {
			return err
		}
	}
	return nil
}
