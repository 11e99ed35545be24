package draft

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator/internal/traffic"
)

func TestDataIsToldFromNames(t *testing.T) {
	for _, name := range strings.Fields("cost maxTokens _id $schema @type content-type sha256 p95 ephemeral_5m_tokens URL") {
		if looksLikeData(name) {
			t.Errorf("%q is taken for data", name)
		}
	}
	for _, key := range []string{
		"", "7", "ann@example.com", "Ann Lee", "/etc/hosts", "example.com", "größe", "gpt-5", "user_7", "doc123x9",
		"call_aBcDef", "API_KEY", "d2026", "f47ac10b-58cc-4372-a567-0e02b2c3d479", strings.Repeat("a", 49),
	} {
		if !looksLikeData(key) {
			t.Errorf("%q is taken for a name", key)
		}
	}
}

func TestMapsAreToldFromStructs(t *testing.T) {
	var rareAlike, rareMixed, variants []string
	for i, word := range strings.Fields("ann bob cat dan eve fay gus hal ida joe") {
		value := []string{"1", "true"}[i%2]
		rareAlike = append(rareAlike, fmt.Sprintf(`{"all":1,%q:1}`, word))
		rareMixed = append(rareMixed, fmt.Sprintf(`{%q:%s}`, word, value))
		variants = append(variants, fmt.Sprintf(`{"type":"x",%q:%s}`, word, value))
	}
	for _, c := range []struct {
		member  string
		objects []string
		isMap   bool
	}{
		{"details", []string{`{"input":1,"output":2}`}, false},
		{"details", []string{`{"input":1,"output":2}`, `{"input":1}`, `{"input":1,"cached":null}`}, false},
		{"details", []string{`{"content-type":"a","size":1}`}, false},
		{"details", []string{`{"prefill":{"ms":1},"decode":{"ms":2}}`}, false},
		{"provider_metadata", []string{`{"gateway":{"cost":1}}`}, false},
		{"details", []string{`{"lat":1,"lon":2}`}, false},
		{"details", []string{`{"queueMs":1,"p95":2,"zonk":3}`}, false},
		{"details", []string{`{"zonk":1,"blip":"a"}`}, false},
		{"action", variants, false},

		{"details", []string{`{}`}, true},
		{"details", []string{`{"total":1}`, `{"ann@example.com":1}`}, true},
		{"details", []string{`{"ann":1}`, `{"bob":2}`}, true},
		{"details", []string{`{"Oslo":1,"Rome":2}`}, true},
		{"details", []string{`{"us-east":1,"europe":2}`}, true},
		{"details", []string{`{"hate":{"hit":true,"level":1},"harm":{"hit":true,"level":1},"code":{"hit":true,"url":""}}`}, true},
		{"details", []string{`{"ann":1,"bob":2}`, `{"ann":3,"bob":4}`}, true},
		{"details", []string{`{"user_ann":"a","user_bob":"b","total":"c"}`}, true},
		{"details", []string{`{"payroll":{"size":1}}`}, true},
		{"rows", []string{`{"salary":1,"name":"a"}`}, true},
		{"details", rareAlike, true},
		{"details", rareMixed, true},
		{"client_metadata", []string{`{"team":"a"}`}, true},
		{"tokens_by_model", []string{`{"small":1}`}, true},
	} {
		for range 2 { // in either order
			var s sample
			for _, object := range c.objects {
				new(Drafter).add(&s, traffic.Value(object), 0)
			}
			if got := s.isMap(c.member); got != c.isMap {
				t.Errorf("%s: %s: isMap is %v", c.member, c.objects, got)
			}
			slices.Reverse(c.objects)
		}
	}
}
