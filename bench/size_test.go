package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A reflective method look-up anywhere in the runtime would keep the linker
// from dropping unused code, in ours and in the rest of a user's binary.
func TestClientAddsLittleToABinary(t *testing.T) {
	size := func(program string) int64 {
		binary := filepath.Join(t.TempDir(), program)
		if out, err := exec.Command("go", "build", "-o", binary, "./programs/"+program).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		info, err := os.Stat(binary)
		if err != nil {
			t.Fatal(err)
		}
		return info.Size()
	}
	added := size("respgen") - size("plain")
	t.Logf("the client adds %d bytes", added)
	if added > 2_500_000 {
		t.Error("that is over 2.5 MB")
	}
}
