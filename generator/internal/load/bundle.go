package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/utils"

	"github.com/respgen/respgen/generator/diag"
)

// Bundling copies what references name in other files into the document, so that
// overlays can target it and later stages see one tree.
//
// libopenapi parses each file, but does not find them. Its bundler returns bytes, which
// have lost their places. Its rolodex reads v1/b.yaml where v1/a.yaml refers to
// v1/v1/b.yaml, takes a file called http_errors.yaml for a URL, and hides syntax errors.

// A piece is a node of another file that becomes a component of the document.
type piece struct {
	location
	section role
	// copied is the node in the document, where its name in the section is name.
	copied *yaml.Node
	name   string
	// called is the name that references give it in its own file, or "".
	called string
	refs   []reference
}

// A reference is a $ref, or a value in a discriminator's mapping.
type reference struct {
	value  *yaml.Node
	holder *yaml.Node // the mapping that has the $ref, or nil
}

// A refKey identifies a reference, and any copy that an action makes of it.
type refKey struct {
	file *file
	text string
}

// A bundler makes one pass over the document.
type bundler struct {
	*Document
	visited map[*yaml.Node]bool
	// inlined holds the nodes of other files that have replaced a reference.
	inlined map[*yaml.Node]bool
	// used holds the pieces that this pass found references to.
	used []*piece
}

// bundle takes in what the document refers to in other files, if source, the spec or
// the overlay that was last applied, has any such reference. One that cannot be
// followed is no problem until a later stage needs its target.
func (d *Document) bundle(source *yaml.Node) {
	if d.Root == nil || source == nil || !refersOutside(source) {
		return
	}
	d.sweep()
	b := &bundler{Document: d, visited: map[*yaml.Node]bool{}, inlined: map[*yaml.Node]bool{}}
	b.walk(d.Root, documentRole, nil)
	b.place()
}

func refersOutside(n *yaml.Node) bool {
	if ref := refOf(n); ref != nil && utils.IsExternalRef(ref.Value) {
		return true
	}
	return slices.ContainsFunc(n.Content, refersOutside)
}

// refOf returns the value of the $ref of n, or nil. A property may be called that too.
func refOf(n *yaml.Node) *yaml.Node {
	if ref := Get(n, "$ref"); ref != nil && ref.Kind == yaml.ScalarNode {
		return ref
	}
	return nil
}

// walk follows the references in n. It is a copy from the file in, unless that is nil.
func (b *bundler) walk(n *yaml.Node, as role, in *externalFile) {
	if as == "" || n.Kind == yaml.ScalarNode || b.visited[n] {
		return
	}
	b.visited[n] = true
	if n.Kind == yaml.SequenceNode {
		for _, element := range n.Content {
			b.walk(element, as, in)
		}
		return
	}
	for pair := range slices.Chunk(n.Content, 2) {
		b.walk(pair[1], as.of(pair[0].Value), in)
	}
	if as == schemaRole {
		b.followMapping(Get(n, "discriminator"), in)
	}
	if ref := refOf(n); ref != nil {
		b.follow(reference{value: ref, holder: n}, as, in)
	}
}

// followMapping follows the references of a discriminator, which may be nil.
func (b *bundler) followMapping(discriminator *yaml.Node, in *externalFile) {
	values := []*yaml.Node{Get(discriminator, "defaultMapping")}
	if mapping := Get(discriminator, "mapping"); mapping != nil && mapping.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(mapping.Content, 2) {
			values = append(values, pair[1])
		}
	}
	for _, value := range values {
		if value == nil {
			continue
		}
		isPointer := strings.ContainsAny(value.Value, "#/")
		if in != nil && !isPointer && b.schemaIn(in.root, value.Value) != nil {
			value.Value = schemaPrefix + value.Value // a name means a component of the same file
		}
		if b.schema(value.Value) == nil {
			b.follow(reference{value: value}, schemaRole, in)
		}
	}
}

func (b *bundler) follow(ref reference, as role, in *externalFile) {
	at, called, problems := b.locateEnd(ref.value, in)
	switch {
	case problems != nil:
		b.unfollowed[refKey{b.fileOf(ref.value), ref.value.Value}] = problems
	case at.file == nil:
		if ref.value.Value != "" {
			ref.value.Value = "#" + at.fragment
		}
		// The target may lie where no role leads, such as under $defs.
		if target, err := b.pointedTo(b.Root, at.fragment); err == nil && !b.isCopy(target) {
			b.walk(target, as, nil)
		}
	case slices.Contains(sections, as):
		b.take(at, as, called, ref)
	default:
		b.inline(at, as, ref)
	}
}

// isCopy reports whether n came from another file. It is walked as part of that file.
func (b *bundler) isCopy(n *yaml.Node) bool { return b.fileOf(n).external }

// locateEnd is locate, but goes on through targets that are nothing but a reference,
// as in a file that lists others. It also returns the first name on the way.
func (b *bundler) locateEnd(ref *yaml.Node, in *externalFile) (at location, called string, problems diag.List) {
	for range maxHops {
		if at, problems = b.locate(ref, in); problems != nil || at.file == nil {
			return at, "", problems
		}
		called = cmp.Or(called, lastToken(at.fragment))
		next := refOf(at.node)
		if next == nil || len(at.node.Content) > 2 {
			return at, called, nil
		}
		ref, in = next, at.file
	}
	return at, "", b.refProblem(ref, fmt.Errorf("leads on through more than %d references; point it at a definition", maxHops))
}

// take notes that ref is to name the piece at a location, and walks that if it is new.
func (b *bundler) take(at location, section role, called string, ref reference) {
	p := b.pieces[at.node]
	if p == nil {
		p = &piece{location: at, section: section, copied: b.clone(at.node)}
		b.pieces[at.node] = p
	}
	if p.refs == nil {
		b.used = append(b.used, p)
	}
	p.refs = append(p.refs, ref)
	if p.called == "" || called != "" && called < p.called {
		p.called = called
	}
	if p.name == "" {
		b.walk(p.copied, section, at.file)
	}
}

// inline replaces a reference with the members of its target. Those beside it win.
func (b *bundler) inline(at location, as role, ref reference) {
	key := refKey{b.fileOf(ref.value), ref.value.Value}
	if at.node.Kind != yaml.MappingNode {
		b.unfollowed[key] = b.refProblem(ref.value, fmt.Errorf("points to %s; point it at an object", describe(at.node)))
		return
	}
	if b.inlined[at.node] {
		if b.copies += weight(at.node); b.copies > maxCopies {
			b.unfollowed[key] = b.refProblem(ref.value,
				fmt.Errorf("repeats more than the limit of %d nodes; refer to whole schemas, not to their parts", maxCopies))
			return
		}
	}
	b.inlined[at.node] = true
	copied := b.clone(at.node)
	for i := 0; i < len(copied.Content); i += 2 {
		// A member that is a component already must not be taken a second time.
		original, section := at.node.Content[i+1], as.of(copied.Content[i].Value)
		if slices.Contains(sections, section) && b.pieces[original] == nil && original.Kind == yaml.MappingNode {
			b.pieces[original] = &piece{location: at, section: section, copied: copied.Content[i+1]}
		}
	}
	b.walk(copied, as, at.file)
	b.replaceRef(ref.holder, copied)
}

// replaceRef puts the members of with in place of the $ref of holder.
func (d *Document) replaceRef(holder, with *yaml.Node) {
	own := slices.Clone(holder.Content)
	holder.Content, holder.Line, holder.Column = slices.Clone(with.Content), with.Line, with.Column
	delete(d.index, holder)
	d.setFile(holder, d.fileOf(with))
	for pair := range slices.Chunk(own, 2) {
		if name := pair[0].Value; name != "$ref" {
			d.keep(holder, func(key, _ *yaml.Node) bool { return key.Value != name })
			d.add(holder, pair[0], pair[1])
		}
	}
}
