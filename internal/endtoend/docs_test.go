package endtoend

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
)

var codeBlock = regexp.MustCompile("(?ms)^```(yaml|go downstream)\r?\n(.*?)^```")

func page(t *testing.T, name string) string {
	t.Helper()
	return gentest.Read(t, filepath.Join(gentest.Root, "docs", name+".md"))
}

// TestOverlaysInTheDocs applies the overlays of each page together, and compiles
// the page's samples with the result. A block of actions alone gets a head.
func TestOverlaysInTheDocs(t *testing.T) {
	checker := gentest.NewChecker(t)
	for _, name := range []string{"generating", "other-documents", "extensions", "upgrading", "adding-a-provider"} {
		t.Run(name, func(t *testing.T) {
			opts := generator.Options{Out: t.TempDir(), Package: "gen"}
			for i, block := range codeBlock.FindAllStringSubmatch(page(t, name), -1) {
				path, text := filepath.Join(opts.Out, fmt.Sprint("sample", i)), block[2]
				if block[1] != "yaml" {
					const sample = "package gen\nimport \"fmt\"\nfunc _(req *Request, resp *Response) {\n%s}"
					gentest.Write(t, path+".go", fmt.Sprintf(sample, strings.ReplaceAll(text, "gen.", "")))
					continue
				}
				if !strings.HasPrefix(text, "overlay:") {
					text = "overlay: 1.0.0\nactions:\n" + text
				}
				gentest.Write(t, path+".yaml", text)
				opts.Overlays = append(opts.Overlays, path+".yaml")
			}
			if warnings, err := generator.Generate(opts); err != nil || len(warnings) > 0 || opts.Overlays == nil {
				t.Fatal(opts.Overlays, warnings, err)
			}
			if err := checker.Check(opts.Out); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTheDocsNameEveryFlagAndKeyword(t *testing.T) {
	for name, c := range map[string]struct{ files, pattern string }{
		"generating": {"cmd/respgen/*.go", `flags\.\w+\((?:&[\w.]+, )?"(\w+)"`},
		"extensions": {"generator/internal/*/*.go", `"(x-(?:go|enum|respgen)[\w-]+\w)"`},
	} {
		text, found := page(t, name), 0
		paths, _ := filepath.Glob(filepath.Join(gentest.Root, c.files))
		for _, path := range paths {
			for _, match := range regexp.MustCompile(c.pattern).FindAllStringSubmatch(gentest.Read(t, path), -1) {
				if found++; !strings.HasSuffix(path, "_test.go") && !regexp.MustCompile("`-?"+match[1]+`\b`).MatchString(text) {
					t.Errorf("docs/%s.md lacks %s", name, match[1])
				}
			}
		}
		if found == 0 {
			t.Errorf("%s has nothing like %s", c.files, c.pattern)
		}
	}
}
