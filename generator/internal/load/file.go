package load

import (
	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// A file is where nodes were written.
type file struct {
	name string
	// overlay is 0 for the spec and n for the nth overlay.
	overlay int
	// vendor is set for an overlay that speaks for a provider or a user.
	vendor bool
	// external is set for a file that a $ref led to. It has the overlay and vendor of the referrer.
	external bool
}

func (f *file) pos() diag.Pos { return diag.Pos{File: f.name, Layer: f.overlay} }

func (f *file) builtIn() bool { return f.pos().BuiltIn() }

func (f *file) isOtherVendorThan(other *file) bool { return f.vendor && f.overlay != other.overlay }

// fileOf returns the file that n was written in.
func (d *Document) fileOf(n *yaml.Node) *file {
	if f := d.files[n]; f != nil {
		return f
	}
	return d.spec
}

func (d *Document) setFile(n *yaml.Node, f *file) {
	if f == d.spec {
		delete(d.files, n)
		return
	}
	d.files[n] = f
}

// Pos returns the place where a node, key or value, was written. A mapping or
// list that an overlay added to keeps its own place. A nil node stands for the
// spec as a whole.
func (d *Document) Pos(n *yaml.Node) diag.Pos {
	pos := d.fileOf(n).pos()
	if n != nil {
		pos.Line, pos.Col = n.Line, n.Column
	}
	return pos
}
