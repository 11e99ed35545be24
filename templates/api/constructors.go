//go:build respgen

package gen

import "encoding/base64"

// UserMessage returns a message from the user: the text, then any attachments,
// such as those from [ImageFromURL] or [FileFromBytes].
func UserMessage(text string, attachments ...Content) *Message {
	if len(attachments) == 0 {
		return &Message{Role: RoleUser, Content: Text(text)}
	}
	var parts Contents
	if text != "" {
		parts = Contents{&InputText{Text: text}}
	}
	return &Message{Role: RoleUser, Content: append(parts, attachments...)}
}

// SystemMessage returns a message of instructions from the system.
func SystemMessage(text string) *Message {
	return &Message{Role: RoleSystem, Content: Text(text)}
}

// DeveloperMessage returns a message of instructions from the developer.
func DeveloperMessage(text string) *Message {
	return &Message{Role: RoleDeveloper, Content: Text(text)}
}

// AssistantMessage returns a message that stands as an earlier reply. To send
// back a real one, use the response's own items.
func AssistantMessage(text string) *Message {
	return &Message{Role: RoleAssistant, Content: Text(text)}
}

// ImageFromURL returns an image that the server fetches.
func ImageFromURL(url string) *InputImage { return &InputImage{ImageURL: url} }

// ImageFromBytes returns an image that is sent in the request. The media type is
// such as "image/png".
func ImageFromBytes(mediaType string, data []byte) *InputImage {
	return ImageFromURL(dataURL(mediaType, data))
}

// FileFromURL returns a file that the server fetches.
func FileFromURL(url string) *InputFile { return &InputFile{FileURL: url} }

// FileFromBytes returns a file that is sent in the request. The media type is
// such as "application/pdf".
func FileFromBytes(name, mediaType string, data []byte) *InputFile {
	return &InputFile{Filename: name, FileData: dataURL(mediaType, data)}
}

func dataURL(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}
