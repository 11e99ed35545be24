package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/record"
)

// shrink applies the changes that take the attachments out of an item, or cut it
// short. It may change item.
func (h *History) shrink(item gen.Item, place record.Place) gen.Item {
	changes := h.target.Changes
	if changes == nil {
		return item
	}
	cut := slices.IndexFunc(changes.Cuts, func(cut record.Cut) bool { return cut.Place == place })
	if cut >= 0 || changes.Detached.Covers(place) {
		detach(item)
	}
	if cut >= 0 {
		return cutShort(item, changes.Cuts[cut].Bytes)
	}
	return item
}

// detach puts a note in place of each attachment.
func detach(item gen.Item) {
	switch item := item.(type) {
	case *gen.Message:
		if parts, ok := item.Content.(gen.Contents); ok && noteAttachments(parts) {
			item.Content = portableContent(parts)
		}
	case *gen.FunctionCallOutput:
		if parts, ok := item.Output.(gen.Contents); ok {
			noteAttachments(parts)
			item.Output = portableContent(parts)
		}
	}
}

func noteAttachments(parts gen.Contents) (found bool) {
	for i, part := range parts {
		if _, isText := textOf(part); !isText {
			parts[i] = &gen.InputText{Text: fmt.Sprintf("[%s was here, and could not be sent.]", nameOf(part))}
			found = true
		}
	}
	return found
}

func nameOf(attachment gen.Content) string {
	kind, source := "An attachment", ""
	switch part := attachment.(type) {
	case *gen.InputImage:
		kind, source = "An image", part.ImageURL
	case *gen.InputFile:
		kind, source = "A file", cmp.Or(part.Filename, part.FileURL)
	}
	if source == "" || strings.HasPrefix(source, "data:") {
		return kind
	}
	source, _, _ = strings.Cut(source, "?") // the query of a signed URL is a credential
	return fmt.Sprintf("%s (%s)", kind, beginning(source, 200))
}

// cutShort returns a result with the beginning of each long text in it.
func cutShort(result gen.Item, limit int) gen.Item {
	data, _ := result.MarshalJSON() // it is on record, so it encodes, and decodes again
	item, _ := gen.UnmarshalItem(format(cutTexts(parse(data), limit)))
	return cmp.Or(item, result)
}

func cutTexts(value any, limit int) any {
	switch value := value.(type) {
	case string:
		if !isDataURL(value) {
			return beginning(value, limit)
		}
	case []any:
		for i := range value {
			value[i] = cutTexts(value[i], limit)
		}
	case map[string]any:
		for name, member := range value {
			if name != "call_id" {
				value[name] = cutTexts(member, limit)
			}
		}
	}
	return value
}

// beginning returns text, or its first bytes and a note that it was cut.
func beginning(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:max(limit, 0)], "")
	return fmt.Sprintf("%s\n[This was cut: only the first %d of %d bytes are shown.]", kept, len(kept), len(text))
}
