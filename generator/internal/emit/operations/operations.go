// Package operations emits a client method and a route for each operation of a
// model. It is the one package that calls oapi-codegen, which runs the templates.
package operations

import (
	"fmt"
	"go/format"
	"io/fs"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oapi-codegen/oapi-codegen/v2/pkg/codegen"

	"github.com/respgen/respgen/generator/internal/model"
)

// Options says what to emit.
type Options struct {
	// Templates holds the *.tmpl files at its root.
	Templates fs.FS
	// Package is the name of the generated package.
	Package string
	// ImportPath is the generated package's import path.
	ImportPath string
	// Bare is set when the package has none of the runtime that names API types.
	Bare bool
	// Server asks for the server's routes.
	Server bool
}

// Files returns the generated files by their paths in the output. They are
// formatted and have no header.
func Files(api *model.API, opts Options) (map[string][]byte, error) {
	client, err := render(api, opts, "client.tmpl")
	if err != nil {
		return nil, fmt.Errorf("emitting operations.go: %w", err)
	}
	files := map[string][]byte{"operations.go": client}
	if files["operations_shared.go"], err = clientSource(api.Client, opts.Package); err != nil {
		return nil, fmt.Errorf("emitting operations_shared.go: %w", err)
	}
	if opts.Server {
		if files["server/routes.go"], err = render(api, opts, "server.tmpl"); err != nil {
			return nil, fmt.Errorf("emitting server/routes.go: %w", err)
		}
	}
	return files, nil
}

// codegenState guards oapi-codegen's globals.
var codegenState sync.Mutex

// render makes a file from a template, which defines "header" for the package
// clause and imports, and is itself given oapi-codegen's operations.
func render(api *model.API, opts Options, name string) ([]byte, error) {
	text, err := fs.ReadFile(opts.Templates, name)
	if err != nil {
		return nil, err
	}
	doc, err := document(api, opts)
	if err != nil {
		return nil, err
	}
	header := fmt.Sprintf(
		`{{template "header" dict "Package" %q "ImportPath" %q "URL" %q "Operations" %t "Raw" %t "BasePath" %q}}`,
		opts.Package, opts.ImportPath, api.Server, len(api.Operations) > 0, usesRaw(api), basePath(api.Server))
	// Each template needs a newline, or oapi-codegen takes it for a path or a URL.
	templates := map[string]string{
		"imports.tmpl":               header + "\n",
		"client.tmpl":                string(text) + "\n",
		"client-with-responses.tmpl": "{{\"\"}}\n",
	}
	source, err := generate(doc, codegen.Configuration{
		PackageName:   opts.Package,
		Generate:      codegen.GenerateOptions{Client: true},
		OutputOptions: codegen.OutputOptions{SkipFmt: true, SkipPrune: true, UserTemplates: templates},
	})
	if err != nil {
		return nil, err
	}
	return format.Source([]byte(source))
}

func generate(doc *openapi3.T, config codegen.Configuration) (string, error) {
	codegenState.Lock()
	defer codegenState.Unlock()
	return codegen.Generate(doc, config)
}
