// Package load reads an OpenAPI document and applies overlays to it. The result
// is one plain tree that remembers where each node was written.
package load

import (
	"math"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// Limits on input, each far above what real documents need.
const (
	// MaxSize is the size in bytes of the largest spec or overlay.
	MaxSize = 32 << 20
	// maxDepth bounds the nesting of mappings and lists.
	maxDepth = 256
	// maxCopies bounds the weight that aliases and actions may add by repeating
	// what was written once.
	maxCopies = 1_000_000
)

// Source is a spec or an overlay, in YAML or JSON.
type Source struct {
	// Name is what diagnostics call the file. References to other files start in its folder.
	Name string
	Data []byte
	// Amends marks an overlay that corrects the spec itself. Later overlays change
	// what it defines as they change the spec, and do not compose with it.
	Amends bool
}

// Document is a spec with its overlays applied. It is not safe for concurrent
// use.
type Document struct {
	// Root is the top mapping. It holds no aliases, merge keys or duplicate
	// keys, every key is a scalar, and no node is in two places.
	Root *yaml.Node
	// Actions holds the place of each action that was applied, in order.
	Actions []diag.Pos

	spec  *file
	files map[*yaml.Node]*file // of the nodes that are not the spec's
	// replacements holds the members that a user's action with x-respgen-replace defined.
	replacements map[*yaml.Node]bool
	// index holds the members of wide mappings, once they are asked for.
	index map[*yaml.Node]map[string]*yaml.Node
	// unswept holds the wide mappings whose Content still has removed members.
	unswept map[*yaml.Node]bool

	// externals holds the files that references lead to, by their real path.
	externals map[string]*externalFile
	// pieces holds what has been taken from those files, by its node there.
	pieces map[*yaml.Node]*piece
	// unfollowed holds why references to other files could not be followed.
	unfollowed map[refKey]diag.List

	// These are built when they are first needed, once the document is complete.
	identities map[string]*yaml.Node
	links      map[*yaml.Node]link
	mappings   map[diag.Pos]*yaml.Node

	copies      int // weight spent of maxCopies
	suggestions int // spent of maxSuggestions
}

// Load parses spec and applies the overlays in order. An overlay or an action
// that fails is reported and skipped, so that later stages can add their own
// findings. The Document is nil only if the spec is unusable.
func Load(spec Source, overlays []Source) (*Document, diag.List) {
	return Partly(spec, overlays, math.MaxInt)
}

// Partly is [Load] with only the first n actions.
func Partly(spec Source, overlays []Source, n int) (*Document, diag.List) {
	d := &Document{
		spec:         &file{name: spec.Name},
		files:        map[*yaml.Node]*file{},
		replacements: map[*yaml.Node]bool{},
		index:        map[*yaml.Node]map[string]*yaml.Node{},
		unswept:      map[*yaml.Node]bool{},
		externals:    map[string]*externalFile{},
		pieces:       map[*yaml.Node]*piece{},
		unfollowed:   map[refKey]diag.List{},
	}
	var problems diag.List
	if root := d.parse(spec.Data, d.spec, &problems); root != nil && d.isOpenAPI(root, &problems) {
		d.Root = root
		d.bundle(root)
	}
	for i, overlay := range overlays {
		f := &file{name: overlay.Name, overlay: i + 1, vendor: !overlay.Amends}
		root := d.parse(overlay.Data, f, &problems)
		for _, a := range d.actions(root, &problems) {
			if d.Root != nil && len(d.Actions) < n {
				d.apply(a, &problems)
				d.Actions = append(d.Actions, d.Pos(a.target.node))
			}
		}
		d.bundle(root)
	}
	if d.Root == nil {
		return nil, problems
	}
	d.sweep()
	if deep := below(d.Root, maxDepth); deep != nil {
		problems.Errorf(d.Pos(deep), tooDeep, maxDepth)
		return nil, problems
	}
	return d, problems
}

func (d *Document) isOpenAPI(root *yaml.Node, problems *diag.List) bool {
	version := Get(root, "openapi")
	switch {
	case version != nil && strings.HasPrefix(version.Value, "3."):
		return true
	case version != nil:
		problems.Errorf(d.Pos(version), "OpenAPI version %q is not supported; use an OpenAPI 3 document, such as 3.1.0",
			version.Value)
	case Get(root, "swagger") != nil:
		problems.Errorf(d.Pos(Get(root, "swagger")), "this is a Swagger 2 document; convert it to OpenAPI 3")
	case Get(root, "overlay") != nil:
		problems.Errorf(d.Pos(root), "this is an overlay, not an OpenAPI document; pass it with -overlay")
	default:
		problems.Errorf(d.Pos(root), `this is not an OpenAPI document; start it with "openapi: 3.1.0"`)
	}
	return false
}
