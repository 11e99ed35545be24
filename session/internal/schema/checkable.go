package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// The keywords that hold other schemas. Those in sameValue apply them to the value
// itself, and the others to its parts.
var (
	sameValue = []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"}
	parts     = []string{
		"properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames",
		"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains",
	}
	// assertions are the other keywords that the validator acts on.
	assertions = []string{
		"type", "enum", "const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "pattern", "minItems", "maxItems", "uniqueItems", "minContains", "maxContains",
		"minProperties", "maxProperties", "required", "dependentRequired",
	}
)

type object = map[string]any

// rewriter turns a schema into one that the validator takes: it is in draft 2020-12,
// has no annotations, and each reference names an entry of the root's $defs.
type rewriter struct {
	document any
	defs     object
	names    map[string]string // the name in defs for each reference
	written  []object
	loosened bool // something could not be checked, and was left out
}

// checkable returns a schema that accepts whatever data does, and as little else as it can.
func checkable(data []byte) (*jsonschema.Schema, error) {
	r := rewriter{defs: object{}, names: map[string]string{}}
	if err := json.Unmarshal(data, &r.document); err != nil {
		return nil, err
	}
	if accepts, ok := r.document.(bool); ok {
		r.document = object{"allOf": []any{accepts}}
	}
	root, ok := r.rewrite(r.document).(object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	root["$defs"] = r.defs
	if r.loosened {
		r.dropNegations()
	}
	data, err := json.Marshal(root)
	if err != nil {
		return nil, err
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(data, &schema); err != nil {
		return nil, err
	}
	return &schema, checkLoops(&schema)
}

// rewrite returns a checkable copy of a schema, or of a list of them.
func (r *rewriter) rewrite(value any) any {
	if list, ok := value.([]any); ok {
		copies := make([]any, len(list))
		for i, schema := range list {
			copies[i] = r.rewrite(schema)
		}
		return copies
	}
	source, ok := value.(object)
	if !ok {
		return value
	}
	// Up to draft 7, what stands beside a reference does not count.
	if root, _ := r.document.(object); source["$ref"] != nil && strings.Contains(fmt.Sprint(root["$schema"]), "draft-0") {
		source = object{"$ref": source["$ref"]}
	}
	schema := object{}
	for keyword, value := range upgrade(source) {
		switch {
		case keyword == "properties", keyword == "patternProperties", keyword == "dependentSchemas":
			schema[keyword] = r.rewriteEach(value)
		case slices.Contains(sameValue, keyword), slices.Contains(parts, keyword):
			schema[keyword] = r.rewrite(value)
		case slices.Contains(assertions, keyword):
			schema[keyword] = value
		case keyword == "$ref", keyword == "$dynamicRef", keyword == "$recursiveRef":
			schema["$ref"] = "#/$defs/" + r.define(fmt.Sprint(value))
		}
	}
	r.dropUncheckable(schema)
	r.written = append(r.written, schema)
	return schema
}

func (r *rewriter) rewriteEach(value any) any {
	schemas, ok := value.(object)
	if !ok {
		return value
	}
	copies := object{}
	for name, schema := range schemas {
		copies[name] = r.rewrite(schema)
	}
	return copies
}

// upgrade returns a schema with the forms of older drafts, and of OpenAPI 3.0, in those of 2020-12.
func upgrade(source object) object {
	schema := maps.Clone(source)
	for flag, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		switch schema[flag] {
		case true:
			schema[flag] = schema[bound]
		case false:
			delete(schema, flag)
		}
	}
	if tuple, ok := schema["items"].([]any); ok {
		schema["prefixItems"], schema["items"] = tuple, true
		if rest, ok := schema["additionalItems"]; ok {
			schema["items"] = rest
		}
	}
	if name, ok := schema["type"].(string); ok && schema["nullable"] == true {
		schema["type"] = []any{name, "null"}
	}
	if _, ok := schema["required"].(bool); ok {
		delete(schema, "required")
	}
	if dependencies, ok := schema["dependencies"].(object); ok {
		schemas := maps.Clone(dependencies)
		for name, dependency := range dependencies {
			if names, ok := dependency.([]any); ok {
				schemas[name] = object{"required": names}
			}
		}
		schema["dependentSchemas"] = schemas
	}
	return schema
}

// define copies what a reference points to into defs, and returns its name there.
func (r *rewriter) define(reference string) string {
	name, ok := r.names[reference]
	if !ok {
		name = strconv.Itoa(len(r.names))
		r.names[reference] = name
		target := lookUp(r.document, reference)
		if target == nil { // an anchor, or another document, which is not fetched
			target, r.loosened = true, true
		}
		r.defs[name] = r.rewrite(target)
	}
	return name
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// lookUp follows a reference such as #/$defs/Node. It returns nil for any other kind.
func lookUp(value any, reference string) any {
	reference, _ = url.PathUnescape(reference)
	steps := strings.Split(reference, "/")
	if steps[0] != "#" {
		return nil
	}
	for _, step := range steps[1:] {
		list, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < len(list) {
			value = list[i]
		} else {
			members, _ := value.(object)
			value = members[unescapePointer.Replace(step)]
		}
	}
	return value
}

// dropUncheckable leaves out the keywords on which the validator would fail or be wrong.
func (r *rewriter) dropUncheckable(schema object) {
	drop := func(keywords ...string) {
		for _, keyword := range keywords {
			delete(schema, keyword)
		}
		r.loosened = true
	}
	if pattern, ok := schema["pattern"].(string); ok && !compiles(pattern) {
		drop("pattern")
	}
	patterns, _ := schema["patternProperties"].(object)
	for pattern := range patterns {
		if !compiles(pattern) {
			drop("patternProperties", "additionalProperties")
		}
	}
	// The validator divides floats, and would find that 0.07 is no multiple of 0.01.
	if step, ok := schema["multipleOf"].(float64); ok {
		if _, rest := math.Modf(step * 1024); rest != 0 {
			drop("multipleOf")
		}
	}
}

func compiles(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

// dropNegations leaves out the keywords that refuse more when another schema accepts more.
func (r *rewriter) dropNegations() {
	for _, schema := range r.written {
		if choices, ok := schema["oneOf"]; ok {
			schema["anyOf"] = choices
		}
		for _, keyword := range []string{"oneOf", "not", "if", "maxContains", "unevaluatedProperties", "unevaluatedItems"} {
			delete(schema, keyword)
		}
	}
}

// checkLoops refuses a schema that applies itself to the same value, for which
// the validator would overflow the stack.
func checkLoops(root *jsonschema.Schema) error {
	finished := map[*jsonschema.Schema]bool{}
	var loops func(*jsonschema.Schema) bool
	loops = func(schema *jsonschema.Schema) bool {
		if done, started := finished[schema]; started || schema == nil {
			return started && !done
		}
		finished[schema] = false
		found := slices.ContainsFunc(append(alternatives(root, schema), schema.Not, schema.If), loops)
		finished[schema] = true
		return found
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(root.Defs)), loops) {
		return errors.New("a $ref leads back to itself")
	}
	return nil
}

// alternatives returns the other schemas that may describe a value which schema describes. Some are nil.
func alternatives(root, schema *jsonschema.Schema) []*jsonschema.Schema {
	others := []*jsonschema.Schema{target(root, schema), schema.Then, schema.Else}
	others = slices.AppendSeq(others, maps.Values(schema.DependentSchemas))
	return slices.Concat(others, schema.AllOf, schema.AnyOf, schema.OneOf)
}

// target returns what a schema's $ref points to, or nil if it has none.
func target(root, schema *jsonschema.Schema) *jsonschema.Schema {
	return root.Defs[strings.TrimPrefix(schema.Ref, "#/$defs/")]
}
