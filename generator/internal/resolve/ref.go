package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

const schemasPointer = "#/components/schemas/"

// named returns the schema that n gives by name or by reference, or nil.
func (r *resolver) named(n *yaml.Node) *schema {
	if strings.ContainsAny(n.Value, "#/") {
		return r.reference(n)
	}
	target, err := r.doc.Resolve(schemasPointer + n.Value)
	if err != nil || r.components[target] == "" {
		r.diags.Errorf(r.doc.Pos(n), "there is no schema %q; %s", n.Value, r.suggest(n.Value))
		return nil
	}
	return r.parse(target)
}

// reference returns the schema that the value of a $ref names, or nil.
func (r *resolver) reference(ref *yaml.Node) *schema {
	node := r.target(ref)
	if node == nil {
		return nil
	}
	if !isSchema(node) || node == r.doc.Root {
		r.diags.Errorf(r.doc.Pos(ref), "$ref %q points to what is not a schema; point it at one, such as %q",
			ref.Value, schemasPointer+"Name")
		return nil
	}
	if rest, ok := strings.CutPrefix(ref.Value, schemasPointer); ok && r.components[node] == "" {
		component, _, _ := strings.Cut(rest, "/")
		if outer, err := r.doc.Resolve(schemasPointer + component); err == nil {
			r.parse(outer) // gives the inner schema its place
		}
	}
	if s := r.byNode[node]; s != nil {
		return s
	}
	lastWord := ref.Value[strings.LastIndexAny(ref.Value, "/#")+1:]
	return r.parseAt(node, place{name: cmp.Or(r.components[node], lastWord)})
}

// maxSuggestions bounds the searches for a near name, as each reads every name.
const maxSuggestions = 20

// suggest says what to do about a schema's name that the document lacks.
func (r *resolver) suggest(name string) string {
	var names []string
	if r.suggestions++; r.suggestions <= maxSuggestions {
		names = slices.Sorted(maps.Values(r.components))
	}
	return diag.Suggest(name, names, "name one of components.schemas")
}
