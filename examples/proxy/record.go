package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A recorder writes the bodies that pass between the proxy and the upstream server, so
// the files show that server's own ids and members. For an exchange called NAME they are:
//
//	NAME.request.json    the request
//	NAME.response.json   the reply, or NAME.sse for a stream, NAME.compact.json for a
//	                     compaction, NAME.error.json or NAME.error.txt for a refusal
//
// Headers are not recorded. A failure to write is logged, and the traffic goes on.
type recorder struct {
	dir  string
	next http.RoundTripper
}

func newRecorder(dir string, next http.RoundTripper) (*recorder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("-record: %w", err)
	}
	return &recorder{dir, next}, nil
}

func (r *recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	operation := path.Base(req.URL.Path)
	if req.Body == nil || operation != "responses" && operation != "compact" {
		return r.next.RoundTrip(req)
	}
	body, err := io.ReadAll(req.Body)
	if err := errors.Join(err, req.Body.Close()); err != nil {
		return nil, err
	}
	req = req.Clone(req.Context())
	req.Body = io.NopCloser(bytes.NewReader(body))

	// Names sort by time, and differ between processes that share the folder.
	name := filepath.Join(r.dir, time.Now().UTC().Format("20060102-150405.000000-")+strings.ToLower(rand.Text()[:6]))
	requestFile := name + ".request.json"
	if operation == "compact" {
		requestFile = name + "-compact.request.json"
	}
	secrets := newRedactor(req)
	logFailure(os.WriteFile(requestFile, secrets.redact(body), 0o600))

	reply, err := r.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	suffix := replySuffix(operation, req, reply)
	file, err := os.OpenFile(name+suffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if logFailure(err); err == nil {
		reply.Body = &recordedBody{body: reply.Body, file: file, secrets: secrets, byLine: suffix == ".sse"}
	}
	return reply, nil
}

func replySuffix(operation string, req *http.Request, reply *http.Response) string {
	mediaType := reply.Header.Get("Content-Type")
	// Some servers send a stream under no type, or as plain text.
	wantedStream := strings.Contains(req.Header.Get("Accept"), "event-stream") && !strings.Contains(mediaType, "json")
	isRefusal := reply.StatusCode >= http.StatusMultipleChoices
	switch {
	case isRefusal && strings.Contains(mediaType, "json"):
		return ".error.json"
	case isRefusal:
		return ".error.txt"
	case strings.Contains(mediaType, "event-stream") || wantedStream:
		return ".sse"
	case operation == "compact":
		return ".compact.json"
	}
	return ".response.json"
}

func logFailure(err error) {
	if err != nil {
		log.Printf("recording: %v", err)
	}
}

// A recordedBody copies what is read from it to a file: a stream as its lines come, and
// anything else once it is whole.
type recordedBody struct {
	body    io.ReadCloser
	secrets *redactor
	byLine  bool

	mu      sync.Mutex // Close may interrupt Read
	file    *os.File   // nil once it is closed
	pending []byte
}

func (b *recordedBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	b.record(p[:n], err != nil)
	return n, err
}

func (b *recordedBody) Close() error {
	b.record(nil, true)
	return b.body.Close()
}

func (b *recordedBody) record(data []byte, last bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.file == nil {
		return
	}
	b.pending = append(b.pending, data...)
	lineEnd := bytes.LastIndexAny(data, "\r\n")
	switch {
	case last:
		logFailure(errors.Join(b.write(len(b.pending)), b.file.Close()))
		b.file = nil
	case b.byLine && lineEnd >= 0:
		logFailure(b.write(len(b.pending) - len(data) + lineEnd + 1))
	}
}

// write moves the first n pending bytes to the file.
func (b *recordedBody) write(n int) error {
	redact := b.secrets.redact
	if b.byLine {
		redact = b.secrets.redactLines
	}
	_, err := b.file.Write(redact(b.pending[:n]))
	b.pending = append(b.pending[:0], b.pending[n:]...)
	return err
}
