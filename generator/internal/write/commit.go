package write

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// stagePrefix starts the name of the temporary folder of a transaction.
const stagePrefix = ".respgen-"

// removeStages removes the temporary folders of runs that were killed as they wrote.
func removeStages(dir string) {
	entries, _ := os.ReadDir(dir) // which plan has read, if it exists
	for _, entry := range entries {
		number, isStage := strings.CutPrefix(entry.Name(), stagePrefix)
		if _, err := strconv.ParseUint(number, 10, 64); isStage && err == nil && entry.IsDir() {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name())) // Go ignores a hidden folder
		}
	}
}

// transaction changes a folder in steps that it can take back.
type transaction struct {
	// stage holds new files until they are all written, and old ones until the
	// end. It is inside the output, so that moving a file is a rename.
	stage string
	undo  []func() error
}

// commit makes all the changes, or none.
func commit(dir string, changes []change) error {
	var t transaction
	if err := t.run(dir, changes); err != nil {
		for _, undo := range slices.Backward(t.undo) {
			if failure := undo(); failure != nil {
				return fmt.Errorf("%w, nor restore it from %s: %w", err, t.stage, failure)
			}
		}
		return err
	}
	for _, c := range changes {
		if c.data == nil {
			removeEmpty(filepath.Dir(c.path), filepath.Clean(dir))
		}
	}
	_ = os.RemoveAll(t.stage) // the output is complete, and Go ignores a hidden folder
	return nil
}

// run writes every new file to the stage, and only then moves the files in and out.
func (t *transaction) run(dir string, changes []change) (err error) {
	if err := t.mkdir(dir); err != nil {
		return err
	}
	if t.stage, err = os.MkdirTemp(dir, stagePrefix); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.RemoveAll(t.stage) })
	staged := func(i int) string { return filepath.Join(t.stage, strconv.Itoa(i)) }
	for i, c := range changes {
		if c.data != nil {
			if err := os.WriteFile(staged(i), c.data, 0o666); err != nil {
				return err
			}
		}
	}
	for i, c := range changes {
		if c.exists {
			if err := t.move(c.path, staged(i)+"-"+filepath.Base(c.path)); err != nil {
				return err
			}
		}
		if c.data != nil {
			if err := t.move(staged(i), c.path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *transaction) move(from, to string) error {
	if err := t.mkdir(filepath.Dir(to)); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.Rename(to, from) })
	return nil
}

// mkdir creates a folder and whichever of its parents are missing.
func (t *transaction) mkdir(dir string) error {
	dir = filepath.Clean(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return err
	}
	if err := t.mkdir(filepath.Dir(dir)); err != nil {
		return err
	}
	switch err := os.Mkdir(dir, 0o777); {
	case errors.Is(err, fs.ErrExist): // made meanwhile, by a run for a sibling package
	case err != nil:
		return err
	default:
		t.undo = append(t.undo, func() error { return os.Remove(dir) })
	}
	return nil
}

// removeEmpty removes dir and its parents below top, as far as they are empty.
func removeEmpty(dir, top string) {
	for ; dir != top; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			return
		}
	}
}
