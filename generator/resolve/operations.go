package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/load"
	"github.com/respgen/respgen/generator/model"
)

// streamFlag is the member or parameter that asks for events instead of JSON.
const streamFlag = "stream"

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

type parameter struct {
	node     *yaml.Node
	name, in string
	schema   *schema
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
			r.shared[media(content, isJSON)] = r.shared[node]
			r.shared[media(content, isEventStream)] = goName(name.Value) + "Event"
		}
	}
}

// readOperation reports whether a client can call op.
func (r *resolver) readOperation(op *operation, item, node *yaml.Node, selected bool) bool {
	body := load.Get(r.follow(load.Get(node, "requestBody")), "content")
	var reply *yaml.Node
	for status, response := range members(load.Get(node, "responses")) {
		if strings.HasPrefix(status.Value, "2") && reply == nil {
			reply = load.Get(r.follow(response), "content")
		}
	}
	sends, returns, streams := media(body, isJSON), media(reply, isJSON), media(reply, isEventStream)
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

	for _, n := range slices.Concat(r.elements(load.Get(item, "parameters"), "parameters"), r.elements(load.Get(node, "parameters"), "parameters")) {
		if n = r.follow(n); n == nil {
			continue
		}
		p := parameter{node: n, name: text(n, "name"), in: text(n, "in")}
		p.schema = r.mediaSchema(n, op.Name+camel(p.name))
		op.parameters = slices.DeleteFunc(op.parameters, func(q parameter) bool { return q.name == p.name && q.in == p.in })
		op.parameters = append(op.parameters, p)
	}
	return true
}

func hasMembers(n *yaml.Node) bool { return n != nil && len(n.Content) > 0 }

func isJSON(mediaType string) bool {
	return mediaType == "application/json" || strings.HasSuffix(mediaType, "+json")
}

func isEventStream(mediaType string) bool { return mediaType == "text/event-stream" }

func media(content *yaml.Node, wanted func(string) bool) *yaml.Node {
	for name, node := range members(content) {
		if mediaType, _, _ := strings.Cut(name.Value, ";"); wanted(strings.TrimSpace(mediaType)) {
			return node
		}
	}
	return nil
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
func (r *resolver) operation(op *operation) *model.Operation {
	op.Body, op.Result, op.Event = r.bodyType(op.body), r.bodyType(op.result), r.bodyType(op.event)
	op.Plain = op.Result != nil || op.Event == nil
	if op.Event != nil && op.Body != nil {
		r.pending = append(r.pending, func() { // once the body has fields
			if f := op.Body.Field(streamFlag); f != nil && f.Type == boolType {
				op.StreamField = f
			}
		})
	}
	for _, match := range placeholder.FindAllStringSubmatch(op.Path, -1) {
		if slices.ContainsFunc(op.PathParams, func(f *model.Field) bool { return f.Wire == match[1] }) {
			continue
		}
		f := &model.Field{Wire: match[1], Type: stringType, Pos: op.Pos}
		if i := slices.IndexFunc(op.parameters, func(p parameter) bool { return p.in == "path" && p.name == match[1] }); i >= 0 {
			f = r.parameter(op.parameters[i])
		}
		if f.Name, f.Pointer = argumentName(f.Wire), false; r.reserved[f.Name] {
			f.Name = "the" + camel(f.Wire)
		}
		op.PathParams = append(op.PathParams, f)
	}
	for _, p := range op.parameters {
		switch {
		case p.in == "query" && p.name == streamFlag && op.Event != nil:
			op.StreamQuery = p.name
		case p.in == "query":
			op.Query = append(op.Query, r.parameter(p))
		case p.in == "header":
			op.Header = append(op.Header, r.parameter(p))
		case p.in != "path":
			r.diags.Warnf(r.doc.Pos(p.node), "the parameter %q is in %q, so it gets no field; send it with WithHeader", p.name, p.in)
		}
	}
	if op.Query != nil || op.Header != nil {
		op.ParamsName = op.Name + "Params"
	}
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
	return t
}

func (r *resolver) parameter(p parameter) *model.Field {
	f := r.describe(slot{p.name, []*schema{p.schema}})
	f.Doc = cmp.Or(text(p.node, "description"), f.Doc)
	if name := load.Get(p.node, keyName); name != nil {
		f.Name = cmp.Or(r.exportedName(name), f.Name)
	}
	f.Type = r.typeOf(p.schema)
	element := f.Type
	if f.Type.Kind == model.List && !f.Type.Sparse && p.in != "path" {
		element = f.Type.Elem
	}
	if element.Kind < model.String || element.Kind > model.Bool {
		r.diags.Warnf(r.doc.Pos(p.node), "the parameter %q is no scalar, so it becomes a string; write its value as the server wants it", p.name)
		f.Type = stringType
	}
	if isTrue(load.Get(p.node, "required")) {
		f.Unset = r.emptyJSON(f.Type, []*schema{p.schema})
	} else {
		f.Pointer = zeroIsAValue(f.Type)
	}
	return f
}

// server returns the URL of the first server, with its variables' defaults.
func (r *resolver) server() string {
	servers := r.elements(load.Get(r.doc.Root, "servers"), "servers")
	if len(servers) == 0 {
		return ""
	}
	return placeholder.ReplaceAllStringFunc(text(servers[0], "url"), func(variable string) string {
		return text(load.Get(load.Get(servers[0], "variables"), strings.Trim(variable, "{}")), "default")
	})
}
