//go:build respgen

package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"
)

// chunkSize is how much a client must move within the stall timeout, and how far
// a backend may run ahead of it.
const chunkSize = 32 << 10

// createResponse serves a request for a response over HTTP.
func (c *call) createResponse() error {
	ctx, share := c.r.Context(), c.budget.newClaim()
	defer share.release()
	req, err := c.readRequest(share)
	if err != nil {
		return err
	}
	t, err := c.prepare(ctx, req, share)
	if err != nil {
		return err
	}
	streams := valueOr(req.Stream, false)
	switch {
	case valueOr(req.Background, false) && c.runsBackground && !t.talk.private: // or nobody could fetch the result
		return c.respondInBackground(t, streams)
	case streams:
		return c.stream(func(ctx context.Context, events *eventStream) error {
			_, err := t.run(ctx, events)
			return err
		})
	}
	response, err := t.run(ctx, nil)
	if err != nil {
		return err
	}
	return c.reply(response)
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
	return writePaced(c.w, data, http.NewResponseController(c.w).SetWriteDeadline, c.StallTimeout)
}

// writePaced gives a client the timeout for each chunk of data.
func writePaced(to io.Writer, data []byte, setDeadline func(time.Time) error, timeout time.Duration) error {
	for chunk := range slices.Chunk(data, chunkSize) {
		_ = setDeadline(time.Now().Add(timeout)) // if the connection is closed, Write says so
		if _, err := to.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
