// Package runtime emits the part of the output that is written by hand: it
// copies source files, and fits their package clause and imports to the target.
package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Marker matches files that every base package has and no layer does.
const Marker = "json_*.go"

const (
	// baseFolder is the folder of a layer's source whose files join the base package,
	// so that they can reach what that does not export.
	baseFolder = "base"
	// internalFolder is the folder under baseFolder, and so in the output, for the
	// packages through which those files and their layer talk.
	internalFolder = "internal"
)

// Options says what to copy, and for which package.
type Options struct {
	// Sources is rooted at respgen's module.
	Sources fs.FS
	// Package and ImportPath name the base package. Only layers need the path.
	Package, ImportPath string
	// Bare leaves out the code that names the API's types.
	Bare bool
	// Providers names the providers whose helpers join the base package.
	Providers []string
	// Layers holds the subpackages to add, with those that they import.
	Layers []Layer
}

// Copies holds the hand-written files of an output, by their path in it.
type Copies struct {
	// Files are gofmt-clean and have no header.
	Files map[string][]byte
	// From holds the path of each file in respgen's module.
	From map[string]string
}

// Copy returns the hand-written files that opts asks for.
func Copy(opts Options) (Copies, error) {
	folders := []string{"templates/codec", "templates/client"}
	if !opts.Bare {
		folders = append(folders, "templates/api")
	}
	for _, provider := range opts.Providers {
		folder := path.Join("templates/providers", provider)
		if _, err := fs.Stat(opts.Sources, folder); !errors.Is(err, fs.ErrNotExist) { // an overlay may be all it has
			folders = append(folders, folder)
		}
	}
	c := copier{Options: opts, Copies: Copies{Files: map[string][]byte{}, From: map[string]string{}}}
	for _, folder := range folders {
		if err := c.base(folder); err != nil {
			return Copies{}, err
		}
	}
	for _, layer := range opts.Layers {
		if err := c.layer(layer); err != nil {
			return Copies{}, fmt.Errorf("copying the %s layer: %w", layer.Name, err)
		}
	}
	return c.Copies, nil
}

type copier struct {
	Options
	Copies
}

// base copies the files of a folder into the base package.
func (c *copier) base(folder string) error {
	entries, err := fs.ReadDir(c.Sources, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); isSource(name) && name != "doc.go" {
			if err := c.copy(path.Join(folder, name), name, c.Package); err != nil {
				return err
			}
		}
	}
	return nil
}

// layer copies the packages of a layer.
func (c *copier) layer(l Layer) error {
	return fs.WalkDir(c.Sources, l.Source, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata", slices.Contains(l.others, name):
			return fs.SkipDir
		case !isSource(name):
			return nil
		}
		inLayer := strings.TrimPrefix(name, l.Source+"/")
		switch inBase, joins := strings.CutPrefix(inLayer, baseFolder+"/"); {
		case !joins:
			return c.copy(name, path.Join(l.Name, inLayer), "")
		case path.Dir(inBase) == ".":
			return c.copy(name, inBase, c.Package)
		default:
			return c.copy(name, inBase, "")
		}
	})
}

func (c *copier) copy(from, to, pkg string) error {
	if c.Files[to] != nil {
		return fmt.Errorf("%s: another folder has a file of this name; rename one", from)
	}
	src, err := fs.ReadFile(c.Sources, from)
	if err != nil {
		return err
	}
	c.From[to] = from
	c.Files[to], err = c.rewrite(from, src, pkg)
	return err
}

func isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}
