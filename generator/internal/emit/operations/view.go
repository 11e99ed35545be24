package operations

import (
	"fmt"
	"go/token"
	"go/types"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/emit/comment"
	"github.com/respgen/respgen/generator/internal/model"
)

// view is an operation as the templates see it. Text from the spec must reach
// Go source only through its methods, or quoted.
type view struct {
	*model.Operation
	Bare   bool
	client model.Client
	rules  map[string]*model.Rule
	// PathExpr is a Go expression for the escaped path.
	PathExpr string
	// FixedQuery is the escaped query that some specs write into a path.
	FixedQuery string
}

func newView(op *model.Operation, api *model.API, opts Options) (*view, error) {
	path, query, _ := strings.Cut(op.Path, "?")
	v := &view{Operation: op, Bare: opts.Bare, client: api.Client, rules: api.Rules, FixedQuery: escape(query)}

	var terms []string
	for rest := "/" + strings.TrimPrefix(path, "/"); rest != ""; {
		literal, after, found := strings.Cut(rest, "{")
		if literal != "" {
			terms = append(terms, strconv.Quote(escape(literal)))
		}
		if !found {
			break
		}
		var wire string
		wire, rest, found = strings.Cut(after, "}")
		i := slices.IndexFunc(op.PathParams, func(f *model.Field) bool { return f.Wire == wire })
		if !found || i < 0 {
			return nil, fmt.Errorf("its path has the parameter %q, which it does not declare", wire)
		}
		terms = append(terms, fmt.Sprintf("op.segment(%q, %s)", wire, argumentName(op.PathParams[i])))
	}
	v.PathExpr = strings.Join(terms, " + ")
	return v, nil
}

// escape percent-encodes what may not stand in a URL's path or query, and leaves
// alone what is encoded already.
func escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		char := text[i : i+1]
		_, err := url.PathUnescape(text[i:min(i+3, len(text))])
		if strings.ContainsAny(char, "/,;") || char == "%" && err == nil {
			out.WriteString(char)
		} else {
			out.WriteString(url.PathEscape(char))
		}
	}
	return out.String()
}

// methodNames are the lower-case names that the body of a method uses.
var methodNames = []string{
	"c", "ctx", "req", "params", "opts", "op", "body", "result", "context", "json", "operation", "errNilRequest",
	"callJSON", "callEmpty", "callStream", "parseByPointer", "parseByValue", "paramText", "optionalParam",
	"pointerParam", "listParam", "foldStream", "checkOutput", "parseText", "lookalikes", "frameFormat", "authScheme",
	"authBearer", "authBasic", "authHeader", "authQuery", "authCookie", "authNone",
}

// argumentName returns a name for a path parameter that hides nothing.
func argumentName(f *model.Field) string {
	if slices.Contains(methodNames, f.Name) || token.IsKeyword(f.Name) || types.Universe.Lookup(f.Name) != nil {
		return f.Name + "Param"
	}
	return f.Name
}

// Comment returns the doc comment of a name, or fallback's if there is no
// description.
func (v *view) Comment(name, description, fallback string) string {
	lines := comment.Lines(name, description)
	if len(lines) == 0 {
		lines = comment.Lines(name, fallback)
	}
	return strings.Join(lines, "\n")
}

// Params returns the fields of the parameter struct.
func (v *view) Params() []*model.Field { return slices.Concat(v.Query, v.Header) }

// Unnamed returns a paragraph of a doc comment on the parameters that a method has
// no argument for, or "".
func (v *view) Unnamed() string {
	var sentences []string
	for _, f := range v.Query {
		sentences = append(sentences, fmt.Sprintf("The parameter %q goes in the query of [WithBaseURL].", f.Wire))
	}
	for _, f := range v.Header {
		sentences = append(sentences, fmt.Sprintf("The parameter %q is sent with [WithHeader].", f.Wire))
	}
	if sentences == nil || v.ParamsName != "" {
		return ""
	}
	return "//\n// " + strings.Join(sentences, "\n// ")
}

// Limits returns a paragraph of a doc comment on what the server demands of some
// parameters, or "". The client leaves it to the server to check.
func (v *view) Limits(params []*model.Field) string {
	var sentences []string
	for _, f := range params {
		if limits := limitsOf(f.Rule); limits != nil {
			sentences = append(sentences, fmt.Sprintf("The parameter %q has %s.", f.Wire, strings.Join(limits, ", ")))
		}
	}
	if sentences == nil {
		return ""
	}
	return "//\n" + strings.Join(comment.Lines("The", strings.Join(sentences, " ")), "\n")
}

// limitsOf lists the constraints that are written on a parameter itself, or on its
// elements.
func limitsOf(rule *model.Rule) (limits []string) {
	if rule == nil {
		return nil
	}
	for _, limit := range rule.Limits {
		limits = append(limits, limit.Keyword+" "+strconv.FormatFloat(limit.Value, 'f', -1, 64))
	}
	for _, pattern := range rule.Patterns {
		limits = append(limits, "pattern "+strconv.Quote(pattern))
	}
	for _, limit := range limitsOf(rule.Elem) {
		limits = append(limits, "elements with "+limit)
	}
	return limits
}

// FieldType returns the Go type of a parameter's field.
func (v *view) FieldType(f *model.Field) string {
	if f.Pointer {
		return "*" + typeName(f.Type)
	}
	return typeName(f.Type)
}

// Values returns the Go arguments that give a parameter's values as text.
func (v *view) Values(f *model.Field) string {
	format := "optionalParam(params.%s)..."
	switch {
	case f.Pointer:
		format = "pointerParam(params.%s)..."
	case f.Type.Kind == model.List:
		format = "listParam(params.%s)..."
	case f.Required():
		format = "paramText(params.%s)"
	}
	return fmt.Sprintf(format, f.Name)
}

// SpreadName returns the name within which the members of a parameter stand, or "" for none.
func (v *view) SpreadName(f *model.Field) string {
	if f.Spread == model.SpreadPlain {
		return ""
	}
	return strings.TrimSuffix(f.Wire, "[]")
}

// Type returns the Go type in which a result or an event is passed.
func (v *view) Type(t *model.Type) string { return valueType(t) }

// Zero returns the zero value of what Type returns.
func (v *view) Zero(t *model.Type) string {
	switch t.Kind {
	case model.String:
		return `""`
	case model.Int, model.Int64, model.Uint64, model.Float:
		return "0"
	case model.Bool:
		return "false"
	default:
		return "nil"
	}
}

// Parser returns the function that decodes what Type returns.
func (v *view) Parser(t *model.Type) string {
	switch t.Kind {
	case model.Struct:
		return "parseByPointer[" + t.Name + "]"
	case model.Union:
		return "Unmarshal" + t.Name
	default:
		return "parseByValue[" + typeName(t) + "]"
	}
}

// TextEvents reports whether the events are text, not JSON.
func (v *view) TextEvents() bool { return v.Event.Kind == model.String && v.LinesMedia == "" }

// Folds reports whether the runtime's Stream gathers the events into a response.
func (v *view) Folds() bool { return !v.Bare && v.Event.Name == "Event" }

// ChecksResponse reports whether the result is the runtime's Response, which says
// itself whether it has failed.
func (v *view) ChecksResponse() bool { return !v.Bare && v.Result.Name == "Response" }

// AuthLiteral returns the operation's own security scheme as a Go literal.
func (v *view) AuthLiteral() string { return authLiteral(*v.Auth) }

// NeedsBody reports whether a nil body is a mistake.
func (v *view) NeedsBody() bool { return v.nilIsNoBody() && !v.BodyOptional }

// MayLackBody reports whether a nil body is left out.
func (v *view) MayLackBody() bool { return v.nilIsNoBody() && v.BodyOptional }

// nilIsNoBody is false for the types whose nil is an empty value.
func (v *view) nilIsNoBody() bool {
	return v.Body != nil && slices.Contains([]model.Kind{model.Struct, model.Union, model.Raw}, v.Body.Kind)
}

// valueType returns the Go type in which a body, result or event is passed.
func valueType(t *model.Type) string {
	if t.Kind == model.Struct {
		return "*" + t.Name
	}
	return typeName(t)
}

func typeName(t *model.Type) string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Kind == model.List:
		return "[]" + typeName(t.Elem)
	case t.Kind == model.Map:
		return "map[string]" + typeName(t.Elem)
	}
	return predeclared[t.Kind]
}

var predeclared = map[model.Kind]string{
	model.Raw: "json.RawMessage", model.String: "string", model.Int: "int", model.Int64: "int64",
	model.Uint64: "uint64", model.Float: "float64", model.Bool: "bool",
}

// usesRaw reports whether any method's signature or parameter names json.RawMessage.
func usesRaw(api *model.API) bool {
	return slices.ContainsFunc(api.Operations, func(op *model.Operation) bool {
		used := []*model.Type{op.Body, op.Event}
		if op.Plain {
			used = append(used, op.Result)
		}
		for _, f := range op.Query {
			if op.ParamsName != "" {
				used = append(used, f.Type)
			}
		}
		return slices.ContainsFunc(used, func(t *model.Type) bool {
			return t != nil && strings.Contains(typeName(t), predeclared[model.Raw])
		})
	})
}
