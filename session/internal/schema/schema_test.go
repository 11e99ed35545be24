package schema_test

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/session/internal/schema"
)

type node struct {
	Name     string `json:"name"`
	Children []node `json:"children"`
	Next     *node  `json:"next"`
}

type forest map[string]forest

type base struct{ A, B string }

func object(properties, required string) string {
	return `{"type":"object","properties":{` + properties + `},"required":[` + required + `],"additionalProperties":false}`
}

func TestFor(t *testing.T) {
	type ordered struct {
		Z string `json:"z" jsonschema:"comes first"`
		A *int   `json:"a"`
		B int    `json:"-"`
	}
	type optional struct {
		A string `json:"a,omitzero"`
	}
	type shadowing struct {
		base
		Own int `json:"A"`
	}
	type named struct {
		time.Month `json:"month"`
	}
	type described struct {
		Tree node `jsonschema:"A tree."`
	}
	const anyValue = `{"type":["string","number","boolean","object","array","null"],"items":{"$ref":"#/$defs/any-value"}}`
	orderedSchema := object(`"z":{"type":"string","description":"comes first"},"a":{"type":["integer","null"]}`, `"z","a"`)
	for name, c := range map[string]struct {
		infer  func() (*schema.Schema, error)
		strict bool
		want   string
	}{
		"struct":    {schema.For[ordered], true, orderedSchema},
		"pointer":   {schema.For[*ordered], true, orderedSchema},
		"embedded":  {schema.For[struct{ *ordered }], true, orderedSchema},
		"shadowing": {schema.For[shadowing], true, object(`"B":{"type":"string"},"A":{"type":"integer"}`, `"B","A"`)},
		"named":     {schema.For[named], true, `"month":{"type":"integer"}`},
		"empty":     {schema.For[struct{}], true, `"properties":{}`},
		"optional":  {schema.For[[]optional], false, `{"a":{"type":"string"}},"additionalProperties":false`},
		"map":       {schema.For[map[string]int], false, `{"type":"object","additionalProperties":{"type":"integer"}}`},
		"any":       {schema.For[struct{ V any }], false, `"V":` + anyValue},
		"raw":       {schema.For[struct{ V *json.RawMessage }], false, `"V":` + anyValue},
		"text":      {schema.For[[]netip.Addr], true, `{"type":"array","items":{"type":"string"}}`},
		"time":      {schema.For[[]*time.Time], true, `{"type":["string","null"],"format":"date-time"}`},
		"big":       {schema.For[big.Int], true, `{"type":"integer"}`},
		"narrow":    {schema.For[[2]int8], true, `{"type":"integer","minimum":-128,"maximum":127},"minItems":2,"maxItems":2`},
		"recursive": {schema.For[node], true, `"next":{"anyOf":[{"$ref":"#/$defs/node"},{"type":"null"}]}},"$defs":{"node":`},
		"described": {schema.For[described], true, `"Tree":{"description":"A tree.","anyOf":[{"$ref":"#/$defs/node"}]}`},
		"forest":    {schema.For[forest], false, `"additionalProperties":{"$ref":"#/$defs/forest"}`},
		"enum": {schema.For[struct {
			V *string `enum:"a, b"`
		}], true, `{"type":["string","null"],"enum":["a","b",null]}`},
		"list": {schema.For[struct {
			V []int `enum:"1,2" minItems:"1" uniqueItems:"true"`
		}], false, `{"type":"array","items":{"type":"integer","enum":[1,2]},"minItems":1,"uniqueItems":true}`},
		"bounds": {schema.For[struct {
			V uint8 `minimum:"1" multipleOf:"5"`
		}], true, `{"type":"integer","multipleOf":5,"minimum":1,"maximum":255}`},
		"lookahead": {schema.For[struct {
			V string `pattern:"^(?!-)" format:"uri"`
		}], false, `{"type":"string","pattern":"^(?!-)","format":"uri"}`},
	} {
		got, err := c.infer()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got.Strict != c.strict || !strings.Contains(string(got.JSON), c.want) {
			t.Errorf("%s: got %s, strict %v\nwant %s, strict %v", name, got.JSON, got.Strict, c.want, c.strict)
		}
	}
}

func TestForRefusesWhatMakesNoSense(t *testing.T) {
	for want, infer := range map[string]func() (*schema.Schema, error){
		"field C: the type chan int has no schema": schema.For[struct{ C chan int }],
		"map[bool]int has no schema":               schema.For[map[bool]int],
		"field List: field N: the option string": schema.For[struct {
			List []struct {
				N int `json:"n,string"`
			}
		}],
		"field V: the tag minimum does not apply to the type []string": schema.For[struct {
			V []string `minimum:"1"`
		}],
		"the tag minLength does not apply": schema.For[struct {
			V any `minLength:"1"`
		}],
		"the tag minProperties does not apply": schema.For[struct {
			V base `minProperties:"1"`
		}],
		`"300" is not a valid uint8`: schema.For[struct {
			V uint8 `enum:"1,300"`
		}],
		`the tag minLength:"1.5": it is not a valid int`: schema.For[struct {
			V string `minLength:"1.5"`
		}],
		"missing closing ]": schema.For[struct {
			V string `pattern:"[a-"`
		}],
		"outside the range of uint8": schema.For[struct {
			V uint8 `maximum:"300"`
		}],
		"must not be negative": schema.For[struct {
			V []int `maxItems:"-1"`
		}],
		"no value is within": schema.For[struct {
			V int `minimum:"5" exclusiveMaximum:"5"`
		}],
		"a constraint is a tag of its own": schema.For[struct {
			V int `jsonschema:"minimum=1"`
		}],
	} {
		if _, err := infer(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	const refused = ""
	tree, err := schema.For[node]()
	if err != nil {
		t.Fatal(err)
	}
	member := func(v string) string { return `{"properties":{"v":` + v + `}}` }
	const components = `{"properties":{"v":{"$ref":"#/components/a~1b"}},"components":{"a/b":{"type":"string"}}}`
	beside := func(v string) string { return `{"properties":{"unchecked":{"pattern":"^(?!-)"},"v":` + v + `}}` }
	const anchored = `{"properties":{"v":{"$ref":"#name"}},"$defs":{"n":{"$anchor":"name","type":"string"}}}`
	const bundled = `{"$id":"https://example.com/a","properties":{"v":{"$ref":"b"}},"$defs":{"w":{"type":"number"},
		"b":{"$id":"b","properties":{"w":{"$ref":"#/$defs/w"}},"$defs":{"w":{"type":"string"}}}}}`
	const generic = `{"$ref":"list","$defs":{"mine":{"$dynamicAnchor":"T","type":"string"},
		"list":{"$id":"list","items":{"$dynamicRef":"#T"},"$defs":{"any":{"$dynamicAnchor":"T"}}}}}`
	const optionalTree = `{"items":{"anyOf":[{"$ref":"#"},{"type":"null"}]},"type":"array"}`
	for _, c := range []struct{ schema, data, want string }{
		{member(`{"type":"string"}`), `{ "v": "null", "n": 12345678901234567890 }`, `{ "v": "null", "n": 12345678901234567890 }`},
		{member(`{"type":"string"}`), `{"z":1.0,"v":null,"a":12345678901234567890}`, `{"z":1.0,"a":12345678901234567890}`},
		{member(`{"type":"string"}`), `{"v":null} {}`, refused},
		{member(`{"type":"string"}`), `{"v":null`, refused},
		{member(`{"type":["string","null"]}`), `{"v":null}`, `{"v":null}`},
		{member(`{"type":"string","nullable":true}`), `{"v":null}`, `{"v":null}`},
		{member(`{"enum":["a"]}`), `{"v":null}`, `{}`},
		{member(optionalTree), `{"v":[null,{"v":null}]}`, `{"v":[null,{}]}`},
		{`{"required":["v"],"properties":{"v":{"type":"string"}}}`, `{"v":null}`, refused},
		{member(`{"type":"integer"}`), `{"v":5.00}`, `{"v":5}`},
		{member(`{"type":"integer"}`), `{"v":5.01}`, refused},
		{member(`{"pattern":"^a"}`), `{"v":"b"}`, refused},
		{member(`{"pattern":"^(?!-)","maxLength":1}`), `{"v":"b"}`, `{"v":"b"}`},
		{member(`{"pattern":"^(?!-)","maxLength":1}`), `{"v":"bb"}`, refused},
		{member(`{"oneOf":[{"pattern":"^(?!-)"},{"pattern":"^-"}],"not":{"pattern":"(?=x)"}}`), `{"v":"-"}`, `{"v":"-"}`},
		{`{"patternProperties":{"^(?!-)":{}},"additionalProperties":false}`, `{"v":1}`, `{"v":1}`},
		{member(`{"multipleOf":0.01}`), `{"v":0.07}`, `{"v":0.07}`},
		{member(`{"multipleOf":0.01}`), `{"v":0.075}`, refused},
		{member(`{"items":{"multipleOf":0.01,"maximum":0.07}}`), `{"v":[0.07,0.03]}`, `{"v":[0.07,0.03]}`},
		{member(`{"items":{"multipleOf":0.01}}`), `{"v":[0.07,0.001]}`, refused},
		{member(`{"multipleOf":0.01,"not":{"const":0.07}}`), `{"v":0.07}`, refused},
		{member(`{"not":{"multipleOf":0.1}}`), `{"v":0.3}`, refused},
		{anchored, `{"v":1}`, refused},
		{anchored, `{"v":"a"}`, `{"v":"a"}`},
		{strings.ReplaceAll(anchored, `"$anchor":"`, `"$id":"#`), `{"v":1}`, refused},
		{strings.NewReplacer("$anchor", "$dynamicAnchor", "$ref", "$dynamicRef").Replace(anchored), `{"v":1}`, refused},
		{generic, `[1]`, refused},
		{generic, `["a"]`, `["a"]`},
		{bundled, `{"v":{"w":1}}`, refused},
		{bundled, `{"v":{"w":"a"}}`, `{"v":{"w":"a"}}`},
		{beside(`{"not":{"const":1}}`), `{"v":1}`, refused},
		{beside(`{"oneOf":[{"minimum":0},{"maximum":5}]}`), `{"v":1}`, refused},
		{beside(`{"if":{"minimum":0},"then":{"minimum":5}}`), `{"v":1}`, refused},
		{beside(`{"not":{"items":{"$ref":"#/properties/unchecked"}}}`), `{"v":["-"]}`, `{"v":["-"]}`},
		{member(`{"oneOf":[{"pattern":"(?=x)"}],"anyOf":[{"const":"x"}]}`), `{"v":"y"}`, refused},
		{`{"patternProperties":{"^(?!-)":{},"^v":{"type":"string"}}}`, `{"v":1}`, refused},
		{member(`{"multipleOf":0.5}`), `{"v":0.7}`, refused},
		{member(`{"minimum":1,"exclusiveMinimum":true,"required":true}`), `{"v":1}`, refused},
		{member(`{"items":[{"type":"string"}],"additionalItems":false}`), `{"v":["a"]}`, `{"v":["a"]}`},
		{member(`{"items":[{"type":"string"}],"additionalItems":false}`), `{"v":["a","b"]}`, refused},
		{member(`{"items":[{"type":"string"}]}`), `{"v":["a",1]}`, `{"v":["a",1]}`},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","$ref":"#/a","a":{},"required":["v"]}`, `{}`, `{}`},
		{`true`, `{}`, `{}`},
		{`{"dependencies":{"a":["b"]}}`, `{"a":1}`, refused},
		{member(`{"$ref":"https://example.com/other.json#/a"}`), `{"v":1}`, `{"v":1}`},
		{components, `{"v":1}`, refused},
		{components, `{"v":null}`, `{}`},
		{"\uFEFF{\r\n}", `{}`, `{}`},
		{string(tree.JSON), `{"name":"a","children":[{"name":1,"children":[],"next":null}],"next":null}`, refused},
		{string(tree.JSON), `{"name":"a","children":[],"next":null}`, `{"name":"a","children":[],"next":null}`},
	} {
		parsed, err := schema.Parse([]byte(c.schema))
		if err != nil {
			t.Errorf("%s: %v", c.schema, err)
			continue
		}
		if got, err := parsed.Check([]byte(c.data)); string(got) != c.want || (err != nil) != (c.want == refused) {
			t.Errorf("%s against %s: got %s, %v; want %q", c.data, c.schema, got, err, c.want)
		}
	}
}

func TestErrorsStayShort(t *testing.T) {
	lists, err := schema.Parse([]byte(`{"type":"array","items":{"$ref":"#"}}`))
	if err != nil {
		t.Fatal(err)
	}
	for data, want := range map[string]string{
		`null`: `type: null has type "null", want "array"`,
		`["` + strings.Repeat("é", 1<<16) + `"]`:              `has type "string", want "array"`,
		strings.Repeat("[", 5000) + strings.Repeat("]", 5000): "nested more than 256 deep",
	} {
		if _, err := lists.Check([]byte(data)); err == nil || len(err.Error()) > 1000 || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %.1000v, want %s", err, want)
		}
	}
}

func TestParseRefusesWhatIsNoSchema(t *testing.T) {
	for _, text := range []string{``, `{`, `[]`, `{"properties":[]}`, `{"minimum":"1"}`, `{"anyOf":[{"$ref":"#"}]}`} {
		if _, err := schema.Parse([]byte(text)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestShape(t *testing.T) {
	for name, c := range map[string]struct {
		infer              func() (*schema.Schema, error)
		isObject, isStruct bool
	}{
		"empty struct": {schema.For[struct{}], true, true},
		"recursive":    {schema.For[*node], true, true},
		"map":          {schema.For[map[string]int], true, false},
		"list":         {schema.For[[]node], false, false},
	} {
		if got, err := c.infer(); err != nil || got.IsObject() != c.isObject || got.IsStruct() != c.isStruct {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	type search struct {
		Query string   `json:"query"`
		Limit int      `json:"limit,omitzero" minimum:"1"`
		Tags  []string `json:"tags"`
	}
	for b.Loop() {
		s, _ := schema.For[search]()
		if _, err := s.Check([]byte(`{"query":"green tea","limit":5,"tags":["a","b"]}`)); err != nil {
			b.Fatal(err)
		}
	}
}
