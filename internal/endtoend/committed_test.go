package endtoend

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/respgen/respgen/internal/gentest"
)

var directive = regexp.MustCompile(`(?m)^//go:generate .*respgen (.*) -out gen\r?$`)

// TestCommittedOutput generates each committed package into an empty folder, with
// the flags of its //go:generate line, and wants the same bytes.
func TestCommittedOutput(t *testing.T) {
	for _, file := range []string{"embed.go", "examples/downstream/main.go"} {
		t.Run(file, func(t *testing.T) {
			source := filepath.Join(gentest.Root, file)
			dir, empty := filepath.Dir(source), t.TempDir()
			gentest.Write(t, filepath.Join(empty, "go.mod"), gentest.Read(t, filepath.Join(dir, "go.mod")))
			args := []string{"run", "-mod=readonly", "github.com/respgen/respgen/cmd/respgen",
				"-out", filepath.Join(empty, "gen")}
			for _, flag := range strings.Fields(directive.FindStringSubmatch(gentest.Read(t, source))[1]) {
				if strings.HasSuffix(flag, ".yaml") {
					flag = filepath.Join(dir, flag)
				}
				args = append(args, flag)
			}
			gentest.Go(t, gentest.Root, args...)

			committed, fresh := sources(t, filepath.Join(dir, "gen")), sources(t, filepath.Join(empty, "gen"))
			for name, text := range fresh {
				if committed[name] != text {
					t.Errorf("gen/%s is stale; run make generate", name)
				}
				delete(committed, name)
			}
			for name := range committed {
				t.Errorf("gen/%s is not generated", name)
			}
		})
	}
}

// sources returns the Go files under dir, apart from tests.
func sources(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			texts[name] = strings.ReplaceAll(gentest.Read(t, filepath.Join(dir, name)), "\r\n", "\n")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
