// Package traffic reads recorded requests, responses and events, and finds the
// type that each would be decoded as. It holds one of them in memory at a time.
package traffic

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/model"
)

const (
	// MaxSize is the size in bytes of the largest body, event or entry of a HAR file.
	MaxSize = 64 << 20
	// maxFaults is how many faults of one file are reported before it is given up.
	maxFaults = 10
	// bufferSize is how much of a file is read at once.
	bufferSize = 16 << 10
)

// Body is a request, a response or an event.
type Body struct {
	Type *model.Type
	JSON Value
	Pos  diag.Pos
}

// Tally counts what was read.
type Tally struct {
	Requests, Responses, Events int
	// Errors counts error bodies, and Others the files and JSON values that are no
	// traffic of this API. Both are passed over.
	Errors, Others int
}

// Read calls visit for each body in the files and folders at paths, in an order that
// theirs does not change. A body's JSON is valid until visit returns. An error from
// visit is a fault of that body. Faults do not keep the other files from being read.
func Read(api *model.API, paths []string, visit func(Body) error) (Tally, diag.List) {
	r := &reader{sorter: newSorter(api), visit: visit}
	for _, f := range r.list(paths) {
		r.readFile(f)
	}
	return r.tally, r.problems
}

type reader struct {
	sorter   *sorter
	visit    func(Body) error
	tally    Tally
	problems diag.List
	faults   int // in the file that is being read
}

// A file is one to read.
type file struct {
	path string
	// expected is set if the user named it, or its name says that it holds traffic.
	// It is then a fault that it holds something else.
	expected bool
}

var trafficExtensions = []string{".json", ".jsonl", ".ndjson", ".sse", ".har"}

// list returns the files at and under paths, sorted and each once.
func (r *reader) list(paths []string) []file {
	expected := map[string]bool{}
	for _, root := range paths {
		root = filepath.Clean(root)
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			expected[root] = true // a pipe too; opening it reports a missing one
			continue
		}
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			path := filepath.Join(root, name)
			switch {
			case err != nil:
				r.unreadable(path, err)
			case entry.IsDir() && entry.Name() == ".git":
				return fs.SkipDir
			case isRegular(path):
				expected[path] = expected[path] || slices.Contains(trafficExtensions, strings.ToLower(filepath.Ext(path)))
			}
			return nil
		})
	}
	var files []file
	for path, isExpected := range expected {
		files = append(files, file{path, isExpected})
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return files
}

// isRegular reports whether path is a regular file, or a link to one.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// The ways in which a text can start.
var (
	startOfHAR    = regexp.MustCompile(`^\s*\{\s*"log"\s*:\s*\{`)
	startOfObject = regexp.MustCompile(`^\s*\{\s*("|\}|$)`)
	startOfArray  = regexp.MustCompile(`^\s*\[\s*(\{|\]|$)`)
	startOfStream = regexp.MustCompile(`^\s*(data|event|id|retry)?:`)
)

// sniffSize is how much of a text is looked at in order to tell its format.
const sniffSize = 1024

func (r *reader) readFile(f file) {
	source, err := os.Open(f.path)
	if err != nil {
		r.unreadable(f.path, err)
		return
	}
	defer func() { _ = source.Close() }()
	text := bufio.NewReaderSize(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), bufferSize)
	start, err := text.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		r.unreadable(f.path, err)
		return
	}

	r.faults = 0
	seq := &sequence{reader: r, file: f.path}
	switch {
	case startOfHAR.Match(start):
		seq.readHAR(text)
	case startOfStream.Match(start):
		seq.readStream(text)
	case startOfArray.Match(start):
		seq.readArray(text)
	case startOfObject.Match(start), f.expected:
		seq.readValues(text)
	}
	seq.end()
}

func (r *reader) unreadable(path string, err error) {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		r.problems.Errorf(diag.Pos{File: path}, "no such file or folder; check the path")
		return
	}
	r.problems.Errorf(diag.Pos{File: path}, "cannot be read: %v; pass a readable file or folder", err)
}
