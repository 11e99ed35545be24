package record

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
)

var (
	// credentials are the members in which a tool carries a token.
	credentials = []string{"authorization", "headers", "domain_secrets"}
	// toolParts are the members that lead to more of a tool's settings. A function's
	// parameters are not among them, as those may have any name.
	toolParts = []string{"tools", "environment", "container", "network_policy"}
)

// WithoutCredentials takes a list of items, and removes the credentials of the tools that they define.
func WithoutCredentials(items []byte) []byte {
	if !bytes.Contains(items, []byte(`"tools"`)) && !bytes.Contains(items, []byte(`"network_policy"`)) {
		return items
	}
	return editObjects(items, cleanParts)
}

type members = map[string]jsontext.Value

// cleanParts removes the credentials from the parts of an item or a tool.
func cleanParts(object members) {
	for _, name := range toolParts {
		if part, ok := object[name]; ok {
			object[name] = editObjects(part, clean)
		}
	}
}

func clean(part members) {
	for _, name := range credentials {
		delete(part, name)
	}
	cleanParts(part)
}

// editObjects edits a value that is an object, or each object in a list. It returns any other value as it is.
func editObjects(value jsontext.Value, edit func(members)) jsontext.Value {
	var object members
	var list []jsontext.Value
	// What was decoded here can be encoded again.
	switch {
	case value.Kind() == '{' && json.Unmarshal(value, &object, asReceived) == nil:
		edit(object)
		value, _ = json.Marshal(object, asReceived)
	case value.Kind() == '[' && json.Unmarshal(value, &list, asReceived) == nil:
		for i, element := range list {
			if element.Kind() == '{' {
				list[i] = editObjects(element, edit)
			}
		}
		value, _ = json.Marshal(list, asReceived)
	}
	return value
}
