package exchange

import (
	"strings"
	"testing"
)

func TestOnlyTheKeywordPatternIsLeftOut(t *testing.T) {
	const given = `{"required":["pattern","z"],"properties":{"z":{"pattern":"a","title":"pattern","type":"string"},"pattern":{}}}`
	if got, want := string(schemaWithoutPatterns([]byte(given))), strings.Replace(given, `"pattern":"a",`, "", 1); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
