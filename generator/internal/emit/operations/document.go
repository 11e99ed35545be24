package operations

import (
	"fmt"
	"net/http"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/respgen/respgen/generator/internal/model"
)

// document reduces the model to what oapi-codegen is given: the operations, with
// each schema cut down to the name of its Go type. What its definitions have no
// place for is the view, in the extension "view".
func document(api *model.API, opts Options) (*openapi3.T, error) {
	doc := &openapi3.T{OpenAPI: "3.0.3", Info: &openapi3.Info{}, Paths: openapi3.NewPaths()}
	for _, op := range api.Operations {
		v, err := newView(op, api, opts)
		if err != nil {
			return nil, fmt.Errorf("%s: operation %q: %w", op.Pos, op.ID, err)
		}
		spec := &openapi3.Operation{
			OperationID: op.Name,
			Extensions:  map[string]any{"view": v},
			Responses: openapi3.NewResponses(
				openapi3.WithStatus(http.StatusOK, &openapi3.ResponseRef{Value: openapi3.NewResponse()})),
		}
		// The real path and method stay in the view. This path is safe whatever the
		// spec says, belongs to one operation, and sorts the methods by name.
		route := "/" + op.Name
		for _, param := range op.PathParams {
			name := argumentName(param)
			route += "/{" + name + "}"
			spec.AddParameter(openapi3.NewPathParameter(name).WithSchema(goTyped(typeName(param.Type))))
		}
		if op.Body != nil {
			body := openapi3.NewRequestBody().WithJSONSchema(goTyped(valueType(op.Body)))
			spec.RequestBody = &openapi3.RequestBodyRef{Value: body}
		}
		doc.AddOperation(route, http.MethodPost, spec)
	}
	return doc, nil
}

func goTyped(name string) *openapi3.Schema {
	return &openapi3.Schema{Extensions: map[string]any{"x-go-type": name}}
}
