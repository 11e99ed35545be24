package load

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
)

const noComments = "invalid YAML or JSON: neither has comments of this kind; remove it"

// isComment reports whether n is a JavaScript comment in JSON, which YAML reads
// as the start of the key or element after it.
func isComment(n *yaml.Node) bool {
	opens := strings.HasPrefix(n.Value, "//") || strings.HasPrefix(n.Value, "/*")
	return n.Style == 0 && opens && strings.Contains(n.Value, " ")
}

// slips are the usual causes of a syntax error that the parser's words do not
// name. Each pattern's group is the text at fault.
var slips = []struct {
	pattern *regexp.Regexp
	message string
}{
	{regexp.MustCompile(`^ *(\t)`), "invalid YAML: a tab indents this line; indent with spaces"},
	{regexp.MustCompile(`(?:^ *|[:-])(\x{a0})`), "invalid YAML: this is a no-break space; type an ordinary one"},
	{regexp.MustCompile("^(```)"), "invalid YAML: this is a Markdown fence; remove the line"},
	{regexp.MustCompile(`^\s*(//|/\*)`), noComments},
}

// slipLines is how many lines after a slip the parser may notice it.
const slipLines = 2

// syntaxError says where and why data stops being YAML.
func syntaxError(pos diag.Pos, data []byte, err error) diag.Diagnostic {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return diag.Diagnostic{Pos: pos, Message: "the file is neither YAML nor JSON; check that it is the one you meant"}
	}
	if e.Stage == yaml.ReaderStage {
		return encodingError(pos, data, e)
	}
	pos.Line, pos.Col = e.Mark.Line, e.Mark.Column
	if strings.Contains(e.Message, "exceeded max depth") {
		return diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(tooDeep, maxDepth)}
	}
	if d, ok := slipBefore(pos, data); ok {
		return d
	}
	where := "here"
	if from := e.ContextMark.Line; from != 0 && from != pos.Line {
		where = fmt.Sprintf("from line %d to here", from)
	}
	return diag.Diagnostic{Pos: pos, Message: "invalid YAML: " + e.Message + "; check the indentation and quoting " + where}
}

// encodingError locates a bad character, of which the parser knows the offset only.
func encodingError(pos diag.Pos, data []byte, e *yaml.LoadError) diag.Diagnostic {
	before := bytes.ToValidUTF8(data[:min(e.Mark.Index, len(data))], nil)
	pos.Line = 1 + bytes.Count(before, []byte("\n"))
	pos.Col = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	if strings.Contains(e.Message, "UTF") {
		return diag.Diagnostic{Pos: pos, Message: "the text is not UTF-8; save the file in that encoding"}
	}
	return diag.Diagnostic{Pos: pos, Message: "invalid YAML: " + e.Message +
		"; remove the character, or write it as an escape in double quotes"}
}

// slipBefore looks for a usual cause at or just above the line of an error.
func slipBefore(pos diag.Pos, data []byte) (diag.Diagnostic, bool) {
	inJSON := bytes.HasPrefix(bytes.TrimSpace(data), []byte("{"))
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if number > pos.Line {
			break
		}
		if number < pos.Line-slipLines {
			continue
		}
		for _, s := range slips {
			at := s.pattern.FindSubmatchIndex(line) // where at[2] is the start of the group
			// JSON may be indented with tabs.
			if at != nil && (!inJSON || line[at[2]] != '\t') {
				pos.Line, pos.Col = number, 1+utf8.RuneCount(line[:at[2]])
				return diag.Diagnostic{Pos: pos, Message: s.message}, true
			}
		}
	}
	return diag.Diagnostic{}, false
}
