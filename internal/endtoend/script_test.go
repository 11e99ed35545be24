package endtoend

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/respgen/respgen/internal/gentest"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

// TestScripts runs testdata/*.txtar. Each has respgen on its path and this module in
// $ROOT. The condition [env:NAME] holds if that variable is set, and
// [root:PATH] if this module has that file.
func TestScripts(t *testing.T) {
	bin := t.TempDir()
	gentest.Go(t, gentest.Root, "build", "-mod=readonly", "-o", bin+string(filepath.Separator), "./cmd/respgen")
	values := strings.Split(gentest.Go(t, gentest.Root, "env", "GOCACHE", "GOMODCACHE", "GOROOT"), "\n")

	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gentest.Offline...)
			env.Setenv("GOCACHE", values[0])
			env.Setenv("GOMODCACHE", values[1])
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("PATH",
				strings.Join([]string{bin, filepath.Join(values[2], "bin"), env.Getenv("PATH")}, string(filepath.ListSeparator)))
			env.Setenv("ROOT", gentest.Root)
			return nil
		},
		Condition: func(condition string) (bool, error) {
			if name, ok := strings.CutPrefix(condition, "env:"); ok {
				return os.Getenv(name) != "", nil
			}
			_, err := os.Stat(filepath.Join(gentest.Root, strings.TrimPrefix(condition, "root:")))
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"module": module, "cpdir": cpdir},
	})
}

// module makes the current folder the module example.com/app, with this one's requirements.
func module(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(gentest.InitModule(ts.MkAbs(".")))
}

// cpdir copies a folder.
func cpdir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
