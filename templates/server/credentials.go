//go:build respgen

package server

import (
	jsonv2 "encoding/json/v2"
	"net/url"
	"slices"

	"github.com/respgen/respgen/gen"
)

var (
	// secretMembers are those of a tool with which it reaches other servers.
	secretMembers = []string{"authorization", "headers", "domain_secrets"}
	// secretHolders are the members of a tool that lead to more of those.
	secretHolders = []string{"environment", "container", "network_policy"}
)

// withoutCredentials returns tools as they may be stored.
func withoutCredentials(tools gen.Tools) gen.Tools {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		if _, isFunction := tool.(*gen.FunctionTool); tool != nil && !isFunction {
			tools[i], _ = edit(tool, gen.UnmarshalTool, removeCredentials) // encoding the response reports a failure
		}
	}
	return tools
}

func removeCredentials(members gen.Extra) {
	for _, name := range secretMembers {
		delete(members, name)
	}
	if address, err := url.Parse(stringIn(members["server_url"])); err != nil {
		delete(members, "server_url")
	} else if address.User != nil || address.RawQuery != "" {
		address.User, address.RawQuery = nil, ""
		members["server_url"] = jsonOf(address.String())
	}
	for _, name := range secretHolders {
		if members[name].Kind() == '{' {
			inner, _ := gen.MembersOf(members[name]) // it has been through a codec
			removeCredentials(inner)
			members[name], _ = jsonv2.Marshal(inner, lenientJSON, jsonv2.Deterministic(true))
		}
	}
}
