//go:build respgen

package gen

import (
	"cmp"
	"encoding/json"
)

// ToolKey has the members by which a tool, a tool choice or a call names a tool,
// whatever its Go type. Those that it lacks are empty.
type ToolKey struct {
	// Type is its "type".
	Type string
	// Name is its "name".
	Name string
	// Namespace is its "namespace": for a call, the name of the tool that holds its function.
	Namespace string
	// Server is its "server_label".
	Server string
}

// ToolKeyOf returns the key of a tool, a tool choice or a call.
func ToolKeyOf(v json.Marshaler) ToolKey {
	switch v := v.(type) {
	case nil:
		return ToolKey{}
	case *FunctionTool: // which spares encoding its schema
		if v != nil {
			return ToolKey{Type: v.GetType(), Name: v.Name}
		}
	case *FunctionCall:
		if v != nil && !v.Has("namespace") {
			return ToolKey{Type: v.GetType(), Name: v.Name}
		}
	}
	members, _ := MembersOf(v) // what is not an object names no tool
	text := func(name string) string { return valueOf(members[name], decodeString[string]) }
	return ToolKey{Type: text("type"), Name: text("name"), Namespace: text("namespace"), Server: text("server_label")}
}

// Covers reports whether the tool or the choice with key k names what a call of its kind
// does. [ToolUse.Calls] says whether the call is of its kind.
func (k ToolKey) Covers(call ToolKey) bool {
	if k.Server != "" && k.Server != call.Server {
		return false
	}
	holdsIt := k.Type != "function" && k.Name == call.Namespace
	return k.Name == "" || k.Name == call.Name || holdsIt
}

// String returns the name, or else the server, or else the type.
func (k ToolKey) String() string { return cmp.Or(k.Name, k.Server, k.Type) }
