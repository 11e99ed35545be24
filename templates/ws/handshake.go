//go:build respgen && !js

package ws

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// handshake opens a socket through transport. That supplies the URL, so the
// library sees neither it nor the key.
func handshake(ctx context.Context, transport http.RoundTripper) (*websocket.Conn, error) {
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}
	conn, _, err := websocket.Dial(ctx, "ws://unused.invalid", options) //nolint:bodyclose // the body is the socket
	return conn, err
}
