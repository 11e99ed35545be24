// Package schematest checks JSON against the published document plus our
// errata, with a JSON Schema validator that shares no code with Validate.
package schematest

import (
	"bytes"
	"path/filepath"
	"sync"
	"testing"

	"github.com/pb33f/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/internal/gentest"
	"github.com/respgen/respgen/internal/shared"
)

const documentURL = "file:///openapi.json"

// Schemas holds the components of a document. It is safe for concurrent use.
type Schemas struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// Published returns the schemas of release 2026-04-24, with the errata and the
// name Event. It skips the test without $RESPGEN_SHARED.
func Published(t testing.TB) *Schemas {
	t.Helper()
	path := shared.Glob(t, "specs/openresponses-2026-04-24.json")[0]
	overlays := []string{filepath.Join(gentest.Root, "overlays/errata.yaml"), filepath.Join(gentest.Root, "overlays/events.yaml")}
	text, err := generator.Spec(generator.Input{Spec: path, Overlays: overlays, Bare: true})
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := yaml.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	s := &Schemas{compiler: jsonschema.NewCompiler()}
	if err := s.compiler.AddResource(documentURL, document); err != nil {
		t.Fatal(err)
	}
	return s
}

// Validate returns an error if data breaks the component called name.
func (s *Schemas) Validate(name string, data []byte) error {
	s.mu.Lock()
	schema, err := s.compiler.Compile(documentURL + "#/components/schemas/" + name)
	s.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
