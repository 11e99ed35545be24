package runtime

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
)

const layersManifest = "templates/layers.yaml"

// Layer is an optional subpackage of the output, as the manifest declares it.
type Layer struct {
	// Name is the layer's folder in the output.
	Name string `yaml:"-"`
	// Source is its folder in the sources.
	Source string `yaml:"source"`
	// Layers names the other layers that it imports.
	Layers []string `yaml:"layers"`
	// Schemas names the document's schemas that it needs.
	Schemas []string `yaml:"schemas"`
	// Operations holds the operations that it needs.
	Operations Routes `yaml:"operations"`
	// Routes is set if the server's routes are generated for it.
	Routes bool `yaml:"routes"`

	// others holds the folders of the other layers, which may lie inside Source.
	others []string
}

// Catalog holds every layer by name.
type Catalog map[string]Layer

// ReadCatalog reads the manifest of layers from respgen's sources.
func ReadCatalog(sources fs.FS) (Catalog, error) {
	var catalog Catalog
	err := readManifest(sources, layersManifest, &catalog)
	return catalog, err
}

// Names returns the names of all layers, sorted.
func (c Catalog) Names() []string { return slices.Sorted(maps.Keys(c)) }

// Folders returns the folders of an output that layers may have written.
func (c Catalog) Folders() []string { return append(c.Names(), internalFolder) }

// Select returns the named layers and those that they import, each once.
func (c Catalog) Select(names []string) ([]Layer, error) {
	var layers []Layer
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		layer, ok := c[name]
		if !ok {
			return nil, fmt.Errorf("there is no layer %q; %s", name,
				diag.Suggest(name, c.Names(), "choose from "+strings.Join(c.Names(), ", ")))
		}
		if !slices.ContainsFunc(layers, func(l Layer) bool { return l.Name == name }) {
			layer.Name = name
			for other := range c {
				if other != name {
					layer.others = append(layer.others, c[other].Source)
				}
			}
			layers = append(layers, layer)
			queue = append(queue, layer.Layers...)
		}
	}
	return layers, nil
}
