package generator

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// secret is in every string of random traffic that is no tag, and in every key that is data.
const secret = "S3CR3T"

var (
	// oddNames are awkward as YAML, as JSONPath or as Go, or are keywords of schemas and overlays.
	oddNames = []string{
		"", " ", "a b", "<<", "null", "true", "no", "1", "1e3", "~", "-", "# x", "a: b", "a,b", "[a]", "{a}", "*a", "&a",
		"!a", "'", `"`, `\`, "a\nb", "\t", "\x00", "\u2028", "\uFEFF", "é", "日本", "😀", "a.b", "a/b", "a~1", "%41",
		"$", "@", "`", "*/", "acme:", ":",
		"$ref", "properties", "items", "required", "enum", "const", "description", "anyOf", "schema", "x-go-name",
		"x-respgen-merge",
		"extra", "Extra", "has", "clear", "validate", "marks", "get_id", "get_type", "calls", "func", "string", "output_text",
		"foo_bar", "fooBar", "foo-bar", "FooBar", "item", "event", "unknown_item", "client", "text", "response", "Type", "ID",
	}
	plainNames = []string{
		"id", "status", "type", "cost", "region", "details", "results", "metadata", "content", "role", "caller", "call_id",
		"sequence_number", "item_id", "output_index", "delta", "error", "name", "arguments",
	}
	numbers = []json.Number{
		"0", "-0", "7", "3.0", "1e2", "0.25", "4294967296", "9007199254740993", "0.1234567890123456789012", "1e999", "1e-999",
		"123456789012345678901234567890",
	}
)

// A randomizer makes JSON from a model, and spoils a share of it.
type randomizer struct {
	*rand.Rand
	// chaos is the chance that a value is not what the model says.
	chaos float64
}

func newRandomizer(seed uint64, chaos float64) randomizer {
	return randomizer{rand.New(rand.NewPCG(seed, 0)), chaos}
}

func pick[T any](r randomizer, choices []T) T { return choices[r.IntN(len(choices))] }

func (r randomizer) spoils() bool { return r.Float64() < r.chaos }

func (r randomizer) name() string { return pick(r, pick(r, [][]string{oddNames, plainNames})) }

// anything returns any JSON value that nests at most so deep.
func (r randomizer) anything(depth int) any {
	switch kind := r.IntN(8); {
	case kind == 0:
		return nil
	case kind == 1:
		return true
	case kind == 2:
		return pick(r, numbers)
	case kind == 3 || depth == 0:
		return secret
	case kind == 4:
		list := []any{}
		for range r.IntN(3) {
			list = append(list, r.anything(depth-1))
		}
		return list
	case kind == 5:
		// The keys of the outer object may count as the members of a struct, which are no secret.
		keyed := map[string]any{"user-" + secret: r.anything(depth - 1), secret + "@example.com": r.anything(depth - 1)}
		return map[string]any{"lookup": keyed}
	}
	return r.object(depth - 1)
}

func (r randomizer) object(depth int) map[string]any {
	object := map[string]any{}
	for range r.IntN(4) {
		object[r.name()] = r.anything(depth)
	}
	if _, tagged := object["type"].(string); tagged {
		object["type"] = r.name() // a tag is no secret
	}
	return object
}

// value returns a t, or by chance something else.
func (r randomizer) value(t *model.Type, depth int) any {
	if r.spoils() || t.Kind == model.Raw || depth == 0 {
		return r.anything(3)
	}
	switch t.Kind {
	case model.String:
		if t.Values != nil && !r.spoils() {
			return pick(r, t.Values).Wire
		}
		return secret
	case model.Bool:
		return false
	case model.List:
		return []any{r.value(t.Elem, depth-1), r.value(t.Elem, depth-1)}
	case model.Map:
		return map[string]any{secret: r.value(t.Elem, depth-1)}
	case model.Struct:
		return r.members(t, depth)
	case model.Union:
		return r.variant(t, depth)
	}
	if r.spoils() {
		return pick(r, numbers)
	}
	return 1
}

func (r randomizer) members(t *model.Type, depth int) map[string]any {
	object := map[string]any{}
	if r.spoils() {
		object = r.object(3)
	}
	for _, f := range t.Fields {
		switch {
		case f.Consts != nil && !r.spoils():
			object[f.Wire] = pick(r, f.Consts)
		case f.Consts != nil:
			object[f.Wire] = pick(r, []any{nil, 1, r.name()})
		case f.Required() && !r.spoils(), r.IntN(3) == 0:
			object[f.Wire] = r.value(f.Type, depth-1)
		}
	}
	return object
}

func (r randomizer) variant(union *model.Type, depth int) any {
	last := union.Variants[len(union.Variants)-1].Type
	if last.Kind == model.Unknown && r.spoils() {
		object := r.object(3)
		object[union.Tag] = pick(r, []string{"", "", "acme:"}) + r.name()
		return object
	}
	known := slices.DeleteFunc(slices.Clone(union.Variants), func(v *model.Variant) bool { return v.Type.Kind == model.Unknown })
	return r.value(pick(r, known).Type, depth)
}

// mutate returns v, a decoded JSON value, with a share of it replaced, removed or added to.
func (r randomizer) mutate(v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = r.mutateMember(v[i])
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if v[name] = r.mutateMember(v[name]); r.spoils() {
				delete(v, name)
			}
		}
		if r.spoils() {
			v[r.name()] = r.anything(2)
		}
	}
	return v
}

func (r randomizer) mutateMember(v any) any {
	if r.spoils() {
		return r.anything(2)
	}
	return r.mutate(v)
}
