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
	conn, _, err := websocket.Dial(ctx, "ws://unused.invalid", &websocket.DialOptions{ //nolint:bodyclose // the body is the socket
		HTTPClient: &http.Client{Transport: transport},
	})
	return conn, err
}
