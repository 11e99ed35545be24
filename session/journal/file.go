// Package journal keeps a session's journal in a file or in a database. Either may be
// shared by several goroutines and processes.
package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/respgen/respgen/session"
)

const (
	ownerOnly    = 0o600
	lockInterval = 2 * time.Millisecond
)

// File returns the journal in the file at path, which the first record creates. Only
// its owner can read it. It is open and locked only during a call, so there is nothing
// to close.
//
// The file has a line of JSON for each record, with the record's number and checksum.
// A last line that a crash cut off is dropped. Any other damage is an error that names
// the line, and the file stays as it is.
func File(path string) session.Journal {
	// An agent's tools may change the working folder.
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return &file{path: path}
}

type file struct {
	path string

	mu sync.Mutex
	// last is where the last record that was seen starts. An append reads only from there on.
	last position
}

func (f *file) Records(ctx context.Context) ([][]byte, error) {
	handle, release, err := f.acquire(ctx, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer release()
	found, err := f.read(handle, position{})
	return found.records, err
}

func (f *file) Append(ctx context.Context, n int, record []byte) error {
	flag := os.O_RDWR
	if n == 0 {
		flag |= os.O_CREATE
	}
	handle, release, err := f.acquire(ctx, flag)
	if errors.Is(err, fs.ErrNotExist) && n != 0 {
		return fmt.Errorf("%w: %w", session.ErrConflict, err)
	} else if err != nil {
		return err
	}
	defer release()

	found, err := f.read(handle, f.last)
	if err != nil || len(found.records) == 0 { // the file may have been replaced
		found, err = f.read(handle, position{})
	}
	if err != nil {
		return err
	}
	if found.end.number != n {
		return session.ErrConflict
	}
	if n == 0 {
		if err := f.adopt(handle); err != nil {
			return err
		}
	}
	line := formatLine(n, record)
	if found.unterminated {
		line = append([]byte("\n"), line...)
	}
	return write(handle, found, line)
}

// acquire opens the file, and keeps all others out of it until release is called.
func (f *file) acquire(ctx context.Context, flag int) (handle *os.File, release func(), err error) {
	// To open a pipe may block for good, and a device must not be given the journal's mode.
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a regular file", f.path)
	}
	if handle, err = os.OpenFile(f.path, flag, ownerOnly); err != nil {
		return nil, nil, err
	}
	lockPath := f.path
	if runtime.GOOS == "windows" { // there, a lock on the file itself would shut out our own handle
		lockPath += ".lock"
	}
	lock := flock.New(lockPath, flock.SetPermissions(ownerOnly))
	if _, err := lock.TryLockContext(ctx, lockInterval); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("lock %s: %w", lockPath, err), handle.Close())
	}
	f.mu.Lock()
	return handle, func() {
		f.mu.Unlock()
		_ = handle.Close() // what was written has been synced
		_ = lock.Unlock()
	}, nil
}

// read returns what the file holds from a record on.
func (f *file) read(handle *os.File, from position) (contents, error) {
	size, err := handle.Seek(0, io.SeekEnd)
	if err != nil {
		return contents{}, err
	}
	data := make([]byte, max(size-from.offset, 0))
	if _, err := handle.ReadAt(data, from.offset); err != nil {
		return contents{}, err
	}
	found, err := parse(data, from)
	if err != nil {
		return contents{}, fmt.Errorf("%s:%w", f.path, err)
	}
	f.last = found.last
	return found, nil
}

// adopt readies a file for its first record. Someone else may have made it, empty.
func (f *file) adopt(handle *os.File) error {
	if err := handle.Chmod(ownerOnly); err != nil {
		return err
	}
	// The file's name must outlast a power cut too. Not every system can sync a folder.
	if folder, err := os.Open(filepath.Dir(f.path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// write puts a line after the records that were found, durably or not at all.
func write(handle *os.File, found contents, line []byte) error {
	if found.leftover {
		if err := handle.Truncate(found.end.offset); err != nil {
			return err
		}
	}
	_, err := handle.WriteAt(line, found.end.offset)
	if err == nil {
		err = handle.Sync()
	}
	if err != nil {
		return errors.Join(err, handle.Truncate(found.end.offset))
	}
	return nil
}
