package resolve

import (
	"cmp"
	"slices"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// A frame is a whole server-sent event, with its name and id. The schema of a stream
// describes either that or only the event's data, and its members tell which. keyFrame,
// set to false beside the schema, is for data that only looks like a frame.
const keyFrame = "x-respgen-frame"

// frameMembers holds the members of a frame other than data, each with its type.
var frameMembers = map[string]string{"event": "string", "id": "string", "retry": "integer", "comment": "string"}

// eventNode returns the schema of one event of a stream, or nil for any JSON.
func (r *resolver) eventNode(stream mediaEntry) *yaml.Node {
	node := load.Get(stream.node, "itemSchema")
	if node == nil {
		node = load.Get(stream.node, "schema")
		if whole := r.follow(node); text(whole, "type") == "array" { // of all the stream's events
			node = load.Get(whole, "items")
		}
	}
	if content := r.contentSchema(node); content != nil {
		return content
	}
	if stream.key != nil && isJSONLines(essence(stream.key.Value)) && text(r.follow(node), "format") == "binary" {
		return nil // which describes the body's bytes, and says nothing of its lines
	}
	return node
}

// contentSchema returns the schema of the JSON that a string holds, or nil if it holds none.
func (r *resolver) contentSchema(node *yaml.Node) *yaml.Node {
	for _, n := range []*yaml.Node{node, r.follow(node)} {
		if content := load.Get(n, "contentSchema"); content != nil {
			return content
		}
	}
	return nil
}

// readFrames returns how a stream's events are framed, or nil if its schema is that
// of their data. It must run before any schema that a frame uses is parsed.
func (r *resolver) readFrames(stream mediaEntry, name string) *model.Frames {
	if stream.key == nil || !isEventStream(essence(stream.key.Value)) {
		return nil
	}
	if load.Get(stream.node, keyFrame) != nil && !r.flag(stream.node, keyFrame) {
		return nil
	}
	forms := r.objectForms(r.eventNode(stream))
	if !r.areFrames(forms, load.Get(stream.node, "itemSchema") != nil) {
		return nil
	}

	frames := &model.Frames{IsText: map[string]bool{}}
	undecided := map[string]bool{}
	for _, form := range forms {
		names := r.eventNames(form)
		if slices.Contains(names, "message") || names[0] == "" && form.requires("event") {
			frames.DefaultName = "message"
		}
		frames.NumericID = frames.NumericID || slices.ContainsFunc(form.properties("id"), r.isNumeric)
		isText, known := r.dataIsText(form.properties("data"))
		for _, name := range names {
			earlier, repeated := frames.IsText[name]
			frames.IsText[name], undecided[name] = isText, undecided[name] || !known || repeated && earlier != isText
		}
	}
	for name := range undecided {
		if undecided[name] {
			delete(frames.IsText, name)
		}
	}
	for _, form := range forms {
		r.typeContent(form.properties("data"), name)
	}
	for _, form := range forms {
		r.keepText(form)
	}
	return frames
}

// areFrames reports whether the forms of a stream's schema describe whole events. OpenAPI says that
// an itemSchema does, but documents put the data's schema there too, so its members still decide.
func (r *resolver) areFrames(forms []objectForm, isItemSchema bool) bool {
	var hasData, hasName, holdsJSON bool
	for _, form := range forms {
		hasData = hasData || form.properties("data") != nil
		hasName = hasName || form.properties("event") != nil
		holdsJSON = holdsJSON || r.holdsJSON(form.properties("data"))
	}
	if holdsJSON && isItemSchema {
		return true
	}
	exceeds := func(form objectForm) bool { return r.exceedsFrame(form, isItemSchema || holdsJSON) }
	return (hasData || hasName && isItemSchema) && !slices.ContainsFunc(forms, exceeds)
}

// holdsJSON reports whether any of these schemas is that of a string with JSON in it.
func (r *resolver) holdsJSON(schemas []*yaml.Node) bool {
	return slices.ContainsFunc(schemas, func(n *yaml.Node) bool { return r.contentSchema(n) != nil })
}

func (r *resolver) isNumeric(schema *yaml.Node) bool {
	stated := text(r.follow(schema), "type")
	return stated == "integer" || stated == "number"
}

// exceedsFrame reports whether an object has a member that a frame cannot have. Unless it
// is likely to be one, an id that is a number shows that it is the data.
func (r *resolver) exceedsFrame(form objectForm, likely bool) bool {
	for _, part := range form {
		for name, node := range members(load.Get(part, "properties")) {
			want, known := frameMembers[name.Value]
			stated := cmp.Or(text(r.follow(node), "type"), want)
			typeFits := stated == want || stated == "number" || likely && name.Value == "id" && stated == "integer"
			if name.Value != "data" && (!known || !typeFits) {
				return true
			}
		}
	}
	return false
}

// eventNames returns the names that a frame may have, or "" alone for any.
func (r *resolver) eventNames(form objectForm) []string {
	for _, node := range slices.Backward(form.properties("event")) { // the most specific comes last
		node = r.follow(node)
		if name := text(node, "const"); name != "" {
			return []string{name}
		}
		if names := r.words(load.Get(node, "enum"), "enum"); len(names) > 0 {
			return names
		}
	}
	return []string{""}
}

// dataIsText reports whether the data that these schemas describe is text and not
// JSON, if they say.
func (r *resolver) dataIsText(data []*yaml.Node) (isText, known bool) {
	if r.holdsJSON(data) {
		return false, true
	}
	var mayBeText, mayBeJSON bool
	for _, node := range data {
		for _, part := range slices.Concat(r.objectForms(node)...) {
			stated := load.Get(part, "type")
			if stated == nil {
				stated = impliedType(part)
			}
			for _, name := range append([]*yaml.Node{stated}, stated.Content...) {
				mayBeText = mayBeText || name.Value == "string"
				mayBeJSON = mayBeJSON || !slices.Contains([]string{"", "null", "string"}, name.Value)
			}
		}
	}
	return mayBeText, mayBeText != mayBeJSON
}

// impliedType stands in for the type of a schema that states none.
func impliedType(schema *yaml.Node) *yaml.Node {
	value := load.Get(schema, "const")
	if enum := load.Get(schema, "enum"); hasMembers(enum) {
		value = enum.Content[0]
	}
	switch {
	case load.Get(schema, "properties") != nil:
		return &yaml.Node{Value: "object"}
	case load.Get(schema, "items") != nil:
		return &yaml.Node{Value: "array"}
	case value != nil && value.ShortTag() == "!!str":
		return &yaml.Node{Value: "string"}
	}
	return &yaml.Node{}
}

// typeContent makes a frame's data, if it is a string that holds JSON, parse as that
// JSON's schema. Where the frame's other parts say that it is a string, they give way.
func (r *resolver) typeContent(data []*yaml.Node, name string) {
	if !r.holdsJSON(data) {
		return
	}
	for _, node := range data {
		if r.byNode[node] == nil {
			r.byNode[node] = r.heldSchema(node, r.contentSchema(node), name)
		}
	}
}

// keepText lets a frame's data stay a string, though the part that said so has given
// way to the JSON of another frame that shares it.
func (r *resolver) keepText(form objectForm) {
	data := form.properties("data")
	gaveWay := func(n *yaml.Node) bool { return r.byNode[n] != nil && r.byNode[n].node != n }
	if isText, known := r.dataIsText(data); !isText || !known || !slices.ContainsFunc(data, gaveWay) {
		return
	}
	last := form[len(form)-1] // which is this frame's alone
	frame := r.parse(last)
	own := r.byNode[load.Get(load.Get(last, "properties"), "data")]
	if own == nil {
		own = r.child(frame, &yaml.Node{Kind: yaml.MappingNode}, toProperty, "data")
		frame.properties = append(frame.properties, property{"data", own})
	}
	own.kinds = kindString
}

// An objectForm is one alternative of a schema, as the schemas that all apply to it.
type objectForm []*yaml.Node

// maxFormParts bounds the search for a schema's forms, whose number can grow exponentially.
const maxFormParts = 10_000

// objectForms unfolds the references, allOf, oneOf and anyOf of a schema that has not
// been parsed. It returns nil if there is no end to that.
func (r *resolver) objectForms(node *yaml.Node) []objectForm {
	budget, unfolding := maxFormParts, map[*yaml.Node]bool{}
	var unfold func(node *yaml.Node, forms []objectForm) []objectForm
	unfold = func(node *yaml.Node, forms []objectForm) []objectForm {
		if budget -= len(forms); node == nil || unfolding[node] || budget < 0 {
			return forms
		}
		unfolding[node] = true
		defer delete(unfolding, node)
		if ref := load.Get(node, "$ref"); ref != nil {
			forms = unfold(r.target(ref), forms)
		}
		for _, part := range r.elements(load.Get(node, "allOf"), "allOf") {
			forms = unfold(part, forms)
		}
		var own []objectForm
		for _, form := range forms {
			own = append(own, append(slices.Clip(form), node))
		}
		options := slices.Concat(r.elements(load.Get(node, "oneOf"), "oneOf"), r.elements(load.Get(node, "anyOf"), "anyOf"))
		if len(options) == 0 {
			return own
		}
		forms = nil
		for _, option := range options {
			forms = append(forms, unfold(option, own)...)
		}
		return forms
	}
	if forms := unfold(node, []objectForm{nil}); budget >= 0 {
		return forms
	}
	return nil
}

// properties returns the schemas that the form's parts give one member.
func (f objectForm) properties(name string) (schemas []*yaml.Node) {
	for _, part := range f {
		if schema := load.Get(load.Get(part, "properties"), name); schema != nil {
			schemas = append(schemas, schema)
		}
	}
	return schemas
}

func (f objectForm) requires(name string) bool {
	return slices.ContainsFunc(f, func(part *yaml.Node) bool {
		required := load.Get(part, "required")
		return required != nil && slices.ContainsFunc(required.Content, func(n *yaml.Node) bool { return n.Value == name })
	})
}
