package write

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
)

// change is one file to create, replace or remove.
type change struct {
	path   string
	data   []byte // nil to remove the file
	exists bool
}

// survey is what the output folder holds now, by slash-separated path.
type survey struct {
	Output
	ours map[string][]byte // normalized
	// others holds every other Go file, by its path in lower case: Go refuses a
	// package with two names that differ only in case.
	others map[string]string
	// nested holds the subfolders that are generated packages in their own right.
	nested   []string
	problems diag.List
}

// plan returns the changes that bring the folder up to date, and what stands in
// their way.
func (o Output) plan() ([]change, diag.List) {
	s := survey{Output: o, ours: map[string][]byte{}, others: map[string]string{}}
	s.scan(".")
	if len(s.problems) > 0 {
		return nil, s.problems
	}
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(o.Files)) {
		data := append([]byte(o.header(name)), o.Files[name]...)
		if old, exists := s.ours[name]; s.vacant(name) && !bytes.Equal(old, data) {
			changes = append(changes, change{path: s.path(name), data: data, exists: exists})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.ours)) {
		if _, wanted := o.Files[name]; !wanted {
			changes = append(changes, change{path: s.path(name), exists: true})
		}
	}
	return changes, s.problems.Sorted()
}

func (s *survey) path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

// scan surveys a folder, and those under it that can hold a layer.
func (s *survey) scan(folder string) {
	ours := map[string][]byte{}
	var subfolders []string
	for _, entry := range s.entries(folder) {
		name := path.Join(folder, entry.Name())
		if !strings.EqualFold(path.Ext(name), ".go") {
			if s.mayHoldLayer(name, entry) {
				subfolders = append(subfolders, name)
			}
			continue
		}
		data := s.read(name, entry)
		isMarker, _ := path.Match(s.Marker, entry.Name())
		switch {
		case data == nil:
			s.others[strings.ToLower(name)] = name
		case isMarker && folder != ".":
			s.nested = append(s.nested, folder)
			return
		default:
			ours[name] = data
		}
	}
	maps.Copy(s.ours, ours)
	for _, name := range subfolders {
		s.scan(name)
	}
}

// entries lists a folder, which need not exist.
func (s *survey) entries(folder string) []fs.DirEntry {
	info, err := os.Stat(s.path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !info.IsDir() {
		if folder == "." || s.writesUnder(folder) {
			s.problems.Errorf(diag.Pos{File: s.path(folder)},
				"this is a file, and the output needs a folder here; move it or choose another -out")
		}
		return nil
	}
	entries, err := os.ReadDir(s.path(folder))
	if err != nil {
		s.unreadable(folder, err)
		return nil
	}
	return entries
}

// mayHoldLayer reports whether this run or an earlier one may write under name.
func (s *survey) mayHoldLayer(name string, entry fs.DirEntry) bool {
	isInsideLayer := path.Dir(name) != "." && entry.IsDir() && entry.Name() != "testdata"
	return isInsideLayer || slices.Contains(s.Layers, name) || s.writesUnder(name)
}

// read returns a file's normalized content if it is respgen's, and else nil.
func (s *survey) read(name string, entry fs.DirEntry) []byte {
	if !entry.Type().IsRegular() {
		return nil
	}
	data, err := os.ReadFile(s.path(name))
	if err != nil {
		s.unreadable(name, err)
	}
	if data = normalize(data); !hasHeader(data) {
		return nil
	}
	return data
}

func (s *survey) unreadable(name string, err error) {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	s.problems.Errorf(diag.Pos{File: s.path(name)}, "cannot be read: %v; check the path and its permissions", err)
}

func (s *survey) writesUnder(folder string) bool {
	for name := range s.Files {
		if strings.HasPrefix(name, folder+"/") {
			return true
		}
	}
	return false
}

// vacant reports whether writing a file would harm nobody else's.
func (s *survey) vacant(name string) bool {
	if other, taken := s.others[strings.ToLower(name)]; taken {
		s.problems.Errorf(diag.Pos{File: s.path(other)},
			"respgen did not write this file, and needs its name for a generated one; rename it or choose another -out")
		return false
	}
	for _, folder := range s.nested {
		if strings.HasPrefix(name, folder+"/") {
			s.problems.Errorf(diag.Pos{File: s.path(folder)},
				"this folder holds another generated package, and a layer needs it; move that package or choose another -out")
			return false
		}
	}
	return true
}
