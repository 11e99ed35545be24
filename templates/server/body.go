//go:build respgen

package server

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/respgen/respgen/gen"
)

// usualZstdWindow is the most that zstd's ordinary levels ask a decoder to hold.
const usualZstdWindow = 8 << 20

var errTooSlow = problem(http.StatusRequestTimeout, "request_timeout", "", "The request came too slowly.")

// readRequest reads and decodes the body of an HTTP request.
func (c *call) readRequest(share *claim) (*gen.Request, error) {
	// This also stops web pages from posting here without a CORS preflight.
	if mediaType, _, _ := mime.ParseMediaType(c.r.Header.Get("Content-Type")); mediaType != "application/json" {
		return nil, problem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
			"The Content-Type must be application/json.")
	}
	return c.readJSON(share)
}

// readJSON is readRequest whatever the Content-Type says.
func (c *call) readJSON(share *claim) (*gen.Request, error) {
	if c.r.ContentLength > int64(c.SizeLimit) {
		return nil, c.tooLarge()
	}
	control := http.NewResponseController(c.w)
	data, err := c.readBody(c.paced(c.r.Body, control.SetReadDeadline), share)
	if err != nil {
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			c.setDeadlines() // net/http may go on to drain the body
		}
		return nil, c.explainRead(err)
	}
	return c.decodeRequest(c.r.Context(), data, share)
}

func (c *call) readBody(body io.Reader, share *claim) ([]byte, error) {
	ctx := c.r.Context()
	// Compressed input is limited as well, since it can go on for ever and yield nothing.
	compressed := func() io.Reader { return http.MaxBytesReader(nil, io.NopCloser(body), int64(c.SizeLimit)) }
	switch coding := strings.ToLower(strings.Join(c.r.Header.Values("Content-Encoding"), ", ")); coding {
	case "", "identity":
		return c.readAll(ctx, body, int(c.r.ContentLength), share)
	case "gzip", "x-gzip":
		plain, err := gzip.NewReader(compressed())
		if err != nil {
			return nil, err
		}
		return c.readAll(ctx, plain, -1, share)
	case "zstd":
		return c.readZstd(ctx, bufio.NewReader(compressed()), share)
	default:
		c.w.Header().Set("Accept-Encoding", "gzip, zstd")
		return nil, problem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
			"The Content-Encoding %.40q is neither gzip nor zstd.", coding)
	}
}

// readZstd counts the decoder's window as part of the request while it reads, since a
// few bytes of input can ask for a large one.
func (c *call) readZstd(ctx context.Context, body *bufio.Reader, share *claim) ([]byte, error) {
	start, err := body.Peek(zstd.HeaderMaxSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var frame zstd.Header
	if err := frame.Decode(start); err != nil {
		return nil, err
	}
	window := frame.WindowSize
	if frame.SingleSegment {
		window = frame.FrameContentSize
	}
	if window > uint64(max(c.SizeLimit, usualZstdWindow)) {
		return nil, problem(http.StatusRequestEntityTooLarge, "request_too_large", "",
			"The request's zstd window is over %d bytes.", c.SizeLimit)
	}
	if err := share.add(ctx, int(window)); err != nil {
		return nil, err
	}
	defer share.subtract(int(window))
	plain, err := zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(max(window, usualZstdWindow)))
	if err != nil {
		return nil, err
	}
	defer plain.Close()
	return c.readAll(ctx, plain, -1, share)
}

// readAll reads a request of the announced length, or -1 if that is unknown. It
// waits for the budget before each larger buffer. A length is believed only once
// the first bytes have come, so a client that merely announces one holds nothing.
func (c *call) readAll(ctx context.Context, from io.Reader, announced int, share *claim) ([]byte, error) {
	var data []byte
	for {
		if len(data) == cap(data) {
			size := min(nextBufferSize(len(data), announced), c.SizeLimit) + 1 // the extra byte finds the end
			if err := share.add(ctx, size-len(data)); err != nil {
				return nil, err
			}
			data = append(make([]byte, 0, size), data...)
		}
		n, err := from.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		switch {
		case len(data) > c.SizeLimit:
			return nil, c.tooLarge()
		case err == io.EOF: // a wrapped one means that a connection ended too soon
			share.subtract(cap(data) - len(data))
			return data, nil
		case err != nil:
			return nil, err
		}
	}
}

func nextBufferSize(read, announced int) int {
	switch {
	case announced < read:
		return max(2*read, 2<<10)
	case read == 0:
		return min(announced, chunkSize)
	default:
		return announced
	}
}

// explainRead returns what to tell a client whose request could not be read.
func (c *call) explainRead(err error) *gen.APIError {
	if public, ok := errors.AsType[*gen.APIError](err); ok {
		return public
	}
	if _, overLimit := errors.AsType[*http.MaxBytesError](err); overLimit {
		return c.tooLarge()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return errTooSlow
	}
	return problem(http.StatusBadRequest, "invalid_body", "", "The body broke off, or does not match its Content-Encoding.")
}

func (c *call) tooLarge() *gen.APIError {
	return problem(http.StatusRequestEntityTooLarge, "request_too_large", "", "The request is over %d bytes.", c.SizeLimit)
}

// A pacedReader gives a client the stall timeout for each chunk. Only the time spent
// in Read counts, so a wait for the budget is not held against the client.
type pacedReader struct {
	from        io.Reader
	setDeadline func(time.Time) error // fails only for a connection that has no deadlines
	timeout     time.Duration

	read   int           // of the current chunk
	waited time.Duration // for the current chunk
}

func (c *call) paced(from io.Reader, setDeadline func(time.Time) error) io.Reader {
	return &pacedReader{from: from, setDeadline: setDeadline, timeout: c.StallTimeout}
}

func (r *pacedReader) Read(p []byte) (int, error) {
	start := time.Now()
	_ = r.setDeadline(start.Add(r.timeout - r.waited))
	n, err := r.from.Read(p[:min(len(p), chunkSize)]) // some readers return only once p is full
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		_ = r.setDeadline(time.Time{})
	}
	r.waited += time.Since(start)
	if r.read += n; r.read >= chunkSize {
		r.read, r.waited = 0, 0
	}
	return n, err
}
