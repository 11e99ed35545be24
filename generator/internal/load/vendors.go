package load

import "github.com/pb33f/go-yaml"

// IsVendors reports whether n came from a provider's or a user's overlay, and not from
// the spec or an overlay that amends it.
func (d *Document) IsVendors(n *yaml.Node) bool { return d.fileOf(n).vendor }
