package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/respgen/respgen/gen"
)

// imageTypes are the kinds of image that models read.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// outputOf returns what the model is told of a result: text if that is all it has, as every provider takes that.
func outputOf(result *sdk.CallToolResult) (gen.ToolOutput, error) {
	var parts gen.Contents
	for _, content := range result.Content {
		parts = append(parts, partOf(content))
	}
	// A server's text is meant to say what its structured content does.
	hasText := slices.ContainsFunc(result.Content, func(content sdk.Content) bool {
		text, ok := content.(*sdk.TextContent)
		return ok && text.Text != ""
	})
	if result.StructuredContent != nil && !hasText {
		data, err := json.Marshal(result.StructuredContent)
		if err != nil {
			return nil, err
		}
		parts = append(parts, &gen.InputText{Text: string(data)})
	}

	var texts []string
	for _, part := range parts {
		if part, ok := part.(*gen.InputText); ok {
			texts = append(texts, part.Text)
		}
	}
	text := strings.Join(texts, "\n")
	switch onlyText := len(texts) == len(parts); {
	case result.IsError && onlyText:
		return nil, errors.New(cmp.Or(text, "the tool failed, and gave no reason"))
	case result.IsError: // a Go error could not carry a screenshot of what went wrong
		return append(gen.Contents{note("Error: the tool failed.")}, parts...), nil
	case onlyText:
		return gen.Text(text), nil
	}
	return parts, nil
}

func partOf(content sdk.Content) gen.Content {
	switch content := content.(type) {
	case *sdk.TextContent:
		return &gen.InputText{Text: content.Text}
	case *sdk.ImageContent:
		return attachment("image", content.MIMEType, content.Data)
	case *sdk.AudioContent:
		return attachment("audio", content.MIMEType, content.Data)
	case *sdk.ResourceLink:
		label := strings.TrimSpace(cmp.Or(content.Title, content.Name) + " " + content.Description)
		return note("[A link to %s: %s]", content.URI, label)
	case *sdk.EmbeddedResource:
		if resource := content.Resource; resource != nil && resource.Blob != nil {
			return attachment(resource.URI, resource.MIMEType, resource.Blob)
		} else if resource != nil {
			return note("[%s]\n%s", resource.URI, resource.Text)
		}
	}
	return note("[Content that cannot be shown.]")
}

// attachment returns data as an image, a file or text, or else a note that says what it was.
func attachment(name, mediaType string, data []byte) gen.Content {
	mediaType, _, _ = mime.ParseMediaType(mediaType) // one that is malformed is not known
	switch {
	case slices.Contains(imageTypes, mediaType):
		return gen.ImageFromBytes(mediaType, data)
	case mediaType == "application/pdf":
		return gen.FileFromBytes(strings.TrimSuffix(path.Base(name), ".pdf")+".pdf", mediaType, data)
	case utf8.Valid(data) && !slices.Contains(data, 0):
		return note("[%s]\n%s", name, data)
	}
	return note("[%s: %d bytes of %s, which cannot be shown.]", name, len(data), cmp.Or(mediaType, "data"))
}

func note(format string, args ...any) gen.Content {
	return &gen.InputText{Text: fmt.Sprintf(format, args...)}
}
