package generator

import (
	"sync"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

const clientOverlay = "overlays/client.yaml"

// knownProviders returns the providers that the built-in client overlay declares.
// Even a bare client reads the environment of one of these, if its server is theirs.
var knownProviders = sync.OnceValue(func() []*model.Provider {
	var r reader
	r.add("an empty document", []byte("{openapi: 3.1.0, info: {title: Empty, version: '1'}, paths: {}}"), nil)
	r.embedded(clientOverlay)
	doc, _ := load.Load(r.sources[0], r.sources[1:]) // the tests load and resolve these
	api, _ := resolve.API(doc, resolve.Options{})
	return api.Client.Providers
})
