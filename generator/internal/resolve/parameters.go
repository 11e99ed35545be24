package resolve

import (
	"cmp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// ownHeaders are set by the client. OpenAPI says to ignore parameters so named.
var ownHeaders = []string{"accept", "authorization", "content-type"}

type parameter struct {
	node     *yaml.Node
	name, in string
	schema   *schema
}

// readParameters parses those of a path and those of its operation, which win.
func (r *resolver) readParameters(op *operation) {
	ofPath := r.elements(load.Get(op.item, "parameters"), "parameters")
	for _, n := range slices.Concat(ofPath, r.elements(load.Get(op.node, "parameters"), "parameters")) {
		n = r.follow(n)
		p := parameter{node: n, name: text(n, "name"), in: text(n, "in")}
		if n == nil || p.in == "header" && slices.Contains(ownHeaders, strings.ToLower(p.name)) {
			continue
		}
		p.schema = r.mediaSchema(n, op.Name+camel(p.name))
		op.parameters = slices.DeleteFunc(op.parameters, func(q parameter) bool { return q.name == p.name && q.in == p.in })
		op.parameters = append(op.parameters, p)
	}
}

// addParameters gives op's parameters their fields. If its signature is fixed,
// those of the query and the headers get no struct.
func (r *resolver) addParameters(op *operation, fixed bool) {
	r.addPathParameters(op)
	for _, p := range op.parameters {
		fix := "send it with WithHeader"
		switch {
		case p.in == "path":
			continue
		case p.in == "query" && p.name == streamFlag && op.Event != nil && r.takesTrue(p):
			op.StreamQuery = p.name
			op.StreamsByDefault = op.StreamsByDefault || r.defaultsToTrue(load.Get(p.node, "schema"))
			continue
		case p.in == "query":
			op.Query, fix = append(op.Query, r.parameter(p)), "put it in the query of WithBaseURL"
		case p.in == "header":
			op.Header = append(op.Header, r.parameter(p))
		default:
			if p.in == "querystring" {
				fix = "put it in the query of WithBaseURL"
			}
			r.diags.Warnf(r.doc.Pos(p.node), "the parameter %q is in %q, so it gets no field; %s", p.name, p.in, fix)
			continue
		}
		if !fixed {
			op.ParamsName = op.Name + "Params"
		} else if isTrue(load.Get(p.node, "required")) {
			r.diags.Warnf(r.doc.Pos(p.node), "the parameter %q is required, but %s takes no parameters; %s", p.name, op.Name, fix)
		}
	}
}

// takesTrue reports whether p may be a switch. Some servers take the name of a stream under that word.
func (r *resolver) takesTrue(p parameter) bool {
	return slices.ContainsFunc(r.flatten(p.schema).leaves, func(l *leaf) bool {
		return l.kind&kindBoolean != 0 || slices.ContainsFunc(l.enum(), func(v literal) bool { return v.text == "true" })
	})
}

func (r *resolver) addPathParameters(op *operation) {
	for _, match := range placeholder.FindAllStringSubmatch(op.Path, -1) {
		if slices.ContainsFunc(op.PathParams, func(f *model.Field) bool { return f.Wire == match[1] }) {
			continue
		}
		f := &model.Field{Wire: match[1], Type: stringType, Pos: op.Pos, Rule: &model.Rule{Kind: kindString.String()}}
		declares := func(p parameter) bool { return p.in == "path" && p.name == match[1] }
		if i := slices.IndexFunc(op.parameters, declares); i >= 0 {
			f = r.parameter(op.parameters[i])
		}
		if f.Name, f.Pointer = argumentName(f.Wire), false; r.reserved[f.Name] {
			f.Name = "the" + camel(f.Wire)
		}
		op.PathParams = append(op.PathParams, f)
	}
}

func (r *resolver) parameter(p parameter) *model.Field {
	f := r.describe(slot{p.name, []*schema{p.schema}})
	f.Doc = cmp.Or(text(p.node, "description"), f.Doc)
	f.Deprecated = f.Deprecated || isTrue(load.Get(p.node, "deprecated"))
	if name := load.Get(p.node, keyName); name != nil {
		f.Name = cmp.Or(r.exportedName(name), f.Name)
	}
	f.Type, f.Rule = r.typeOf(p.schema), r.ruleOf(p.schema)
	f.Spread = p.spread(f.Type)
	switch {
	case f.Spread != model.NotSpread:
	case isScalar(f.Type):
		r.checkStyle(p)
	case f.Type.Kind == model.List && !f.Type.Sparse && isScalar(f.Type.Elem) && p.in != "path":
		r.checkStyle(p)
		f.Separator = p.separator()
	default:
		r.diags.Warnf(r.doc.Pos(p.node), "the parameter %q is no scalar, so it becomes a string; "+
			"write its value as the server wants it", p.name)
		f.Type = stringType
	}
	if isTrue(load.Get(p.node, "required")) {
		f.Unset = r.emptyJSON(f.Type, []*schema{p.schema})
	} else {
		f.Pointer = zeroIsAValue(f.Type)
	}
	return f
}

func isScalar(t *model.Type) bool { return model.String <= t.Kind && t.Kind <= model.Bool }

const (
	styleSimple = "simple"
	styleForm   = "form"
	styleDeep   = "deepObject"
)

// separators holds the styles in which a query has a list, each with what joins the elements.
var separators = map[string]string{styleForm: ",", "spaceDelimited": " ", "pipeDelimited": "|"}

func (p parameter) usualStyle() string {
	if p.in == "query" {
		return styleForm
	}
	return styleSimple
}

func (p parameter) style() string { return cmp.Or(text(p.node, "style"), p.usualStyle()) }

// explodes reports whether each element or member of p is a parameter of its own.
func (p parameter) explodes() bool {
	if explode := load.Get(p.node, "explode"); explode != nil {
		return isTrue(explode)
	}
	return p.style() == styleForm
}

// spread returns how the members of p, which has the type t, are written in the query.
func (p parameter) spread(t *model.Type) model.Spread {
	switch {
	case p.in != "query" || isScalar(t):
		return model.NotSpread
	case p.style() == styleDeep:
		return model.SpreadNested
	case p.style() == styleForm && p.explodes() && (t.Kind == model.Struct || t.Kind == model.Map):
		return model.SpreadPlain
	}
	return model.NotSpread
}

// separator returns what joins the elements of a query parameter, or "" if it is repeated for each.
func (p parameter) separator() string {
	if p.in != "query" || p.explodes() {
		return ""
	}
	return separators[p.style()]
}

// checkStyle warns of a style that the client does not write.
func (r *resolver) checkStyle(p parameter) {
	style := p.style()
	if style == p.usualStyle() || p.in == "query" && (separators[style] != "" || style == styleDeep) {
		return
	}
	r.diags.Warnf(r.doc.Pos(load.Get(p.node, "style")), "the parameter %q is sent in the style %s, not %s; "+
		"make it a string, and write its value as the server wants it", p.name, p.usualStyle(), style)
}
