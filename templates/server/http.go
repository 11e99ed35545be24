//go:build respgen

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/respgen/respgen/gen"
)

// chunkSize is how much a client must move within the stall timeout, and how far
// a backend may run ahead of it.
const chunkSize = 32 << 10

// createResponse serves a request for a response over HTTP.
func (c *call) createResponse() error {
	req := new(gen.Request)
	if err := c.readRequest(req); err != nil {
		return err
	}
	if req.Stream == nil || !*req.Stream {
		response, err := c.respond(c.r.Context(), req, nil)
		if err != nil {
			return err
		}
		return c.reply(response)
	}
	ctx, cancel := context.WithCancelCause(c.r.Context())
	defer cancel(nil)
	stream := &eventStream{call: c, cancel: cancel}
	defer stream.close()
	if _, err := c.respond(ctx, req, stream.send); err != nil {
		return err
	}
	stream.sendDone()
	return nil
}

// setDeadlines replaces the http.Server's limits on the whole exchange. The
// errors here and below say only that a ResponseWriter has no deadlines.
func (c *call) setDeadlines() {
	control := http.NewResponseController(c.w)
	_ = control.SetWriteDeadline(time.Time{})
	if c.r.ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(c.StallTimeout))
	}
}

func (c *call) readRequest(into json.Unmarshaler) error {
	// This also stops web pages from posting here without a CORS preflight.
	if mediaType, _, _ := mime.ParseMediaType(c.r.Header.Get("Content-Type")); mediaType != "application/json" {
		return problem(http.StatusUnsupportedMediaType, "unsupported_media_type", "", "The Content-Type must be application/json.")
	}
	if coding := c.r.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return problem(http.StatusUnsupportedMediaType, "unsupported_media_type", "", "The body must not be compressed.")
	}
	if c.r.ContentLength > int64(c.SizeLimit) {
		return c.tooLarge()
	}
	control := http.NewResponseController(c.w)
	var body bytes.Buffer
	for {
		_ = control.SetReadDeadline(time.Now().Add(c.StallTimeout))
		_, err := io.CopyN(&body, c.r.Body, chunkSize)
		_, overLimit := errors.AsType[*http.MaxBytesError](err)
		switch {
		case overLimit || body.Len() > c.SizeLimit:
			return c.tooLarge()
		case errors.Is(err, io.EOF):
			_ = control.SetReadDeadline(time.Time{})
			return c.decodeRequest(body.Bytes(), into)
		case errors.Is(err, os.ErrDeadlineExceeded):
			return problem(http.StatusRequestTimeout, "request_timeout", "", "The body came too slowly.")
		case err != nil:
			return problem(http.StatusBadRequest, "invalid_body", "", "The body broke off.")
		}
	}
}

func (c *call) tooLarge() error {
	return problem(http.StatusRequestEntityTooLarge, "request_too_large", "", "The request is over %d bytes.", c.SizeLimit)
}

func (c *call) reply(result json.Marshaler) error {
	body, err := result.MarshalJSON()
	if err != nil {
		return err
	}
	c.writeJSON(http.StatusOK, body)
	return nil
}

// refuse answers with an error.
func (c *call) refuse(err error) {
	if errors.Is(err, http.ErrAbortHandler) {
		panic(http.ErrAbortHandler)
	}
	failure := c.disclose(c.r.Context(), err)
	for name, value := range errorHeaders(failure) {
		c.w.Header().Set(name, value)
	}
	c.writeJSON(failure.StatusCode, errorBody(failure))
}

func (c *call) writeJSON(status int, body []byte) {
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	_ = c.write(body) // there is nobody left to tell
}

// write sends data for as long as the client keeps taking it. It leaves a
// deadline in force for whatever is still buffered.
func (c *call) write(data []byte) error {
	control := http.NewResponseController(c.w)
	for chunk := range slices.Chunk(data, chunkSize) {
		_ = control.SetWriteDeadline(time.Now().Add(c.StallTimeout))
		if _, err := c.w.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
