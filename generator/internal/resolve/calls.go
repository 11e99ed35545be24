package resolve

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// The keywords that say how items, tools and events belong together.
const (
	keyTools   = "x-respgen-tools" // on the union of items, naming that of tools
	keyCall    = "x-respgen-call"
	keyStreams = "x-respgen-streams"
)

// usualCallID is the member that pairs a call with its output, unless they say otherwise.
const usualCallID = "call_id"

// A callReader reads the declarations of calls and streams, once all types exist.
type callReader struct {
	*resolver
	items, tools *model.Type // the two unions
	// tags holds the tags of each variant of those unions.
	tags map[*model.Type]map[*model.Type][]string
}

// readCalls fills in the calls and streams of api.
func (r *resolver) readCalls(api *model.API) {
	c := &callReader{resolver: r, tags: map[*model.Type]map[*model.Type][]string{}}
	for _, s := range r.declaring(keyTools) {
		if tools := r.named(load.Get(s.node, keyTools)); tools != nil {
			c.items, c.tools = r.typeOf(s), r.typeOf(tools)
			r.runPending()
		}
	}
	api.HasCalls = c.items != nil
	for _, s := range r.declaring(keyCall) {
		if call := c.readCall(s); call != nil {
			api.Calls = c.addCall(api.Calls, call, r.keywordPos(s, keyCall))
		}
	}
	for _, s := range r.declaring(keyStreams) {
		if stream := c.readStream(s); stream != nil {
			api.Streams = append(api.Streams, stream)
		}
	}
}

// declaring returns the schemas that have keyword, in the order of their files.
func (r *resolver) declaring(keyword string) (found []*schema) {
	for _, s := range r.schemas {
		if !s.broken && r.byNode[s.node] == s && load.Get(s.node, keyword) != nil {
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, func(a, b *schema) int { return r.keywordPos(a, keyword).Compare(r.keywordPos(b, keyword)) })
	return found
}

// settings returns the value of keyword, or nil unless it is a mapping of known keys
// that has the first of them.
func (r *resolver) settings(s *schema, keyword string, known ...string) *yaml.Node {
	n := load.Get(s.node, keyword)
	valid := true
	for key := range members(n) {
		if !slices.Contains(known, key.Value) {
			valid = false
			r.diags.Errorf(r.doc.Pos(key), "%s has no setting %q; %s", keyword, key.Value,
				diag.Suggest(key.Value, known, "choose from "+strings.Join(known, ", ")))
		}
	}
	if valid && load.Get(n, known[0]) == nil {
		valid = false
		r.diags.Errorf(r.doc.Pos(n), "%s does not name its %s; write it as {%[2]s: Name}", keyword, known[0])
	}
	if !valid {
		return nil
	}
	return n
}

// structOf returns the struct that s stands for, or nil.
func (r *resolver) structOf(s *schema) *model.Type {
	if l := r.flatten(s).onlyStruct(); l != nil {
		return r.classOf(l).goType
	}
	return nil
}

// variantOf returns the struct of s, and reports at n if that is not in union.
func (c *callReader) variantOf(union *model.Type, s *schema, n *yaml.Node) *model.Type {
	if union == nil {
		c.diags.Errorf(c.doc.Pos(n), "this needs the unions of items and tools, which -bare leaves out; remove it")
		return nil
	}
	if c.tags[union] == nil {
		c.tags[union] = map[*model.Type][]string{}
		for _, v := range union.Variants {
			c.tags[union][v.Type] = v.Tags
		}
	}
	t := c.structOf(s)
	if _, isVariant := c.tags[union][t]; !isVariant {
		c.diags.Errorf(c.doc.Pos(n), "%s is not a variant of %s; name one, or append its $ref to that union",
			s.subject(), union.Name)
		return nil
	}
	if len(c.tags[union][t]) == 0 {
		c.diags.Errorf(c.doc.Pos(n), "%s has no tag to be known by; give it one", s.subject())
		return nil
	}
	return t
}

// namedVariant returns the variant of union whose schema n names, or nil.
func (c *callReader) namedVariant(union *model.Type, n *yaml.Node) *model.Type {
	if s := c.named(n); s != nil {
		return c.variantOf(union, s, n)
	}
	return nil
}

func (c *callReader) readCall(s *schema) *model.Call {
	n := c.settings(s, keyCall, "tool", "output", "id", "outputId", "repeats", "failure", "continues")
	if n == nil {
		return nil
	}
	call := &model.Call{Type: c.variantOf(c.items, s, n), Continues: isTrue(load.Get(n, "continues"))}
	if call.Type == nil {
		return nil
	}
	tools := []*yaml.Node{load.Get(n, "tool")}
	if tools[0].Kind == yaml.SequenceNode && len(tools[0].Content) > 0 {
		tools = tools[0].Content
	}
	for _, name := range tools {
		if tool := c.namedVariant(c.tools, name); tool != nil {
			call.Tools = appendNew(call.Tools, c.tags[c.tools][tool]...)
		}
	}
	if load.Get(n, "output") == nil {
		for _, key := range []string{"id", "outputId", "repeats", "failure"} {
			if setting := load.Get(n, key); setting != nil {
				c.diags.Errorf(c.doc.Pos(setting), "%s is for a call that has an output; name the output, or remove it", key)
			}
		}
		return call
	}
	if !c.readOutput(call, n) {
		return nil
	}
	return call
}

// readOutput reads what the declaration n says of the answer to call, and reports
// whether that is sound.
func (c *callReader) readOutput(call *model.Call, n *yaml.Node) bool {
	name := load.Get(n, "output")
	if call.Output = c.namedVariant(c.items, name); call.Output == nil {
		return false
	}
	if call.Output == call.Type {
		c.diags.Errorf(c.doc.Pos(name), "%s cannot be its own output; name the item that answers it", name.Value)
		return false
	}
	call.ID, call.OutputID = c.idField(call.Type, n, "id"), c.idField(call.Output, n, "outputId")
	if call.ID == nil || call.OutputID == nil {
		return false
	}
	for _, member := range c.elements(load.Get(n, "repeats"), "repeats") {
		from, to := call.Type.Field(member.Value), call.Output.Field(member.Value)
		alike := from != nil && to != nil && !from.Hidden && !to.Hidden && from.Type == to.Type && from.Pointer == to.Pointer
		if !alike && (from != nil || to != nil) {
			c.diags.Errorf(c.doc.Pos(member), "%q differs between %s and %s, so it cannot be repeated; give both one $ref for it",
				member.Value, call.Type.Name, call.Output.Name)
		}
		call.Repeats = appendNew(call.Repeats, member.Value)
	}
	call.Failure = c.failure(call, load.Get(n, "failure"))
	return true
}

// idField returns the field of t that the setting key of n names, or nil.
func (c *callReader) idField(t *model.Type, n *yaml.Node, key string) *model.Field {
	member := cmp.Or(text(n, key), usualCallID)
	f := t.Field(member)
	if f == nil || f.Type != stringType || f.Consts != nil {
		c.diags.Errorf(c.doc.Pos(cmp.Or(load.Get(n, key), n)),
			"%s has no string %q to hold the call's id; add that property, or name another with %s",
			t.Name, member, key)
		return nil
	}
	return f
}

// failure returns the JSON of a failed output, whose members n has. By default the
// reason goes in the member "output", if no other is needed and that takes text.
func (c *callReader) failure(call *model.Call, n *yaml.Node) string {
	values := map[string]any{}
	if n == nil {
		if f := call.Output.Field("output"); f == nil || !takesText(f.Type) {
			return ""
		}
		values["output"] = model.FailureText
	} else if n.Kind != yaml.MappingNode || n.Decode(&values) != nil {
		c.diags.Errorf(c.doc.Pos(n), "failure is not a mapping; write it as {output: %s}", model.FailureText)
		return ""
	}
	for key := range members(n) {
		if call.Output.Field(key.Value) == nil {
			c.diags.Errorf(c.doc.Pos(key), "%s has no member %q; add that property, or remove it here",
				call.Output.Name, key.Value)
		}
	}
	values[c.items.Tag] = c.tags[c.items][call.Output][0]
	for _, f := range call.Output.Fields {
		if _, given := values[f.Wire]; !given && f.Required() {
			values[f.Wire] = json.RawMessage(f.Unset) // as in a value that is built in Go
		}
	}
	data, err := json.Marshal(values)
	if err != nil {
		c.diags.Errorf(c.doc.Pos(n), "failure is not JSON (%v); use strings as keys, and finite numbers", err)
	}
	return string(data)
}

func takesText(t *model.Type) bool {
	isText := func(t *model.Type) bool { return t.Kind == model.String && t.Values == nil }
	return isText(t) || slices.ContainsFunc(t.Variants, func(v *model.Variant) bool { return isText(v.Type) })
}

// addCall adds call, which is declared at pos. Schemas that share a Go type may each
// declare it, and then it calls the tools of them all.
func (c *callReader) addCall(calls []*model.Call, call *model.Call, pos diag.Pos) []*model.Call {
	for _, other := range calls {
		switch {
		case other.Type == call.Type && other.Output != nil && call.Output != nil && other.Output != call.Output:
			c.diags.Errorf(pos, "%s is answered by %s already; name that output, or remove this",
				call.Type.Name, other.Output.Name)
			return calls
		case other.Type == call.Type:
			tools := appendNew(other.Tools, call.Tools...)
			if other.Output == nil && call.Output != nil {
				*other = *call
			}
			other.Tools = tools
			return calls
		case other.Type == call.Output && other.Output != nil, other.Output == call.Type && call.Output != nil:
			c.diags.Errorf(pos, "this makes one item both a call and an output, with %s; give each its own schema",
				other.Type.Name)
			return calls
		case other.Output == call.Output && other.OutputID != call.OutputID:
			c.diags.Errorf(pos, "%s holds the call's id in %q for %s; use that as outputId here too",
				call.Output.Name, other.OutputID.Wire, other.Type.Name)
			return calls
		}
	}
	return append(calls, call)
}

// callMethods returns the names of the methods that calls give to each struct.
func callMethods(calls []*model.Call) map[*model.Type][]string {
	methods := map[*model.Type][]string{}
	for _, call := range calls {
		for _, t := range []*model.Type{call.Type, call.Output} {
			methods[t] = appendNew(methods[t], call.Methods(t)...)
		}
	}
	maps.DeleteFunc(methods, func(t *model.Type, _ []string) bool { return t == nil })
	return methods
}
