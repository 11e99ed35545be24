package traffic

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json/v2"
	"fmt"
	"net/http"
)

// A harEntry is one exchange in an HTTP archive.
type harEntry struct {
	Request struct {
		PostData harContent `json:"postData"`
	} `json:"request"`
	Response struct {
		Status  int        `json:"status"`
		Content harContent `json:"content"`
	} `json:"response"`
	// Messages is where browsers and mitmproxy put what passed over a WebSocket.
	Messages []struct {
		Data string `json:"data"`
	} `json:"_webSocketMessages"`
}

type harContent struct {
	Text     string `json:"text"`
	Encoding string `json:"encoding"`
}

// readHAR reads an HTTP archive, one entry at a time.
func (s *sequence) readHAR(text *bufio.Reader) {
	values := newScanner(text)
	readEntries := func() error { return values.elements(s.addEntry) }
	readLog := func() error { return values.member("entries", readEntries) }
	s.readEach(values, func() error { return values.member("log", readLog) })
}

func (s *sequence) addEntry(v Value, line int) {
	var entry harEntry
	if err := json.Unmarshal(v, &entry, lenient...); err != nil {
		s.fault(line, fmt.Errorf("this is not an entry of a HAR file (%w); export the file again", err))
		return
	}
	s.used = true
	s.addContent(entry.Request.PostData, line)
	if entry.Response.Status >= http.StatusBadRequest {
		s.tally.Errors++
	} else {
		s.addContent(entry.Response.Content, line)
	}
	if len(entry.Messages) == 0 {
		return
	}
	socket := &sequence{reader: s.reader, file: s.file, line: line}
	for _, message := range entry.Messages {
		if data := []byte(message.Data); startOfObject.Match(data) {
			socket.readValues(bufio.NewReader(bytes.NewReader(data)))
		}
	}
	socket.end()
}

// addContent reads a body. An archive also has pages, scripts and images, so it is no
// fault if that is something else.
func (s *sequence) addContent(content harContent, line int) {
	data := []byte(content.Text)
	if content.Encoding == "base64" {
		var err error
		if data, err = base64.StdEncoding.DecodeString(content.Text); err != nil {
			s.fault(line, fmt.Errorf("a body is not base64 as it claims (%w); export the file again", err))
			return
		}
	}
	if data = bytes.TrimPrefix(data, []byte("\uFEFF")); len(data) == 0 {
		return
	}
	body := &sequence{reader: s.reader, file: s.file, line: line}
	switch {
	case startOfStream.Match(data):
		body.readStream(bytes.NewReader(data))
	case startOfObject.Match(data):
		body.readValues(bufio.NewReader(bytes.NewReader(data)))
	}
	body.end()
}
