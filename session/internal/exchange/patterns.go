package exchange

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"slices"

	"github.com/respgen/respgen/gen"
)

// withoutPatterns returns tools with no patterns in the functions that the session runs, whose
// arguments it checks itself. It reports whether there were any.
func withoutPatterns(tools gen.Tools, own []gen.ToolKey) (_ gen.Tools, hadPatterns bool) {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		if function, ok := tool.(*gen.FunctionTool); ok && slices.Contains(own, gen.ToolKeyOf(tool)) {
			plain := *function
			plain.Parameters = schemaWithoutPatterns(function.Parameters)
			tools[i], hadPatterns = &plain, hadPatterns || !bytes.Equal(plain.Parameters, function.Parameters)
		}
	}
	return tools, hadPatterns
}

// schemaWithoutPatterns returns a schema without its pattern keywords, and with all else in the
// same order. It returns data itself if that has none.
func schemaWithoutPatterns(data json.RawMessage) json.RawMessage {
	var result bytes.Buffer
	in, out := jsontext.NewDecoder(bytes.NewReader(data)), jsontext.NewEncoder(&result)
	isChanged := false
	for isOpen := true; isOpen; isOpen = in.StackDepth() > 0 {
		token, err := in.ReadToken()
		if err != nil {
			return data
		}
		token = token.Clone()
		parent, tokens := in.StackIndex(in.StackDepth())
		isName := parent == '{' && tokens%2 == 1
		if isName && token.String() == "pattern" && in.PeekKind() == '"' { // a property of that name has an object
			isChanged, err = true, in.SkipValue()
		} else {
			err = out.WriteToken(token)
		}
		if err != nil {
			return data
		}
	}
	if !isChanged {
		return data
	}
	return bytes.TrimSpace(result.Bytes())
}
