package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/datamodel"

	"github.com/respgen/respgen/generator/diag"
)

const tooDeep = "nesting is deeper than the limit of %d levels; move the inner part to components and refer to it with $ref"

// parse returns the top mapping of a file as a plain tree, or nil.
func (d *Document) parse(data []byte, from *file, problems *diag.List) *yaml.Node {
	whole := from.pos()
	if len(data) > MaxSize {
		problems.Errorf(whole, "the file is larger than the limit of %d MiB; cut it down to the operations that you use",
			MaxSize>>20)
		return nil
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))

	// This is libopenapi's parser alone, with no index or model on top. It gives
	// a syntax error no position, and returns a made-up node in its place.
	info, err := datamodel.ExtractSpecInfoWithConfig(data,
		&datamodel.DocumentConfiguration{BypassDocumentCheck: true, SkipJSONConversion: true})
	if err != nil || len(info.RootNode.Content) == 0 {
		problems.Errorf(whole, "the file is empty; check that it is the one you meant")
		return nil
	}
	root := info.RootNode.Content[0]
	if root.Line == 0 {
		*problems = append(*problems, syntaxError(whole, data, yaml.Unmarshal(data, new(yaml.Node))))
		return nil
	}

	x := expander{Document: d, file: from, problems: problems, weights: map[*yaml.Node]int{}}
	if root.Kind != yaml.MappingNode {
		problems.Errorf(x.pos(root), "the file holds %s; an OpenAPI document or an overlay is an object", describe(root))
		return nil
	}
	if more := leftOver(whole, data, root); more != nil {
		*problems = append(*problems, *more)
		return nil
	}
	if _, ok := x.measure(root, 0); !ok {
		return nil
	}
	return x.expand(root)
}

// leftOver reports text after the file's first YAML document, which the parser
// passes over in silence. It reads the file again only if there can be any.
func leftOver(pos diag.Pos, data []byte, root *yaml.Node) *diag.Diagnostic {
	hasMarker := bytes.Contains(data, []byte("\n---")) || bytes.Contains(data, []byte("\n..."))
	// A block mapping at the margin takes in every line that follows, up to a marker.
	runsToTheEnd := root.Style&yaml.FlowStyle == 0 && root.Column == 1 && !hasMarker
	if runsToTheEnd || json.Valid(data) {
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for first := true; ; first = false {
		var n yaml.Node
		switch err := decoder.Decode(&n); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return new(syntaxError(pos, data, err))
		case !first && n.Content[0].ShortTag() != "!!null":
			pos.Line, pos.Col = n.Content[0].Line, n.Content[0].Column
			return &diag.Diagnostic{Pos: pos, Message: "a second YAML document starts here; give each its own file"}
		}
	}
}
