package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

const (
	// streamFlag is the member or parameter that asks for events instead of JSON.
	streamFlag = "stream"
	plainJSON  = "application/json"
)

var (
	methods     = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}
	placeholder = regexp.MustCompile(`\{([^{}]*)\}`)
)

// An operation is a model.Operation whose schemas have no types yet.
type operation struct {
	*model.Operation
	body, result, event *schema
	parameters          []parameter
}

// readOperations parses the operations with the given ids, or all.
func (r *resolver) readOperations(wanted []string) []*operation {
	var operations []*operation
	var ids []string
	for path, item := range members(load.Get(r.doc.Root, "paths")) {
		if strings.HasPrefix(path.Value, "x-") {
			continue
		}
		item = r.follow(item)
		for method, node := range members(item) {
			if !slices.Contains(methods, method.Value) {
				continue
			}
			id := cmp.Or(text(node, "operationId"), method.Value+" "+path.Value)
			op := &operation{Operation: &model.Operation{
				ID: id, Name: goName(id), Pos: r.doc.Pos(node), Method: strings.ToUpper(method.Value), Path: path.Value,
				Doc: cmp.Or(text(node, "description"), text(node, "summary")),
			}}
			if name := load.Get(node, keyName); name != nil {
				op.Name, op.Pos = cmp.Or(r.exportedName(name), op.Name), r.doc.Pos(name)
			}
			ids = append(ids, id, op.Name)
			selected := slices.Contains(wanted, id) || slices.Contains(wanted, op.Name)
			if (selected || len(wanted) == 0) && r.readOperation(op, item, node, selected) {
				operations = append(operations, op)
			}
		}
	}
	for _, id := range wanted {
		if slices.Contains(ids, id) {
			continue
		}
		fix := "use an operationId of the document"
		if near := diag.Nearest(id, ids); near != "" {
			fix = "did you mean " + near + "?"
		}
		r.diags.Errorf(diag.Pos{File: r.doc.Pos(r.doc.Root).File}, "there is no operation %q; %s", id, fix)
	}
	return operations
}

// nameShared names the schemas of the parameters, bodies and responses among
// components after those, as any number of operations may use them.
func (r *resolver) nameShared() {
	for section, suffix := range map[string]string{"parameters": "Param", "requestBodies": "Body", "responses": "Result"} {
		for name, node := range members(load.Get(load.Get(r.doc.Root, "components"), section)) {
			r.shared[node] = goName(name.Value) + suffix
			content := load.Get(node, "content")
			entry, _ := jsonMedia(content)
			r.shared[entry] = r.shared[node]
			r.shared[media(content, isEventStream)] = goName(name.Value) + "Event"
		}
	}
}

// readOperation reports whether a client can call op.
func (r *resolver) readOperation(op *operation, item, node *yaml.Node, selected bool) bool {
	body := load.Get(r.follow(load.Get(node, "requestBody")), "content")
	replies := r.successes(node)
	var reply *yaml.Node
	if len(replies) > 0 {
		reply = replies[0].content
	}
	var sends, returns *yaml.Node
	sends, op.BodyMedia = jsonMedia(body)
	returns, op.ResultMedia = jsonMedia(reply)
	streams := media(reply, isEventStream)
	if sends == nil && hasMembers(body) || returns == nil && streams == nil && hasMembers(reply) {
		report := r.diags.Warnf
		if selected {
			report = r.diags.Errorf
		}
		report(op.Pos, "%s gets no method, as it has a body that is neither JSON nor an event stream; leave it out with -operations", op.ID)
		return false
	}
	op.body = r.mediaSchema(sends, op.Name+"Request")
	op.result = r.mediaSchema(returns, op.Name+"Result")
	op.event = r.mediaSchema(streams, op.Name+"Event")

	r.readOtherReplies(op, replies)
	r.readParameters(op, item, node)
	r.checkServers(op, item, node)
	return true
}

func hasMembers(n *yaml.Node) bool { return n != nil && len(n.Content) > 0 }

func isJSON(mediaType string) bool {
	return mediaType == plainJSON || strings.HasSuffix(mediaType, "+json")
}

func isEventStream(mediaType string) bool { return mediaType == "text/event-stream" }

// jsonMedia returns the JSON entry of content, and its media type if it is not
// plain JSON, which is preferred.
func jsonMedia(content *yaml.Node) (node *yaml.Node, mediaType string) {
	if node = media(content, func(name string) bool { return name == plainJSON }); node != nil {
		return node, ""
	}
	for name, node := range members(content) {
		if !isJSON(essence(name.Value)) {
			continue
		}
		if strings.Contains(name.Value, "*") { // a range, which names no type to send
			return node, ""
		}
		return node, name.Value
	}
	return nil, ""
}

func media(content *yaml.Node, wanted func(string) bool) *yaml.Node {
	for name, node := range members(content) {
		if wanted(essence(name.Value)) {
			return node
		}
	}
	return nil
}

// essence returns a media type without its parameters.
func essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.TrimSpace(mediaType)
}

// mediaSchema parses the schema of a media type or a parameter, which is called
// name if it is written in place.
func (r *resolver) mediaSchema(holder *yaml.Node, name string) *schema {
	if holder == nil {
		return nil
	}
	node := cmp.Or(load.Get(holder, "itemSchema"), load.Get(holder, "schema"))
	if node == nil {
		s := r.newSchema(&yaml.Node{Kind: yaml.MappingNode}) // with no keywords, so any value
		s.name, s.pos = name, r.doc.Pos(holder)
		return s
	}
	return r.parseAt(node, place{name: cmp.Or(r.shared[holder], name)})
}

// operation gives op its types.
func (r *resolver) operation(op *operation, fixed []string) *model.Operation {
	op.Body, op.Result, op.Event = r.bodyType(op.body), r.bodyType(op.result), r.bodyType(op.event)
	op.Plain = op.Result != nil || op.Event == nil
	if op.Event != nil && op.Body != nil {
		r.pending = append(r.pending, func() { // once the body has fields
			if f := op.Body.Field(streamFlag); f != nil && f.Type == boolType {
				op.StreamField = f
			}
		})
	}
	r.addParameters(op, slices.Contains(fixed, op.Method+" "+op.Path))
	return op.Operation
}

// bodyType returns a type that can encode and decode itself.
func (r *resolver) bodyType(s *schema) *model.Type {
	if s == nil {
		return nil
	}
	t := r.typeOf(s)
	if t == rawType || t.Name != "" {
		return t
	}
	s = cmp.Or(r.referent(s), s)
	n := r.nameOf(s)
	if known := r.forms[n.name]; known != nil && r.origins[known].path == s.path() {
		return known
	}
	t = r.form(n.name, t, &model.Type{Pos: n.pos})
	t.Doc, r.origins[t] = r.annotation(s, "description", false), origin{path: s.path()}
	t.Rule = r.ruleOf(s)
	return t
}
