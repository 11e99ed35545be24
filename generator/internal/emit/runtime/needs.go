package runtime

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/model"
)

const helpersManifest = "templates/helpers.yaml"

// Routes lists the operations that hand-written code needs, as "METHOD /path".
type Routes []string

// Missing returns the routes that api has no operation for.
func (r Routes) Missing(api *model.API) Routes {
	return slices.DeleteFunc(slices.Clone(r), func(route string) bool {
		return slices.ContainsFunc(api.Operations, func(op *model.Operation) bool { return op.Method+" "+op.Path == route })
	})
}

// Prune removes from files the helpers for operations that api lacks.
func Prune(sources fs.FS, files map[string][]byte, api *model.API) error {
	var helpers map[string]Routes
	if err := readManifest(sources, helpersManifest, &helpers); err != nil {
		return err
	}
	for name, routes := range helpers {
		if len(routes.Missing(api)) > 0 {
			delete(files, name)
		}
	}
	return nil
}

func readManifest(sources fs.FS, name string, into any) error {
	data, err := fs.ReadFile(sources, name)
	if err != nil {
		return err
	}
	if err := yaml.Load(data, into, yaml.WithKnownFields()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
