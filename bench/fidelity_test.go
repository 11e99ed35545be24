package bench

import (
	"encoding/json"
	"testing"

	"github.com/openai/openai-go/v3/responses"
	goopenai "github.com/sashabaranov/go-openai"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

func survives[T any](data []byte) bool {
	var v T
	if json.Unmarshal(data, &v) != nil {
		return false
	}
	again, err := json.Marshal(v)
	return err == nil && jsontest.Equal(data, again)
}

// With -v, this prints the counts that the README compares.
func TestRecordedResponsesSurviveTypedValues(t *testing.T) {
	paths := shared.Glob(t, "corpus/*/*.response.json")
	for name, survives := range map[string]func([]byte) bool{
		"respgen":   survives[gen.Response],
		"openai-go": survives[responses.Response],
		"go-openai": survives[goopenai.CreateResponseResponse],
	} {
		equal := 0
		for _, path := range paths {
			if survives(shared.Read(t, path)) {
				equal++
			}
		}
		t.Logf("%s: %d of %d are equal JSON after decoding and encoding", name, equal, len(paths))
		if name == "respgen" && equal != len(paths) {
			t.Error("some are not")
		}
	}
}
