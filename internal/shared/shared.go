// Package shared finds the recordings and published documents that tests read
// in place. They are other people's work, so they are not in the repository.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// Glob returns the files that match pattern under $RESPGEN_SHARED. It skips the
// test if that is not set, and fails it if nothing matches.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	dir := os.Getenv("RESPGEN_SHARED")
	if dir == "" {
		t.Skip("RESPGEN_SHARED is not set")
	}
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing in %s matches %s (%v)", dir, pattern, err)
	}
	return paths
}

// Read returns the content of a file, or fails the test.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
