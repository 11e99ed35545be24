package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	// byName are those of them that have a schema for each of several names.
	byName = []string{"properties", "patternProperties", "dependentSchemas"}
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
	root  located
	index index
	scope dynamicScope // of the schema that is being rewritten
	// excused lists, by step, the numbers that pass multipleOf unchecked.
	excused map[float64][]float64

	defs  object
	names map[string]string // the name in defs for each URL in each scope
	steps []float64         // of every multipleOf
	// written has every schema of the result, and isLoosened says that one has the mark loose.
	written    []object
	isLoosened bool
}

// maxDefs bounds the copies, which dynamic anchors could multiply without end.
const maxDefs = 20_000

// loose marks a schema that accepts more than its source, as something in it cannot be checked.
const loose = "x-loose"

// checkable returns a schema that accepts whatever data does, and as little else as it can.
func (r *rewriter) checkable(data []byte) (*jsonschema.Resolved, error) {
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	if accepts, ok := document.(bool); ok {
		document = object{"allOf": []any{accepts}}
	}
	r.root, r.index = indexOf(document)
	r.defs, r.names = object{}, map[string]string{}
	root, ok := r.rewrite(r.root).(object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	if r.isLoosened {
		r.dropLooseNegations()
	}
	root["$defs"] = r.defs
	data, err := json.Marshal(root)
	if err != nil {
		return nil, err
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(data, &schema); err != nil {
		return nil, err
	}
	if err := checkLoops(&schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}

// rewrite returns a checkable copy of a schema, or of a list of them.
func (r *rewriter) rewrite(at located) any {
	if list, ok := at.value.([]any); ok {
		copies := make([]any, len(list))
		for i, schema := range list {
			copies[i] = r.rewrite(at.enter(schema))
		}
		return copies
	}
	source, ok := at.value.(object)
	if !ok {
		return at.value
	}
	// Up to draft 7, what stands beside a reference does not count.
	if root, _ := r.root.value.(object); source["$ref"] != nil && strings.Contains(fmt.Sprint(root["$schema"]), "draft-0") {
		source = object{"$ref": source["$ref"]}
	}
	defer func(outer dynamicScope) { r.scope = outer }(r.scope)
	r.scope = r.scope.with(r.index, at.base)
	schema := object{}
	for keyword, value := range upgrade(source) {
		switch {
		case slices.Contains(byName, keyword):
			schema[keyword] = r.rewriteEach(located{value, at.base})
		case slices.Contains(sameValue, keyword), slices.Contains(parts, keyword):
			schema[keyword] = r.rewrite(at.enter(value))
		case slices.Contains(assertions, keyword):
			schema[keyword] = value
		case keyword == "$dynamicRef":
			schema["$ref"] = "#/$defs/" + r.define(at, r.scope.resolve(r.index, at.base, fmt.Sprint(value)))
		case keyword == "$ref", keyword == "$recursiveRef":
			schema["$ref"] = "#/$defs/" + r.define(at, fmt.Sprint(value))
		}
	}
	r.dropUncheckablePatterns(schema)
	r.excuseMultiples(schema)
	r.written = append(r.written, schema)
	return schema
}

func (r *rewriter) rewriteEach(at located) any {
	schemas, ok := at.value.(object)
	if !ok {
		return at.value
	}
	copies := object{}
	for name, schema := range schemas {
		copies[name] = r.rewrite(at.enter(schema))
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
func (r *rewriter) define(from located, reference string) string {
	var target located
	if address, err := from.base.Parse(reference); err == nil {
		reference, target = address.String(), r.index.lookUp(address)
	}
	key := fmt.Sprint(reference, r.scope)
	if name, ok := r.names[key]; ok {
		return name
	}
	name := strconv.Itoa(len(r.names))
	r.names[key] = name
	if target.value == nil || len(r.names) > maxDefs { // another document is not fetched
		r.defs[name], r.isLoosened = object{loose: true}, true
	} else {
		r.defs[name] = r.rewrite(target)
	}
	return name
}

func (r *rewriter) dropUncheckablePatterns(schema object) {
	if pattern, ok := schema["pattern"].(string); ok && !compiles(pattern) {
		delete(schema, "pattern")
		schema[loose], r.isLoosened = true, true
	}
	patterns, _ := schema["patternProperties"].(object)
	for pattern := range patterns {
		if !compiles(pattern) {
			delete(patterns, pattern)
			delete(schema, "additionalProperties")
			schema[loose], r.isLoosened = true, true
		}
	}
}

func compiles(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

func (r *rewriter) excuseMultiples(schema object) {
	step, _ := schema["multipleOf"].(float64)
	if step > 0 && !slices.Contains(r.steps, step) {
		r.steps = append(r.steps, step)
	}
	if numbers := r.excused[step]; numbers != nil {
		delete(schema, "multipleOf")
		require(schema, object{"if": object{"enum": numbers}, "else": object{"multipleOf": step}})
	}
}

// require makes a value follow another schema as well.
func require(schema, other object) {
	others, _ := schema["allOf"].([]any)
	schema["allOf"] = append(others, other)
}

// dropLooseNegations leaves out each keyword that would refuse a good value because a schema
// in it accepts too much.
func (r *rewriter) dropLooseNegations() {
	r.spreadLooseness()
	for _, schema := range r.written {
		if isLoose(schema["oneOf"]) {
			require(schema, object{"anyOf": schema["oneOf"]})
			delete(schema, "oneOf")
		}
		for cause, dropped := range map[string]string{"not": "not", "if": "if", "contains": "maxContains"} {
			if isLoose(schema[cause]) {
				delete(schema, dropped)
			}
		}
		if isLoose(schema) {
			delete(schema, "unevaluatedProperties")
			delete(schema, "unevaluatedItems")
		}
	}
}

// spreadLooseness marks each schema that holds a loose one, or refers to one.
func (r *rewriter) spreadLooseness() {
	for isSpreading := true; isSpreading; {
		isSpreading = false
		for _, schema := range r.written {
			if !isLoose(schema) && slices.ContainsFunc(r.subschemas(schema), isLoose) {
				schema[loose], isSpreading = true, true
			}
		}
	}
}

func (r *rewriter) subschemas(schema object) (found []any) {
	for keyword, value := range schema {
		switch {
		case keyword == "$ref":
			found = append(found, r.defs[strings.TrimPrefix(fmt.Sprint(value), "#/$defs/")])
		case slices.Contains(byName, keyword):
			found = append(found, partsOf(value)...)
		case slices.Contains(sameValue, keyword), slices.Contains(parts, keyword):
			found = append(found, value)
		}
	}
	return found
}

// isLoose reports whether a schema, or one in a list, has the mark loose.
func isLoose(value any) bool {
	if list, ok := value.([]any); ok {
		return slices.ContainsFunc(list, isLoose)
	}
	schema, _ := value.(object)
	return schema[loose] == true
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
