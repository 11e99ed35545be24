package resolve

import (
	"cmp"

	"github.com/respgen/respgen/generator/internal/load"
)

// Where several overlays define one member, the document has a composed schema
// (see load.ComposedKey), whose alternatives are its shapes. A value is valid if it
// has any of them, as with a union. But they get their Go type as twins do: one
// struct for objects, one enum for strings, and a union only where nothing less
// will hold them all.

// readShapes finds the shapes of s if it is composed. Each stands where s does, so
// it has the name that it would have without the other overlays.
func (s *schema) readShapes() {
	if !isTrue(load.Get(s.node, load.ComposedKey)) {
		return
	}
	s.shapes = s.options()
	for _, shape := range s.shapes {
		s.goName, s.typeName = cmp.Or(s.goName, shape.goName), cmp.Or(s.typeName, shape.typeName)
	}
	for _, shape := range s.shapes {
		shape.place, shape.goName = s.place, s.goName
	}
}

// isComposed reports whether the leaves of c come from the shapes of a composed schema.
func (c *choice) isComposed() bool { return c.union != nil && c.union.shapes != nil }

// withShapes returns schemas, with each composed one followed by its shapes.
func withShapes(schemas []*schema) []*schema {
	var all []*schema
	for _, s := range schemas {
		all = append(append(all, s), s.shapes...)
	}
	return all
}

// mergeShapes makes one struct of the objects among the shapes of s, also where
// other shapes make s a union. Objects with different tags stay apart.
func (r *resolver) mergeShapes(s *schema) {
	var structs []*leaf
	for _, shape := range s.shapes {
		if c := r.flatten(shape); c.union == nil {
			structs = append(structs, filter(c.leaves, (*leaf).isStruct)...)
		}
	}
	if r.sameSort(structs) {
		r.joinClasses(structs)
	}
}
