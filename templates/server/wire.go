//go:build respgen

package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// A handshake is the ResponseWriter that the WebSocket library sees. It holds back
// the library's refusals, which are plain text, and hands it a wire.
type handshake struct {
	call   *call
	cancel context.CancelCauseFunc // of the socket
	status int
	wire   *wire
}

func (h *handshake) Header() http.Header         { return h.call.w.Header() }
func (h *handshake) WriteHeader(status int)      { h.status = status }
func (h *handshake) Write(p []byte) (int, error) { return len(p), nil }

// Hijack takes over the connection, and only then agrees to the upgrade.
func (h *handshake) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.call.w).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.wire = &wire{Conn: conn, stallTimeout: h.call.StallTimeout}
	h.wire.out = newOutbox(h.wire.flush, h.cancel)
	buffers.Writer.Reset(h.wire)
	// A failure to write cancels the socket.
	_, _ = fmt.Fprintf(buffers, "HTTP/1.1 %d %s\r\n", h.status, http.StatusText(h.status))
	_ = h.Header().Write(buffers)
	_, _ = io.WriteString(buffers, "\r\n")
	_ = buffers.Flush()
	return h.wire, buffers, nil
}

// A wire is the connection under a socket. The library flushes each message, so
// its writes go through an outbox.
type wire struct {
	net.Conn
	out          *outbox
	stallTimeout time.Duration
}

func (w *wire) Write(p []byte) (int, error) {
	if err := w.out.put(func(pending []byte) []byte { return append(pending, p...) }); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Close sends what is queued first, unless drop interrupts it.
func (w *wire) Close() error {
	w.out.close()
	return w.Conn.Close()
}

func (w *wire) drop() { _ = w.Conn.Close() }

func (w *wire) flush(batch []byte, _ bool) error {
	return writePaced(w.Conn, batch, w.SetWriteDeadline, w.stallTimeout)
}
