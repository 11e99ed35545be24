package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// The most bytes in a note. The model still has to act on a result, so that gets more.
const (
	longestNote   = 2 << 10
	longestResult = 32 << 10
)

// portable returns item in a form that every provider takes, or nil if it says
// nothing. It may change item.
func (h *History) portable(item gen.Item, b *record.Block) gen.Item {
	switch item := item.(type) {
	case *gen.Compaction: // nothing else can stand for the history that it holds
		return item
	case *gen.Message:
		if isEmpty(item) {
			return nil
		}
		message := &gen.Message{Role: item.Role, Content: item.Content}
		if parts, ok := item.Content.(gen.Contents); ok {
			message.Content = portableContent(parts)
		}
		return message
	case *gen.FunctionCall:
		call := &gen.FunctionCall{CallID: item.CallID, Name: item.Name, Arguments: item.Arguments}
		if namespace, ok := Namespace(h.Template, gen.ToolKeyOf(item).Namespace); ok {
			call.Extra = gen.Extra{"namespace": format(namespace.Name)} // a server that takes the tool demands it
		}
		return call
	case *gen.FunctionCallOutput:
		output := &gen.FunctionCallOutput{CallID: item.CallID, Output: item.Output}
		if parts, ok := item.Output.(gen.Contents); ok {
			output.Output = portableContent(parts)
		}
		if text, ok := output.Output.(gen.Text); ok && text == "" {
			output.Output = gen.Text("[The result is empty.]")
		}
		return output
	}

	text := describe(item)
	if text == "" {
		return nil
	}
	if b.IsResponse() {
		return gen.AssistantMessage(text)
	}
	return gen.UserMessage(text)
}

// Namespace returns the key of the request's tool that holds functions under a name.
func Namespace(req *gen.Request, name string) (gen.ToolKey, bool) {
	for _, tool := range req.Tools {
		if _, isFunction := tool.(*gen.FunctionTool); name != "" && !isFunction && gen.ToolKeyOf(tool).Name == name {
			return gen.ToolKeyOf(tool), true
		}
	}
	return gen.ToolKey{}, false
}

// content is a text or a list of parts.
type content interface {
	gen.MessageContent
	gen.ToolOutput
}

// portableContent returns one text, or else bare text parts and the attachments.
func portableContent(parts gen.Contents) content {
	var texts []string
	for i, part := range parts {
		if text, isText := textOf(part); isText {
			texts = append(texts, text)
			parts[i] = &gen.InputText{Text: text}
		}
	}
	if len(texts) < len(parts) {
		return parts
	}
	return gen.Text(strings.Join(texts, "\n"))
}

// describe returns a note that says what an item did and what came of it, or "".
func describe(item gen.Item) string {
	limit := longestNote
	if _, ok := item.(gen.ToolCallOutput); ok {
		limit = longestResult
	}
	data, _ := gen.Items{item}.MarshalJSON() // it is on record, so it encodes
	members, ok := parse(gen.WithoutCredentials(data)).([]any)
	if !ok {
		return ""
	}
	facts, ok := factsOf(members[0], limit/2).(map[string]any)
	if delete(facts, "type"); !ok || len(facts) == 0 {
		return ""
	}
	name := strings.NewReplacer("_", " ", ":", " ").Replace(item.GetType())
	return fmt.Sprintf("[%s: %s]", name, beginning(string(format(facts)), limit))
}

// factsOf returns a JSON value without what only its maker can read, or nil if
// nothing is left.
func factsOf(value any, longestText int) any {
	switch value := value.(type) {
	case string:
		if isData(value) {
			return fmt.Sprintf("(%d bytes of data)", len(value))
		}
		if value == "" {
			return nil
		}
		return beginning(value, longestText)
	case []any:
		for i := range value {
			value[i] = factsOf(value[i], longestText)
		}
		if value = slices.DeleteFunc(value, func(v any) bool { return v == nil }); len(value) == 0 {
			return nil
		}
		return value
	case map[string]any:
		for name, member := range value {
			isPrivate := name == "id" || strings.HasSuffix(name, "_id") || strings.HasPrefix(name, "encrypted_")
			if value[name] = factsOf(member, longestText); isPrivate || value[name] == nil {
				delete(value, name)
			}
		}
		if value["status"] == string(gen.ItemStatusCompleted) {
			delete(value, "status")
		}
		if len(value) == 0 {
			return nil
		}
	}
	return value
}

// isData reports whether text is an encoded file, such as an image.
func isData(text string) bool {
	const base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	return isDataURL(text) || len(text) > 512 && strings.Trim(text, base64) == ""
}

func isDataURL(text string) bool {
	head, _, ok := strings.Cut(text, ";base64,")
	return ok && strings.HasPrefix(head, "data:") && !strings.Contains(head, " ")
}

// parse reads JSON that is known to be valid, and keeps numbers as they are written.
func parse(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// format writes what parse returned.
func format(value any) []byte {
	data, _ := Marshal(value)
	return data
}

// Marshal is [json.Marshal] without the escapes for HTML, which a model would have to read.
func Marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}
