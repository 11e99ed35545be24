package load

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

// ReadFile returns the bytes of a spec, an overlay or a file that one refers to. Of a
// file that is too large, it reads only enough for [Load] to say so.
func ReadFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// An externalFile is one that a $ref leads to.
type externalFile struct {
	*file
	// root is nil if the file has problems.
	root     *yaml.Node
	problems diag.List
}

// A location is a node that a $ref names. Its file is nil for the document itself.
type location struct {
	file     *externalFile
	fragment string
	node     *yaml.Node // only in another file
}

// hasScheme matches a reference that is no path. A single letter is a drive's.
var hasScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:|//)`)

// locate returns what ref names. It stands in the file in, or in the document if that is nil.
func (d *Document) locate(ref *yaml.Node, in *externalFile) (location, diag.List) {
	path, fragment, _ := strings.Cut(ref.Value, "#")
	at := location{file: in, fragment: fragment}
	if path != "" {
		var err error
		if at.file, err = d.open(path, d.fileOf(ref)); err != nil {
			return at, d.refProblem(ref, err)
		}
	}
	if at.file == nil {
		return at, nil
	}
	if at.file.root == nil {
		return at, at.file.problems
	}
	var err error
	if at.node, err = d.pointedTo(at.file.root, fragment); err == nil {
		return at, nil
	}
	// A piece that was cut out of the document often still points into it.
	if _, notThere := d.pointedTo(d.Root, fragment); path == "" && notThere == nil {
		return location{fragment: fragment}, nil
	}
	return at, d.refProblem(ref, err)
}

func (d *Document) refProblem(ref *yaml.Node, err error) diag.List {
	return diag.List{{Pos: d.Pos(ref), Message: fmt.Sprintf("$ref %q %v", ref.Value, err)}}
}

// open returns the file at path, which is written in from. It is nil for the document itself.
func (d *Document) open(path string, from *file) (*externalFile, error) {
	if self := Get(d.Root, "$self"); self != nil && self.Value == path {
		return nil, nil
	}
	if hasScheme.MatchString(path) {
		return nil, errors.New("is a URL, and respgen never uses the network; download the file, and refer to it by its path")
	}
	name := filepath.FromSlash(unescape(path))
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(from.name), name)
	}
	// Two paths may lead to one file, whose schemas must not be taken twice.
	identity, err := realPath(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	if spec, err := realPath(d.spec.name); err == nil && spec == identity {
		return nil, nil
	}
	if known := d.externals[identity]; known != nil {
		return known, nil
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("leads to %s, which is not a file; point it at a YAML or JSON file", name)
	}
	data, err := ReadFile(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	// The file counts as part of the spec or the overlay that first refers to it.
	f := &externalFile{file: &file{name: name, overlay: from.overlay, vendor: from.vendor, external: true}}
	if root := d.parse(data, f.file, &f.problems); f.problems == nil {
		f.root = root
	}
	d.externals[identity] = f
	return f, nil
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("leads to %s, which does not exist; write the path from the folder of this file", name)
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("leads to %s, which cannot be read (%w); check its permissions", name, err)
}
