package types

import (
	"fmt"
	"testing"

	"github.com/respgen/respgen/generator/internal/model"
)

func TestOnlyANameWithABackslashIsChecked(t *testing.T) {
	for wire, want := range map[string]string{`a\n`: "d.checkName(name)", "a\n": "", "a": ""} {
		if got := fmt.Sprintf("%#v", checkName(&model.Field{Wire: wire})); got != want {
			t.Errorf("%q: got %q, want %q", wire, got, want)
		}
	}
}
