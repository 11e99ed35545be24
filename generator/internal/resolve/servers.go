package resolve

import (
	"cmp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
)

// server returns the default base URL. An overlay's update appends to the list of
// servers, so it is the first of those from the last file that gives any.
func (r *resolver) server() string {
	servers := r.elements(load.Get(r.doc.Root, "servers"), "servers")
	if len(servers) == 0 {
		return ""
	}
	overlay := func(server *yaml.Node) int { return r.overlayOf(cmp.Or(load.Get(server, "url"), server)) }
	return serverURL(slices.MaxFunc(servers, func(a, b *yaml.Node) int { return cmp.Compare(overlay(a), overlay(b)) }))
}

// serverURL returns a server's URL, with its variables' defaults.
func serverURL(server *yaml.Node) string {
	return placeholder.ReplaceAllStringFunc(text(server, "url"), func(variable string) string {
		return text(load.Get(load.Get(server, "variables"), strings.Trim(variable, "{}")), "default")
	})
}

// checkServers warns if op, or else its path, has servers of its own.
func (r *resolver) checkServers(op *operation) {
	servers := r.elements(cmp.Or(load.Get(op.node, "servers"), load.Get(op.item, "servers")), "servers")
	if len(servers) > 0 && !slices.ContainsFunc(servers, func(s *yaml.Node) bool { return serverURL(s) == r.server() }) {
		r.diags.Warnf(r.doc.Pos(servers[0]), "%s goes to the client's base URL, not to this server; "+
			"give the call WithBaseURL, or move the server to $.servers", op.ID)
	}
}
