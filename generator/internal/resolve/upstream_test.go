package resolve_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
)

// nextRelease returns the path of our spec as it is once overlay has been applied upstream.
func nextRelease(t *testing.T, overlay string) string {
	t.Helper()
	text, err := generator.Spec(generator.Input{Bare: true, Overlays: []string{overlay}})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "openapi.yaml")
	gentest.Write(t, path, string(text))
	return path
}

func TestUpstreamChanges(t *testing.T) {
	checker := gentest.NewChecker(t)
	for _, c := range []struct {
		release   string
		providers []string
		want      map[string]string // a part of each declaration
	}{
		{"additions", nil, map[string]string{
			"type Plan":                  "Steps []string",
			"func *Plan.isItem":          "isItem",
			"func *PlanEvent.isEvent":    "isEvent",
			"func *ClockTool.isTool":     "isTool",
			"type ClockTool":             "Zone string",
			"func *Audio.isContent":      "isContent",
			"func *Sticker.isContent":    "isContent",
			"func *Quote.isAnnotation":   "isAnnotation",
			"type Request":               "Seed *int",
			"type Message":               "Author string",
			"value ServiceTierOvernight": `"overnight"`,
			"type Response":              "ServerOutputText string",
			"value ItemStatusPaused":     `"paused"`,
		}},
		{"additions", openAI, map[string]string{"func *Plan.isItem": "isItem"}},
		{"adoptions", nil, map[string]string{
			"func *WebSearchCallItem.isItem": "isItem",
			"func *FileSearchCall.isItem":    "isItem",
			"type Request":                   "PromptCacheRetention RequestPromptCacheRetention",
		}},
		{"adoptions", openAI, map[string]string{
			"type WebSearchCall":  "Engine string",
			"type FileSearchCall": "Status ToolStatus",
			"type Request":        "PromptCacheRetention CacheRetention",

			"func *Client.GetResponse":    "responseID string",
			"func *Client.CancelResponse": "responseID string",
			"func *Client.AmendResponse":  "id string",
		}},
		{"nullables", openAI, map[string]string{"value ReasoningEffortMinimal": `"minimal"`,
			"value ReasoningEffortMax": `"max"`, "value ReasoningEffortLow": `"low"`}},
		{"fixes", nil, map[string]string{"type Message": "Phase Phase", "type ErrorEvent": "Status *int"}},
	} {
		t.Run(c.release, func(t *testing.T) {
			in := generator.Input{Spec: ourSpec, Providers: c.providers}
			next := nextRelease(t, "testdata/upstream/"+c.release+".yaml")
			changes, err := generator.Diff(in, next)
			for _, change := range changes {
				if change.Breaking && change.Area == "go" {
					t.Error(change)
				}
			}
			if err != nil {
				t.Fatal(err)
			}
			in.Spec = next
			dir := output(t, in)
			if err := checker.Check(dir); err != nil {
				t.Error(err)
			}
			got := gentest.Declarations(t, dir, "*.go")
			for key, part := range c.want {
				if !strings.Contains(got[key], part) {
					t.Errorf("%s lacks %s:\n%s", key, part, got[key])
				}
			}
		})
	}
}

func TestErrataThatUpstreamTookOverDoNoHarm(t *testing.T) {
	fixed := nextRelease(t, filepath.Join(gentest.Root, "overlays/errata.yaml"))
	wantEqual(t, code(t, generator.Input{}), code(t, generator.Input{Spec: fixed}))
}
