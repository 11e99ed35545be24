package load

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/datamodel"

	"github.com/respgen/respgen/generator/diag"
)

const tooDeep = "nesting is deeper than the limit of %d levels; move the inner part to components and refer to it with $ref"

// parse returns the top mapping of a file as a plain tree, or nil.
func (d *Document) parse(data []byte, layer int, problems *diag.List) *yaml.Node {
	file := diag.Pos{File: d.files[layer], Layer: layer}
	if len(data) > MaxSize {
		problems.Errorf(file, "the file is larger than the limit of %d MiB; cut it down to the operations that you use", MaxSize>>20)
		return nil
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))

	// This is libopenapi's parser alone, with no index or model on top. It gives
	// a syntax error no position, and returns a made-up node in its place.
	info, err := datamodel.ExtractSpecInfoWithConfig(data,
		&datamodel.DocumentConfiguration{BypassDocumentCheck: true, SkipJSONConversion: true})
	if err != nil || len(info.RootNode.Content) == 0 {
		problems.Errorf(file, "the file is empty; check that it is the one you meant")
		return nil
	}
	root := info.RootNode.Content[0]
	if root.Line == 0 {
		*problems = append(*problems, syntaxError(file, data))
		return nil
	}

	x := expander{Document: d, file: file, problems: problems, weights: map[*yaml.Node]int{}}
	if root.Kind != yaml.MappingNode {
		problems.Errorf(x.pos(root), "the file holds %s; an OpenAPI document or an overlay is an object", describe(root))
		return nil
	}
	if _, ok := x.measure(root, 0); !ok {
		return nil
	}
	return x.expand(root)
}

// syntaxError says where data stops being YAML.
func syntaxError(pos diag.Pos, data []byte) diag.Diagnostic {
	e, ok := errors.AsType[*yaml.LoadError](yaml.Unmarshal(data, new(yaml.Node)))
	if !ok {
		return diag.Diagnostic{Pos: pos, Message: "the file is neither YAML nor JSON; check that it is the one you meant"}
	}
	pos.Line, pos.Col = e.Mark.Line, e.Mark.Column
	if strings.Contains(e.Message, "exceeded max depth") {
		return diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(tooDeep, maxDepth)}
	}
	fix := "check the indentation and quoting here"
	if from := e.ContextMark.Line; from != 0 && from != pos.Line {
		fix = fmt.Sprintf("check the indentation and quoting from line %d to here", from)
	}
	return diag.Diagnostic{Pos: pos, Message: "invalid YAML: " + e.Message + "; " + fix}
}
