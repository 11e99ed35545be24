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

// streamFlag is the member or parameter that asks for events instead of JSON.
const streamFlag = "stream"

var (
	methods     = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
	placeholder = regexp.MustCompile(`\{([^{}]*)\}`)
)

// An operation is a model.Operation whose schemas have no types yet.
type operation struct {
	*model.Operation
	item, node *yaml.Node // its path's, and its own
	selected   bool       // whether it was asked for by name
	replies    []success

	body, result, event *schema
	parameters          []parameter
}

// readOperations parses the operations with the given ids, or all.
func (r *resolver) readOperations(wanted []string) []*operation {
	operations := r.listOperations()
	r.silenceIsOpen = r.securesByOperation(operations)
	operations = r.selectOperations(operations, wanted)
	if webhooks := load.Get(r.doc.Root, "webhooks"); hasMembers(webhooks) && len(wanted) == 0 {
		r.warnOfIncoming(webhooks, "webhooks")
	}
	for _, op := range operations { // first, as frames change how some schemas are parsed
		op.replies = r.successes(op.node)
		op.Frames = r.readFrames(r.streamMedia(op.replyContent()), op.Name+"Data")
	}
	return slices.DeleteFunc(operations, func(op *operation) bool { return !r.readOperation(op) })
}

func (r *resolver) listOperations() []*operation {
	var operations []*operation
	for path, item := range members(load.Get(r.doc.Root, "paths")) {
		if strings.HasPrefix(path.Value, "x-") {
			continue
		}
		item = r.pathItem(item)
		for method, node := range members(item) {
			if slices.Contains(methods, method.Value) {
				operations = append(operations, r.newOperation(strings.ToUpper(method.Value), path.Value, item, node))
			}
		}
		for method, node := range members(load.Get(item, "additionalOperations")) {
			if !httpToken.MatchString(method.Value) {
				r.diags.Errorf(r.doc.Pos(method), "%q is not an HTTP method; write one such as COPY", method.Value)
			}
			operations = append(operations, r.newOperation(method.Value, path.Value, item, node))
		}
	}
	return operations
}

// pathItem returns the members of a path item, with those that it lacks from the one that it refers to.
func (r *resolver) pathItem(item *yaml.Node) *yaml.Node {
	if r.follow(item) == nil { // which has reported a broken reference, or a cycle
		return nil
	}
	whole := &yaml.Node{Kind: yaml.MappingNode}
	for {
		for key, value := range members(item) {
			if load.Get(whole, key.Value) == nil {
				whole.Content = append(whole.Content, key, value)
			}
		}
		ref := load.Get(item, "$ref")
		if ref == nil {
			return whole
		}
		item = r.target(ref)
	}
}

func (r *resolver) newOperation(method, path string, item, node *yaml.Node) *operation {
	id := cmp.Or(text(node, "operationId"), strings.ToLower(method)+" "+path)
	// A fragment is never sent. Documents add one to give a method and path a second operation.
	path, _, _ = strings.Cut(path, "#")
	op := &operation{item: item, node: node, Operation: &model.Operation{
		ID: id, Name: goName(id), Pos: r.doc.Pos(node), Method: method, Path: path,
		Doc:        cmp.Or(text(node, "description"), text(node, "summary")),
		Deprecated: isTrue(load.Get(node, "deprecated")),
	}}
	if name := load.Get(node, keyName); name != nil {
		op.Name, op.Pos = cmp.Or(r.exportedName(name), op.Name), r.doc.Pos(name)
	}
	return op
}

// selectOperations keeps those whose id or Go name is wanted, or all if none is.
func (r *resolver) selectOperations(operations []*operation, wanted []string) []*operation {
	var ids []string
	for _, op := range operations {
		ids = append(ids, op.ID, op.Name)
		op.selected = slices.Contains(wanted, op.ID) || slices.Contains(wanted, op.Name)
	}
	for _, id := range wanted {
		if !slices.Contains(ids, id) {
			r.diags.Errorf(diag.Pos{File: r.doc.Pos(r.doc.Root).File}, "there is no operation %q; %s", id,
				suggestOperation(id, ids))
		}
	}
	return slices.DeleteFunc(operations, func(op *operation) bool { return len(wanted) > 0 && !op.selected })
}

func suggestOperation(id string, ids []string) string {
	if near := diag.Nearest(id, ids); near != "" {
		return "did you mean " + near + "?"
	}
	return "use an operationId of the document"
}

// nameShared names the schemas of the parameters, bodies and responses among
// components after those, as any number of operations may use them.
func (r *resolver) nameShared() {
	suffixes := map[string]string{"parameters": "Param", "requestBodies": "Body", "responses": "Result", "mediaTypes": "Content"}
	for _, section := range []string{"parameters", "requestBodies", "responses", "mediaTypes"} {
		for name, node := range members(load.Get(load.Get(r.doc.Root, "components"), section)) {
			content := load.Get(node, "content")
			r.shared[node] = goName(name.Value) + suffixes[section]
			r.shared[r.jsonMedia(content).node] = r.shared[node]
			r.shared[r.streamMedia(content).node] = goName(name.Value) + "Event"
		}
	}
}

// replyContent returns the media types of the reply that gives op's result, or nil.
func (op *operation) replyContent() *yaml.Node {
	if len(op.replies) == 0 {
		return nil
	}
	return op.replies[0].content
}

// readOperation reports whether a client can call op.
func (r *resolver) readOperation(op *operation) bool {
	requestBody := r.follow(load.Get(op.node, "requestBody"))
	body, reply := load.Get(requestBody, "content"), op.replyContent()
	sends, returns, streams := r.jsonMedia(body), r.jsonMedia(reply), r.streamMedia(reply)
	if sends.key == nil && r.isEmptyBody(requestBody) {
		body = nil
	}
	switch {
	case hasMembers(body) && sends.key == nil:
		r.reportNoMethod(op, "its request is %q and not JSON", body)
		return false
	case hasMembers(reply) && returns.key == nil && streams.key == nil:
		r.reportNoMethod(op, "its reply is %q, which is neither JSON nor an event stream", reply)
		return false
	}
	r.warnOfUnusedMedia(op, body, sends, mediaEntry{})
	r.warnOfUnusedMedia(op, reply, returns, streams)
	if callbacks := load.Get(op.node, "callbacks"); hasMembers(callbacks) {
		r.warnOfIncoming(callbacks, "the callbacks of "+op.ID)
	}

	op.BodyMedia, op.ResultMedia, op.LinesMedia = sends.unusualType(), returns.unusualType(), streams.unusualType()
	op.body = r.mediaSchema(sends.node, op.Name+"Request")
	op.result = r.mediaSchema(returns.node, op.Name+"Result")
	op.event = r.heldSchema(streams.node, r.eventNode(streams), op.Name+"Event")
	op.BodyOptional = !isTrue(load.Get(requestBody, "required"))
	op.StreamsByDefault = op.event != nil && r.streamsByDefault(sends)
	op.Auth = r.operationAuth(op.node)

	r.readOtherReplies(op)
	r.readParameters(op)
	r.checkServers(op)
	return true
}

// reportNoMethod says why op cannot be called. The reason has a verb for the first media type of content.
func (r *resolver) reportNoMethod(op *operation, reason string, content *yaml.Node) {
	report := r.diags.Warnf
	if op.selected {
		report = r.diags.Errorf
	}
	report(op.Pos, "%s gets no method, as "+reason+"; leave it out with -operations", op.ID, content.Content[0].Value)
}

// warnOfIncoming is for the requests that a server makes of its client.
func (r *resolver) warnOfIncoming(node *yaml.Node, what string) {
	r.diags.Warnf(r.doc.Pos(node), "%s get no code, as the server makes those requests; "+
		"decode their bodies with the types of the components that they use", what)
}

// streamsByDefault reports whether a body's stream flag is true when it is left out.
func (r *resolver) streamsByDefault(body mediaEntry) bool {
	return slices.ContainsFunc(r.objectForms(load.Get(body.node, "schema")), func(form objectForm) bool {
		return slices.ContainsFunc(form.properties(streamFlag), r.defaultsToTrue)
	})
}

func (r *resolver) defaultsToTrue(schema *yaml.Node) bool {
	return isTrue(cmp.Or(load.Get(schema, "default"), load.Get(r.follow(schema), "default")))
}

func hasMembers(n *yaml.Node) bool { return n != nil && len(n.Content) > 0 }

// operation gives op its types.
func (r *resolver) operation(op *operation, fixed []string) *model.Operation {
	op.Body, op.Result, op.Event = r.bodyType(op.body), r.bodyType(op.result), r.bodyType(op.event)
	op.Plain = op.Result != nil || op.Event == nil
	if op.Event != nil && op.Body != nil {
		r.pending = append(r.pending, func() { // once the body has fields
			if f := op.Body.Field(streamFlag); f != nil && f.Type.Kind == model.Bool {
				op.StreamField = f
			}
		})
	}
	isFixed := slices.Contains(fixed, op.Method+" "+op.Path)
	op.BodyOptional = op.BodyOptional && !isFixed && op.Event == nil // a stream's flag needs a body to go in
	r.addParameters(op, isFixed)
	return op.Operation
}
